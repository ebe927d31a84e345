package view

import (
	m "github.com/mimescope/mimescope/app/markup"
	"github.com/mimescope/mimescope/app/state"
	"github.com/mimescope/mimescope/engine/model"
	"github.com/mimescope/mimescope/engine/review"
	"github.com/mimescope/mimescope/internal/diagnosis"
	"github.com/mimescope/mimescope/internal/pick"
)

// The actions that correct what a review assumed. Restate takes a model.Context, or nothing to lead to the menu.
const (
	Restate m.Action = "restate"
	AddBody m.Action = "add-body"
)

// gist is the foot of the verdict: the worst finding with its best fix, and below them what the review assumed.
func gist(a *state.App) *m.Node {
	in := &a.Bench.Body
	switch {
	case in.IsDoubted():
		return doubtfulPaste(in.Doubt)
	case a.Bench.Fault() != "":
		return nil
	case a.Answers == nil:
		return m.If(!a.AnswersOnRequest(), m.Div("gist-room"))
	}
	expect, answer := a.Bench.Expected(), a.Bench.Worded.Answer
	return m.Div("gist", doubtfulFile(in), m.If(!answer.Meets(expect), expectation(expect, answer)), m.Memo(gistLines{a.Answers, a.Applied(), a.Bench.Diagnosis() != nil, in.Clues.Reports() && a.Bench.Case.HeadersPartial, a.Root, answer.Level == model.LevelUnknown})).
		ClassIf(a.AnswersStale(), "waiting").TestID("gist")
}

type gistLines struct {
	Answers *state.Answers
	Applied *state.AppliedFix
	// Diagnosed says that likely causes stand above the verdict.
	Diagnosed bool
	// Reported says that the response is known only from a report of a fault.
	Reported bool
	Root     string
	// Open says that the verdict hangs on a part of the response that is not known, which matters more than its author.
	Open bool
}

func (g gistLines) Render() *m.Node {
	judged := &g.Answers.Review
	more := pick.If(len(judged.Fixes) > 0 || g.Applied != nil, "Details and server setup ↓", "Details ↓")
	return m.Div("gist-lines",
		m.Div("gist-line",
			m.El("p", "gist-words", g.lead(), m.Text(" "), button("link", more, ShowAnswers).TestID("show-answers")),
			g.offer(),
		),
		g.advice(),
		m.Div("assumed", g.purpose(), g.missingBody(), g.author(), routeOffer(judged, g.Root)),
	).ClassIf(judged.Author.Is == review.Site && judged.Safe.Answer == review.Yes, "intended")
}

// lead is the one thing most worth reading in the answers below.
func (g gistLines) lead() *m.Node {
	judged, misses := &g.Answers.Review, g.Answers.Misses
	switch found := judged.Findings; {
	case len(found) > 0 && (found[0].Grade.AtLeast(review.Low) || !found[0].Historical && len(misses) == 0):
		return m.Group(gradeBadge(found[0]), m.El("strong", "", m.Sentence(found[0].Title)))
	case len(misses) > 0 && g.Applied == nil:
		return m.Sentence(misses[0].Title + ".")
	}
	return m.Group(
		m.Text("Does it work? "), m.Plain("strong", judged.Works.Answer.Words()+"."),
		m.Text(" Is it safe? "), m.Plain("strong", judged.Safe.Answer.Words()),
		m.If(judged.Safe.Answer == review.Yes && judged.Author.Is == review.Site, m.Text(", as the site's own content")), m.Text("."),
	)
}

// advice says what to do about a fault that no change of headers mends.
func (g gistLines) advice() *m.Node {
	switch judged := &g.Answers.Review; {
	case g.Reported && !g.Diagnosed && g.Applied == nil && !judged.Grade.AtLeast(review.Low):
		return m.Prose("gist-advice", diagnosis.None).TestID("gist-advice")
	case g.Diagnosed || !judged.Grade.AtLeast(review.Low) || len(judged.Fixes) > 0:
		return nil
	case len(judged.Findings[0].Causes) > 0:
		return m.Div("gist-advice", causeList(judged.Findings[0].Causes)).TestID("gist-advice")
	default:
		return m.Prose("gist-advice", judged.Advice).TestID("gist-advice")
	}
}

func (g gistLines) offer() *m.Node {
	if applied := g.Applied; applied != nil {
		return m.Div("was",
			m.El("span", "hint", m.Text("Before the fix: "), codeWord(applied.Before.Type()), m.Text(" "), answerWords(applied.Before)),
			button("small", "Undo", UndoFix).TestID("undo-fix"),
		).TestID("before-fix")
	}
	if fixes := g.Answers.Review.Fixes; len(fixes) > 0 && (!g.Reported || g.Answers.Review.Grade.AtLeast(review.Low)) {
		return button("fix", "Fix: "+lowered(fixes[0].Label), ApplyFix).Arg("0").TestID("apply-fix").Title(plain(fixes[0].Summary))
	}
	return nil
}

// purpose says what the response was taken to be, where that differs from the verdict above or a finding rests on it.
func (g gistLines) purpose() *m.Node {
	judged := &g.Answers.Review
	meant, differs := judged.Purpose, judged.Purpose.Context != g.Answers.Context
	matters := len(judged.Findings) > 0 && judged.Findings[0].Kind.Question() == review.DoesItWork
	if meant.Sentence == "" || !differs && !matters {
		return nil
	}
	restate := func(label string, context model.Context) *m.Node {
		return button("link", label, Restate).Arg(string(context)).TestID("restate-" + string(context))
	}
	line := m.Prose("", meant.Sentence+" ").TestID("purpose")
	if differs {
		return line.Add(restate("Load it as "+meant.Context.Noun(), meant.Context), m.Text(" or "), restate("open it in a tab", model.ContextDocument))
	}
	return line.Add(button("link", "Change", Restate).Label("Change what it is loaded as").TestID("restate"))
}

func (g gistLines) missingBody() *m.Node {
	needs := g.Answers.Review.NeedsBody
	return m.If(needs != "", m.El("p", "", m.Text("Only the headers were judged. "),
		button("link", "Add the body", AddBody).Title(plain(needs)).TestID("add-body")).TestID("needs-body"))
}

// author says what was inferred about who wrote the body, or asks, unless there is a graver matter to read first.
func (g gistLines) author() *m.Node {
	judged := &g.Answers.Review
	site := button("link", "The site wrote it", SetAuthor).Arg(string(review.Site)).TestID("mark-trusted")
	switch author := judged.Author; {
	case author.Inferred && author.Matters:
		return m.El("p", "", m.Sentence(author.Sentence+" "), site).TestID("inferred-author")
	case !author.Matters || g.Open || judged.Grade.AtLeast(review.Medium):
		return nil
	}
	question := pick.If(judged.Safe.Answer == review.CannotTell && len(judged.Findings) == 0, judged.Safe.Sentence, "Who wrote this body?")
	return m.El("p", "", m.Sentence(question+" "), site, m.Text(" · "),
		button("link", "A user supplied it", SetAuthor).Arg(string(review.User)).TestID("mark-untrusted")).TestID("untrusted-offer")
}
