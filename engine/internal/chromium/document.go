package chromium

import (
	"slices"
	"strings"

	"github.com/mimescope/mimescope/engine/internal/browser"
	"github.com/mimescope/mimescope/engine/internal/edition"
	"github.com/mimescope/mimescope/engine/internal/rules"
	"github.com/mimescope/mimescope/engine/internal/signature"
	"github.com/mimescope/mimescope/engine/trace"
	"github.com/mimescope/mimescope/internal/ascii"
	"github.com/mimescope/mimescope/internal/httpstatus"
)

// documentType is the stage that finds the type of a page or frame.
func documentType() *rules.Flow {
	return rules.NewFlow(
		bodiless,
		&rules.Rule{
			Box: "Sent as a feed?",
			Step: &trace.Decl{
				ID: "feed-label", Question: "Is it sent as an RSS or Atom feed?", Section: loaderSource,
				Departure: "The standard keeps a feed's declared type, like every XML type.",
			},
			If: rules.LabelIs(isFeed),
			Then: rules.Action{
				Explain: "Chromium has no viewer for feeds. It shows their source, with or without nosniff.",
				Because: "Chromium replaces the feed type {label} with {type}",
				Decide:  rules.Fixed(plainText),
			},
			Else: rules.Action{Explain: "Such a type would be replaced with `text/plain`. The declared type is {label}."},
		},
		&rules.Rule{
			Box: "A type it trusts?",
			Step: &trace.Decl{
				ID: "believed-label", Question: "Is the declared type trusted as it is?", Section: snifferSource,
				Departure: "The standard lets the body correct an image, audio or video type. Chromium keeps those, and leaves it to the decoder.",
			},
			If: rules.LabelIs(func(essence string) bool { return !isChecked(essence) }),
			Then: rules.Action{
				Explain: "Chromium checks only a missing or unknown type, `text/plain`, `application/octet-stream`, plain XML and Office types. " +
					"Under {label} the body is not looked at, and nosniff makes no difference.",
				Because: "the declared type {label} is trusted whatever the body holds",
				Decide:  rules.Label,
			},
			Else: rules.Action{Explain: "Chromium checks a missing or unknown type, `text/plain`, `application/octet-stream`, plain XML and " +
				"Office types against the body. The declared type is {label}."},
		},
		&rules.Rule{
			Box: "nosniff?",
			Step: &trace.Decl{
				ID: "keep-label", Topic: trace.TopicKeepLabel, Question: "Does nosniff keep the declared type?", Section: snifferSource,
				Departure: "Where the type is missing or unknown, the standard still tries the harmless signatures under nosniff. Chromium tries none.",
			},
			If:   func(s *rules.State) bool { return s.NoSniff },
			Then: rules.Action{Explain: "With nosniff set, the body is not looked at.", Enter: unsniffed()},
			Else: rules.Action{Explain: "nosniff is not set, so the body is looked at."},
		},
		&rules.Rule{
			Box:  "Type missing or unknown?",
			Step: &trace.Decl{ID: "unknown-label", Topic: trace.TopicUnknownLabel, Question: "Is the type missing or unknown?", Section: snifferSource},
			If: func(s *rules.State) bool {
				return edition.LacksType(s, edition.IsUnknown(s.Label), edition.NoUsableType)
			},
			Then: rules.Action{Explain: "The response has no usable type, so the browser sniffs: it guesses the type from the body's first bytes.", Enter: unknown()},
			Else: rules.Action{Explain: "The declared type is {label}. Only a missing or unknown one lets the body's first bytes make it HTML."},
		},
		&rules.Rule{
			Box: "Sent as text/plain?",
			Step: &trace.Decl{
				ID: "text-label", Topic: trace.TopicTextOrBinary, Question: "Is it sent as `text/plain`?", Section: snifferSource,
				Departure: "The standard checks only four exact spellings that Apache sent, and then gives only text or a download. " +
					"Chromium checks every `text/plain`, and may find an image, audio, video or a PDF.",
			},
			If: rules.LabelEquals(plainText),
			Then: rules.Action{
				Explain: "Servers send that type for files that they do not know, so the browser checks whether the body really is text. This never gives HTML or XML.",
				Because: "Chromium checks every `text/plain` body for binary bytes",
				Enter:   textOrBinary(),
			},
			Else: rules.Action{Explain: "The declared type is {label}."},
		},
		&rules.Rule{
			Box:  "Sent as plain XML?",
			Step: &trace.Decl{ID: "xml-label", Topic: trace.TopicMarkupLabel, Question: "Is it sent as plain XML?", Section: snifferSource},
			If:   rules.LabelIs(isBareXML),
			Then: rules.Action{
				Explain: "The body may narrow {label} to the type of a feed. Either way it stays an XML document.",
				Because: "the server sent it as {label}",
				Enter: rules.NewFlow(
					&rules.Rule{Box: "A feed?", Probe: feedProbe(), Window: 300, Then: rules.TakeFound},
					labelStands("xml-label.stands", "that type is kept, as the body is no feed")),
			},
			Else: rules.Action{Explain: "The declared type is neither `text/xml` nor `application/xml`."},
		},
		&rules.Rule{
			Box: "Office or octet-stream",
			Step: &trace.Decl{
				ID: "office-label", Question: "Is it sent as an Office file?", Section: snifferSource, Unobserved: true,
				Departure: "The standard keeps Office types and `application/octet-stream` as they are.",
			},
			If: rules.LabelIs(browser.IsOffice),
			Then: rules.Action{
				Explain: "The body must confirm that. Either way the file is downloaded.",
				Because: "the server sent it as {label}",
				Enter:   office(),
			},
			Else: rules.Action{
				Explain: "That leaves `application/octet-stream`, which is always downloaded. Only the type of the saved file can change, and only by the URL's extension.",
				Because: "the server sent it as {label}",
				Enter:   rules.NewFlow(append(slices.Clip(byExtension()), labelStands("octet-stream.stands", "that type always asks for a download"))...),
			},
		},
	)
}

