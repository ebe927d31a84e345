package review

import (
	"bytes"
	"slices"

	"github.com/mimescope/mimescope/engine/internal/content"
	"github.com/mimescope/mimescope/engine/internal/facts"
	"github.com/mimescope/mimescope/engine/model"
	"github.com/mimescope/mimescope/engine/recipe"
	"github.com/mimescope/mimescope/internal/mediatype"
	"github.com/mimescope/mimescope/internal/panel"
)

// asSent stands among types for the Content-Type as it is.
const asSent = "(as sent)"

// guards lists what may be added to a type, the least first. A sandbox would stop a video or a PDF from opening.
func (e examined) guards() [][]edit {
	if format := content.FormatOfType(e.Purpose.Type); format != nil && (format.Context == model.ContextMedia || format.Essence == content.PDFType) && e.BodySuits() && !e.IsStandIn() {
		return [][]edit{{noSniff}}
	}
	return [][]edit{{noSniff}, {noSniff, sandbox}}
}

// scriptFixes lists the changes after which no body can run script.
func (e examined) scriptFixes() []Fix {
	const most = 2
	var fixes []Fix
	for _, essence := range e.candidateTypes() {
		if fix, ok := e.secure(essence); ok {
			if fixes = appendNew(fixes, fix); len(fixes) == most {
				break
			}
		}
	}
	d := facts.DispositionOf(e.Case.Headers)
	if d.Attachment || !e.IsDocument() || e.Purpose.Context != model.ContextDocument && !e.Case.Untrusted && fixes != nil {
		return fixes
	}
	last := Fix{Goal: NoScript, Label: "Force a download", Changes: []recipe.Change{{Name: model.ContentDisposition, Value: d.Header("attachment"), Only: true}, noSniff.Change}}
	if renamed := misleadingName(facts.Of(last.Apply(e.Case))); renamed != nil && renamed.grade.AtLeast(Low) {
		last.Changes = changesIn(joined(renamed.repair, []edit{{Change: last.Changes[0]}, noSniff}))
	}
	if saved := last.Apply(e.Case); panel.Closed(saved) {
		last.Summary = "The last choice: opening it saves a file and shows nothing. " + panel.ClosedClaim(saved)
		fixes = append(fixes, last)
	}
	return fixes
}

// precaution is nosniff for a site's own file, where that alone closes what a note tells of.
func (e examined) precaution() []Fix {
	if !e.has(anyOf(Note, ScriptCouldRun, UploadLoadsAsScript)) || e.has(flaw) {
		return nil
	}
	after := e.after(noSniff)
	if !panel.Closed(after.Case) || !e.keepsWorking(after) {
		return nil
	}
	return []Fix{e.fix(NoScript, []edit{noSniff}, panel.ClosedClaim(after.Case))}
}

// candidateTypes lists the types as which the response may have been meant, the likeliest first.
func (e examined) candidateTypes() []string {
	var types []string
	p := e.Purpose
	fits := e.Obstacle() == "" || p.IsStated() && p.Context.UsualType() != "" && !e.Used.Any(panel.Is(model.OutcomeRefused))
	if p.Type != "" && fits && !e.IsStandIn() && (p.IsStated() || p.IsNamed() || content.Respelt(e.Declared) != "") && !e.IsChoice() {
		types = append(types, p.Type)
	}
	// The first type of a Content-Type is what its author's checks have let through.
	if mediatype.ScanHead(e.Declared).Essence == e.Declared && !e.DeclaresPage() && !e.DeclaresNothing() && content.Respelt(e.Declared) == "" {
		types = append(types, e.Declared)
	}
	if listed := e.ListedType(); listed != "" && e.DeclaresNoFormat() {
		types = slices.Insert(types, 0, listed)
	}
	return append(types, e.bodyTypes()...)
}

func (e examined) bodyTypes() []string {
	markup := e.DeclaresPage() || e.DeclaresXML()
	switch kind := e.Content.Kind; {
	case e.Content.HasSignature(), kind == content.JSON, kind == content.SVG:
		return []string{e.Content.Essence}
	case kind == content.Binary && markup:
		return []string{asSent, content.OctetStream}
	case kind == content.Binary:
		return []string{content.OctetStream}
	case markup && (kind == content.Empty || kind == content.Unknown || bytes.ContainsRune(e.Case.Body, '<')):
		return []string{e.Declared, asSent, content.PlainText}
	case markup:
		return []string{content.PlainText, asSent}
	case e.HasDoctype():
		return []string{content.HTMLType, content.PlainText}
	case kind == content.Page, kind == content.Markup && e.Content.Essence != "":
		return []string{content.PlainText, e.Content.Essence}
	case e.Unseen && e.Declared == "":
		return []string{asSent, content.OctetStream}
	case kind == content.Empty, kind == content.Unknown:
		return []string{content.PlainText, asSent}
	}
	return []string{content.PlainText}
}

// secure finds the fewest changes that send a type, cure what else is wrong, and leave no way for script. It takes
// none that stops the response from working.
func (e examined) secure(essence string) (Fix, bool) {
	var typed []edit
	if essence != asSent {
		if mediatype.ScanHead(essence).Essence != essence {
			return Fix{}, false
		}
		typed = declare(e.Facts, essence)
	}
	others := slices.DeleteFunc(e.repairs(Low), func(other edit) bool { return other.Name == model.ContentType && essence != e.Purpose.Type })
	guards := e.guards()
	if essence != asSent && essence != content.HTMLType && !mediatype.XML.Has(essence) {
		guards = guards[:1] // a sandbox is for what must stay a page
	}
	for _, guard := range guards {
		edits := joined(typed, others, guard)
		switch after := e.after(edits...); {
		case !e.keepsWorking(after):
		case panel.Closed(after.Case):
			return e.fix(NoScript, edits, e.secured(after)), true
		case !e.Case.Untrusted && typed != nil && (e.DeclaresNothing() || essence == e.Purpose.Type && e.has(flaw)) && !after.has(danger):
			// The site's own page or picture needs its right type, and no sandbox.
			return e.loadFix(edits, after), true
		}
	}
	return Fix{}, false
}

// keepsWorking reports whether a change leaves the response fit for its purpose. A user's script is not to run at all,
// and a page may be given up for its source.
func (e examined) keepsWorking(after examined) bool {
	if e.Case.Untrusted && e.Purpose.IsActive() || e.Purpose.IsPage() || e.Obstacle() != "" || e.IsStandIn() {
		return true
	}
	refusing := func(e examined) int { return len(e.Used.InPractice().Where(panel.Is(model.OutcomeRefused))) }
	stillFails := after.has(func(f *fault) bool { return flaw(f) && f.repair != nil })
	return !stillFails && (after.Purpose.Context != e.Purpose.Context || refusing(after) <= refusing(e))
}

func (e examined) secured(after examined) string {
	summary := panel.ClosedClaim(after.Case)
	switch {
	case e.Unseen && after.Declared == "":
		return summary + " Also send the file's real Content-Type."
	case e.Unseen:
		return summary
	case !e.IsDocument():
		return after.Used.InPractice().Told() + " " + summary
	}
	return after.Opened.InPractice().Told() + " " + summary
}
