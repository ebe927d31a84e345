package csp

import (
	"cmp"
	"slices"

	"github.com/mimescope/mimescope/engine/internal/record"
	"github.com/mimescope/mimescope/engine/internal/rules"
	"github.com/mimescope/mimescope/engine/model"
	"github.com/mimescope/mimescope/engine/trace"
	"github.com/mimescope/mimescope/internal/phrase"
)

// mostTold bounds the sentences of a step, as a hostile header can hold thousands of policies.
const mostTold = 4

// Scripts is the stage that finds the ways in which a page can run script. It follows the stage that gives the
// outcome, and shares the box of that stage's last rule, which must be "What follows".
func (syntax *Syntax) Scripts() *rules.Flow {
	stage := &rules.Flow{Afterwards: true, Rules: []*rules.Rule{reportOnly, metaPolicy, {
		Step: &trace.Decl{
			ID: "policy", Topic: trace.TopicPolicy, Question: "Does a policy limit its scripts?", Section: section("directive-script-src", "script-src"),
		},
		Only: func(s *rules.State) bool {
			return mayRunScript(s) && (s.Case.Headers.Has(Header) || s.PagePolicy != "")
		},
		If:   syntax.limit,
		Then: rules.Action{Explain: "A script runs only if every policy allows it."},
	}}}
	for _, way := range waySteps {
		stage.Rules = append(stage.Rules, syntax.wayRule(way))
	}
	return stage
}

func mayRunScript(s *rules.State) bool { return s.Outcome.IsPage() && !s.Sandboxed && s.OverHTTP() }

var reportOnly = &rules.Rule{
	Box: "What follows",
	Step: &trace.Decl{
		ID: "policy.report-only", Topic: trace.TopicPolicy + ".report-only", Question: "Does a report-only policy stop anything?",
		Section: section("cspro-header", "the report-only header"),
	},
	Only: func(s *rules.State) bool { return mayRunScript(s) && s.Case.Headers.Has(ReportOnly) },
	If: func(s *rules.State) bool {
		for i, h := range s.Case.Headers {
			if h.Is(ReportOnly) {
				s.Step.MarkHeader(i, 0, len(h.Value), trace.Skipped)
			}
		}
		return false
	},
	Else: rules.Action{Explain: "Under " + ReportOnly + " the browser only reports what the policy would block, and a `sandbox` in it is ignored. " +
		"To enforce the policy, send it as " + Header + "."},
}

func (syntax *Syntax) limit(s *rules.State) bool {
	left := syntax.waysLeft(deliveredIn(s))
	s.BlockedScripts, s.NonceScripts = model.AnyScript&^left, left.Has(model.ScriptNonce)
	if s.Tracing() {
		syntax.describeLimit(s.Step, deliveredIn(s), left)
	}
	switch {
	case s.BlockedScripts == 0:
		return false
	case s.PagePolicy != "" && left != syntax.waysLeft(delivered{headers: s.Case.Headers}):
		s.Because("this body's own `<meta>` holds a Content-Security-Policy that limits its scripts")
	case left == 0:
		s.Because("its Content-Security-Policy allows no script")
	case left == model.ScriptNonce:
		s.Because("its Content-Security-Policy asks for a nonce or hash")
	default:
		s.Because("its Content-Security-Policy blocks only some scripts")
	}
	return true
}

func (syntax *Syntax) describeLimit(step *record.Step, in delivered, left model.Scripts) {
	count, governed := 0, false
	for policy := range syntax.policies(in) {
		count++
		for _, names := range [][]string{elementDirectives, handlerDirectives} {
			if d, _ := syntax.inForce(policy, names); d.found() {
				governed = true
				d.whole().mark(step, trace.Matched)
			}
		}
	}
	step.Marks = slices.Compact(step.Marks)
	if count > 1 {
		step.Explain("The response has " + phrase.Thousands(count) + " policies, as each line, comma and `<meta>` starts a new one.")
	}
	switch {
	case !governed:
		step.Explain("That takes `script-src`, `script-src-elem`, `script-src-attr` or `default-src`, and no policy here has one that counts.")
	case left&model.AnyScript == model.AnyScript:
		step.Explain("The directives for script allow every way of running it.")
	case left == 0:
		step.Explain("No way of running script is left.")
	default:
		step.Explain("What can still run is " + left.Words() + ".")
	}
	syntax.describeIgnored(step, in, []string{"script-src-elem", "script-src-attr", "script-src", "default-src"})
}

// describeIgnored tells of the directives with the given names that do not count.
func (syntax *Syntax) describeIgnored(step *record.Step, in delivered, names []string) {
	told := 0
	for policy := range syntax.policies(in) {
		for _, name := range names {
			counts := syntax.find(policy, name)
			for text := range policy.split(";") {
				if d := readDirective(text); d.name.is(name) && d != counts && told < mostTold {
					told++
					text.mark(step, trace.Skipped)
					if at := syntax.invalidAt(text); at >= 0 {
						step.MarkHeader(text.header, at, at+1, trace.Failed).
							Explain("A `" + name + "` is ignored whole, as it holds " + phrase.Code(text.value[at:at+1]) + ", which is not allowed there.")
					} else {
						step.Explain("A repeat of `" + name + "` in the same policy is ignored.")
					}
				}
			}
		}
	}
}

