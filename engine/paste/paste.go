// Package paste turns what people paste or drop into cases: hex, dumps, literals, base64, data: URLs, HTTP
// responses, HAR files and cases in JSON. A paste that is broken or ambiguous gives an error, never a guess.
package paste

import (
	"errors"
	"fmt"
	"slices"
	"sync"

	"github.com/mimescope/mimescope/engine/casefile"
	"github.com/mimescope/mimescope/engine/model"
)

// Limits on what is read at all.
const (
	// MaxPaste is the most text that Read takes.
	MaxPaste = 16 << 20
	// MaxFile is the largest HAR or case file.
	MaxFile = casefile.MaxSize
)

// Reading is what a paste was taken to mean.
type Reading struct {
	// Form is how the paste was read. It is never Auto.
	Form Form
	// Entries holds one entry, or one for each response of a HAR or case file.
	Entries []Entry
	// Others lists the other forms in which the paste can be read without an error.
	Others []Form
	// Notes say, in whole sentences with code in backticks, what was done to get the bytes. A single entry's notes are among them.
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
//
// Bytes in any encoding that start with a status line are a Response, unless the encoding is given as the form.
func Read(text string, as Form) (Reading, error) {
	if len(text) > MaxPaste {
		return Reading{Form: Text}, &Error{Cause: pasteTooLong}
	}
	return read(unwrap(text), as)
}

const pasteTooLong = "the paste is over the limit of 16 MiB: open it as a file"

func read(in input, as Form) (Reading, error) {
	if _, known := readerOf(as); !known && as != Auto {
		return Reading{Form: Text}, &Error{Cause: unknownForm(string(as))}
	}
	candidates := candidatesFor(in)
	chosen := slices.IndexFunc(candidates, func(c candidate) bool { return c.form == as || as == Auto && c.likely })
	if chosen < 0 {
		r, _ := readerOf(as)
		candidates, chosen = append(candidates, r.candidate(in, true)), len(candidates)
	}
	reading := Reading{Form: candidates[chosen].form}
	for i, other := range candidates {
		if i == chosen {
			continue
		}
		if _, err := other.read(); err == nil {
			reading.Others = append(reading.Others, other.form)
		}
	}
	entries, err := candidates[chosen].read()
	return reading.with(entries, err)
}

// with completes a reading. If the only entry is unusable, so is the paste.
func (r Reading) with(entries []Entry, err error) (Reading, error) {
	if err == nil && len(entries) == 1 {
		err = entries[0].Err
	}
	if err != nil {
		return r, asError(err, r.Form)
	}
	if r.Entries = entries; len(entries) == 1 {
		r.Notes = entries[0].Notes
	}
	return r, nil
}

// candidate is one way to read a particular paste.
type candidate struct {
	form   Form
	likely bool
	read   func() ([]Entry, error)
}

func (r reader) candidate(in input, likely bool) candidate {
	return candidate{r.form, likely, sync.OnceValues(func() ([]Entry, error) { return r.read(in) })}
}

// candidatesFor lists the readings that fit, in order of precedence. The last, Text, is always likely.
func candidatesFor(in input) []candidate {
	var candidates []candidate
	decided := false
	for _, r := range readers {
		fit := r.fit(in)
		if fit == unfit {
			continue
		}
		c := r.candidate(in, fit == likely)
		if c.likely && !decided && r.encodesBytes() {
			if entries, err := c.read(); err == nil && holdsResponse(entries[0]) {
				candidates = append(candidates, candidate{Response, true, func() ([]Entry, error) {
					return readEncodedResponse(entries[0], r.label)
				}})
			}
		}
		candidates, decided = append(candidates, c), decided || c.likely
	}
	return candidates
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

// finish checks an entry that has headers, and takes the credentials out of it.
func (e *Entry) finish() {
	e.HasHeaders = true
	if err := e.Case.Validate(); err != nil {
		e.Case, e.Err = model.Case{}, err
		return
	}
	var touched []string
	if e.Case, touched = e.Case.Scrubbed(); len(touched) > 0 {
		const most = 8
		names := model.Code(touched[0])
		for _, name := range touched[1:min(len(touched), most)] {
			names += ", " + model.Code(name)
		}
		if len(touched) > most {
			names += " and " + model.Count(len(touched)-most, "other header")
		}
		e.note("Left out what may be cookies or credentials, in %s.", names)
	}
}
