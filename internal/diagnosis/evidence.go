package diagnosis

import (
	"bytes"
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/mimescope/mimescope/engine/model"
	"github.com/mimescope/mimescope/internal/ascii"
	"github.com/mimescope/mimescope/internal/filetype"
	"github.com/mimescope/mimescope/internal/mediatype"
	"github.com/mimescope/mimescope/internal/phrase"
	"github.com/mimescope/mimescope/internal/pick"
)

const (
	htmlType   = "text/html"
	plainText  = "text/plain"
	svgType    = "image/svg+xml"
	javaScript = "text/javascript"
)

// evidence is what the conditions look at.
type evidence struct {
	model.Case
	clues Clues
	// sent is the essence of the Content-Type, and wanted the one that suits. Each is "" if it is not known.
	sent, wanted string
	name         string
	extension    string
	// start is the body's first bytes without leading white space, in lower case, as far as they are known.
	start string
}

func evidenceOf(c model.Case, clues Clues) evidence {
	// "/" and 200 are also what a form shows where nothing is known.
	if c.Path == "/" {
		c.Path = ""
	}
	if c.Status == 200 && clues.NoStatus {
		c.Status = 0
	}
	e := evidence{Case: c, clues: clues}
	e.sent, _, _ = strings.Cut(e.header(model.ContentType), ";")
	e.sent = strings.TrimSpace(e.sent)
	_, e.name = path.Split(ascii.Before(c.Path, "?#"))
	if e.extension = filetype.ExtensionOf(e.name); !isProgram(e) && !isSource(e) {
		e.wanted = filetype.ByExtension(e.extension)
	}
	if len(filetype.Extensions(clues.Expected)) > 0 && !strings.HasSuffix(clues.Expected, "octet-stream") {
		e.wanted = clues.Expected // its author knows what the file is for
	}
	if e.extension == ".cjs" || mediatype.JavaScript.Has(e.wanted) {
		e.wanted = javaScript
	} else if isGeneric(e.wanted) && e.wanted != plainText {
		e.wanted = ""
	}
	if e.wanted == "" && strings.ContainsAny(clues.Expected, ".+-") {
		e.wanted = clues.Expected // a special format that is in no table, and no slip such as image/jpg
	}
	e.wanted = cmp.Or(c.Context.UsualType(), e.wanted)
	start := clues.Start
	if len(c.Body) > 0 {
		start = c.Body[:min(len(c.Body), 512)]
	}
	e.start = ascii.Lower(string(bytes.TrimLeft(start, " \t\r\n")))
	return e
}

// header is the last value of a header, in lower case.
func (e evidence) header(name string) string {
	if at := e.Headers.Last(name); at >= 0 {
		return ascii.Lower(e.Headers[at].Trimmed())
	}
	return ""
}

// fill puts what is known into a text.
func (e evidence) fill(text string) string {
	code := func(value, otherwise string) string { return pick.If(value == "", otherwise, phrase.Code(value)) }
	noun := pick.If(isLoaded(e), e.Context.Noun(), "a file")
	return strings.NewReplacer("{sent}", code(e.sent, "no type"), "{wanted}", code(e.wanted, "the file's own type"),
		"{extension}", code(e.extension, "the extension"), "{start}", code(string(e.clues.Start), "something else"), "{noun}", noun).Replace(text)
}

type condition func(evidence) bool

func all(conditions ...condition) condition {
	return func(e evidence) bool {
		return !slices.ContainsFunc(conditions, func(c condition) bool { return !c(e) })
	}
}

func either(conditions ...condition) condition {
	return func(e evidence) bool { return slices.ContainsFunc(conditions, func(c condition) bool { return c(e) }) }
}

func not(conditions ...condition) condition {
	some := either(conditions...)
	return func(e evidence) bool { return !some(e) }
}

func sign(signs ...Sign) condition {
	return func(e evidence) bool {
		return slices.ContainsFunc(signs, func(s Sign) bool { return slices.Contains(e.clues.Signs, s) })
	}
}

func sentAs(essences ...string) condition {
	return func(e evidence) bool { return slices.Contains(essences, e.sent) }
}

func wants(essences ...string) condition {
	return func(e evidence) bool { return slices.Contains(essences, e.wanted) }
}

func loadedAs(contexts ...model.Context) condition {
	return func(e evidence) bool { return slices.Contains(contexts, e.Context) }
}

func status(codes ...int) condition {
	return func(e evidence) bool { return slices.Contains(codes, e.Status) }
}

func named(extensions ...string) condition {
	return func(e evidence) bool { return slices.Contains(extensions, e.extension) }
}

func startsWith(starts ...string) condition {
	return func(e evidence) bool {
		return slices.ContainsFunc(starts, func(start string) bool { return strings.HasPrefix(e.start, start) })
	}
}

func headerHas(name, part string) condition {
	return func(e evidence) bool { return strings.Contains(e.header(name), part) }
}

