package notation

import (
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/mimescope/mimescope/internal/ascii"
	"github.com/mimescope/mimescope/internal/paste/scan"
)

// literalWrappers are the calls that may stand around a literal without changing its bytes.
var literalWrappers = []string{"", "(", "bytearray(", "bytes(", "[]byte(", "Buffer.from(", "printf", "&", "*"}

// literalPrefixes may stand right before the quote.
var literalPrefixes = []string{"b", "B", "$"}

// cutLiteralLead splits a paste before its first literal, and reports whether what leads up to it is an
// assignment or a wrapper.
func cutLiteralLead(data scan.Span) (lead string, rest scan.Span, ok bool) {
	data = data.TrimLeft()
	at := strings.IndexAny(data.String(), `"'`)
	if at < 0 {
		return "", data, false
	}
	if at > 0 && data.From(at-1).HasAnyPrefix(literalPrefixes...) {
		at--
	}
	lead = strings.TrimSpace(data.To(at).String())
	target, call, assigns := strings.Cut(lead, "=")
	if !assigns {
		target, call = "", lead
	}
	ok = slices.Contains(literalWrappers, strings.TrimSpace(call)) && !strings.ContainsAny(target, "<\n;")
	return lead, data.From(at), ok
}

// FitLiteral tells a literal from a program or a CSV file.
func FitLiteral(in scan.Input) scan.Fit {
	lead, rest, ok := cutLiteralLead(in.Data)
	if !ok {
		return scan.Unfit
	}
	text := rest.String()
	_, err := ReadLiteral(in)
	// A script may well start with an assignment, and a CSV file with a quoted field.
	isProgram := strings.Contains(lead, "=") && !scan.Mentions(lead, "char", "byte")
	closed := !isProgram && strings.Count(text, text[:1]) > 2 && !strings.HasSuffix(text, text[:1])
	switch {
	case ascii.IsLetter(text[0]) && (err == nil || strings.Contains(text, `\`)),
		hasByteEscape(text) && (err == nil || !isProgram && !closed) && !isDrivePath(text[1:]),
		err == nil && !isProgram && strings.Contains(text, `\`) && !isDrivePath(text[1:]),
		err == nil && !isProgram && lead != "" && lead != "(":
		return scan.Likely
	}
	return scan.Possible
}

func isDrivePath(text string) bool {
	return len(text) > 3 && ascii.IsLetter(text[0]) && text[1:3] == `:\`
}

// hasByteEscape reports whether the text has an escape such as \x89 or \211.
func hasByteEscape(text string) bool {
	for {
		_, after, found := strings.Cut(text, `\`)
		if !found || len(after) < 3 {
			return false
		}
		if after[0] == 'x' && scan.All(after[1:3], scan.IsHex) || after[0] <= '3' && scan.All(after[:3], isOctal) {
			return true
		}
		text = after[1:]
	}
}

func isOctal(b byte) bool { return '0' <= b && b <= '7' }

// ReadLiteral reads one quoted string, or several that are joined.
func ReadLiteral(in scan.Input) ([]byte, error) {
	_, rest, ok := cutLiteralLead(in.Data)
	if !ok {
		return nil, in.Data.TrimLeft().Errorf(`a string literal starts with a quote, as in b'\x89PNG' or "\x89PNG"`)
	}
	var body []byte
	for {
		if rest.HasAnyPrefix(literalPrefixes...) {
			rest = rest.From(1)
		}
		if !rest.HasAnyPrefix(`"`, `'`) {
			return nil, rest.Errorf("only another string or the end may follow a string literal")
		}
		var err error
		if body, rest, err = appendQuoted(body, rest); err != nil {
			return nil, err
		}
		if strings.TrimLeft(rest.String(), " \t\r\n);,") == "" {
			return body, nil
		}
		rest.Start = rest.End - len(strings.TrimLeftFunc(rest.String(), func(r rune) bool { return r == '+' || r == '\\' || unicode.IsSpace(r) }))
	}
}

func appendQuoted(body []byte, opening scan.Span) ([]byte, scan.Span, error) {
	quote := opening.To(1).String()
	if triple := strings.Repeat(quote, 3); opening.HasPrefix(triple) {
		quote = triple
	}
	rest := opening.From(len(quote))
	for !rest.HasPrefix(quote) {
		if rest.Empty() || rest.HasPrefix("\n") && len(quote) == 1 {
			return nil, rest, opening.Errorf("this string is not closed: it may be cut short")
		}
		var err error
		if body, rest, err = appendUnescaped(body, rest); err != nil {
			return nil, rest, err
		}
	}
	return body, rest.From(len(quote)), nil
}

// appendUnescaped reads one byte or one escape.
func appendUnescaped(body []byte, s scan.Span) ([]byte, scan.Span, error) {
	const names, meanings = `abefnrtv\'"?/` + "`", "\a\b\x1b\f\n\r\t\v\\'\"?/`"
	text := s.String()
	switch {
	case strings.HasPrefix(text, "\r\n"): // the line ends of the paste, not of the body
		return body, s.From(1), nil
	case text[0] != '\\':
		return append(body, text[0]), s.From(1), nil
	case len(text) == 1:
		return nil, s, s.Errorf("the text ends inside an escape")
	case text[1] == '\n', strings.HasPrefix(text[1:], "\r\n"):
		return body, s.From(strings.IndexByte(text, '\n') + 1), nil
	case text[1] == 'x':
		// C takes one digit too, but at the very end that is more likely half of a pair.
		digits := scan.Run(text[2:min(4, len(text))], scan.IsHex)
		if digits == 0 || digits == 1 && (len(text) == 3 || ascii.IsLetter(text[3])) {
			return nil, s, s.Errorf(`\x must be followed by two hex digits`)
		}
		value, _ := strconv.ParseUint(text[2:2+digits], 16, 8)
		return append(body, byte(value)), s.From(2 + digits), nil
	case isOctal(text[1]):
		end := 1 + scan.Run(text[1:min(4, len(text))], isOctal)
		value, err := strconv.ParseUint(text[1:end], 8, 8)
		if err != nil {
			return nil, s, s.Errorf("%s is more than a byte holds", text[:end])
		}
		return append(body, byte(value)), s.From(end), nil
	case text[1] == 'u' || text[1] == 'U':
		r, size := codePoint(text)
		if low, more := codePoint(text[size:]); utf16.IsSurrogate(r) && utf16.DecodeRune(r, low) != utf8.RuneError {
			r, size = utf16.DecodeRune(r, low), size+more
		}
		if !utf8.ValidRune(r) {
			return nil, s, s.Errorf("this %s escape does not name a character", text[:2])
		}
		return utf8.AppendRune(body, r), s.From(size), nil
	}
	if at := strings.IndexByte(names, text[1]); at >= 0 {
		return append(body, meanings[at]), s.From(2), nil
	}
	return nil, s, s.Errorf(`a backslash before %s is not an escape: write a backslash as \\`, s.From(1).First())
}

// codePoint reads \u0041, \U00000041 or \u{41}, and gives -1 for anything else.
func codePoint(text string) (r rune, size int) {
	var digits string
	switch {
	case strings.HasPrefix(text, `\u{`):
		if end := strings.IndexByte(text[:min(len(text), 10)], '}'); end > 0 {
			digits, size = text[3:end], end+1
		}
	case strings.HasPrefix(text, `\u`) && len(text) >= 6:
		digits, size = text[2:6], 6
	case strings.HasPrefix(text, `\U`) && len(text) >= 10:
		digits, size = text[2:10], 10
	}
	value, err := strconv.ParseUint(digits, 16, 21)
	if err != nil {
		return -1, 0
	}
	return rune(value), size
}

// FitEscapes tells escapes from a program or a Windows path.
func FitEscapes(in scan.Input) scan.Fit {
	text := in.Data.Trim().String()
	before, after, found := strings.Cut(text, `\`)
	if !found {
		return scan.Unfit
	}
	oneLine := !strings.Contains(text, "\n")
	_, err := ReadEscapes(in)
	switch {
	case before == "" && (hasByteEscape(text[:min(len(text), 4)]) || len(after) > 1 && after[0] == 'x' && ascii.IsDigit(after[1])),
		// Escapes after quotes, brackets or several words are more likely part of a program or a sentence.
		oneLine && hasByteEscape(text) && !isDrivePath(text) && !strings.ContainsAny(before, `"'(=`) &&
			strings.Count(before, " ") < 2 && (err == nil || strings.HasPrefix(after, "x")),
		oneLine && err == nil && before == "" && len(after) > 1 && scan.Among(after[0], "nrt0") &&
			!ascii.IsLetter(after[1]):
		return scan.Likely
	}
	return scan.Possible
}

// ReadEscapes reads the inside of a literal. A line break before an escape only wraps the text.
func ReadEscapes(in scan.Input) ([]byte, error) {
	var body []byte
	for rest := in.Data.Trim(); !rest.Empty(); {
		if rest.HasPrefix("\n") {
			next := rest.TrimLeft()
			if !next.HasPrefix(`\`) {
				body = append(body, strings.ReplaceAll(rest.Before(next).String(), "\r\n", "\n")...)
			}
			rest = next
		}
		var err error
		if body, rest, err = appendUnescaped(body, rest); err != nil {
			return nil, err
		}
	}
	return body, nil
}
