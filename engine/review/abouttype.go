package review

import (
	"cmp"
	"strings"

	"github.com/mimescope/mimescope/engine/internal/content"
	"github.com/mimescope/mimescope/engine/internal/facts"
	"github.com/mimescope/mimescope/engine/model"
	"github.com/mimescope/mimescope/internal/diagnosis"
	"github.com/mimescope/mimescope/internal/panel"
	"github.com/mimescope/mimescope/internal/phrase"
	"github.com/mimescope/mimescope/internal/pick"
)

// What the checks on the Content-Type share.

// cause is that of a verdict on c, with the browser's name and without. Where a typical body stands in for a missing one
// and bears on the verdict, it says so.
func cause(f *facts.Facts, v panel.Verdict, c model.Case) (named, brief string) {
	if f.Content.Kind == content.Unknown && panel.BodyDecidesIn(*v.By, c) {
		const lead = "With a typical body, "
		return lead + panel.LowerFirst(v.Why()), lead + v.Cause.AfterColon()
	}
	return v.Why(), v.Cause.String()
}

// slip names a misspelling.
func slip(f *facts.Facts) string {
	if spelt := content.Respelt(f.Declared); spelt != "" {
		return phrase.Code(f.Declared) + " is not a type that browsers know; it is most likely a slip for " + phrase.Code(spelt) + "."
	}
	return ""
}

// standIn is the fault of a page that came where something else was asked for.
func standIn(f *facts.Facts) *fault {
	p, refusing := f.Purpose, f.Used.InPractice().Where(panel.Is(model.OutcomeRefused))
	found := pageFor(f, p.Noun, p.Type)
	found.shownBy, found.told = pick.If(refusing != nil, refusing, f.Used.InPractice()), refusing
	if refusing == nil && p.Context.RunsScript() {
		found.why = "Run as a script, a page fails with a syntax error at its first `<`."
	}
	// A wiki names the page about a file after the file, as in /wiki/File:Map.png.
	if isAboutFile := !p.IsStated() && strings.Contains(f.Path()[strings.LastIndexByte(f.Path(), '/')+1:], ":"); isAboutFile || f.IsUnasked() {
		found.grade, found.unsure = Note, true
	}
	return found
}

// pageFor is the fault of what is sent as a page, where a file was asked for. Only the body tells whether it is a page.
func pageFor(f *facts.Facts, noun, essence string) *fault {
	if f.Content.Kind == content.Page {
		return &fault{
			grade: Medium, title: "The server most likely sent its fallback page in place of " + noun, lead: "The body is a page, not " + noun + ".",
			advice: "Check the address, and that the file is deployed there: a single-page app, an error page or a login page " +
				"answers for missing files. Another Content-Type would only hide the fault.",
		}
	}
	return &fault{
		grade: Medium, title: "It is " + f.SentAs() + ", though it is meant to be " + noun, causes: diagnosis.Causes(diagnosis.PageForFile, f.Case),
		lead: "Either the server sent a fallback page, as many do for a file that they do not have, or the file is there under the wrong type.",
		advice: "Look at the body to tell which. If it is a page, deploy the file or correct the address. If it is the file itself, send " +
			pick.If(essence == "", "its own type", phrase.Code(essence)) + ".",
	}
}

// isRefusedAsStated reports whether a browser refuses the response in the context that its case states.
func isRefusedAsStated(f *facts.Facts) bool {
	return f.Purpose.IsStated() && f.Used.InPractice().Any(panel.Is(model.OutcomeRefused))
}

// misshowing is the fault of a file that is meant to be looked at, and that some browser downloads or shows as something else.
func misshowing(f *facts.Facts) *fault {
	p := f.Purpose
	// With neither a body nor a type all depends on the body, which is a matter of the type.
	if !f.IsForShowing() || f.Case.Untrusted && p.IsActive() || facts.DispositionOf(f.Case.Headers).Attachment || f.Unseen && f.Declared == "" {
		return nil
	}
	failing := f.Misshown(f.Meant)
	// A file that opens as a page with script is a matter of safety, and is told as one.
	if failing == nil || failing.Any(panel.Verdict.RunsScript) && !p.IsPage() && p.Type != content.SVGType {
		return nil
	}
	// Markup under a type that someone chose for it is no page that has gone astray.
	if p.Basis == BasisBody && p.IsPage() && (!f.HasDoctype() || !f.DeclaresNoFormat()) {
		return nil
	}
	opened := panel.AsDocument(f.Meant)
	why, brief := cause(f, failing[0], opened)
	found := &fault{
		grade: showingGrade(f), shownBy: failing, unsure: f.ShowsSource(), byAddress: true,
		title: "It " + failing[0].Predicate() + ", though it is meant to open as " + p.Noun,
		told:  panel.Judge(opened, panel.Browsers()), brief: cmp.Or(slip(f), brief),
		why: inTurn(why, slip(f), pick.If(f.ShowsSource(), "That is right if its source is meant to be read.", "")),
	}
	if p.Context != model.ContextDocument {
		found.lead = pick.If(f.Used.InPractice().Any(panel.Is(model.OutcomeRefused)), "It does not load inside a page either.", "It loads inside a page, but not when its address is opened.")
	}
	if !f.ShowsSource() || p.Basis != BasisBody {
		found.repair = showingEdits(f, f.Meant)
	}
	return found
}

// isDisagreement reports whether a misshowing is only some browsers' doing, under the right type.
func isDisagreement(f *facts.Facts, found *fault) bool {
	return found != nil && f.Declared == f.Purpose.Type && len(found.shownBy) < len(panel.Browsers())
}

func showingGrade(f *facts.Facts) Grade {
	p := f.Purpose
	kind, _, _ := strings.Cut(p.Type, "/")
	switch {
	case f.ShowsSource():
		return Note
	case p.IsPage() && (p.Basis != BasisBody || f.Declared != content.PlainText), p.Type == content.PDFType, content.Respelt(f.Declared) != "":
		return Medium
	case f.Declared != p.Type && (kind == "audio" || kind == "video") && content.FormatOfType(f.Declared) != nil && content.FormatOfType(f.Declared).Context == model.ContextMedia,
		p.Type == content.XMLType && f.DeclaresXML(), p.Type == content.JSONType && strings.HasSuffix(f.Declared, "+json"):
		return Note // a more exact type, which not every browser knows
	}
	return Low
}

// showingEdits is the purpose's type, with nosniff if a browser would otherwise go by the body.
func showingEdits(f *facts.Facts, c model.Case) []edit {
	edits := retype(f)
	if f.Misshown(edited(c, edits...)) != nil {
		edits = append(edits, noSniff)
	}
	return edits
}
