//go:build js && wasm

package shell

import (
	"errors"
	"io"
	"time"

	"github.com/mimescope/mimescope/app/state"
	"github.com/mimescope/mimescope/app/view"
	"github.com/mimescope/mimescope/engine/paste"
)

// surveyRedraw is how often a survey that is being read shows its new rows.
const surveyRedraw = 200 * time.Millisecond

// entries is a source of responses. It gives io.EOF after the last, and with each how far it has come, from 0 to 1.
type entries func() (entry paste.Entry, progress float64, err error)

func (s *shell) surveyActions() actions {
	a := s.state
	closeSurvey := func() { a.Survey.Running, a.Survey = false, nil }
	return actions{
		view.OpenSurveyRow: func(e event) { s.visit(state.PagePlayground, func() { a.OpenRow(number(e.arg())) }) },
		view.TurnSurvey: func(e event) {
			a.Survey.Turn(number(e.arg()))
			document.Call("querySelector", ".survey-rows").Set("scrollTop", 0)
		},
		view.CancelSurvey: func(event) {
			a.Survey.Running, a.Survey.Note = false, "Cancelled. These are only the responses read until then."
		},
		view.JudgeAgain: func(event) {
			old := a.Survey
			list := listEntries(func() ([]paste.Entry, error) { return old.Entries(), nil })
			s.startSurvey(&state.Survey{Title: old.Title, Note: old.Note, OfFiles: true}, paste.HAR, list, false)
		},
		view.CloseSurvey:  func(event) { closeSurvey() },
		view.TakeOwnBytes: func(event) { closeSurvey(); s.openFile(s.lastFile, true) },
		view.ImportSurvey: func(event) { s.importFile(s.lastFile) },
	}
}

// startSurvey reads responses into a new table, and then opens the riskiest if asked to.
func (s *shell) startSurvey(survey *state.Survey, form paste.Form, next entries, openRiskiest bool) {
	if s.state.Survey != nil {
		s.state.Survey.Running = false
	}
	survey.Running, s.state.Survey = true, survey
	base, before := s.bench.Case, s.bench.Trace
	go func() {
		var rows []*state.SurveyRow
		pause, drawn := newPause(), time.Now()
		for survey.Running {
			entry, progress, err := next()
			if err != nil {
				// Someone who has gone on editing keeps their case.
				s.do(func() { s.endSurvey(survey, rows, err, openRiskiest && s.bench.Trace == before) })
				return
			}
			if rows = append(rows, state.Assess(entry, form, base)); time.Since(drawn) > surveyRedraw {
				read := rows
				s.do(func() { survey.Add(read); survey.Progress = progress })
				rows, drawn = nil, time.Now()
			}
			pause()
		}
	}()
}

func (s *shell) endSurvey(survey *state.Survey, rows []*state.SurveyRow, err error, openRiskiest bool) {
	if !survey.Running {
		return
	}
	survey.Running = false
	if survey.Add(rows); !errors.Is(err, io.EOF) {
		survey.Note = "Reading stopped: " + err.Error()
	}
	if first := survey.FirstReadable(); openRiskiest && first >= 0 && survey.Chosen == nil && s.state.Page == state.PagePlayground {
		s.visit(state.PagePlayground, func() { s.state.OpenRow(first) })
	}
}

// harEntries reads a HAR of a known size, one entry at a time.
func harEntries(source io.Reader, size int64) entries {
	har := paste.NewHARReader(source)
	return func() (paste.Entry, float64, error) {
		entry, err := har.Next()
		return entry, float64(har.BytesRead()) / float64(size), err
	}
}

// listEntries goes through the entries that load gives when it is first asked.
func listEntries(load func() ([]paste.Entry, error)) entries {
	var list []paste.Entry
	done := 0
	return func() (_ paste.Entry, _ float64, err error) {
		if done == 0 {
			if list, err = load(); err != nil {
				return paste.Entry{}, 0, err
			}
		}
		if done == len(list) {
			return paste.Entry{}, 1, io.EOF
		}
		done++
		return list[done-1], float64(done) / float64(len(list)), nil
	}
}
