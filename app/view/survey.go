package view

import (
	"strconv"
	"strings"

	m "github.com/mimescope/mimescope/app/markup"
	"github.com/mimescope/mimescope/app/state"
	"github.com/mimescope/mimescope/engine/model"
	"github.com/mimescope/mimescope/engine/paste"
	"github.com/mimescope/mimescope/engine/review"
	"github.com/mimescope/mimescope/internal/phrase"
	"github.com/mimescope/mimescope/internal/pick"
	standing "github.com/mimescope/mimescope/internal/survey"
)

// The actions of a survey. OpenSurveyRow and UnfoldSurvey take the index of a row.
const (
	OpenSurveyRow m.Action = "survey-row"
	UnfoldSurvey  m.Action = "survey-unfold"
	FilterSurvey  m.Action = "survey-filter"
	TurnSurvey    m.Action = "survey-turn"
	ShowSurvey    m.Action = "survey-show"
	CancelSurvey  m.Action = "survey-cancel"
	CloseSurvey   m.Action = "survey-close"
	JudgeAgain    m.Action = "survey-again"
	ImportSurvey  m.Action = "survey-import"
	TakeOwnBytes  m.Action = "survey-own-bytes"
)

// OpenedRowID is the id of the bar that names the row which the playground shows.
const OpenedRowID = "opened-row"

var surveyColumns = []string{"Response", "Status", "Loaded as", "Type", "What happens"}

func survey(s *state.Survey, opened *state.SurveyRow) *m.Node {
	if s == nil {
		return nil
	}
	lines := m.Map(s.Lines(), func(line state.TableLine) *m.Node {
		return m.Memo(surveyLine{line, opened != nil && line.Row == opened})
	})
	return m.El("section", "card survey",
		surveyHead(s),
		m.If(s.UsesForm(), m.El("p", "note",
			m.Text("A bare file has no headers, so each was judged with those that the form below held at the time. "),
			m.If(!s.Running, button("link", "Judge again with the form as it is now", JudgeAgain).TestID("survey-again")))),
		m.If(s.OfText && s.Chosen == nil, m.P("note", "The playground below shows the first response of the paste. Choose a row to open another.")),
		m.If(s.Note != "", m.P("note", s.Note).TestID("survey-note")),
		m.Div("survey-rows", m.El("table", "grid", tableHead(surveyColumns...), m.El("tbody", "", lines))).Flag("hidden", s.Matching() == 0),
		m.If(s.Matching() == 0 && len(s.Rows) > 0, m.P("lead", "No response matches the filter.")),
		m.If(s.Pages() > 1, m.Div("survey-pages",
			button("small", "← Previous", TurnSurvey).Arg("-1").Aria("disabled", s.Page() == 0),
			m.Span("hint", "Page "+phrase.Thousands(s.Page()+1)+" of "+phrase.Thousands(s.Pages())),
			button("small", "Next →", TurnSurvey).Arg("1").Aria("disabled", s.Page() == s.Pages()-1),
		)),
	).Label("All responses, the riskiest first").TestID("survey")
}

func surveyHead(s *state.Survey) *m.Node {
	return m.Div("survey-head",
		m.Plain("h2", s.Title),
		m.Span("hint grow", surveySummary(s)).TestID("survey-summary").Role("status").Aria("busy", s.Running),
		m.If(s.Running, m.El("progress", "").Label("Reading").Attr("max", "100").Attr("value", strconv.Itoa(int(s.Progress*100)))),
		m.If(s.Running, button("small", "Cancel", CancelSurvey).TestID("survey-cancel")),
		m.If(s.OneFile == paste.Cases, button("small", "Add to my cases", ImportSurvey).TestID("survey-import")),
		m.If(s.OneFile != paste.Auto, button("link hint", "Take the file's own bytes", TakeOwnBytes).TestID("survey-own-bytes")),
		textInput("input", "survey-filter", s.Filter(), FilterSurvey).Attr("type", "search").
			Attr("placeholder", "Filter by name, status, type or finding").Label("Filter the responses"),
		closeButton(CloseSurvey).TestID("survey-close"),
	)
}

