package edition

import (
	"slices"

	"github.com/mimescope/mimescope/engine/internal/rules"
	"github.com/mimescope/mimescope/engine/internal/signature"
	"github.com/mimescope/mimescope/engine/model"
	"github.com/mimescope/mimescope/engine/trace"
	"github.com/mimescope/mimescope/internal/mediatype"
)

// TextUnlessBinary is the rule that ends sniffing with application/octet-stream or text/plain, with a clause of cause
// for each. If the first is empty, the probe's own serves.
func TextUnlessBinary(probe *signature.Binary, binary, text string) *rules.Rule {
	return &rules.Rule{
		Box: "Text or binary", Probe: probe,
		Then: rules.Action{Explain: "One is enough: the type is {type}.", Because: binary, Decide: rules.Found},
		Else: rules.Action{Explain: "The type is {type}.", Because: text, Decide: rules.Fixed("text/plain")},
	}
}

// ReallyText is TextUnlessBinary, worded for the check of Apache's defaults.
func ReallyText(probe *signature.Binary) *rules.Rule {
	return TextUnlessBinary(probe, "", "no binary byte was found")
}

// Unmatched is TextUnlessBinary, worded for its place after all the signatures.
func Unmatched(probe *signature.Binary) *rules.Rule {
	return TextUnlessBinary(probe, "the body matches no signature but has a binary byte at offset {n}", "the body has neither a signature nor a binary byte")
}

// UnknownLabel is the rule that sends a missing or meaningless label to the signatures.
func UnknownLabel(section trace.Section, signatures *rules.Flow) *rules.Rule {
	return &rules.Rule{
		Box:  "Type missing or unknown?",
		Step: &trace.Decl{ID: "unknown-label", Topic: trace.TopicUnknownLabel, Question: "Is the type missing or unknown?", Section: section},
		If:   func(s *rules.State) bool { return LacksType(s, IsUnknown(s.Label), NoUsableType) },
		Then: rules.Action{Explain: "The response has no usable type, so the browser sniffs: it guesses the type from the body's first bytes.", Enter: signatures},
		Else: rules.Action{Explain: "The declared type is {label}. Only a missing type, `unknown/unknown`, `application/unknown` or `*/*` makes the browser guess from all the signatures, which are the bytes that each file format starts with."},
	}
}

// IsUnknown reports whether an essence is missing, or one of those that every text since 2010 takes for no label.
func IsUnknown(essence string) bool {
	return essence == "" || essence == "unknown/unknown" || essence == "application/unknown" || essence == "*/*"
}

// NoUsableType is the usual clause of cause for a Content-Type that yields no type.
const NoUsableType = "the Content-Type holds no usable type"

// LacksType marks and returns the answer to whether there is no type to go by, and on a yes tells why.
func LacksType(s *rules.State, lacks bool, unusable string) bool {
	if lacks {
		BecauseNoType(s, unusable)
	}
	return s.MarkLabel(lacks)
}

// BecauseNoType adds to the result's cause why there is no type to go by. The clause is for a Content-Type that yields none.
func BecauseNoType(s *rules.State, unusable string) {
	switch {
	case s.Label != "":
		s.Because("the declared type {label} counts as unknown")
	case s.Case.Source == model.SourceFile:
		s.Because("the system gives no type")
	case !s.OverHTTP():
		s.Because("the protocol gives no type")
	case s.Case.Headers.Has(model.ContentType):
		s.Because(unusable)
	default:
		s.Because("no Content-Type was sent")
	}
}

// NoSniffKeeps is the rule that keeps any label under nosniff.
func NoSniffKeeps(section trace.Section) *rules.Rule {
	return &rules.Rule{
		Box:  "nosniff?",
		Step: &trace.Decl{ID: "keep-label", Topic: trace.TopicKeepLabel, Question: "Does nosniff keep the declared type?", Section: section},
		If:   func(s *rules.State) bool { return s.NoSniff },
		Then: rules.Action{
			Explain: "With nosniff set, {label} is kept and the body is not looked at.",
			Because: "the server sent it as {label} with nosniff, so the body is not looked at",
			Decide:  rules.Label,
		},
		Else: rules.Action{Explain: "nosniff is not set, so a few types may still be checked against the body."},
	}
}

// ApacheGuess is the rule that has the body checked when ApacheLabel has set its flag.
func ApacheGuess(section trace.Section, check *rules.Flow) *rules.Rule {
	return &rules.Rule{
		Box:  "Apache's text/plain?",
		Step: &trace.Decl{ID: "apache", Topic: trace.TopicTextOrBinary, Question: "Might Apache have guessed the type?", Section: section},
		If:   func(s *rules.State) bool { return s.MarkLabel(s.Apache) },
		Then: rules.Action{
			Explain: "The Content-Type is one of Apache's defaults, so the browser checks whether the body really is text. This can give text or a download, and never a page.",
			Because: "this exact `text/plain` value is checked against the body",
			Enter:   check,
		},
		Else: rules.Action{Explain: "The Content-Type is not one of Apache's four defaults."},
	}
}

