package state

import (
	"bytes"
	"strings"

	"github.com/mimescope/mimescope/engine/link"
	"github.com/mimescope/mimescope/engine/model"
	"github.com/mimescope/mimescope/engine/paste"
)

// BoxLimit is the most of an opened body that is written into the text box.
const BoxLimit = link.MaxBody

// BodyInput is the text box and how it is read.
type BodyInput struct {
	// Text is exactly what the box holds.
	Text string
	// Chosen is the reading that the user asked for, or paste.Auto.
	Chosen paste.Form
	// Form is the reading in use, and Others are the readings that would fit too.
	Form   paste.Form
	Others []paste.Form
	Notes  []string
	// Fault says why the text cannot be read.
	Fault string
	// Partial says that the box shows only the start of the body.
	Partial bool
	// File is the file that the body came from, if it did.
	File File
	// written is the form in which we filled the box. It holds while the user edits that text, so that hex does not
	// turn into words halfway.
	written paste.Form
}

// File describes a dropped file.
type File struct {
	Name string
	// Type is what the system takes the file for, usually by its name.
	Type string
}

// IsText reports whether the body is being read as the text that it is.
func (in *BodyInput) IsText() bool { return in.Form == paste.Text }

// show fills the box with a body, as text if asked and if a text box can hold it exactly.
func (in *BodyInput) show(body []byte, asText bool) {
	shown := body[:min(len(body), BoxLimit)]
	form := paste.Text
	text, fits := paste.Format(shown, form)
	if !asText || !fits {
		form = paste.Hex
		text, _ = paste.Format(shown, form)
	}
	*in = BodyInput{Text: text, Form: form, Partial: len(shown) < len(body), File: in.File}
	if detected, err := paste.Read(text, paste.Auto); err != nil || detected.Form != form || !bytes.Equal(detected.Entries[0].Case.Body, shown) {
		in.written = form
	}
}

// SetText takes what the user typed or pasted into the box.
func (b *Bench) SetText(text string) {
	if !isEditOf(b.Body.Text, text) {
		b.Body.written = paste.Auto
	}
	b.Body.Text = text
	b.read()
}

// isEditOf reports whether text keeps how the old text starts or ends, as it does unless all was replaced.
func isEditOf(old, text string) bool {
	const ends = 2
	return len(old) >= ends && (strings.HasPrefix(text, old[:ends]) || strings.HasSuffix(text, old[len(old)-ends:]))
}

// ChooseForm reads the box in the given form from now on.
func (b *Bench) ChooseForm(form paste.Form) {
	b.Body.Chosen, b.Body.written = form, paste.Auto
	b.read()
}

func (b *Bench) read() {
	in := &b.Body
	form := in.Chosen
	if form == paste.Auto {
		form = in.written
	}
	reading, err := paste.Read(in.Text, form)
	in.Form, in.Others, in.Notes, in.Fault = reading.Form, reading.Others, reading.Notes, ""
	if err == nil {
		err = reading.Entries[0].Err
	}
	if err != nil {
		in.Fault = err.Error()
		return
	}
	entry := reading.Entries[0]
	in.Partial, in.File, b.Name = false, File{}, entry.Name
	b.Case.Body, b.Case.Size = entry.Case.Body, entry.Case.Size
	if entry.HasHeaders {
		b.Case.Headers, b.Headers = entry.Case.Headers, newHeaderForm(entry.Case.Headers)
	}
	b.run()
}

// OpenFile takes the start of a file as the body. It leaves the headers alone, as a file has none.
func (b *Bench) OpenFile(file File, start []byte, size int64) {
	b.Case.Body, b.Case.Size = start, size
	b.Case = b.Case.Cut(model.MaxBody)
	b.Name, b.Body.File, b.Place, b.Cursor = file.Name, file, Place{}, Cursor{Offset: NoByte}
	b.Body.show(b.Case.Body, true)
	b.run()
}

// ShowAs writes the body into the box again, as text or as hex. It reports whether the box can hold it so.
func (b *Bench) ShowAs(form paste.Form) bool {
	b.Body.show(b.Case.Body, form == paste.Text)
	return b.Body.Form == form
}
