// Package encoding is the second sniff: the rules by which a page or text gets its character encoding, once its
// type is known. They are programs of their own, which a run that asks only for the type never enters.
//
// It decodes nothing, and does not imitate the detectors with which browsers guess.
package encoding

import (
	"github.com/mimescope/mimescope/engine/internal/rules"
	"github.com/mimescope/mimescope/engine/model"
	"github.com/mimescope/mimescope/engine/trace"
	"github.com/mimescope/mimescope/internal/mediatype"
)

// RulesOf gives a profile's rules for the encoding, or nil if it has none.
func RulesOf(profile model.ProfileID) *rules.Flow {
	switch profile {
	case model.WHATWG:
		return standard()
	case model.Chromium:
		return chromium()
	case model.Firefox:
		return firefox()
	case model.WebKit:
		return webkit()
	case model.HTML2007:
		return draft2007()
	default:
		return nil
	}
}

func html(anchor, label string) trace.Section {
	return trace.Section{Label: "HTML: " + label, URL: "https://html.spec.whatwg.org/multipage/parsing.html#" + anchor}
}

var (
	sniffingSection = html("encoding-sniffing-algorithm", "the encoding sniffing algorithm")
	prescanSection  = html("prescan-a-byte-stream-to-determine-its-encoding", "prescan a byte stream")
	changeSection   = html("changing-the-encoding-while-parsing", "changing the encoding while parsing")

	prescan = &search{
		reading: reading{bytewise: true},
		steps: newSearchSteps(&trace.Decl{
			ID: "encoding.meta", Question: "Does the prescan find a `<meta>` with an encoding?", Section: prescanSection,
		}),
		method: "The prescan is a quick look through the first 1,024 bytes, before the page is parsed.",
	}
	parser = rules.Once(func() *search {
		return &search{
			reading: reading{inParser: true}, syntax: metaSyntax{fallsBack: true},
			steps: newSearchSteps(&trace.Decl{
				ID: "encoding.parser", Question: "Does the parser meet a `<meta>` with an encoding?", Section: changeSection,
			}),
			method: "Until the parser meets such a `<meta>`, anywhere in the page, the encoding is only tentative.",
		}
	})
)

var standard = rules.Once(func() *rules.Flow {
	return program(
		missingBody,
		byteOrderMark(sniffingSection),
		charsetParameter(headerSyntax{charsetByFetch, ForLabel}, sniffingSection),
		wideOpening(prescanSection, isMarkup),
		tentative(metaSearch(prescan)),
		tentative(xmlDeclaration(html("concept-get-xml-encoding-when-sniffing", "get an XML encoding"), isMarkup).When(undecided)),
		cssCharset(trace.Section{Label: "CSS Syntax §3.2", URL: "https://drafts.csswg.org/css-syntax/#input-byte-stream"}),
		&rules.Rule{Box: "A meta while parsing?", Only: forBody(isHTML), Probe: parser(), Then: rules.Action{Enter: changeEncoding()}},
		cutShort(parser()),
		unreadDeclaration(isMarkupOrCSS),
		&rules.Rule{Only: func(s *rules.State) bool { return !undecided(s) }, Then: rules.Action{Leave: true}},
		defaultsToUTF8("encoding.default", trace.Section{Label: "XML §4.3.3", URL: "https://www.w3.org/TR/xml/#charencoding"},
			mediatype.XML.Has, "An XML document that declares no encoding is UTF-8. A `<meta>` has no effect in it."),
		defaultsToUTF8("encoding.json", trace.Section{Label: "RFC 8259 §8.1", URL: "https://www.rfc-editor.org/rfc/rfc8259#section-8.1"},
			mediatype.JSON.Has, "JSON is UTF-8, and needs no declaration."),
		guess(sniffingSection,
			"Otherwise the browser may guess from the bytes, or use a default that goes by the user's language.",
			"For most languages that is windows-1252, in which the UTF-8 text `café` reads `cafÃ©`."),
	)
})

func isMarkupOrCSS(essence string) bool { return isMarkup(essence) || isCSS(essence) }

// tentative makes a rule part of the prescan, whose answer the parser may still change.
func tentative(rule *rules.Rule) *rules.Rule {
	rule.Window, rule.Then.Encoding.Tentative = model.PrescanWindow, true
	return rule
}

func changeEncoding() *rules.Flow {
	return rules.NewFlow(&rules.Rule{
		Box:  "Change the encoding?",
		Only: func(s *rules.State) bool { return s.Hit.Type == s.Encoding.Name },
		Then: rules.Action{Explain: "That is the encoding in use already, so it is now certain.", Leave: true},
	}, &rules.Rule{
		Then: rules.Action{
			Explain:  "The prescan did not find this, so the browser may have to load the page again. Browsers stop searching sooner than the standard does.",
			Encoding: found(model.EncodingFromMeta),
		},
	})
}

var draft2007 = rules.Once(func() *rules.Flow {
	return program(
		&rules.Rule{
			Box: "charset parameter?",
			Step: &trace.Decl{
				ID: "encoding.header", Question: "Does the Content-Type name an encoding?", Section: trace.Section{Label: "HTML 5 draft §4.7.5"},
				Departure: "Today `charset` may be any parameter, in any letter case, and a byte order mark overrides it.",
			},
			If:     func(s *rules.State) bool { return s.OverHTTP() && headerSyntax{charsetOf2007, ForLabel}.names(s) },
			Window: model.PrescanWindow,
			Then: rules.Action{
				Explain:  "The draft extracts the label while it reads the headers. The name given here is today's.",
				Encoding: found(model.EncodingFromHeader),
			},
			Else: rules.Action{
				Explain:  "This section of the draft looks for an encoding only in an HTTP Content-Type.",
				Encoding: rules.Settle{Source: model.EncodingBeyondRules},
			},
		},
	)
})
