package dump

import (
	"bytes"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/mimescope/mimescope/internal/paste/scan"
	"github.com/mimescope/mimescope/internal/pick"
)

// dumpLine is a line of a dump, split after its offset.
type dumpLine struct {
	indent int
	offset scan.Span
	colon  bool
	// rest starts right after the offset and its colon.
	rest scan.Span
}

func cutOffset(line scan.Span) (dumpLine, bool) {
	shown := line.TrimLeft()
	d := dumpLine{indent: gapBefore(line, shown)}
	if shown.HasPrefix("0x") {
		shown = shown.From(2)
	}
	digits := scan.Run(shown.String(), scan.IsHex)
	d.offset, d.rest = shown.To(digits), shown.From(digits)
	if d.colon = d.rest.HasPrefix(":"); d.colon {
		d.rest = d.rest.From(1)
	}
	return d, 4 <= digits && digits <= 16 && (d.rest.Empty() || d.rest.TrimLeft().Start > d.rest.Start)
}

func (d dumpLine) isZero() bool { return strings.Trim(d.offset.String(), "0") == "" }

// gapBefore counts the characters from the start of a span to the start of a later one.
func gapBefore(s, later scan.Span) int { return utf8.RuneCountInString(s.Before(later).String()) }

// layout is how a dump writes its bytes.
type layout struct {
	// digits is the width of a full group, and size the number of bytes that it stands for.
	digits, size int
	radix        int
	// little says that a group has its last byte first.
	little bool
	// cells says that each byte takes four columns, as a character, an escape or in octal: od -c and od -b.
	cells bool
}

// agreement is how well a row's text column matches its bytes.
type agreement int

const (
	noText    agreement = iota
	disagrees           // edited, or in the other byte order
	loosely             // but for dots, spaces and what is not ASCII
	exactly
)

type row struct {
	bytes []byte
	text  agreement
}

// maxRow is the widest row that any program prints.
const maxRow = 256

// readRow reads the bytes of a row and stops before its text column, which may itself look like hex. Earlier rows
// tell whether there is such a column, and how many bytes a full row has.
func (l layout) readRow(rest scan.Span, hasText bool, width int) (row, error) {
	if l.cells {
		return readCells(rest)
	}
	var r row
	left := scan.Count(rest.String(), isTelltale)
	var telltales []byte
	for usual, groups := 0, 0; ; groups++ {
		word, after := rest.CutWord()
		if word.Empty() {
			return r, nil
		}
		gap, n := gapBefore(rest, word), len(r.bytes)
		if groups == 1 {
			usual = pick.If(word.Len() == l.digits, gap, 1) // the gap before a short group or the text says nothing
		}
		group, isGroup := l.group(word.String())
		isGroup = isGroup && n%l.size == 0 && n < maxRow && (groups == 0 || l.continues(gap-usual, word.Len(), n))
		mayBeText := !isGroup || gap > usual || groups == 1 && gap > 1 || hasText || n == 16
		// The counts differ by at most the two marks around the column; comparing them first keeps this linear.
		if column := rest.Since(word); n > 0 && mayBeText && uint(left-len(telltales)) <= 2 {
			if r.text = agree(r.bytes, telltales, column.TrimRight().String()); r.text != disagrees {
				return r, nil
			}
		}
		if !isGroup || n == width && hasText && n%16 == 0 {
			r.text = disagrees
			if n == 0 || n != width && l.standsAmongGroups(gap-usual, n) {
				return r, l.fault(word)
			}
			return r, nil
		}
		r.bytes, r.text = append(r.bytes, group...), noText
		telltales = append(telltales, telltalesIn(string(group))...)
		left -= word.Len()
		rest = after
	}
}

// continues reports whether a group that stands extra columns further than usual still belongs to the bytes.
func (l layout) continues(extra, digits, bytesSoFar int) bool {
	if l.little && digits < l.digits { // xxd -e sets a short last group flush right
		return extra == l.digits-digits
	}
	return extra <= 0 || extra == 1 && l.size == 1 && bytesSoFar%4 == 0
}

// standsAmongGroups reports whether a word that is neither a group nor the text stands where a group should.
func (l layout) standsAmongGroups(extra, bytesSoFar int) bool {
	if bytesSoFar%16 == 0 {
		return extra <= 0 && l.size > 1
	}
	return extra <= 1 || l.little && extra < l.digits
}

func (l layout) group(word string) ([]byte, bool) {
	var group []byte
	if l.radix == 16 {
		if len(word) > l.digits || len(word)%2 != 0 || !scan.All(word, scan.IsHex) {
			return nil, false
		}
		group = scan.AppendHex(nil, word)
	} else {
		value, err := strconv.ParseUint(word, l.radix, 8*l.size)
		if err != nil || len(word) != l.digits {
			return nil, false
		}
		group = []byte{byte(value >> 8), byte(value)}[2-l.size:]
	}
	if l.little {
		slices.Reverse(group)
	}
	return group, true
}

func (l layout) fault(word scan.Span) error {
	if good := scan.Run(word.String(), scan.IsHex); good < word.Len() {
		return scan.NotHex(word.From(good))
	}
	if l.radix == 16 && word.Len()%2 != 0 {
		return scan.HalfByte(word)
	}
	return word.Errorf("%.20q does not fit this dump, whose groups have %d digits", word.String(), l.digits)
}

// isTelltale reports whether every program shows the byte as itself, and shows no other byte so.
func isTelltale(b byte) bool { return scan.IsPrintable(b) && b != ' ' && b != '.' }

func telltalesIn(text string) []byte {
	return slices.DeleteFunc([]byte(text), func(b byte) bool { return !isTelltale(b) })
}

func agree(row, telltales []byte, column string) agreement {
	shown := telltalesIn(column)
	if last := len(column) - 1; len(shown) == len(telltales)+2 &&
		(column[0] == '|' && column[last] == '|' || column[0] == '>' && column[last] == '<') {
		column, shown = column[1:last], shown[1:len(shown)-1]
	}
	if !bytes.Equal(shown, telltales) {
		return disagrees
	}
	expected := slices.Clone(row)
	for i, b := range expected {
		if !scan.IsPrintable(b) {
			expected[i] = '.'
		}
	}
	if strings.TrimSpace(string(expected)) == strings.TrimSpace(strings.ReplaceAll(column, "\u00a0", " ")) {
		return exactly
	}
	return loosely
}

// readCells reads a row of od -c or od -b. Spaces at its end may be missing: the next offset tells.
func readCells(rest scan.Span) (row, error) {
	const width = 4
	const names, meanings = "0abtnvfr", "\x00\a\b\t\n\v\f\r"
	var r row
	for rest = rest.TrimRight(); !rest.Empty(); rest = rest.From(width) {
		cell := rest.Head(width).String()
		value, err := strconv.ParseUint(cell[1:], 8, 8)
		switch {
		case len(cell) < width || cell[0] != ' ':
			return r, rest.Errorf("the columns are out of line here")
		case err == nil:
			r.bytes = append(r.bytes, byte(value))
		case cell[:3] == "   ":
			r.bytes = append(r.bytes, cell[3])
		case cell[:3] == `  \` && scan.Among(cell[3], names):
			r.bytes = append(r.bytes, meanings[strings.IndexByte(names, cell[3])])
		default:
			return r, rest.TrimLeft().Errorf("%q is not a byte as od -c writes it", strings.TrimSpace(cell))
		}
	}
	return r, nil
}
