package browser

import (
	"strings"

	"github.com/mimescope/mimescope/engine/internal/rules"
	"github.com/mimescope/mimescope/engine/mediatype"
	"github.com/mimescope/mimescope/engine/model"
	"github.com/mimescope/mimescope/engine/trace"
)

// NotDecoded is what a step says when it hands a body to a decoder.
const NotDecoded = "mimescope checks types only: whether the bytes then decode is another matter."

// BlockCSVPrefix is the rule that blocks a script whose label merely starts like CSV's.
func BlockCSVPrefix(section trace.Section) *rules.Rule {
	return &rules.Rule{
		Step: &trace.Decl{
			ID: "block.script-csv", Question: "Does the label start with `text/csv`?", Section: section,
			Departure: "Fetch blocks `text/csv` alone.",
		},
		Only: func(s *rules.State) bool { return strings.HasPrefix(s.Label, "text/csv") },
		If:   func(s *rules.State) bool { return s.MarkLabel(true) },
		Then: rules.Action{
			Explain: "The browser compares only the start of the label, so {label} is blocked like CSV itself.",
			Because: "a label that starts with `text/csv` is never run as a script",
			Block:   true,
		},
	}
}

// RunScript is the last rule for a script that no check has blocked.
func RunScript(section trace.Section) *rules.Rule {
	return &rules.Rule{
		Box:  "What follows",
		Step: &trace.Decl{ID: "outcome.script", Topic: trace.TopicOutcome, Question: "Does it run?", Section: section},
		If: func(s *rules.State) bool {
			text := "without nosniff a script may have any label but an image, audio, video or CSV type"
			if mediatype.JavaScript.Has(s.Label) {
				text = "the label {label} is a JavaScript type"
			}
			s.Because(model.Clause{Text: text, Label: s.Label})
			return true
		},
		Then: rules.Action{Explain: "No check on its type stands in the way, so the body runs as part of the page that loads it.", Outcome: model.OutcomeUsed},
	}
}

// ApplyStyle is the last rule for a style sheet. It reads the computed type.
func ApplyStyle(section trace.Section) *rules.Rule {
	return &rules.Rule{
		Box: "What follows",
		Step: &trace.Decl{
			ID: "outcome.style", Topic: trace.TopicOutcome, Question: "Does the page accept it as CSS?",
			Section: section,
		},
		If: func(s *rules.State) bool {
			var because string
			switch {
			case s.MarkLabel(s.Type == "text/css"):
				because = "the server labelled it `text/css`"
			case s.Type == "":
				because = "a style sheet with no usable type is taken as CSS"
			case s.Type == "application/x-unknown-content-type":
				because = "the browser takes a style sheet labelled {label} as CSS"
			case s.Case.Quirks && !s.Case.CrossOrigin:
				because = "a page in quirks mode takes any type from its own origin as CSS"
			default:
				return false
			}
			s.Because(model.Clause{Text: because, Label: s.Label})
			return true
		},
		Then: rules.Action{
			Explain: "A sheet is applied if it is labelled `text/css` or has no type. A page in quirks mode also takes any other label from its own origin.",
			Outcome: model.OutcomeUsed,
		},
		Else: rules.Action{
			Explain: "A style sheet of type {type} is dropped, even without nosniff. Only a page in quirks mode overlooks that, and only for its own origin.",
			Because: "a style sheet must be `text/css`, not {type}, unless a page in quirks mode loads it from its own origin",
			Block:   true,
		},
	}
}
