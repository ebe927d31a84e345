package view

import (
	"strconv"

	m "github.com/mimescope/mimescope/app/markup"
	"github.com/mimescope/mimescope/engine/trace"
)

// ChooseStep goes to the position that is a menu's value.
const ChooseStep m.Action = "choose-step"

// partMenu offers the parts of a folded step.
func (d stepDetail) partMenu() *m.Node {
	whole := trace.Position{Step: d.At.Step}
	parts := d.Trace.At(whole).Parts
	if len(parts) == 0 {
		return nil
	}
	choices := []choice{{whole.String(), "Look at one of these " + strconv.Itoa(len(parts)) + " tests"}}
	for i, part := range parts {
		choices = append(choices, choice{trace.Position{Step: d.At.Step, Part: i + 1}.String(), plain(stepTitle(part))})
	}
	return selectOf("step-part", d.At.String(), choices, ChooseStep).Class("parts").Label("The tests folded into this step")
}

func foldedNotes(decl *trace.Decl) *m.Node {
	summary := "Notes on this step"
	switch {
	case decl.Unobserved:
		summary = "Never observed in the browser"
	case decl.Departure != "":
		summary = "How this differs"
	case decl.Basis == "" && len(decl.Rulings) == 0:
		return nil
	}
	return details("", summary, stepNotes(decl))
}
