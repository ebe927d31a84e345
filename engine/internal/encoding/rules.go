package encoding

import (
	"strings"

	"github.com/mimescope/mimescope/engine/internal/record"
	"github.com/mimescope/mimescope/engine/internal/rules"
	"github.com/mimescope/mimescope/engine/model"
	"github.com/mimescope/mimescope/engine/trace"
	"github.com/mimescope/mimescope/internal/mediatype"
)

// program hangs the rules under one box of the profile's diagram, and under a step that leads into them.
func program(list ...*rules.Rule) *rules.Flow {
	return rules.NewFlow(&rules.Rule{
		Box:    "Which encoding?",
		Step:   &trace.Decl{ID: "encoding", Question: "Does it need a character encoding?", Section: rules.Ours},
		Do:     func(s *rules.State) { s.Step.Holds(true) },
		Window: model.PrescanWindow,
		Then: rules.Action{
			Explain: "The type is settled. To show a page or text, the browser must also know which encoding turns its bytes into characters.",
			Enter:   rules.NewFlow(list...),
		},
	})
}

// forBody limits a rule to the types that pass a test, and to cases that have a body to look at.
func forBody(types func(essence string) bool) func(*rules.State) bool {
	return func(s *rules.State) bool { return !s.Case.BodyMissing && types(s.Type) }
}

func anyType(string) bool           { return true }
func isHTML(essence string) bool    { return essence == "text/html" }
func isCSS(essence string) bool     { return essence == "text/css" }
func isMarkup(essence string) bool  { return isHTML(essence) || mediatype.XML.Has(essence) }
func undecided(s *rules.State) bool { return s.Encoding.Source == "" }

func found(source model.EncodingSource) rules.Settle {
	return rules.Settle{Source: source, Name: rules.Found}
}

const markBox = "Byte order mark?"

var missingBody = &rules.Rule{
	Box:  markBox,
	Step: &trace.Decl{ID: "encoding.body", Question: "Is the body there to be read for its encoding?", Section: rules.Ours},
	Only: func(s *rules.State) bool { return s.Case.BodyMissing },
	If: func(s *rules.State) bool {
		s.Encoding.Caveat = model.MayHaveMark
		return false
	},
	Else: rules.Action{Explain: "This case has only the headers. A byte order mark at the start of the body would override them."},
}

func byteOrderMark(section trace.Section) *rules.Rule {
	return &rules.Rule{
		Only:   forBody(anyType),
		Probe:  prefixProbe(&trace.Decl{ID: "encoding.mark", Question: "Does a byte order mark give the encoding?", Section: section}, byteOrderMarks),
		Window: model.PrescanWindow,
		Then: rules.Action{
			Explain:  "A byte order mark overrides the Content-Type and every declaration in the body.",
			Encoding: found(model.EncodingFromMark),
		},
		Else: rules.Action{Explain: "A byte order mark would settle it: `EF BB BF` at the very start for UTF-8, and `FE FF` or `FF FE` for UTF-16."},
	}
}

func charsetParameter(syntax headerSyntax, section trace.Section) *rules.Rule {
	return &rules.Rule{
		Box:    "charset parameter?",
		Step:   &trace.Decl{ID: "encoding.header", Question: "Does the Content-Type name an encoding?", Section: section},
		If:     syntax.names,
		Window: model.PrescanWindow,
		Then:   rules.Action{Explain: "It overrides any `<meta>` or XML declaration in the body.", Encoding: found(model.EncodingFromHeader)},
	}
}

const metaBox = "Declared in a meta?"

func wideOpening(section trace.Section, types func(string) bool) *rules.Rule {
	probe := prefixProbe(&trace.Decl{ID: "encoding.utf-16", Question: "Does it start with `<?x` in UTF-16?", Section: section}, wideOpenings)
	probe.Rare = true
	return &rules.Rule{
		Box: "Starts as UTF-16?", Only: forBody(types), Probe: probe, Window: model.PrescanWindow,
		Then: rules.Action{
			Explain:  "The zero bytes show that this is an XML declaration in UTF-16, whichever encoding it goes on to name.",
			Encoding: found(model.EncodingFromXML),
		},
	}
}

// metaSearch is a browser's one search for a meta element, whose answer is final.
func metaSearch(s *search) *rules.Rule {
	return &rules.Rule{Box: metaBox, Only: forBody(isHTML), Probe: s, Then: rules.Action{Encoding: found(model.EncodingFromMeta)}}
}

const declarationBox = "Declared at the start?"