// wayStep is the words of the step about one way to run script.
type wayStep struct {
	way      model.Scripts
	question string
	// meaning says what the way is, and lacks what a directive that blocks it does not have.
	meaning, lacks string
	section        trace.Section
}

var (
	inlineSection = section("allow-all-inline", "does a source list allow all inline behavior?")
	urlSection    = section("script-pre-request", "script directives pre-request check")
)

var waySteps = []wayStep{
	{model.ScriptInline, "May inline script run?", "Inline script is the code inside a `<script>` element, or in a `javascript:` link.",
		"`'unsafe-inline'`", inlineSection},
	{model.ScriptHandler, "May an event handler run?", "An event handler is the code in an attribute such as `onload`.",
		"`'unsafe-inline'`", inlineSection},
	{model.ScriptSameOrigin, "May a script file from this site run?", "That can be any file on the site that passes as a script, even another upload.",
		"`'self'` or `*`", urlSection},
	{model.ScriptOtherOrigin, "May a script file from a listed site run?", "A policy can list sites by host or by scheme. " +
		"mimescope does not know this site's address, which may be among them.", "a host, `https:` or `*`", urlSection},
	{model.ScriptData, "May a script in a `data:` URL run?", "Such a URL holds the code itself, so it is as good as inline script.",
		"`data:`", urlSection},
	{model.ScriptNonce, "May script with a nonce or hash run?", "A nonce is a secret that the site puts on its own scripts, and a hash " +
		"names one exact script. Neither helps someone who uploads a file, unless the nonce is reused.", "a nonce or hash", urlSection},
}

// wayRule shows how one way fares. The rule ahead of it has weighed all of them, so a plain run passes it over.
func (syntax *Syntax) wayRule(w wayStep) *rules.Rule {
	id := "policy." + w.way.Names()[0]
	return &rules.Rule{
		Step: &trace.Decl{ID: id, Topic: trace.Topic(id), Question: w.question, Section: w.section},
		Only: func(s *rules.State) bool {
			return s.Tracing() && s.BlockedScripts != 0 && (w.way != model.ScriptNonce || s.NonceScripts)
		},
		If: func(s *rules.State) bool {
			open := !s.BlockedScripts.Has(w.way)
			syntax.describeWay(s.Step.Explain(w.meaning), deliveredIn(s), w, open)
			return open
		},
	}
}

// describeWay tells what the policies say of a way: those that allow it if it is open, and else those that block it.
func (syntax *Syntax) describeWay(step *record.Step, in delivered, w wayStep, open bool) {
	told := 0
	for policy := range syntax.policies(in) {
		r := syntax.rule(policy, w.way)
		if w.way == model.ScriptNonce && !r.allowedBy.found() && syntax.hashesHandlers(policy) {
			r.wanted = handlerDirectives[0]
			r.directive, r.name = syntax.inForce(policy, handlerDirectives)
			r.allowedBy = syntax.sourcesOf(r.directive).hash
		}
		if r.directive.found() && r.allows() == open && told < mostTold {
			told++
			r.describe(step, w)
		}
	}
	if told == 0 {
		step.Explain("No directive governs it.")
	}
}

func (r ruling) describe(step *record.Step, w wayStep) {
	subject := "`" + r.name + "`"
	switch r.name {
	case r.wanted:
	case "script-src":
		subject += ", which stands in for `" + r.wanted + "`,"
	default:
		subject += ", which stands in for `script-src`,"
	}
	r.directive.whole().mark(step, trace.Read)
	switch {
	case r.allows():
		r.allowedBy.mark(step, trace.Matched)
		step.Explain(subject + " allows it with " + phrase.Code(r.allowedBy.text()) + ".").Explain(unquotedNote(r.allowedBy))
	case r.allowedBy.found():
		r.allowedBy.mark(step, trace.Skipped)
		r.cancelledBy.mark(step, trace.Failed)
		step.Explain(subject + " has " + phrase.Code(r.allowedBy.text()) + ", but " + phrase.Code(r.cancelledBy.text()) + " cancels that.")
	default:
		cmp.Or(r.directive.word("'none'"), r.directive.name).mark(step, trace.Failed)
		step.Explain(subject + " blocks it, as it does not list " + w.lacks + ".")
	}
}

// unquotedNote points out a keyword that has lost its quotes.
func unquotedNote(word span) string {
	if slices.ContainsFunc([]string{"self", "none", "unsafe-inline", "unsafe-eval", "strict-dynamic"}, word.is) {
		return "Without single quotes that is no keyword, but the name of a host."
	}
	return ""
}
