// Package record writes the steps of a trace.
package record

import (
	"slices"

	"github.com/mimescope/mimescope/engine/trace"
)

// Recorder collects the steps of a run. A nil Recorder records nothing, so one implementation of each rule serves
// both the plain and the traced run.
type Recorder struct {
	steps    []*trace.Step
	deciding *Step
	depth    int
	boxes    []string
	window   int
	// encodingFrom is the number of the first step about the encoding, and encodingDeciding the step that settled it.
	encodingFrom     int
	encodingDeciding *Step
}

// Step starts a step and returns it to be filled in.
func (r *Recorder) Step(decl *trace.Decl) *Step {
	if r == nil {
		return nil
	}
	return r.add(decl)
}

func (r *Recorder) add(decl *trace.Decl) *Step {
	step := &trace.Step{Decl: *decl, Tone: trace.Info, Depth: r.depth, Boxes: r.boxes, Window: r.window}
	r.steps = append(r.steps, step)
	return (*Step)(step)
}

// Indent moves later steps deeper, or back out with a negative number.
func (r *Recorder) Indent(levels int) {
	if r != nil {
		r.depth += levels
	}
}

// Place puts later steps in a box, at the given level of the chart, and notes how much of the body they may read.
func (r *Recorder) Place(level int, box string, window int) {
	if r != nil {
		r.boxes, r.window = append(slices.Clone(r.boxes[:level]), box), window
	}
}

// Len counts the steps so far, to give to Fold later.
func (r *Recorder) Len() int {
	if r == nil {
		return 0
	}
	return len(r.steps)
}

// Fold replaces the steps from index start on by one step that has them as its parts and shows all their marks.
// It returns that step, or nil if there were fewer than two to fold.
func (r *Recorder) Fold(start int, decl *trace.Decl) *Step {
	if r == nil || len(r.steps)-start < 2 {
		return nil
	}
	return r.fold(start, decl)
}

func (r *Recorder) fold(start int, decl *trace.Decl) *Step {
	var parts []*trace.Step
	for _, step := range r.steps[start:] {
		if len(step.Parts) == 0 {
			parts = append(parts, step)
		}
		parts = append(parts, step.Parts...)
	}
	r.steps = r.steps[:start]
	fold := r.add(decl)
	fold.Parts = parts
	var failures []trace.Mark
	for _, part := range parts {
		part.Depth = fold.Depth + 1
		for _, mark := range part.Marks {
			if mark.Fate == trace.Failed {
				failures = appendMark(failures, mark)
			} else {
				fold.Marks = appendMark(fold.Marks, mark)
			}
		}
	}
	// Failures come last, so that they show wherever parts disagree about a byte.
	fold.Marks = append(fold.Marks, failures...)
	return fold
}

// appendMark adds a mark, joining it to the one before where they touch and agree.
func appendMark(marks []trace.Mark, mark trace.Mark) []trace.Mark {
	if n := len(marks); n > 0 {
		last := &marks[n-1]
		if last.Header == mark.Header && last.Fate == mark.Fate && last.Start <= mark.Start && mark.Start <= last.End {
			last.End = max(last.End, mark.End)
			return marks
		}
	}
	return append(marks, mark)
}

// Last returns the latest step, or nil.
func (r *Recorder) Last() *Step {
	if r == nil || len(r.steps) == 0 {
		return nil
	}
	return (*Step)(r.steps[len(r.steps)-1])
}

// DropLast takes the latest step back.
func (r *Recorder) DropLast() {
	if r != nil {
		r.steps = r.steps[:len(r.steps)-1]
	}
}

// Decided names the step that settles the result, unless a later one does.
func (r *Recorder) Decided(step *Step) {
	if r != nil && step != nil {
		r.deciding = step
	}
}

// StartEncoding says that the outcome is told, and that later steps are about the character encoding.
func (r *Recorder) StartEncoding() {
	if r != nil {
		r.encodingFrom = len(r.steps) + 1
	}
}

// DecidedEncoding names the step that settles the character encoding, unless a later one does.
func (r *Recorder) DecidedEncoding(step *Step) {
	if r != nil {
		r.encodingDeciding = step
	}
}

// Finish puts the steps and the deciding position into the trace.
func (r *Recorder) Finish(t *trace.Trace) {
	t.Steps, t.EncodingFrom = r.steps, r.encodingFrom
	t.Deciding = trace.Position{Step: len(t.UpToOutcome().Steps)}
	for at, step := range t.All() {
		if (*Step)(step) == r.deciding {
			t.Deciding = at
		}
		if (*Step)(step) == r.encodingDeciding {
			t.EncodingDeciding = at
		}
	}
}
