package firefox

import (
	"strings"

	"github.com/mimescope/mimescope/engine/internal/edition"
	"github.com/mimescope/mimescope/engine/internal/rules"
	"github.com/mimescope/mimescope/engine/trace"
)

// documentType is the stage that finds the type of a page or frame.
func documentType() *rules.Flow {
	return rules.NewFlow(
		&rules.Rule{
			Box:  headersBox,
			Step: &trace.Decl{ID: "status.not-modified", Question: "Is the status 304?", Section: source("netwerk/protocol/http/nsHttpChannel.cpp")},
			Only: func(s *rules.State) bool { return s.Case.Status == 304 },
			If: func(s *rules.State) bool {
				s.Sandboxed = true
				if isUnknown(s.Label) {
					s.Type = plainText
				}
				return true
			},
			Then: rules.Action{
				Explain: "Status 304 says to use the copy in the cache. We take the cache to hold none, and Firefox then shows an empty document.",
				Because: "status 304 comes with no body, so the document is empty",
				Leave:   true,
			},
		},
		readWindow,
		&rules.Rule{
			Box: "Audio or video inside?",
			Step: &trace.Decl{
				ID: "media-first", Topic: trace.TopicMediaLabel, Question: "May an audio or video signature set the type?", Section: mediaSource,
				Departure: "The standard tries these signatures only under an audio or video type, or none.",
			},
			If:   triesMedia,
			Then: rules.Action{Enter: mediaSniffing(rules.Action{Explain: "The type is {type}, whatever the Content-Type says.", Decide: rules.Found})},
		},
		&rules.Rule{
			Box: "Type missing or unknown?",
			Step: &trace.Decl{
				ID: "unknown-label", Topic: trace.TopicUnknownLabel, Question: "Is the type missing or unknown?", Section: decoderSource,
				Departure: "The standard sniffs under `unknown/unknown` and `application/unknown`. Firefox takes those as types like any other.",
			},
			If:   isUnknownLabel,
			Then: rules.Action{Explain: "The response has no usable type, so the browser sniffs: it guesses the type from the body's first bytes. The URL's extension plays no part.", Enter: unknown()},
			Else: rules.Action{Explain: "The declared type is {label}. Only a missing type or `" + unknownType + "` makes the browser guess from all the signatures, which are the bytes that each file format starts with."},
		},
		&rules.Rule{
			Box:  "Apache's text/plain?",
			Step: &trace.Decl{ID: "apache", Topic: trace.TopicTextOrBinary, Question: "Does Firefox check whether it really is text?", Section: decoderSource},
			If:   checksText,
			Then: rules.Action{
				Explain: "The Content-Type is one of Apache's defaults, so the body is checked. This can give text or a download, and never a page.",
				Because: "this exact `text/plain` value is checked against the body",
				Enter:   rules.NewFlow(textOrBinary("the body has a binary byte at offset {n}", "its first 512 bytes look like text")...),
			},
		},
		&rules.Rule{
			Box:  "Keep the declared type",
			Step: &trace.Decl{ID: "label-stands", Question: "Keep the declared type", Task: true, Section: loaderSource},
			Do: func(s *rules.State) {
				text := "the server sent it as {label}, so the body is not looked at"
				if s.Flags[triedMedia] {
					text = "the server sent it as {label}, and Firefox keeps the declared type unless the body is audio or video"
				} else if s.NoSniff {
					text = "the server sent it as {label} with nosniff, so the body is not looked at"
				}
				s.MarkLabel(true)
				s.Because(text)
			},
			Then: rules.Action{Explain: "No other rule checks {label} against the body, so it is kept.", Decide: rules.Label},
		},
	)
}

// The profile's variables in State.Flags.
const (
	// triedMedia says that the audio and video signatures were tried on a document.
	triedMedia = iota
	// missedMedia says that none of them matched.
	missedMedia
	// sniffed says that opaque response blocking has already found the type in the body.
	sniffed
)

// override tells, once the type is known, that a signature has beaten the label.
var override = &rules.Rule{
	Box:  "Shown at all?",
	Step: &trace.Decl{ID: "media-first.override", Question: "Has a signature replaced the declared type?", Section: mediaSource},
	Only: func(s *rules.State) bool {
		return s.Flags[triedMedia] && !s.Flags[missedMedia] && !isUnknown(s.Label) && s.Label != s.Type
	},
	If: func(s *rules.State) bool { return !s.MarkLabel(false) },
	Then: rules.Action{
		Explain: "The server said {label}, but Firefox goes on with {type}. It tries these signatures only on the first bytes to arrive, " +
			"so do not rely on this: if those are too few, the declared type stands.",
		Because: "in Firefox such a signature overrides the declared type {label}",
	},
}

