package view

import (
	"strconv"

	m "github.com/mimescope/mimescope/app/markup"
	"github.com/mimescope/mimescope/app/state"
	"github.com/mimescope/mimescope/engine/model"
	"github.com/mimescope/mimescope/engine/paste"
	"github.com/mimescope/mimescope/engine/review"
)

// The actions of a survey.
const (
	OpenSurveyRow m.Action = "survey-row"
	TurnSurvey    m.Action = "survey-turn"
	CancelSurvey  m.Action = "survey-cancel"
	CloseSurvey   m.Action = "survey-close"
	JudgeAgain    m.Action = "survey-again"
	ImportSurvey  m.Action = "survey-import"
	TakeOwnBytes  m.Action = "survey-own-bytes"
)

func survey(s *state.Survey, opened *state.SurveyRow) *m.Node {
	if s == nil {
		return nil
	}
	first := s.Page * state.SurveyPage
	rows := m.Each(s.Rows[first:min(first+state.SurveyPage, len(s.Rows))], func(i int, row *state.SurveyRow) *m.Node {
		return m.Memo(surveyRow{first + i, row, row == opened})
	})
	return m.El("section", "card survey",
		m.Div("survey-head",
			m.El("h2", "", m.Text(s.Title)),
			m.Span("hint grow", surveySummary(s)).TestID("survey-summary").Attr("role", "status").Aria("busy", s.Running),
			m.If(s.Running, m.El("progress", "").Label("Reading").Attr("max", "100").Attr("value", strconv.Itoa(int(s.Progress*100)))),
			m.If(s.Running, button("small", "Cancel", CancelSurvey).TestID("survey-cancel")),
			m.If(s.OneFile == paste.Cases, button("small", "Add to my cases", ImportSurvey).TestID("survey-import")),
			m.If(s.OneFile != paste.Auto, button("link hint", "Take the file's own bytes", TakeOwnBytes).TestID("survey-own-bytes")),
			closeButton(CloseSurvey),
		),
		m.If(s.OfFiles, m.El("p", "note",
			m.Text("A file has no headers, so each was judged under those that the form below held at the time. "),
			m.If(!s.Running, button("link", "Judge again under the form as it is now", JudgeAgain).TestID("survey-again")))),
		m.If(s.Note != "", m.El("p", "note", m.Text(s.Note)).TestID("survey-note")),
		m.Div("survey-rows", m.El("table", "grid", tableHead("Risk", "Response", "Type", "Outcome", "Worst finding"), m.El("tbody", "", rows))).
			Flag("hidden", len(s.Rows) == 0),
		m.If(s.Pages() > 1, m.Div("survey-pages",
			button("small", "← Riskier", TurnSurvey).Arg("-1").Aria("disabled", s.Page == 0),
			m.Span("hint", "Page "+model.Thousands(s.Page+1)+" of "+model.Thousands(s.Pages())),
			button("small", "Safer →", TurnSurvey).Arg("1").Aria("disabled", s.Page == s.Pages()-1),
		)),
	).Label("All responses, the riskiest first").TestID("survey")
}

func surveySummary(s *state.Survey) string {
	summary := model.Count(len(s.Rows), "response") + ", " + model.Thousands(s.Risky) + " with findings"
	if s.Unreadable > 0 {
		summary += ", " + model.Thousands(s.Unreadable) + " unreadable"
	}
	return summary
}

type surveyRow struct {
	Index  int
	Row    *state.SurveyRow
	Chosen bool
}

func (r surveyRow) Render() *m.Node {
	row := r.Row
	if row.Fault != "" {
		return m.El("tr", "",
			m.El("td", "", m.Span("grade unknown", "unreadable")),
			m.El("td", "survey-name", m.Text(row.Name)),
			m.El("td", "fault", m.Text(capitalized(row.Fault))).Attr("colspan", "3"),
		).TestID("survey-row")
	}
	index := strconv.Itoa(r.Index)
	return m.El("tr", "",
		m.El("td", "", m.If(row.Finding.Grade != review.None, gradeBadge(row.Finding))),
		m.El("td", "survey-name", button("link", row.Name, OpenSurveyRow).Arg(index)),
		m.El("td", "", m.El("code", "", m.Text(typeName(row.Result.Type)))),
		m.El("td", "", outcomeWords(row.Result)),
		m.El("td", "", m.Sentence(row.Finding.Title)),
	).On("click", OpenSurveyRow).Arg(index).Aria("current", r.Chosen).TestID("survey-row")
}
