// Package ascii handles the byte strings of HTTP, in which only ASCII letters have a case.
package ascii

import (
	"strings"
	"unicode/utf8"
)

// Latin1Text turns header bytes into text, one character for each byte.
func Latin1Text(bytes string) string {
	var text strings.Builder
	text.Grow(len(bytes))
	for i := range len(bytes) {
		text.WriteRune(rune(bytes[i]))
	}
	return text.String()
}

// Latin1Bytes turns text into header bytes, one byte for each character. If the text holds a character past U+00FF,
// which no byte stands for, it returns the text's UTF-8 bytes, as a server would send them, and false.
func Latin1Bytes(text string) (bytes string, exact bool) {
	out := make([]byte, 0, len(text))
	for _, r := range text {
		if r > 0xFF {
			return text, false
		}
		out = append(out, byte(r))
	}
	return string(out), true
}

// EqualFold compares two byte strings, ignoring the case of ASCII letters only. strings.EqualFold would also take
// the Kelvin sign for a K and a long s for an S. Every look-up of a header calls it, so it is kept small enough to inline.
func EqualFold(a, b string) bool {
	if a == b {
		return true
	}
	if len(a) != len(b) {
		return false
	}
	for i := range len(a) {
		if LowerByte(a[i]) != LowerByte(b[i]) {
			return false
		}
	}
	return true
}

// Lower lowers the ASCII letters of a byte string. It allocates only if one is upper case.
func Lower(bytes string) string {
	for i := range len(bytes) {
		if LowerByte(bytes[i]) != bytes[i] {
			lowered := []byte(bytes)
			for ; i < len(lowered); i++ {
				lowered[i] = LowerByte(lowered[i])
			}
			return string(lowered)
		}
	}
	return bytes
}

// LowerByte lowers an ASCII letter, and leaves any other byte as it is.
func LowerByte(b byte) byte {
	if 'A' <= b && b <= 'Z' {
		return b + 'a' - 'A'
	}
	return b
}

// TrimBlanks narrows the range [start, end) of value past the spaces and tabs at both its ends.
func TrimBlanks(value string, start, end int) (int, int) {
	for start < end && (value[start] == ' ' || value[start] == '\t') {
		start++
	}
	for start < end && (value[end-1] == ' ' || value[end-1] == '\t') {
		end--
	}
	return start, end
}

// HasWord reports whether a word is among words that spaces separate.
func HasWord(words, word string) bool {
	if !strings.Contains(words, word) { // as most words are not, this spares the splitting
		return false
	}
	for listed := range strings.FieldsSeq(words) {
		if listed == word {
			return true
		}
	}
	return false
}

// Text turns header bytes into text: as UTF-8 where they are that, and else one character for each byte.
func Text(bytes string) string {
	if utf8.ValidString(bytes) {
		return bytes
	}
	return Latin1Text(bytes)
}

// Only reports whether no byte is past ASCII.
func Only(bytes string) bool {
	return !strings.ContainsFunc(bytes, func(r rune) bool { return r >= utf8.RuneSelf })
}

// IsDigit reports whether a byte is a decimal digit.
func IsDigit(b byte) bool { return '0' <= b && b <= '9' }

// IsLetter reports whether a byte is an ASCII letter.
func IsLetter(b byte) bool { return 'a' <= b|0x20 && b|0x20 <= 'z' }

// IsAlphanumeric reports whether a byte is an ASCII letter or digit.
func IsAlphanumeric(b byte) bool { return IsLetter(b) || IsDigit(b) }

// Skip is the first offset from at whose byte is not in the set, or the end.
func Skip[Bytes string | []byte](text Bytes, at int, set string) int {
	for at < len(text) && strings.IndexByte(set, text[at]) >= 0 {
		at++
	}
	return at
}

// UpTo is the first offset from at whose byte is in the set, or the end.
func UpTo[Bytes string | []byte](text Bytes, at int, set string) int {
	for at < len(text) && strings.IndexByte(set, text[at]) < 0 {
		at++
	}
	return at
}

// Before is the text ahead of its first byte that is in the set, or all of it.
func Before(text, set string) string { return text[:UpTo(text, 0, set)] }

// Holds reports whether a word stands at an offset of the text.
func Holds[Bytes string | []byte](text Bytes, at int, word string) bool {
	return at+len(word) <= len(text) && string(text[at:at+len(word)]) == word
}

// HoldsAnyCase is Holds, ignoring the case of ASCII letters. To ask EqualFold would copy a long word out of the bytes.
func HoldsAnyCase[Bytes string | []byte](text Bytes, at int, word string) bool {
	if at+len(word) > len(text) {
		return false
	}
	for i := range len(word) {
		if LowerByte(text[at+i]) != LowerByte(word[i]) {
			return false
		}
	}
	return true
}
