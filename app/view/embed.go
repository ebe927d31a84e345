package view

import (
	"slices"

	m "github.com/mimescope/mimescope/app/markup"
	"github.com/mimescope/mimescope/app/state"
	"github.com/mimescope/mimescope/engine"
	"github.com/mimescope/mimescope/engine/model"
	"github.com/mimescope/mimescope/engine/report"
	"github.com/mimescope/mimescope/engine/trace"
)

// ResetEmbed undoes the reader's edits in the compact view.
const ResetEmbed m.Action = "reset-embed"

// embedded is the compact view, for a column of 360 to 800 pixels. The controls come first, so that they stay under
// the finger while what follows from them changes its height.
func embedded(a *state.App) *m.Node {
	b, e := &a.Bench, &a.Embed
	frame := m.El("main", "embed inspector", m.El("h1", "unseen", m.Text("What will a browser do with this response?")))
	if e.Fault != "" {
		return m.Div("app", frame.Add(m.El("p", "problem", m.Text(e.Fault)).Attr("role", "alert").TestID("problem")))
	}
	if b.Hidden() {
		frame.Add(m.El("h2", "embed-question", m.Text("What will happen to this response?")), caseSheet(b.Case, nil), choices(&b.Quiz))
	} else {
		frame.Add(embedForm(b, e.Controls), quizFeedback(b), verdict(b), secondVerdict(a.EmbedComparison()), embedTrace(b, e.Controls))
	}
	return m.Div("app", frame.Add(m.Div("embed-foot hint",
		m.If(!b.Hidden(), m.Span("grow", b.Profile().Name+" · loaded as "+b.Case.Context.Noun()+report.Circumstances(b.Case))),
		m.If(a.EmbedEdited(), button("link", "Reset", ResetEmbed).TestID("reset")),
		outLink(a.Root+"#"+a.EmbedLink().Fragment(), "Open in mimescope").TestID("open-full"),
	)), toast(a))
}

// embedForm has a control for what the reader may change, and shows the other headers as they are sent.
func embedForm(b *state.Bench, may state.Controls) *m.Node {
	f := &b.Headers
	form := m.El("section", "embed-form").Label("Response")
	var fixed []string
	switch {
	case may.Has(state.ControlType):
		form.Add(typeField(f).Class("embed-type"))
	case f.TypeSent:
		fixed = append(fixed, report.HeaderLine(b.Case.Headers[b.Case.Headers.First(model.ContentType)]))
	case !b.Case.Headers.Has(model.ContentType):
		fixed = append(fixed, report.NoContentType)
	}
	if may.Has(state.ControlNoSniff) {
		form.Add(noSniffSwitch(f.NoSniff))
	} else if f.NoSniff {
		fixed = append(fixed, model.ContentTypeOptions+": nosniff")
	}
	if !may.Has(state.ControlHeaders) {
		for _, h := range f.More() {
			fixed = append(fixed, report.HeaderLine(h))
		}
	}
	return form.Add(
		m.If(may.Has(state.ControlType), hint(f.TypeHint())),
		m.If(len(fixed) > 0, m.Div("marked-headers", m.Each(fixed, func(_ int, line string) *m.Node {
			return m.El("p", "", m.Text(line))
		})).TestID("fixed-headers")),
		m.Div("embed-menus",
			m.If(may.Has(state.ControlContext), field("Loaded as", contextMenu(b.Case.Context))),
			m.If(may.Has(state.ControlProfile), field("Rules", profileMenu(b.Case.Profile))),
		),
		m.If(may.Has(state.ControlHeaders), field("Further headers, one to a line",
			codeInput("textarea", "more-headers", f.MoreText, SetMoreHeaders).Attr("rows", "2").Attr("wrap", "off"))),
		m.If(may.Has(state.ControlBody), field("Body, read as "+b.Body.Form.Label(),
			codeInput("textarea", "body-input", b.Body.Text, SetBody).Attr("rows", "2"))),
	)
}

func secondVerdict(compared *engine.Comparison) *m.Node {
	if compared == nil {
		return nil
	}
	other := compared.B.Result
	return m.El("p", "note",
		m.El("strong", "", m.Text(engine.Profile(other.Profile).Name+": ")), m.El("code", "", m.Text(typeName(other.Type))),
		m.Text(". "+other.Headline()+". "), m.Sentence(compared.Why),
	).TestID("second-verdict")
}

func embedTrace(b *state.Bench, may state.Controls) *m.Node {
	var bytes *m.Node
	if may.Has(state.ControlBody) {
		bytes = bytesView(b)
	} else {
		bytes = fixedBytes(b)
	}
	return m.El("section", "embed-trace", bytes, m.If(may.Has(state.ControlSteps), player(b)), m.Memo(stepDetail{b.Trace, b.At})).
		Label("Bytes and the current step").ClassIf(b.Fault() != "", "stale").ClassIf(!may.Has(state.ControlSteps), "one-step")
}

// fixedBytes is the byte view for a reader who may not edit. Its legend names only the marks that the step makes.
func fixedBytes(b *state.Bench) *m.Node {
	return m.Div("bytes-view fixed",
		m.Div("card-head", m.El("h2", "", m.Text("Body "), m.Span("hint", model.Count(b.Case.TrueSize(), "byte"))), m.Div("legend hint", m.Each(fatesInBody(b.Step()), func(_ int, fate trace.Fate) *m.Node {
			return legendItem(fate, string(fate))
		}))),
		byteGrid(b).Attr("role", "group").Label("The body's bytes"),
	)
}

func fatesInBody(step *trace.Step) []trace.Fate {
	return slices.DeleteFunc([]trace.Fate{trace.Read, trace.Skipped, trace.Matched, trace.Failed}, func(fate trace.Fate) bool {
		return !slices.ContainsFunc(step.Marks, func(mark trace.Mark) bool { return mark.Header == trace.InBody && mark.Fate == fate })
	})
}
