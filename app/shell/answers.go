//go:build js && wasm

package shell

import (
	"strings"
	"time"

	"github.com/mimescope/mimescope/app/state"
	"github.com/mimescope/mimescope/app/view"
	"github.com/mimescope/mimescope/engine/model"
	"github.com/mimescope/mimescope/engine/recipe"
	"github.com/mimescope/mimescope/engine/report"
	"github.com/mimescope/mimescope/engine/review"
	"github.com/mimescope/mimescope/engine/trace"
	"github.com/mimescope/mimescope/internal/pick"
)

const (
	// answerPause is the pause in typing after which the answers are worked out again.
	answerPause = 250 * time.Millisecond
	// firstDraw lets the browser paint a linked case's verdict before its answers are worked out.
	firstDraw = 30 * time.Millisecond
)

func (s *shell) answerActions() actions {
	a, b := s.state, s.bench
	return actions{
		view.ShowAnswers:    func(event) { s.scrollTo("#" + view.AnswersID); s.focus("#" + view.AnswersID) },
		view.RequestAnswers: func(event) { a.UpdateAnswers(); s.focus("#" + view.AnswersID) },
		view.ApplyFix: func(e event) {
			inVerdict := e.within(".verdict").Truthy()
			a.ApplyFix(number(e.arg()))
			s.focus(pick.If(inVerdict, `[data-testid="undo-fix"]`, `[data-testid="fixes"] .card-head button`))
		},
		view.UndoFix: func(e event) {
			if e.within(".verdict").Truthy() {
				s.focus(`[data-testid="apply-fix"]`)
			}
			a.UndoFix()
		},
		view.ChooseServer: func(e event) { a.Server = recipe.Server(e.arg()) },
		view.CopySetup:    func(e event) { s.copy(e.textBeside(".server-setup", "pre")+"\n", "The configuration was copied.", "") },
		view.CopyCommand:  func(e event) { s.copy(e.textBeside(".command", "code"), "The command was copied.", "") },
		view.Restate: func(e event) {
			if e.arg() != "" {
				a.Restate(model.Context(e.arg()))
			}
			s.focus("#context")
		},
		view.SetAuthor: func(e event) {
			if b.SetAuthor(review.Writer(e.arg())); e.within(".verdict").Truthy() {
				a.UpdateAnswers()
				s.focus(`[data-testid="show-answers"]`)
			}
		},
		view.AddBody: func(event) { b.AwaitBody(); s.focus("#body-input") },
		view.ShowNearMiss: func(e event) {
			if a.AnswersStale() {
				return
			}
			miss := a.Answers.Misses[number(e.arg())]
			b.Compare("")
			if b.GoTo(miss.At); miss.Stop != nil && miss.Stop.Header == trace.InBody {
				b.Select(miss.Stop.Start)
			}
			s.scrollTo(".inspector")
		},
		view.LoadReached: func(e event) {
			if a.AnswersStale() {
				return
			}
			profile, example, _ := strings.Cut(e.arg(), " ")
			reached := a.Answers.Reach[number(profile)]
			s.visit(state.PagePlayground, func() { b.OpenBody(reached.Examples[number(example)].Body, reached.Profile) })
			s.scrollTo(".bench")
		},
		view.CopyChain: func(event) {
			if finding, err := a.Finding(report.Options{Full: true}); !s.failed("Nothing was copied", err) {
				s.copy(finding, "Copied as Markdown, with the rules and their links.", "")
			}
		},
	}
}

// scheduleAnswers works out stale answers once the user pauses.
func (s *shell) scheduleAnswers() {
	if s.state.Page == state.PagePlayground && s.state.AnswersStale() && !s.state.AnswersOnRequest() && s.awaited != s.bench.Trace {
		s.awaited = s.bench.Trace
		nobodyTypes := s.state.Answers == nil && s.written == nil
		s.after(&s.answerTimer, pick.If(nobodyTypes, firstDraw, answerPause), s.updateQuickAnswers)
	}
}

func (s *shell) updateQuickAnswers() {
	if s.awaited = nil; !s.state.AnswersOnRequest() {
		s.state.UpdateAnswers()
	}
}
