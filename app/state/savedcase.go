package state

import (
	"github.com/mimescope/mimescope/app/library"
	"github.com/mimescope/mimescope/engine/casefile"
	"github.com/mimescope/mimescope/engine/link"
	"github.com/mimescope/mimescope/engine/model"
)

// Origin is the saved case that the bench was opened from, or last saved as.
type Origin struct {
	Record casefile.Record
	// Pending says that the save has yet to be committed.
	Pending bool
	// overtaken says that another tab has since given the saved case another response.
	overtaken bool
}

// OpenSaved opens a saved case, which can then be updated.
func (b *Bench) OpenSaved(r casefile.Record) {
	b.Open(link.Link{Case: r.Case, AsText: true}, r.Name)
	b.Origin = &Origin{Record: r}
}

// CanUpdate reports whether the bench holds an edit of a saved case.
func (b *Bench) CanUpdate() bool {
	return b.Origin != nil && !b.Origin.Pending && !library.SameResponse(b.Origin.Record.Case, b.Case)
}

// IsSaved reports whether the bench holds just what is saved, or is being saved.
func (b *Bench) IsSaved() bool {
	return b.Origin != nil && !b.Origin.overtaken && library.SameResponse(b.Origin.Record.Case, b.Case)
}

// Updated is the saved case with the bench's response in it.
func (b *Bench) Updated() casefile.Record {
	r := b.Origin.Record
	r.Case = b.Case
	r.Case.Expect = b.Origin.Record.Case.Expect
	return r
}

// Record is the bench as a record. Notes and an expectation go only with the response that they were written for.
func (b *Bench) Record() casefile.Record {
	if b.IsSaved() {
		return b.Updated()
	}
	r := casefile.Record{Name: b.Name, Case: b.Case}
	if b.Origin != nil {
		if r.Case.Expect = (model.Expectation{}); r.Name != "" && r.Name == b.Origin.Record.Name {
			r.Name += " (edited)"
		}
	}
	return r
}

// Follow takes note of a change in storage, by this tab or another. It never touches what the user is editing.
func (a *App) Follow(stored library.Stored) {
	if e := a.Library.Editor; e != nil && e.Base.ID == stored.ID && !e.Saving {
		e.Overtaken = !stored.Readable() || stored.Record.Revision != e.Base.Revision
	}
	b := &a.Bench
	if b.Origin == nil || b.Origin.Pending || b.Origin.Record.ID != stored.ID {
		return
	}
	if !stored.Readable() {
		b.Origin = nil
		return
	}
	// The response stays the one that was opened, so that an update can tell whose change is whose.
	opened, r := b.Origin.Record.Case, stored.Record
	if b.Name == b.Origin.Record.Name {
		b.Name = r.Name
	}
	r.Case, r.Case.Expect = opened, stored.Record.Case.Expect
	b.Origin = &Origin{Record: r, overtaken: !library.SameResponse(opened, stored.Record.Case)}
}

// Watched lists the saved cases that Follow needs to hear of.
func (a *App) Watched() []string {
	var ids []string
	if origin := a.Bench.Origin; origin != nil && !origin.Pending {
		ids = append(ids, origin.Record.ID)
	}
	if e := a.Library.Editor; e != nil {
		ids = append(ids, e.Base.ID)
	}
	return ids
}

// Title is a name for the bench's case.
func (b *Bench) Title() string { return library.Title(b.Record()) }
