package view

import (
	"cmp"
	"slices"
	"strings"

	m "github.com/mimescope/mimescope/app/markup"
	"github.com/mimescope/mimescope/app/state"
	"github.com/mimescope/mimescope/engine/trace"
	"github.com/mimescope/mimescope/internal/lists"
)

// EmbedSizer writes the states that a reader is likely to reach, one on top of the other. The frame lays them out
// unseen and keeps the height of the tallest, so that the page around it never moves.
func EmbedSizer(a *state.App) string {
	var html strings.Builder
	for _, variant := range a.EmbedVariants() {
		html.WriteString(m.HTML(embedFrame(variant, m.Div("stacked", tallSteps(variant)))))
	}
	return html.String()
}

// tallSteps spares the browser the layout of some hundred steps that cannot be the tallest.
func tallSteps(a *state.App) *m.Node {
	const most = 4
	t, places := a.Bench.Trace, []trace.Position{a.Bench.At}
	if a.Embed.Controls.Has(state.ControlSteps) {
		places = nil
		for at := range t.All() {
			places = append(places, at)
		}
	}
	// A table takes the same height at any width, and text takes more in a narrow column, so either kind may be tallest.
	var tall []trace.Position
	for _, tableWeight := range []int{120, 500} {
		slices.SortStableFunc(places, func(a, b trace.Position) int {
			return cmp.Compare(stepWeight(t, b, tableWeight), stepWeight(t, a, tableWeight))
		})
		for _, at := range places[:min(most, len(places))] {
			tall = lists.AppendNew(tall, at)
		}
	}
	return m.Map(tall, func(at trace.Position) *m.Node { return stepDetail{t, at, compact}.content() })
}

// stepWeight guesses at a step's height, in characters of text.
func stepWeight(t *trace.Trace, at trace.Position, tableWeight int) int {
	step, line := t.At(at), tableWeight/4
	weight := len(step.Question) + len(step.Answer) + len(step.Explanation) + len(step.Section.Label)
	for _, v := range step.Vars {
		weight += len(v.Name) + len(v.Value) + line/2
	}
	if len(step.Columns) > 0 {
		weight += tableWeight
	}
	if slices.ContainsFunc(step.Marks, func(mark trace.Mark) bool { return mark.Header != trace.InBody }) {
		weight += 2 * line
	}
	if at.Part > 0 || len(step.Parts) > 0 {
		weight += line
	}
	if foldedNotes(&step.Decl) != nil {
		weight += line
	}
	return weight
}
