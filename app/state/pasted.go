package state

import (
	"cmp"
	"slices"

	"github.com/mimescope/mimescope/engine/model"
	"github.com/mimescope/mimescope/engine/paste"
)

// take makes the case that of the reading's first good entry.
func (b *Bench) take(reading paste.Reading) error {
	entry := reading.Entries[max(slices.IndexFunc(reading.Entries, func(e paste.Entry) bool { return e.Err == nil }), 0)]
	if entry.Err != nil {
		return entry.Err
	}
	last, isResponse := b.Body.pasted, reading.Form == paste.Response
	if isResponse && b.Body.typed && b.Body.holdsPasted && sameHead(*last, entry.Case) {
		entry.HasHeaders = false // only the body was edited, so what was changed in the form stands
	}
	if err := b.Edit(func(c *model.Case) {
		if entry.HasHeaders && last != nil && hasLoading(*last) && c.Context == last.WithDefaults().Context {
			c.Context, c.TopLevel, c.CrossOrigin = "", false, false // these came with the last paste
		}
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
	if b.Body.holdsPasted = isResponse; isResponse {
		b.Body.pasted = &entry.Case
	}
	return nil
}

// hasLoading reports whether a pasted response came with a request that tells how it was loaded.
func hasLoading(c model.Case) bool { return c.Context != "" || c.TopLevel }

// HeadersLeftPaste reports whether the box holds a response whose headers are no longer those of the case.
func (b *Bench) HeadersLeftPaste() bool {
	return b.Body.holdsPasted && !slices.Equal(b.Body.pasted.Headers, b.Case.Headers)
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
		c.ServerPicks = false // the server has had its say
		if hasLoading(given) {
			c.Context, c.TopLevel, c.CrossOrigin = given.Context, given.TopLevel, given.CrossOrigin
		}
	}
	return c.Cut(model.MaxBody)
}
