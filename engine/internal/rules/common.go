package rules

import (
	"fmt"

	"github.com/mimescope/mimescope/engine/model"
	"github.com/mimescope/mimescope/engine/trace"
	"github.com/mimescope/mimescope/internal/phrase"
)

// Ours is the section of a step that is mimescope's own and stands in no source.
var Ours = trace.Section{Label: "mimescope's own step"}

var noRules = Program{{Rules: []*Rule{{
	Box:  "No rules for this context",
	Step: &trace.Decl{ID: "no-rules", Question: "Do these rules cover this way of loading?", Section: Ours},
	If:   No,
	Else: Action{
		Explain: "They say nothing about it, and mimescope does not guess. Choose other rules, or another way of loading.",
		Because: "they have no steps for this way of loading, so choose other rules",
		Outcome: model.OutcomeUnknown,
	},
}}}}

// HTTPOnly is the stage that ends the run of a profile whose rules cover nothing but HTTP.
var HTTPOnly = &Flow{Rules: []*Rule{{
	Box:  "Read the headers",
	Step: &trace.Decl{ID: "http-only", Question: "Do these rules cover this source?", Section: Ours},
	Only: func(s *State) bool { return !s.OverHTTP() },
	If:   No,
	Else: Action{
		Explain: "They cover HTTP responses only, and mimescope does not guess. Choose HTTP as the source, or other rules.",
		Because: "these rules cover HTTP responses only",
		Outcome: model.OutcomeUnknown,
	},
}}}

// ReadWindow is the rule that reads the start of the body. It decides nothing, and shows the reader where the
// window ends.
func ReadWindow(id string, section trace.Section, rulings ...trace.Ruling) *Rule {
	return &Rule{
		Step: &trace.Decl{ID: id, Topic: trace.TopicWindow, Question: "Read the start of the body", Task: true, Section: section, Rulings: rulings},
		Do: func(s *State) {
			if !s.Tracing() {
				return
			}
			window := s.Step.Window
			read, size := min(len(s.body), window), max(s.Case.Size, int64(len(s.body)))
			s.Step.Answered(trace.Info, phrase.Count(read, "byte")).Mark(0, read, trace.Read).
				Explain(fmt.Sprintf("These rules look at no more than the first %s.", phrase.Count(window, "byte")))
			switch {
			case size == 0:
				s.Step.Explain("The body is empty.")
			case int64(read) == size:
				s.Step.Explain("The whole body lies within that limit.")
			case read < window:
				s.Step.Explain(fmt.Sprintf("This case holds only %s of the body's %s, so the result for the whole body may differ.",
					phrase.Thousands(read), phrase.Count(size, "byte")))
			default:
				s.Step.Explain(fmt.Sprintf("The rest of the body, %s, cannot change the type.", phrase.Count(size-int64(read), "byte")))
			}
		},
	}
}
