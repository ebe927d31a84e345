//go:build js && wasm

package shell

import (
	"github.com/mimescope/mimescope/app/state"
	"github.com/mimescope/mimescope/app/view"
)

func (s *shell) deskActions() actions {
	a := s.state
	return actions{
		view.OpenDeskFiles:   func(e event) { s.readAtDesk(e.pickedFiles()) },
		view.DismissProblems: func(event) { a.Desk.Problems = nil },
		view.SetStudentName:  func(e event) { a.Lesson.Sheet.SetName(e.value()) },
		view.SaveAnswers: func(e event) {
			e.preventDefault()
			sheet := &a.Lesson.Sheet
			download(sheet.FileName(), sheet.File())
			a.Dialog = ""
			s.tell(state.Toast{Text: "Saved as " + sheet.FileName() + ". Give that file to your teacher."})
		},
		view.StartAfresh: func(event) { a.Dialog = ""; a.Lesson.StartAfresh(browserStorage) },
		view.SaveResults: func(e event) {
			results := a.Desk.Class[number(e.arg())]
			download(state.ResultsFileName(results), results.CSV())
		},
		view.ClearResults: func(e event) {
			a.Desk.Class.Remove(number(e.arg()))
			s.focus(`[data-testid="desk-files"]`)
		},
	}
}

// openDesk starts one of a teacher's pages.
func (s *shell) openDesk(tool state.Tool) {
	s.state.OpenDesk(tool)
	switch tool {
	case state.ToolEdit:
		s.later(s.startDrafts)
	case state.ToolOpen:
		// A lesson's one page is drawn only when it is needed, since a long lesson's takes seconds. Then it stays: Chromium
		// lays the paper out several times, and leaves the print medium in between.
		printing := func(event) {
			s.do(func() {
				if l := s.state.Lesson; l != nil {
					l.Printed = true
				}
			})
		}
		s.later(func() {
			on(window, "beforeprint", printing)
			on(window.Call("matchMedia", "print"), "change", printing)
		})
	}
}

func (s *shell) readAtDesk(files []state.File) {
	a := s.state
	a.Desk.Problems = nil
	s.job(func() func() {
		var shows []func(state.Storage, state.Storage)
		for _, file := range files {
			shows = append(shows, a.ReadDeskFile(file.Name, file.Reader()))
		}
		return func() {
			s.visit(state.PageLessons, func() {
				for _, show := range shows {
					show(tabStorage, browserStorage)
				}
			})
		}
	})
}
