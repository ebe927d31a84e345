package view

import (
	"cmp"
	"strconv"

	"github.com/mimescope/mimescope/app/course"
	m "github.com/mimescope/mimescope/app/markup"
	"github.com/mimescope/mimescope/app/state"
)

// Handout is a whole lesson as one page, for print and for reading without the wasm.
func Handout(l *course.Lesson, root string) *m.Node {
	next := anchor("button primary", "All lessons", root+string(state.PageLessons))
	if l.Next != "" {
		next = anchor("button primary", "Next lesson", root+string(state.PageLessons)+l.Next+"/#"+state.WholeID)
	}
	labels := l.Labels()
	return m.El("main", "page handout",
		lessonTitle(l, root),
		m.Prose("lead", l.Summary),
		m.Each(l.Parts, func(i int, p course.Part) *m.Node {
			return m.El("section", "", m.Plain("h2", cmp.Or(p.Title, labels[i])), paragraphs(p.Text), handoutWork(p, root))
		}),
		m.Div("lesson-moves", next),
	).ID(state.WholeID)
}

// linkedHandout is the one page of a lesson that came as a link, and so could not be written ahead of time.
type linkedHandout struct {
	Lesson *course.Lesson
	Root   string
	Open   bool
}

func (h linkedHandout) Render() *m.Node { return Handout(h.Lesson, h.Root).ClassIf(h.Open, "open") }

func handoutWork(p course.Part, root string) *m.Node {
	disclosure := func(summary string, content ...*m.Node) *m.Node {
		return details("", summary, m.Div("disclosed", content...))
	}
	switch {
	case p.Question != nil:
		b := benchOf(p.Question.Link)
		right := "Answer " + strconv.Itoa(course.RightChoice(p.Question.Choices, b.Worded.Result)+1)
		return m.Group(
			m.Div("card", caseSheet(b.Case, nil)),
			m.El("ol", "listed", m.Map(p.Question.Choices, func(c course.Choice) *m.Node { return listItem(c.Label) })),
			disclosure("The answer", m.El("p", "", m.Plain("strong", cmp.Or(capitalized(p.WorkFault()), right)+". "), m.Sentence(p.Question.Why)),
				figure("The verdict", &p, b, root)),
		)
	case p.Task != nil:
		start := benchOf(p.Task.Start)
		checks, _ := p.Task.Check(start.Case)
		return m.Group(
			m.El("ul", "listed", m.Map(checks, func(c course.Check) *m.Node { return listItem(c.Says + ".") })),
			figure("Start from this", &p, start, root),
			m.If(p.Task.Hint != "", disclosure("A hint", m.Prose("", p.Task.Hint))),
			disclosure("A solution", m.Prose("", p.Task.Why), figure(cmp.Or(capitalized(p.WorkFault()), "One of the right answers"), &p, benchOf(p.Task.Solution), root)),
		)
	}
	return m.Each(p.Cases, func(i int, c course.Example) *m.Node { return figure(caseLabel(i, c), &p, benchOf(c.Link), root) })
}

func benchOf(f course.Fragment) *state.Bench {
	b := new(state.Bench)
	b.Open(f.Link(), "")
	return b
}

// figure is a case with its verdict and the step that decides what its part teaches.
func figure(label string, p *course.Part, b *state.Bench, root string) *m.Node {
	v, step := b.Worded, b.Trace.At(p.KeyStep(b.Trace))
	return m.El("figure", "card worked",
		m.El("figcaption", "card-head", m.El("strong", "", m.Sentence(label)),
			anchor("hint", "Open in the playground", root+"#"+b.Link().Fragment())),
		caseSheet(b.Case, step),
		m.Div("feedback "+string(v.Level),
			codeWord(v.Type()), m.El("strong", "", sign(v.Level), m.Text(v.Headline+". ")), m.Sentence(v.Cause()), verdictAsides(v, reading(b.Reading))),
		m.El("p", "note", m.El("strong", "", m.Text("Deciding step: "), m.Sentence(stepTitle(step))), m.Text(" "),
			m.Sentence(step.Explanation+" "), outLink(step.Section.URL, step.Section.Label)),
	)
}
