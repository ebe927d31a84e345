//go:build js && wasm

package shell

import (
	"syscall/js"

	"github.com/mimescope/mimescope/app/state"
	"github.com/mimescope/mimescope/app/view"
	"github.com/mimescope/mimescope/engine/model"
)

func (s *shell) versusActions() actions {
	b := s.bench
	return actions{
		view.ListRules:     func(event) { b.JudgeAll() },
		view.CompareWith:   func(e event) { b.Compare(model.ProfileID(e.arg())); s.showVersus() },
		view.EndComparison: func(event) { s.endComparison() },
		view.SetSide:       func(e event) { b.SetSide(sideOf(e), model.ProfileID(e.value())) },
		view.AdoptSide:     func(e event) { b.Adopt(sideOf(e)); s.focus("#profile") },
		view.GoToDivergence: func(e event) {
			side := &b.Versus.Sides[sideOf(e)]
			side.GoTo(side.Divergence)
		},
	}
}

// showVersus takes the reader to the comparison.
func (s *shell) showVersus() {
	s.withDrawn("#"+view.VersusID, func(versus js.Value) {
		versus.Call("focus", map[string]any{"preventScroll": true})
		if versus.Call("getBoundingClientRect").Get("top").Float() < 0 {
			versus.Call("scrollIntoView")
		}
	})
}

func (s *shell) endComparison() {
	s.focus(`[data-testid="compare-rules"]`)
	s.bench.Compare("")
}

// listenToVersus lets Escape close the comparison, unless it has a dialog or a menu to close first.
func (s *shell) listenToVersus() {
	on(window, "keydown", func(e event) {
		if e.key() == "Escape" && byID(view.VersusID).Truthy() && query("dialog[open], :popover-open").IsNull() {
			s.do(s.endComparison)
		}
	})
}

const noSide = -1

// sideOf is the index of the side of a comparison in which an event happened, or noSide.
func sideOf(e event) int {
	if side := e.within("[" + view.SideAttribute + "]"); side.Truthy() {
		return number(side.Call("getAttribute", view.SideAttribute).String())
	}
	return noSide
}

// readers lists the traces that an event moves through: in a comparison the side that it is in, or else both.
func (s *shell) readers(e event) []*state.Reader {
	sides := &s.bench.Versus.Sides
	if !byID(view.VersusID).Truthy() {
		return []*state.Reader{&s.bench.Reader}
	}
	if side := sideOf(e); side != noSide {
		return []*state.Reader{&sides[side].Reader}
	}
	return []*state.Reader{&sides[0].Reader, &sides[1].Reader}
}

// revealSides scrolls each side of a comparison to its current step, when that has changed.
func (s *shell) revealSides() {
	cards := document.Call("querySelectorAll", "["+view.SideAttribute+"]")
	for i := range cards.Length() {
		step := s.bench.Versus.Sides[i].Step()
		if step == s.revealedSides[i] {
			continue
		}
		s.revealedSides[i] = step
		cards.Index(i).Call("querySelector", ".step-detail").Set("scrollTop", 0)
		revealLine(cards.Index(i).Call("querySelector", ".outline"))
	}
}