var (
	// isProgram names a program on the server, and so says nothing of its response.
	isProgram = named(".php", ".asp", ".aspx", ".ashx", ".axd", ".jsp", ".cgi", ".do", ".action", ".cfm")
	// isSource is a file that a build must turn into JavaScript or CSS.
	isSource = named(".ts", ".tsx", ".mts", ".jsx", ".vue", ".svelte", ".scss", ".sass", ".less")

	isTypeless   = sentAs("")
	isAttachment = headerHas(model.ContentDisposition, "attachment")
	isMissing    = status(404, 410)
	// gotMarkup says that the body is known to be a page or the like, and not only labelled so.
	gotMarkup = either(startsWith("<"), sign(SaysMarkup, SaysMarkupForJSON))
)

// isGeneric reports whether a type is one that servers and tools send when they know no better.
func isGeneric(essence string) bool {
	return strings.HasSuffix(essence, "octet-stream") || essence == plainText || essence == "application/x-www-form-urlencoded"
}

func isSentGeneric(e evidence) bool { return isGeneric(e.sent) }
func isReported(e evidence) bool    { return e.clues.Reported }
func hasFailed(e evidence) bool     { return e.Status >= 400 }
func hasSucceeded(e evidence) bool  { return e.Status/100 == 2 }
func isBodyUnknown(e evidence) bool { return e.BodyMissing && e.start == "" }
func isStartKnown(e evidence) bool  { return len(e.clues.Start) > 0 }
func isIIS(e evidence) bool         { return e.Server == "iis" }
func isUsers(e evidence) bool       { return e.Untrusted }
func isScript(e evidence) bool      { return e.wanted == javaScript }
func isLoaded(e evidence) bool      { return e.Context != "" && e.Context != model.ContextDocument }

// isRelabelAsked reports whether a person, who has seen the file, names the type that it should have.
func isRelabelAsked(e evidence) bool {
	return e.clues.Expected != "" && !isLoaded(e) && !sign(SaysTypeRefused, SaysClientRefused)(e)
}

// isOpaque reports whether the file is of a kind that has no better type than that for any bytes.
func isOpaque(e evidence) bool {
	return filetype.ByExtension(e.extension) == "application/octet-stream"
}

// isRoute reports whether the address is known, and is that of a page or a program rather than of a file.
func isRoute(e evidence) bool {
	return e.Path != "" && (e.extension == "" || isProgram(e) || named(".html", ".htm")(e))
}

// isHashed reports whether the file's name holds a build's hash.
func isHashed(e evidence) bool {
	parts := strings.FieldsFunc(strings.TrimSuffix(e.name, path.Ext(e.name)), func(r rune) bool { return r == '.' || r == '-' })
	for i, part := range parts {
		hasCapitals := len(part) == 8 && i > 0 && part[1:] != ascii.Lower(part[1:])
		if len(part) >= 8 && strings.ContainsAny(part, "0123456789") || hasCapitals {
			return true
		}
	}
	return false
}

func isMedia(e evidence) bool {
	return e.Context == model.ContextMedia || mediatype.AudioOrVideo.Has(e.wanted) || e.wanted == "" && mediatype.AudioOrVideo.Has(e.sent) && !isSource(e)
}

// ignoresRange reports whether a request for a part was answered with the whole.
func ignoresRange(e evidence) bool { return e.RangeRequested && e.Status == 200 }

// isMislabelled reports whether the type that is sent is known, and is not one of the names of the type that suits.
func isMislabelled(e evidence) bool {
	switch {
	case e.sent == "", e.wanted == "", e.sent == e.wanted:
		return false
	case isScript(e):
		return !mediatype.JavaScript.Has(e.sent)
	case e.Context.UsualType() != "", e.wanted == svgType, isGeneric(e.sent), e.sent == htmlType:
		return true
	case mediatype.Font.Has(e.wanted):
		return false // browsers do not look at a font's type
	}
	isAlias := slices.Contains(filetype.Extensions(e.sent), e.extension) || strings.HasSuffix(e.sent, "/x-"+path.Base(e.wanted))
	return !isAlias && (e.clues.Expected != "" || path.Dir(e.sent) != path.Dir(e.wanted) || e.sent == "application/zip")
}

// isPageForFile reports whether the type of a page came where something else was asked for.
func isPageForFile(e evidence) bool {
	return e.sent == htmlType && (isLoaded(e) || e.wanted != "" && e.wanted != htmlType && e.wanted != "application/xhtml+xml")
}

// isErrorType reports whether the type is one in which APIs and stores write their errors.
func isErrorType(e evidence) bool {
	return sentAs("application/json", "application/problem+json", "application/xml", "text/xml")(e) && e.wanted != svgType && !isAnotherFile(e)
}

// isAnotherFile reports whether a file has its own type, and is loaded as what it is not.
func isAnotherFile(e evidence) bool {
	return isLoaded(e) && !isGeneric(e.sent) && e.sent != htmlType && (slices.Contains(filetype.Extensions(e.sent), e.extension) ||
		e.extension == "" && (e.sent == "text/css" || mediatype.Image.Has(e.sent) || mediatype.JavaScript.Has(e.sent) || e.sent == "application/wasm"))
}

func lacksCharset(e evidence) bool { return !strings.Contains(e.header(model.ContentType), "charset") }

// guessed holds if the library's guess, the file's own type or the expected one has one of the parts.
func guessed(parts ...string) condition {
	return func(e evidence) bool {
		types := e.clues.Guessed + " " + e.wanted + " " + e.clues.Expected
		return slices.ContainsFunc(parts, func(part string) bool { return strings.Contains(types, part) })
	}
}
