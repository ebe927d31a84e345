package view

import (
	m "github.com/mimescope/mimescope/app/markup"
	"github.com/mimescope/mimescope/app/state"
	"github.com/mimescope/mimescope/internal/pick"
)

// The actions of the page's opening lines. Skip follows a link within the page, whose fragment is taken by the case.
const (
	Skip        m.Action = "skip"
	FlipNoSniff m.Action = "flip-nosniff"
)

type skipLinks struct{}

func (skipLinks) Render() *m.Node {
	link := func(id, label string) *m.Node {
		return anchor("", label, "#"+id).On("click", Skip).TestID("skip-" + id)
	}
	return m.El("nav", "skip-links",
		link("body-input", "Skip to the body"), link(VerdictID, "Skip to the verdict"), link(AnswersID, "Skip to the review"),
	).Label("Shortcuts")
}

// welcome says what the page is for.
type welcome struct{}

func (welcome) Render() *m.Node {
	return m.Div("welcome",
		m.Plain("h1", "What will a browser do with this response?"),
		m.Prose("lead", "Drop a file anywhere, or paste text, hex, `curl -i` output or a console error. Nothing leaves your browser."),
	)
}

// exampleBar keeps an example's alarm from being read as the visitor's own, and invites a first action.
type exampleBar struct {
	Example                     state.OpenedExample
	NoSniff, Playing, Comparing bool
}

func (e exampleBar) Render() *m.Node {
	mark := pick.If(e.Example.Changed, "Example, changed", "Example")
	flip := pick.If(e.NoSniff, "Turn off nosniff", "Turn on nosniff")
	play := pick.If(e.Playing, "Pause the steps", "Play the steps")
	return m.Div("example-bar",
		m.El("p", "", m.Span("example-mark", mark), m.Plain("strong", e.Example.Title)),
		m.If(!e.Comparing, m.Div("invitation",
			m.Span("hint", "Try it:"),
			m.If(e.Example.NoSniffMatters, button("small primary", flip, FlipNoSniff).TestID("try-nosniff")),
			button("small", play, TogglePlay).TestID("try-play"),
		)),
	).TestID("example")
}

func example(b *state.Bench) *m.Node {
	return m.If(b.Example.Title != "" && b.Origin == nil, m.Memo(exampleBar{b.Example, b.Headers.NoSniff, b.Playing, b.Comparing()}))
}
