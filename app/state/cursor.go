package state

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/mimescope/mimescope/engine/model"
	"github.com/mimescope/mimescope/engine/paste"
	"github.com/mimescope/mimescope/engine/trace"
)

// NoByte is the Offset of a Cursor that selects nothing.
const NoByte = -1

// Cursor is the selected byte, and the part of the body in view.
type Cursor struct {
	Offset int
	// Half is the first hex digit of a new value, while the second is still to be typed.
	Half string
	// emptied says that the value field has been cleared for a new value.
	emptied bool
	// TopRow is the first row of the byte view that is in sight.
	TopRow int
	// RowsInSight is how many rows the view has room for, or 0 until that has been measured.
	RowsInSight int
}

func (c *Cursor) stopTyping() { c.Half, c.emptied = "", false }

// Select selects the byte at an offset, or the nearest one.
func (b *Bench) Select(offset int) {
	b.Cursor.Offset = min(max(offset, 0), len(b.Case.Body)-1)
	b.Cursor.stopTyping()
}

// Deselect selects nothing.
func (b *Bench) Deselect() {
	b.Cursor.Offset = NoByte
	b.Cursor.stopTyping()
}

// TypeDigit types one hex digit over the selected byte, or into an empty body. The second digit sets the byte and moves on.
func (b *Bench) TypeDigit(digit string) {
	value, err := strconv.ParseUint(b.Cursor.Half+digit, 16, 8)
	if err == nil && len(b.Case.Body) == 0 {
		b.InsertByte()
	}
	if err != nil || b.Cursor.Offset == NoByte {
		return
	}
	if b.Cursor.Half == "" {
		b.Cursor.Half = digit
		return
	}
	b.SetByte(byte(value))
	b.Select(b.Cursor.Offset + 1)
}

// ValueText is what the selected byte's value field shows.
func (b *Bench) ValueText() string {
	if b.Cursor.Half != "" || b.Cursor.emptied {
		return b.Cursor.Half
	}
	return fmt.Sprintf("%02X", b.Case.Body[b.Cursor.Offset])
}

// TypeValue takes the text of the selected byte's value field. What is typed into a whole value replaces it, wherever
// the caret stood, and the second digit sets the byte.
func (b *Bench) TypeValue(text string) error {
	if b.Cursor.Offset == NoByte {
		return nil
	}
	shown := b.ValueText()
	if start, end := commonEnds(shown, text); len(shown) == 2 && len(text) > 2 && start+end == 2 {
		text = text[start : len(text)-end]
	}
	text = strings.TrimSpace(text)
	switch value, err := strconv.ParseUint(cmp.Or(text, "0"), 16, 8); {
	case err != nil || len(text) > 2:
		return fmt.Errorf("%.20q is not hex; use two digits from 00 to FF", text)
	case len(text) == 2:
		b.SetByte(byte(value))
	default:
		b.Cursor.Half, b.Cursor.emptied = text, text == ""
	}
	return nil
}

// ConfirmValue ends the typing in the value field. A lone digit counts as a value from 00 to 0F.
func (b *Bench) ConfirmValue() {
	if value, err := strconv.ParseUint(b.Cursor.Half, 16, 8); err == nil {
		b.SetByte(byte(value))
	}
	b.Cursor.stopTyping()
}

// SetByte gives the selected byte a new value.
func (b *Bench) SetByte(value byte) { b.splice(b.Cursor.Offset, 1, value) }

// InsertByte puts a space ahead of the selected byte, or into an empty body.
func (b *Bench) InsertByte() {
	if len(b.Case.Body) == 0 && b.Body.Fault == "" {
		b.Cursor.Offset = 0
	}
	b.splice(b.Cursor.Offset, 0, ' ')
}

// AppendByte puts a space after the last byte, and selects it.
func (b *Bench) AppendByte() {
	b.splice(len(b.Case.Body), 0, ' ')
	b.Select(len(b.Case.Body) - 1)
}

// DeleteByte removes the selected byte.
func (b *Bench) DeleteByte() { b.splice(b.Cursor.Offset, 1) }

// splice replaces n bytes at an offset. It holds the reader's place, so that they see the same step fare differently.
func (b *Bench) splice(at, n int, with ...byte) {
	old := b.Case.Body
	if at == NoByte || b.Body.Fault != "" {
		return
	}
	if b.Case.Size > 0 {
		b.Case.Size += int64(len(with) - n)
	}
	b.Case.Body, b.Case.BodyMissing = slices.Concat(old[:at], with, old[at+n:]), false
	b.Case = b.Case.Cut(model.MaxBody)
	b.Cursor.stopTyping()
	b.Body.rewrite(old, b.Case)
	b.GoTo(b.At)
	b.run()
}

// rewrite brings the box up to date after an edit of the bytes. Where a paste cannot keep its form, a remark says so.
func (in *BodyInput) rewrite(old []byte, c model.Case) {
	was := in.Form
	if was == paste.Response && in.rewriteResponse(old, c.Body) {
		return
	}
	in.show(c, was != paste.Hex)
	if was != paste.Hex && was != in.Form {
		in.Remarks = []string{"The box now shows only the body, as " + in.Form.Label() + ", because the changed bytes cannot be written back as " +
			was.Label() + ". Undo brings back what it held."}
	}
}

// rewriteResponse puts a new body into the text of a pasted response, if the text then reads as just that.
func (in *BodyInput) rewriteResponse(old, body []byte) bool {
	at := strings.LastIndex(in.Text, string(old))
	written, fits := paste.Format(body, paste.Text)
	if at < 0 || !fits || in.Pasted == nil {
		return false
	}
	text := in.Text[:at] + written + in.Text[at+len(old):]
	reading, err := paste.Read(text, cmp.Or(in.Chosen, in.Written))
	if err != nil || len(reading.Entries) != 1 || !sameHead(reading.Entries[0].Case, *in.Pasted) || !bytes.Equal(reading.Entries[0].Case.Body, body) {
		return false
	}
	in.Text, in.Remarks = text, reading.Remarks
	return true
}

// Focus is the offset that the byte view should have in sight for the current step, or NoByte.
func (b *Bench) Focus() int { return FocusOf(b.Step()) }

// WatchedByte is the byte to keep in sight when the rows, of so many bytes each, change their height.
func (b *Bench) WatchedByte(rowBytes int) int {
	top, rows := b.Cursor.TopRow*rowBytes, b.Cursor.RowsInSight
	for _, offset := range []int{b.Cursor.Offset, b.Focus()} {
		if top <= offset && (rows == 0 || offset < top+(rows+1)*rowBytes) {
			return offset
		}
	}
	return top
}

// FocusOf is the offset in the body that matters most to a step, or NoByte.
func FocusOf(step *trace.Step) int {
	focus := NoByte
	for _, m := range step.Marks {
		if m.Header == trace.InBody && (focus == NoByte || m.Fate == trace.Matched || m.Fate == trace.Failed) {
			focus = m.Start
		}
	}
	return focus
}
