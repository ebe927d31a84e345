package csp

import (
	"github.com/mimescope/mimescope/engine/internal/rules"
	"github.com/mimescope/mimescope/engine/trace"
)

func section(anchor, label string) trace.Section {
	return trace.Section{Label: "Content Security Policy: " + label, URL: "https://w3c.github.io/webappsec-csp/#" + anchor}
}

// Sandbox is the rule that sets Sandboxed and OpaqueOrigin. It must come before the rule that gives a document its
// outcome. Its Only, which a profile may narrow, passes over a response with no policy.
func (syntax *Syntax) Sandbox() *rules.Rule {
	return &rules.Rule{
		Step: &trace.Decl{
			ID: "sandbox", Topic: trace.TopicSandbox, Question: "Does a sandbox policy stop its scripts?",
			Section: section("directive-sandbox", "sandbox"),
		},
		Only: func(s *rules.State) bool { return s.Case.Headers.Has(Header) },
		If:   syntax.applySandbox,
		Then: rules.Action{
			Explain: "A `sandbox` directive without `allow-scripts` lets a page be shown, but none of its scripts run.",
			Because: "a `sandbox` policy stops its scripts",
		},
	}
}

func (syntax *Syntax) applySandbox(s *rules.State) bool {
	sandboxes := false
	for policy := range syntax.policies(delivered{headers: s.Case.Headers}) {
		d := syntax.find(policy, "sandbox")
		if !d.found() {
			continue
		}
		sandboxes = true
		s.OpaqueOrigin = s.OpaqueOrigin || !d.word("allow-same-origin").found()
		if allow := d.word("allow-scripts"); allow.found() {
			d.whole().mark(s.Step, trace.Read)
			allow.mark(s.Step, trace.Failed)
		} else {
			d.whole().mark(s.Step, trace.Matched)
			s.Sandboxed = true
		}
	}
	switch {
	case s.Sandboxed:
	case s.OpaqueOrigin:
		s.Step.Explain("`allow-scripts` lets them run. But without `allow-same-origin` the page gets an origin of its own, " +
			"so its scripts cannot read the site's cookies, storage or pages.")
		s.Because("`sandbox allow-scripts` gives it an origin of its own")
	case sandboxes:
		s.Step.Explain("With both `allow-scripts` and `allow-same-origin`, they run with the rights of the site, as if there were no sandbox.")
	default:
		s.Step.Explain("That takes a `sandbox` directive, and no policy here has one that counts.")
		if s.Tracing() {
			syntax.describeIgnored(s.Step, delivered{headers: s.Case.Headers}, []string{"sandbox"})
		}
	}
	return s.Sandboxed
}
