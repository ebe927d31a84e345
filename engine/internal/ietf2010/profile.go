// Package ietf2010 is draft-abarth-mime-sniff-04, "Media Type Sniffing", of 26 January 2010.
package ietf2010

import (
	"github.com/mimescope/mimescope/engine/internal/edition"
	"github.com/mimescope/mimescope/engine/internal/label"
	"github.com/mimescope/mimescope/engine/internal/outcome"
	"github.com/mimescope/mimescope/engine/internal/rules"
	"github.com/mimescope/mimescope/engine/internal/signature"
	"github.com/mimescope/mimescope/engine/model"
	"github.com/mimescope/mimescope/engine/trace"
)

const address = "https://datatracker.ietf.org/doc/html/draft-abarth-mime-sniff-04"

// section names a numbered section, and a place within it such as ", step 2".
func section(number, place string) trace.Section {
	return trace.Section{Label: "Media Type Sniffing §" + number + place, URL: address + "#section-" + number}
}

// Profile is the rules.
var Profile = &rules.Profile{
	Info: model.ProfileInfo{
		ID: model.IETF2010, Name: "IETF 2010", Kind: model.KindStandard, Historical: true,
		Summary:  "Barth and Hickson's Internet-Draft, which marks each signature as safe or scriptable and knows no nosniff.",
		Revision: "draft-abarth-mime-sniff-04, 26 January 2010",
		URL:      address,
		Window:   512,
		Headers:  []string{model.ContentType, model.ContentDisposition},
		Options:  []model.Option{model.OptionSource, model.OptionStrict},
	},
	Document: func() rules.Program { return rules.Program{metadata, webPages(), outcome.Document} },
}

var syntax = label.Tokens(nil, []trace.Ruling{{ID: "E-2010-7", Text: "The draft never says that parameters are dropped before " +
	"types are compared. We drop them, but for the comparison with Apache's defaults."}})

var metadata = rules.NewFlow(
	syntax.LastLine(section("2", "")),
	syntax.System(section("2", ""), false),
	edition.ApacheLabel(section("3", ", step 2"), edition.ApacheLabels),
	rules.ReadWindow("window", section("4", ", steps 1 and 2")),
)

// webPages is the main algorithm.
func webPages() *rules.Flow {
	step := func(number string) trace.Section { return section("3", ", step "+number) }
	apache := edition.ApacheGuess(step("2"), textOrBinary())
	apache.Then.Explain = "The Content-Type is one of Apache's defaults, so the browser checks whether the body really is text. This can give text, " +
		"a type that the table marks as safe, or a download, and never a page."
	feed := signature.NewFeed("feed", section("7", ""), signature.FeedOptions{
		SkipBOM: true, Spaces: edition.EarlyFeedSpaces,
		Instruction: []trace.Ruling{edition.RulingInstructionEnd("E-2010-1")},
		Namespaces: []trace.Ruling{{ID: "E-2010-6", Text: "The draft gives up on any read past the end, and looks 43 bytes ahead, " +
			"so it could miss a namespace near the end. We let such a comparison simply fail."}},
	})
	images := signature.NewTable("image", "image signature", section("6", ""), imageRows()...)
	return rules.NewFlow(
		strict(step("1")),
		apache,
		edition.UnknownLabel(section("3", ", steps 3 and 4"), unknown()),
		edition.XMLLabel(step("5")),
		edition.ImageLabel(step("6"), section("6", ""), svgLabel(), rules.Sniffs("Image signatures", images)),
		edition.HTMLLabel("Sent as HTML?", step("7"), feed),
		edition.LabelStands(step("8")),
	)
}

func strict(section trace.Section) *rules.Rule {
	return &rules.Rule{
		Box:  "Set never to sniff?",
		Step: &trace.Decl{ID: "strict", Question: "Is the browser set to obey the official type strictly?", Section: section},
		If:   func(s *rules.State) bool { return s.MarkLabel(s.Case.Strict) },
		Then: rules.Action{
			Explain: "Nothing is sniffed, even if there is no Content-Type: the declared type is kept, which this draft calls the official type. It is {label}.",
			Because: "the browser is set to obey the official type, which is {label}",
			Decide:  rules.Label,
		},
		Else: rules.Action{Explain: "The draft lets a browser be set never to sniff. That is the browser's choice: a server cannot ask for it, as nosniff is not part of these rules."},
	}
}

func svgLabel() *rules.Rule {
	return &rules.Rule{
		Box: "Sent as SVG?",
		Step: &trace.Decl{
			ID: "image-label.svg", Question: "Is it sent as SVG?", Section: section("6", ""),
			Rulings: []trace.Ruling{{ID: "E-2010-8", Text: "The answer is always no: SVG is an XML type, and an earlier step has kept those."}},
		},
		If:   rules.LabelEquals("image/svg+xml"),
		Then: rules.Action{Explain: "SVG has no signature, so {label} is kept.", Because: "SVG is never sniffed", Decide: rules.Label},
		Else: rules.Action{Explain: "SVG has no signature and would be kept. {label} is checked against the image signatures."},
	}
}

func unknown() *rules.Flow {
	return rules.NewFlow(
		rules.Sniffs("Signatures", signature.NewTable("unknown", "signature", section("5", ", step 3"), unknownRows()...)),
		edition.Unmatched(signature.NewBinary("binary", section("5", ", steps 4 and 5"), signature.TextControls)),
	)
}

func textOrBinary() *rules.Flow {
	return rules.NewFlow(
		rules.Sniffs("Byte order marks", signature.NewTable("bom", "byte order mark", section("4", ", step 3"), edition.ByteOrderMarks(3)...)),
		textUnlessBinary(),
		rules.Sniffs("Safe signatures", signature.NewTable("safe", "safe signature", section("4", ", step 5"), safeRows()...)),
		&rules.Rule{
			Box:  "Unknown binary data",
			Step: &trace.Decl{ID: "apache.unmatched", Question: "Take it as binary data of no known kind", Task: true, Section: section("4", ", step 6")},
			Then: rules.Action{
				Explain: "The body is not text and matches no safe signature, so the type is {type}.",
				Because: "it matches no safe signature",
				Decide:  rules.Fixed("application/octet-stream"),
			},
		},
	)
}

// textUnlessBinary goes on after a binary byte, where the other editions stop.
func textUnlessBinary() *rules.Rule {
	rule := edition.ReallyText(signature.NewBinary("apache.binary", section("4", ", step 4"), signature.TextControls))
	rule.Then = rules.Action{
		Explain: "So the body is not text, and the signatures that the table marks as safe are tried. The scriptable ones are left out: " +
			"a file served as text must never become a page.",
		Because: "the body has a binary byte at offset {n}",
	}
	return rule
}
