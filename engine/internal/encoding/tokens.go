package encoding

import (
	"bytes"
	"iter"
	"strings"

	"github.com/mimescope/mimescope/internal/ascii"
)

// whitespace is ASCII whitespace, as HTML and the Encoding Standard define it.
const whitespace = "\t\n\f\r "

// span is a range of the body.
type span struct{ start, end int }

func (s span) in(body []byte) string { return string(body[s.start:s.end]) }

type tokenKind uint8

const (
	textToken tokenKind = iota
	startTag
	endTag
	commentToken
	// otherMarkup is a doctype, or anything else that starts with "<!", "<?" or "</" and runs to the next ">".
	otherMarkup
	// rawText is the content of an element such as script, in which "<" starts no tag.
	rawText
)

// token is one piece of a page.
type token struct {
	span
	kind tokenKind
	// name is a tag's name in lower case, or that of the element that holds raw text.
	name string
	// attributesAt is where a tag's attributes start.
	attributesAt int
	// open says that the bytes run out before the token ends.
	open bool
}

func (t token) isMeta() bool { return t.kind == startTag && t.name == "meta" }

// reading is a way to cut a page into tokens.
type reading struct {
	// bytewise is HTML's prescan, which knows no raw text, no character references and only "-->" as a comment's end.
	bytewise bool
	// inParser is a search that the real parser carries out. To it noscript holds raw text, since scripting is on,
	// and the elements of SVG and MathML hold none.
	inParser bool
}

// tokens yields the pieces of a page in order.
//
// https://html.spec.whatwg.org/multipage/parsing.html#tokenization
func (r reading) tokens(body []byte) iter.Seq[token] {
	return func(yield func(token) bool) {
		foreign := 0
		for at := 0; at < len(body); {
			t := r.tokenAt(body, at, foreign > 0)
			if at = t.end; !yield(t) {
				return
			}
			if r.inParser {
				foreign = foreignDepthAfter(t, body, foreign)
			}
			if t.kind != startTag || foreign > 0 || !r.holdsRawText(t.name) {
				continue
			}
			raw := token{span: span{at, rawTextEnd(body, at, t.name)}, kind: rawText, name: t.name}
			if at = raw.end; raw.start < raw.end && !yield(raw) {
				return
			}
		}
	}
}

// leavesForeignContent lists the elements of HTML that close all open SVG and MathML.
//
// https://html.spec.whatwg.org/multipage/parsing.html#parsing-main-inforeign
const leavesForeignContent = "b big blockquote body br center code dd div dl dt em embed h1 h2 h3 h4 h5 h6 head hr i img li listing menu " +
	"meta nobr ol p pre ruby s small span strong strike sub sup table tt u ul var"

// foreignDepthAfter counts the svg and math elements that are open after a token.
func foreignDepthAfter(t token, body []byte, depth int) int {
	switch isRoot := t.name == "svg" || t.name == "math"; {
	case isRoot && t.kind == endTag:
		return max(depth-1, 0)
	case isRoot && body[t.end-2] != '/':
		return depth + 1
	case depth > 0 && t.kind == startTag && ascii.HasWord(leavesForeignContent, t.name):
		return 0
	}
	return depth
}

func (r reading) holdsRawText(element string) bool {
	switch element {
	case "script", "style", "title", "textarea", "xmp", "iframe", "noembed", "noframes", "plaintext":
		return !r.bytewise
	case "noscript":
		return r.inParser
	}
	return false
}

func (r reading) tokenAt(body []byte, at int, foreign bool) token {
	rest := body[at:]
	switch {
	case len(rest) < 2 || rest[0] != '<':
	case ascii.Holds(body, at, "<!--"):
		return r.comment(body, at)
	case foreign && ascii.Holds(body, at, "<![CDATA["):
		return until(body, at, at, "]]>", otherMarkup)
	case ascii.IsLetter(rest[1]):
		return r.tag(body, at, at+1, startTag)
	case len(rest) > 2 && rest[1] == '/' && ascii.IsLetter(rest[2]):
		return r.tag(body, at, at+2, endTag)
	case rest[1] == '!' || rest[1] == '/' || rest[1] == '?':
		return until(body, at, at, ">", otherMarkup)
	}
	return token{span: span{at, ascii.UpTo(body, at+1, "<")}}
}

