//go:build js && wasm

package shell

import (
	"syscall/js"

	"github.com/mimescope/mimescope/app/state"
	"github.com/mimescope/mimescope/app/view"
	"github.com/mimescope/mimescope/engine/casefile"
	"github.com/mimescope/mimescope/engine/model"
	"github.com/mimescope/mimescope/engine/report"
)

func (s *shell) saveActions() actions {
	l := &s.state.Library
	draft := func(change func(e event, editor *state.Editor)) func(event) {
		return func(e event) {
			if l.Editor != nil {
				l.Editor.Fault = ""
				change(e, l.Editor)
			}
		}
	}
	return actions{
		view.SaveCase: func(event) { s.save() },
		view.UpdateCase: func(event) {
			if s.bench.CanUpdate() {
				s.update(s.bench.Updated(), "")
			}
		},
		view.RevertCase: func(event) {
			if s.bench.CanRevert() {
				s.update(s.bench.Reverted(), " It has the response again that it had before the update.")
			}
		},
		view.EditCase: func(e event) {
			id := e.arg()
			s.saved.opener = hooked(e.attribute("data-testid"), id)
			s.withRecord(id, "Cannot edit the case", func(r casefile.Record) {
				if l.Editor == nil {
					l.Editor = state.NewEditor(r)
					s.later(func() { byID(view.CaseNameID).Call("select") })
				}
			})
		},
		view.DraftName:  draft(func(e event, editor *state.Editor) { editor.Draft.Name = e.value() }),
		view.DraftNotes: draft(func(e event, editor *state.Editor) { editor.Draft.Notes = e.value() }),
		view.DraftTags:  draft(func(e event, editor *state.Editor) { editor.Draft.Tags = e.value() }),
		view.DraftType:  draft(func(e event, editor *state.Editor) { editor.Draft.Type = e.value() }),
		view.DraftOutcome: draft(func(e event, editor *state.Editor) {
			if editor.Draft.Outcome = model.Outcome(e.value()); e.value() == view.AnyOutcome {
				editor.Draft.Outcome = ""
			}
		}),
		view.ExpectCurrent:   draft(func(_ event, editor *state.Editor) { editor.ExpectCurrent() }),
		view.SaveDetails:     draft(func(e event, editor *state.Editor) { e.preventDefault(); s.saveDetails(editor) }),
		view.CloseCaseDialog: func(event) { s.closeCaseDialog() },
		view.CopyMarkdown: func(e event) {
			write := func(r casefile.Record) (string, error) { return report.Markdown(r, s.state.Root) }
			if e.arg() == "" {
				write = func(casefile.Record) (string, error) { return s.state.Finding(report.Options{}) }
			}
			s.copyAs("a Markdown finding", write)(e)
		},
		view.CopyJSON:   s.copyAs("JSON", report.JSON),
		view.CopyHex:    s.copyAs("hex", func(r casefile.Record) (string, error) { return report.Hex(r.Case), nil }),
		view.CopyGoTest: s.copyAs("a Go test", report.GoTest),
	}
}

func (s *shell) save() {
	switch b := s.bench; {
	case b.IsSaved() && b.Origin.Pending:
	case b.IsSaved():
		s.confirmSaved(b.Origin)
	default:
		r := b.Record()
		r.Name = b.Title()
		s.saveBench("Cannot save the case", r, func() (casefile.Record, string, error) {
			saved, err := s.saved.Add(r)
			return saved, "Saved as " + state.QuotedTitle(saved) + ".", err
		})
	}
}

// confirmSaved looks before it says that a case is saved already, since the browser may have cleared its storage.
func (s *shell) confirmSaved(origin *state.Origin) {
	id := origin.Record.ID
	s.job(func() func() {
		_, err := s.saved.Get(id)
		return func() {
			if err == nil {
				s.tell(state.Toast{Text: "Saved already: this case has not changed since.", Offer: state.OfferCases})
			} else if s.bench.Origin == origin {
				s.bench.Origin = nil
				s.save()
			}
		}
	})
}

