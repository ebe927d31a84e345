//go:build js && wasm

package shell

import (
	"strconv"
	"syscall/js"
	"time"

	"github.com/mimescope/mimescope/app/state"
	"github.com/mimescope/mimescope/app/view"
	"github.com/mimescope/mimescope/engine/paste"
)

// surveyRedraw is how often a survey that is being read shows its new rows.
const surveyRedraw = 200 * time.Millisecond

func (s *shell) surveyActions() actions {
	a := s.state
	return actions{
		view.OpenSurveyRow: s.openSurveyRow,
		view.FilterSurvey: func(e event) {
			a.Survey.SetFilter(e.value())
			query(".survey-rows").Set("scrollTop", 0)
		},
		view.UnfoldSurvey: func(e event) {
			a.Survey.Unfold(number(e.arg()))
			// The first of the folded rows takes the button's place.
			s.focus(".survey tbody tr:nth-child(" + strconv.Itoa(e.within("tr").Get("sectionRowIndex").Int()+1) + ") button")
		},
		view.ShowSurvey: func(event) {
			s.scrollTo(".survey")
			s.focus("#survey-filter")
			s.focus(`.survey [aria-current="true"] button`)
		},
		view.TurnSurvey: func(e event) {
			a.Survey.Turn(number(e.arg()))
			query(".survey-rows").Set("scrollTop", 0)
		},
		view.CancelSurvey: func(event) { a.Survey.Stop() },
		view.JudgeAgain: func(event) {
			s.startSurvey(a.Survey.Again(s.bench.Setting()), state.ListEntries(a.Survey.Entries()), false)
		},
		view.CloseSurvey:  func(event) { a.Survey.Stop(); a.Survey = nil },
		view.TakeOwnBytes: func(event) { a.Survey.Stop(); s.openFile(a.Survey.File, true) },
		view.ImportSurvey: func(event) { s.importFile(a.Survey.File) },
	}
}

// verdictRoom is how much of the playground must be in sight for its verdict to be read, in pixels.
const verdictRoom = 240

// openSurveyRow opens a row, and takes the reader down to it unless its verdict is in sight already.
func (s *shell) openSurveyRow(e event) {
	index := number(e.arg())
	if index < 0 {
		return
	}
	s.visit(state.PagePlayground, func() { s.state.OpenRow(index) })
	s.withDrawn("#"+view.OpenedRowID, func(bar js.Value) {
		if bar.Call("getBoundingClientRect").Get("bottom").Float()+verdictRoom > window.Get("innerHeight").Float() {
			bar.Call("scrollIntoView")
			bar.Call("focus")
		}
	})
}

// startSurvey reads responses into a new table, and then opens the riskiest if asked to.
func (s *shell) startSurvey(survey *state.Survey, entries state.Entries, openRiskiest bool) {
	if s.state.Survey != nil {
		s.state.Survey.Stop()
	}
	if survey.Running, s.state.Survey = true, survey; openRiskiest {
		s.scrollTo(".top-bar")
	}
	before := s.bench.Trace
	s.readSurvey(survey, entries, func() {
		// Someone who has gone on editing keeps their case.
		if a := s.state; openRiskiest && a.Survey == survey && survey.Chosen == nil && s.bench.Trace == before && a.Page == state.PagePlayground {
			a.OpenRiskiest()
			if survey.OfFiles {
				s.showKeptHeaders()
			}
		}
	})
}

// readSurvey fills a table off the UI goroutine. Unless it is stopped, done then runs as part of the last change.
func (s *shell) readSurvey(survey *state.Survey, entries state.Entries, done func()) {
	go func() {
		var rows []*state.SurveyRow
		pause, drawn := newPause(), time.Now()
		err := entries(func(entry paste.Entry, progress float64) bool {
			if rows = append(rows, state.Assess(entry, survey.Form, survey.Base)); time.Since(drawn) > surveyRedraw {
				read := rows
				s.do(func() { survey.Add(read); survey.Progress = progress })
				rows, drawn = nil, time.Now()
			}
			pause()
			return survey.Running
		})
		s.do(func() {
			if survey.Running {
				survey.End(rows, err)
				done()
			}
		})
	}()
}