// until is the token that ends with the first closer from an offset on.
func until(body []byte, start, from int, closer string, kind tokenKind) token {
	if i := bytes.Index(body[from:], []byte(closer)); i >= 0 {
		return token{span: span{start, from + i + len(closer)}, kind: kind}
	}
	return token{span: span{start, len(body)}, kind: kind, open: true}
}

func (r reading) comment(body []byte, start int) token {
	for at := start + len("<!"); ; {
		t := until(body, start, at, ">", commentToken)
		// The dashes of "<!--" may serve again in "-->", but not in "--!>".
		text := body[start+len("<!") : t.end]
		if t.open || bytes.HasSuffix(text, []byte("-->")) || !r.bytewise && bytes.HasSuffix(text[len("--"):], []byte("--!>")) {
			return t
		}
		at = t.end
	}
}

func (r reading) tag(body []byte, start, nameAt int, kind tokenKind) token {
	t := token{kind: kind, attributesAt: ascii.UpTo(body, nameAt, whitespace+"/>")}
	t.name = ascii.Lower(string(body[nameAt:t.attributesAt]))
	if r.bytewise && (t.name != "meta" || kind == endTag) {
		t.attributesAt = ascii.UpTo(body, t.attributesAt, whitespace+">")
	}
	at := t.attributesAt
	for more := true; more; {
		_, at, more = attributeAt(body, at)
	}
	t.span, t.open = span{start, min(at+1, len(body))}, at == len(body)
	return t
}

// attribute is where an attribute's name and value stand. The value has no quotes.
type attribute struct{ name, value span }

// attributeAt reads the next attribute of a tag. If there is none, next is at the tag's ">", or at the body's end.
//
// https://html.spec.whatwg.org/multipage/parsing.html#concept-get-attributes-when-sniffing
func attributeAt(body []byte, at int) (a attribute, next int, found bool) {
	if at = ascii.Skip(body, at, whitespace+"/"); at == len(body) || body[at] == '>' {
		return a, at, false
	}
	a.name = span{at, ascii.UpTo(body, at+1, whitespace+"/>=")}
	if at = ascii.Skip(body, a.name.end, whitespace); at == len(body) || body[at] != '=' {
		a.value = span{a.name.end, a.name.end}
		return a, at, true
	}
	if at = ascii.Skip(body, at+1, whitespace); at < len(body) && isQuote(body[at]) {
		a.value = span{at + 1, ascii.UpTo(body, at+1, string(body[at]))}
		return a, min(a.value.end+1, len(body)), true
	}
	a.value = span{at, ascii.UpTo(body, at, whitespace+">")}
	return a, a.value.end, true
}

// rawTextEnd finds the end tag of an element that holds raw text, or else gives the body's length.
func rawTextEnd(body []byte, at int, element string) int {
	if element == "plaintext" {
		return len(body)
	}
	// In a script, "<script>" after "<!--" makes the next "</script>" part of the text.
	escaped, nested, closer := false, false, "</"+element
	for at = ascii.UpTo(body, at, "<-"); at < len(body); at = ascii.UpTo(body, at+1, "<-") {
		switch rest := body[at:]; {
		case startsWithTag(rest, closer):
			if !nested {
				return at
			}
			nested = false
		case element != "script":
		case ascii.Holds(body, at, "<!--"):
			escaped = true
		case ascii.Holds(body, at, "-->"):
			escaped, nested = false, false
		case escaped && startsWithTag(rest, "<script"):
			nested = true
		}
	}
	return len(body)
}

func startsWithTag(rest []byte, opener string) bool {
	return len(rest) > len(opener) && ascii.HoldsAnyCase(rest, 0, opener) && strings.IndexByte(whitespace+"/>", rest[len(opener)]) >= 0
}

func isQuote(b byte) bool { return b == '"' || b == '\'' }
