//go:build js && wasm

package shell

import (
	"encoding/json"
	"strings"
	"syscall/js"

	"github.com/mimescope/mimescope/app/course"
	"github.com/mimescope/mimescope/app/state"
	"github.com/mimescope/mimescope/app/view"
	"github.com/mimescope/mimescope/engine/trace"
	"github.com/mimescope/mimescope/internal/link"
	"github.com/mimescope/mimescope/internal/pick"
)

// parkedCaseKey is the key in sessionStorage of the case that was on the bench when the user left for the lessons or
// the reference. The script of those pages reads it too.
const parkedCaseKey = "mimescope.case"

func parkedCase() (l link.Link, found bool) {
	parked := tabStorage.Get(parkedCaseKey)
	l, err := link.Parse(parked)
	return l, parked != "" && err == nil
}

func (s *shell) teachingActions() actions {
	return actions{
		view.ShareQuestion: func(event) {
			l, losses := s.state.Shared()
			l.Quiz, l.Step = true, trace.Position{}
			s.copy(s.state.Root+"#"+l.Fragment(), "Link copied. It shows the response, and hides the verdict until the reader has answered."+losses,
				"Add &quiz=1 to the link in the address bar.")
		},
		view.Answer:       func(e event) { s.answer(number(e.arg())) },
		view.GoToPart:     func(e event) { s.state.Lesson.GoTo(number(e.arg())) },
		view.ChoosePart:   func(e event) { s.state.Lesson.GoTo(number(e.value())) },
		view.MoveInLesson: func(e event) { s.moveInLesson(number(e.arg())) },
		view.ShowCase:     func(e event) { s.state.Lesson.Show(number(e.arg())); s.revealVerdict() },
		view.ShowSolution: func(event) { s.state.Lesson.TogglePeek() },
		view.RestartPart:  func(event) { s.restartPart() },
		view.Present:      func(event) { s.togglePresenting() },
		view.LeaveApp: func(event) {
			if !s.state.Page.StandsAlone() {
				tabStorage.Set(parkedCaseKey, s.bench.Link().Fragment())
				tabStorage.Set(parkedEntryKey, s.address.entry)
			}
		},
	}
}

// takeOverPage opens the lesson that the page was written with, or else puts a parked case back behind the Cases page.
func (s *shell) takeOverPage() {
	data := byID(course.DataID)
	if !data.Truthy() {
		if l, found := parkedCase(); found && s.isAt(state.PageCases) {
			s.bench.Open(l, "")
		}
		return
	}
	if tool := data.Get("dataset").Get("tool"); tool.Truthy() {
		s.openDesk(state.Tool(tool.String()))
		return
	}
	var lesson course.Lesson
	if err := json.Unmarshal([]byte(data.Get("dataset").Get("lesson").String()), &lesson); err != nil {
		panic(err) // the site wrote it from the same type
	}
	s.state.OpenLesson(lesson)
	s.state.Lesson.Recall(tabStorage, browserStorage)
}

func (s *shell) isAt(page state.Page) bool {
	return strings.HasPrefix(window.Get("location").Get("href").String(), s.state.Root+string(page))
}

// followLesson goes to the part that the address names, and reports whether the address is a lesson's.
func (s *shell) followLesson(fragment string) bool {
	if s.state.Lesson == nil && s.state.Desk == nil || !s.isAt(state.PageLessons) {
		return false
	}
	s.state.FollowLesson(fragment, tabStorage, browserStorage)
	return true
}

// reviewLesson runs after each change. It checks the bench and keeps the reader's work, or takes it into the draft.
func (s *shell) reviewLesson() {
	if s.state.Page != state.PageLessons {
		return
	}
	if l := s.state.Lesson; l != nil {
		l.Review()
		l.Keep(tabStorage, browserStorage)
	} else if drafts := s.state.Editing(); drafts != nil {
		s.failed(notEdited, drafts.Review())
		s.saveDrafts()
	}
}

func (s *shell) restartPart() {
	if s.state.Lesson.Restart(); s.bench.Hidden() {
		s.focus("#" + view.PartTitleID) // the button has gone
	}
}

func (s *shell) answer(choice int) {
	b, open := s.bench, s.bench.Hidden()
	b.Answer(choice)
	s.focus("#" + view.FeedbackID)
	if q := &b.Quiz; s.isEmbed() && open && q.Answered {
		told, _ := json.Marshal(map[string]any{"choice": q.Choices[q.Given].Outcome, "right": q.Given == q.Right}) // a string and a boolean
		tellFrame("mimescope:answer", string(told))
	}
}

// moveInLesson goes one case or part forward or back, and from the lesson's ends to its neighbours.
func (s *shell) moveInLesson(by int) {
	l := s.state.Lesson
	part := l.At
	if l.Move(by) {
		if l.At != part {
			s.later(func() { window.Call("scrollTo", 0, 0) })
			s.focus("#" + view.PartTitleID)
		} else {
			s.revealVerdict()
		}
		return
	}
	address := s.state.Root + string(state.PageLessons)
	switch {
	case by > 0 && l.EndsInHandIn():
		s.state.Dialog = state.DialogHandIn
		return
	case by < 0 && l.IsOwn():
		return
	case by > 0 && l.Next != "":
		address += l.Next + "/" + l.Fragment(0, 0)
	case by < 0 && l.Previous != "":
		address += l.Previous + "/" + l.Fragment(state.Last, state.Last)
	case l.Presenting:
		return // one press too many must not end the talk
	}
	s.later(func() { window.Get("location").Call("assign", address) })
}

// revealVerdict scrolls just enough to show the verdict, which on a narrow screen lies below the list of cases.
func (s *shell) revealVerdict() {
	s.withDrawn(".lesson .verdict", func(verdict js.Value) { verdict.Call("scrollIntoView", map[string]any{"block": "nearest"}) })
}

func (s *shell) togglePresenting() {
	l := s.state.Lesson
	l.Present(!l.Presenting)
	s.focus(pick.If(l.Presenting, "#"+view.PartTitleID, `[data-testid="present"]`))
}

// presentingKey acts on the keys of presenting, and reports whether the event was one.
func (s *shell) presentingKey(e event) bool {
	l := s.state.Lesson
	if s.state.Page != state.PageLessons || l == nil || !l.Presenting || e.modified() {
		return false
	}
	typing := e.within("input:not([type=checkbox], [type=range]), textarea, select").Truthy()
	digit := number(e.key())
	var change func()
	switch key := e.key(); {
	case key == "Escape":
		change = s.togglePresenting
	case key == "PageDown", key == " " && !typing && !e.within("button, input, summary").Truthy():
		change = func() { s.moveInLesson(1) }
	case key == "PageUp":
		change = func() { s.moveInLesson(-1) }
	case digit > 0 && !typing && s.bench.Hidden():
		change = func() { s.answer(digit - 1) }
	case digit > 0 && !typing:
		change = func() { l.Show(digit - 1) }
	default:
		return false
	}
	e.preventDefault()
	s.do(change)
	return true
}
