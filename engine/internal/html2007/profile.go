// Package html2007 is section 4.7 of the HTML 5 draft, as Dan Connolly's Internet-Draft of 17 August 2007 carries it.
package html2007

import (
	"slices"

	"github.com/mimescope/mimescope/engine/internal/edition"
	"github.com/mimescope/mimescope/engine/internal/label"
	"github.com/mimescope/mimescope/engine/internal/outcome"
	"github.com/mimescope/mimescope/engine/internal/rules"
	"github.com/mimescope/mimescope/engine/internal/signature"
	"github.com/mimescope/mimescope/engine/model"
	"github.com/mimescope/mimescope/engine/trace"
)

func section(label string) trace.Section { return trace.Section{Label: "HTML 5 draft " + label} }

// Profile is the rules.
var Profile = &rules.Profile{
	Info: model.ProfileInfo{
		ID: model.HTML2007, Name: "HTML5 2007", Kind: model.KindStandard, Historical: true,
		Summary:  "The HTML 5 draft's early rules, with ten signatures, a test for feeds, and no nosniff.",
		Revision: "draft-connolly-html5-type-sniffing-00, 17 August 2007",
		Window:   512,
		Headers:  []string{model.ContentType, model.ContentEncoding, model.ContentDisposition},
		Options:  []model.Option{model.OptionSource},
	},
	Document: func() rules.Program { return rules.Program{metadata(), document(), outcome.Document} },
}

var (
	rulingSeveral = trace.Ruling{ID: "E-2007-5", Text: "The draft does not cover several Content-Type lines. We take the last, as the later editions do."}
	rulingAside   = trace.Ruling{ID: "E-2007-4", Text: "An editor's aside wonders about sniffing `*/*` and values with no slash. " +
		"We keep `*/*` as a type, and take a value with no slash as no type."}
	rulingBytes = trace.Ruling{ID: "E-2007-7", Text: "A byte order mark counts only in a body of four bytes or more, `FE FF` is also " +
		"called UTF-32LE, and `0B` is not binary. We follow the bytes as written."}
)

var syntax = label.Tokens([]trace.Ruling{rulingAside}, nil)

func metadata() *rules.Flow {
	return rules.NewFlow(
		syntax.LastLine(section("§4.7.5"), rulingSeveral),
		syntax.System(section("§4.7.5"), false),
		label.CharsetRule,
		// The label with UTF-8, which is the last, came later.
		edition.ApacheLabel(section("§4.7, step 1"), edition.ApacheLabels[:3], rulingSeveral),
		rules.ReadWindow("window", section("§4.7.1, steps 1 and 2")),
	)
}

func document() *rules.Flow {
	step := func(number string) trace.Section { return section("§4.7, step " + number) }
	marks, binary := byteOrderMarks(), signature.NewBinary("binary", section("§4.7.1, steps 4 and 5"), "\t\n\v\f\r\x1B", rulingBytes)
	signatures := signature.NewTable("unknown", "signature", section("§4.7.2, step 3"), unknownRows()...)
	apache := edition.ApacheGuess(step("1"), rules.NewFlow(marks, edition.ReallyText(binary)))
	encoded := contentEncoding(apache.Box, step("1"))
	apache.Box, apache.Else.Explain = "", "Only Apache's three default values are checked, and only with no Content-Encoding."
	feed := signature.NewFeed("feed", section("§4.7.4"), signature.FeedOptions{
		Spaces: edition.EarlyFeedSpaces, AttributesOnly: true,
		Comment:     []trace.Ruling{{ID: "E-2007-3", Text: "As written, the search for a comment's end never repeats. We move on a byte and look again."}},
		Instruction: []trace.Ruling{edition.RulingInstructionEnd("E-2007-2")},
		Namespaces: []trace.Ruling{{ID: "E-2007-6", Text: "The draft only sketches this step. We want two attributes whose names start " +
			"with `xmlns`, with the two addresses as their quoted values, in either order."}},
	})
	images := signature.NewTable("image", "image signature", section("§4.7.3"), edition.EarlyImages()...)
	return rules.NewFlow(
		encoded,
		apache,
		missingLabel(step("2"), rules.NewFlow(rules.Sniffs("Signatures", signatures), marks, edition.Unmatched(binary))),
		edition.XMLLabel(step("3")),
		edition.ImageLabel(step("4"), section("§4.7.3"), rules.Sniffs("Image signatures", images)),
		edition.HTMLLabel("Sent as HTML?", step("5"), feed),
		edition.LabelStands(step("6")),
	)
}

func contentEncoding(box string, section trace.Section) *rules.Rule {
	return &rules.Rule{
		Box: box,
		Step: &trace.Decl{
			ID: "apache.encoding", Question: "Is there a Content-Encoding header?", Section: section,
			Departure: "No later edition looks at Content-Encoding.",
		},
		Only: func(s *rules.State) bool { return s.Apache },
		If: func(s *rules.State) bool {
			if !s.MarkFirst(model.ContentEncoding, trace.Matched) {
				return false
			}
			s.Apache = false
			s.Step.Set("check-for-apache-bug flag", "unset")
			return true
		},
		Then: rules.Action{
			Explain: "With such a header, whatever its value, even Apache's default Content-Type is trusted.",
			Because: "a Content-Encoding header turns off the check of Apache's defaults",
		},
		Else: rules.Action{Explain: "With such a header, the Content-Type would be trusted."},
	}
}

func missingLabel(section trace.Section, signatures *rules.Flow) *rules.Rule {
	rule := edition.UnknownLabel(section, signatures)
	rule.Box, rule.Step.Question = "Type missing?", "Is the type missing?"
	rule.If = func(s *rules.State) bool {
		if s.Label == "*/*" {
			s.Step.Rule(rulingAside)
		}
		return edition.LacksType(s, s.Label == "", edition.NoUsableType)
	}
	rule.Else.Explain = "The declared type is {label}. Only a missing type makes the browser guess from the body's first bytes: " +
		"unlike in later editions, even `unknown/unknown` counts as a type."
	return rule
}

func byteOrderMarks() *rules.Rule {
	return rules.Sniffs("Byte order marks", signature.NewTable("bom", "byte order mark", section("§4.7.1, step 3"),
		slices.Insert(edition.ByteOrderMarks(4, rulingBytes), 2, signature.Row{
			Key: "utf-32be", Name: "a UTF-32BE byte order mark", Pattern: signature.Exact("\x00\x00\xFE\xFF"), Type: "text/plain",
			Departure: "No later edition has this row.",
		})...))
}

func unknownRows() []signature.Row {
	var rows []signature.Row
	for _, opener := range []string{"<!DOCTYPE HTML", "<HTML", "<SCRIPT"} {
		row := signature.Opener(opener)
		row.Note = "It must stand at the very start, with no whitespace ahead of it, and anything may follow."
		row.Departure = "Since 2010 whitespace may come first, and a space or `>` must follow."
		rows = append(rows, row)
	}
	rows = slices.Concat(rows, []signature.Row{signature.PDF, signature.PostScript}, edition.EarlyImages())
	for i, row := range rows {
		rows[i] = row.Ruled(trace.Ruling{ID: "E-2007-1", Text: "The draft skips a row when the body is longer than its pattern, " +
			"where it means shorter. We skip it when the body is shorter."})
	}
	return rows
}
