// Package signature holds the questions that profiles ask of a body: tables of byte patterns, and the scans that
// need a loop. Profiles share these and give them their own sections and rulings.
package signature

import (
	"fmt"
	"slices"
	"strings"

	"github.com/mimescope/mimescope/engine/trace"
)

// ByteSet is a set of byte values.
type ByteSet [256]bool

// NewByteSet makes the set of the given bytes.
func NewByteSet(bytes string) *ByteSet {
	var set ByteSet
	for i := range len(bytes) {
		set[bytes[i]] = true
	}
	return &set
}

// Skip returns the offset of the first byte from at on that is not in the set. A nil set skips nothing.
func (set *ByteSet) Skip(window []byte, at int) int {
	for set != nil && at < len(window) && set[window[at]] {
		at++
	}
	return at
}

// Whitespace is the bytes that the standards skip ahead of markup.
var Whitespace = NewByteSet("\t\n\f\r ")

// Marker is the harmless text that sample bodies carry.
const Marker = "mimescope"

// Pattern is the bytes that a signature wants, and the mask that a body's bytes pass through first.
type Pattern struct{ Bytes, Mask string }

// Exact matches the bytes as they are.
func Exact(bytes string) Pattern {
	return Pattern{Bytes: bytes, Mask: strings.Repeat("\xFF", len(bytes))}
}

// AnyCase matches ASCII text in either case.
func AnyCase(text string) Pattern {
	bytes, mask := []byte(strings.ToUpper(text)), []byte(Exact(text).Mask)
	for i, b := range bytes {
		if 'A' <= b && b <= 'Z' {
			mask[i] = 0xDF
		}
	}
	return Pattern{Bytes: string(bytes), Mask: string(mask)}
}

// Anything matches any n bytes.
func Anything(n int) Pattern {
	zeros := strings.Repeat("\x00", n)
	return Pattern{Bytes: zeros, Mask: zeros}
}

// Then matches p followed by each of the next patterns.
func (p Pattern) Then(next ...Pattern) Pattern {
	for _, n := range next {
		p = Pattern{Bytes: p.Bytes + n.Bytes, Mask: p.Mask + n.Mask}
	}
	return p
}

// Row is one signature.
type Row struct {
	// Key names the signature, the same in every profile that has it, as in "png".
	Key string
	// Name follows "starts with" in a sentence, as in "the PNG signature".
	Name    string
	Pattern Pattern
	// Ends, if set, lists the bytes of which one must follow the pattern.
	Ends string
	// Skip is the bytes that may stand ahead of the pattern.
	Skip *ByteSet
	Type string
	// Note is a sentence that the row's step always tells.
	Note string
	// Rulings, Departure, Basis and Unobserved go to the row's step.
	Rulings          []trace.Ruling
	Departure, Basis string
	Unobserved       bool
	// WhenShort are rulings that the step tells when the available bytes run out.
	WhenShort []trace.Ruling
	// Security is the row's cell in a table that has a security column.
	Security Security
	// SampleEnd ends the row's sample, for a table that only some bodies reach.
	SampleEnd string
}

// Security is how much harm a table says that a row's type can do.
type Security string

// The values of the security column.
const (
	Scriptable Security = "Scriptable"
	Safe       Security = "Safe"
	Unclassed  Security = "n/a"
)

// As returns the row with another type.
func (r Row) As(essence string) Row {
	r.Type = essence
	return r
}

// Departing returns the row with a note on how it differs from the standard's.
func (r Row) Departing(departure string) Row {
	r.Departure = departure
	return r
}

// NeverObserved returns the row marked as read from a browser's source, but never seen at work.
func (r Row) NeverObserved() Row {
	r.Unobserved = true
	return r
}

// Ruled returns the row with a ruling to tell.
func (r Row) Ruled(ruling trace.Ruling) Row {
	r.Rulings = append(slices.Clip(r.Rulings), ruling)
	return r
}

// Len is how many bytes the row compares.
func (r *Row) Len() int { return len(r.Pattern.Bytes) + min(len(r.Ends), 1) }

// accepts reports whether byte b may stand at position i of the row. Past its end, any byte may.
func (r *Row) accepts(i int, b byte) bool {
	switch {
	case i < len(r.Pattern.Bytes):
		return b&r.Pattern.Mask[i] == r.Pattern.Bytes[i]
	case i < r.Len():
		return strings.IndexByte(r.Ends, b) >= 0
	}
	return true
}

// agreed counts the positions of the row that hold, from offset start of the window up to the first that does not.
func (r *Row) agreed(window []byte, start int) int {
	rest := window[start:]
	limit := min(r.Len(), len(rest))
	for i := range limit {
		if !r.accepts(i, rest[i]) {
			return i
		}
	}
	return limit
}

// Sample is a harmless body that starts with the signature.
func (r *Row) Sample() []byte {
	body := []byte(r.Pattern.Bytes)
	for i, mask := range []byte(r.Pattern.Mask) {
		if mask == 0xDF {
			body[i] |= 0x20
		}
	}
	if r.Ends != "" {
		body = append(body, r.Ends[len(r.Ends)-1])
	}
	return append(body, " "+Marker+r.SampleEnd...)
}

// Hex writes bytes as upper-case pairs of digits with spaces between.
func Hex(bytes []byte) string { return fmt.Sprintf("% X", bytes) }
