package whatwg

import (
	"slices"

	"github.com/mimescope/mimescope/engine/internal/rules"
	"github.com/mimescope/mimescope/engine/internal/signature"
	"github.com/mimescope/mimescope/engine/mediatype"
	"github.com/mimescope/mimescope/engine/model"
	"github.com/mimescope/mimescope/engine/trace"
)

func algorithmStep(id string, topic trace.Topic, number, question string, rulings ...trace.Ruling) *trace.Decl {
	return &trace.Decl{
		ID: id, Topic: topic, Question: question, Rulings: rulings,
		Section: section("determining-the-computed-mime-type-of-a-resource", "§7, step "+number),
	}
}

var (
	rulingImages = trace.Ruling{ID: "G-3", Text: "Which images are supported is up to each browser. We assume AVIF, BMP, GIF, JPEG, PNG, SVG, WebP and icons."}
	rulingMedia  = trace.Ruling{ID: "G-4", Text: "Which audio and video is supported is up to each browser. We assume AIFF, AU, AVI, MIDI, MP3, MP4, Ogg, WAVE and WebM."}
)

// document is the MIME type sniffing algorithm.
var document = flow(
	&rules.Rule{
		Box:  "HTML or XML label?",
		Step: algorithmStep("markup-label", trace.TopicMarkupLabel, "1", "Is it labelled as HTML or XML?"),
		If:   rules.LabelIs(func(essence string) bool { return mediatype.HTML.Has(essence) || mediatype.XML.Has(essence) }),
		Then: rules.Action{
			Explain: "A label such as {label} is always believed. The body is not looked at, and nosniff makes no difference.",
			Because: "the label {label} is believed whatever the body holds",
			Decide:  rules.Label,
		},
		Else: rules.Action{Explain: "Such a label would be believed at once. The supplied type is {label}."},
	},
	&rules.Rule{
		Box:  "Type missing or unknown?",
		Step: algorithmStep("unknown-label", trace.TopicUnknownLabel, "2", "Is the type missing or unknown?"),
		If:   IsUnknownLabel,
		Then: rules.Action{Explain: "The server gives nothing to go by, so the body's first bytes decide.", Enter: unknown},
		Else: rules.Action{Explain: "The server names a type, {label}. Only a missing type, `unknown/unknown` or `application/unknown` opens the way to every signature."},
	},
	&rules.Rule{
		Box:  "nosniff?",
		Step: algorithmStep("keep-label", trace.TopicKeepLabel, "3", "Does nosniff keep the label?"),
		If:   func(s *rules.State) bool { return s.NoSniff },
		Then: rules.Action{
			Explain: "With nosniff set, {label} stands and the body is not looked at.",
			Because: "the server labelled it {label} and sent nosniff, so the body is not looked at",
			Decide:  rules.Label,
		},
		Else: rules.Action{Explain: "nosniff is not set, so a few labels may still be checked against the body."},
	},
	&rules.Rule{
		Box:  "Apache's text/plain?",
		Step: algorithmStep("apache", trace.TopicTextOrBinary, "4", "Might Apache have guessed the label?"),
		If:   func(s *rules.State) bool { return s.MarkLabel(s.Apache) },
		Then: rules.Action{
			Explain: "The label is one of Apache's defaults, so the body is checked for being text at all. This can give text or a download, and never a page.",
			Because: "this exact `text/plain` label is checked against the body",
			Enter:   textOrBinary,
		},
		Else: rules.Action{Explain: "The label is not one of Apache's four defaults."},
	},
	&rules.Rule{
		Box:  "Image label?",
		Step: algorithmStep("image-label", trace.TopicImageLabel, "5", "Is it labelled as a supported image?", rulingImages),
		If:   rules.LabelIs(mediatype.IsSupportedImage),
		Then: rules.Action{
			Explain: "Servers often mix up image formats, so the body may correct {label}, but only to another image type.",
			Because: "the server labelled it {label}",
			Enter:   flow(append(imageRules, labelStands("image-label.stands", "5", "image"))...),
		},
		Else: rules.Action{Explain: "{label} is not one of the image types that browsers show."},
	},
	&rules.Rule{
		Box:  "Audio or video label?",
		Step: algorithmStep("media-label", trace.TopicMediaLabel, "7", "Is it labelled as supported audio or video?", rulingMedia),
		If:   rules.LabelIs(mediatype.IsSupportedMedia),
		Then: rules.Action{
			Explain: "The body may correct {label}, but only to another audio or video type.",
			Because: "the server labelled it {label}",
			Enter:   flow(append(mediaRules, labelStands("media-label.stands", "7", "audio or video"))...),
		},
		Else: rules.Action{Explain: "{label} is not one of the audio and video types that browsers play."},
	},
	&rules.Rule{
		Box:  "Keep the label",
		Step: algorithmStep("label-stands", "", "9", "Keep the label"),
		Then: rules.Action{
			Explain: "No rule checks {label} against the body, so it stands.",
			Because: "the server labelled it {label}, which no rule checks against the body",
			Decide:  rules.Label,
		},
	},
)

