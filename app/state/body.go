package state

import (
	"bytes"
	"cmp"
	"slices"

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
	// pasted is the response that the text was last read as, if it was one.
	pasted *model.Case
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
	if !isEditOf(b.Body.Text, text) {
		b.Body.written, b.Body.pasted = paste.Auto, nil
	} else if text == b.Body.Text {
		b.Body.pasted = nil // pasting a response again puts its headers back
	}
	b.Body.Text = text
	return b.read()
}

// isEditOf reports whether text keeps much of how the old text starts and ends. Another paste of the same kind, such
// as a second response, shares only a little.
func isEditOf(old, text string) bool {
	shorter, start, end := min(len(old), len(text)), 0, 0
	for start < shorter && old[start] == text[start] {
		start++
	}
	for start+end < shorter && old[len(old)-1-end] == text[len(text)-1-end] {
		end++
	}
	return start+end >= max(2, shorter/2)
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

// take makes the case that of the reading's first good entry.
func (b *Bench) take(reading paste.Reading) error {
	entry := reading.Entries[max(slices.IndexFunc(reading.Entries, func(e paste.Entry) bool { return e.Err == nil }), 0)]
	if entry.Err != nil {
		return entry.Err
	}
	last, isResponse := b.Body.pasted, reading.Form == paste.Response
	if isResponse && last != nil && sameHead(*last, entry.Case) {
		entry.HasHeaders = false // only the body was edited, so what was changed in the form stands
	}
	if err := b.Edit(func(c *model.Case) {
		typed := b.options.path.value
		keepsPath := isResponse && entry.Case.Path == "" && c.Path == typed
		if *c = withEntry(*c, entry, reading.Form); keepsPath {
			c.Path = typed
		}
	}); err != nil {
		return err
	}
	if b.Name = entry.Name; entry.HasHeaders {
		b.Headers = newHeaderForm(b.Case.Headers)
	}
	if b.Body.pasted = nil; isResponse {
		b.Body.pasted = &entry.Case
	}
	return nil
}

// HeadersLeftPaste reports whether the box holds a response whose headers are no longer those of the case.
func (b *Bench) HeadersLeftPaste() bool {
	return b.Body.pasted != nil && !slices.Equal(b.Body.pasted.Headers, b.Case.Headers)
}

func sameHead(a, b model.Case) bool {
	return a.Status == b.Status && a.Path == b.Path && slices.Equal(a.Headers, b.Headers)
}

// withEntry is the case with whatever the entry gives: a body, a whole response, or a case with all its options.
func withEntry(c model.Case, entry paste.Entry, form paste.Form) model.Case {
	given := entry.Case
	switch {
	case !entry.HasHeaders:
		c.Body, c.Size = given.Body, given.Size
	case form == paste.Cases, form == paste.HAR:
		given.Profile = cmp.Or(given.Profile, c.Profile)
		c = given
	default:
		c.Body, c.Size, c.Headers, c.Status, c.Path = given.Body, given.Size, given.Headers, given.Status, given.Path
		if given.Context != "" || given.TopLevel { // the request was pasted too
			c.Context, c.TopLevel, c.CrossOrigin = given.Context, given.TopLevel, given.CrossOrigin
		}
	}
	return c.Cut(model.MaxBody)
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
