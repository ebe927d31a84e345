package naming

import (
	"encoding/base64"
	"strings"
	"unicode/utf8"

	"github.com/mimescope/mimescope/engine/internal/fetch"
	"github.com/mimescope/mimescope/internal/ascii"
	"github.com/mimescope/mimescope/internal/decode"
	"github.com/mimescope/mimescope/internal/mediatype"
	"github.com/mimescope/mimescope/internal/percent"
)

// chromiumHeader reads the name out of Content-Disposition as Chromium does.
func chromiumHeader(value string) (taken parameter, passedOver []parameter) {
	_, end, _ := fetch.Piece(value, 0)
	value = value[:end]
	at := 0
	if word, _, _ := strings.Cut(value, ";"); mediatype.IsToken(strings.Trim(word, " \t")) {
		at = len(word)
	}
	var plain, extended parameter
	for ; at < len(value); at = end + 1 {
		end = mediatype.UpToUnquoted(value, at, ';')
		p := parameter{}
		if p.start, p.end = ascii.TrimBlanks(value, at, end); p.start == p.end {
			continue
		}
		key, raw, _ := strings.Cut(value[p.start:p.end], "=")
		if p.key, raw = ascii.Lower(strings.Trim(key, " \t")), strings.Trim(raw, " \t"); p.key == "" || raw == "" || strings.Contains(key, `"`) {
			break
		}
		switch {
		case p.key == "filename" && plain.name == "":
			p.name = chromiumPlainValue(unquotedInChromium(raw))
			plain = p
		case p.key == "filename*" && extended.name == "":
			p.name = chromiumExtendedValue(raw)
			extended = p
		}
		passedOver = append(passedOver, p)
	}
	if extended.name != "" {
		return extended, passedOver
	}
	return plain, passedOver
}

// unquotedInChromium keeps the backslashes of a value whose closing quote is missing.
func unquotedInChromium(raw string) string {
	rest, opened := strings.CutPrefix(raw, `"`)
	rest, closed := strings.CutSuffix(rest, `"`)
	switch {
	case !opened:
		return raw
	case !closed:
		return rest
	}
	var out []byte
	for at := 0; at < len(rest); at++ {
		if rest[at] == '\\' {
			at++
		}
		out = append(out, rest[at:min(at+1, len(rest))]...)
	}
	return string(out)
}

// chromiumPlainValue decodes each word of a filename by itself, and gives "" if any is malformed.
func chromiumPlainValue(value string) string {
	var out strings.Builder
	// Whitespace is dropped at the start, and after a word in the encoding of mail headers.
	dropsSpace := true
	for i, word := range strings.Split(strings.ReplaceAll(value, "\t", " "), " ") {
		if i > 0 && !dropsSpace {
			out.WriteByte(' ')
		}
		if word == "" {
			continue
		}
		text, ok := "", false
		if text, dropsSpace, ok = chromiumWord(word); !ok {
			return ""
		}
		out.WriteString(text)
	}
	return out.String()
}

func chromiumWord(word string) (text string, mailed, ok bool) {
	if !ascii.Only(word) {
		return westernUnlessUTF8(word), false, true
	}
	parts := strings.FieldsFunc(word, func(r rune) bool { return r == '?' })
	const opener, charset, method, payload, closer = 0, 1, 2, 3, 4
	if len(parts) > opener && parts[opener] != "=" || len(parts) > method && !ascii.HasWord("b B q Q", parts[method]) {
		text = percent.Decode(word)
		return text, false, utf8.ValidString(text)
	}
	ok = strings.HasSuffix(word, "=") && len(parts) <= closer+1 && (len(parts) <= closer || parts[closer] == "=")
	if !ok || len(parts) <= payload {
		return "", true, ok
	}
	if text, ok = wordBytes(parts[method], parts[payload], base64.StdEncoding); ok {
		text, ok = inCharset(parts[charset], text)
	}
	return text, true, ok
}

// chromiumExtendedValue decodes charset'language'name (RFC 8187), and gives "" for anything else.
func chromiumExtendedValue(raw string) string {
	parts := strings.Split(raw, "'")
	if len(parts) != 3 || strings.Contains(raw, `"`) || !ascii.Only(parts[2]) {
		return ""
	}
	if text, ok := inCharset(parts[0], percent.Decode(parts[2])); ok {
		return decode.Composed(text)
	}
	return ""
}
