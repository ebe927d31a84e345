package view

import (
	"strconv"

	"github.com/mimescope/mimescope/app/course"
	m "github.com/mimescope/mimescope/app/markup"
	"github.com/mimescope/mimescope/app/state"
	"github.com/mimescope/mimescope/internal/pick"
)

// The actions of a question.
const (
	ShareQuestion m.Action = "share-question"
	Answer        m.Action = "answer"
)

// FeedbackID is the id of the element that says whether an answer was right.
const FeedbackID = "feedback"

// quizPage stands in for the whole playground while a question is open, so that no panel can give the answer away.
// At other times it is nil.
func quizPage(b *state.Bench) *m.Node {
	if !b.Hidden() {
		return nil
	}
	return m.El("main", "page quiz",
		m.Plain("h1", "What will happen to this response?"),
		m.P("lead", "Choose an answer to see the verdict and every step that leads to it."),
		card("", "Response", nil, caseSheet(b.Case, nil)),
		choices(&b.Quiz),
	).TestID("quiz")
}

func choices(q *state.Quiz) *m.Node {
	return m.Div("picks", m.Each(q.Choices, func(i int, c course.Choice) *m.Node {
		sign, class, state := strconv.Itoa(i+1), "", ""
		switch {
		case q.Answered && i == q.Right:
			sign, class, state = "✓", "calm", " (the right answer)"
		case q.Answered && i == q.Given:
			sign, class, state = "✗", "danger", " (your answer)"
		}
		return choiceButton(sign, c.Label, Answer, i).Class(class).Add(m.Span("unseen", state)).TestID("choice").Aria("disabled", q.Answered)
	})).Role("group").Label("Answers")
}

// choiceButton is one of a list of answers or cases.
func choiceButton(sign, label string, action m.Action, index int) *m.Node {
	return buttonOf("pick", action, m.Span("bead", sign).Aria("hidden", true), m.El("span", "", m.Sentence(label))).Index(index)
}

// feedback says whether an answer was right, and why.
func feedback(right bool, opening, why string) *m.Node {
	level := pick.If(right, "calm", "caution")
	return m.El("p", "feedback "+level, m.Plain("strong", opening+" "), m.Sentence(why)).
		Hook(FeedbackID).Attr("tabindex", "-1")
}

func answerFeedback(q *state.Quiz, why string) *m.Node {
	if q.Right < 0 {
		return feedback(false, "None of the choices is right.", "The verdict shows what happens.")
	} else if q.Given == q.Right {
		return feedback(true, "Right.", why)
	}
	return feedback(false, "Not quite.", why)
}

// quizFeedback stays above the playground until the reader changes the case.
func quizFeedback(b *state.Bench) *m.Node {
	if !b.Asked() {
		return nil
	}
	return answerFeedback(&b.Quiz, "You answered “"+b.Quiz.Choices[b.Quiz.Given].Label+"”. The steps below show how the rules decide.")
}
