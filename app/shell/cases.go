//go:build js && wasm

package shell

import (
	"github.com/mimescope/mimescope/app/library"
	"github.com/mimescope/mimescope/app/state"
	"github.com/mimescope/mimescope/app/view"
	"github.com/mimescope/mimescope/engine/casefile"
)

func (s *shell) libraryActions() actions {
	l := &s.state.Library
	// The second click of a double click would land on the row that has moved up.
	once := func(act func(id string)) func(event) {
		return func(e event) {
			if e.Get("detail").Int() < 2 {
				act(e.arg())
			}
		}
	}
	search := func(query string) {
		l.Search(query, false)
		s.focus("#" + view.CaseSearchID)
	}
	return actions{
		view.SearchCases:  func(e event) { l.Search(e.value(), l.OnlyUnmet) },
		view.SearchTag:    func(e event) { search(state.TagQuery(e.arg())) },
		view.ShowAllCases: func(event) { search("") },
		view.ToggleUnmet:  func(e event) { l.Search(l.Query, e.checked()) },
		view.TurnCases: func(e event) {
			if e.attribute("aria-disabled") != "true" {
				l.Turn(number(e.arg()))
				s.focus("#" + view.CaseListID)
				s.later(func() { window.Call("scrollTo", 0, 0) })
			}
		},
		view.RerunCases: func(event) {
			l.Reran, l.Notice = true, state.Toast{}
			l.Search("", false)
			s.readCases("Rerunning")
		},
		view.DismissNotice: func(event) { l.Reran, l.Notice = false, state.Toast{} },
		view.KeepCases:     func(event) { s.askToKeep() },
		view.StayOnCases:   func(event) {},
		view.OpenCase: once(func(id string) {
			s.withRecord(id, "Cannot open the case", func(r casefile.Record) {
				s.visit(state.PagePlayground, func() { s.bench.OpenSaved(r) })
				s.state.Toast = state.Toast{}
				s.focus(hooked("saved-case", id))
			})
		}),
		view.DuplicateCase: once(s.duplicate),
		view.DeleteCase:    once(s.delete),
		view.UndoDelete:    func(event) { s.undoDelete() },
		view.ExportCases:   func(event) { s.export() },
		view.ImportCases:   func(e event) { s.importFiles(e.pickedFiles()) },
		view.SettleImport:  once(func(choice string) { s.settleImport(library.Choice(choice)) }),
	}
}

// hooked selects the control with a data-testid that acts on a saved case.
func hooked(hook, id string) string {
	return `[data-testid="` + hook + `"][data-arg="` + window.Get("CSS").Call("escape", id).String() + `"]`
}

// withRecord reads a whole case, of which the list holds only a summary.
func (s *shell) withRecord(id, failure string, use func(casefile.Record)) {
	s.job(func() func() {
		r, err := s.saved.Get(id)
		if err != nil {
			return func() { s.failed(failure, err); s.refresh([]string{id}) }
		}
		return func() { use(r) }
	})
}

func (s *shell) duplicate(id string) {
	s.job(func() func() {
		r, err := s.saved.Duplicate(id)
		return func() {
			if l := &s.state.Library; !s.failed("Cannot duplicate the case", err) {
				l.Search(l.Query, l.OnlyUnmet) // the copy is the newest, and so on the first page
				s.tell(state.Toast{Text: "Saved a copy as " + state.QuotedTitle(r) + "."})
				s.focus(hooked("rename-case", r.ID))
			}
		}
	})
}

func (s *shell) delete(id string) {
	s.job(func() func() {
		deleted, err := s.saved.Delete(id)
		return func() {
			if !s.failed("Cannot delete the case", err) && !deleted.Gone() {
				s.state.Library.Deleted = append(s.state.Library.Deleted, deleted)
				s.tell(s.state.Library.DeletionNews())
				s.focus(`[data-testid="undo"]`)
			}
		}
	})
}

func (s *shell) undoDelete() {
	l := &s.state.Library
	count := len(l.Deleted)
	if count == 0 {
		return
	}
	deleted := l.Deleted[count-1]
	l.Deleted = l.Deleted[:count-1]
	s.job(func() func() {
		err := s.saved.Restore(deleted)
		return func() {
			if s.failed("Cannot bring the case back", err) {
				l.Deleted = append(l.Deleted, deleted)
				s.state.Toast.Offer = state.OfferUndo
			} else if s.tell(l.DeletionNews()); len(l.Deleted) == 0 {
				s.focus(hooked("rename-case", deleted.ID))
			}
		}
	})
}
