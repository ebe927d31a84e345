package state

import (
	"bytes"
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/mimescope/mimescope/engine/model"
	"github.com/mimescope/mimescope/engine/paste"
	"github.com/mimescope/mimescope/internal/diagnosis"
	"github.com/mimescope/mimescope/internal/link"
	"github.com/mimescope/mimescope/internal/paste/doubt"
)

const (
	// BoxLimit is the most of an opened body that is written into the text box.
	BoxLimit = link.MaxBody
	// LongPaste is the length from which a paste is kept out of the text box, which a browser is slow to lay out.
	LongPaste = 64 << 10
)

// BodyInput is the text box and how it is read. Its keys in JSON are those of the tab's storage.
type BodyInput struct {
	// Text is exactly what the box holds.
	Text string `json:"text"`
	// Chosen is the reading that the user asked for, or paste.Auto.
	Chosen paste.Form `json:"chosen,omitempty"`
	// Form is the reading in use, and Others are the readings that would fit too.
	Form    paste.Form   `json:"form"`
	Others  []paste.Form `json:"others,omitempty"`
	Remarks []string     `json:"notes,omitempty"`
	// Fault says why the text cannot be read.
	Fault string `json:"fault,omitempty"`
	// Doubt says what the text or the file looks like, if that is not a body. A text is then not read, and has a Fault.
	Doubt *doubt.Doubt `json:"-"`
	// File is the file that the body came from, if it did.
	File File `json:"-"`
	// Clues are what the pasted text tells beside the response.
	Clues *diagnosis.Clues `json:"clues,omitempty"`
	// Awaited says that the user has asked to add the body that the response came without.
	Awaited bool `json:"-"`
	// CRLF says that each line end in the box stands for CR LF, which a text box cannot hold.
	CRLF bool `json:"crlf,omitempty"`
	// Written is the form in which we filled the box. It holds while the user edits that text, so that hex does not
	// turn into words halfway.
	Written paste.Form `json:"written,omitempty"`
	// rest is the bytes of the body that follow those in the box, and Unheld counts those after that. Edits keep both.
	rest   []byte
	Unheld int64 `json:"unheld,omitempty"`
	// Long is a paste that is too long for the box. It is kept until an edit, to be read in another form.
	Long string `json:"long,omitempty"`
	// Pasted is the response that the box holds, or nil.
	Pasted *model.Case `json:"pasted,omitempty"`
}

// IsText reports whether the body is being read as the text that it is.
func (in *BodyInput) IsText() bool { return in.Form == paste.Text }

// IsDoubted reports whether the text is not read, because it does not look like a body.
func (in *BodyInput) IsDoubted() bool { return in.Doubt != nil && in.Fault != "" }

// Partial reports whether the box shows only the start of the body, or of a paste that cannot be read.
func (in *BodyInput) Partial() bool { return len(in.rest) > 0 || in.Long != "" && in.Fault != "" }

func (in *BodyInput) sameAs(other *BodyInput) bool {
	return in.Text == other.Text && in.Chosen == other.Chosen && in.Form == other.Form && in.Long == other.Long
}

// show fills the box with a case's body, as text if asked and if a text box can hold it exactly.
func (in *BodyInput) show(c model.Case, asText bool) {
	shown, form := c.Body[:cutAt(c.Body, BoxLimit)], paste.Text
	if len(shown) < len(c.Body) {
		shown = bytes.TrimSuffix(shown, []byte("\r"))
	}
	lines := bytes.Count(shown, []byte("\r\n"))
	crlf, boxed := lines > 0 && lines == bytes.Count(shown, []byte("\n")), shown
	if crlf {
		boxed = bytes.ReplaceAll(shown, []byte("\r\n"), []byte("\n"))
	}
	text, fits := paste.Format(boxed, form)
	if len(shown) > 0 && (!asText || !fits) {
		shown, form, crlf = c.Body[:min(len(c.Body), BoxLimit)], paste.Hex, false
		text, _ = paste.Format(shown, form)
	}
	*in = BodyInput{Text: text, Form: form, CRLF: crlf, File: in.File, rest: c.Body[len(shown):], Unheld: c.TrueSize() - int64(len(c.Body))}
	if int64(len(shown)) < c.TrueSize() || crlf {
		in.Written = form
	} else if detected, err := paste.Read(text, paste.Auto); err != nil || detected.Form != form || !bytes.Equal(detected.Entries[0].Case.Body, shown) {
		in.Written = form
	}
}

// cutAt is the length of a text's start, up to a limit, that splits no character.
func cutAt[T string | []byte](text T, limit int) int {
	if len(text) <= limit {
		return len(text)
	}
	at := limit
	for at > limit-utf8.UTFMax && !utf8.RuneStart(text[at]) {
		at--
	}
	return at
}

// SetText takes the box's text after an edit. Of a paste with several responses it opens the first that can be read,
// and returns them all.
func (b *Bench) SetText(text string) paste.Reading {
	old := b.Body.Text
	if !isEditOf(old, text) {
		return b.ReplaceText(text)
	}
	if b.Body.Long != "" && b.Body.Fault != "" {
		text += b.Body.Long[len(old):]
	}
	b.Body.hold(text, len(text)-len(old) > BoxLimit)
	return b.read(text != old)
}

// ReplaceText takes a text that was typed or pasted in place of all that the box held. That starts a new response,
// however like the old text it is, unless it is the body that a response came without.
func (b *Bench) ReplaceText(text string) paste.Reading {
	if b.Body.Text == "" && b.Case.BodyMissing {
		b.Body, b.Place = BodyInput{Chosen: b.Body.Chosen}, Place{}
	} else {
		b.beginBody(true)
	}
	b.Body.hold(text, true)
	return b.read(false)
}

