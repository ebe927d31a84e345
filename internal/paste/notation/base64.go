package notation

import (
	"encoding/base64"
	"slices"
	"strings"
	"unicode"

	"github.com/mimescope/mimescope/internal/ascii"
	"github.com/mimescope/mimescope/internal/paste/scan"
	"github.com/mimescope/mimescope/internal/pick"
)

func isBase64(b byte) bool { return scan.IsNameByte(b) || b == '+' || b == '/' || b == '-' }

func ranBase64(in scan.Input) bool {
	words := in.LastCommand()
	return (in.Ran("base64") || in.Ran("openssl") && slices.Contains(words, "base64")) &&
		!slices.ContainsFunc(words, func(w string) bool { return w == "-d" || w == "-D" || w == "--decode" })
}

// unarmour drops the BEGIN and END lines that certutil and PEM files have.
func unarmour(data scan.Span) (inside scan.Span, opened, closed bool) {
	data = data.Trim()
	if !data.HasPrefix("-----BEGIN") {
		return data, false, false
	}
	_, inside = data.CutLine()
	if before, last := inside.CutLastLine(); last.Trim().HasPrefix("-----END") {
		return before.Trim(), true, true
	}
	return inside, true, false
}

type base64Shape struct {
	// width is the length of the first line, and slack how much the other full lines differ from it.
	lines, width, slack int
	// size counts all characters, and strays those outside the alphabet.
	size, strays int
}

func measureBase64(data scan.Span) base64Shape {
	var s base64Shape
	for line := range data.Lines() {
		shown := line.Trim().String()
		if shown == "" {
			continue
		}
		if s.lines++; s.lines == 1 {
			s.width = len(shown)
		}
		s.size += len(shown)
		s.strays += len(strings.TrimRight(shown, "=")) - scan.Count(shown, isBase64)
		if s.slack = max(s.slack, len(shown)-s.width); line.End < data.End {
			s.slack = max(s.slack, s.width-len(shown))
		}
	}
	return s
}

// FitBase64 tells base64 from words, names and paths, which use the same characters.
func FitBase64(in scan.Input) scan.Fit {
	data, armoured, _ := unarmour(in.Data)
	padded := data.HasSuffix("=")
	data = data.Sample()
	text := data.String()
	if !armoured && startsUnlike(text, func(b byte) bool { return isBase64(b) || b <= ' ' || b > '~' }, 40) {
		return scan.Unfit
	}
	s := measureBase64(data)
	size, strays := s.size, s.strays
	capitals := scan.Count(text, func(b byte) bool { return 'A' <= b && b <= 'Z' })
	wrapped := s.lines > 1 && s.width >= 60
	switch {
	case armoured && strings.Contains(in.Data.Whole[in.Data.Start:data.Start], "CERTIFICATE-"), size > 0 && ranBase64(in) && strays == 0:
		return scan.Likely
	case size < 2 || strays > size/40 || strays > 0 && !wrapped && !padded && strings.ContainsAny(text, " .:,=\"") ||
		s.lines > 1 && s.width < 16:
		return scan.Unfit
	case armoured:
		return scan.Possible
	case wrapped && (s.slack <= 1 || padded) && capitals*10 >= size, size >= 40 && s.lines == 1 && isMixed(text, capitals, 5):
		return scan.Likely
	case s.slack > 0 || size%4 != 0 && size < 24:
		return scan.PossibleIf(size >= 8)
	}
	return fitShortBase64(data, size, capitals)
}

// fitShortBase64 judges a text that has no long lines to go by.
func fitShortBase64(data scan.Span, size, capitals int) scan.Fit {
	text := data.String()
	padded := strings.HasSuffix(text, "=")
	body, err := DecodeBase64(data)
	readable := err == nil && scan.All(string(body), func(b byte) bool { return scan.IsPrintable(b) || '\t' <= b && b <= '\r' })
	switch {
	case padded && err == nil && endsCleanly(text) && (capitals > 0 || readable || scan.Count(text, ascii.IsDigit) > 0),
		readable && capitals > 0 && capitals < size && (size >= 8 || body[0] == '<'),
		size >= 12 && isMixed(text, capitals, 3) && (size >= 16 || scan.Count(text, ascii.IsLetter) < size),
		size >= 12 && capitals > 1 && isJumbled(text),
		strings.HasPrefix(text, "/9j/"): // a JPEG, whose first bytes give no capitals
		return scan.Likely
	}
	return scan.PossibleIf(size >= 8 || readable)
}

// isMixed reports whether at least one character in share is a capital, and the text is not a SHOUTED_NAME.
func isMixed(text string, capitals, share int) bool {
	return capitals*share >= len(text) && (scan.Count(text, ascii.IsLetter) > capitals || strings.Contains(text, "AAAA"))
}

// isJumbled reports whether the kind of character changes more often than in names made of words.
func isJumbled(text string) bool {
	kind := func(b byte) int {
		if ascii.IsLetter(b) {
			return int(b & 0x20)
		}
		return -1
	}
	changes := 0
	for i := 1; i < len(text); i++ {
		if from, to := kind(text[i-1]), kind(text[i]); from != to && (from != 0 || to < 0) {
			changes++ // but for a capital that starts a word
		}
	}
	return changes*3 > len(text)
}

// endsCleanly reports whether the bits that the padding leaves over are zero, as an encoder sets them.
func endsCleanly(text string) bool {
	clean := pick.If(strings.HasSuffix(text, "=="), "AQgw", "AEIMQUYcgkosw048")
	text = strings.TrimRight(text, "=")
	return strings.TrimRight(text, clean) != text
}

// ReadBase64 reads base64, also between BEGIN and END lines.
func ReadBase64(in scan.Input) ([]byte, error) {
	data, opened, closed := unarmour(in.Data)
	if opened && !closed {
		return nil, data.AtEnd().Errorf("the END line is missing: the paste may be cut short")
	}
	body, err := DecodeBase64(data)
	// Encoders that wrap lines also pad, and none leaves bits set past the last byte.
	text := data.String()
	if over := len(body) % 3; err == nil && over > 0 && !strings.HasSuffix(text, "=") &&
		(strings.Contains(text, "\n") || !endsCleanly(text+"=="[over-1:])) {
		return nil, data.From(data.Len() - 1).Errorf("the base64 does not end as it should: a character is missing or extra")
	}
	return body, err
}

// DecodeBase64 takes either alphabet, with or without padding, and white space anywhere.
func DecodeBase64(data scan.Span) ([]byte, error) {
	digits := make([]byte, 0, data.Len())
	padding := 0
	for i, r := range data.String() {
		switch {
		case unicode.IsSpace(r):
		case r == '=':
			padding++
		case r > unicode.MaxASCII || !isBase64(byte(r)):
			return nil, data.From(i).Errorf("%q is not a base64 character", r)
		case padding > 0:
			return nil, data.From(i).Errorf("the base64 goes on after the = that ends it")
		case r == '-':
			digits = append(digits, '+')
		case r == '_':
			digits = append(digits, '/')
		default:
			digits = append(digits, byte(r))
		}
	}
	if len(digits)%4 == 1 || padding > 2 || padding > 0 && (len(digits)+padding)%4 != 0 {
		return nil, data.From(data.Len() - 1).Errorf("no base64 has this length: a character is missing or extra")
	}
	return base64.RawStdEncoding.AppendDecode(nil, digits)
}
