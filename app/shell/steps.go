//go:build js && wasm

package shell

import (
	"time"

	"github.com/mimescope/mimescope/app/view"
	"github.com/mimescope/mimescope/engine/trace"
)

// playPace leaves time to read a step's question and see its marks.
const playPace = 1400 * time.Millisecond

func (s *shell) stepActions() actions {
	b := s.bench
	// A move by hand stops the playing.
	byHand := func(move func(event)) func(event) {
		return func(e event) {
			b.Playing = false
			move(e)
		}
	}
	return actions{
		view.FirstStep:  byHand(func(event) { b.First() }),
		view.StepBack:   byHand(func(event) { b.Back() }),
		view.StepNext:   byHand(func(event) { b.Next() }),
		view.LastStep:   byHand(func(event) { b.Last() }),
		view.SlideStep:  byHand(func(e event) { b.GoTo(trace.Position{Step: number(e.value())}) }),
		view.ToggleFold: byHand(func(e event) { b.ToggleFold(number(e.arg())) }),
		view.GoToStep: byHand(func(e event) {
			if at, err := trace.ParsePosition(e.arg()); err == nil {
				b.GoTo(at)
			}
		}),
		view.TogglePlay: func(event) {
			b.TogglePlay()
			s.keepPlaying()
		},
	}
}

func (s *shell) keepPlaying() {
	if s.bench.Playing {
		s.after(&s.playTimer, playPace, func() {
			s.bench.Tick()
			s.keepPlaying()
		})
	}
}

// pageKey steps with the arrow keys from anywhere but a control that uses them itself.
func (s *shell) pageKey(e event) {
	const usesArrows = "input:not([type=checkbox]), textarea, select, dialog, .scrolls"
	if s.presentingKey(e) || !byID(view.StepDetailID).Truthy() || e.modified() || e.within(usesArrows).Truthy() {
		return
	}
	action := view.StepNext
	switch key, shift, inSteps := e.key(), e.Get("shiftKey").Truthy(), e.within(".workspace").Truthy(); {
	case key == "ArrowLeft" && shift, key == "Home" && inSteps:
		action = view.FirstStep
	case key == "ArrowRight" && shift, key == "End" && inSteps:
		action = view.LastStep
	case key == "ArrowLeft":
		action = view.StepBack
	case key != "ArrowRight":
		return
	}
	e.preventDefault()
	s.do(func() { s.actions[action](e) })
}
