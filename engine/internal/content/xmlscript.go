package content

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/mimescope/mimescope/engine/model"
	"github.com/mimescope/mimescope/internal/ascii"
	"github.com/mimescope/mimescope/internal/phrase"
	"github.com/mimescope/mimescope/internal/pick"
)

// XMLScan is what a reading of an XML body shows of its script. The body is free of script only if both Ways and Doubt
// are empty. It is no XML parser: whatever it does not follow exactly is a doubt.
type XMLScan struct {
	Ways model.Scripts
	// Evidence names the first script that was found, and follows "the body has".
	Evidence string
	// Doubt follows "as".
	Doubt string
	// active says that the body declares a namespace in which script runs.
	active bool
}

const (
	xmlSpace = " \t\r\n"
	// embedders load other documents, or change where a page's addresses lead.
	embedders = "iframe frame object embed applet handler listener meta base"
	// addresses are the attributes whose value a browser may navigate to.
	addresses = "href src action formaction data to from by values"
	// events start the names of the usual event handlers, after "on".
	events = "load error click dblclick mouse pointer key focus blur begin end repeat activate abort animation transition toggle" +
		" scroll resize unload input change submit touch drag wheel play"
)

// ScanXML reads an XML body for script. cut says that it is only a part.
func ScanXML(body []byte, cut bool) XMLScan {
	var scan XMLScan
	text := string(Narrowed(body))
	switch {
	case cut:
		scan.suspect("only its start was read")
	case len(text) != len(body) || strings.IndexByte(text, 0) >= 0 || strings.IndexByte(text, 0x1B) >= 0:
		scan.suspect("it is in an encoding that is not read for this")
	}
	scan.markup(text, 0)
	if !scan.active && scan.Ways != 0 {
		scan.Ways = 0
		if strings.Contains(text, "<!DOCTYPE") {
			scan.suspect("its document type may put it in a namespace with script")
		}
	}
	return scan
}

func (x *XMLScan) found(way model.Scripts, evidence string) {
	if x.Ways == 0 {
		x.Evidence = evidence
	}
	x.Ways |= way
}

func (x *XMLScan) suspect(doubt string) {
	x.Doubt = cmp.Or(x.Doubt, doubt)
}

// markup reads a document, or at a greater depth the markup inside an entity or a srcdoc.
func (x *XMLScan) markup(text string, depth int) {
	const deepest = 3
	for found := depth <= deepest; found; {
		if _, text, found = strings.Cut(text, "<"); !found {
			return
		}
		switch {
		case strings.HasPrefix(text, "!--"):
			_, text, _ = strings.Cut(text[3:], "-->")
		case strings.HasPrefix(text, "![CDATA["):
			var data string
			// In Shift_JIS and its like, a bracket can be the second half of a character.
			if data, text, _ = strings.Cut(text, "]]>"); data[len(data)-1] >= 0x80 {
				x.suspect("the end of a CDATA section depends on its encoding")
			}
		case strings.HasPrefix(text, "?"):
			var instruction string
			if instruction, text, _ = strings.Cut(text, "?>"); strings.HasPrefix(instruction, "?xml-stylesheet") {
				x.suspect("it names a style sheet, which may be an XSLT program")
			}
		case strings.HasPrefix(text, "!"):
			text = x.declaration(text, depth)
		default:
			text = x.tag(text, depth)
		}
	}
}

// declaration reads one of a document type, up to its end or its inner declarations, and gives the rest.
func (x *XMLScan) declaration(text string, depth int) string {
	if strings.HasPrefix(text, "!ATTLIST") {
		x.suspect("its document type adds attributes")
	}
	for {
		at := strings.IndexAny(text, `"'>[`)
		if at < 0 {
			return ""
		} else if text[at] == '>' || text[at] == '[' {
			return text[at+1:]
		}
		var literal string
		literal, text, _ = strings.Cut(text[at+1:], text[at:at+1])
		if literal, _ = unescapeXML(literal); strings.ContainsAny(literal, "<&") {
			x.suspect("it defines an entity that holds markup")
			known := x.Ways
			if x.markup(literal, depth+1); known == 0 && x.Ways != 0 {
				x.Evidence += ", inside an entity"
			}
		}
	}
}

