//go:build js && wasm

package shell

import (
	"time"

	"github.com/mimescope/mimescope/app/state"
	"github.com/mimescope/mimescope/app/view"
	"github.com/mimescope/mimescope/engine/trace"
)

// playPace leaves time to read a step's question and see its marks.
const playPace = 1400 * time.Millisecond

func (s *shell) stepActions() actions {
	b := s.bench
	// A move by hand stops the playing.
	byHand := func(move func(*state.Reader, event)) func(event) {
		return func(e event) {
			b.Playing = false
			for _, reader := range s.readers(e) {
				move(reader, e)
			}
		}
	}
	goToStep := byHand(func(r *state.Reader, e event) {
		if at, err := trace.ParsePosition(e.arg()); err == nil {
			r.GoTo(at)
		}
	})
	return actions{
		view.FirstStep:  byHand(func(r *state.Reader, _ event) { r.First() }),
		view.StepBack:   byHand(func(r *state.Reader, _ event) { r.Back() }),
		view.StepNext:   byHand(func(r *state.Reader, _ event) { r.Next() }),
		view.LastStep:   byHand(func(r *state.Reader, _ event) { r.Last() }),
		view.SlideStep:  byHand(func(r *state.Reader, e event) { r.GoTo(trace.Position{Step: number(e.value())}) }),
		view.ToggleFold: byHand(func(r *state.Reader, e event) { r.ToggleFold(number(e.arg())) }),
		view.GoToStep:   goToStep,
		view.ShowStep: func(e event) {
			goToStep(e)
			s.focus("#" + view.StepDetailID)
		},
		view.ShowStepsAs: func(e event) { s.state.Diagram, s.revealed.step = e.arg() == view.StepsDiagram, nil },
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
	stepping := query(".step-detail").Truthy() && (!s.isEmbed() || s.state.Embed.Controls.Has(state.ControlSteps))
	if s.presentingKey(e) || !stepping || e.modified() || e.within(usesArrows).Truthy() {
		return
	}
	action := view.StepNext
	switch key, shift, inSteps := e.key(), e.Get("shiftKey").Truthy(), e.within(".workspace, .versus").Truthy(); {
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
