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
		survey(a.Survey),
		quizFeedback(b),
		m.Div("bench",
			response(a),
			verdict(b, verdictTools(a)),
			m.Div("workspace",
				m.El("section", "card inspector", bytesView(b), m.Memo(stepDetail{b.Trace, b.At}), player(b)).Label("Bytes and the current step"),
				steps(b),
			).ClassIf(b.Fault() != "", "stale"),
		),
		answers(a),
	)
}
