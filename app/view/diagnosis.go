package view

import (
	m "github.com/mimescope/mimescope/app/markup"
	"github.com/mimescope/mimescope/app/state"
	"github.com/mimescope/mimescope/engine/recipe"
	"github.com/mimescope/mimescope/internal/diagnosis"
)

// diagnosisCard answers a pasted message or report. The remedy is left to a review that has a fix of its own.
func diagnosisCard(a *state.App) *m.Node {
	d := a.Bench.Diagnosis()
	if d == nil {
		return nil
	}
	card := m.El("section", "card diagnosis", m.El("h2", "", m.Sentence(d.Title)).TestID("diagnosis-title"), causeList(d.Causes))
	if d.Remedy != nil && (d.Alone || a.Answers != nil && len(a.Answers.Review.Fixes) == 0) {
		card.Add(details("remedy", "Server setup for cause 1",
			m.Map(d.Remedy.Changes, func(change recipe.Change) *m.Node { return m.El("p", "", codeWord(change.String())) }),
			serverSetup(d.Remedy.Snippets, a.Server),
		).TestID("remedy"))
	}
	return card.Label("Likely causes").TestID("diagnosis")
}

// causeList shows the likeliest cause whole, and of the others the titles until they are unfolded.
func causeList(causes []diagnosis.Cause) *m.Node {
	return m.Group(
		m.If(len(causes) > 1, hint("Causes, the likeliest first:")),
		m.El("ol", "causes", m.Each(causes, func(i int, cause diagnosis.Cause) *m.Node {
			title := m.Sentence(cause.Title)
			advice := m.El("dl", "",
				m.Plain("dt", "How to tell"), m.El("dd", "", m.Sentence(cause.Tell)),
				m.Plain("dt", "What to do"), m.El("dd", "", m.Sentence(cause.Do)),
			)
			if i == 0 {
				return m.El("li", "", m.El("p", "", title), advice).TestID("cause")
			}
			return m.El("li", "", m.El("details", "", m.El("summary", "", title), advice)).TestID("cause")
		})),
	)
}
