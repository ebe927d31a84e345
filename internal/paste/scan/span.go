// Package scan is what every reader of a paste starts from: the text without its wrapping, and spans of it that know their place.
package scan

import (
	"encoding/hex"
	"fmt"
	"iter"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/mimescope/mimescope/internal/ascii"
)

// Span is a part of a text that knows its place in the whole, so that an error can name line and column.
type Span struct {
	Whole      string
	Start, End int
	// origin is the place in the paste of a whole that was made from it.
	origin *Span
}

// Of is the span of a whole text.
func Of(text string) Span { return Span{Whole: text, End: len(text)} }

// Replaced is other text that starts on the same line as the span.
func (s Span) Replaced(text string) Span { return Span{text, 0, len(text), &s} }

// LinesAbove counts the lines of the paste before the one in which the span starts.
func (s Span) LinesAbove() int {
	lines := strings.Count(s.Whole[:s.Start], "\n")
	if s.origin != nil {
		lines += s.origin.LinesAbove()
	}
	return lines
}

func (s Span) String() string { return s.Whole[s.Start:s.End] }

// Len counts bytes.
func (s Span) Len() int { return s.End - s.Start }

// Empty reports whether Len is 0.
func (s Span) Empty() bool { return s.Start == s.End }

// From is the span from an offset within it on.
func (s Span) From(offset int) Span { return Span{s.Whole, s.Start + offset, s.End, s.origin} }

// To is the span up to an offset within it.
func (s Span) To(offset int) Span { return Span{s.Whole, s.Start, s.Start + offset, s.origin} }

// Head is the first n bytes, or all if there are fewer.
func (s Span) Head(n int) Span { return s.To(min(n, s.Len())) }

// AtEnd is the empty span at the end.
func (s Span) AtEnd() Span { return s.From(s.Len()) }

// Since is the span from a later part of it on.
func (s Span) Since(later Span) Span { return s.From(later.Start - s.Start) }

// Before is the part of the span ahead of a later part of it.
func (s Span) Before(later Span) Span { return s.To(later.Start - s.Start) }

// HasPrefix is strings.HasPrefix.
func (s Span) HasPrefix(prefix string) bool { return strings.HasPrefix(s.String(), prefix) }

// HasAnyPrefix reports whether the span starts with one of the prefixes.
func (s Span) HasAnyPrefix(prefixes ...string) bool {
	text := s.String()
	return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(text, prefix) })
}

// HasSuffix is strings.HasSuffix.
func (s Span) HasSuffix(suffix string) bool { return strings.HasSuffix(s.String(), suffix) }

// TrimLeft drops leading white space.
func (s Span) TrimLeft() Span {
	s.Start = s.End - len(strings.TrimLeftFunc(s.String(), unicode.IsSpace))
	return s
}

// TrimRight drops trailing white space.
func (s Span) TrimRight() Span {
	return s.To(len(strings.TrimRightFunc(s.String(), unicode.IsSpace)))
}

// Trim drops white space at both ends.
func (s Span) Trim() Span { return s.TrimLeft().TrimRight() }

// CutLine splits off the first line, without its LF or CRLF.
func (s Span) CutLine() (line, rest Span) {
	text, _, found := strings.Cut(s.String(), "\n")
	if !found {
		return s, s.AtEnd()
	}
	return s.To(len(strings.TrimRight(text, "\r"))), s.From(len(text) + 1)
}

// CutLastLine splits off what follows the last LF.
func (s Span) CutLastLine() (before, line Span) {
	at := strings.LastIndexByte(s.String(), '\n') + 1
	return s.To(at), s.From(at)
}

// CutWord splits off the first run of characters that are not white space.
func (s Span) CutWord() (word, rest Span) {
	s = s.TrimLeft()
	text, plain := s.String(), 0
	for plain < len(text) && ' ' < text[plain] && text[plain] <= '~' { // a word of base64 can be 16 MiB long
		plain++
	}
	at := strings.IndexFunc(text[plain:], unicode.IsSpace)
	if at < 0 {
		return s, s.AtEnd()
	}
	return s.To(plain + at), s.From(plain + at)
}

// Sample is as much of the start as it takes to tell the text's form, in whole lines or words where there are any.
func (s Span) Sample() Span {
	if s.Len() <= HeadSize {
		return s
	}
	head := s.To(HeadSize)
	for _, separator := range []byte("\n ") {
		if at := strings.LastIndexByte(head.String(), separator); at > HeadSize/2 {
			return head.To(at).TrimRight()
		}
	}
	return head
}

// Lines yields each line without its line end, and all that is below it.
func (s Span) Lines() iter.Seq2[Span, Span] {
	return func(yield func(line, below Span) bool) {
		for rest := s; !rest.Empty(); {
			var line Span
			if line, rest = rest.CutLine(); !yield(line, rest) {
				return
			}
		}
	}
}

// First is the span's first character, quoted for a message.
func (s Span) First() string {
	r, _ := utf8.DecodeRuneInString(s.String())
	return fmt.Sprintf("%q", r)
}

// Errorf makes an error at the start of the span.
func (s Span) Errorf(format string, args ...any) error {
	_, line := Of(s.Whole[:s.Start]).CutLastLine()
	return &Error{s.LinesAbove() + 1, utf8.RuneCountInString(line.String()) + 1, fmt.Sprintf(format, args...)}
}

// Error is a fault in a paste. Line and Column count from 1, in characters, and are 0 if it has no one place.
type Error struct {
	Line, Column int
	Cause        string
}

func (e *Error) Error() string {
	if e.Line == 0 {
		return e.Cause
	}
	return fmt.Sprintf("line %d, column %d: %s", e.Line, e.Column, e.Cause)
}

// Among reports whether the byte is in the set.
func Among(b byte, set string) bool { return strings.IndexByte(set, b) >= 0 }

// Mentions reports whether one of the parts is in the text.
func Mentions(text string, parts ...string) bool {
	return slices.ContainsFunc(parts, func(part string) bool { return strings.Contains(text, part) })
}

// IsHex takes hex digits in either case.
func IsHex(b byte) bool { return ascii.IsDigit(b) || 'a' <= b|0x20 && b|0x20 <= 'f' }

// IsNameByte reports whether the byte can be part of a name in a program.
func IsNameByte(b byte) bool { return ascii.IsAlphanumeric(b) || b == '_' }

// IsPrintable reports whether the byte is an ASCII character that shows.
func IsPrintable(b byte) bool { return ' ' <= b && b <= '~' }

// Run is the length of the longest prefix whose bytes all pass the test.
func Run(text string, test func(byte) bool) int {
	for i := range len(text) {
		if !test(text[i]) {
			return i
		}
	}
	return len(text)
}

// All reports whether there are bytes, and all pass the test.
func All(text string, test func(byte) bool) bool { return text != "" && Run(text, test) == len(text) }

// Count counts the bytes that pass the test.
func Count(text string, test func(byte) bool) int {
	n := 0
	for i := range len(text) {
		if test(text[i]) {
			n++
		}
	}
	return n
}

// AppendHex appends the bytes that pairs of hex digits stand for. The caller has checked the digits.
func AppendHex(body []byte, digits string) []byte {
	body, _ = hex.AppendDecode(body, []byte(digits))
	return body
}

// NotHex is the fault of a character that should be a hex digit.
func NotHex(at Span) error { return at.Errorf("%s is not a hex digit", at.First()) }

// HalfByte is the fault of a word with an odd number of hex digits.
func HalfByte(word Span) error {
	last := word.From(word.Len() - 1)
	return last.Errorf("%s is half a byte: each byte takes two hex digits", last.First())
}
