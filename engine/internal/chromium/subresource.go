package chromium

import (
	"github.com/mimescope/mimescope/engine/internal/browser"
	"github.com/mimescope/mimescope/engine/internal/rules"
	"github.com/mimescope/mimescope/engine/model"
	"github.com/mimescope/mimescope/engine/trace"
)

var (
	scriptSource  = source("third_party/blink/renderer/platform/loader/allowed_by_nosniff.cc")
	imageSource   = source("third_party/blink/renderer/core/loader/resource/image_resource_content.cc")
	decoderSource = source("third_party/blink/renderer/platform/image-decoders/image_decoder.cc")
	demuxerSource = source("media/filters/ffmpeg_glue.cc")
	fontSource    = source("third_party/blink/renderer/platform/fonts/web_font_decoder.cc")
)

var (
	// script follows Fetch's checks, which Chromium applies to its own reading of the label.
	script = rules.NewFlow(blockCSVPrefix, browser.RunScript(scriptSource))
	// worker is checked like a script, and not as HTML asks.
	worker         = rules.NewFlow(blockCSVPrefix, runWorker())
	blockCSVPrefix = browser.BlockCSVPrefix(scriptSource).In("What follows")
	style          = rules.NewFlow(browser.ApplyStyle(source("third_party/blink/renderer/core/loader/resource/css_style_sheet_resource.cc")))
)

func runWorker() *rules.Rule {
	rule := browser.RunScript(scriptSource)
	rule.Step.ID = "outcome.worker"
	rule.Step.Departure = "HTML, Firefox and WebKitGTK need a JavaScript type for a worker. Chromium checks it only as it checks a script."
	rule.Then.Explain = "No check on its type stands in the way, so the body runs as a worker."
	return rule
}

func image() *rules.Flow {
	return rules.NewFlow(
		&rules.Rule{
			Box:  "A stream of images?",
			Step: &trace.Decl{ID: "image-context.stream", Question: "Is it sent as a stream of images?", Section: source("third_party/blink/renderer/core/loader/resource/image_resource.cc")},
			Only: func(s *rules.State) bool { return s.Label == "multipart/x-mixed-replace" },
			If:   func(s *rules.State) bool { return s.MarkLabel(true) },
			Then: rules.Action{
				Explain: "Chromium cuts such a body into parts, and shows each in turn. Enter one part, with its own headers, to see what follows.",
				Because: "the parts of a {label} stream decide, and mimescope does not take it apart",
				Outcome: model.OutcomeUnknown,
			},
		},
		&rules.Rule{
			Box: "Sent as SVG?",
			Step: &trace.Decl{
				ID: "image-context.svg", Topic: trace.TopicMarkupLabel, Question: "Is it sent as `image/svg+xml`?", Section: imageSource,
				Departure: "The standard trusts every XML type here. Chromium trusts only this one.",
			},
			If: rules.LabelEquals(svg),
			Then: rules.Action{
				Explain: "That is the one declared type that counts for an image: the body is read as SVG and as nothing else.",
				Enter:   browser.ReadAsSVG(imageSource, window, "the declared type {label}"),
			},
			Else: rules.Action{Explain: "Under any other Content-Type, or none, the body's signature picks the decoder. nosniff makes no difference here."},
		},
		&rules.Rule{Box: "Image signatures", Probe: imageTable(), Then: browser.Decodes},
		&rules.Rule{
			Probe: browser.AVIF(decoderSource), Then: browser.Decodes,
			Else: rules.Action{
				Explain: "That leaves no decoder. SVG has no signature, and must be sent as `image/svg+xml`.",
				Because: "the body matches no image signature, and SVG is drawn only when it is sent as `image/svg+xml`",
				Outcome: model.OutcomeRefused,
			},
		},
	)
}
