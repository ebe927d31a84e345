package state

import (
	"bytes"
	"cmp"
	"slices"

	"github.com/mimescope/mimescope/engine/model"
	"github.com/mimescope/mimescope/engine/paste"
	"github.com/mimescope/mimescope/internal/caseoption"
	"github.com/mimescope/mimescope/internal/link"
	"github.com/mimescope/mimescope/internal/pick"
)

// take makes the case that of the reading's first good entry.
func (b *Bench) take(reading paste.Reading, inPlace bool) error {
	entry := reading.Entries[max(slices.IndexFunc(reading.Entries, func(e paste.Entry) bool { return e.Err == nil }), 0)]
	if entry.Err != nil {
		return entry.Err
	}
	in, base := &b.Body, b.Case
	if in.CRLF && reading.Form == paste.Text {
		entry.Case.Body = bytes.ReplaceAll(entry.Case.Body, []byte("\n"), []byte("\r\n"))
	}
	if len(in.rest) > 0 || in.Unheld > 0 {
		entry.Case.Body = slices.Concat(entry.Case.Body, in.rest)
		entry.Case.Size = int64(len(entry.Case.Body)) + in.Unheld
	}
	last, isResponse := in.Pasted, entry.HasHeaders
	edited := inPlace && last != nil
	if edited && isResponse && sameHead(*last, entry.Case) {
		entry.HasHeaders = false // only the body was edited, so what was changed in the form stands
	} else if last != nil {
		base = b.withoutGiven() // the headers that the text gave go when it gives others, or none
	}
	c := withEntry(base, entry, reading.Form)
	if edited && entry.HasHeaders {
		c = withOptionsOf(base, c)
	}
	c = c.WithDefaults()
	if err := c.Validate(); err != nil {
		return err
	}
	if entry.HasHeaders || last != nil && !isResponse {
		b.Headers, b.source = newHeaderForm(c.Headers), source{number: b.source.number, given: givenBy(entry)}
	}
	if isResponse && last == nil {
		b.Origin, b.fix, b.example = nil, nil, 0
	}
	if b.Case, b.Name, in.Pasted = c, entry.Name, nil; isResponse {
		in.Pasted = new(withoutBody(entry.Case))
	}
	in.Clues = entry.Clues
	return nil
}

// SurveyOf is an empty table for a reading with several responses, or else nil. It closes the table of the box's
// earlier text, unless a row of that has been opened.
func (a *App) SurveyOf(reading paste.Reading) *Survey {
	if old := a.Survey; old != nil && old.OfText && old.Chosen == nil {
		old.Stop()
		a.Survey = nil
	}
	if len(reading.Entries) < 2 {
		return nil
	}
	return &Survey{Title: "Pasted responses", OfText: reading.Form != paste.HAR, Form: reading.Form, Base: a.Bench.Own()}
}

// givenBy is the headers and options that came with an entry.
func givenBy(entry paste.Entry) model.Case {
	return pick.If(entry.HasHeaders, withoutBody(entry.Case), model.Case{})
}

// openEntry opens the case that was made of an entry.
func (b *Bench) openEntry(c model.Case, entry paste.Entry, name string) {
	b.Open(link.Link{Case: c, AsText: true}, name)
	b.source = source{number: b.source.number, given: givenBy(entry), listed: true}
	b.Body.Clues = entry.Clues
}

// HoldsResponse reports whether the box holds a whole response, and not a bare body.
func (b *Bench) HoldsResponse() bool { return b.Body.Pasted != nil }

// isRecorded reports whether the response was pasted whole or is from a capture, and so may be a signed-in user's.
func (b *Bench) isRecorded() bool {
	return b.HoldsResponse() || b.source.listed && !sameCase(b.source.given, model.Case{})
}

// HeadersLeftPaste reports whether the box holds a response whose headers are no longer those of the case.
func (b *Bench) HeadersLeftPaste() bool {
	return b.Body.Pasted != nil && !slices.Equal(b.Body.Pasted.Headers, b.Case.Headers)
}

func sameHead(a, b model.Case) bool { return sameCase(withoutBody(a), withoutBody(b)) }

// withEntry puts a bare body into a case. A response starts clean, and takes only the case's rules.
func withEntry(c model.Case, entry paste.Entry, form paste.Form) model.Case {
	given := entry.Case
	if !entry.HasHeaders {
		c.Body, c.Size, c.BodyMissing, c.Decompressed = given.Body, given.Size, given.BodyMissing, given.Decompressed
		return c.Cut(model.MaxBody)
	}
	if given.Profile = cmp.Or(given.Profile, c.Profile); form != paste.Cases {
		given.IE = c.IE
	}
	return given.Cut(model.MaxBody)
}

// withOptionsOf gives a response whose text was edited the options that the user has set for it, where the text has none.
func withOptionsOf(set, c model.Case) model.Case {
	c.Path, c.Context, c.Source = cmp.Or(c.Path, set.Path), cmp.Or(c.Context, set.Context), cmp.Or(c.Source, set.Source)
	if c.Trusted || c.Untrusted {
		set.Trusted, set.Untrusted = false, false
	}
	for _, s := range caseoption.Switches() {
		*s.In(&c) = s.On(c) || s.On(set)
	}
	return c
}
