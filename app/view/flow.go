package view

import (
	"slices"
	"strings"

	m "github.com/mimescope/mimescope/app/markup"
	"github.com/mimescope/mimescope/engine/trace"
)

// visits tells, for each box that a trace comes to, where it first does.
type visits map[string]trace.Position

func boxKey(path []string) string { return strings.Join(path, "\n") }

func visitsOf(t *trace.Trace) visits {
	v := visits{}
	for i, step := range t.Steps {
		for level := range step.Boxes {
			if key := boxKey(step.Boxes[:level+1]); v[key].Step == 0 {
				v[key] = trace.Position{Step: i + 1}
			}
		}
	}
	return v
}

// flowChart draws the profile's chart in two columns: its main line, and beside it the branch that matters most.
func flowChart(t *trace.Trace, at trace.Position) *m.Node {
	f := flow{visits: visitsOf(t), at: at, current: t.At(at).Boxes}
	fork := f.fork(t)
	main, branch := m.El("ol", "flow-column"), m.El("ol", "flow-column branch")
	for i, box := range t.Chart {
		path := []string{box.Label}
		node := f.box(path)
		node.Forks = i == fork
		main.Add(m.Memo(node))
		if i < fork {
			branch.Add(m.El("li", "flow-gap").Aria("hidden", true))
		} else if i == fork {
			branch.Add(f.branch(path, box.Branch))
		}
	}
	return m.Div("flow", main, m.If(fork >= 0, branch)).TestID("flow").Role("group").Label("Flow of the rules")
}

type flow struct {
	visits  visits
	at      trace.Position
	current []string
}

// fork is the index of the box whose branch is drawn: the one that the reader is in, or else the one in which the
// result is decided, or else the first that the trace enters, or else the first. It is -1 if no box has a branch.
// The encoding's branch, which is the last, is drawn only once the reader has come to it.
func (f flow) fork(t *trace.Trace) int {
	if t.EncodingFrom > 0 && f.at.Step >= t.EncodingFrom {
		return len(t.Chart) - 1
	}
	paths := [][]string{f.current, t.At(t.Deciding).Boxes}
	for _, step := range t.UpToOutcome().Steps {
		paths = append(paths, step.Boxes)
	}
	for _, path := range paths {
		if len(path) > 1 {
			return slices.IndexFunc(t.Chart, func(b trace.Box) bool { return b.Label == path[0] })
		}
	}
	return slices.IndexFunc(t.Chart, func(b trace.Box) bool { return len(b.Branch) > 0 })
}

// branch draws a branch's boxes, and below each the deeper boxes that the trace comes to.
func (f flow) branch(parent []string, chart []trace.Box) *m.Node {
	return m.Map(chart, func(box trace.Box) *m.Node {
		path := append(slices.Clone(parent), box.Label)
		node := f.box(path)
		if len(parent) > 1 && node.First.Step == 0 {
			return m.Group([]*m.Node{}...)
		}
		return m.Group(m.Memo(node), f.branch(path, box.Branch))
	})
}

func (f flow) box(path []string) flowBox {
	first := f.visits[boxKey(path)]
	return flowBox{
		Label: path[len(path)-1], First: first,
		Reached: first.Step != 0 && first.Step <= f.at.Step, Current: slices.Equal(path, f.current),
	}
}

type flowBox struct {
	Label string
	// First is the box's first step, and zero if the trace never comes to it.
	First                   trace.Position
	Reached, Current, Forks bool
}

func (b flowBox) Render() *m.Node {
	item := m.El("li", "flow-box").ClassIf(b.Forks, "forks")
	if b.First.Step == 0 {
		return item.Class("untaken").Add(m.El("span", "", m.Text(b.Label), m.Span("unseen", " (not reached)")).Title(b.Label))
	}
	return item.ClassIf(b.Reached, "reached").Add(button("", b.Label, GoToStep).Arg(b.First.String()).Title(b.Label).Current("step", b.Current))
}
