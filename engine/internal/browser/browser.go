// Package browser holds the rules that Chromium and Firefox have in common.
package browser

import (
	"strings"

	"github.com/mimescope/mimescope/engine/internal/rules"
	"github.com/mimescope/mimescope/engine/model"
	"github.com/mimescope/mimescope/engine/trace"
)

// The headers that only browsers read.
const (
	ContentSecurityPolicy = "Content-Security-Policy"
	Location              = "Location"
)

// ResponseBox labels the rules that come before any look at the type.
const ResponseBox = "A usable response?"

// OnlyHTTP opens every program of a browser, and ends the run for a file or an FTP download.
var OnlyHTTP = &rules.Rule{
	Box:  ResponseBox,
	Step: &trace.Decl{ID: "source", Question: "Does it come over HTTP?", Section: rules.Ours},
	Only: func(s *rules.State) bool { return !s.OverHTTP() },
	If:   (*rules.State).OverHTTP,
	Else: rules.Action{
		Explain: "This browser's rules were checked over HTTP only. The type of a local file depends on the system, " +
			"and mimescope does not guess it.",
		Because: "these rules cover only responses that come over HTTP",
		Outcome: model.OutcomeUnknown,
	},
}

// Path is the path of the case's URL, without any query or fragment that was typed after it.
func Path(s *rules.State) string {
	if end := strings.IndexAny(s.Case.Path, "?#"); end >= 0 {
		return s.Case.Path[:end]
	}
	return s.Case.Path
}

// Fail ends the run as a failed load: an error for a document, and a refusal for anything else.
func Fail(s *rules.State, because model.Clause) {
	s.Outcome = model.OutcomeRefused
	if s.Case.Context == model.ContextDocument {
		s.Outcome = model.OutcomeError
	}
	s.Because(because)
}

func fetchSection(anchor, label string) trace.Section {
	return trace.Section{Label: "Fetch: " + label, URL: "https://fetch.spec.whatwg.org/#" + anchor}
}
