package view

import (
	m "github.com/mimescope/mimescope/app/markup"
	"github.com/mimescope/mimescope/app/state"
)

func playground(a *state.App) *m.Node {
	b := &a.Bench
	return m.El("main", "playground",
		m.El("h1", "unseen", m.Text("What will a browser do with this response?")),
		m.If(a.Problem != "", m.Div("problem", m.El("p", "", m.Text(a.Problem)), closeButton(DismissProblem)).
			Attr("role", "alert").TestID("problem")),
		survey(a.Survey, a.OpenedRow()),
		quizFeedback(b),
		m.Div("bench",
			response(a),
			stage(a),
			m.Memo(newStrip(b)),
		),
		answers(a),
	)
}

// stage is the verdict and the workspace, or a comparison in their place. Either way it is two nodes, so that the
// strip after it keeps its DOM.
func stage(a *state.App) *m.Node {
	b := &a.Bench
	if b.Comparing() {
		return m.Group(nil, versus(b))
	}
	return m.Group(
		verdict(b, verdictTools(a)),
		m.Div("workspace",
			m.El("section", "card inspector", bytesView(b), m.Memo(stepDetail{b.Trace, b.At}), player(b)).Label("Bytes and the current step"),
			steps(b),
		).ClassIf(b.Fault() != "", "stale").Flag("inert", b.Fault() != ""),
	)
}
