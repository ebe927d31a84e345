package review

import (
	"github.com/mimescope/mimescope/engine/internal/facts"
	"github.com/mimescope/mimescope/internal/panel"
	"github.com/mimescope/mimescope/internal/pick"
)

// ScriptRuns is a kind of finding, which Kinds describes.
const ScriptRuns Kind = "script-runs"

var scriptRunsCheck = check{
	KindInfo: KindInfo{
		Kind: ScriptRuns, Question: IsItSafe, Worst: High,
		Description: "The body opens as a page and runs script, though a user wrote it or its Content-Type names no page.",
		Details:     "Or a slip voids its policy. A note marked `historical` if only earlier rules run it.",
		Help:        "Send the file's own type with nosniff, and a sandbox policy with what must stay a page.",
	},
	layer:   ofScript,
	finders: []finder{unaskedScript, earlierScript},
}

func unaskedScript(f *facts.Facts) *fault {
	running := f.UnaskedScript()
	if running == nil {
		return nil
	}
	found := &fault{grade: scriptGrade(f, running), shownBy: running, byAddress: true, lead: ifOpened(f), told: running.InPractice()}
	switch {
	case f.IsOwnPage():
		found.title, found.lead = "Script can run, though its Content-Security-Policy is written to stop it", ""
		found.why = "A stray character after `sandbox`, or whitespace before the header's colon, makes a browser ignore the policy."
	case f.IsHonestXML():
		found.title, found.why = "It holds script that can run, "+despite(f), inTurn("The body has "+f.XML().Evidence+".", reach(f, running))
		found.brief = "The body has " + f.XML().Evidence + "."
	default:
		found.title = pick.If(f.DeclaresPage(), "A user's body opens as a page and can run script", "Script can run, "+despite(f))
		found.why, found.brief = inTurn(running[0].Why(), reach(f, running), noSniffVerdict(f)), running[0].Cause.String()
	}
	return found
}

// earlierScript finds that this body runs script only under rules that no browser follows any more.
func earlierScript(f *facts.Facts) *fault {
	if f.IsOwnPage() || f.DeclaresXML() || f.Running() != nil {
		return nil
	}
	running := panel.Opened(f.Case, panel.Historical()).Where(panel.Verdict.RunsScript)
	if running == nil {
		return nil
	}
	found := &fault{
		grade: Note, shownBy: running, historical: true, aside: true, yieldsTo: []rival{failure, anyOf(Low, ScriptCouldRun)},
		title: "Historical: script ran in " + running.Names(), told: running, why: running[0].Why(),
	}
	if stopped := running.Where(func(v panel.Verdict) bool { return !panel.Exposed(facts.WithNoSniff(f.Case), *v.By) }); stopped != nil {
		found.why += " nosniff would stop it in " + stopped.Names() + "."
	}
	return found
}
