package view

import (
	"slices"
	"strings"

	m "github.com/mimescope/mimescope/app/markup"
	"github.com/mimescope/mimescope/app/state"
	"github.com/mimescope/mimescope/engine/model"
	"github.com/mimescope/mimescope/engine/trace"
	"github.com/mimescope/mimescope/internal/lists"
	"github.com/mimescope/mimescope/internal/phrase"
	"github.com/mimescope/mimescope/internal/pick"
	"github.com/mimescope/mimescope/internal/verdict"
)

// ResetEmbed undoes the reader's edits in the compact view.
const ResetEmbed m.Action = "reset-embed"

// embedded is the compact view, for a column of 360 to 800 pixels.
func embedded(a *state.App) *m.Node {
	return m.Div("app", embedFrame(a, m.Memo(stepDetail{a.Bench.Trace, a.Bench.At, compact})), toast(a))
}

// embedFrame puts whatever can change its height into the middle, so that the controls above and below stay under
// the pointer.
func embedFrame(a *state.App, step *m.Node) *m.Node {
	b, may := &a.Bench, a.Embed.Controls
	frame := m.El("main", "embed inspector", m.El("h1", "unseen", m.Text("What will a browser do with this response?")))
	middle := m.Div("embed-middle")
	switch {
	case a.Embed.Fault != "":
		return frame.Add(m.P("problem", a.Embed.Fault).Role("alert").TestID("problem"))
	case b.Hidden():
		middle.Add(m.El("h2", "embed-question", m.Text("What will happen to this response?")), caseSheet(b.Case, nil), choices(&b.Quiz))
		return frame.Add(middle, embedFoot(a))
	}
	middle.Add(m.If(may.Has(state.ControlType), hint(b.Headers.TypeHint())), quizFeedback(b), verdictCard(b),
		secondVerdict(a.EmbedSecond()), embedTrace(b, may, step))
	return frame.Add(embedForm(b, may), middle, m.If(may.Has(state.ControlSteps), player(b)), embedFoot(a))
}

// embedFoot says of the case what no control shows.
func embedFoot(a *state.App) *m.Node {
	b, may := &a.Bench, a.Embed.Controls
	var facts phrase.Parts
	facts.AddIf(!may.Has(state.ControlProfile), b.Profile().Name)
	facts.AddIf(!may.Has(state.ControlContext), "loaded as "+b.Case.Context.Noun())
	caption := strings.TrimLeft(strings.Join(facts, " · ")+verdict.Circumstances(b.Case), ", ")
	return m.Div("embed-foot hint",
		m.If(!b.Hidden(), m.Span("grow", capitalized(caption))),
		m.Div("embed-links",
			m.If(a.EmbedEdited(), button("link", "Reset", ResetEmbed).TestID("reset")),
			outLink(a.Root+"#"+a.EmbedLink().Fragment(), "Open in mimescope").TestID("open-full"),
		),
	)
}

// embedForm has a control for what the reader may change, and shows the other headers as they are sent.
func embedForm(b *state.Bench, may state.Controls) *m.Node {
	f := &b.Headers
	form := m.El("section", "embed-form").Label("Response")
	var fixed []string
	switch {
	case may.Has(state.ControlType):
		form.Add(typeField(f, b.Case.HeadersPartial).Class("embed-type"))
	case f.TypeSent:
		fixed = append(fixed, verdict.HeaderLine(b.Case.Headers[b.Case.Headers.First(model.ContentType)]))
	case !b.Case.Headers.Has(model.ContentType):
		fixed = append(fixed, verdict.NoContentType)
	}
	if may.Has(state.ControlNoSniff) {
		form.Add(noSniffSwitch(f.NoSniff, false))
	} else if f.NoSniff {
		fixed = append(fixed, model.ContentTypeOptions+": nosniff")
	}
	if !may.Has(state.ControlHeaders) {
		fixed = append(fixed, lists.Map(f.More(), verdict.HeaderLine)...)
	}
	return form.Add(
		m.If(len(fixed) > 0, m.Div("marked-headers", m.Map(fixed, paragraph)).TestID("fixed-headers")),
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

func secondVerdict(second *verdict.Second) *m.Node {
	if second == nil {
		return nil
	}
	return m.Div("note",
		m.Plain("strong", second.Name+": "), codeWord(second.Type()),
		m.Text(". "+second.Headline+". "), m.Sentence(second.Why), verdictAsides(second.Verdict),
	).TestID("second-verdict")
}

func embedTrace(b *state.Bench, may state.Controls, step *m.Node) *m.Node {
	bytes := pick.If(may.Has(state.ControlBody), bytesView, fixedBytes)
	return m.El("section", "embed-trace", bytes(b), step).
		Label("Bytes and the current step").ClassIf(b.Fault() != "", "stale").ClassIf(!may.Has(state.ControlSteps), "one-step")
}

// fixedBytes is the byte view for a reader who may not edit. Its legend names only the marks that the trace makes.
func fixedBytes(b *state.Bench) *m.Node {
	var steps []*trace.Step
	for _, step := range b.Trace.All() {
		steps = append(steps, step)
	}
	legend := m.Map(fatesInBody(steps...), func(fate trace.Fate) *m.Node { return legendItem(fate, string(fate)) })
	return m.Div("bytes-view fixed",
		m.Div("card-head", m.El("h2", "", m.Text("Body "), m.If(!b.Case.BodyMissing, m.Span("hint", phrase.Count(b.Case.TrueSize(), "byte")))), m.Div("legend hint", legend)),
		byteGrid(b).Role("group").Label("The body's bytes"),
	)
}

func fatesInBody(steps ...*trace.Step) []trace.Fate {
	made := map[trace.Fate]bool{}
	for _, step := range steps {
		for _, mark := range step.Marks {
			made[mark.Fate] = made[mark.Fate] || mark.Header == trace.InBody
		}
	}
	return slices.DeleteFunc([]trace.Fate{trace.Read, trace.Skipped, trace.Matched, trace.Failed}, func(fate trace.Fate) bool { return !made[fate] })
}
