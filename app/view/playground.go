package view

import (
	m "github.com/mimescope/mimescope/app/markup"
	"github.com/mimescope/mimescope/app/state"
	"github.com/mimescope/mimescope/internal/verdict"
)

func playground(a *state.App) *m.Node {
	return m.El("main", "playground",
		m.Memo(welcome{}),
		m.If(a.Problem != "", problem(a.Problem, closeButton(DismissProblem)).Role("alert").TestID("problem")),
		survey(a.Survey, a.OpenedRow()),
		openedRow(a.Survey, a.OpenedRow()),
		quizFeedback(&a.Bench),
		m.Div("bench", response(a), stage(a)),
		answers(a),
	)
}

// stage is the answer and its reason. A comparison stands in for both.
func stage(a *state.App) *m.Node {
	b := &a.Bench
	if b.Comparing() {
		return m.Div("stage", example(b), nil, nil, versus(b))
	}
	assumption := m.If(b.Worded.Gap == verdict.GapType,
		m.P("caveat", "The Content-Type is not known. These steps suppose that none was sent.").TestID("steps-assume"))
	return m.Div("stage",
		example(b),
		diagnosisCard(a),
		playgroundVerdict(a),
		m.Div("workspace",
			m.El("section", "card inspector", bytesView(b), assumption, m.Memo(stepDetail{b.Trace, b.At, masksFolded}), player(b)).Label("Bytes and the current step"),
			steps(a),
		).ClassIf(b.Fault() != "", "stale").Flag("inert", b.Fault() != ""),
	)
}
