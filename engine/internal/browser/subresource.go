package browser

import (
	"strings"

	"github.com/mimescope/mimescope/engine/internal/outcome"
	"github.com/mimescope/mimescope/engine/internal/rules"
	"github.com/mimescope/mimescope/engine/model"
	"github.com/mimescope/mimescope/engine/trace"
	"github.com/mimescope/mimescope/internal/httpstatus"
	"github.com/mimescope/mimescope/internal/mediatype"
)

// BlockCSVPrefix is the rule that blocks a script whose label merely starts like CSV's.
func BlockCSVPrefix(section trace.Section) *rules.Rule {
	return &rules.Rule{
		Step: &trace.Decl{
			ID: "block.script-csv", Question: "Does the declared type start with `text/csv`?", Section: section,
			Departure: "Fetch blocks `text/csv` alone.",
		},
		Only: func(s *rules.State) bool { return strings.HasPrefix(s.Label, "text/csv") },
		If:   func(s *rules.State) bool { return s.MarkLabel(true) },
		Then: rules.Action{
			Explain: "The browser compares only the start of the type, so {label} is blocked like CSV itself.",
			Because: "a type that starts with `text/csv` is never run as a script",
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
			text := "without nosniff a script may be sent as anything but an image, audio, video or CSV type"
			if mediatype.JavaScript.Has(s.Label) {
				text = "it is sent as {label}, which is a JavaScript type"
			}
			s.Because(text)
			return true
		},
		Then: rules.Action{Explain: "No check on its type stands in the way, so the body runs as part of the page that loads it.", Outcome: model.OutcomeUsed},
	}
}

// ApplyStyle is the last rule for a style sheet in Chromium and Firefox.
func ApplyStyle(section trace.Section) *rules.Rule {
	return outcome.StyleCheck{Section: section, AlsoCSS: "application/x-unknown-content-type", Blocks: true}.Rule()
}

// OpaqueBlocking is the stage in which a response from another site goes through a browser's checks.
func OpaqueBlocking(section trace.Section, checks *rules.Flow) *rules.Flow {
	return &rules.Flow{Rules: []*rules.Rule{{
		Box: "From another site?",
		Step: &trace.Decl{
			ID: "orb", Question: "Does it come from another site?", Section: section,
			Departure: "Opaque response blocking is a proposal, and not yet part of Fetch.",
		},
		// A response with no body fails on its status.
		Only: func(s *rules.State) bool { return !httpstatus.RulesOutBody(s.Case.Status) },
		If:   func(s *rules.State) bool { return s.Case.CrossOrigin },
		Then: rules.Action{
			Explain: "A page may embed another site's scripts, styles and media, but must not get hold of its private pages and data. " +
				"Opaque response blocking (ORB) tries to tell them apart. We take the request to be made without CORS.",
			Enter: checks,
		},
		Else: rules.Action{Explain: "A response from the page's own origin is not subject to opaque response blocking."},
	}}}
}
