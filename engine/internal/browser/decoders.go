package browser

import (
	"github.com/mimescope/mimescope/engine/internal/outcome"
	"github.com/mimescope/mimescope/engine/internal/record"
	"github.com/mimescope/mimescope/engine/internal/rules"
	"github.com/mimescope/mimescope/engine/internal/signature"
	"github.com/mimescope/mimescope/engine/model"
	"github.com/mimescope/mimescope/engine/trace"
	"github.com/mimescope/mimescope/internal/ascii"
)

// The rules in this file are for the contexts in which Chromium and WebKitGTK let the body alone pick a decoder.

// Decodes is the action for a signature that picks a decoder.
var Decodes = rules.Action{Explain: "The bytes go to the decoder for {type}. " + outcome.NotDecoded, Decide: rules.Found, Outcome: model.OutcomeUsed}

// ReadAsSVG is the last rule for an image that is sent as SVG, in a browser with the given window. The subject names
// that type in a clause of cause.
func ReadAsSVG(section trace.Section, window int, subject string) *rules.Flow {
	return rules.NewFlow(&rules.Rule{
		Box: "Read it as SVG",
		Probe: &rules.Question{
			Decl: &trace.Decl{ID: "svg", Question: "Could the body be XML?", Section: section},
			Hits: []rules.Sample{{Name: "an SVG image", Type: svg, Body: []byte(`<svg xmlns="http://www.w3.org/2000/svg"><!-- ` + signature.Marker + " --></svg>")}},
			Ask:  func(body []byte, step *record.Step) rules.Hit { return startsLikeXML(body, window, step) },
		},
		Then: rules.Action{
			Explain: "It is drawn as an image, in which no script runs. " + outcome.NotDecoded,
			Because: subject + " sends the body to the SVG parser",
			Outcome: model.OutcomeUsed,
		},
		Else: rules.Action{
			Explain: "This body does not, and no other decoder is tried.",
			Because: subject + " sends the body to the SVG parser, but it is not XML",
			Outcome: model.OutcomeRefused,
		},
	})
}

const svg = "image/svg+xml"

var byteOrderMarks = signature.NewTable("svg.bom", "byte order mark", rules.Ours, signature.UTF16BE, signature.UTF16LE, signature.UTF8)

func startsLikeXML(body []byte, window int, step *record.Step) rules.Hit {
	step.Explain("XML starts with a byte order mark, or with `<` after any whitespace.")
	at := ascii.Skip(body, 0, "\t\n\r ")
	step.Mark(0, at, trace.Skipped)
	// Where whitespace fills the window, the rest is not known.
	if at == window || ascii.Holds(body, at, "<") || byteOrderMarks.Match(body, nil).Type != "" {
		step.Mark(at, min(at+1, len(body)), trace.Matched)
		return rules.Hit{Type: svg}
	}
	step.Mark(at, min(at+1, len(body)), trace.Failed)
	return rules.Hit{}
}

// typeIgnored is the step that opens a context in which the declared type does not count.
func typeIgnored(id, browser, what string, section trace.Section) *rules.Rule {
	return &rules.Rule{
		Box: "Ignore the declared type",
		Step: &trace.Decl{
			ID: id, Question: "Does the declared type matter?", Section: section,
			Departure: "The standard trusts an XML type, and keeps any other when no signature matches.",
		},
		If: func(s *rules.State) bool { return s.MarkLabel(false) },
		Else: rules.Action{
			Explain: browser + " goes by the body alone for " + what + ", with or without nosniff.",
			Because: browser + " ignores the Content-Type of " + what,
		},
	}
}

// MediaByBody is the last stage for audio or video in a browser whose player searches the body for a format.
func MediaByBody(browser string, section trace.Section, media, images *signature.Table) *rules.Flow {
	return rules.NewFlow(
		typeIgnored("media-context", browser, "audio or video", section),
		&rules.Rule{Box: "Audio and video", Probe: media, Then: Decodes},
		&rules.Rule{
			Box: "Image signatures", Probe: images,
			Then: rules.Action{Explain: "The player has no decoder for images.", Because: "the body is an image", Outcome: model.OutcomeRefused},
		},
		&rules.Rule{
			Box: "Text or binary", Probe: signature.NewBinary("media.binary", rules.Ours, signature.TextControls),
			Then: rules.Action{
				Explain: "The player searches further than these signatures, and may yet find a format. " + outcome.NotDecoded,
				Because: "it leaves a body with no common signature to the player's own search",
				Outcome: model.OutcomeUsed,
			},
			Else: rules.Action{
				Explain: "The body is text, in which the player finds nothing to play.",
				Because: "the body is text with no audio or video signature",
				Outcome: model.OutcomeRefused,
			},
		},
	)
}

// FontByBody is the last stage for a font in a browser that reads the given formats.
func FontByBody(browser string, section trace.Section, fonts *signature.Table) *rules.Flow {
	return rules.NewFlow(
		typeIgnored("font-context", browser, "a font", section),
		&rules.Rule{
			Box: "Font signatures", Probe: fonts, Then: Decodes,
			Else: rules.Action{
				Explain: browser + " reads no other format, Embedded OpenType among them.",
				Because: "the body matches no font signature",
				Outcome: model.OutcomeRefused,
			},
		},
	)
}

// AnyTrack is the last stage for a text track in a browser that checks no type.
func AnyTrack(section trace.Section) *rules.Flow {
	return rules.NewFlow(&rules.Rule{
		Box:  "Always text/vtt",
		Step: &trace.Decl{ID: "track-context", Topic: trace.TopicOutcome, Question: "Take the one type of this context", Task: true, Section: section},
		Then: rules.Action{
			Explain: "Under any Content-Type, the body goes to the parser for {type}. " + outcome.NotDecoded,
			Because: "whatever is loaded this way is taken as {type}",
			Decide:  rules.Fixed("text/vtt"),
			Outcome: model.OutcomeUsed,
		},
	})
}
