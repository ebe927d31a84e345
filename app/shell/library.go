//go:build js && wasm

package shell

import (
	"encoding/json"
	"errors"
	"strconv"
	"strings"
	"time"

	"github.com/mimescope/mimescope/app/state"
	"github.com/mimescope/mimescope/app/view"
	"github.com/mimescope/mimescope/engine/casefile"
	"github.com/mimescope/mimescope/engine/link"
)

func (s *shell) libraryActions() actions {
	l := &s.state.Library
	withRecord := func(act func(casefile.Record)) func(event) {
		return func(e event) {
			if record, ok := l.Find(e.arg()); ok {
				act(record)
			}
		}
	}
	return actions{
		view.SaveCase: func(event) { s.save() },
		view.OpenCase: withRecord(func(r casefile.Record) {
			s.visit(state.PagePlayground, func() { s.bench.Open(link.Link{Case: r.Case, AsText: true}, r.Name) })
		}),
		view.StartRename: withRecord(func(r casefile.Record) {
			l.Renaming, l.Draft = r.ID, r.Name
			s.later(func() { byID(view.RenameID).Call("select") })
			s.focus("#" + view.RenameID)
		}),
		view.DraftName:    func(e event) { l.Draft = e.value() },
		view.CancelRename: func(event) { s.endRename() },
		view.FinishRename: func(e event) { e.preventDefault(); s.rename() },
		view.DeleteCase:   withRecord(s.delete),
		view.UndoDelete:   func(event) { s.undoDelete() },
	}
}

func (s *shell) loadLibrary() { s.write("", func() error { return nil }, func() {}) }

// write changes storage off the UI goroutine, reads the library again, and calls done only after the commit.
func (s *shell) write(failure string, change func() error, done func()) {
	go func() {
		changeErr := change()
		records, unreadable, readErr := s.store.All()
		s.do(func() {
			if readErr != nil {
				s.state.Library.Unavailable = "Cases cannot be saved or listed: " + readErr.Error() + "."
			} else {
				s.state.Library.Set(records, unreadable)
			}
			if changeErr != nil {
				s.saved = ""
				s.fail(failure, changeErr)
			} else {
				done()
			}
		})
	}()
}

func (s *shell) save() {
	const failure = "Cannot save the case"
	if fault := s.bench.Fault(); fault != "" {
		s.fail(failure, errors.New(strings.TrimSuffix(fault, ".")))
		return
	}
	content, _ := json.Marshal(s.bench.Case) // a case always marshals
	if string(content) == s.saved {
		s.tell(state.Toast{Text: "This case has not changed since you saved it.", Offer: state.OfferCases})
		return
	}
	s.saved = string(content)
	now := time.Now()
	record := casefile.Record{ID: newID(), Name: s.bench.Title(), Created: now, Updated: now, Case: s.bench.Case}
	s.write(failure, func() error { return s.store.Put(record) }, func() {
		s.tell(state.Toast{Text: "Saved as “" + record.Name + "”.", Offer: state.OfferCases})
	})
}

func newID() string {
	random := window.Get("crypto").Call("getRandomValues", window.Get("Uint32Array").New(2))
	return strconv.FormatInt(time.Now().UnixMilli(), 36) + "-" +
		strconv.FormatInt(int64(random.Index(0).Float()), 36) + strconv.FormatInt(int64(random.Index(1).Float()), 36)
}

func (s *shell) rename() {
	l := &s.state.Library
	record, ok := l.Find(l.Renaming)
	if name := strings.TrimSpace(l.Draft); ok && name != "" {
		record.Name, record.Updated, record.Revision = name, time.Now(), record.Revision+1
		s.write("Cannot rename the case", func() error { return s.store.Put(record) }, s.endRename)
		return
	}
	s.endRename()
}

func (s *shell) endRename() {
	s.focus(`[data-testid="rename-case"][data-arg="` + window.Get("CSS").Call("escape", s.state.Library.Renaming).String() + `"]`)
	s.state.Library.Renaming = ""
}

func (s *shell) delete(record casefile.Record) {
	s.write("Cannot delete the case", func() error { return s.store.Delete(record.ID) }, func() {
		s.saved = ""
		s.state.Library.Deleted = append(s.state.Library.Deleted, record)
		s.offerUndo()
		s.focus(`[data-testid="undo"]`)
	})
}

func (s *shell) offerUndo() {
	s.state.Toast = state.Toast{}
	if deleted := s.state.Library.Deleted; len(deleted) > 0 {
		s.tell(state.Toast{Text: "Deleted “" + deleted[len(deleted)-1].Name + "”.", Offer: state.OfferUndo})
	}
}

func (s *shell) undoDelete() {
	l := &s.state.Library
	count := len(l.Deleted)
	if count == 0 {
		return
	}
	record := l.Deleted[count-1]
	s.write("Cannot bring the case back", func() error { return s.store.Put(record) }, func() {
		l.Deleted = l.Deleted[:min(count-1, len(l.Deleted))]
		s.offerUndo()
	})
}
