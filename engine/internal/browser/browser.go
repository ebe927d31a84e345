// Package browser holds the rules that the browsers have in common, most of them from HTML and Fetch.
package browser

import (
	"github.com/mimescope/mimescope/engine/internal/csp"
	"github.com/mimescope/mimescope/engine/internal/rules"
	"github.com/mimescope/mimescope/engine/model"
	"github.com/mimescope/mimescope/internal/ascii"
	"github.com/mimescope/mimescope/internal/cause"
)

// The headers that only browsers read.
const (
	ContentSecurityPolicy = csp.Header
	Location              = "Location"
)

// Path is the path of the case's URL, without any query or fragment that was typed after it.
func Path(s *rules.State) string { return ascii.Before(s.Case.Path, "?#") }

// Fail ends the run as a failed load: an error for a document, and a refusal for anything else.
func Fail(s *rules.State, because cause.Clause) {
	s.Outcome = model.OutcomeRefused
	if s.Case.Context == model.ContextDocument {
		s.Outcome = model.OutcomeError
	}
	s.Because(because)
}
