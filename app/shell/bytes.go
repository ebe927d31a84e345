//go:build js && wasm

package shell

import (
	"math"
	"syscall/js"

	"github.com/mimescope/mimescope/app/state"
	"github.com/mimescope/mimescope/app/view"
)

func (s *shell) byteActions() actions {
	b := s.bench
	return actions{
		view.ClickByte: func(e event) {
			if cell := e.within("[data-index]"); cell.Truthy() {
				row := e.within("[data-offset]")
				b.Select(number(row.Get("dataset").Get("offset").String()) + number(cell.Get("dataset").Get("index").String()))
			}
		},
		view.SelectByte:   func(e event) { b.Select(number(e.arg())); s.revealSelection() },
		view.DeselectByte: func(event) { b.Deselect(); s.focus("#" + view.BytesID) },
		view.InsertByte:   func(event) { b.InsertByte(); s.revealSelection() },
		view.DeleteByte:   func(event) { b.DeleteByte(); s.revealSelection() },
		view.AppendByte:   func(event) { b.AppendByte(); s.revealSelection(); s.focus("#" + view.ByteValueID) },
		view.TypeByte: func(e event) {
			s.failed("The byte was not changed", b.TypeValue(e.value()))
			s.revealSelection()
		},
		view.SetByte:     func(event) { b.ConfirmValue() },
		view.SelectField: func(e event) { e.element.Call("select") },
		view.ByteKey: func(e event) {
			// A presenter's remote control sends the page keys, wherever the focus is.
			if key := e.key(); (key == "PageUp" || key == "PageDown" || key == "Escape" && b.Cursor.Offset == state.NoByte) && s.presentingKey(e) {
				return
			}
			if !e.modified() && b.PressKey(e.key(), bytesPerLine(e.element)) {
				e.preventDefault()
				s.revealSelection()
			}
		},
		view.ScrollBytes: func(e event) { s.measureBytes(e.element, rowHeight(e.element)) },
	}
}

// bytesPerLine is how many bytes a line of the byte view has at the screen's present width.
func bytesPerLine(grid js.Value) int {
	if half := grid.Call("querySelector", ".half"); half.Truthy() && half.Get("offsetHeight").Int() > 0 {
		return view.RowBytes / 2 // only in the narrow layout is a half a box of its own
	}
	return view.RowBytes
}

// measureBytes notes which rows of the byte view are in sight. A view that its rows do not fill tells nothing of its room.
func (s *shell) measureBytes(grid js.Value, height float64) {
	cursor, room := &s.bench.Cursor, grid.Get("clientHeight").Float()
	if cursor.RowsInSight = 0; height > 0 && grid.Get("scrollHeight").Float() > room+1 {
		cursor.TopRow, cursor.RowsInSight = int(grid.Get("scrollTop").Float()/height), int(math.Ceil(room/height))
	}
}

// rowHeight measures a row of the byte view, whose height the style sheet sets by the screen's width.
func rowHeight(grid js.Value) float64 {
	row := grid.Call("querySelector", ".byte-row")
	if !row.Truthy() {
		return 0
	}
	return row.Call("getBoundingClientRect").Get("height").Float()
}
