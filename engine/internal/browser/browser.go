// Package browser holds the rules that the browsers have in common, most of them from HTML and Fetch.
package browser

import (
	"github.com/mimescope/mimescope/engine/internal/rules"
	"github.com/mimescope/mimescope/engine/model"
	"github.com/mimescope/mimescope/internal/ascii"
	"github.com/mimescope/mimescope/internal/pick"
)

// Location is the header that says where a redirect leads.
const Location = "Location"

// Path is the path of the case's URL, without any query or fragment that was typed after it.
func Path(s *rules.State) string { return ascii.Before(s.Case.Path, "?#") }

// Fail ends the run as a failed load: an error for a document, and a refusal for anything else. In the clause of
// cause, "{n}" stands for the status.
func Fail(s *rules.State, because string) {
	s.Outcome = pick.If(s.Case.Context == model.ContextDocument, model.OutcomeError, model.OutcomeRefused)
	becauseOfStatus(s, because)
}

// Fails is the If of a step that is only taken where it fails the load.
func Fails(because string) func(*rules.State) bool {
	return func(s *rules.State) bool {
		Fail(s, because)
		return true
	}
}