// IsUnknownLabel is the If of a rule that sends a missing or meaningless label to the signatures.
func IsUnknownLabel(s *rules.State) bool {
	switch {
	case s.Label == "unknown/unknown", s.Label == "application/unknown", s.Label == "*/*":
		s.Because(model.Clause{Text: "the label {label} says nothing", Label: s.Label})
	case s.Label != "":
		return s.MarkLabel(false)
	case !s.OverHTTP():
		s.Because(model.Clause{Text: "the system gives no type"})
	case s.Case.Headers.Has(model.ContentType):
		s.Because(model.Clause{Text: "the Content-Type holds no usable type"})
	default:
		s.Because(model.Clause{Text: "no Content-Type was sent"})
	}
	return s.MarkLabel(true)
}

func labelStands(id, number, kind string) *rules.Rule {
	return &rules.Rule{
		Box:  "Keep the label",
		Step: algorithmStep(id, "", "9, after step "+number, "Keep the label"),
		Then: rules.Action{
			Explain: "The body matches no " + kind + " signature, so {label} stands. No other signature is tried under this label.",
			Because: "the label stands, as the body matches no " + kind + " signature",
			Decide:  rules.Label,
		},
	}
}

// Sniffs is the rule that takes a probe's type when it hits.
func Sniffs(box string, probe rules.Probe) *rules.Rule {
	return &rules.Rule{Box: box, Probe: probe, Then: rules.Action{Explain: "The type is {type}.", Decide: rules.Found}}
}

// TextUnlessBinary is the rule that ends sniffing with application/octet-stream or text/plain.
func TextUnlessBinary(probe *signature.Binary) *rules.Rule {
	return &rules.Rule{
		Box: "Text or binary", Probe: probe,
		Then: rules.Action{Explain: "One is enough: the type is {type}.", Decide: rules.Found},
		Else: rules.Action{Explain: "The type is {type}.", Because: "no binary byte was found", Decide: rules.Fixed("text/plain")},
	}
}

var (
	imageRules = []*rules.Rule{Sniffs("Image signatures", imageTable)}
	mediaRules = []*rules.Rule{Sniffs("Audio and video", mediaTable), Sniffs("", mp4), Sniffs("", webm), Sniffs("", mp3)}
)

// unknown is the rules for identifying an unknown MIME type.
var unknown = flow(slices.Concat(
	[]*rules.Rule{
		{
			Box: "Scriptable signatures",
			Step: &trace.Decl{
				ID: "sniff-scriptable", Topic: trace.TopicScriptable, Question: "May scriptable types be sniffed?",
				Section: section(unknownAnchor, "§7.1, step 1"),
			},
			If:   func(s *rules.State) bool { return !s.NoSniff },
			Then: rules.Action{Explain: "nosniff is not set, so the signatures of HTML, XML and PDF are tried first."},
			Else: rules.Action{
				Explain: "nosniff is set, so the signatures of HTML, XML and PDF are left out. With no label to keep, the others are still tried.",
				Because: "nosniff rules out HTML, XML and PDF",
			},
		},
		{Only: func(s *rules.State) bool { return !s.NoSniff }, Probe: scriptableTable, Then: Sniffs("", nil).Then},
		Sniffs("Text signatures", plainTable),
	},
	imageRules,
	mediaRules,
	[]*rules.Rule{
		Sniffs("Archives", archiveTable),
		unmatched(TextUnlessBinary(signature.NewBinary("binary", section(unknownAnchor, "§7.1, steps 9 and 10"), signature.TextControls))),
	},
)...)

// unmatched words a TextUnlessBinary rule for its place after all the signatures.
func unmatched(rule *rules.Rule) *rules.Rule {
	rule.Then.Because = "the body matches no signature but has a binary byte at offset {n}"
	rule.Else.Because = "the body has neither a signature nor a binary byte"
	return rule
}

// textOrBinary is the rules for distinguishing if a resource is text or binary.
var textOrBinary = flow(
	Sniffs("Byte order marks", bomTable),
	TextUnlessBinary(signature.NewBinary("apache.binary", section(textOrBinaryAnchor, "§7.2, steps 4 and 5"), signature.TextControls)),
)
