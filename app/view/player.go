package view

import (
	"strconv"

	m "github.com/mimescope/mimescope/app/markup"
	"github.com/mimescope/mimescope/app/state"
	"github.com/mimescope/mimescope/internal/pick"
)

// The actions that move through a trace.
const (
	FirstStep  m.Action = "first"
	StepBack   m.Action = "back"
	StepNext   m.Action = "next"
	LastStep   m.Action = "last"
	TogglePlay m.Action = "play"
	SlideStep  m.Action = "slide"
	GoToStep   m.Action = "step"
	ToggleFold m.Action = "fold"
)

func player(b *state.Bench) *m.Node {
	count := strconv.Itoa(len(b.Trace.Steps))
	position := "Step " + b.At.String() + " of " + count
	play := pick.If(b.Playing, "Pause", "Play")
	// The buttons at an end are aria-disabled, not disabled, which would drop the keyboard's focus.
	return m.Div("player",
		button("icon", "⇤", FirstStep).Label("First step").Title("First step (Shift+←)").TestID("step-first").Aria("disabled", b.AtStart()),
		button("", "← Back", StepBack).Title("Key: ←").TestID("step-back").Aria("disabled", b.AtStart()),
		button("primary", "Next →", StepNext).Title("Key: →").TestID("step-next").Aria("disabled", b.AtEnd()),
		button("icon", "⇥", LastStep).Label("Last step").Title("Last step (Shift+→)").TestID("step-last").Aria("disabled", b.AtEnd()),
		button("play", play, TogglePlay).TestID("step-play"),
		m.El("input", "").Attr("type", "range").Attr("min", "1").Attr("max", count).Hook("step-slider").
			Value(strconv.Itoa(b.At.Step)).Label("Step").Attr("aria-valuetext", position).On("input", SlideStep),
		m.Span("hint position", position).TestID("step-position"),
	).Role("group").Label("Move through the steps")
}
