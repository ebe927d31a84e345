package review

import (
	"github.com/mimescope/mimescope/engine/internal/content"
	"github.com/mimescope/mimescope/engine/internal/facts"
	"github.com/mimescope/mimescope/internal/panel"
	"github.com/mimescope/mimescope/internal/pick"
)

// ScriptCouldRun is a kind of finding, which Kinds describes.
const ScriptCouldRun Kind = "script-could-run"

var scriptCouldRunCheck = check{
	KindInfo: KindInfo{
		Kind: ScriptCouldRun, Question: IsItSafe, Worst: High,
		Description: "Another body could open as a page and run script under the same headers.",
		Details:     "High for a user's body. For the site's own: medium if no usable type is sent, and a note for `text/plain` without nosniff or for SVG and XML.",
		Help:        "Send a type that is no page, with nosniff, or else a sandbox policy.",
	},
	layer:   ofScript,
	finders: []finder{scriptableXML, otherBodies},
}

// scriptableXML judges an honest XML type whose body is not known to hold script. That is a fault only if a user wrote it.
func scriptableXML(f *facts.Facts) *fault {
	running := f.Running()
	if running == nil || !f.IsHonestXML() || f.UnaskedScript() != nil {
		return nil
	}
	opens := "Anyone can open its address, and in " + running.InPractice().Names() + " it is then a document that can run script."
	scan, body := f.XML(), "This body is whole, and holds no script."
	switch {
	case f.Unseen:
		body = "The body is not known."
	case scan.Doubt != "":
		body = "Whether this body holds script cannot be told, as " + scan.Doubt + "."
	case scan.Ways != 0:
		body = "The script that this body holds is of a kind that the policy blocks."
	}
	if f.Case.Untrusted {
		return &fault{grade: scriptGrade(f, running), shownBy: running, title: "A user's body " + f.SentAs() + " can hold script", why: inTurn(opens, reach(f, running), body)}
	}
	return &fault{
		grade: Note, shownBy: running, unsure: f.Unseen || scan.Doubt != "", yieldsTo: pick.If(scan.Doubt == "", []rival{failure}, nil),
		title: "A body " + f.SentAs() + " can hold script", why: inTurn(opens, body, "That matters if someone you do not trust can write it."),
	}
}

// otherBodies finds that the headers leave it to the body whether script runs.
func otherBodies(f *facts.Facts) *fault {
	if f.IsOwnPage() || f.Running() != nil {
		return nil
	}
	e := panel.ExposureOf(f.Case)
	switch {
	case e.NoPages():
		return nil
	case e.Pages == nil:
		return &fault{
			grade: pick.If(f.Case.Untrusted, High, Medium), shownBy: e.Undecided, unsure: true,
			title: "Script is not ruled out, " + despite(f), lead: ifOpened(f), why: e.Undecided.NotRuledOut(),
		}
	}
	names := e.Pages.InPractice().Names()
	found := &fault{
		grade: scriptGrade(f, e.Pages), shownBy: e.Pages, title: "Another body could run script, " + despite(f),
		lead:  "This body runs no script. Under the same headers another would open as a page and run script in " + names + ". For such a body, " + panel.LowerFirst(e.Pages[0].Why()),
		brief: "Under these headers, some bodies open as a page and run script.",
	}
	if f.Unseen {
		found.title, found.unsure = "The body could run script, "+despite(f), !f.Case.Untrusted
		found.lead = "The body is not known. Under these headers some bodies open as a page and run script in " + names + "."
	}
	if spared := e.Spared(); spared != nil {
		found.lead += " In " + spared.Names() + ", no body at all can become a page with script. " + panel.NotSafari
	}
	if f.Case.Untrusted {
		return found
	}
	if found.grade = pick.If(found.grade == High, Medium, Low); !sniffsFreely(f) || !f.Happens(e.Pages) || f.IsEmpty() && f.Declared == "" {
		found.grade, found.why = Note, "That matters if someone you do not trust can write the body."
	}
	if found.grade == Note || f.Purpose.IsPage() {
		found.yieldsTo = []rival{failure}
	}
	return found
}

// sniffsFreely reports whether any ordinary page would open as one under these headers, and not only a crafted body.
func sniffsFreely(f *facts.Facts) bool {
	if f.Declared == content.StreamType {
		return false
	}
	c := f.Case
	c.Body, c.Size = panel.PlainestPage, 0
	return f.DeclaresNothing() || f.Declared != content.PlainText && !content.IsKnownType(f.Declared) || panel.Opened(c, panel.Browsers()).Any(panel.Verdict.RunsScript)
}
