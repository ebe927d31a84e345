package webkit

import (
	"strings"

	"github.com/mimescope/mimescope/engine/internal/edition"
	"github.com/mimescope/mimescope/engine/internal/rules"
	"github.com/mimescope/mimescope/engine/internal/signature"
	"github.com/mimescope/mimescope/engine/model"
	"github.com/mimescope/mimescope/engine/trace"
	"github.com/mimescope/mimescope/internal/mediatype"
)

// sniffer is the stage in which libsoup finds the type of a page, a frame or an image.
var sniffer = rules.Once(func() *rules.Flow {
	return rules.NewFlow(
		&rules.Rule{
			Box:  "Is there a body?",
			Step: &trace.Decl{ID: "no-body", Question: "Does the status rule out a body?", Section: responseSource},
			Only: lacksBody,
			If: func(s *rules.State) bool {
				if s.Case.Status == 304 {
					declareWord(s, s.Case.Headers.Last(model.ContentType))
				} else if edition.IsUnknown(s.Label) {
					s.Label = plainText
				}
				return true
			},
			Then: rules.Action{Explain: "No body follows status 204 or 304, so there is nothing to sniff.", Decide: rules.Label},
		},
		&rules.Rule{
			Box:  "Type missing or unknown?",
			Step: &trace.Decl{ID: "unknown-label", Topic: trace.TopicUnknownLabel, Question: "Is the type missing or unknown?", Section: snifferSource},
			If:   hasUnknownType,
			Then: rules.Action{Explain: "The response has no usable type, so the browser sniffs: it guesses the type from the body's first bytes.", Enter: unknown()},
			Else: rules.Action{Explain: "The declared type is {label}."},
		},
		&rules.Rule{
			Box:  "nosniff?",
			Step: &trace.Decl{ID: "keep-label", Topic: trace.TopicKeepLabel, Question: "Does nosniff keep the declared type?", Section: snifferSource},
			If:   func(s *rules.State) bool { return s.NoSniff },
			Then: rules.Action{
				Explain: "nosniff is set, so the body is not looked at.",
				Because: "the server sent it as {label} with nosniff, so the body is not looked at",
				Enter:   keep,
			},
			Else: rules.Action{Explain: "nosniff is not set, so some types are checked against the body."},
		},
		&rules.Rule{
			Box: "Sent as text/plain?",
			Step: &trace.Decl{
				ID: "apache", Topic: trace.TopicTextOrBinary, Question: "Is it sent as `text/plain`?", Section: snifferSource,
				Departure: "The standard checks only four exact values, which are Apache's defaults. WebKitGTK checks `text/plain` with any parameters.",
			},
			If:   func(s *rules.State) bool { return s.MarkLabel(s.Label == plainText && !s.Flags[capitals]) },
			Then: rules.Action{Explain: "Servers send that type for files that they do not know, so the body is checked for being text.", Enter: textOrBinary()},
			Else: rules.Action{Explain: "Only `text/plain`, written in lower case, is checked for being text."},
		},
		&rules.Rule{
			Box:  "An XML type?",
			Step: &trace.Decl{ID: "markup-label", Topic: trace.TopicMarkupLabel, Question: "Is it sent as an XML type?", Section: snifferSource},
			If: func(s *rules.State) bool {
				return s.MarkLabel(s.Flags[xmlSuffix] || s.Label == "text/xml" || s.Label == "application/xml")
			},
			Then: rules.Action{Explain: "An XML type is always trusted.", Because: "the server sent it as {label}, and an XML type is always trusted", Enter: keep},
			Else: rules.Action{Explain: "That would be `text/xml`, `application/xml` or a type that ends in `+xml`."},
		},
		&rules.Rule{
			Box: "Sent as HTML?",
			Step: &trace.Decl{
				ID: "html-label", Question: "Is it sent as `text/html`?", Section: snifferSource,
				Departure: "The standard trusts `text/html`. Its test for feeds was dropped.",
			},
			If:   rules.LabelEquals(html),
			Then: rules.Action{Explain: "Feeds are often sent as HTML, so the body is checked for being one.", Enter: feedOrHTML},
			Else: rules.Action{Explain: "Only that type is checked for being a feed."},
		},
		&rules.Rule{
			Box: "An image type?",
			Step: &trace.Decl{
				ID: "image-label", Topic: trace.TopicImageLabel, Question: "Is it sent as an image?", Section: snifferSource,
				Departure: "The standard asks only about image types that the browser supports.",
			},
			If:   rules.LabelIs(func(essence string) bool { return strings.HasPrefix(essence, "image/") }),
			Then: rules.Action{Explain: "A signature may turn it into another image type, but never into a page.", Enter: rules.NewFlow(sniffImage())},
			Else: rules.Action{Explain: "Only a type that starts with `image/` is checked against the image signatures."},
		},
		&rules.Rule{
			Box: "An audio or video type?",
			Step: &trace.Decl{
				ID: "media-label", Topic: trace.TopicMediaLabel, Question: "Is it sent as audio or video?", Section: snifferSource,
				Departure: "The standard asks only about audio and video types that the browser supports. It also knows AVI, and MP3 with no tag.",
			},
			If:   rules.LabelIs(mediatype.AudioOrVideo.Has),
			Then: rules.Action{Explain: "A signature may turn it into another audio or video type, but never into a page.", Enter: rules.NewFlow(sniffMedia(), sniffMP4)},
			Else: rules.Action{Explain: "That would be `application/ogg`, or a type that starts with `audio/` or `video/`."},
		},
		&rules.Rule{
			Box:  "Keep the declared type",
			Step: &trace.Decl{ID: "label-stands", Question: "Keep the declared type", Task: true, Section: snifferSource},
			Do: func(s *rules.State) {
				text := "the server sent it as {label}, so the body is not looked at"
				if strings.HasPrefix(s.Label, "image/") || mediatype.AudioOrVideo.Has(s.Label) {
					text = "the server sent it as {label}, and no signature says otherwise"
				}
				s.MarkLabel(true)
				s.Because(text)
			},
			Then: rules.Action{Explain: "Nothing has replaced {label}, so it stands.", Assume: rules.Label, Enter: keep},
		},
	)
})

