package review

import (
	"slices"
	"strings"

	"github.com/mimescope/mimescope/engine"
	"github.com/mimescope/mimescope/engine/internal/content"
	"github.com/mimescope/mimescope/engine/internal/facts"
	"github.com/mimescope/mimescope/engine/model"
	"github.com/mimescope/mimescope/internal/mediatype"
	"github.com/mimescope/mimescope/internal/panel"
	"github.com/mimescope/mimescope/internal/phrase"
	"github.com/mimescope/mimescope/internal/pick"
)

// CheckDisagrees is a kind of finding, which Kinds describes.
const CheckDisagrees Kind = "check-disagrees"

var checkDisagreesCheck = check{
	KindInfo: KindInfo{
		Kind: CheckDisagrees, Question: IsItSafe, Worst: High,
		Description: "A check on the server would see another type than a browser does.",
		Details:     "High where a browser sees a page, and the header's first type, the body's signature or Go's sniffing sees something harmless. Medium for the extension or a JSON body; a note where no script runs.",
		Help:        "Send the one type that the check accepted, with nosniff.",
	},
	layer:   ofServer,
	finders: []finder{fooledCheck, harmlessDifference},
}

// serverCheck is a way in which a server might tell a body's type, with the type that it would see.
type serverCheck struct {
	// way follows "going by".
	way, sees string
	// grade is that of the finding if the check sees something harmless where a browser sees a page.
	grade Grade
}

// fooledCheck finds a check that sees something harmless where a browser runs script.
func fooledCheck(f *facts.Facts) *fault {
	running := f.Opened.InPractice().Where(panel.Verdict.RunsScript)
	if running == nil {
		return nil
	}
	fooled := slices.DeleteFunc(serverChecks(f), func(c serverCheck) bool {
		return c.sees == "" || mediatype.HTML.Has(c.sees) || mediatype.XML.Has(c.sees)
	})
	if len(fooled) == 0 {
		return nil
	}
	found := &fault{grade: Note, shownBy: running, title: "A check on the server would see " + phrase.Code(fooled[0].sees) + ", where a browser sees a page"}
	ways := map[string][]string{}
	for _, c := range fooled {
		found.grade, ways[c.sees] = pick.If(c.grade.AtLeast(found.grade), c.grade, found.grade), append(ways[c.sees], c.way)
	}
	for _, c := range fooled {
		if ways[c.sees][0] == c.way {
			found.lead += "Going by " + phrase.List(ways[c.sees], "or") + ", it is " + phrase.Code(c.sees) + ". "
		}
	}
	found.brief = strings.TrimSpace(found.lead)
	found.lead += "Passing such a check protects nobody."
	if f.UnaskedScript() == nil {
		found.lead, found.told, found.why = inTurn(found.lead, noSniffVerdict(f)), running, running[0].Why()
		if f.DeclaresXML() && !f.Case.Untrusted {
			found.grade = Note // as for an SVG image at /favicon.ico
		}
	}
	if most := scriptGrade(f, running); found.grade.AtLeast(most) {
		found.grade = most
	}
	found.byAddress = found.grade.AtLeast(Low)
	return found
}

// serverChecks lists what each check says with confidence. One that falls back on plain text or binary data has seen nothing.
func serverChecks(f *facts.Facts) []serverCheck {
	var checks []serverCheck
	if f.DeclaresSeveral() && !f.DeclaresPage() {
		checks = append(checks, serverCheck{"the first type in the Content-Type", f.Declared, High})
	}
	if f.Content.HasSignature() {
		checks = append(checks, serverCheck{"the body's signature", f.Content.Essence, High})
		for _, server := range panel.Servers() {
			if sees := serverSees(f, server); !isFallback(sees) {
				checks = append(checks, serverCheck{"the " + server.Name + "'s sniffing", sees, High})
			}
		}
	} else if f.Content.Kind == content.JSON {
		checks = append(checks, serverCheck{"the body's syntax", f.Content.Essence, Medium})
	}
	// An error page stands in for a file of any name, and so do whole pages that show a file or lead into an app.
	if f.Case.Status < 300 && (!f.IsStandIn() || f.Case.Untrusted) {
		ordinary := f.DeclaresPage() && (f.HasDoctype() || f.Unseen)
		checks = append(checks, serverCheck{"the extension " + phrase.Code(f.Extension()), f.ExtensionType(), pick.If(ordinary, Note, Medium)})
	}
	return checks
}

func serverSees(f *facts.Facts, server model.ProfileInfo) string {
	return panel.Sniff(model.Case{Body: f.Case.Body}, server).Type
}

func isFallback(essence string) bool {
	return essence == "" || essence == content.PlainText || essence == content.OctetStream
}

// harmlessDifference notes a check that disagrees with browsers where no script runs.
func harmlessDifference(f *facts.Facts) *fault {
	shown, body := f.Opened.InPractice(), f.Content
	if shown == nil || shown.Any(panel.Verdict.RunsScript) || f.Packed {
		return nil
	}
	note := func(title, lead string, told panel.Verdicts) *fault {
		return &fault{grade: Note, shownBy: shown, title: title, lead: lead, told: told, yieldsTo: []rival{failure}}
	}
	switch {
	case engine.Detect(f.Case.Body) == content.HTMLType && f.Declared != "" && !f.DeclaresPage() && f.IsDocument() && !shown.Any(panel.Is(model.OutcomeHTML)):
		return note("The body looks like a page, but the headers keep it from being one",
			"A server that goes by the body's signature would send it as `text/html`, and then its scripts would run.", shown)
	case body.Kind == content.Image && mediatype.Image.Has(f.Declared) && mediatype.IsSupportedImage(f.Declared) &&
		body.Essence != f.Declared && !strings.Contains(f.Declared, "icon"):
		return note("It is "+f.SentAs()+", but the body is "+phrase.Code(body.Essence),
			"A check of the Content-Type and a check of the body's signature see different formats.", f.Used.InPractice())
	case f.Declared != "" || !body.HasSignature():
		return nil
	}
	for _, server := range panel.Servers() {
		if sees := serverSees(f, server); isFallback(sees) {
			return note("The "+server.Name+" does not know this format",
				"The body starts like "+phrase.Code(body.Essence)+", for which the "+server.Name+"'s sniffing has no signature: it gives "+
					phrase.Code(sees)+". That does not mean that the file is broken.", nil)
		}
	}
	return nil
}
