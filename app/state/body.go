package state

import (
	"bytes"
	"cmp"
	"unicode/utf8"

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
	// pasted is the last response that the box held, and holdsPasted says that it still does.
	pasted      *model.Case
	holdsPasted bool
	// typed says that the last change of the text added one character at most.
	typed bool
}

// File describes a dropped file.
type File struct {
	Name string
	// Type is what the system takes the file for, usually by its name.
	Type string
	// Resembles is the form that the file would be read in if it were pasted, or paste.Auto.
	Resembles paste.Form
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

// SetText takes what the user typed or pasted into the box. Of a paste with several responses it opens the first
// that can be read, and returns them all.
func (b *Bench) SetText(text string) paste.Reading {
	old := b.Body.Text
	kept := sharedEnds(old, text)
	// Another paste of the same kind, such as a second response, shares only a little.
	if kept < max(2, min(len(old), len(text))/2) {
		b.Body.written = paste.Auto
	}
	b.Body.Text, b.Body.typed = text, text != old && len(text)-kept <= utf8.UTFMax
	return b.read()
}

// sharedEnds counts the bytes at the start and the end that two texts have in common.
func sharedEnds(old, text string) int {
	shorter, start, end := min(len(old), len(text)), 0, 0
	for start < shorter && old[start] == text[start] {
		start++
	}
	for start+end < shorter && old[len(old)-1-end] == text[len(text)-1-end] {
		end++
	}
	return start + end
}

// ChooseForm reads the box in the given form from now on.
func (b *Bench) ChooseForm(form paste.Form) paste.Reading {
	b.Body.Chosen, b.Body.written = form, paste.Auto
	return b.read()
}

// ReadOnceAs reads the box in the given form until its text is replaced.
func (b *Bench) ReadOnceAs(form paste.Form) paste.Reading {
	b.Body.Chosen, b.Body.written = paste.Auto, form
	return b.read()
}

func (b *Bench) read() paste.Reading {
	in := &b.Body
	reading, err := paste.Read(in.Text, cmp.Or(in.Chosen, in.written))
	in.Form, in.Others, in.Notes, in.Fault = reading.Form, reading.Others, reading.Notes, ""
	if err == nil {
		err = b.take(reading)
	}
	if err != nil {
		in.Fault = err.Error()
		return reading
	}
	in.Partial, in.File = false, File{}
	return reading
}

// OpenFile takes the start of a file as the body. It leaves the headers alone, as a file has none.
func (b *Bench) OpenFile(file File, start []byte, size int64) {
	b.Case.Body, b.Case.Size = start, size
	b.Case = b.Case.Cut(model.MaxBody)
	b.Name, b.Body.File, b.Place, b.Cursor = file.Name, file, Place{}, Cursor{Offset: NoByte}
	b.Body.show(b.Case.Body, true)
	b.run()
}

// OpenReading opens what a file was decoded to.
func (b *Bench) OpenReading(name string, reading paste.Reading) {
	b.Open(link.Link{Case: withEntry(b.Case, reading.Entries[0], reading.Form), AsText: true}, name)
	b.Body.Notes = append([]string{"These bytes come from reading the file as " + reading.Form.Label() + "."}, reading.Notes...)
}
