package webkit

import (
	"slices"
	"strings"

	"github.com/mimescope/mimescope/engine/internal/browser"
	"github.com/mimescope/mimescope/engine/internal/csp"
	"github.com/mimescope/mimescope/engine/internal/fetch"
	"github.com/mimescope/mimescope/engine/internal/rules"
	"github.com/mimescope/mimescope/engine/internal/signature"
	"github.com/mimescope/mimescope/engine/model"
	"github.com/mimescope/mimescope/engine/trace"
	"github.com/mimescope/mimescope/internal/ascii"
	"github.com/mimescope/mimescope/internal/mediatype"
)

var policySource = source("WebKit/UIProcess/API/glib/WebKitWebView.cpp")

// documentOutcome is the last stage for a page or frame.
func documentOutcome() *rules.Flow {
	return rules.NewFlow(
		&rules.Rule{
			Box: "Shown at all?",
			Step: &trace.Decl{
				ID: "outcome.attachment", Topic: trace.TopicAttachment, Question: "Is it an attachment?", Section: policySource,
				Departure: "RFC 6266 has an unknown word taken for `attachment`. WebKitGTK ignores it.",
			},
			Only: func(s *rules.State) bool { return s.Case.Headers.Has(model.ContentDisposition) },
			If:   isAttachment,
			Then: rules.Action{
				Explain: "It says `attachment`, which asks for a download whatever the type.",
				Because: "Content-Disposition makes it an attachment",
				Outcome: model.OutcomeDownload,
			},
			Else: rules.Action{Explain: "WebKitGTK joins the header's lines with commas, and the text up to the first `;` must then be `attachment` " +
				"and nothing else. It is not, so the type decides."},
		},
		browser.HasBody.When(func(s *rules.State) bool {
			return s.Case.Status == 204 || s.Case.Status == 205 && viewers.For(s).Outcome != model.OutcomeDownload
		}),
		&rules.Rule{
			Step: &trace.Decl{ID: "status.not-modified", Question: "Is the status 304?", Section: loaderSource},
			Only: func(s *rules.State) bool { return s.Case.Status == 304 },
			If: func(s *rules.State) bool {
				s.Sandboxed = true
				return true
			},
			Then: rules.Action{
				Explain: "Status 304 says to use the copy in the cache. We take the cache to hold none, so any document is empty.",
				Because: "status 304 comes with no body",
			},
		},
		&rules.Rule{
			Box:  "A stream of parts?",
			Step: &trace.Decl{ID: "outcome.parts", Question: "Is it a stream of parts?", Section: source("WebKit/NetworkProcess/soup/NetworkDataTaskSoup.cpp")},
			Only: func(s *rules.State) bool { return s.Type == stream && !s.Flags[capitals] && hasBody(s) },
			If:   func(s *rules.State) bool { return s.MarkLabel(true) },
			Then: rules.Action{Explain: "Each part of {type} is loaded in turn, with headers of its own.", Enter: part()},
		},
		csp.WebKit.Sandbox().In("What follows").When(viewers.ShowsPage),
		&rules.Rule{
			Step: &trace.Decl{ID: "outcome.document", Topic: trace.TopicOutcome, Question: "What does the type lead to?", Section: source("WebCore/dom/DOMImplementation.cpp")},
			Do:   viewers.Show,
		},
	)
}

func part() *rules.Flow {
	return rules.NewFlow(&rules.Rule{
		Box: "The type of a part", Probe: signature.NewPart("part", soupSource("soup-multipart-input-stream.c")), Window: signature.PartWindow,
		Then: rules.Action{Explain: "A part is not sniffed, so the type is {type}.", Assume: rules.Found},
		Else: rules.Action{
			Explain: "Enter one part, with its own headers, to see what follows.",
			Because: "each of its parts has a type of its own, and mimescope found none that it can judge",
			Outcome: model.OutcomeUnknown,
		},
	})
}

func isAttachment(s *rules.State) bool {
	list := fetch.Join(s.Case.Headers, model.ContentDisposition, s.Tracing())
	word, _, _ := strings.Cut(list.Text, ";")
	if ascii.EqualFold(strings.Trim(word, " \t\v\f"), "attachment") {
		list.Mark(s.Step, 0, len(word), trace.Matched)
		return true
	}
	list.Mark(s.Step, 0, len(word), trace.Failed)
	return false
}

// isSpelledPlainly reports whether the computed type is all in lower case, as any that a signature gave is.
func isSpelledPlainly(s *rules.State) bool { return !s.Flags[capitals] || s.Hit.Type == s.Type }

func isPlayable(s *rules.State) bool {
	return isSpelledPlainly(s) && slices.Contains(mediaTypes, s.Type)
}

const (
	runsScripts = " The page has the rights of the site that served it."
	saved       = " The program around WebKitGTK then decides, and we take it to save the file. Some save only what a tab opens, and leave a frame empty."
)

var viewers = browser.Viewers{
	{Takes: browser.OneOf(html), Outcome: model.OutcomeHTML, Explain: "{type} is built as a page." + runsScripts},
	{
		Takes: browser.OneOf("text/xsl"), Outcome: model.OutcomeHTML,
		Explain: "WebKitGTK counts {type} among the types that it can show, but has no viewer for it. It falls back on HTML." + runsScripts,
		Because: "WebKitGTK builds that type as HTML",
	},
	{
		Takes: browser.OneOf(stream), Outcome: model.OutcomeHTML,
		Explain: "WebKitGTK agrees to show {type} in any letter case, but takes it apart only in lower case. Here it falls back on HTML." + runsScripts,
		Because: "WebKitGTK builds that type as HTML when it has a capital letter",
	},
	{
		Takes: browser.OneOf(xmlTypes...), Outcome: model.OutcomeXML,
		Explain: "{type} is one of the seven XML types that WebKitGTK shows. An XML document can hold XHTML or SVG elements, scripts among them.",
	},
	{Takes: browser.OneOf(pdfTypes...), Outcome: model.OutcomePDF},
	{Takes: browser.OneOf(imageTypes...), Outcome: model.OutcomeImage},
	{Takes: isPlayable, Outcome: model.OutcomeMedia},
	{Takes: browser.Typed(isShownAsText), Outcome: model.OutcomeText},
	{
		Takes: browser.OneOf(archiveTypes...), Outcome: model.OutcomeError, Answer: "no document",
		Explain: "{type} is a saved web page, which WebKitGTK opens only from a local file. Nothing is shown or saved.",
		Because: "WebKitGTK opens a web archive only from a local file",
	},
	{
		Takes: browser.OneOf(mediaTypes...), Outcome: model.OutcomeDownload,
		Explain: "WebKitGTK plays {type} only when it is written in lower case." + saved,
		Because: "WebKitGTK plays that type only when it is written in lower case",
	},
	{
		Takes: browser.Typed(mediatype.XML.Has), Outcome: model.OutcomeDownload,
		Explain: "WebKitGTK shows only seven XML types, and {type} is none of them." + saved,
		Because: "WebKitGTK does not show that XML type",
	},
	{Outcome: model.OutcomeDownload, Explain: "WebKitGTK does not show {type}." + saved},
}
