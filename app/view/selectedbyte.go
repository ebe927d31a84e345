package view

import (
	"fmt"

	m "github.com/mimescope/mimescope/app/markup"
	"github.com/mimescope/mimescope/app/state"
	"github.com/mimescope/mimescope/engine/trace"
	"github.com/mimescope/mimescope/internal/phrase"
)

// The actions of the selected byte.
const (
	SetByte      m.Action = "set-byte"
	TypeByte     m.Action = "type-byte"
	SelectField  m.Action = "select-field"
	AppendByte   m.Action = "append-byte"
	InsertByte   m.Action = "insert-byte"
	DeleteByte   m.Action = "delete-byte"
	DeselectByte m.Action = "deselect-byte"
)

// ByteValueID is the id of the field for the selected byte's value.
const ByteValueID = "byte-value"

// selectedByte lets the selected byte be edited without a keyboard, and lists the steps that looked at it.
func selectedByte(b *state.Bench) *m.Node {
	offset := b.Cursor.Offset
	if offset == state.NoByte {
		return nil
	}
	value := b.Trace.Body[offset]
	return m.Div("selected-byte",
		m.Div("selected-controls",
			m.Plain("label", "Byte "+phrase.Thousands(offset)).Attr("for", ByteValueID),
			m.Span("unseen", fmt.Sprintf("Byte %d is %s", offset, hexByte(value))).Role("status"),
			codeInput("input", ByteValueID, b.ValueText(), TypeByte).On("change", SetByte).On("focusout", SetByte).On("focusin", SelectField),
			m.Span("hint grow", "Type two hex digits"),
			button("small", "Insert", InsertByte).Title("Insert a space ahead of this byte"),
			m.If(offset == len(b.Trace.Body)-1, button("small", "Add", AppendByte).Title("Add a space after this byte")),
			button("small", "Delete", DeleteByte),
			closeButton(DeselectByte),
		),
		lookers(b.Trace, offset),
	).TestID("selected-byte")
}

// lookers has a button for each step that looked at the byte.
func lookers(t *trace.Trace, offset int) *m.Node {
	var found []trace.Position
	for at, step := range t.All() {
		switch last := len(found) - 1; {
		case len(step.Parts) > 0 || step.FateOf(trace.InBody, offset) == "":
		case last >= 0 && found[last].Step == at.Step:
			found[last].Part = 0 // several parts of one fold share its button
		default:
			found = append(found, at)
		}
	}
	if found == nil {
		return hint("No step looked at this byte.")
	}
	return m.Div("lookers", m.Span("hint", "Looked at by"), m.Map(found, func(at trace.Position) *m.Node {
		step := t.At(at)
		return button("chip", "step "+at.String()+": "+string(step.FateOf(trace.InBody, offset)), GoToStep).Arg(at.String()).Title(plain(step.Question))
	}))
}
