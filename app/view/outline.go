package view

import (
	"strconv"

	m "github.com/mimescope/mimescope/app/markup"
	"github.com/mimescope/mimescope/app/state"
	"github.com/mimescope/mimescope/engine/model"
	"github.com/mimescope/mimescope/engine/trace"
	"github.com/mimescope/mimescope/internal/pick"
	"github.com/mimescope/mimescope/internal/verdict"
)

// OutlineID is the id of the list of steps.
const OutlineID = "outline"

// ShowStepsAs shows the steps as the list or as the diagram. Its argument is StepsDiagram for the latter.
const ShowStepsAs m.Action = "steps-as"

// StepsDiagram is the argument of ShowStepsAs for the flow diagram.
const StepsDiagram = "diagram"

// steps is one view of the whole trace, below the choice of the rules that it follows.
func steps(a *state.App) *m.Node {
	b := &a.Bench
	views := m.Div("segments",
		button("", "List", ShowStepsAs).TestID("steps-list").Aria("pressed", !a.Diagram),
		button("", "Diagram", ShowStepsAs).Arg(StepsDiagram).TestID("steps-diagram").Aria("pressed", a.Diagram),
	).Role("group").Label("Show the steps as")
	panel := card("steps", "Steps", views, m.Memo(rulesField{b.Case.Profile}), m.Memo(registryOpener{b.Option(model.OptionIE)}))
	if a.Diagram {
		return panel.Add(flowChart(b.Trace, b.At), m.Memo(profileNote{b.Case.Profile}))
	}
	list := outline(b.Trace, b.At, b.Unfolded)
	// Where the encoding changes nothing, its first step stands for the rest until the reader comes to it.
	if from := b.Trace.EncodingFrom; from > max(b.At.Step, b.Unfolded) && !b.EncodingMatters() {
		list.Children = list.Children[:len(list.Children)-(len(b.Trace.Steps)-from)]
	}
	return panel.Add(list, m.Memo(profileNote{b.Case.Profile}))
}

type rulesField struct{ Profile model.ProfileID }

func (r rulesField) Render() *m.Node { return field("Rules", profileMenu(r.Profile)).Class("in-line") }

// outline lists the steps, with the parts of the one open fold.
func outline(t *trace.Trace, current trace.Position, unfolded int) *m.Node {
	return outlineList(t, current, unfolded, trace.Position{}).ID(OutlineID).TestID("outline")
}

// outlineList is an outline with no id, which marks the step where the trace parts from another.
func outlineList(t *trace.Trace, current trace.Position, unfolded int, divergence trace.Position) *m.Node {
	list := m.El("ol", "outline")
	for at, step := range t.All() {
		if at.Part > 0 && at.Step != unfolded {
			continue
		}
		list.Add(m.Memo(outlineLine{
			At: at, Question: step.Question, Answer: verdict.AnswerOf(step), Tone: step.Tone, Form: step.Form, Depth: step.Depth,
			Folds: len(step.Parts) > 0, Open: at.Step == unfolded, Current: at == current, Decides: at == t.Deciding,
			Divergence: at == divergence,
		}))
	}
	return list
}

type outlineLine struct {
	At                            trace.Position
	Question, Answer              string
	Tone                          trace.Tone
	Form                          trace.Form
	Depth                         int
	Folds, Open, Current, Decides bool
	Divergence                    bool
}

func (l outlineLine) Render() *m.Node {
	line := buttonOf("line depth-"+strconv.Itoa(min(l.Depth, 4)), pick.If(l.Folds, ToggleFold, GoToStep),
		m.El("span", "question", m.Sentence(l.Question), m.If(l.Decides, m.Span("tag", "decides")),
			m.If(l.Divergence, m.Span("tag divergence", "they differ here"))),
		m.Span("answer "+string(l.Tone), pick.If(l.Form == trace.FormMatch, "✓ ", "")+l.Answer),
	).Arg(l.At.String()).Current("step", l.Current)
	if l.Folds {
		line.Aria("expanded", l.Open)
	}
	return m.El("li", "", line)
}
