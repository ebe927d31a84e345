package view

import (
	"cmp"
	"strconv"
	"strings"

	m "github.com/mimescope/mimescope/app/markup"
	"github.com/mimescope/mimescope/app/state"
	"github.com/mimescope/mimescope/engine/model"
	"github.com/mimescope/mimescope/engine/trace"
	"github.com/mimescope/mimescope/internal/phrase"
	"github.com/mimescope/mimescope/internal/pick"
)

// The actions of the byte view.
const (
	ClickByte   m.Action = "click-byte"
	SelectByte  m.Action = "select-byte"
	ByteKey     m.Action = "byte-key"
	ScrollBytes m.Action = "scroll-bytes"
)

const (
	// BytesID is the id of the element in which the rows scroll.
	BytesID = "bytes"
	// RowBytes is the number of bytes in a row. A narrow screen shows a row as two lines.
	RowBytes = 16
	// mostRowsInSight is the most rows that any style sheet gives the view room for.
	mostRowsInSight = 8
)

// RowCount is the number of rows of a body.
func RowCount(body []byte) int { return (len(body) + RowBytes - 1) / RowBytes }

func bytesView(b *state.Bench) *m.Node {
	body, step := b.Trace.Body, b.Step()
	reach := m.Span("hint", "these rules read at most "+phrase.Count(step.Window, "byte"))
	if len(body) > step.Window {
		reach = button("link hint", "these rules stop after byte "+phrase.Thousands(step.Window), SelectByte).Index(step.Window - 1)
	}
	return m.Div("bytes-view",
		m.Div("card-head", m.Plain("h2", "Bytes"), reach),
		byteGrid(b).Role("application").Attr("aria-roledescription", "byte editor").
			Label("The body's bytes. Arrow keys select a byte, and two hex digits replace it.").
			On("click", ClickByte).On("keydown", ByteKey),
		m.If(b.Case.BodyMissing && !b.Body.Awaited, button("link hint add-byte", "Add the body", AddBody)),
		m.If(len(body) == 0 && !b.Case.BodyMissing, button("link hint add-byte", "Add a byte", AppendByte).TestID("add-byte")),
		m.If(len(body) > 0, m.Memo(legend{HasEdge: len(body) > step.Window, Invites: b.Cursor.Offset == state.NoByte})),
		selectedByte(b),
	)
}

// byteGrid draws the rows in sight, with the current step's marks.
func byteGrid(b *state.Bench) *m.Node {
	body, step := b.Trace.Body, b.Step()
	// Only the rows in sight exist, with one more for a row that is half scrolled in.
	drawn := cmp.Or(b.Cursor.RowsInSight, mostRowsInSight) + 1
	first := max(min(b.Cursor.TopRow, RowCount(body)-drawn), 0)
	last := min(first+drawn, RowCount(body))
	rows := m.Div("byte-rows", byteRows(body, first, last, step, b.Cursor)...).ID("byte-rows").
		Var("--above", strconv.Itoa(first)).Var("--below", strconv.Itoa(RowCount(body)-last))
	return m.Div("bytes", rows, m.If(len(body) == 0, hint(noBytes(b.Case)))).ID(BytesID).TestID("bytes").
		Attr("tabindex", "0").On("scroll", ScrollBytes)
}

func noBytes(c model.Case) string {
	return pick.If(c.BodyMissing, "The body is not known.", "The body is empty.")
}

// legend explains the marks. HasEdge adds the end of the window, and Invites says that bytes can be edited.
type legend struct{ HasEdge, Invites bool }

func (l legend) Render() *m.Node {
	return m.Div("legend hint",
		legendItem(trace.Read, "read"), legendItem(trace.Skipped, "skipped"),
		legendItem(trace.Matched, "matched"), legendItem(trace.Failed, "failed here"),
		m.If(l.HasEdge, legendItem("edge", "never read from here")),
		m.If(l.Invites, m.Span("legend-help", "Click a byte to edit it")),
	)
}

func legendItem(fate trace.Fate, label string) *m.Node {
	return m.El("span", "", m.El("span", "swatch "+string(fate)), m.Text(label))
}

// byteRow is one row, as a Part so that a step redraws only the rows whose marks change.
type byteRow struct {
	Offset int
	Bytes  string
	Fates  [RowBytes]trace.Fate
	// Edge is the index in the row of the first byte past the window, and Selected that of the selected byte.
	// Either is -1 if it lies before the row, and RowBytes if after.
	Edge, Selected int
	Half           string
}

// byteRows draws the rows from first up to last, with a step's marks.
func byteRows(body []byte, first, last int, step *trace.Step, cursor state.Cursor) (rows []*m.Node) {
	for offset := first * RowBytes; offset < min(last*RowBytes, len(body)); offset += RowBytes {
		inRow := func(at int) int { return min(max(at-offset, -1), RowBytes) }
		r := byteRow{
			Offset: offset, Bytes: string(body[offset:min(offset+RowBytes, len(body))]),
			Edge: inRow(step.Window), Selected: inRow(cursor.Offset), Half: cursor.Half,
		}
		for i := range len(r.Bytes) {
			r.Fates[i] = step.FateOf(trace.InBody, offset+i)
		}
		rows = append(rows, m.Memo(r))
	}
	return rows
}

func (r byteRow) Render() *m.Node {
	return m.Div("byte-row", r.half(0), r.half(RowBytes/2)).Attr("data-offset", strconv.Itoa(r.Offset))
}

func (r byteRow) half(from int) *m.Node {
	if from >= len(r.Bytes) {
		return nil
	}
	hex, text := m.El("span", "hex"), m.El("span", "chars")
	for i := from; i < min(from+RowBytes/2, len(r.Bytes)); i++ {
		digits := hexByte(r.Bytes[i])
		if i == r.Selected && r.Half != "" {
			digits = strings.ToUpper(r.Half) + "_"
		}
		hex.Add(r.cell(i, digits))
		text.Add(r.cell(i, glyph(r.Bytes[i])))
	}
	offset := strings.ToUpper(strconv.FormatInt(int64(r.Offset+from), 16))
	return m.Div("half", m.Span("offset", strings.Repeat("0", max(4-len(offset), 0))+offset), hex, text)
}

func (r byteRow) cell(i int, text string) *m.Node {
	return m.Span(string(r.Fates[i]), text).Attr("data-index", strconv.Itoa(i)).
		ClassIf(i >= r.Edge, "unread").ClassIf(i == r.Edge, "edge").ClassIf(i == r.Selected, "selected")
}

func hexByte(b byte) string {
	const digits = "0123456789ABCDEF"
	return string([]byte{digits[b>>4], digits[b&15]})
}

// glyph shows a byte as one character.
func glyph(b byte) string {
	switch {
	case b == ' ':
		return "·"
	case b == '\n':
		return "↵"
	case b == '\t':
		return "⇥"
	case b > ' ' && b < 0x7F:
		return string(rune(b))
	}
	return "."
}
