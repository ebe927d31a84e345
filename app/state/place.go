package state

import (
	"github.com/mimescope/mimescope/engine/trace"
	"github.com/mimescope/mimescope/internal/pick"
)

// Reader is a trace and a place in it.
type Reader struct {
	Trace *trace.Trace
	Place
}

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
func (r *Reader) Step() *trace.Step { return r.Trace.At(r.At) }

// GoTo moves to a position, or the nearest one.
func (r *Reader) GoTo(at trace.Position) {
	r.moveTo(at)
	r.anchor.trace, r.anchor.at = r.Trace, r.At
}

// chosen is the reader's place if they have chosen one, and otherwise zero.
func (r *Reader) chosen() trace.Position {
	return pick.If(r.anchor.trace != nil, r.At, trace.Position{})
}

// resume goes to what chosen gave, unless that is zero or there is no trace.
func (r *Reader) resume(at trace.Position) {
	if at.Step > 0 && r.Trace != nil {
		r.GoTo(at)
	}
}

func (r *Reader) moveTo(at trace.Position) {
	if r.At = r.Trace.Clamp(at); r.At.Part > 0 {
		r.Unfolded = r.At.Step
	}
}

// ToggleFold moves to a folded step, and opens or closes it.
func (r *Reader) ToggleFold(step int) {
	r.GoTo(trace.Position{Step: step})
	r.Unfolded = pick.If(r.Unfolded == step, 0, step)
}

// Next moves one line down the outline, which enters a fold only if it is open.
func (r *Reader) Next() {
	if r.At.Part < r.shownParts(r.At.Step) {
		r.GoTo(trace.Position{Step: r.At.Step, Part: r.At.Part + 1})
	} else if !r.AtEnd() {
		r.GoTo(trace.Position{Step: r.At.Step + 1})
	}
}

// Back moves one line up the outline.
func (r *Reader) Back() {
	if r.At.Part > 0 {
		r.GoTo(trace.Position{Step: r.At.Step, Part: r.At.Part - 1})
	} else if !r.AtStart() {
		r.GoTo(trace.Position{Step: r.At.Step - 1, Part: r.shownParts(r.At.Step - 1)})
	}
}

// First moves to the first step.
func (r *Reader) First() { r.GoTo(trace.Position{Step: 1}) }

// Last moves to the last step.
func (r *Reader) Last() { r.GoTo(trace.Position{Step: len(r.Trace.Steps)}) }

// AtStart reports whether there is no step to go back to.
func (r *Reader) AtStart() bool { return r.At == trace.Position{Step: 1} }

// AtEnd reports whether there is no step to go on to.
func (r *Reader) AtEnd() bool {
	return r.At.Step == len(r.Trace.Steps) && r.At.Part == r.shownParts(r.At.Step)
}

// TogglePlay starts or stops playing. With little or nothing left to see, it starts from the beginning.
func (r *Reader) TogglePlay() {
	if r.Playing = !r.Playing; r.Playing && (r.AtEnd() || r.At == r.Trace.Deciding) {
		r.First()
	}
}

// Tick moves on by one step while playing.
func (r *Reader) Tick() {
	if r.Playing {
		r.Next()
		r.Playing = !r.AtEnd()
	}
}

func (r *Reader) shownParts(step int) int {
	if r.Unfolded != step {
		return 0
	}
	return len(r.Trace.Steps[step-1].Parts)
}

// keepPlace finds the reader's step in a new trace. If the path no longer comes there, it finds the step at which
// the path now turns away.
func (r *Reader) keepPlace() {
	r.Unfolded = 0
	if old := r.anchor.trace; old != nil {
		for at := r.anchor.at; at.Step > 0; at = earlier(at) {
			if found, ok := counterpart(r.Trace, old, at); ok {
				r.moveTo(found)
				return
			}
		}
	}
	r.moveTo(r.Trace.Deciding)
}

func earlier(at trace.Position) trace.Position {
	if at.Part > 0 {
		return trace.Position{Step: at.Step}
	}
	return trace.Position{Step: at.Step - 1}
}

// counterpart finds the step of t that asks what the step at p asks in another trace. Of several turns of a loop,
// it takes the same turn, or else the last.
func counterpart(t, other *trace.Trace, p trace.Position) (found trace.Position, ok bool) {
	p = other.Clamp(p)
	id, turn := other.At(p).ID, 0
	for at, step := range other.All() {
		if at == p {
			break
		}
		if step.ID == id {
			turn++
		}
	}
	for at, step := range t.All() {
		if step.ID != id {
			continue
		}
		found, ok = at, true
		if turn--; turn < 0 {
			break
		}
	}
	return found, ok
}
