// Package fetch holds the Fetch standard's part in sniffing: the supplied type, nosniff, and blocking.
package fetch

import (
	"iter"
	"sort"
	"strings"

	"github.com/mimescope/mimescope/engine/internal/record"
	"github.com/mimescope/mimescope/engine/model"
	"github.com/mimescope/mimescope/engine/trace"
	"github.com/mimescope/mimescope/internal/ascii"
	"github.com/mimescope/mimescope/internal/mediatype"
)

// Section cites a place in the standard.
func Section(anchor, label string) trace.Section {
	return trace.Section{Label: "Fetch: " + label, URL: "https://fetch.spec.whatwg.org/#" + anchor}
}

// List is all lines of one header, joined with ", " into one value, as Fetch reads them. A quoted string left open
// in one line therefore swallows the next.
//
// https://fetch.spec.whatwg.org/#concept-header-list-get-decode-split
type List struct {
	Text string
	// Lines counts the header's lines.
	Lines int
	// spans maps Text back to the lines, and is kept only for a traced run.
	spans []span
}

// span is where a line's trimmed value stands in the joined text.
type span struct{ header, lead, start, end int }

// Join collects the lines with a name. It allocates only for several lines, or when asked to keep what Mark needs.
func Join(headers model.Headers, name string, markable bool) List {
	var list List
	var joined strings.Builder
	for i, h := range headers {
		if !h.Is(name) {
			continue
		}
		start, end := ascii.TrimBlanks(h.Value, 0, len(h.Value))
		if list.Lines++; list.Lines == 1 {
			list.Text = h.Value[start:end]
		} else {
			if list.Lines == 2 {
				joined.WriteString(list.Text)
			}
			joined.WriteString(", ")
			joined.WriteString(h.Value[start:end])
			list.Text = joined.String()
		}
		if markable {
			list.spans = append(list.spans, span{header: i, lead: start, start: len(list.Text) - (end - start), end: len(list.Text)})
		}
	}
	return list
}

// Locate returns the header that holds an offset of the text, which of the list's lines that is, counting from 1,
// and the offset in the header's value.
func (l *List) Locate(offset int) (header, line, at int) {
	i := min(sort.Search(len(l.spans), func(i int) bool { return l.spans[i].end >= offset }), len(l.spans)-1)
	s := l.spans[i]
	return s.header, i + 1, s.lead + max(offset-s.start, 0)
}

// Mark notes in the step how a range of the text fared, in each line that it touches.
func (l *List) Mark(step *record.Step, start, end int, fate trace.Fate) {
	if step == nil || len(l.spans) == 0 {
		return
	}
	_, line, _ := l.Locate(start)
	for _, s := range l.spans[line-1:] {
		if s.start >= end {
			break
		}
		step.MarkHeader(s.header, s.lead+max(start, s.start)-s.start, s.lead+min(end, s.end)-s.start, fate)
	}
}

// Piece returns the range of the comma-separated piece that begins at offset at, without the blanks around it, and
// where the next begins. After the last piece, next is past the end of the text.
func Piece(text string, at int) (start, end, next int) {
	stop := mediatype.UpToUnquoted(text, at, ',')
	start, end = ascii.TrimBlanks(text, at, stop)
	return start, end, stop + 1
}

// Pieces yields the start and end of each Piece. An empty text has one.
func Pieces(text string) iter.Seq2[int, int] {
	return func(yield func(start, end int) bool) {
		start, end, next := Piece(text, 0)
		for yield(start, end) && next <= len(text) {
			start, end, next = Piece(text, next)
		}
	}
}
