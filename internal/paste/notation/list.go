package notation

import (
	"strconv"
	"strings"
	"unicode"

	"github.com/mimescope/mimescope/internal/ascii"
	"github.com/mimescope/mimescope/internal/paste/scan"
	"github.com/mimescope/mimescope/internal/phrase"
)

const nodeBuffer = "<Buffer"

// skipListSpace skips white space, commas, comments and casts to a byte.
func skipListSpace(s scan.Span) scan.Span {
	for {
		s.Start = s.End - len(strings.TrimLeftFunc(s.String(), func(r rune) bool { return r == ',' || unicode.IsSpace(r) }))
		switch {
		case s.HasPrefix("//"), s.HasPrefix("# "):
			_, s = s.CutLine()
		case s.HasPrefix("/*"):
			_, after, _ := strings.Cut(s.String(), "*/")
			s.Start = s.End - len(after)
		case s.HasPrefix("(byte)"):
			s = s.From(len("(byte)"))
		default:
			return s
		}
	}
}

func cutItem(s scan.Span) (item, rest scan.Span) {
	s = skipListSpace(s)
	end := scan.Run(s.String(), func(b byte) bool { return scan.IsNameByte(b) || b == '-' || b == '.' })
	return s.To(end), s.From(end)
}

func isHexItem(item scan.Span) bool { return item.HasPrefix("0x") || item.HasPrefix("0X") }

// isMistypedHexItem reports whether an item is a pair of hex digits after a slip in its 0x, such as Ox3c.
func isMistypedHexItem(item scan.Span) bool {
	return (item.Len() == 3 || item.Len() == 4) && scan.All(item.From(item.Len()-2).String(), scan.IsHex)
}

// skipMistypedComma skips a sign that stands between two hex values in place of a comma.
func skipMistypedComma(rest scan.Span) scan.Span {
	if sign := skipListSpace(rest); sign.HasPrefix(";") || sign.HasPrefix(":") {
		if next, _ := cutItem(sign.From(1)); isHexItem(next) {
			return sign.From(1)
		}
	}
	return rest
}

// cutListLead splits a paste after the bracket that opens its values. The lead is empty if there is no bracket.
func cutListLead(data scan.Span) (lead string, items scan.Span, ok bool) {
	const longest = 200
	data = skipListSpace(data)
	if item, _ := cutItem(data); !item.Empty() && ascii.IsDigit(item.String()[0]) {
		return "", data, true
	}
	text := data.String()
	for i := 0; i < min(len(text), longest) && !scan.Among(text[i], `"'`); i++ {
		if !scan.Among(text[i], "{[(") {
			continue
		}
		item, rest := cutItem(data.From(i + 1))
		digits := strings.TrimPrefix(item.String(), "-")
		// In "[4]byte{" and "Uint8Array(4) [", the number is a length.
		next, _ := cutItem(rest)
		mayHoldOne := text[i] == '{' || text[i] == '[' && (i == 0 || !scan.IsNameByte(text[i-1]))
		if digits != "" && ascii.IsDigit(digits[0]) && (!next.Empty() || mayHoldOne && (isListEnd(rest) || isHexItem(item))) ||
			mayHoldOne && isMistypedHexItem(item) && isHexItem(next) {
			return text[:i+1], data.From(i + 1), true
		}
	}
	return "", data, false
}

// isListEnd reports whether only closing brackets are left, and perhaps the length that xxd -i declares.
func isListEnd(rest scan.Span) bool {
	_, ok := declaredLength(rest)
	return ok
}

func declaredLength(rest scan.Span) (length int, ok bool) {
	tail := strings.TrimLeft(skipListSpace(rest).String(), "}]); \t\r\n\u00a0")
	if tail == "" {
		return -1, true
	}
	declaration, value, _ := strings.Cut(tail, "=")
	length, err := strconv.Atoi(strings.Trim(value, " ;\u00a0"))
	return length, err == nil && strings.HasSuffix(ascii.Lower(strings.TrimSpace(declaration)), "len")
}

