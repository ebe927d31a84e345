package encoding

import (
	"bytes"
	"strings"

	"github.com/mimescope/mimescope/engine/internal/record"
	"github.com/mimescope/mimescope/engine/internal/rules"
	"github.com/mimescope/mimescope/engine/model"
	"github.com/mimescope/mimescope/engine/trace"
	"github.com/mimescope/mimescope/internal/ascii"
	"github.com/mimescope/mimescope/internal/lists"
)

// prefix is bytes that tell the encoding of a body which starts with them.
type prefix struct{ bytes, name string }

var (
	byteOrderMarks = []prefix{{"\xEF\xBB\xBF", UTF8}, {"\xFE\xFF", UTF16BE}, {"\xFF\xFE", UTF16LE}}
	// wideOpenings is "<?x" in UTF-16.
	wideOpenings = []prefix{{"<\x00?\x00x\x00", UTF16LE}, {"\x00<\x00?\x00x", UTF16BE}}
)

func prefixOf(body []byte, prefixes []prefix) prefix {
	return lists.First(prefixes, func(p prefix) bool { return ascii.Holds(body, 0, p.bytes) })
}

// prefixProbe hits on a body that starts with one of the prefixes.
func prefixProbe(decl *trace.Decl, prefixes []prefix) *rules.Question {
	return &rules.Question{
		Decl: decl,
		Hits: lists.Map(prefixes, func(p prefix) rules.Sample { return rules.Sample{Name: p.name, Type: p.name, Body: []byte(p.bytes)} }),
		Ask: func(window []byte, step *record.Step) rules.Hit {
			found := prefixOf(window, prefixes)
			if found.name == "" {
				step.Mark(0, min(len(window), len(prefixes[0].bytes)), trace.Read)
			}
			step.Mark(0, len(found.bytes), trace.Matched)
			return rules.Hit{Type: found.name, N: len(found.bytes)}
		},
	}
}

// openingProbe reads a declaration that must stand at the very start of the body.
type openingProbe struct {
	decl *trace.Decl
	// before and after enclose the label in a well-formed declaration.
	before, after string
	// find gives the label's place, or the zero span, and the end of the declaration, or 0 if the body starts with none.
	find    func(window []byte) (label span, end int)
	meaning func(label string) string
	// absent and silent explain a body with no declaration, and a declaration with no label.
	absent, silent string
}

// Match implements rules.Probe.
func (p *openingProbe) Match(window []byte, rec *record.Recorder) rules.Hit {
	at, end := p.find(window)
	step := rec.Step(p.decl).Holds(false).Mark(0, max(end, min(len(window), len("<?xml"))), trace.Read)
	if step != nil {
		step.Window = max(model.PrescanWindow, end)
	}
	if end == 0 {
		step.Explain(p.absent)
		return rules.Hit{}
	}
	if at.start == 0 {
		step.Explain(p.silent)
		return rules.Hit{}
	}
	label := at.in(window)
	name := p.meaning(label)
	if step != nil {
		step.Holds(name != "").Mark(at.start, at.end, fateOf(name)).Explain(labelWords(label, name))
	}
	if name == "" {
		return rules.Hit{}
	}
	return rules.Hit{Type: name, N: end}
}

// Samples implements rules.Probe.
func (p *openingProbe) Samples() []rules.Sample { return samples(p.before, p.after, p.meaning) }

// Steps implements rules.Probe.
func (p *openingProbe) Steps() []*trace.Decl { return []*trace.Decl{p.decl} }

func xmlProbe(decl *trace.Decl, find func([]byte) (span, int), meaning func(string) string) *openingProbe {
	return &openingProbe{
		decl: decl, before: `<?xml version="1.0" encoding="`, after: `"?>`, find: find, meaning: meaning,
		absent: "The body does not start with an XML declaration, such as `<?xml version=\"1.0\" encoding=\"utf-8\"?>`.",
		silent: "The body starts with an XML declaration, but no `encoding=\"…\"` can be read from it.",
	}
}

func cssProbe(decl *trace.Decl) *openingProbe {
	return &openingProbe{
		decl: decl, before: cssOpening, after: `";`, find: findCSSLabel, meaning: exactInASCII,
		absent: "The style sheet does not start with exactly `@charset \"…\";`.",
	}
}

func exactInASCII(label string) string { return inASCII(forExactLabel(label)) }

// findXMLLabel reads an XML declaration as HTML does, which asks little of its form.
//
// https://html.spec.whatwg.org/multipage/parsing.html#concept-get-xml-encoding-when-sniffing
func findXMLLabel(window []byte) (label span, end int) {
	if !ascii.Holds(window, 0, "<?xml") {
		return span{}, 0
	}
	end = bytes.IndexByte(window, '>') + 1
	declaration := window[:end]
	at := bytes.Index(declaration, []byte("encoding"))
	if at < 0 {
		return span{}, end
	}
	if at = ascii.Skip(declaration, at+len("encoding"), controls); declaration[at] != '=' {
		return span{}, end
	}
	if at = ascii.Skip(declaration, at+1, controls); !isQuote(declaration[at]) {
		return span{}, end
	}
	return quotedFrom(declaration, at), end
}

// quotedFrom finds what stands between the next quote and its partner, or gives the zero span.
func quotedFrom(text []byte, at int) span {
	if at = ascii.UpTo(text, at, `"'`); at < len(text) {
		if end := ascii.UpTo(text, at+1, string(text[at])); end < len(text) {
			return span{at + 1, end}
		}
	}
	return span{}
}

// findLabelAfterVersion reads the declaration of an XML document as Firefox does: it wants the version first, and
// then takes the first quoted text after the word "encoding".
func findLabelAfterVersion(window []byte) (label span, end int) {
	if !ascii.Holds(window, 0, "<?xml") {
		return span{}, 0
	}
	end = until(window, 0, 0, "?>", otherMarkup).end
	at := len("<?xml ")
	for _, word := range []string{"version", "encoding"} {
		i := bytes.Index(window[min(at, end):end], []byte(word))
		if i < 0 {
			return span{}, end
		}
		if label = quotedFrom(window, at+i); label.start == 0 {
			return span{}, end
		}
		at = label.end
	}
	return label, max(end, label.end)
}

// unlessUTF16 is Firefox's lookup for an XML document, which drops "UTF-16" but takes "UTF-16BE" at its word.
func unlessUTF16(label string) string {
	if strings.HasPrefix("utf-16", ascii.Lower(label)) { //nolint:gocritic // Firefox compares only as many bytes as the label has.
		return ""
	}
	return ForLabel(label)
}

const cssOpening = `@charset "`

// findCSSLabel reads a style sheet's @charset.
//
// https://drafts.csswg.org/css-syntax/#determine-the-fallback-encoding
func findCSSLabel(window []byte) (label span, end int) {
	if !ascii.Holds(window, 0, cssOpening) {
		return span{}, 0
	}
	label = span{len(cssOpening), ascii.UpTo(window, len(cssOpening), `"`)}
	if !ascii.Holds(window, label.end, `";`) {
		return span{}, 0
	}
	return label, label.end + len(`";`)
}
