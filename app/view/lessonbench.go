package view

import (
	"github.com/mimescope/mimescope/app/course"
	m "github.com/mimescope/mimescope/app/markup"
	"github.com/mimescope/mimescope/app/state"
	"github.com/mimescope/mimescope/engine/model"
	"github.com/mimescope/mimescope/internal/pick"
)

// lessonBench is the playground in short, or only the response while a question is open.
func lessonBench(a *state.App) *m.Node {
	b := &a.Bench
	if b.Hidden() {
		return m.Div("lesson-bench asking",
			card("", "Response", nil, caseSheet(b.Case, nil)),
			m.El("p", "withheld", m.Span("bead", "?").Aria("hidden", true), m.Text("Choose an answer to see the verdict and its steps.")),
		)
	}
	open := anchor("hint", "Open in the playground", a.Root+"#"+b.Link().Fragment()).TestID("to-playground")
	step := m.Memo(stepDetail{b.Trace, b.At, pick.If(a.Lesson.Presenting, compact, inFull)})
	return m.Div("lesson-bench",
		lessonControls(b, a.Lesson.Part().Task, false),
		verdictCard(b),
		m.Div("workspace",
			m.El("section", "card inspector", bytesView(b), step, player(b)).Label("Bytes and the current step"),
			card("steps", "Steps", open, outline(b.Trace, b.At, b.Unfolded)),
		).ClassIf(b.Fault() != "", "stale"),
	)
}

// lessonControls is the response form in one row. A task disables what the reader may not change, and the
// editor has every field.
func lessonControls(b *state.Bench, task *course.Task, editing bool) *m.Node {
	asks := func(control course.Control) bool { return editing || task != nil && task.Allows(control) }
	locked := func(control course.Control) bool { return task != nil && !task.Allows(control) }
	placeholder := pick.If(b.Headers.TypeSent, "sent, but empty", "not sent")
	var body *m.Node
	if editing || asks(course.Body) && (task.Start.Link().AsText || len(task.Start.Link().Case.Body) == 0) { // other bodies are edited in the byte view
		body = field("Body, as "+b.Body.Form.Label(), codeInput("textarea", "body-input", b.Body.Text, SetBody).Attr("rows", "2"))
	}
	more := codeInput("textarea", "more-headers", b.Headers.MoreText, SetMoreHeaders).Attr("rows", "2").Flag("disabled", locked(course.More))
	return m.El("section", "card lesson-controls",
		field(model.ContentType, codeInput("input", "content-type", b.Headers.TypeText, SetType).
			Attr("placeholder", placeholder).Flag("disabled", locked(course.Type))),
		noSniffSwitch(b.Headers.NoSniff, locked(course.NoSniff)),
		field("Loaded as", contextMenu(b.Case.Context).Flag("disabled", locked(course.Context))),
		field("Rules", profileMenu(b.Case.Profile).Flag("disabled", task != nil)),
		m.Div("wide", body,
			m.If(asks(course.More) || b.Headers.MoreText != "", field("Further headers, one to a line", more)),
			hint(b.Headers.TypeHint()),
			m.If(unusualOptions(b.Case) != "", m.Prose("hint", "Also: "+unusualOptions(b.Case)+".")),
		),
	).Label("Response")
}