// update writes another response into the saved case that is open.
func (s *shell) update(mine casefile.Record, more string) {
	base := s.bench.Origin.Record
	s.focus(`[data-testid="save-case"]`)
	s.saveBench("Cannot update the case", mine, func() (casefile.Record, string, error) {
		edited, err := s.saved.Edit(base, mine)
		return edited.Record, state.EditNews(edited) + more + state.UnmetNews(edited.Record.Case), err
	})
}

// saveBench runs a write of the playground's case, and tells its news only after the commit.
func (s *shell) saveBench(failure string, r casefile.Record, write func() (saved casefile.Record, news string, err error)) {
	end := s.state.BeginSave(r)
	s.state.Toast = state.Toast{}
	s.job(func() func() {
		saved, news, err := write()
		return func() {
			if s.failed(failure, err) {
				end(nil)
				return
			}
			s.tell(state.Toast{Text: news + state.SecretsNews(r.Case), Offer: state.OfferCases})
			s.askToKeep()
			end(&saved)
		}
	})
}

// saveDetails closes the form only after the commit, so that a failure loses nothing.
func (s *shell) saveDetails(editor *state.Editor) {
	mine, err := editor.Record()
	if err != nil {
		editor.Fault = err.Error() + "."
	}
	if err != nil || editor.Saving {
		return
	}
	editor.Saving = true
	draft := editor.Draft
	s.job(func() func() {
		edited, err := s.saved.Edit(editor.Base, mine)
		return func() {
			editor.Saving = false
			open := s.state.Library.Editor == editor
			switch {
			case err != nil && open:
				editor.Fault = "Cannot save the changes: " + err.Error() + "."
			case err != nil:
				s.failed("Cannot save the changes", err)
			case open && editor.Draft != draft: // typed on while it was being saved
				editor.Base, editor.Base.ID, editor.Base.Revision = mine, edited.Record.ID, edited.Record.Revision
			default:
				if s.tell(state.Toast{Text: state.EditNews(edited)}); open {
					s.closeCaseDialog()
				}
			}
		}
	})
}

func (s *shell) caseDialog() js.Value { return byID(view.CaseDialogID) }

func (s *shell) closeCaseDialog() {
	if l := &s.state.Library; l.Editor != nil {
		l.Editor = nil
		s.focus(s.saved.opener)
	} else if len(l.Imports) > 0 {
		l.Imports = l.Imports[1:]
		s.focus(`[data-testid="import-cases"]`)
	}
}

// listenToCaseDialog lets Escape close the dialog, unless that would lose what was typed.
func (s *shell) listenToCaseDialog() {
	holdsOpen := func() bool {
		editor := s.state.Library.Editor
		if editor == nil || !editor.Unsaved() {
			return false
		}
		s.do(func() {
			editor.Fault = "Your changes are not saved yet. Press Save to keep them, or Cancel to discard them."
		})
		return true
	}
	on(window, "keydown", func(e event) {
		if e.key() == "Escape" && holdsOpen() {
			e.preventDefault()
		}
	})
	on(document, "close", func(e event) {
		if e.Get("target").Equal(s.caseDialog()) && !holdsOpen() {
			s.do(s.closeCaseDialog)
		}
	})
	on(window, "beforeunload", func(e event) {
		if holdsOpen() {
			e.preventDefault()
		}
	})
}

// copyAs is an action that copies a saved case, or the playground's.
func (s *shell) copyAs(form string, write func(casefile.Record) (string, error)) func(event) {
	const failure = "Cannot copy the case"
	copyRecord := func(r casefile.Record) {
		if text, err := write(r); !s.failed(failure, err) {
			s.copy(text, "Copied as "+form+"."+state.SecretsNews(r.Case), "")
		}
	}
	return func(e event) {
		if id := e.arg(); id != "" {
			s.withRecord(id, failure, copyRecord)
		} else if !s.obstructed(failure) {
			copyRecord(s.bench.Record())
		}
	}
}