func surveySummary(s *state.Survey) string {
	counts := phrase.Parts{phrase.Count(len(s.Rows), "response"), phrase.Thousands(s.Risky) + " with findings"}
	counts.AddIf(s.Unreadable > 0, phrase.Thousands(s.Unreadable)+" unreadable")
	counts.AddIf(s.SetAside > 0, phrase.Thousands(s.SetAside)+" not judged")
	return strings.Join(counts, ", ") + pick.If(s.Matching() < len(s.Rows), "; the filter shows "+phrase.Thousands(s.Matching()), "")
}

type surveyLine struct {
	Line   state.TableLine
	Chosen bool
}

func (l surveyLine) Render() *m.Node {
	line, index := l.Line, strconv.Itoa(l.Line.Index)
	across := func(cell *m.Node) *m.Node { return cell.Attr("colspan", strconv.Itoa(len(surveyColumns))) }
	switch {
	case line.IsHead():
		count := m.If(line.Count > 1, m.Span("hint", phrase.Count(line.Count, "response")))
		return m.El("tr", "survey-group", across(m.El("th", "", groupTitle(line.Group), count)).
			Attr("scope", "colgroup")).TestID("survey-group")
	case line.Row == nil:
		return m.El("tr", "survey-more", across(m.El("td", "",
			button("link", "Show the other "+phrase.Thousands(line.Hidden), UnfoldSurvey).Arg(index).TestID("survey-unfold"))))
	}
	row, status := line.Row, pick.If(line.Row.Status != 0, strconv.Itoa(line.Row.Status), "–")
	return m.El("tr", "",
		m.El("td", "survey-name", button("link", row.Name, OpenSurveyRow).Arg(index)),
		m.El("td", "survey-status", m.Text(status)),
		judgement(row),
	).On("click", OpenSurveyRow).Arg(index).Aria("current", l.Chosen).TestID("survey-row")
}

func groupTitle(g state.RowGroup) *m.Node {
	switch {
	case g.Standing == standing.Unreadable:
		return m.Group(m.Span("grade unknown", "unreadable"), m.Text("These could not be read"))
	case g.Standing == standing.SetAside:
		return m.Group(m.Span("grade unknown", "not judged"), m.Sentence(g.Title))
	case g.Title == "":
		return m.Text("No findings")
	}
	return m.Group(gradeBadge(review.Finding{Grade: g.Grade, Historical: g.Historical}), m.Sentence(g.Title))
}

// judgement is a row's last three cells.
func judgement(row *state.SurveyRow) *m.Node {
	switch row.Group.Standing {
	case standing.SetAside:
		return m.El("td", "hint", m.Text(row.Kind.Label())).Attr("colspan", "3")
	case standing.Unreadable:
		return m.El("td", "fault", m.Text(capitalized(row.Fault))).Attr("colspan", "3")
	case standing.Judged:
	}
	context := m.El("td", "survey-context", m.Text(row.Case.Context.Noun()))
	if row.Answer.Gap != "" {
		return m.Group(context, m.El("td", "hint", m.Text(row.Answer.Headline)).Attr("colspan", "2"))
	}
	level := row.Answer.Level
	if level == model.LevelPlain && row.Group.Grade.AtLeast(review.Low) {
		level = model.LevelCaution
	}
	return m.Group(context,
		m.El("td", "", codeWord(row.Answer.Type())),
		m.El("td", "", m.El("span", "outcome "+string(level), sign(level), m.Text(wordsOf(row.Answer))),
			m.If(row.Case.BodyMissing, m.Span("hint", " · body not known"))),
	)
}

// openedRow stands between the table and the playground, and leads back to the table or on to another row.
func openedRow(s *state.Survey, opened *state.SurveyRow) *m.Node {
	if opened == nil {
		return nil
	}
	before, after := s.Neighbours()
	neighbour := func(label, id string, index int) *m.Node {
		return button("small", label, OpenSurveyRow).Index(index).Aria("disabled", index < 0).TestID(id)
	}
	return m.El("nav", "opened-row",
		button("link", "↑ All "+phrase.Count(len(s.Rows), "response"), ShowSurvey).TestID("survey-show"),
		m.Span("opened-name", opened.Name),
		neighbour("← Previous", "row-previous", before), neighbour("Next →", "row-next", after),
	).Hook(OpenedRowID).Attr("tabindex", "-1").Label("The opened response")
}
