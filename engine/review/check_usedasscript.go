package review

import (
	"github.com/mimescope/mimescope/engine/internal/facts"
	"github.com/mimescope/mimescope/engine/model"
	"github.com/mimescope/mimescope/internal/mediatype"
	"github.com/mimescope/mimescope/internal/panel"
)

// UsedAsScript is a kind of finding, which Kinds describes.
const UsedAsScript Kind = "used-as-script"

var usedAsScriptCheck = check{
	KindInfo: KindInfo{
		Kind: UsedAsScript, Question: IsItSafe, Worst: Note,
		Description: "The response runs as a script only for want of nosniff, as it is not sent as JavaScript.",
		Help:        "Send text/javascript if it is a script, and nosniff in any case.",
	},
	layer:   ofComparison,
	finders: []finder{lenientScript},
}

func lenientScript(f *facts.Facts) *fault {
	if f.Case.Context != model.ContextScript || f.Case.Untrusted || f.IsStandIn() || mediatype.JavaScript.Has(f.Declared) {
		return nil
	}
	running := f.Used.Where(func(v panel.Verdict) bool { return v.ScriptCanRun })
	if running == nil || panel.Judge(facts.WithNoSniff(f.Case), panel.Current()).Any(panel.Is(model.OutcomeUsed)) {
		return nil
	}
	return &fault{
		grade: Note, shownBy: running, title: "It runs as a script, though it is not sent as JavaScript",
		why: "In " + running.Names() + ", a page can run it with a script element. With nosniff, or as a module, it is refused.",
	}
}
