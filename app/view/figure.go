package view

import (
	_ "embed" // for FigureStyle
	"strconv"
	"strings"

	"github.com/mimescope/mimescope/app/course"
	m "github.com/mimescope/mimescope/app/markup"
	"github.com/mimescope/mimescope/engine/model"
	"github.com/mimescope/mimescope/engine/trace"
	"github.com/mimescope/mimescope/internal/phrase"
	"github.com/mimescope/mimescope/internal/verdict"
)

// FigureStyle is a figure's style sheet. It selects nothing outside a figure, and mixes its colours from the text
// colour around it, so it suits a light page and a dark one however that page makes its theme.
//
//go:embed figure.css
var FigureStyle string

// FigureHTML writes a figure that needs no script and no other file.
func FigureHTML(f *verdict.Figure) string {
	return "<style>" + strings.ReplaceAll(FigureStyle, "\n", "") + "</style>\n" + PortableHTML(staticFigure(f)) + "\n"
}

// PortableHTML writes a tree as one line of ASCII in which neither Markdown nor a site's templates find their syntax.
func PortableHTML(n *m.Node) string {
	var out strings.Builder
	for _, r := range m.HTML(n) {
		if r < ' ' || r > '~' || strings.ContainsRune("`\\[{*$", r) {
			out.WriteString("&#" + strconv.Itoa(int(r)) + ";")
		} else {
			out.WriteRune(r)
		}
	}
	return out.String()
}

func staticFigure(f *verdict.Figure) *m.Node { return figureWith(f, len(f.Trace.Steps)) }

// ShortFigure folds away the steps after the one that it explains, and so takes about the room of the compact view.
func ShortFigure(f *verdict.Figure) *m.Node { return figureWith(f, f.At.Step) }

// figureWith avoids the elements that a site's own styles are likely to reach, such as lists and tables.
func figureWith(f *verdict.Figure, stepsInSight int) *m.Node {
	steps := m.Div("ms-steps", figureSteps(f, 0, stepsInSight))
	if more := len(f.Trace.Steps) - stepsInSight; more > 0 {
		steps.Add(m.El("details", "", m.El("summary", "ms-small", m.Text(phrase.Count(more, "more step"))), figureSteps(f, stepsInSight, len(f.Trace.Steps))))
	}
	var second *m.Node
	if f.Second != nil {
		second = m.Group(figureVerdict(f.Second.Name, f.Second.Verdict), m.Div("", m.Sentence(f.Second.Why)))
	}
	return m.El("figure", "mimescope-figure",
		figureVerdict(f.FirstName(), f.Verdict).Add(m.If(f.Reading.Seen != "", m.Div("", m.Text(f.ReadingSentence())))),
		second,
		m.Div("ms-headers", m.Text(strings.Join(f.HeaderLines, "\n"))),
		figureBytes(f, f.Trace.At(f.At)),
		steps,
		m.El("figcaption", "ms-small", m.Text(f.Caption+" "), m.If(f.Address != "", outLink(f.Address, "Open in mimescope"))),
	)
}

func figureSteps(f *verdict.Figure, from, to int) *m.Node {
	return m.Div("", m.Each(f.Trace.Steps[from:to], func(i int, step *trace.Step) *m.Node {
		line := m.Div("ms-step", m.El("span", "", m.Sentence(step.Question)), m.Span("ms-answer", verdict.AnswerOf(step))).Role("listitem")
		if shown := f.Trace.At(f.At); from+i+1 == f.At.Step {
			line.Class("ms-shown").Add(m.Div("ms-why ms-small",
				m.If(shown != step, m.Sentence(stepTitle(shown)+" ")),
				m.Sentence(shown.Explanation+" "), outLink(shown.Section.URL, shown.Section.Label)))
		}
		return line
	})).Role("list")
}

// QuestionFigure shows the response and the choices, and keeps its verdict folded away.
func QuestionFigure(f *verdict.Figure) *m.Node {
	return m.El("figure", "mimescope-figure",
		m.Div("ms-question", m.Text("What will happen to this response?")),
		m.Div("ms-headers", m.Text(strings.Join(f.HeaderLines, "\n"))),
		figureBytes(f, &trace.Step{}),
		m.Div("ms-steps", m.Map(course.Outcomes(f.Trace.Result.Context), func(choice course.Choice) *m.Node {
			return m.Div("ms-step", m.El("span", "", m.Sentence(choice.Label))).Role("listitem")
		})).Role("list"),
		details("", "Show the answer", figureVerdict("", f.Verdict)),
		m.El("figcaption", "ms-small", m.Text(f.Caption)),
	)
}

func figureVerdict(name string, v verdict.Verdict) *m.Node {
	return m.Div("ms-verdict ms-"+string(v.Level),
		m.If(name != "", m.Div("ms-small", m.Text(name))),
		m.Div("ms-type", m.Text(v.Type())),
		m.Div("ms-headline", m.If(v.Level != model.LevelPlain, m.Span("", levelSigns[v.Level]+" ").Aria("hidden", true)), m.Text(v.Headline)),
		m.Sentence(v.Cause()),
		m.Map(v.Asides, func(aside verdict.Aside) *m.Node {
			return m.Div("ms-note", m.Sentence(aside.Sentence)).ClassIf(aside.Level != model.LevelPlain, "ms-headline ms-"+string(aside.Level))
		}),
	)
}

func figureBytes(f *verdict.Figure, step *trace.Step) *m.Node {
	cells := m.Div("ms-bytes")
	var group *m.Node
	for at := f.From; at < f.To; at++ {
		if (at-f.From)%(RowBytes/2) == 0 {
			group = m.Div("ms-eight")
			cells.Add(group)
		}
		value, fate := f.Trace.Body[at], step.FateOf(trace.InBody, at)
		group.Add(m.El("span", "ms-byte", m.Span("", hexByte(value)), m.Span("", glyph(value))).ClassIf(fate != "", "ms-mark ms-"+string(fate)))
	}
	return m.Div("", cells, m.Div("ms-legend ms-small", m.Text(f.BodyNote),
		m.Map(fatesInBody(step), func(fate trace.Fate) *m.Node {
			return m.Group(m.Text(" "), m.Span("ms-mark ms-"+string(fate), string(fate)))
		})))
}
