// Package notation reads bytes that are written as hex, base64, a literal, a list or a data: URL. For each, Fit tells
// how much a paste looks like it, and Read gives the bytes.
package notation

import (
	"bytes"
	"strings"
	"unicode"

	"github.com/mimescope/mimescope/internal/ascii"
	"github.com/mimescope/mimescope/internal/paste/scan"
)

func isHexSeparator(r rune) bool { return r == ':' || r == '-' || r == ',' || unicode.IsSpace(r) }

// cutHexWord splits off the first run of characters that are not separators.
func cutHexWord(s scan.Span) (word, rest scan.Span) {
	// The usual pair after one space, of which a long paste has millions.
	if t := s.Whole[s.Start:s.End]; len(t) > 3 && t[0] == ' ' && t[3] == ' ' && scan.IsHex(t[1]) && scan.IsHex(t[2]) {
		word, rest = s, s
		word.Start, word.End, rest.Start = s.Start+1, s.Start+3, s.Start+3
		return word, rest
	}
	s.Start = s.End - len(strings.TrimLeftFunc(s.String(), isHexSeparator))
	at := strings.IndexFunc(s.String(), isHexSeparator)
	if at < 0 {
		at = s.Len()
	}
	return s.To(at), s.From(at)
}

// ReadHex reads pairs of hex digits, run together or apart.
func ReadHex(in scan.Input) ([]byte, error) {
	if word, _ := in.Data.CutWord(); in.Ran("od") && word.Len() > 2 {
		return nil, word.Errorf("od prints words with their bytes swapped, and with no offsets the length is unknown: " +
			"run od -tx1")
	}
	return hexBytes(unbracket(in.Data))
}

// unbracket drops the square brackets in which Rust and Go print bytes as pairs of hex digits. A list with no letter
// keeps them, as it may be decimal.
func unbracket(data scan.Span) scan.Span {
	list := data.Trim()
	if !list.HasPrefix("[") || !list.HasSuffix("]") {
		return data
	}
	inside := list.To(list.Len() - 1).From(1)
	if s := shapeOf(inside.Sample()); s.mixedPairs == 0 || s.pairs < 2 || s.pairs < s.words-1 {
		return data
	}
	return inside
}

func hexBytes(data scan.Span) ([]byte, error) {
	digits := make([]byte, 0, data.Len())
	for word, rest := cutHexWord(data); !word.Empty(); word, rest = cutHexWord(rest) {
		if word.String() == "*" {
			return nil, word.Errorf("a * stands for repeated rows, and with no offsets their number is unknown: " +
				"dump it again with -v")
		}
		if word.Len() > 2 && (word.HasPrefix("0x") || word.HasPrefix("0X")) {
			word = word.From(2)
		}
		if good := scan.Run(word.String(), scan.IsHex); good < word.Len() {
			return nil, scan.NotHex(word.From(good))
		}
		digits = append(digits, word.String()...)
		// A long run may be wrapped in the middle of a byte.
		wrapped := word.Len() > 16 && (rest.HasPrefix("\n") || rest.HasPrefix("\r\n"))
		if len(digits)%2 != 0 && !wrapped {
			return nil, scan.HalfByte(word)
		}
	}
	return scan.AppendHex(nil, string(digits)), nil
}

// hexShape counts what tells hex from words and numbers.
type hexShape struct {
	words, pairs int
	// mixedPairs have both a letter and a decimal digit, as few words do.
	mixedPairs int
	// slips are short words that are not pairs but have a decimal digit.
	slips int
	// long words have over three characters; odd words have an odd number.
	long, odd                int
	digits, letters, foreign int
}

func shapeOf(data scan.Span) hexShape {
	var s hexShape
	for word, rest := cutHexWord(data); !word.Empty(); word, rest = cutHexWord(rest) {
		text := word.String()
		if text == "*" {
			continue
		}
		digits, hex := scan.Count(text, ascii.IsDigit), scan.Count(text, scan.IsHex)
		s.words++
		s.odd += len(text) % 2
		s.digits, s.letters, s.foreign = s.digits+digits, s.letters+hex-digits, s.foreign+len(text)-hex
		switch {
		case len(text) == 2 && hex == 2:
			s.pairs++
			s.mixedPairs += digits % 2
		case len(text) > 3:
			s.long++
		case digits > 0:
			s.slips++
		}
	}
	return s
}

