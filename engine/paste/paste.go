// Package paste turns what people paste or drop into cases: hex, dumps, literals, base64, data: URLs, HTTP
// responses, HAR files and cases in JSON. A paste that is broken or ambiguous gives an error, never a guess.
package paste

import (
	"errors"
	"fmt"

	"github.com/mimescope/mimescope/engine/model"
)

// Limits on what is read at all.
const (
	// MaxPaste is the most text that Read takes.
	MaxPaste = 16 << 20
	// MaxFile is the largest HAR or case file.
	MaxFile = 256 << 20
)

// Reading is what a paste was taken to mean.
type Reading struct {
	// Form is how the paste was read. It is never Auto.
	Form Form
	// Entries holds one entry, or one for each response of a HAR or case file.
	Entries []Entry
	// Others lists the other forms in which the paste can be read without an error.
	Others []Form
	// Notes say, in whole sentences, what was done to get the bytes. A single entry's notes are among them.
	Notes []string
}

// Entry is one response in a paste.
type Entry struct {
	// Name is a short name with no credentials in it, or "" when the paste gives none.
	Name string
	Case model.Case
	// HasHeaders says that the paste gave the headers, even if there are none. Otherwise it gave only a body.
	HasHeaders bool
	// Notes say what was done to this entry.
	Notes []string
	// Err says why this entry of a HAR or of a list of cases cannot be used. The others are not affected.
	Err error
}

func (e *Entry) note(format string, args ...any) {
	e.Notes = append(e.Notes, fmt.Sprintf(format, args...))
}

// Read reads a paste in the given form, or with Auto in the form that it has. Every error is an *Error, and comes
// with a Reading whose Form is the one that failed and whose Others would work.
func Read(text string, as Form) (Reading, error) {
	if len(text) > MaxPaste {
		return Reading{Form: Text}, &Error{Cause: "the paste is " + model.Count(len(text), "byte") +
			" long, and the limit is 16 MiB: open it as a file"}
	}
	in := unwrap(text)
	var plausible []reader
	for _, r := range readers {
		fit := r.fit(in)
		if fit == likely && as == Auto {
			as = r.form
		}
		if fit != unfit {
			plausible = append(plausible, r)
		}
	}
	chosen, known := readerOf(as)
	if !known {
		return Reading{Form: Text}, &Error{Cause: unknownForm(string(as))}
	}
	reading := Reading{Form: as}
	for _, r := range plausible {
		if r.form == as {
			continue
		}
		if _, err := r.read(in); err == nil {
			reading.Others = append(reading.Others, r.form)
		}
	}
	entries, err := chosen.read(in)
	if err != nil {
		return reading, asError(err, as)
	}
	reading.Entries = entries
	if len(entries) == 1 {
		reading.Notes = entries[0].Notes
	}
	return reading, nil
}

// Error is a paste that cannot be read.
type Error struct {
	// Form is the form in which the paste was being read, or Auto if it was refused before that.
	Form Form
	// Line and Column count from 1, in characters. They are 0 when the fault has no one place.
	Line, Column int
	Cause        string
}

func (e *Error) Error() string {
	if e.Line == 0 {
		return e.Cause
	}
	return fmt.Sprintf("line %d, column %d: %s", e.Line, e.Column, e.Cause)
}

func asError(err error, form Form) *Error {
	placed, ok := errors.AsType[*Error](err)
	if !ok {
		placed = &Error{Cause: err.Error()}
	}
	placed.Form = form
	return placed
}

// bodyEntry makes an entry of a body, cut to the limit. size is the true size if body is only the start.
func bodyEntry(body []byte, size int64) Entry {
	var entry Entry
	entry.setBody(body, size)
	return entry
}

func (e *Entry) setBody(body []byte, size int64) {
	e.Case.Body, e.Case.Size = body, 0
	if size > int64(len(body)) {
		e.Case.Size = size
	}
	if len(body) > model.MaxBody {
		e.Case = e.Case.Cut(model.MaxBody)
		e.Case.Body = append([]byte(nil), e.Case.Body...) // lets the rest be freed
	}
	if e.Case.Truncated() {
		e.note("Kept the first %s of %s.", model.Thousands(len(e.Case.Body)), model.Count(e.Case.Size, "byte"))
	}
}