// bodiless keeps the bytes of a response that has no body from the signatures. Its type still matters, since a
// download is begun even for an empty file.
var bodiless = &rules.Rule{
	Box:  "Read the headers",
	Step: &trace.Decl{ID: "bodiless", Question: "Find the type without a body", Task: true, Section: loaderSource},
	Only: func(s *rules.State) bool { return httpstatus.RulesOutBody(s.Case.Status) },
	Do: func(s *rules.State) {
		if s.Type = s.Label; s.Label == "" || (edition.IsUnknown(s.Label) && !s.NoSniff) {
			s.Type = plainText
		}
		browser.ExplainStatus(s)
		s.Step.Answered(trace.Info, rules.TypeValue(s.Type)).Set(trace.ComputedType, rules.TypeValue(s.Type))
	},
	Then: rules.Action{Explain: "Such a response has no body to look at, so the type is {type}.", Because: "the type is {type}", Leave: true},
}

func unsniffed() *rules.Flow {
	return rules.NewFlow(&rules.Rule{
		Box:  "Keep the declared type",
		Step: &trace.Decl{ID: "keep-label.present", Question: "Is there a declared type to keep?", Section: loaderSource},
		If: func(s *rules.State) bool {
			if s.Label == "" {
				edition.BecauseNoType(s, edition.NoUsableType)
			}
			return s.MarkLabel(s.Label != "")
		},
		Then: rules.Action{
			Explain: "The declared type {label} is kept.",
			Because: "the server sent it as {label} with nosniff, so the body is not looked at",
			Decide:  rules.Label,
		},
		Else: rules.Action{
			Explain: "No type is declared, and nosniff forbids guessing one, so Chromium falls back on {type}.",
			Because: "nosniff forbids guessing one, so Chromium takes it as {type}",
			Decide:  rules.Fixed(plainText),
		},
	})
}

