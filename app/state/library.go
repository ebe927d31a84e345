package state

import (
	"slices"

	"github.com/mimescope/mimescope/engine"
	"github.com/mimescope/mimescope/engine/casefile"
	"github.com/mimescope/mimescope/engine/model"
)

// Library is the saved cases, as last read from storage.
type Library struct {
	// Loaded says that storage has answered at least once.
	Loaded bool
	// Unavailable says why nothing can be saved, or is empty.
	Unavailable string
	// Entries has the newest first.
	Entries []Entry
	// Unreadable says, for each stored record that cannot be shown, why not.
	Unreadable []string
	// Renaming is the id of the record whose name is being edited, and Draft the name so far.
	Renaming, Draft string
	// Deleted is the records that Undo can bring back, the latest last.
	Deleted []casefile.Record
}

// Entry is a saved case with its verdict under this version's rules.
type Entry struct {
	Record casefile.Record
	Result model.Result
}

// Set replaces the entries.
func (l *Library) Set(records []casefile.Record, unreadable []string) {
	l.Loaded, l.Unavailable, l.Entries, l.Unreadable = true, "", nil, unreadable
	for _, record := range records {
		result, err := engine.Sniff(record.Case)
		if err != nil {
			l.Unreadable = append(l.Unreadable, record.Name+": "+err.Error())
			continue
		}
		l.Entries = append(l.Entries, Entry{Record: record, Result: result})
	}
	slices.SortStableFunc(l.Entries, func(a, b Entry) int { return b.Record.Created.Compare(a.Record.Created) })
}

// Find returns the record with an id.
func (l *Library) Find(id string) (casefile.Record, bool) {
	at := slices.IndexFunc(l.Entries, func(e Entry) bool { return e.Record.ID == id })
	if at < 0 {
		return casefile.Record{}, false
	}
	return l.Entries[at].Record, true
}
