package browser

import (
	"slices"
	"strings"

	"github.com/mimescope/mimescope/engine/internal/rules"
	"github.com/mimescope/mimescope/engine/model"
	"github.com/mimescope/mimescope/engine/trace"
)

// PolicySyntax is the details in which browsers read a Content-Security-Policy differently.
type PolicySyntax struct {
	// Blanks is the bytes that separate words.
	Blanks string
	// Spoils reports whether a byte, other than a blank, makes the browser ignore the directive that holds it.
	Spoils func(b byte) bool
	// ForgetsSpoiled lets a later directive of the same name stand in for a spoiled one.
	ForgetsSpoiled bool
}

// Sandbox is the rule that sets State.Sandboxed. It must come before the rule that gives a document its outcome.
// Its Only, which a profile may narrow, passes over a response with no policy.
func Sandbox(syntax PolicySyntax) *rules.Rule {
	return &rules.Rule{
		Step: &trace.Decl{
			ID: "sandbox", Topic: trace.TopicSandbox, Question: "Does a sandbox policy stop its scripts?",
			Section: trace.Section{Label: "Content Security Policy: sandbox", URL: "https://w3c.github.io/webappsec-csp/#directive-sandbox"},
		},
		Only: func(s *rules.State) bool { return s.Case.Headers.Has(ContentSecurityPolicy) },
		If: func(s *rules.State) bool {
			s.Sandboxed = syntax.stopsScripts(s.Case.Headers, s.Step)
			s.ScriptPolicy = slices.ContainsFunc(s.Case.Headers, limitsScripts)
			return s.Sandboxed
		},
		Then: rules.Action{
			Explain: "A `sandbox` directive without `allow-scripts` lets a page be shown, but none of its scripts run.",
			Because: "a `sandbox` policy stops its scripts",
		},
		Else: rules.Action{Explain: "That takes a `sandbox` directive without `allow-scripts`. " +
			"Other directives, such as `script-src`, can stop scripts too, but mimescope does not weigh them."},
	}
}

// limitsScripts reports whether a header is a policy that names a directive which can stop scripts.
func limitsScripts(h model.Header) bool {
	if !h.Is(ContentSecurityPolicy) {
		return false
	}
	policy := model.Lower(h.Value)
	return strings.Contains(policy, "script-src") || strings.Contains(policy, "default-src")
}

// stopsScripts reports whether any policy forbids scripts. Each line holds policies between commas, and all apply.
func (syntax PolicySyntax) stopsScripts(headers model.Headers, step *trace.Step) bool {
	for i, h := range headers {
		if !h.Is(ContentSecurityPolicy) {
			continue
		}
		for at := 0; at < len(h.Value); {
			end := until(h.Value, at, ",")
			if start, stop, found := syntax.findSandbox(h.Value[:end], at); found {
				if syntax.forbidsScripts(h.Value[:stop], start) {
					step.MarkHeader(i, start, stop, trace.Matched)
					return true
				}
				step.MarkHeader(i, start, stop, trace.Read)
			}
			at = end + 1
		}
	}
	return false
}

// findSandbox gives the range of a policy's first sandbox directive, which is the only one that counts.
func (syntax PolicySyntax) findSandbox(policy string, at int) (start, end int, found bool) {
	for ; at < len(policy); at = end + 1 {
		end = until(policy, at, ";")
		if syntax.ForgetsSpoiled && syntax.isSpoiled(policy[at:end]) {
			continue
		}
		if start, stop := syntax.word(policy[:end], at); model.EqualFold(policy[start:stop], "sandbox") {
			return start, end, true
		}
	}
	return 0, 0, false
}

func (syntax PolicySyntax) forbidsScripts(directive string, at int) bool {
	for at < len(directive) {
		var start int
		if start, at = syntax.word(directive, at); model.EqualFold(directive[start:at], "allow-scripts") {
			return false
		}
		if syntax.isSpoiled(directive[start:at]) {
			return false
		}
	}
	return true
}

func (syntax PolicySyntax) isSpoiled(text string) bool {
	for i := range len(text) {
		if strings.IndexByte(syntax.Blanks, text[i]) < 0 && syntax.Spoils(text[i]) {
			return true
		}
	}
	return false
}

// word gives the range of the first word from offset at on.
func (syntax PolicySyntax) word(text string, at int) (start, end int) {
	start = len(text) - len(strings.TrimLeft(text[at:], syntax.Blanks))
	return start, until(text, start, syntax.Blanks)
}

// until gives the offset of the first of the stops from offset at on, or the length of the text.
func until(text string, at int, stops string) int {
	if i := strings.IndexAny(text[at:], stops); i >= 0 {
		return at + i
	}
	return len(text)
}
