package review

import (
	"github.com/mimescope/mimescope/engine/model"
)

// scriptFindings finds that script can run, with this body or another, where the label does not announce a page.
func (s *subject) scriptFindings() []Finding {
	running := s.opened.where(verdict.runsScript)
	switch {
	case s.labelledPage():
		return nil
	case running == nil:
		if found := s.otherBodies(); found != nil {
			return found
		}
		return s.oldRisks()
	case s.labelledXML() && !running.any(is(model.OutcomeHTML)):
		return s.xmlScripts(running)
	}
	return finding(ScriptRuns, pick(s.happens(running), High, Medium), running, "Script can run, "+s.despite(),
		s.ifOpened()+running.told()+" "+running[0].why()+s.noSniffVerdict()+s.policyCaveat())
}

// noSniffVerdict says whether nosniff keeps this body from running script, as many expect it to.
func (s *subject) noSniffVerdict() string {
	if opened(withNoSniff(s.c), panel().current).any(verdict.runsScript) {
		return " nosniff does not stop this."
	}
	return " nosniff would stop this."
}

// happens reports whether a real browser is among the verdicts, or no real browser has a say.
func (s *subject) happens(vs verdicts) bool {
	return vs.any(verdict.isBrowser) || !s.opened.any(verdict.isBrowser)
}

func (s *subject) despite() string {
	switch {
	case !s.c.Headers.Has(model.ContentType):
		return "as no type is set"
	case s.label == "":
		return "though the Content-Type starts with no type"
	}
	return "though the label is " + model.Code(s.label)
}

func (s *subject) ifOpened() string {
	return pick(s.isDocument(), "", "Anyone can open its address as a page. ")
}

func (s *subject) policyCaveat() string {
	return pick(s.c.Headers.Has(policyHeader), " Of its Content-Security-Policy, only `sandbox` is weighed here.", "")
}

// xmlScripts judges an honest XML label, which is a fault only if strangers write the body, or it holds script.
func (s *subject) xmlScripts(running verdicts) []Finding {
	if s.happens(running) && holdsScript(s.c.Body) {
		return finding(ScriptRuns, High, running, "It holds script that can run, "+s.despite(),
			s.ifOpened()+running.told()+" The body has a script element, an event handler or a `javascript:` URL."+s.policyCaveat())
	}
	return finding(ScriptCouldRun, Note, running, "A body labelled "+model.Code(s.label)+" can hold script",
		s.ifOpened()+running.told()+" That matters only if someone you do not trust can write the body."+s.policyCaveat())
}

// otherBodies finds that the headers leave it to the body whether script runs.
func (s *subject) otherBodies() []Finding {
	var open verdicts
	for i, profile := range panel().current {
		if exposed(s.c, profile) {
			open = append(open, verdict{by: &panel().current[i], Result: model.Result{Profile: profile.ID}})
		}
	}
	if unknown := undecided(s.c); open == nil && unknown != nil {
		return finding(ScriptCouldRun, Medium, unknown, "Script is not ruled out, "+s.despite(), s.ifOpened()+unknown.notRuledOut())
	} else if open == nil {
		return nil
	}
	grade := pick(s.content.kind == kindEmpty && !s.unseen && s.label == "" || !s.happens(open), Note, Medium)
	return finding(ScriptCouldRun, grade, open, "Another body could run script, "+s.despite(),
		"This body does not open as a page. Under the same headers another would, in "+open.names()+
			", so whoever can choose the body's bytes can run script."+s.policyCaveat())
}

// oldRisks finds that this body runs script under rules that no browser follows any more.
func (s *subject) oldRisks() []Finding {
	running := opened(s.c, panel().historical).where(verdict.runsScript)
	if running == nil || s.labelledXML() {
		return nil
	}
	detail := running.told() + " " + running[0].why() + " In today's " + pick(s.c.Source == model.SourceHTTP, "browsers and ", "") +
		"standard, no body at all can run script under these headers."
	stopped := running.where(func(v verdict) bool { return !exposed(withNoSniff(s.c), *v.by) })
	if stopped != nil {
		detail += " nosniff would stop it in " + stopped.names() + "."
	}
	return historical(ScriptRuns, running, "script ran in "+running.names(), detail)
}