// tag reads an element's name and attributes, and gives the rest.
func (x *XMLScan) tag(text string, depth int) string {
	end := strings.IndexAny(text, xmlSpace+"/><")
	if end < 0 {
		return ""
	}
	element, way := localName(text[:end]), model.ScriptInline
	for text = text[end:]; ; {
		at := strings.IndexAny(text, `"'><`)
		if at < 0 || text[at] == '>' || text[at] == '<' {
			text = text[pick.If(at < 0, len(text), at):]
			break
		}
		name := strings.Trim(text[:at], xmlSpace+"=")
		var value string
		value, text, _ = strings.Cut(text[at+1:], text[at:at+1])
		x.attribute(element, name, value, depth)
		if name = localName(name); element == "script" && (name == "href" || name == "src") {
			way = wayOf(value)
		}
	}
	if element == "script" {
		x.found(way, "a script element")
	} else if len(element) >= 4 && ascii.HasWord(embedders, element) {
		x.suspect("it has the element " + phrase.Code(element) + ", which can load other content")
	}
	return text
}

func (x *XMLScan) attribute(element, name, value string, depth int) {
	switch local := localName(name); {
	case strings.HasPrefix(name, "xmlns"):
		value, resolved := unescapeXML(value)
		x.active = x.active || !resolved || ascii.HasWord("http://www.w3.org/2000/svg http://www.w3.org/1999/xhtml http://www.w3.org/1998/Math/MathML", value)
	case strings.HasPrefix(local, "on"):
		for event := range strings.FieldsSeq(events) {
			if strings.HasPrefix(local[2:], event) {
				x.found(model.ScriptHandler, "the event handler "+phrase.Code(name))
				return
			}
		}
		x.suspect("its attribute " + phrase.Code(name) + " may be an event handler")
	case local == "srcdoc":
		x.suspect("it holds a page in `srcdoc`")
		inner, _ := unescapeXML(value)
		x.markup(inner, depth+1)
	case len(local) > 1 && ascii.HasWord(addresses, local):
		value, resolved := unescapeXML(value)
		if !resolved {
			x.suspect("an address in it is made from an entity")
		}
		for address := range strings.SplitSeq(value, ";") {
			if scheme := schemeOf(address); scheme == "javascript" {
				x.found(model.ScriptInline, "a `javascript:` URL")
			} else if scheme == "data" && element != "image" && element != "img" && element != "feimage" {
				x.suspect("it loads a document from a `data:` URL")
			}
		}
	}
}

func localName(name string) string { return ascii.Lower(name[strings.LastIndexByte(name, ':')+1:]) }

// schemeOf reads past the whitespace and control characters that a URL parser drops.
func schemeOf(address string) string {
	scheme, _, found := strings.Cut(address, ":")
	if !found {
		return ""
	}
	return ascii.Lower(strings.Map(func(r rune) rune { return pick.If(r <= ' ', -1, r) }, scheme))
}

// wayOf tells where a script element's file comes from. An address with a host may be the site's own.
func wayOf(address string) model.Scripts {
	address, resolved := unescapeXML(address)
	switch scheme := schemeOf(address); {
	case !resolved:
		return model.AnyScript
	case scheme == "data":
		return model.ScriptData
	case scheme != "" || strings.ContainsAny(address, `\`) || strings.Contains(address, "//"):
		return model.ScriptSameOrigin | model.ScriptOtherOrigin
	}
	return model.ScriptSameOrigin
}

var xmlEntities = map[string]string{"lt": "<", "gt": ">", "amp": "&", "quot": `"`, "apos": "'"}

// unescapeXML replaces character references and XML's own five entities, and reports whether no other was met.
func unescapeXML(text string) (plain string, resolved bool) {
	pieces := strings.Split(text, "&")
	resolved = true
	for i, piece := range pieces[1:] {
		name, rest, _ := strings.Cut(piece, ";")
		digits, isHex := strings.CutPrefix(name, "#x")
		if code, err := strconv.ParseUint(strings.TrimPrefix(digits, "#"), pick.If(isHex, 16, 10), 21); err == nil && strings.HasPrefix(name, "#") {
			pieces[i+1] = string(rune(code)) + rest
		} else if entity, known := xmlEntities[name]; known {
			pieces[i+1] = entity + rest
		} else {
			pieces[i+1], resolved = "&"+piece, false
		}
	}
	return strings.Join(pieces, ""), resolved
}
