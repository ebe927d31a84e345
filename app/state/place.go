package state

import "github.com/mimescope/mimescope/engine/trace"

// Place is where the reader is in the trace.
type Place struct {
	At trace.Position
	// Unfolded is the number of the step whose parts are shown, or 0.
	Unfolded int
	Playing  bool
	// anchor is the step that the reader last chose. Without one, the place follows the deciding step. It outlives
	// edits, so a step that drops out of the trace while someone types is found again when it comes back.
	anchor struct {
		trace *trace.Trace
		at    trace.Position
	}
}

// Step is the step being shown.
func (b *Bench) Step() *trace.Step { return b.Trace.At(b.At) }

// GoTo moves to a position, or the nearest one.
func (b *Bench) GoTo(at trace.Position) {
	b.moveTo(at)
	b.anchor.trace, b.anchor.at = b.Trace, b.At
}

func (b *Bench) moveTo(at trace.Position) {
	if b.At = b.Trace.Clamp(at); b.At.Part > 0 {
		b.Unfolded = b.At.Step
	}
}

// ToggleFold moves to a folded step, and opens or closes it.
func (b *Bench) ToggleFold(step int) {
	if b.GoTo(trace.Position{Step: step}); b.Unfolded == step {
		b.Unfolded = 0
	} else {
		b.Unfolded = step
	}
}

// Next moves one line down the outline, which enters a fold only if it is open.
func (b *Bench) Next() {
	if b.At.Part < b.shownParts(b.At.Step) {
		b.GoTo(trace.Position{Step: b.At.Step, Part: b.At.Part + 1})
	} else if !b.AtEnd() {
		b.GoTo(trace.Position{Step: b.At.Step + 1})
	}
}

// Back moves one line up the outline.
func (b *Bench) Back() {
	if b.At.Part > 0 {
		b.GoTo(trace.Position{Step: b.At.Step, Part: b.At.Part - 1})
	} else if !b.AtStart() {
		b.GoTo(trace.Position{Step: b.At.Step - 1, Part: b.shownParts(b.At.Step - 1)})
	}
}

// First moves to the first step.
func (b *Bench) First() { b.GoTo(trace.Position{Step: 1}) }

// Last moves to the last step.
func (b *Bench) Last() { b.GoTo(trace.Position{Step: len(b.Trace.Steps)}) }

// AtStart reports whether there is no step to go back to.
func (b *Bench) AtStart() bool { return b.At == trace.Position{Step: 1} }

// AtEnd reports whether there is no step to go on to.
func (b *Bench) AtEnd() bool {
	return b.At.Step == len(b.Trace.Steps) && b.At.Part == b.shownParts(b.At.Step)
}

// TogglePlay starts or stops playing. With little or nothing left to see, it starts from the beginning.
func (b *Bench) TogglePlay() {
	if b.Playing = !b.Playing; b.Playing && (b.AtEnd() || b.At == b.Trace.Deciding) {
		b.First()
	}
}

// Tick moves on by one step while playing.
func (b *Bench) Tick() {
	if b.Playing {
		b.Next()
		b.Playing = !b.AtEnd()
	}
}

func (b *Bench) shownParts(step int) int {
	if b.Unfolded != step {
		return 0
	}
	return len(b.Trace.Steps[step-1].Parts)
}

// keepPlace finds the reader's step in a new trace. If the path no longer comes there, it finds the step at which
// the path now turns away.
func (b *Bench) keepPlace() {
	b.Unfolded = 0
	if old := b.anchor.trace; old != nil {
		for at := b.anchor.at; at.Step > 0; at = earlier(at) {
			if found, ok := b.Trace.Counterpart(old, at); ok {
				b.moveTo(found)
				return
			}
		}
	}
	b.moveTo(b.Trace.Deciding)
}

func earlier(at trace.Position) trace.Position {
	if at.Part > 0 {
		return trace.Position{Step: at.Step}
	}
	return trace.Position{Step: at.Step - 1}
}