var readWindow = func() *rules.Rule {
	rule := rules.ReadWindow("window", decoderSource)
	rule.Step.Departure = "The standard reads 1,445 bytes."
	rule.Then.Explain = "Only the search for a second AAC or MP3 frame goes past byte 512."
	return rule
}()

// mediaSniffing tries every audio and video signature, and takes the action on the first that matches.
func mediaSniffing(found rules.Action) *rules.Flow {
	return rules.NewFlow(
		&rules.Rule{Box: "Audio and video", Probe: mediaTable(), Window: window, Then: found},
		&rules.Rule{Probe: ftyp(), Window: window, Then: found},
		&rules.Rule{Probe: ebml(), Window: window, Then: found},
		&rules.Rule{Probe: mp3, Window: mp3Window, Then: found},
		&rules.Rule{Probe: aac, Window: aacWindow, Then: found},
	)
}

func triesMedia(s *rules.State) bool {
	s.MarkLabel(false)
	switch missing := isUnknown(s.Label); {
	case s.NoSniff && !missing && !strings.HasPrefix(s.Label, "application/"):
		s.Step.Explain("nosniff is set, which keeps any declared type that does not start with `application/`.")
		return false
	case s.Case.TopLevel && s.Label == octetStream:
		s.Step.Explain("In a tab, `application/octet-stream` is taken to ask for a download. In a frame the signatures would be tried.")
		return false
	case isCompressed(s) && (s.NoSniff || !missing):
		s.Step.Explain("The body travels compressed, and this check would see it before it is unpacked.")
		return false
	case s.NoSniff:
		s.Step.Explain("nosniff is set, but Firefox still tries these signatures when the type is missing or starts with `application/`.")
	default:
		s.Step.Explain("Firefox tries these signatures first under any Content-Type, even `text/html`. They can never make a page.")
	}
	s.Flags[triedMedia] = true
	return true
}

func isUnknownLabel(s *rules.State) bool {
	s.Flags[missedMedia] = true
	return edition.LacksType(s, isUnknown(s.Label), edition.NoUsableType)
}

func checksText(s *rules.State) bool {
	switch encoding := encodingLine(s); {
	case !s.Apache:
		s.Step.Explain("It does so only under the four `text/plain` values that are Apache's defaults.")
	case s.NoSniff:
		s.Step.Explain("The Content-Type is one of Apache's defaults, but nosniff keeps it.")
	case encoding >= 0:
		s.Step.MarkHeader(encoding, 0, len(s.Case.Headers[encoding].Value), trace.Read).
			Explain("The Content-Type is one of Apache's defaults, but Firefox leaves it alone when there is any Content-Encoding.")
	default:
		return s.MarkLabel(true)
	}
	return s.MarkLabel(false)
}

func maySniff(s *rules.State) bool { return !s.NoSniff }

// unknown is the rules for a document with no type.
func unknown() *rules.Flow {
	return rules.NewFlow(append([]*rules.Rule{
		{
			Box: "nosniff?",
			Step: &trace.Decl{
				ID: "sniff-scriptable", Topic: trace.TopicScriptable, Question: "May the other signatures be tried?", Section: decoderSource,
				Departure: "Under nosniff the standard leaves out only HTML, XML and PDF. Firefox leaves out images too.",
			},
			If:   maySniff,
			Then: rules.Action{Explain: "nosniff is not set, so documents, images and markup are looked for."},
			Else: rules.Action{
				Explain: "nosniff is set, so Firefox only tells text from binary data.",
				Because: "nosniff rules out pages, PDF and images",
			},
		},
		sniffs("PDF and mail", plainTable()).When(maySniff),
		sniffs("Image signatures", imageTable()).When(maySniff),
		sniffs("HTML and XML", markupTable()).When(maySniff),
	}, textOrBinary("no signature matches, but there is a binary byte at offset {n}", "the first 512 bytes look like text")...)...)
}

// textOrBinary is the rules that end sniffing, with a clause of cause for each answer.
func textOrBinary(binary, text string) []*rules.Rule {
	last := edition.TextUnlessBinary(binaryByte, binary, text)
	last.Window = window
	return []*rules.Rule{sniffs(last.Box, bomTable()), last}
}
