package paste

import (
	"slices"
	"strings"
)

// dump is the rows of a hex dump, with what its first row tells about them.
type dump struct {
	rows  span
	first dumpLine
	// layouts are those that the first row may have, the more usual first.
	layouts []layout
	// strays counts the lines above the rows that no program prints there.
	strays int
	// broken is one of them that starts much like a row.
	broken span
	// serverIndent is the least indentation of the rows to read.
	serverIndent int
}

// maxStrays is how many lines of other text may stand above a dump, and below it.
const maxStrays = 3

func findDump(data span, strays int) (dump, bool) {
	var d dump
	for rest := data; !rest.empty() && d.strays <= strays; {
		line, next := rest.cutLine()
		if first, ok := cutOffset(line); ok {
			if d.layouts = layoutsOf(first, next); d.layouts != nil {
				d.rows, d.first = rest, first
				return d, true
			}
		}
		if !isDumpFurniture(line) {
			d.strays++
			if shown := line.trimLeft(); count(shown.to(min(shown.len(), 7)).String(), isDigit) >= 5 {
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
func isDumpFurniture(line span) bool {
	text := strings.ReplaceAll(line.trim().String(), "\u00a0", " ")
	return text == "" || slices.ContainsFunc(furniture, func(start string) bool { return strings.HasPrefix(text, start) })
}

func layoutsOf(first dumpLine, next span) []layout {
	word, _ := first.rest.cutWord()
	digits := word.len()
	fromOd := !first.colon && (first.offset.len() == 6 || first.offset.len() == 7)
	if fromOd && first.isZero() && first.rest.len() >= 4 && !next.empty() {
		if _, err := readCells(first.rest); err == nil {
			return []layout{{size: 1, cells: true}}
		}
	}
	hex := layout{digits: digits + digits%2, size: (digits + 1) / 2, radix: 16}
	swapped := hex
	swapped.little = true
	switch {
	case digits == 0, digits > 2*maxRow, count(word.String(), isHex)*2 < digits:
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

func fitDump(in input) fit {
	d, found := findDump(in.data, maxStrays)
	if !found {
		return unfit
	}
	// The best that any layout makes of the first row, even up to a slip in it.
	var first row
	for _, l := range d.layouts {
		if r, _ := l.readRow(d.first.rest, false, 0); r.text > first.text || len(r.bytes) > len(first.bytes) {
			first = r
		}
	}
	_, below := d.rows.cutLine()
	line, _ := below.cutLine()
	second, hasSecond := cutOffset(line)
	offset := d.first.offset
	hasSecond = line.trim().String() == "*" ||
		hasSecond && second.offset.len() == offset.len() && second.colon == d.first.colon
	confirmed := first.text >= loosely
	// Hex in groups, such as "0000 0018 6674", starts like a row.
	marked := d.first.colon || offset.len() != d.layouts[0].digits
	substantial := len(first.bytes) >= 8 && (hasSecond || d.first.colon || confirmed)
	var certain bool
	switch {
	case !d.broken.empty() && !d.first.isZero():
		certain = marked && substantial && offset.hasPrefix("00")
	case d.strays > 0:
		certain = d.first.isZero() && (confirmed || marked && substantial) && !in.data.trimLeft().hasPrefix("<")
	case d.first.isZero():
		certain = confirmed || d.first.colon && offset.len() >= 7 || marked && len(first.bytes) >= 8 ||
			marked && len(first.bytes) > 0 && (hasSecond || d.first.colon || offset.len() >= 6) ||
			hasSecond && (offset.len() <= 8 || d.layouts[0].size == 1) && count(d.first.rest.String(), isHex) >= 16 && marked
	default:
		certain = confirmed && (len(first.bytes) >= 8 || offset.hasPrefix("00")) ||
			marked && substantial && (offset.hasPrefix("0") || count(d.first.rest.String(), isLetter) > 0)
	}
	if certain {
		return likely
	}
	return possible
}
