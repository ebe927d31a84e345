package view

import (
	"slices"
	"strings"

	m "github.com/mimescope/mimescope/app/markup"
	"github.com/mimescope/mimescope/engine/model"
	"github.com/mimescope/mimescope/engine/trace"
	"github.com/mimescope/mimescope/internal/lists"
	"github.com/mimescope/mimescope/internal/phrase"
)

// comparison lines up each byte with its mask, the masked byte and the pattern.
func comparison(columns []trace.Column) *m.Node {
	if len(columns) == 0 {
		return nil
	}
	row := func(class, label string, cell func(trace.Column) string) *m.Node {
		return m.El("tr", class, rowHead(label), m.Map(columns, func(c trace.Column) *m.Node {
			return m.Plain("td", cell(c)).ClassIf(c.Fate == "", "untried").ClassIf(c.Fate == trace.Failed, "miss")
		}))
	}
	present := func(text func(trace.Column) string) func(trace.Column) string {
		return func(c trace.Column) string {
			if c.Missing {
				return "–"
			}
			return text(c)
		}
	}
	table := m.El("table", "comparison", m.El("tbody", "",
		row("glyphs", "as text", present(func(c trace.Column) string { return glyph(c.Byte) })),
		row("", "byte", present(func(c trace.Column) string { return hexByte(c.Byte) })),
		row("", "mask", func(c trace.Column) string { return hexByte(c.Mask) }),
		row("masked", "byte AND mask", present(func(c trace.Column) string { return hexByte(c.Byte & c.Mask) })),
		row("", "pattern", wanted),
		row("fates", "equal?", func(c trace.Column) string {
			return map[trace.Fate]string{trace.Matched: "✓", trace.Failed: "✗"}[c.Fate]
		}),
	)).TestID("comparison")
	return m.Div("scrolls", table).Attr("tabindex", "0").Role("group").Label("The signature, byte by byte")
}

// maskNote explains the masks that do anything.
func maskNote(columns []trace.Column) *m.Node {
	note := func(mask byte, text string) *m.Node {
		return m.If(slices.ContainsFunc(columns, func(c trace.Column) bool { return c.Mask == mask }), m.Prose("hint", text))
	}
	return m.Group(note(0xDF, "Mask `DF` clears the one bit that tells a from A."), note(0, "Mask `00` clears a whole byte."))
}

func wanted(c trace.Column) string {
	return strings.Join(lists.Map(c.Want, func(b int) string { return hexByte(byte(b)) }), "|")
}

// A header step shows at most this many lines, and this much of each, around what it marked.
const (
	mostHeaderLines = 12
	mostHeaderBytes = 400
)

// markedHeaders shows the header lines that a step looked at, marked like the bytes of the body.
func markedHeaders(headers model.Headers, step *trace.Step) *m.Node {
	lines, shown := m.Div("marked-headers").TestID("marked-headers"), map[int]bool{}
	for _, mark := range step.Marks {
		if mark.Header != trace.InBody && !shown[mark.Header] && len(shown) < mostHeaderLines {
			shown[mark.Header] = true
			lines.Add(markedHeader(headers[mark.Header], step, mark))
		}
	}
	return m.If(len(shown) > 0, lines)
}

func markedHeader(header model.Header, step *trace.Step, first trace.Mark) *m.Node {
	start := max(min(first.Start-mostHeaderBytes/4, len(header.Value)-mostHeaderBytes), 0)
	end := min(start+mostHeaderBytes, len(header.Value))
	line := m.El("p", "", m.Span("offset", phrase.Visible(header.Name)+": "), m.If(start > 0, m.Text("…")))
	for from := start; from < end; {
		fate, to := step.FateOf(first.Header, from), from+1
		for to < end && step.FateOf(first.Header, to) == fate {
			to++
		}
		line.Add(m.Span(string(fate), phrase.Visible(header.Value[from:to])).Title(string(fate)))
		from = to
	}
	return line.Add(m.If(end < len(header.Value), m.Text("…")))
}
