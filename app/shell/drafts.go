//go:build js && wasm

package shell

import (
	"errors"
	"strings"

	"github.com/mimescope/mimescope/app/course"
	"github.com/mimescope/mimescope/app/library"
	"github.com/mimescope/mimescope/app/state"
	"github.com/mimescope/mimescope/app/store"
	"github.com/mimescope/mimescope/app/view"
	"github.com/mimescope/mimescope/internal/link"
	"github.com/mimescope/mimescope/internal/pick"
)

// Chat and mail programs cut links that are longer than longLink, and browsers refuse those past longestLink.
const longLink, longestLink = 2000, 1_000_000

const notEdited = "The lesson was not changed"

// draftStore is the shell's hold on a teacher's drafts.
type draftStore struct {
	library.Storage
	// saving says that a commit is under way, and refused is the last that failed, which is not tried again.
	saving  bool
	refused library.Change
}

func (s *shell) draftActions() actions {
	drafts := s.state.Editing
	return actions{
		view.AddToLesson: func(e event) {
			s.actions[view.LeaveApp](e)
			address := s.state.Root + string(state.PageLessons) + string(state.ToolEdit) + "/#" + string(course.FragmentOf(s.bench.Link()))
			s.later(func() { window.Get("location").Call("assign", address) })
		},
		view.EditDraft:     s.editDraft,
		view.UseCase:       s.useCase,
		view.ShowDraftPart: func(e event) { drafts().Show(number(e.arg()), 0) },
		view.ShowDraftCase: func(e event) {
			if d, shown := drafts().Open, number(e.arg()); shown != d.Shown {
				drafts().Show(d.At, shown)
			}
		},
		view.ChooseDraft:  func(e event) { drafts().Choose(e.value()) },
		view.NewDraft:     func(event) { drafts().New(); s.focusField(state.FieldTitle, 0) },
		view.DeleteDraft:  func(event) { drafts().Delete(); s.focus(`[data-testid="restore-draft"]`) },
		view.RestoreDraft: func(event) { drafts().Restore(); s.focusField(state.FieldTitle, 0) },
		view.SaveLesson: func(event) {
			d := drafts().Open
			download(d.FileName(), d.File())
			s.tell(state.Toast{Text: "Saved as " + d.FileName() + ". Students open it under Lessons." + d.FaultNews()})
		},
		view.CopyLessonLink: func(event) {
			address, news := s.lessonLink(), "Link copied. It holds the whole lesson as it is now."
			if len(address) > longLink {
				news += " Some chat and mail programs cut a link this long: there, send the file."
			}
			if address != "" {
				s.copy(address, news+drafts().Open.FaultNews(), "Press Try it, and copy the address.")
			}
		},
		view.TryLesson: func(event) {
			if address := s.lessonLink(); address != "" {
				window.Call("open", address, "_blank", "noopener")
			}
		},
	}
}

// lessonLink is the link to the open draft. If there can be none, it says so and gives "".
func (s *shell) lessonLink() string {
	address := s.state.LinkTo(&s.state.Editing().Open.Lesson)
	if len(address) > longestLink {
		s.failed("There is no link", errors.New("the lesson is too large for one, so press Save file and open that under Lessons"))
		return ""
	}
	return address
}

func (s *shell) focusField(name state.FieldName, item int) {
	s.focus("#" + view.FieldID(state.Field{Name: name, Item: item}))
}

func (s *shell) editDraft(e event) {
	if e.attribute("aria-disabled") == "true" {
		return
	}
	drafts, f := s.state.Editing(), state.Field{Name: state.FieldName(e.attribute("data-field")), Item: number(e.attribute("data-item"))}
	s.failed(notEdited, drafts.Edit(f, e.value(), e.Get("type").String() == "input"))
	switch p := drafts.Open.Part(); f.Name {
	case state.AddPart, state.RemovePart:
		s.focusField(state.FieldHeading, 0)
	case state.AddItem:
		s.focusField(state.FieldLabel, p.Items()-1)
	case state.RemoveItem, state.RaiseItem:
		s.focusField(state.FieldLabel, max(f.Item-1, 0))
	case state.Solve:
		drafts.Show(drafts.Open.At, 1)
		if _, passed := p.Task.Check(s.bench.Case); !passed {
			s.tell(state.Toast{Text: "None of the usual changes meets every goal. Enter a solution yourself, or let the student change more."})
		}
	}
}

func (s *shell) useCase(e event) {
	drafts, option := &s.state.Desk.Drafts, e.element.Get("selectedOptions").Index(0)
	name := pick.If(option.Call("hasAttribute", "data-unnamed").Bool(), "", option.Get("text").String())
	if fragment, found := strings.CutPrefix(e.value(), view.FromLink); found {
		s.failed(notEdited, drafts.UseCase(course.Fragment(fragment), name))
	} else if id, found := strings.CutPrefix(e.value(), view.FromSaved); found {
		s.job(func() func() {
			record, err := s.saved.Get(id)
			return func() {
				if err == nil {
					err = drafts.UseCase(state.DraftFragment(link.Link{Case: record.Case}), name)
				}
				if !s.failed(notEdited, err) {
					s.tell(state.Toast{Text: state.LessonLosses(link.Link{Case: record.Case})})
				}
			}
		})
	}
}

// startDrafts reads the drafts and the saved cases, and again whenever another tab may have changed the drafts.
func (s *shell) startDrafts() {
	drafts := &s.state.Desk.Drafts
	s.drafts.Storage, drafts.NewID = store.Drafts(), newID
	if l, found := parkedCase(); found {
		drafts.Parked = state.DraftFragment(l)
	}
	s.loadDrafts()
	s.readCases("Reading")
	for _, name := range []string{"focus", "pageshow"} {
		on(window, name, func(e event) {
			if e.Get("target").Equal(window) || e.Get("persisted").Truthy() {
				s.do(s.loadDrafts)
			}
		})
	}
	on(window, "beforeunload", func(e event) {
		if _, pending := drafts.Pending(); pending {
			e.preventDefault()
		}
	})
}

func (s *shell) loadDrafts() {
	s.job(func() func() {
		records := map[string]string{}
		ids, err := s.drafts.IDs()
		for len(ids) > 0 && err == nil {
			var texts []string
			texts, err = s.drafts.Read(ids)
			for i, text := range texts {
				records[ids[i]] = text
			}
			ids = ids[len(texts):]
		}
		return func() { s.state.LoadDrafts(records, err) }
	})
}

// saveDrafts commits the next change that storage lacks. The change that ends it comes here again.
func (s *shell) saveDrafts() {
	change, pending := s.state.Desk.Drafts.Pending()
	if !pending || s.drafts.saving || change == s.drafts.refused {
		return
	}
	s.drafts.saving = true
	s.job(func() func() {
		err := s.drafts.Commit([]library.Change{change})
		return func() {
			s.drafts.saving = false
			if s.state.Saved(change, err); errors.Is(err, library.ErrChanged) {
				s.loadDrafts()
			} else if err != nil {
				s.drafts.refused = change
			}
		}
	})
}