// XMLLabel is the rule that believes an XML label, in the editions that may doubt an HTML one.
func XMLLabel(section trace.Section) *rules.Rule {
	return xmlLabel("xml-label", section, "Such a type would be trusted at once. The declared type is {label}.")
}

func xmlLabel(id string, section trace.Section, otherwise string) *rules.Rule {
	return &rules.Rule{
		Box:  "Sent as XML?",
		Step: &trace.Decl{ID: id, Topic: trace.TopicMarkupLabel, Question: "Is it sent as XML?", Section: section},
		If:   rules.LabelIs(mediatype.XML.Has),
		Then: rules.Action{
			Explain: "An XML type such as {label} is always trusted.",
			Because: "the declared type {label} is trusted, like every XML type",
			Decide:  rules.Label,
		},
		Else: rules.Action{Explain: otherwise},
	}
}

// HTMLLabel is the rule that looks for a feed under the label text/html.
func HTMLLabel(box string, section trace.Section, feed *signature.Feed) *rules.Rule {
	test := rules.Sniffs("Feed or HTML", feed)
	test.Else = rules.Action{Explain: "The declared type {label} is kept.", Because: "the body does not start like one", Decide: rules.Label}
	return &rules.Rule{
		Box: box,
		Step: &trace.Decl{
			ID: "html-label", Topic: trace.TopicMarkupLabel, Question: "Is it sent as HTML?", Section: section,
			Departure: "Since July 2024 the standard always trusts `text/html`, and has no test for a feed.",
		},
		If: rules.LabelIs(mediatype.HTML.Has),
		Then: rules.Action{
			Explain: "Servers often sent RSS and Atom feeds as {label}, so the first element of the body is looked at.",
			Because: "a response sent as {label} is checked for being a feed",
			Enter:   rules.NewFlow(test),
		},
		Else: rules.Action{Explain: "Only `text/html` is checked for being a feed."},
	}
}

var (
	rulingImages = trace.Ruling{ID: "G-3", Text: "Which images are supported is up to each browser. We assume AVIF, BMP, GIF, JPEG, PNG, SVG, WebP and icons."}
	rulingMedia  = trace.Ruling{ID: "G-4", Text: "Which audio and video is supported is up to each browser. We assume AIFF, AU, AVI, MIDI, MP3, MP4, Ogg, WAVE and WebM."}
)

// ImageLabel is the rule that lets the signatures correct an image label. The section stands is where it is kept
// if none matches.
func ImageLabel(section, stands trace.Section, signatures ...*rules.Rule) *rules.Rule {
	return &rules.Rule{
		Box: "Sent as an image?",
		Step: &trace.Decl{
			ID: "image-label", Topic: trace.TopicImageLabel, Question: "Is it sent as a supported image?",
			Section: section, Rulings: []trace.Ruling{rulingImages},
		},
		If: rules.LabelIs(mediatype.IsSupportedImage),
		Then: rules.Action{
			Explain: "Servers often mix up image formats, so the body may correct {label}, but only to another image type.",
			Because: "the server sent it as {label}",
			Enter:   correction("image-label.stands", "image", stands, signatures),
		},
		Else: rules.Action{Explain: "{label} is not one of the image types that browsers show."},
	}
}

// MediaLabel is ImageLabel for audio and video.
func MediaLabel(section, stands trace.Section, signatures ...*rules.Rule) *rules.Rule {
	return &rules.Rule{
		Box: "Sent as audio or video?",
		Step: &trace.Decl{
			ID: "media-label", Topic: trace.TopicMediaLabel, Question: "Is it sent as supported audio or video?",
			Section: section, Rulings: []trace.Ruling{rulingMedia},
		},
		If: rules.LabelIs(mediatype.IsSupportedMedia),
		Then: rules.Action{
			Explain: "The body may correct {label}, but only to another audio or video type.",
			Because: "the server sent it as {label}",
			Enter:   correction("media-label.stands", "audio or video", stands, signatures),
		},
		Else: rules.Action{Explain: "{label} is not one of the audio and video types that browsers play."},
	}
}

func correction(id, kind string, stands trace.Section, signatures []*rules.Rule) *rules.Flow {
	return rules.NewFlow(append(slices.Clip(signatures), Keep(id, stands,
		"The body matches no "+kind+" signature, so {label} is kept. No other signature is tried under this type.",
		"that type is kept, as the body matches no "+kind+" signature"))...)
}

// LabelStands is the last rule for a document.
func LabelStands(section trace.Section) *rules.Rule {
	return Keep("label-stands", section, "No rule checks {label} against the body, so it is kept.",
		"the server sent it as {label}, which no rule checks against the body")
}

// Keep is the rule that ends a stage with the declared type.
func Keep(id string, section trace.Section, explain, because string) *rules.Rule {
	return &rules.Rule{
		Box:  "Keep the declared type",
		Step: &trace.Decl{ID: id, Question: "Keep the declared type", Task: true, Section: section},
		Then: rules.Action{Explain: explain, Because: because, Decide: rules.Label},
	}
}
