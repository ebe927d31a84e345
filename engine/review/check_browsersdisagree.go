package review

import (
	"slices"

	"github.com/mimescope/mimescope/engine/internal/content"
	"github.com/mimescope/mimescope/engine/internal/facts"
	"github.com/mimescope/mimescope/engine/model"
	"github.com/mimescope/mimescope/internal/panel"
	"github.com/mimescope/mimescope/internal/pick"
)

// BrowsersDisagree is a kind of finding, which Kinds describes.
const BrowsersDisagree Kind = "browsers-disagree"

var browsersDisagreeCheck = check{
	KindInfo: KindInfo{
		Kind: BrowsersDisagree, Question: DoesItWork, Worst: Medium,
		Description: "Browsers do different things with a document.",
		Details:     "Low unless a page or a PDF is not shown, and a note if they only support different types.",
		Help:        "Send a type that every browser knows, with nosniff.",
	},
	layer:   ofComparison,
	finders: []finder{shownBySome, differentEnds},
}

// shownBySome finds a file under its right type that only some browsers show.
func shownBySome(f *facts.Facts) *fault {
	if f.Declared != f.Purpose.Type {
		return nil
	}
	found := misshowing(f)
	if !isDisagreement(f, found) {
		return nil
	}
	found.title = "Browsers disagree: in " + found.shownBy.Names() + " it " + found.shownBy[0].Predicate()
	found.aside, found.byAddress, found.yieldsTo = found.repair == nil, false, []rival{anyOf(Note, FallbackPage, Refused)}
	if f.Purpose.Context == model.ContextMedia { // most likely played inside a page
		found.grade, found.unsure = Note, true
	}
	return found
}

// differentEnds is only a note where browsers just support different types, which shows in their disagreeing in the same
// way when nothing is left to sniff or to parse.
func differentEnds(f *facts.Facts) *fault {
	browsers := f.Opened.Where(func(v panel.Verdict) bool { return v.IsBrowser() && v.Place == "" })
	runs := browsers.Any(panel.Verdict.RunsScript)
	if !f.IsDocument() || browsers.Agree() || !runs && (f.Purpose.Context != model.ContextDocument || f.Unseen) {
		return nil
	}
	found := &fault{
		grade: pick.If(f.IsEmpty(), Note, Low), shownBy: browsers, title: "Browsers disagree", told: browsers, aside: true,
		yieldsTo: []rival{failure, anyOf(Low, BrowsersDisagree)},
	}
	if f.Declared != "" && (f.DeclaresXML() || !runs) {
		plain := facts.WithNoSniff(f.Case)
		plain.Headers = plain.Headers.With(model.ContentType, f.Declared).Without(model.ContentDisposition)
		if f.Declared == content.OctetStream || slices.EqualFunc(panel.Judge(plain, panel.Browsers()), browsers, panel.Verdict.SameAs) {
			found.grade = Note
		}
	}
	for i, v := range browsers {
		if !browsers[:i].Any(v.EndsAs) && f.UnaskedScript() == nil {
			found.why = inTurn(found.why, v.Why())
		}
	}
	return found
}
