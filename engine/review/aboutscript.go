package review

import (
	"github.com/mimescope/mimescope/engine/internal/facts"
	"github.com/mimescope/mimescope/engine/model"
	"github.com/mimescope/mimescope/internal/panel"
	"github.com/mimescope/mimescope/internal/pick"
)

// What the checks on script share.

// scriptGrade weighs script that runs by the ways that a policy leaves it, and by the origin in which it runs.
func scriptGrade(f *facts.Facts, running panel.Verdicts) Grade {
	if !f.Happens(running) {
		return Medium
	}
	running = running.InPractice()
	switch inSite := running.Where(func(v panel.Verdict) bool { return !v.OpaqueOrigin }); {
	case inSite == nil:
		return pick.If(f.Case.Untrusted, Medium, Low)
	case !f.Case.Untrusted && !inSite.Ways().Has(model.AnyScript&^model.ScriptSameOrigin):
		return Medium
	}
	return High
}

// reach says what the script can get at.
func reach(f *facts.Facts, running panel.Verdicts) string {
	switch {
	case !running.Any(func(v panel.Verdict) bool { return !v.OpaqueOrigin }):
		return "The sandbox gives it an origin of its own, away from the site's cookies and storage."
	case f.Case.Untrusted:
		return "Such script can act on the site as whoever opens it."
	}
	return ""
}

// noSniffVerdict says whether nosniff keeps this body from running script, as many expect it to.
func noSniffVerdict(f *facts.Facts) string {
	if panel.Opened(facts.WithNoSniff(f.Case), panel.Current()).Any(panel.Verdict.RunsScript) {
		return "nosniff does not stop this."
	}
	return "nosniff would stop this."
}

func despite(f *facts.Facts) string {
	switch {
	case !f.Case.Headers.Has(model.ContentType):
		return "as no Content-Type is sent"
	case f.Declared == "":
		return "though the Content-Type starts with no type"
	}
	return "though it is " + f.SentAs()
}

func ifOpened(f *facts.Facts) string {
	return pick.If(f.Purpose.Context == model.ContextDocument, "", "Anyone can open its address as a page.")
}