// keep ends the stage with the declared type, as WebKit then reads it.
var keep = rules.NewFlow(firstWord.In("Read it once more"), byExtension, &rules.Rule{Then: rules.Action{Leave: true}})

func hasUnknownType(s *rules.State) bool {
	return edition.LacksType(s, edition.IsUnknown(s.Label), "WebKitGTK finds no usable type in the Content-Type")
}

func maySniffPages(s *rules.State) bool { return !s.NoSniff }

var sniffMP4 = rules.Sniffs("", mp4)

func sniffImage() *rules.Rule { return rules.Sniffs("Image signatures", imageTable()) }
func sniffMedia() *rules.Rule { return rules.Sniffs("Audio and video", mediaTable()) }

// signatures is every signature, in libsoup's order.
var signatures = rules.Once(func() *rules.Flow {
	return rules.NewFlow(
		rules.Sniffs("HTML, XML and PDF", scriptableTable()).When(maySniffPages),
		rules.Sniffs("", looseDoctype).When(maySniffPages),
		rules.Sniffs("PostScript and text", plainTable()),
		sniffImage(), sniffMedia(), sniffMP4,
	)
})

// unknown is the rules for a response with no type.
func unknown() *rules.Flow {
	return rules.NewFlow(
		&rules.Rule{
			Box:  "May it be a page?",
			Step: &trace.Decl{ID: "sniff-scriptable", Topic: trace.TopicScriptable, Question: "May it be sniffed as HTML, XML or PDF?", Section: snifferSource},
			If:   maySniffPages,
			Then: rules.Action{Explain: "nosniff is not set, so every signature is tried."},
			Else: rules.Action{
				Explain: "nosniff is set, so the signatures of types that can hold script are left out.",
				Because: "nosniff rules out HTML, XML and PDF",
			},
		},
		&rules.Rule{Then: rules.Action{Enter: signatures()}},
		edition.TextUnlessBinary(binaryByte, "no signature matches, but there is a binary byte at offset {n}", "the first 512 bytes look like text"),
	)
}

// textOrBinary is the rules for text/plain.
func textOrBinary() *rules.Flow {
	return rules.NewFlow(
		rules.Sniffs("Text or binary", signature.NewTable("bom", "byte order mark", snifferSource, signature.UTF16BE, signature.UTF16LE, signature.UTF8)),
		&rules.Rule{
			Probe: binaryByte,
			Then:  rules.Action{Explain: "So this is not taken for text.", Because: "this `text/plain` body has a binary byte at offset {n}"},
			Else: rules.Action{
				Explain: "The type stays {type}.",
				Because: "it is sent as `text/plain`, and its first 512 bytes look like text",
				Decide:  rules.Fixed(plainText),
			},
		},
		&rules.Rule{
			Box: "May it be a page?",
			Step: &trace.Decl{
				ID: "binary-scriptable", Topic: trace.TopicScriptable, Question: "May it be sniffed as HTML, XML or PDF?", Section: snifferSource,
				Departure: "The standard never lets `text/plain` become a type that can hold script.",
			},
			If: rules.Yes,
			Then: rules.Action{
				Explain: "libsoup now tries every signature, as if no type had been sent. A note in its source says that those of pages should be left out " +
					"here, but neither 3.2.3 nor the 3.7.1 in development does so. Only nosniff prevents this.",
				Because: "WebKitGTK then tries every signature",
				Enter:   signatures(),
			},
		},
		&rules.Rule{
			Box:  "Binary data",
			Step: &trace.Decl{ID: "binary-stands", Question: "Take it for binary data", Task: true, Section: snifferSource},
			Then: rules.Action{Explain: "No signature matches, so the type is {type}.", Because: "none matches", Decide: rules.Fixed(octetStream)},
		},
	)
}

var feedOrHTML = rules.NewFlow(&rules.Rule{
	Box: "A feed?", Probe: feed,
	Then: rules.Action{Explain: "The type is {type}. " + feedVersions, Decide: rules.Found},
	Else: rules.Action{Explain: "The type stays {type}.", Because: "the server sent it as `text/html`, and it is not a feed", Decide: rules.Fixed(html)},
})

const feedVersions = "Versions differ only where the first element is cut off at byte 512: libsoup 3.2.3 may compare past the bytes " +
	"that it has read, and 3.7.1 stops there, as these rules do."
