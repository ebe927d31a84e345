package view

import (
	m "github.com/mimescope/mimescope/app/markup"
	"github.com/mimescope/mimescope/app/state"
	"github.com/mimescope/mimescope/engine/model"
	"github.com/mimescope/mimescope/engine/recipe"
	"github.com/mimescope/mimescope/engine/review"
	"github.com/mimescope/mimescope/engine/trace"
	"github.com/mimescope/mimescope/internal/phrase"
	"github.com/mimescope/mimescope/internal/pick"
	"github.com/mimescope/mimescope/internal/verdict"
)

// The actions of the answers.
const (
	ShowAnswers  m.Action = "show-answers"
	ShowNearMiss m.Action = "near-miss"
)

// AnswersID is the id of the answers.
const AnswersID = "answers"

func answers(a *state.App) *m.Node {
	return m.Div("answers-frame", answersRequest(a), m.If(a.Answers != nil, m.Memo(answerCards{a.Answers, a.Applied(), a.Server}))).
		ID(AnswersID).TestID("answers").Attr("tabindex", "-1").
		Aria("busy", a.AnswersStale() && !a.AnswersOnRequest()).ClassIf(a.Bench.Fault() != "", "stale")
}

type answerCards struct {
	Answers *state.Answers
	Applied *state.AppliedFix
	Server  recipe.Server
}

// Render leaves out each card that has nothing to say, and a column that has no card is not shown.
func (c answerCards) Render() *m.Node {
	return m.Div("answers",
		m.Div("answer-column", findings(c.Answers.Review), nearMisses(c.Answers.Misses)),
		m.Div("answer-column", fixes(c.Answers.Review.Remedy, c.Applied, c.Server)),
		m.Div("answer-column", reach(c.Answers.Reach)),
	)
}

var gradeLevels = map[review.Grade]model.Level{
	review.High: model.LevelDanger, review.Medium: model.LevelCaution, review.Low: model.LevelCaution,
	review.Note: model.LevelUnknown, review.None: model.LevelCalm,
}

func gradeBadge(f review.Finding) *m.Node {
	return m.Span("grade "+string(gradeLevels[f.Grade]), pick.If(f.Historical, "historical", string(f.Grade)))
}

func explained(sentence string) *m.Node {
	return m.If(sentence != "", m.Prose("explanation", sentence))
}

// findings leads with what the browsers do, then answers the two questions, then lists what is wrong.
func findings(judged review.Review) *m.Node {
	return card("answer-card", "Review", nil,
		m.Div("answer-item",
			explained(judged.Purpose.Sentence),
			m.If(judged.Browsers != "", m.Prose("", judged.Browsers).TestID("browsers-do")),
			m.Map(verdict.Replies(judged), func(answer verdict.Reply) *m.Node {
				return m.El("p", "", m.Plain("strong", answer.Question+" "), m.Sentence(answer.Text)).TestID("assessment")
			}),
			explained(judged.NeedsBody),
		),
		m.Map(judged.Findings, func(f review.Finding) *m.Node {
			return m.Div("answer-item", m.El("h3", "", gradeBadge(f), m.Sentence(f.Title)), explained(f.Why)).TestID("finding")
		}),
		m.If(len(judged.Fixes) == 0, advice(judged.Remedy)),
	).TestID("findings")
}

func nearMisses(misses []review.NearMiss) *m.Node {
	if len(misses) == 0 {
		return nil
	}
	return card("answer-card", "What almost happened", nil,
		m.Each(misses, func(i int, miss review.NearMiss) *m.Node {
			label := "Show step " + miss.At.String()
			if miss.Stop != nil && miss.Stop.Header == trace.InBody {
				label = "Show byte " + phrase.Thousands(miss.Stop.Start)
			}
			return m.Div("answer-item",
				m.El("h3", "", m.Sentence(miss.Title)),
				m.El("p", "explanation", m.Sentence(miss.Detail+" "), button("link", label, ShowNearMiss).Index(i)),
			).TestID("near-miss")
		}),
	).TestID("near-misses")
}