// FitList tells a list of bytes from a program that holds one.
func FitList(in scan.Input) scan.Fit {
	if data := in.Data.TrimLeft(); data.HasPrefix(nodeBuffer) {
		if first, _ := cutItem(data.From(len(nodeBuffer))); first.Empty() || scan.All(first.String(), scan.IsHex) {
			return scan.Likely
		}
	}
	lead, rest, ok := cutListLead(in.Data)
	if !ok {
		return scan.Unfit
	}
	if lead == "" { // with no bracket to close, the end tells nothing more
		rest = rest.Sample()
	}
	first, _ := cutItem(rest)
	items, hexItems := 0, 0
	for item, after := cutItem(rest); !item.Empty(); item, after = cutItem(rest) {
		items, rest = items+1, skipMistypedComma(after)
		if isHexItem(item) || items == 1 && !ascii.IsDigit(item.String()[0]) && isMistypedHexItem(item) {
			hexItems++
		}
	}
	lead = ascii.Lower(lead)
	ofBytes := scan.Mentions(lead, "byte", "char", "uint8", "u8", "buffer")
	// A list that more code follows, or that stands deep inside some, is part of a program.
	alone := (isListEnd(rest) || lead == "" && items > 2) && strings.Count(strings.TrimSpace(lead), "\n") <= 1 &&
		!strings.HasPrefix(lead, "<")
	switch {
	case lead == "" && items == 1 && first.Len() > 4:
		return scan.Unfit
	case alone && (hexItems*2 > items || ofBytes):
		return scan.Likely
	case items > 1 && (lead != "" || strings.Contains(in.Data.String(), ",") || hexItems == 0 && first.Len() != 2):
		return scan.Possible
	}
	return scan.Unfit
}

// ReadList reads byte values in hex or decimal, with or without the array around them.
func ReadList(in scan.Input) ([]byte, error) {
	if data := in.Data.TrimLeft(); data.HasPrefix(nodeBuffer) {
		return readNodeBuffer(data.From(len(nodeBuffer)))
	}
	lead, rest, ok := cutListLead(in.Data)
	if !ok {
		return nil, rest.Errorf("a list of bytes looks like 0x89, 0x50 or [137, 80]")
	}
	var body []byte
	for item, after := cutItem(rest); !item.Empty(); item, after = cutItem(rest) {
		value, err := byteValue(item)
		if err != nil {
			return nil, err
		}
		body, rest = append(body, value), after
	}
	rest = skipListSpace(rest)
	length, ended := declaredLength(rest)
	switch {
	case !ended:
		return nil, rest.Errorf("%s is not part of a list of bytes", rest.First())
	case lead != "" && rest.Empty():
		return nil, rest.Errorf("the list is not closed: it may be cut short")
	case length >= 0 && length != len(body):
		return nil, rest.Errorf("the list has %s, but its length is given as %s",
			phrase.Count(len(body), "byte"), phrase.Thousands(length))
	}
	return body, nil
}

func byteValue(item scan.Span) (byte, error) {
	if item.HasPrefix("...") {
		return 0, cutShort(item)
	}
	text := strings.TrimSuffix(item.String(), "u8")
	value, err := strconv.ParseInt(text, 0, 64)
	switch {
	case err != nil:
		return 0, item.Errorf("%.20q is not a number", text)
	case value < -128 || value > 0xFF: // Java's bytes are signed
		return 0, item.Errorf("%.20s does not fit in a byte, which holds 0 to 255 (0xff)", text)
	}
	return byte(value), nil
}

func cutShort(dots scan.Span) error {
	return dots.Errorf("the listing leaves out the rest of the bytes: print all of them, as with toString('hex')")
}

func readNodeBuffer(inside scan.Span) ([]byte, error) {
	if at := strings.Index(inside.String(), "..."); at >= 0 {
		return nil, cutShort(inside.From(at))
	}
	if !inside.HasSuffix(">") {
		return nil, inside.AtEnd().Errorf("the closing > is missing: the listing may be cut short")
	}
	return hexBytes(inside.To(inside.Len() - 1))
}
