//go:build js && wasm

package shell

import (
	"syscall/js"

	"github.com/mimescope/mimescope/app/state"
	"github.com/mimescope/mimescope/app/view"
	"github.com/mimescope/mimescope/engine/trace"
)

// revealed is what was last scrolled into sight. Only a change scrolls again, so the reader can look elsewhere.
type revealed struct {
	step     *trace.Step
	selected int
	// rowHeight is that of the byte view's rows at the time.
	rowHeight float64
}

// reveal scrolls the byte view, the flow and the outline to the current step, or to a newly selected byte. It never scrolls the page.
func (s *shell) reveal() {
	b, last, grid := s.bench, s.revealed, byID(view.BytesID)
	if !grid.Truthy() {
		s.revealed, b.Cursor.TopRow = revealed{}, 0
		return
	}
	height := rowHeight(grid)
	revealByte := func(offset int) { scrollWithin(grid, float64(offset/view.RowBytes)*height, height) }
	s.revealed = revealed{step: b.Step(), selected: b.Cursor.Offset, rowHeight: height}
	edited := b.Cursor.Offset != state.NoByte && document.Get("activeElement").Equal(grid)
	switch {
	case b.Cursor.Offset != state.NoByte && b.Cursor.Offset != last.selected:
		revealByte(b.Cursor.Offset)
	case b.Step() != last.step && !edited:
		revealByte(max(b.Focus(), 0))
	case height != last.rowHeight:
		revealByte(b.WatchedByte(view.RowBytes))
	}
	drawn := b.Cursor
	if s.measureBytes(grid, height); b.Cursor.TopRow != drawn.TopRow || (drawn.RowsInSight > 0 && b.Cursor.RowsInSight != drawn.RowsInSight) {
		s.do(func() {}) // other rows are in sight than were drawn
	}
	if b.Step() == last.step {
		return
	}
	if detail := byID(view.StepDetailID); detail.Truthy() {
		detail.Set("scrollTop", 0)
	}
	if outline := byID(view.OutlineID); outline.Truthy() {
		revealLine(outline)
	}
	if current := query(".flow [aria-current]"); current.Truthy() {
		box := current.Get("parentElement")
		scrollWithin(box.Call("closest", ".flow"), box.Get("offsetTop").Float(), box.Get("offsetHeight").Float())
	}
}

// revealSelection has the selected byte scrolled into sight even if the selection has not moved.
func (s *shell) revealSelection() { s.revealed.selected = state.NoByte }

func revealLine(outline js.Value) {
	line := outline.Call("querySelector", "[aria-current]")
	scrollWithin(outline, line.Get("offsetTop").Float(), line.Get("offsetHeight").Float())
}

// scrollWithin brings a span of a box's content into sight, in the middle if it has to scroll at all.
func scrollWithin(box js.Value, top, height float64) {
	scrolled, inSight := box.Get("scrollTop").Float(), box.Get("clientHeight").Float()
	if top < scrolled || top+height > scrolled+inSight+1 {
		box.Set("scrollTop", top-float64(int((inSight-height)/2/height))*height)
	}
}

// listenToFolds brings what has just been unfolded into sight. The form scrolls only itself, never the page.
func listenToFolds() {
	const room = 140 // for the field of further headers
	on(document, "toggle", func(e event) {
		switch fold := e.Get("target"); {
		case !fold.Get("open").Truthy():
		case fold.Equal(byID(view.MoreID)):
			form := fold.Get("parentElement")
			form.Set("scrollTop", max(form.Get("scrollTop").Int(), fold.Get("offsetTop").Int()+room-form.Get("clientHeight").Int()))
		case fold.Call("matches", ".masks").Bool():
			fold.Call("scrollIntoView", map[string]any{"block": "nearest"})
		}
	})
}