// TakeText takes the box's text after an edit, or after one that replaced all of it. In a lesson or an embed, all else
// is the author's, and stays.
func (a *App) TakeText(text string, replacing bool) paste.Reading {
	switch b := &a.Bench; {
	case !replacing && isEditOf(b.Body.Text, text):
		return b.SetText(text)
	case a.Page == PagePlayground:
		return b.ReplaceText(text)
	default:
		b.beginResponse()
		b.Body.hold(text, true)
		return b.read(false)
	}
}

// isEditOf reports whether a text has at least half of the shorter in common with an earlier one.
func isEditOf(old, text string) bool {
	start, end := commonEnds(old, text)
	shorter := min(len(old), len(text))
	return shorter > 0 && 2*(start+end) >= shorter
}

// hold puts a text into the box, or only its start if it is a long paste.
func (in *BodyInput) hold(text string, pasted bool) {
	if in.Text, in.Long = text, ""; pasted && len(text) >= LongPaste {
		in.Text, in.Long = strings.Clone(text[:cutAt(text, BoxLimit)]), text
	}
}

// commonEnds counts the bytes at the start and at the end that two texts have in common.
func commonEnds(old, text string) (start, end int) {
	shorter := min(len(old), len(text))
	for start < shorter && old[start] == text[start] {
		start++
	}
	for start+end < shorter && old[len(old)-1-end] == text[len(text)-1-end] {
		end++
	}
	return start, end
}

// EndOfChange is the place in a text just after the part in which it differs from an earlier one.
func EndOfChange(old, text string) int {
	_, end := commonEnds(old, text)
	at := len(text) - end
	for at < len(text) && !utf8.RuneStart(text[at]) {
		at++
	}
	return at
}

// ChooseForm reads the box in the given form from now on.
func (b *Bench) ChooseForm(form paste.Form) paste.Reading { return b.readAgain(form, paste.Auto) }

// ReadOnceAs reads the box in the given form until its text is replaced.
func (b *Bench) ReadOnceAs(form paste.Form) paste.Reading { return b.readAgain(paste.Auto, form) }

func (b *Bench) readAgain(chosen, written paste.Form) paste.Reading {
	in := &b.Body
	if in.Chosen, in.Written = chosen, written; in.Long != "" {
		in.rest, in.Unheld, in.CRLF = nil, 0, false
		in.hold(in.Long, true)
	}
	return b.read(false)
}

// read makes the case what the text says. An edit in place leaves the form's headers alone unless it changes a header.
func (b *Bench) read(inPlace bool) paste.Reading {
	in := &b.Body
	reading, err := paste.Read(cmp.Or(in.Long, in.Text), cmp.Or(in.Chosen, in.Written))
	if err == nil {
		err = b.take(reading, inPlace)
	}
	in.Form, in.Others, in.Remarks, in.Fault = reading.Form, reading.Others, reading.Remarks, ""
	if in.Doubt = doubtIn(err); err != nil {
		in.Fault = err.Error()
	} else if in.File = (File{}); in.Long != "" {
		b.showLongPaste(reading)
	}
	b.run()
	return reading
}

// showLongPaste shows what a long paste was read as, the way that a file is shown.
func (b *Bench) showLongPaste(reading paste.Reading) {
	in, long := &b.Body, b.Body.Long
	in.show(b.Case, true)
	in.Long, in.Others, in.Remarks = long, reading.Others, reading.Remarks
	if reading.Form != paste.Text {
		remark := "The paste was read as " + reading.Form.Label() + ". It is too long for the box, which shows the body that it gave."
		in.Remarks = slices.Concat([]string{remark}, reading.Remarks)
	}
}

// OpenFile takes the start of a file as the body of a new response. It starts from Own.
// An awaited body completes the present response instead.
func (b *Bench) OpenFile(file File, start []byte, size int64) {
	if b.Body.Awaited && b.Case.BodyMissing {
		b.Case.BodyMissing, b.Body.File, b.Place = false, file, Place{}
	} else {
		b.beginBody(false)
		b.Name, b.Body.File = file.Name, file
	}
	if b.setBody(start, size); file.Name != "" {
		b.Body.Doubt = paste.DoubtAbout(start)
	}
}

// OpenBody keeps the headers, and puts in a body that shows what one profile can come to.
func (b *Bench) OpenBody(body []byte, profile model.ProfileID) {
	b.beginResponse()
	b.Case.Profile, b.Versus = profile, Versus{}
	b.setBody(body, 0)
}

func (b *Bench) setBody(start []byte, size int64) {
	b.Case.Body, b.Case.Size = start, size
	b.Case = b.Case.Cut(model.MaxBody)
	b.Body.show(b.Case, true)
	b.run()
}

// OpenReading opens what a file was decoded to.
func (b *Bench) OpenReading(name string, reading paste.Reading) {
	entry := reading.Entries[0]
	b.openEntry(withEntry(b.Own(), entry, reading.Form), entry, name)
	b.source.listed = false
	b.Body.Remarks = append([]string{"These bytes come from reading the file as " + reading.Form.Label() + "."}, reading.Remarks...)
}

// AwaitBody empties the text box for the body that a response came without. What is typed, pasted or dropped next
// completes that response, and keeps its headers.
func (b *Bench) AwaitBody() {
	if b.Case.BodyMissing {
		b.Body = BodyInput{Form: paste.Text, Awaited: true}
	}
}
