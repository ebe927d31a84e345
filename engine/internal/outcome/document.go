// Package outcome is the step from a type to what follows from it, for the profiles whose texts end at the type.
package outcome

import (
	"github.com/mimescope/mimescope/engine/internal/csp"
	"github.com/mimescope/mimescope/engine/internal/record"
	"github.com/mimescope/mimescope/engine/internal/rules"
	"github.com/mimescope/mimescope/engine/model"
	"github.com/mimescope/mimescope/engine/trace"
	"github.com/mimescope/mimescope/internal/ascii"
	"github.com/mimescope/mimescope/internal/cause"
	"github.com/mimescope/mimescope/internal/lists"
	"github.com/mimescope/mimescope/internal/mediatype"
	"github.com/mimescope/mimescope/internal/pick"
)

const box = "What follows"

// Document is the last stage for a page or frame.
var Document = &rules.Flow{Rules: []*rules.Rule{attachment, byType}}

var attachment = &rules.Rule{
	Box: box,
	Step: &trace.Decl{
		ID: "outcome.attachment", Topic: trace.TopicAttachment, Question: "Is it an attachment?",
		Section: trace.Section{Label: "RFC 6266 §4.2", URL: "https://www.rfc-editor.org/rfc/rfc6266#section-4.2"},
	},
	Only: func(s *rules.State) bool { return s.OverHTTP() && s.Case.Headers.Has(model.ContentDisposition) },
	If:   func(s *rules.State) bool { return IsAttachment(s.Case.Headers, s.Step) },
	Then: rules.Action{
		Explain: "A Content-Disposition of `attachment`, or of any word but `inline`, asks for a download whatever the type.",
		Because: "Content-Disposition makes it an attachment",
		Outcome: model.OutcomeDownload,
	},
	Else: rules.Action{Explain: "Content-Disposition does not ask for a download, as `attachment` would, so the type decides."},
}

// IsAttachment reports whether any Content-Disposition line asks for a download, and marks why in the step.
func IsAttachment(headers model.Headers, step *record.Step) bool {
	for i, h := range headers {
		if h.Is(model.ContentDisposition) && AsksForDownload(i, h.Value, step) {
			return true
		}
	}
	return false
}

// AsksForDownload reports whether a header's value starts with one word that is not "inline", and marks that word.
func AsksForDownload(header int, value string, step *record.Step) bool {
	start, end := ascii.TrimBlanks(value, 0, ascii.UpTo(value, 0, ";"))
	asks := mediatype.IsToken(value[start:end]) && !ascii.EqualFold(value[start:end], "inline")
	step.MarkHeader(header, start, end, pick.If(asks, trace.Matched, trace.Read))
	return asks
}

// mapping is one line of the map from type to outcome.
type mapping struct {
	holds   func(essence string) bool
	outcome model.Outcome
	answer  string
	explain string
}

var documentMap = []mapping{
	{mediatype.HTML.Has, model.OutcomeHTML, "a page", "{type} is built as a page, which has the rights of the site that served it."},
	{mediatype.XML.Has, model.OutcomeXML, "an XML document", "{type} is an XML type. An XML document can hold XHTML or SVG elements, scripts among them."},
	{func(essence string) bool { return essence == "application/pdf" }, model.OutcomePDF, "the PDF viewer",
		"{type} opens in a viewer. A PDF can hold script of its own, but that does not run as part of the site."},
	{mediatype.IsSupportedImage, model.OutcomeImage, "an image", "{type} is shown as an image, or as a broken one if the bytes do not decode."},
	{mediatype.IsSupportedMedia, model.OutcomeMedia, "a player", "{type} opens in the browser's player."},
	{mediatype.IsShownAsText, model.OutcomeText, "plain text", "{type} is shown character by character. Markup in it stays text."},
	{func(string) bool { return true }, model.OutcomeDownload, "a download", "A browser has no way to show {type}, so it saves the file."},
}

// Words gives the usual answer and explanation of the step that ends with an outcome of the map.
func Words(outcome model.Outcome) (answer, explain string) {
	m := lists.First(documentMap, func(m mapping) bool { return m.outcome == outcome })
	return m.answer, m.explain
}

func mappingOf(essence string) *mapping {
	i := 0
	for !documentMap[i].holds(essence) {
		i++
	}
	return &documentMap[i]
}

var byType = &rules.Rule{
	Step: &trace.Decl{ID: "outcome.document", Topic: trace.TopicOutcome, Question: "What does the type lead to?", Section: rules.Ours},
	Do:   func(s *rules.State) { s.Outcome = Describe(s.Type, s.Step) },
}

// Describe gives the outcome of a document with the type, and no other reason to be downloaded, and tells why in the step.
func Describe(essence string, step *record.Step) model.Outcome {
	m := mappingOf(essence)
	if step != nil {
		step.Answered(trace.Info, m.answer).Set("outcome", string(m.outcome)).
			Explain(cause.Clause{Text: m.explain, Type: essence}.String()).
			Explain("These rules stop once the type is known. This step sums up what browsers commonly do with it.")
	}
	return m.outcome
}

// Sandbox and Scripts are the stages before and after Document that weigh a Content-Security-Policy as its standard does.
var (
	Sandbox = rules.NewFlow(csp.Standard.Sandbox().In(box).When(opensAsPage))
	Scripts = csp.Standard.Scripts()
)

func opensAsPage(s *rules.State) bool {
	return s.OverHTTP() && mappingOf(s.Type).outcome.IsPage() && !IsAttachment(s.Case.Headers, nil)
}