func labelStands(id, because string) *rules.Rule {
	return edition.Keep(id, snifferSource, "No other signature is tried under {label}, so that type is kept.", because)
}

var binaryByte = signature.NewBinary("binary", snifferSource, signature.TextControls)

// unknown tries every signature. Chromium settles text or binary first and lets a signature overrule that, which
// comes to the same.
func unknown() *rules.Flow {
	return rules.NewFlow(slices.Concat(
		[]*rules.Rule{{Box: "Markup signatures", Probe: markupTable(), Window: 512, Then: rules.TakeFound}},
		byExtension(),
		[]*rules.Rule{
			rules.Sniffs("File signatures", fileTable()),
			byteOrderMarks("the body starts with a byte order mark, behind which no tag is looked for"),
			edition.Unmatched(binaryByte),
		},
	)...)
}

func byteOrderMarks(because string) *rules.Rule {
	return &rules.Rule{
		Box: "Byte order marks", Probe: bomTable(),
		Then: rules.Action{Explain: "Such a mark makes it {type}, whatever follows.", Because: because, Decide: rules.Found},
	}
}

func textOrBinary() *rules.Flow {
	return rules.NewFlow(slices.Concat(
		[]*rules.Rule{
			byteOrderMarks("this one starts with a byte order mark, which counts as text"),
			{
				Box: "Text or binary", Probe: binaryByte,
				Then: rules.Action{
					Explain: "One is enough to set the declared type aside: the type is {type}, unless a signature names a better one.",
					Because: "this body has one at offset {n}",
					Assume:  rules.Found,
				},
				Else: rules.Action{Explain: "The declared type is kept.", Because: "this body has none in the bytes read", Decide: rules.Label},
			},
		},
		byExtension(),
		[]*rules.Rule{{Box: "File signatures", Probe: fileTable(), Then: rules.TakeFound, Else: rules.Action{Explain: "The type stays {type}.", Leave: true}}},
	)...)
}

func office() *rules.Flow {
	return rules.NewFlow(
		&rules.Rule{
			Box: "Office signatures", Probe: officeTable("office-label.signature", "application/x-cfb", "application/zip"),
			Then: rules.Action{Explain: "The declared type {label} is kept.", Because: "the body starts like an Office file", Decide: rules.Label},
		},
		&rules.Rule{
			Probe: officeLengthProbe(), Then: rules.TakeFound,
			Else: rules.Action{Explain: "The declared type {label} is kept.", Because: "the body is too short to check", Decide: rules.Label},
		},
	)
}

// byExtension is the rules that apply only to a URL with a certain ending. They pick among types that are all downloaded.
var byExtension = rules.Once(func() []*rules.Rule {
	return []*rules.Rule{
		{
			Box: "By the URL's extension", Probe: extensionTable(), Then: byEnding(".crx"),
			Only: func(s *rules.State) bool { return strings.HasSuffix(browser.Path(s), ".crx") },
		},
		officeEnding("word", ".doc", "application/msword", browser.OpenXMLDocument),
		officeEnding("excel", ".xls", "application/vnd.ms-excel", browser.OpenXMLSheet),
		officeEnding("powerpoint", ".ppt", "application/vnd.ms-powerpoint", browser.OpenXMLSlides),
	}
})

func byEnding(endings string) rules.Action {
	return rules.Action{Explain: "The URL ends in " + endings + ", and together they make the type {type}.", Decide: rules.Found}
}

func officeEnding(id, ending, older, newer string) *rules.Rule {
	newerEnding := ending + "x"
	return &rules.Rule{
		Probe: officeTable(id, older, newer), Then: byEnding(ending + " or " + newerEnding),
		Only: func(s *rules.State) bool {
			path := browser.Path(s)
			last := path[max(strings.LastIndexByte(path, '.'), 0):]
			return ascii.EqualFold(last, ending) || ascii.EqualFold(last, newerEnding)
		},
	}
}
