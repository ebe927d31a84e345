package state

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/mimescope/mimescope/app/library"
	"github.com/mimescope/mimescope/engine/model"
	"github.com/mimescope/mimescope/internal/panel"
	"github.com/mimescope/mimescope/internal/pick"
	"github.com/mimescope/mimescope/internal/verdict"
)

// PageRows is how many cases are drawn at a time.
const PageRows = 40

// Library is what the page knows of the saved cases.
type Library struct {
	// Loaded says that all of storage has been read at least once.
	Loaded bool
	// Unavailable says why nothing can be saved, or is empty.
	Unavailable string
	// Reading and Transfer are the progress of a pass over the cases, and of an import or export.
	Reading, Transfer Progress
	// Notice is the result of the last import or export.
	Notice Toast
	// Reran says that the user asked for a rerun, whose result is shown.
	Reran bool
	// Met and Unmet count the cases that expect something.
	Met, Unmet int
	// Query and OnlyUnmet narrow the list, and First is the place in it of the top row.
	Query     string
	OnlyUnmet bool
	First     int
	// Editor is the open form for a case's details, or nil.
	Editor *Editor
	// Imports wait for the user to settle their conflicts, the first first.
	Imports []Import
	// Deleted is what Undo can bring back, the latest last.
	Deleted []library.Stored
	Keeping Keeping
	// Expires says that the browser is Safari or built on it, and so clears a site that is not visited for a week.
	Expires bool
	// entries and matches have the newest first.
	entries, matches []*Entry
	unreadable       map[string]*Entry
}

// Progress is how far a long piece of work has come. With no Label there is none.
type Progress struct {
	Label string
	// Total is 0 when it is unknown.
	Done, Total int
}

// Keeping is whether the browser has promised not to clear the cases when space runs short.
type Keeping int

// The answers.
const (
	KeepingUnknown Keeping = iota
	KeepingNotAsked
	KeepingRefused
	KeepingPromised
)

// Entry is a row of the list: a saved case with its verdict under this version's rules. It holds no body, so a
// library of any size fits in memory. An entry is never changed in place.
type Entry struct {
	ID, Title, Notes string
	Tags             []string
	Created          time.Time
	Size             int64
	BodyMissing      bool
	Expect           model.Expectation
	Answer           verdict.Answer
	// Err says why the record cannot be shown.
	Err   error
	gone  bool
	terms library.Terms
}

// NewEntry runs a stored case.
func NewEntry(stored library.Stored) *Entry {
	if !stored.Readable() {
		return &Entry{ID: stored.ID, Err: stored.Err, gone: stored.Gone()}
	}
	r := stored.Record
	e := &Entry{
		ID: r.ID, Title: library.Title(r), Notes: r.Notes, Tags: r.Tags, Created: r.Created, BodyMissing: panel.LacksBody(r.Case),
		Size: r.Case.TrueSize(), Expect: r.Case.Expect,
	}
	if e.Err = r.Case.Validate(); e.Err == nil {
		e.Answer = verdict.Listed(r.Case)
	}
	e.terms = library.TermsOf(r, e.Title, e.Answer.Result.Type, string(e.Answer.Result.Profile))
	return e
}

// Unmet reports whether the case expects a result that it is not known to get.
func (e *Entry) Unmet() bool { return !e.Answer.Meets(e.Expect) }

func newestFirst(a, b *Entry) int {
	return cmp.Or(b.Created.Compare(a.Created), strings.Compare(b.ID, a.ID))
}

// Apply adds, replaces and removes entries, as storage now has them.
func (l *Library) Apply(changed []*Entry) {
	if l.unreadable == nil {
		l.unreadable = map[string]*Entry{}
	}
	ids := make(map[string]bool, len(changed))
	var added []*Entry
	for _, e := range changed {
		ids[e.ID] = true
		if delete(l.unreadable, e.ID); e.Err != nil {
			l.unreadable[e.ID] = e
		} else if !e.gone {
			added = append(added, e)
		}
	}
	slices.SortFunc(added, newestFirst)
	merged := make([]*Entry, 0, len(l.entries)+len(added))
	for _, e := range l.entries {
		for len(added) > 0 && newestFirst(added[0], e) < 0 {
			merged, added = append(merged, added[0]), added[1:]
		}
		if !ids[e.ID] {
			merged = append(merged, e)
		}
	}
	l.entries = slices.Concat(merged, added)
	l.filter()
}

// KeepOnly drops the entries that storage no longer has. The ids are in a set.
func (l *Library) KeepOnly(ids map[string]bool) {
	l.entries = slices.DeleteFunc(l.entries, func(e *Entry) bool { return !ids[e.ID] })
	maps.DeleteFunc(l.unreadable, func(id string, _ *Entry) bool { return !ids[id] })
	l.filter()
}

// EndPass ends a pass over the cases. A rerun that read them all then shows only those that are not as expected, if any.
func (l *Library) EndPass(whole bool) {
	l.Reading, l.Loaded, l.Reran = Progress{}, true, l.Reran && whole
	if l.Reran && l.Unmet > 0 {
		l.Search(l.Query, true)
	}
}

// Search narrows the list, and goes to its start.
func (l *Library) Search(query string, onlyUnmet bool) {
	l.Query, l.OnlyUnmet, l.First = query, onlyUnmet, 0
	l.filter()
}

// TagQuery is a search for a tag.
func TagQuery(tag string) string {
	return pick.If(len(strings.Fields(tag)) > 1, tag, "tag:"+tag) // a query's words end at a space
}

func (l *Library) filter() {
	query := library.ParseQuery(l.Query)
	l.matches, l.Met, l.Unmet = l.matches[:0], 0, 0
	for _, e := range l.entries {
		unmet := !e.Expect.IsZero() && e.Unmet()
		if unmet {
			l.Unmet++
		} else if !e.Expect.IsZero() {
			l.Met++
		}
		if (unmet || !l.OnlyUnmet) && query.Matches(e.terms) {
			l.matches = append(l.matches, e)
		}
	}
	l.Turn(0)
}

// Turn moves by a number of pages, as far as there are any.
func (l *Library) Turn(pages int) {
	last := max(len(l.matches)-1, 0) / PageRows * PageRows
	l.First = min(max(l.First+pages*PageRows, 0), last)
}

// Count is the number of cases.
func (l *Library) Count() int { return len(l.entries) }

// Matches is the number of cases that the search finds.
func (l *Library) Matches() int { return len(l.matches) }

// Rows is the page of cases in sight.
func (l *Library) Rows() []*Entry { return l.matches[l.First:min(l.First+PageRows, len(l.matches))] }

// Unreadable lists the records that cannot be shown.
func (l *Library) Unreadable() []*Entry {
	return slices.SortedFunc(maps.Values(l.unreadable), newestFirst)
}
