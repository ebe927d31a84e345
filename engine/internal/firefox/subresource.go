package firefox

import (
	"slices"

	"github.com/mimescope/mimescope/engine/internal/browser"
	"github.com/mimescope/mimescope/engine/internal/fetch"
	"github.com/mimescope/mimescope/engine/internal/outcome"
	"github.com/mimescope/mimescope/engine/internal/rules"
	"github.com/mimescope/mimescope/engine/model"
	"github.com/mimescope/mimescope/engine/trace"
	"github.com/mimescope/mimescope/internal/ascii"
)

var (
	blockScript = rules.NewFlow(append(slices.Clip(fetch.BlockScript.Rules), browser.BlockCSVPrefix(channelSource))...)
	script      = rules.NewFlow(browser.RunScript(channelSource))
	style       = rules.NewFlow(browser.ApplyStyle(source("layout/style/Loader.cpp")))
)

// wasm is the shared rule, on the header as Firefox joins it.
var wasm = func() *rules.Rule {
	rule := *browser.Wasm
	rule.If = func(s *rules.State) bool {
		header := soleTypeLine(s.Case.Headers)
		if header >= 0 && ascii.EqualFold(s.Case.Headers[header].Trimmed(), "application/wasm") {
			return s.MarkLabel(true)
		}
		return browser.Wasm.If(s)
	}
	return &rule
}()

// picksDecoder is the action for a signature that says which decoder gets the bytes.
var picksDecoder = rules.Action{Explain: "The type is {type}, whatever the Content-Type says.", Assume: rules.Found, Enter: rules.NewFlow(decode)}

var decode = &rules.Rule{
	Box:  "Pick the decoder",
	Step: &trace.Decl{ID: "outcome.decoder", Topic: trace.TopicOutcome, Question: "Can the element use that type?", Section: rules.Ours},
	If: func(s *rules.State) bool {
		if s.Case.Context == model.ContextImage {
			return isRasterImage(s.Type)
		}
		return opensInPlayer(s.Type) || isWave(s.Type)
	},
	Then: rules.Action{Explain: "The bytes go to the decoder for {type}. " + outcome.NotDecoded, Outcome: model.OutcomeUsed},
	Else: rules.Action{
		Explain: "Firefox has no decoder for {type} that this element can use.",
		Because: "Firefox cannot use {type} here",
		Outcome: model.OutcomeRefused,
	},
}

// sniffedAlready skips the signatures where opaque response blocking has just matched one.
var sniffedAlready = decode.When(func(s *rules.State) bool { return s.Flags[sniffed] })

const keepsXMLLabel = "The standard trusts an XML type here. Firefox lets a signature override any declared type."

func image() *rules.Flow {
	return rules.NewFlow(
		sniffedAlready,
		needsBoundary.In("A stream of images?"), imageStream,
		&rules.Rule{
			Box:  "Image signatures",
			Step: &trace.Decl{ID: "image-context", Question: "Does the declared type come first?", Section: imageSource, Departure: keepsXMLLabel},
			If:   func(s *rules.State) bool { return s.MarkLabel(false) },
			Else: rules.Action{Explain: "The body's signature picks the decoder under any Content-Type, with or without nosniff."},
		},
		&rules.Rule{Probe: imageTable(), Window: window, Then: picksDecoder},
		&rules.Rule{
			Only:  func(s *rules.State) bool { return s.Label == "image/avif" },
			Probe: browser.AVIF(source("image/decoders/nsAVIFDecoder.cpp")), Window: window,
			Then: rules.Action{
				Explain: "Under this Content-Type the decoder takes an animation too, whose brand `avis` Firefox would not recognize under another.",
				Assume:  rules.Found, Enter: picksDecoder.Enter,
			},
		},
		&rules.Rule{Probe: ftyp(), Window: window, Then: picksDecoder},
		&rules.Rule{
			Box:  "Sent as SVG?",
			Step: &trace.Decl{ID: "image-context.svg", Topic: trace.TopicMarkupLabel, Question: "Is it sent as `image/svg+xml`?", Section: source("image/ImageFactory.cpp")},
			If:   rules.LabelEquals(svg),
			Then: rules.Action{Explain: "SVG has no signature, so only this Content-Type identifies it."},
			Else: rules.Action{
				Explain: "That leaves no decoder. SVG has no signature, and must be sent as exactly this type.",
				Because: "the body matches no image signature, and SVG is drawn only when it is sent as `image/svg+xml`",
				Outcome: model.OutcomeRefused,
			},
		},
		browser.NeedsStatus("status.svg", source("image/SVGDocumentWrapper.cpp"), "from 200 to 299", browser.IsOK),
		&rules.Rule{
			Step: &trace.Decl{ID: "outcome.svg", Topic: trace.TopicOutcome, Question: "Is it drawn?", Section: rules.Ours},
			If:   rules.Yes,
			Then: rules.Action{
				Explain: "It is drawn as an image, in which no script runs. " + outcome.NotDecoded,
				Because: "the declared type {label} sends the body to the SVG parser",
				Outcome: model.OutcomeUsed,
			},
		},
	)
}

func needsValidRange() *rules.Rule {
	return &rules.Rule{
		Step: &trace.Decl{ID: "status.range", Question: "Is the Content-Range well formed?", Section: source("dom/media/ChannelMediaResource.cpp")},
		Only: func(s *rules.State) bool { return browser.IsPartial(s) && s.Case.Headers.Has(browser.ContentRange) },
		If: func(s *rules.State) bool {
			_, valid := browser.RangeStart(s.Case.Headers, s.Step)
			return valid
		},
		Then: rules.Action{Explain: "Status 206 brings a part of the file, and the player can tell which."},
		Else: rules.Action{
			Explain: "Status 206 brings a part of the file, and the player cannot tell which. A good value reads like `bytes 0-99/100`.",
			Because: "the Content-Range is malformed",
			Block:   true,
		},
	}
}

func media() *rules.Flow {
	return rules.NewFlow(
		sniffedAlready,
		&rules.Rule{
			Box:  "Try the signatures?",
			Step: &trace.Decl{ID: "media-context", Question: "May a signature set the type?", Section: mediaSource, Departure: keepsXMLLabel},
			If:   func(s *rules.State) bool { return !isCompressed(s) || s.Label == "" },
			Then: rules.Action{Explain: "The body's signature picks the decoder under any Content-Type, with or without nosniff.", Enter: mediaSniffing(picksDecoder)},
			Else: rules.Action{Explain: "The body travels compressed, and this check would see it before it is unpacked."},
		},
		&rules.Rule{
			Box:  "Keep the declared type",
			Step: &trace.Decl{ID: "media-context.label", Question: "Keep the declared type", Task: true, Section: mediaSource},
			Do:   func(s *rules.State) { s.MarkLabel(false) },
			Then: rules.Action{
				Explain: "With no signature to go by, the declared type picks the decoder: {label}.",
				Because: "no audio or video signature was found, so the type stays {label}",
				Assume:  rules.Label,
				Enter:   rules.NewFlow(decode),
			},
		},
	)
}

func font() *rules.Flow {
	flow := browser.FontByBody("Firefox", fontSource, fontTable())
	ignoresType, signatures := flow.Rules[0], flow.Rules[1]
	ignoresType.Box, signatures.Window = signatures.Box, window
	return flow
}
