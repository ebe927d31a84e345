package state

import (
	"slices"
	"strconv"

	"github.com/mimescope/mimescope/engine/model"
	"github.com/mimescope/mimescope/engine/trace"
)

// NoByte is the Offset of a Cursor that selects nothing.
const NoByte = -1

// Cursor is the selected byte, and the part of the body in view.
type Cursor struct {
	Offset int
	// Half is the first hex digit of a new value, while the second is still to be typed.
	Half string
	// TopRow is the first row of the byte view that is in sight.
	TopRow int
	// RowsInSight is how many rows the view has room for, or 0 until that has been measured.
	RowsInSight int
}

// Select selects the byte at an offset, or the nearest one.
func (b *Bench) Select(offset int) {
	b.Cursor.Offset, b.Cursor.Half = min(max(offset, 0), len(b.Case.Body)-1), ""
}

// Deselect selects nothing.
func (b *Bench) Deselect() { b.Cursor.Offset, b.Cursor.Half = NoByte, "" }

// TypeDigit types one hex digit over the selected byte. The second digit sets the byte and moves on.
func (b *Bench) TypeDigit(digit string) {
	value, err := strconv.ParseUint(b.Cursor.Half+digit, 16, 8)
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

// SetByte gives the selected byte a new value.
func (b *Bench) SetByte(value byte) { b.splice(1, value) }

// InsertByte puts a space ahead of the selected byte.
func (b *Bench) InsertByte() { b.splice(0, ' ') }

// DeleteByte removes the selected byte.
func (b *Bench) DeleteByte() { b.splice(1) }

// splice replaces n bytes at the cursor. It holds the reader's place, so that they see the same step fare differently.
func (b *Bench) splice(n int, with ...byte) {
	at, body := b.Cursor.Offset, b.Case.Body
	if at == NoByte || b.Body.Fault != "" {
		return
	}
	if b.Case.Size > 0 {
		b.Case.Size += int64(len(with) - n)
	}
	b.Case.Body, b.Cursor.Half = slices.Concat(body[:at], with, body[at+n:]), ""
	b.Case = b.Case.Cut(model.MaxBody)
	b.Body.show(b.Case.Body, b.Body.IsText())
	b.GoTo(b.At)
	b.run()
}

// Focus is the offset that the byte view should have in sight for the current step, or NoByte.
func (b *Bench) Focus() int { return FocusOf(b.Step()) }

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
