// Package library reads and changes the saved cases so that no edit is lost, whatever other tabs do meanwhile.
// It knows no browser: package store gives it IndexedDB.
package library

import (
	"errors"
	"time"

	"github.com/mimescope/mimescope/engine/casefile"
	"github.com/mimescope/mimescope/internal/lists"
)

// Storage holds a text for each id. The empty text stands for none.
type Storage interface {
	// IDs lists every id, in order.
	IDs() ([]string, error)
	// Read gives the texts of the first ids: at least one, and fewer than all if they are long.
	Read(ids []string) ([]string, error)
	// Commit makes every change or none, and returns nil only once they are on disk.
	Commit(changes []Change) error
}

// Change replaces one text. The commit fails with ErrChanged unless the text, and so the record's revision, is
// still as it was read.
type Change struct{ ID, Was, Now string }

// ErrChanged says that another tab wrote between a read and a commit.
var ErrChanged = errors.New("another tab changed the saved cases at the same moment")

// Library is the saved cases. Its methods wait for storage, and must be called one at a time.
type Library struct {
	Storage Storage
	// Pause is called often during long work, so that the page can draw and take input.
	Pause func()
	// NewID gives an id that no record has.
	NewID func() string
	// Committed is told the ids that a commit has changed.
	Committed func(ids []string)
	// batch is how many records to ask for next. It shrinks when they turn out to be long.
	batch int
}

// Stored is what storage holds under an id: a record, something unreadable, or nothing.
type Stored struct {
	ID     string
	Record casefile.Record
	// Err says why the text is not a record that this version can read.
	Err  error
	text string
}

// Gone reports whether there is nothing under the id.
func (s Stored) Gone() bool { return s.text == "" }

// Readable reports whether Record is set.
func (s Stored) Readable() bool { return !s.Gone() && s.Err == nil }

// Next reads the first few of the ids, of which there must be one.
func (l *Library) Next(ids []string) ([]Stored, error) {
	const most = 128
	texts, err := l.Storage.Read(ids[:min(len(ids), max(l.batch, 4))])
	if err != nil {
		return nil, err
	}
	l.batch = min(2*len(texts), most)
	batch := make([]Stored, len(texts))
	for i, text := range texts {
		batch[i] = decode(ids[i], text)
		l.Pause()
	}
	return batch, nil
}

// Each reads the ids a few at a time, so that their bodies are never all in memory.
func (l *Library) Each(ids []string, visit func(Stored)) error {
	for len(ids) > 0 {
		batch, err := l.Next(ids)
		if err != nil {
			return err
		}
		for _, stored := range batch {
			visit(stored)
			l.Pause()
		}
		ids = ids[len(batch):]
	}
	return nil
}

// Get reads one record.
func (l *Library) Get(id string) (casefile.Record, error) {
	stored, err := l.read(id)
	switch {
	case err != nil:
		return casefile.Record{}, err
	case stored.Gone():
		return casefile.Record{}, errors.New("it has been deleted")
	}
	return stored.Record, stored.Err
}

func (l *Library) read(id string) (Stored, error) {
	batch, err := l.Next([]string{id})
	if err != nil {
		return Stored{}, err
	}
	return batch[0], nil
}

// Add saves a record as a new case, and returns it with its id.
func (l *Library) Add(r casefile.Record) (casefile.Record, error) {
	r = l.fresh(r)
	return r, l.commit(Change{ID: r.ID, Now: encode(r)})
}

func (l *Library) fresh(r casefile.Record) casefile.Record {
	now := time.Now()
	r.ID, r.Created, r.Updated, r.Revision = l.NewID(), now, now, 0
	return r
}

// Duplicate saves a copy of a case.
func (l *Library) Duplicate(id string) (casefile.Record, error) {
	r, err := l.Get(id)
	if err != nil {
		return r, err
	}
	return l.Add(marked(r, "copy"))
}

// Delete removes a case, and returns what Restore needs. That is the case as it was last saved by any tab.
func (l *Library) Delete(id string) (Stored, error) {
	var deleted Stored
	err := l.change(id, func(stored Stored) []Change {
		if deleted = stored; IsNewer(stored.Err) {
			return nil
		}
		return []Change{{ID: id, Was: stored.text}}
	})
	if err == nil && IsNewer(deleted.Err) {
		err = deleted.Err
	}
	return deleted, err
}

// Restore brings a deleted case back. If its id has been used again, both cases are kept.
func (l *Library) Restore(deleted Stored) error {
	return l.change(deleted.ID, func(stored Stored) []Change {
		if stored.Gone() {
			return []Change{{ID: deleted.ID, Now: deleted.text}}
		}
		if stored.text == deleted.text || !deleted.Readable() {
			return nil
		}
		r := l.fresh(marked(deleted.Record, "restored"))
		return []Change{{ID: r.ID, Now: encode(r)}}
	})
}

// change commits what decide makes of a record as it is now, and asks again if another tab got in between.
func (l *Library) change(id string, decide func(Stored) []Change) error {
	const attempts = 20
	for range attempts {
		stored, err := l.read(id)
		if err == nil {
			err = l.commit(decide(stored)...)
		}
		if !errors.Is(err, ErrChanged) {
			return err
		}
	}
	return ErrChanged
}

func (l *Library) commit(changes ...Change) error {
	if len(changes) == 0 {
		return nil
	}
	if err := l.Storage.Commit(changes); err != nil {
		return err
	}
	l.Committed(lists.Map(changes, func(change Change) string { return change.ID }))
	return nil
}
