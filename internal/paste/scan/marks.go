package scan

import (
	"strings"

	"github.com/mimescope/mimescope/internal/ascii"
)

// withoutMarks takes off the marks of Markdown that stand around the whole text, or on each of its lines.
func withoutMarks(text Span) (inner Span, isMarked bool) {
	inner = text
	for range 3 { // a quotation of bold code
		shown := inner.Trim()
		first, _ := shown.CutLine()
		if lines, ok := eachLine(shown, UnmarkLine); ok && first.Len() < shown.Len() {
			inner = shown.Replaced(lines)
		} else if lines, ok := eachLine(shown, unquoteLine); ok {
			inner = shown.Replaced(lines)
		} else if quoted, ok := unquoteLine(shown); ok && StartsResponse(quoted) {
			inner = quoted // Markdown needs the mark only on a paragraph's first line
		} else if whole, ok := UnmarkLine(shown); ok {
			inner = whole
		} else {
			break
		}
		isMarked = true
	}
	return inner, isMarked
}

// UnmarkLine takes the marks of code or bold text off a line. It reports whether the line had them or is empty.
func UnmarkLine(line Span) (Span, bool) {
	line = line.Trim()
	isMarked := func(mark string) bool {
		return line.HasPrefix(mark) && line.HasSuffix(mark) && strings.Trim(line.String(), mark) != ""
	}
	switch {
	case isMarked("`"):
		return line.withoutBackticks(), true
	case isMarked("**"): // only two stars go, as a body or a type may end in one
		return line.To(line.Len() - 2).From(2), true
	}
	return line, line.Empty()
}

func (s Span) withoutBackticks() Span {
	return s.From(ascii.Skip(s.String(), 0, "`")).To(len(strings.Trim(s.String(), "`")))
}

func unquoteLine(line Span) (Span, bool) {
	if line.HasPrefix("> ") {
		return line.From(2), true
	}
	return line.To(0), line.String() == ">" || line.Empty()
}

// eachLine changes every line of a text, if each can be changed.
func eachLine(text Span, change func(Span) (Span, bool)) (string, bool) {
	var changed strings.Builder
	for line := range text.Lines() {
		inside, ok := change(line)
		if !ok {
			return "", false
		}
		if line.Start > text.Start {
			changed.WriteByte('\n')
		}
		changed.WriteString(inside.String())
	}
	return changed.String(), !text.Empty()
}

var quotes = strings.NewReplacer(`\"`, "", `\'`, "", `"`, "", "'", "", "`", "", "“", "", "”", "", "‘", "", "’", "",
	"**", "", "&quot;", "", "&#39;", "", "\u200b", "", "\u00a0", " ", "\n> ", "\n")

// WithoutQuotes takes out quotation marks, and the other marks that copying adds.
func WithoutQuotes(text string) string { return quotes.Replace(text) }
