package browser

import (
	"strconv"

	"github.com/mimescope/mimescope/engine/internal/fetch"
	"github.com/mimescope/mimescope/engine/internal/rules"
	"github.com/mimescope/mimescope/engine/model"
	"github.com/mimescope/mimescope/engine/trace"
	"github.com/mimescope/mimescope/internal/cause"
	"github.com/mimescope/mimescope/internal/httpstatus"
)

// UnusualStatus is the Only of a rule that has nothing to say about status 200.
func UnusualStatus(s *rules.State) bool { return s.Case.Status != 200 }

// IsOK reports whether a status is one of success.
func IsOK(status int) bool { return 200 <= status && status <= 299 }

func becauseOfStatus(s *rules.State, text string) {
	s.BecauseOf(cause.Clause{Text: text, N: s.Case.Status})
}

// ExplainStatus opens the step's explanation by naming the status.
func ExplainStatus(s *rules.State) {
	if s.Tracing() {
		s.Step.Explain("The status is " + strconv.Itoa(s.Case.Status) + ".")
	}
}

// FinalResponse ends the run for a response that only leads to another: a redirect, or a status below 200.
var FinalResponse = &rules.Rule{
	Step: &trace.Decl{ID: "status.final", Question: "Is this the last response?", Section: fetch.Section("redirect-status", "redirect status")},
	Only: func(s *rules.State) bool { return s.Case.Status < 200 || httpstatus.IsRedirect(s.Case.Status) },
	If: func(s *rules.State) bool {
		ExplainStatus(s)
		if s.Case.Status < 200 {
			becauseOfStatus(s, "status {n} only announces a later response, which decides")
			return false
		}
		for i, h := range s.Case.Headers {
			if h.Is(Location) && h.Trimmed() != "" {
				s.Step.MarkHeader(i, 0, len(h.Value), trace.Matched)
				becauseOfStatus(s, "status {n} sends the browser on to another address, whose response decides")
				return false
			}
		}
		return true
	},
	Then: rules.Action{Explain: "That is a redirect, but no Location header says where to, so the browser stays with this response."},
	Else: rules.Action{
		Explain: "The browser passes over this response and its body, and takes the next one. Enter that one to see what follows.",
		Outcome: model.OutcomeUnknown,
	},
}

// HasBody fails the load for a status that has no body by definition.
var HasBody = &rules.Rule{
	Step: &trace.Decl{ID: "status.body", Question: "Does the status allow a body?", Section: fetch.Section("null-body-status", "null body status")},
	Only: UnusualStatus,
	If: func(s *rules.State) bool {
		ExplainStatus(s)
		if !httpstatus.RulesOutBody(s.Case.Status) {
			return true
		}
		Fail(s, "a response with status {n} has no body, so there is nothing to use")
		return false
	},
	Then: rules.Action{Explain: "Only 204, 205 and 304 rule out a body."},
	Else: rules.Action{Explain: "Any bytes that follow such a status are ignored. A frame or tab keeps what it showed before, " +
		"and we take the cache to hold no earlier copy."},
}

// NeedsStatus is the rule that refuses a subresource unless its status fits. The words follow "must be".
func NeedsStatus(id string, section trace.Section, words string, fits func(status int) bool) *rules.Rule {
	because := "the status is {n}, and must be " + words
	return &rules.Rule{
		Step: &trace.Decl{ID: id, Question: "Is the status " + words + "?", Section: section},
		Only: UnusualStatus,
		If: func(s *rules.State) bool {
			ExplainStatus(s)
			if !fits(s.Case.Status) {
				Fail(s, because)
			}
			return fits(s.Case.Status)
		},
		Then: rules.Action{Explain: "The load goes on."},
		Else: rules.Action{Explain: "The load fails whatever the type and the body are."},
	}
}

// NeedsOK refuses a subresource whose status is not one of success.
var NeedsOK = NeedsStatus("status.ok", fetch.Section("ok-status", "ok status"), "from 200 to 299", IsOK)

// Status is the stage in which a subresource's status is checked: for a body, and then by the given rules.
func Status(checks ...*rules.Rule) *rules.Flow {
	return rules.NewFlow(append([]*rules.Rule{HasBody.In("A usable status?")}, checks...)...)
}