func xmlDeclaration(section trace.Section, types func(string) bool) *rules.Rule {
	decl := &trace.Decl{ID: "encoding.xml", Question: "Does an XML declaration name an encoding?", Section: section}
	return &rules.Rule{
		Box: declarationBox, Only: forBody(types), Probe: xmlProbe(decl, findXMLLabel, exactInASCII),
		Then: rules.Action{Encoding: found(model.EncodingFromXML)},
	}
}

func cssCharset(section trace.Section) *rules.Rule {
	decl := &trace.Decl{ID: "encoding.css", Question: "Does an `@charset` rule name an encoding?", Section: section}
	return &rules.Rule{Only: forBody(isCSS), Probe: cssProbe(decl), Then: rules.Action{Encoding: found(model.EncodingFromCSS)}}
}

// unreadDeclaration is the rule for a missing body of a type that can declare its encoding.
func unreadDeclaration(types func(string) bool) *rules.Rule {
	return &rules.Rule{
		Step: &trace.Decl{ID: "encoding.unread", Question: "Could the body declare the encoding?", Section: rules.Ours},
		Only: func(s *rules.State) bool { return s.Case.BodyMissing && types(s.Type) },
		If: func(s *rules.State) bool {
			s.Encoding.Caveat = model.MayBeDeclared
			return true
		},
		Window: model.PrescanWindow,
		Then:   rules.Action{Explain: "A body of type {type} can, and this case does not hold the body. The steps that follow assume that it does not."},
	}
}

// cutShort is the rule for a page of which the case holds less than the search would read.
func cutShort(s *search) *rules.Rule {
	const unfinished = "unfinished"
	doubt := &rules.Rule{Do: func(s *rules.State) { s.Encoding.Caveat = model.MayBeDeclared }}
	return &rules.Rule{
		Only: func(s *rules.State) bool { return isHTML(s.Type) && !s.Case.BodyMissing && s.BodyIsCut() },
		Probe: &rules.Question{
			Decl: &trace.Decl{ID: "encoding.cut", Question: "Would the search go on past the bytes that this case holds?", Section: rules.Ours},
			Hits: []rules.Sample{{Name: "a page that is cut off in its head", Type: unfinished, Body: []byte("<head>")}},
			Ask: func(window []byte, step *record.Step) rules.Hit {
				if step != nil {
					step.Window = max(model.PrescanWindow, len(window))
				}
				if s.find(window, func(token, meta) {}).gaveUp {
					return rules.Hit{}
				}
				step.Mark(max(len(window)-1, 0), len(window), trace.Failed)
				return rules.Hit{Type: unfinished, N: len(window)}
			},
		},
		Then: rules.Action{
			Explain: "The case holds only the first {n byte} of the body, and a link never carries more than 8 KiB. " +
				"A `<meta>` further on would count, so open the whole file to be sure.",
			Enter: rules.NewFlow(doubt.In("Body cut short")),
		},
		Else: rules.Action{Explain: "The case holds only the start of the body, but the search ends within it."},
	}
}

const lastBox = "Default or guess"

// defaultsToUTF8 is the rule for the types that need no declaration.
func defaultsToUTF8(id string, section trace.Section, types func(string) bool, explain string) *rules.Rule {
	return &rules.Rule{
		Box:    lastBox,
		Step:   &trace.Decl{ID: id, Question: "Use the type's default encoding", Task: true, Section: section},
		Only:   func(s *rules.State) bool { return types(s.Type) },
		Do:     func(s *rules.State) { s.Step.Answered(trace.Info, UTF8) },
		Window: model.PrescanWindow,
		Then:   rules.Action{Explain: explain, Encoding: rules.Settle{Source: model.EncodingFromType, Name: rules.Fixed(UTF8)}},
	}
}

// guess is the last rule. dependsOn tells what the guess goes by; the detectors themselves are not imitated.
func guess(section trace.Section, dependsOn ...string) *rules.Rule {
	return &rules.Rule{
		Step:   &trace.Decl{ID: "encoding.guess", Question: "Inherit the encoding, or guess it", Task: true, Section: section},
		Do:     func(s *rules.State) { s.Step.Answered(trace.Info, "no usable declaration") },
		Window: model.PrescanWindow,
		Then: rules.Action{
			Explain: "Nothing names an encoding that these rules accept. A frame takes that of the page around it, if both have the same origin. " +
				strings.Join(dependsOn, " "),
			Encoding: rules.Settle{Source: model.EncodingGuessed},
		},
	}
}