// FitHex tells hex, with or without a typing slip, from words and numbers that happen to use the same characters.
func FitHex(in scan.Input) scan.Fit {
	data := unbracket(in.Data).Sample()
	text := data.Trim().String()
	if startsUnlike(text, func(b byte) bool { return scan.IsHex(b) || !ascii.IsLetter(b) }, 8) {
		return scan.Unfit
	}
	s := shapeOf(data)
	punctuated := strings.ContainsAny(text, ":-,")
	switch {
	case s.words == 0:
		return scan.Unfit
	case in.Ran("xxd", "od", "hexdump") && s.foreign == 0,
		len(text) > 4 && strings.HasPrefix(text, "0x") && scan.All(text[2:], scan.IsHex):
		return scan.Likely
	case ranBase64(in):
	case punctuated && s.letters == 0 && (s.pairs < 4 || s.pairs < s.words || strings.Contains(text, ",")):
		// a date, a time or a list of numbers
	case s.looksLikePairs(), !punctuated && s.looksLikeGroups(data), !punctuated && s.looksLikeRuns(text):
		return scan.Likely
	}
	return scan.PossibleIf(s.foreign == 0)
}

func (s hexShape) looksLikePairs() bool {
	others := s.words - s.pairs
	switch {
	case others == 0:
		return s.pairs > 1 || s.mixedPairs == 1
	case s.mixedPairs == 0:
		return s.pairs >= 2*others && others == s.slips || s.pairs >= 6*others
	case s.long > 0:
		return s.pairs >= 3*others
	}
	return s.pairs > others || s.pairs == others && others == s.slips
}

// looksLikeGroups reports whether the words are groups of equal width, as xxd prints them, of which one has a slip.
func (s hexShape) looksLikeGroups(data scan.Span) bool {
	first, _ := cutHexWord(data)
	width, good, mixed, bad := first.Len(), 0, 0, 0
	for word, rest := cutHexWord(data); !word.Empty(); word, rest = cutHexWord(rest) {
		text := word.String()
		isLast := rest.TrimLeft().Empty()
		switch digits := scan.Count(text, ascii.IsDigit); {
		case scan.All(text, scan.IsHex) && (len(text) == width || isLast && len(text) < width):
			if good++; 0 < digits && digits < len(text) {
				mixed++
			}
		case len(text) == width && scan.All(text, scan.IsNameByte):
			bad++
		default:
			return false
		}
	}
	return width >= 4 && width%2 == 0 && bad > 0 && good >= 2*bad && mixed > 0 && s.digits*3 >= s.words*width
}

func (s hexShape) looksLikeRuns(text string) bool {
	size := s.digits + s.letters + s.foreign
	first, _ := scan.Of(text).CutWord()
	lower := ascii.Lower(first.String())
	switch {
	case s.foreign > 0:
		return size >= 8 && s.foreign <= max(1, size/12) && s.digits*3 >= size && s.odd <= 1 &&
			(s.letters > 0 || size >= 16) && (scan.IsHex(text[0]) || size >= 24) && scan.Count(text, ascii.IsLetter) == s.letters+s.foreign
	case s.odd > 1:
		return size > 16*s.words
	case s.digits == 0:
		// No word is that long, or starts like a byte order mark.
		return first.Len() >= 8 && s.odd == 0 || strings.HasPrefix(lower, "ff") || lower == "feff" || lower == "efbbbf"
	case s.letters == 0:
		return size >= 24 && s.long*2 > s.words || s.odd == 0 && size >= 4 && spellsText(text) ||
			size >= 8 && strings.HasPrefix(text, "00")
	case s.words > 1 && size < 12 && (first.Len()%2 != 0 || scan.Count(lower, ascii.IsDigit)%first.Len() == 0):
		return false // a few short words, led by a plain word or number
	}
	return s.odd == 0 || size > 4 || ascii.IsDigit(text[0])
}

// spellsText reports whether decimal digits, read as hex, are ASCII text with letters in it.
func spellsText(digits string) bool {
	body, _ := hexBytes(scan.Of(digits))
	text := string(bytes.TrimSpace(body))
	return len(text) > 2 && scan.All(text, scan.IsPrintable) && scan.Count(text, ascii.IsLetter)*2 >= len(text)
}

// startsUnlike spares a form the work of looking through a long text, if over one in share of its first bytes fail
// the test.
func startsUnlike(text string, test func(byte) bool, share int) bool {
	const sample = 4096
	return len(text) > sample && (sample-scan.Count(text[:sample], test))*share > sample
}
