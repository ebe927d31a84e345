package chromium

import (
	"github.com/mimescope/mimescope/engine/internal/browser"
	"github.com/mimescope/mimescope/engine/internal/csp"
	"github.com/mimescope/mimescope/engine/internal/fetch"
	"github.com/mimescope/mimescope/engine/internal/outcome"
	"github.com/mimescope/mimescope/engine/internal/record"
	"github.com/mimescope/mimescope/engine/internal/rules"
	"github.com/mimescope/mimescope/engine/model"
	"github.com/mimescope/mimescope/engine/trace"
	"github.com/mimescope/mimescope/internal/ascii"
	"github.com/mimescope/mimescope/internal/mediatype"
)

var documentSource = source("third_party/blink/renderer/core/dom/document_init.cc")

// documentOutcome is the last stage for a page or frame.
func documentOutcome() *rules.Flow {
	return rules.NewFlow(
		&rules.Rule{
			Box:  "What follows",
			Step: &trace.Decl{ID: "outcome.download-status", Question: "Does the status allow a download?", Section: source("content/browser/renderer_host/navigation_request.cc")},
			Only: func(s *rules.State) bool {
				return !browser.IsOK(s.Case.Status) && (viewers.For(s).Outcome == model.OutcomeDownload || isAttachment(s.Case.Headers, nil))
			},
			If: func(s *rules.State) bool {
				browser.ExplainStatus(s)
				browser.Fail(s, "it would be downloaded, but status {n} makes that an error (ERR_INVALID_RESPONSE)")
				return false
			},
			Else: rules.Action{Explain: "Chromium downloads only a response whose status is from 200 to 299."},
		},
		&rules.Rule{
			Step: &trace.Decl{ID: "outcome.attachment", Topic: trace.TopicAttachment, Question: "Is it an attachment?", Section: source("net/http/http_content_disposition.cc")},
			Only: func(s *rules.State) bool { return s.Case.Headers.Has(model.ContentDisposition) },
			If:   func(s *rules.State) bool { return isAttachment(s.Case.Headers, s.Step) },
			Then: rules.Action{
				Explain: "A Content-Disposition of `attachment`, or of any one word but `inline`, asks for a download whatever the type.",
				Because: "Content-Disposition makes it an attachment",
				Outcome: model.OutcomeDownload,
			},
			Else: rules.Action{Explain: "A download takes one word ahead of the first `;`, such as `attachment`, that is not `inline`. So the type decides."},
		},
		browser.HasBody.When(func(s *rules.State) bool { return viewers.For(s).Outcome != model.OutcomeDownload }),
		&rules.Rule{
			Probe: emptyProbe,
			Only: func(s *rules.State) bool {
				return s.Case.TopLevel && 400 <= s.Case.Status && s.Case.Status <= 599 && viewers.For(s).Outcome != model.OutcomePDF
			},
			Then: rules.Action{
				Explain: "In a tab, Chromium shows an error page of its own for an error status that comes with no body.",
				Because: "a tab shows Chromium's own page for an error status with an empty body",
				Outcome: model.OutcomeError,
			},
			Else: rules.Action{Explain: "An error status with a body is shown like any other response."},
		},
		csp.Chromium.Sandbox().When(viewers.ShowsPage),
		&rules.Rule{
			Step: &trace.Decl{ID: "outcome.document", Topic: trace.TopicOutcome, Question: "What does the type lead to?", Section: documentSource},
			Do:   viewers.Show,
		},
	)
}

// isAttachment reads the first value of Content-Disposition. Any others are alike, or the response has failed.
func isAttachment(headers model.Headers, step *record.Step) bool {
	header := headers.First(model.ContentDisposition)
	if header < 0 {
		return false
	}
	_, end, _ := fetch.Piece(headers[header].Value, 0)
	return outcome.AsksForDownload(header, headers[header].Value[:end], step)
}

const notAPageType = "The standards build a page only for `text/html` and XML types."

var viewers = browser.Viewers{
	{Takes: browser.Typed(mediatype.HTML.Has), Outcome: model.OutcomeHTML},
	{Takes: browser.OneOf("text/xml", "application/xml", "application/rss+xml", "application/atom+xml", svg, "application/xhtml+xml"), Outcome: model.OutcomeXML,
		Explain: "{type} is built as an XML document, which can hold XHTML or SVG elements, scripts among them."},
	{Takes: browser.OneOf("application/pdf", "text/pdf"), Outcome: model.OutcomePDF, Becomes: "application/pdf"},
	{Takes: browser.Typed(isShownImage), Outcome: model.OutcomeImage},
	{Takes: browser.Typed(isPlayed), Outcome: model.OutcomeMedia},
	{Takes: browser.OneOf("text/xsl", "application/x-google-chrome-pdf"), Outcome: model.OutcomeHTML,
		Explain: "Chromium counts {type} among the types that it can show, but gives it to no viewer. What is left over goes to the HTML parser.",
		Because: "Chromium parses {type} as HTML", Departure: notAPageType},
	{Takes: func(s *rules.State) bool { return isShownText(s.Type) && !ascii.Only(s.Type) },
		Outcome: model.OutcomeHTML, Answer: "an empty page", Becomes: "text/html", BodyDropped: true,
		Explain: "{type} passes for text at first, but no viewer takes a type with a byte past ASCII. Chromium builds an empty page and drops the body.",
		Because: "its byte past ASCII makes Chromium show an empty page in the body's place", Departure: notAPageType},
	{Takes: func(s *rules.State) bool {
		return isShownJSON(s.Type) && !mediatype.IsToken(s.Type[len("application/"):])
	},
		Outcome: model.OutcomeHTML,
		Explain: "{type} ends in `+json`, so Chromium chooses to show it. But the JSON viewer takes only a well-formed type, and what is left over goes to the HTML parser.",
		Because: "Chromium parses a malformed `+json` type as HTML", Departure: notAPageType},
	{Takes: browser.Typed(browser.IsTextForOthers), Outcome: model.OutcomeDownload,
		Explain: "{type} is text, but meant for another program, so Chromium saves the file.",
		Because: "Chromium saves that kind of text for another program"},
	{Takes: browser.Typed(isShownText), Outcome: model.OutcomeText},
	{Takes: browser.OneOf("application/signed-exchange"), Outcome: model.OutcomeError, Answer: "an error",
		Explain: "Chromium unpacks {type} itself, and fails unless it holds a response with a valid signature. We take it to hold none.",
		Because: "that type must hold a validly signed response"},
	{Takes: browser.Typed(mediatype.XML.Has), Outcome: model.OutcomeDownload,
		Explain: "Chromium shows plain XML, XHTML and SVG. It saves a file of any other XML type, such as {type}.",
		Because: "Chromium does not show that kind of XML", Departure: "The standards build an XML document for every type that ends in `+xml`."},
	{Outcome: model.OutcomeDownload, Explain: "Chromium has no way to show {type}, so it saves the file."},
}
