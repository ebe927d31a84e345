package browsertest

import (
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

// wantInSight waits until a cell lies within the byte view's box.
func (p *tab) wantInSight(cell string) {
	p.t.Helper()
	p.waitFor(`((cell, box) => !!cell && cell.top >= box.top - 1 && cell.bottom <= box.bottom + 1)(` +
		element(cell) + `?.getBoundingClientRect(), ` + element("#bytes") + `.getBoundingClientRect())`)
}

func TestTheByteViewKeepsItsPlace(t *testing.T) {
	p := openPlayground(t, "#hex="+strings.Repeat("61", 1300)+"01"+strings.Repeat("61", 100))
	const binaryByte = ".hex .matched, .hex .failed"
	p.wantInSight(binaryByte)
	for _, width := range []int64{360, 1440} {
		p.run(chromedp.EmulateViewport(width, 900))
		eval[bool](p, `new Promise(drawn => requestAnimationFrame(() => requestAnimationFrame(() => drawn(true))))`)
		p.wantInSight(binaryByte)
	}
	p.click(binaryByte)
	eval[int](p, element("#bytes")+".scrollTop = 0")
	p.wantCount(".hex .selected", 0)
	p.press(kb.Delete)
	p.wantVerdict("text/plain")
	p.wantInSight(".hex .selected")
}
