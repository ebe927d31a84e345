package firefox

import (
	"strings"

	"github.com/mimescope/mimescope/engine/internal/browser"
	"github.com/mimescope/mimescope/engine/internal/csp"
	"github.com/mimescope/mimescope/engine/internal/rules"
	"github.com/mimescope/mimescope/engine/model"
	"github.com/mimescope/mimescope/engine/trace"
	"github.com/mimescope/mimescope/internal/mediatype"
)

// documentOutcome is the last stage for a page or frame.
func documentOutcome() *rules.Flow {
	return rules.NewFlow(
		override,
		browser.HasBody.In("Shown at all?").When(func(s *rules.State) bool { return s.Case.Status != 304 }),
		&rules.Rule{
			Only:   func(s *rules.State) bool { return s.Case.Status >= 400 },
			Probe:  rules.IsEmpty(&trace.Decl{ID: "outcome.error-page", Question: "Is the error response empty?", Section: loaderSource}),
			Window: window,
			Then: rules.Action{
				Explain: "Firefox shows an error page of its own in place of an empty one.",
				Because: "Firefox shows its own page for an error status with no body",
				Outcome: model.OutcomeError,
			},
			Else: rules.Action{Explain: "The body of an error response is shown like any other."},
		},
		needsBoundary,
		&rules.Rule{
			Step: &trace.Decl{
				ID: "outcome.attachment", Topic: trace.TopicAttachment, Question: "Is it an attachment?", Section: dispositionSource,
				Departure: "RFC 6266 says to ignore a malformed value. Firefox takes most of them for an attachment.",
			},
			Only: func(s *rules.State) bool { return s.Case.Headers.Has(model.ContentDisposition) },
			If: func(s *rules.State) bool {
				attached := isAttachment(s)
				if attached {
					s.Because("Content-Disposition makes it an attachment")
					download(s)
				}
				return attached
			},
			Then: rules.Action{Explain: "Anything there but `inline`, a word that starts with `filename`, or nothing, asks for a download whatever the type."},
			Else: rules.Action{Explain: "That does not ask for a download, as `attachment` would, so the type decides."},
		},
		readParts, needsPart, takePart,
		&rules.Rule{
			Box: "What follows",
			Step: &trace.Decl{
				ID: "outcome.pdf-name", Question: "Does its name end in `.pdf`?", Section: source("toolkit/components/pdfjs/content/PdfStreamConverter.sys.mjs"),
				Departure: "The standard never looks at a name.",
			},
			Only: func(s *rules.State) bool { return s.Case.TopLevel && s.Type == octetStream },
			If:   namesPDF,
			Then: rules.Action{
				Explain: "In a tab, Firefox opens {type} under such a name in its PDF viewer. A frame would download it.",
				Because: "in a tab, a name that ends in `.pdf` sends it to the PDF viewer",
				Assume:  rules.Fixed(pdf),
				Outcome: model.OutcomePDF,
			},
			Else: rules.Action{Explain: "In a tab, such a name in the URL or in Content-Disposition would send {type} to the PDF viewer."},
		},
		csp.Firefox.Sandbox().When(viewers.ShowsPage),
		&rules.Rule{
			Step: &trace.Decl{ID: "outcome.document", Topic: trace.TopicOutcome, Question: "What does the type lead to?", Section: source("layout/build/nsContentDLF.cpp")},
			Do:   show,
		},
	)
}

// download ends the run with a download, which Firefox makes only of a successful response.
func download(s *rules.State) {
	if browser.IsOK(s.Case.Status) {
		s.Outcome = model.OutcomeDownload
		return
	}
	browser.Fail(s, "Firefox saves nothing that comes with status {n}")
	s.Step.Explain("Firefox saves only a response with a status from 200 to 299, and shows an error page for this one.")
}

const staysText = " Markup in it stays text."

var viewers = browser.Viewers{
	{Takes: browser.OneOf("text/html"), Outcome: model.OutcomeHTML},
	{
		Takes: browser.Typed(isXMLDocument), Outcome: model.OutcomeXML,
		Explain: "{type} is one of the seven XML types that Firefox shows. An XML document can hold XHTML or SVG elements, scripts among them.",
	},
	{Takes: browser.OneOf(pdf), Outcome: model.OutcomePDF},
	{Takes: browser.Typed(isRasterImage), Outcome: model.OutcomeImage},
	{Takes: browser.Typed(opensInPlayer), Outcome: model.OutcomeMedia},
	{
		Takes: func(s *rules.State) bool {
			return s.Case.TopLevel && strings.HasPrefix(s.Type, "application/") && mediatype.JSON.Has(s.Type)
		},
		Outcome: model.OutcomeText, Answer: "the JSON viewer", Explain: "In a tab, {type} opens in Firefox's JSON viewer." + staysText,
	},
	{Takes: browser.Typed(isShownAsText), Outcome: model.OutcomeText},
	{
		Takes: browser.OneOf("application/vnd.mozilla.json.view"), Outcome: model.OutcomeText, Answer: "the JSON viewer", Becomes: "application/json",
		Explain: "{type} is Firefox's own name for what its JSON viewer shows." + staysText,
	},
	{
		Takes: browser.OneOf("application/x-view-source", "application/http-index-format"), Outcome: model.OutcomeText, Becomes: plainText,
		Explain: "{type} is meant for Firefox's own use, and from a server it is shown as plain text." + staysText,
	},
	{
		Takes: browser.OneOf("application/x-xpinstall"), Outcome: model.OutcomeError, Answer: "no document",
		Explain: "{type} goes to the installer for add-ons. Nothing is shown or saved.",
		Because: "Firefox hands that type to its installer for add-ons",
	},
	{
		Takes: browser.Typed(isWave), Outcome: model.OutcomeDownload,
		Explain: "Firefox plays {type} in an audio element, but saves it when it is opened by itself.",
		Because: "Firefox saves WAVE audio that is opened by itself",
	},
	{
		Takes: browser.Typed(mediatype.XML.Has), Outcome: model.OutcomeDownload,
		Explain: "Firefox shows only seven XML types. {type} is none of them, so it saves the file.",
		Because: "Firefox does not show that XML type",
	},
	{
		Outcome: model.OutcomeDownload,
		Explain: "Firefox does not show {type}, so it saves the file.",
	},
}

func show(s *rules.State) {
	v := viewers.For(s)
	if v.Open(s); s.Outcome == model.OutcomeDownload {
		download(s)
	}
	if s.Outcome != v.Outcome {
		s.Step.Answered(trace.Info, "an error page")
	}
	s.Step.Set("outcome", string(s.Outcome))
}
