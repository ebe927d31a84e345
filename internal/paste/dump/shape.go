package dump

import (
	"strings"

	"github.com/mimescope/mimescope/internal/ascii"
	"github.com/mimescope/mimescope/internal/paste/scan"
	"github.com/mimescope/mimescope/internal/pick"
)

// dump is the rows of a hex dump, with what its first row tells about them.
type dump struct {
	rows  scan.Span
	first dumpLine
	// layouts are those that the first row may have, the more usual first.
	layouts []layout
	// strays counts the lines above the rows that no program prints there.
	strays int
	// broken is one of them that starts much like a row.
	broken scan.Span
	// serverIndent is the least indentation of the rows to read.
	serverIndent int
}

// maxStrays is how many lines of other text may stand above a dump, and below it.
const maxStrays = 3

func findDump(data scan.Span, strays int) (dump, bool) {
	var d dump
	for rest := data; !rest.Empty() && d.strays <= strays; {
		line, next := rest.CutLine()
		if first, ok := cutOffset(line); ok {
			if d.layouts = layoutsOf(first, next); d.layouts != nil {
				d.rows, d.first = rest, first
				return d, true
			}
		}
		if !isDumpFurniture(line) {
			d.strays++
			if shown := line.TrimLeft(); scan.Count(shown.Head(7).String(), ascii.IsDigit) >= 5 {
				d.broken = shown
			}
		}
		rest = next
	}
	return d, false
}

var furniture = []string{
	"Label:", "Path:", "Offset", "- offset -", "00 01 02 03 04 05 06 07", "------", "======",
	"Follow:", "Filter:", "Node 0:", "Node 1:", "Contents of section",
}

// isDumpFurniture reports whether a line is blank, or a heading or rule that a program prints around its rows.
func isDumpFurniture(line scan.Span) bool {
	text := strings.ReplaceAll(line.Trim().String(), "\u00a0", " ")
	return text == "" || scan.Of(text).HasAnyPrefix(furniture...)
}

func layoutsOf(first dumpLine, next scan.Span) []layout {
	word, _ := first.rest.CutWord()
	digits := word.Len()
	fromOd := !first.colon && (first.offset.Len() == 6 || first.offset.Len() == 7)
	if fromOd && first.isZero() && !next.Empty() {
		if _, err := readCells(first.rest); err == nil {
			return []layout{{size: 1, cells: true}}
		}
	}
	hex := layout{digits: digits + digits%2, size: (digits + 1) / 2, radix: 16}
	swapped := hex
	swapped.little = true
	switch {
	case digits == 0, digits > 2*maxRow, scan.Count(word.String(), scan.IsHex)*2 < digits:
		return nil
	case fromOd && digits == 6:
		return []layout{{digits: 6, size: 2, radix: 8, little: true}}
	case first.colon && digits == 8 && strings.Trim(word.String(), "01") == "":
		return []layout{{digits: 8, size: 1, radix: 2}, hex, swapped}
	case first.colon && digits < 8 && gapBefore(first.rest, word)+digits == 9: // xxd -e, with under 4 bytes
		return []layout{{digits: 8, size: 4, radix: 16, little: true}}
	case digits <= 2:
		return []layout{hex}
	case !first.colon && (fromOd || digits == 4):
		return []layout{swapped, hex}
	}
	return []layout{hex, swapped}
}

// firstRow is the best that any layout makes of the first row, even up to a slip in it.
func (d dump) firstRow() row {
	var first row
	for _, l := range d.layouts {
		if r, _ := l.readRow(d.first.rest, false, 0); r.text > first.text || len(r.bytes) > len(first.bytes) {
			first = r
		}
	}
	return first
}

// goesOn reports whether the second line is a *, or starts with another offset written like the first.
func (d dump) goesOn() bool {
	_, below := d.rows.CutLine()
	line, _ := below.CutLine()
	second, isRow := cutOffset(line)
	return line.Trim().String() == "*" ||
		isRow && second.offset.Len() == d.first.offset.Len() && second.colon == d.first.colon && !second.isZero()
}

// Fit tells how much a paste looks like a dump.
func Fit(in scan.Input) scan.Fit {
	d, found := findDump(in.Data, maxStrays)
	if !found {
		return scan.Unfit
	}
	first, goesOn, offset := d.firstRow(), d.goesOn(), d.first.offset
	confirmed := first.text >= loosely
	// Hex in groups, such as "0000 0018 6674", starts like a row.
	marked := d.first.colon || offset.Len() != d.layouts[0].digits
	substantial := marked && len(first.bytes) >= 8 && (goesOn || d.first.colon || confirmed)
	var certain bool
	switch {
	case d.strays == 0 && d.first.isZero():
		certain = confirmed || marked && d.startsLikeADump(len(first.bytes), goesOn)
	case d.strays == 0:
		certain = confirmed && (len(first.bytes) >= 8 || offset.HasPrefix("00")) ||
			substantial && (offset.HasPrefix("0") || scan.Count(d.first.rest.String(), ascii.IsLetter) > 0)
	case d.first.isZero():
		certain = (confirmed || substantial) && !in.Data.TrimLeft().HasPrefix("<")
	default:
		certain = !d.broken.Empty() && substantial && offset.HasPrefix("00")
	}
	return pick.If(certain, scan.Likely, scan.Possible)
}

// startsLikeADump judges a first row at offset 0 that has no text column to confirm it.
func (d dump) startsLikeADump(goodBytes int, goesOn bool) bool {
	digits := d.first.offset.Len()
	if goodBytes > 0 {
		return goodBytes >= 8 || goesOn || d.first.colon || digits >= 6
	}
	// The first group has a slip, or od -c shows only spaces.
	return d.first.colon && digits >= 7 || goesOn && (d.layouts[0].cells || scan.Count(d.first.rest.String(), scan.IsHex) >= 16)
}
