package state

import "slices"

// timeline is the steps that Undo and Redo move through: those of the case, of a route, or of a lesson's draft.
type timeline[Step any] struct {
	steps []Step
	// present is the index of the step that is on screen.
	present int
}

func (t *timeline[Step]) now() *Step { return &t.steps[t.present] }

// CanUndo reports whether there is a step to take back.
func (t *timeline[Step]) CanUndo() bool { return t.present > 0 }

// CanRedo reports whether there is a step that was taken back.
func (t *timeline[Step]) CanRedo() bool { return t.present+1 < len(t.steps) }

// add drops the steps that were taken back, and goes on to a new one. One that joins the present step replaces it.
func (t *timeline[Step]) add(step Step, joins bool) {
	if !joins {
		t.present++
	}
	t.steps = append(slices.Delete(t.steps, t.present, len(t.steps)), step)
}

// trim forgets the oldest steps, so that at most so many can be taken back.
func (t *timeline[Step]) trim(most int) {
	drop := max(t.present-most, 0)
	t.steps, t.present = slices.Delete(t.steps, 0, drop), t.present-drop
}
