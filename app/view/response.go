package view

import (
	"strconv"

	m "github.com/mimescope/mimescope/app/markup"
	"github.com/mimescope/mimescope/app/state"
	"github.com/mimescope/mimescope/engine/model"
	"github.com/mimescope/mimescope/engine/review"
)

// The actions of the response form. SetAuthor takes a review.Writer.
const (
	OpenExample    m.Action = "example"
	SetType        m.Action = "type"
	OmitType       m.Action = "omit-type"
	UseFileType    m.Action = "file-type"
	SetNoSniff     m.Action = "nosniff"
	SetMoreHeaders m.Action = "more-headers"
	SetContext     m.Action = "context"
	SetProfile     m.Action = "profile"
	SetAuthor      m.Action = "author"
)

func response(a *state.App) *m.Node {
	b := &a.Bench
	return card("response", "Response", m.Group(m.Memo(undoButtons{a.CanUndo(), a.CanRedo()}), m.Memo(examplesMenu{})),
		m.Memo(newBodyInput(b)),
		linkLacks(a),
		m.Memo(headerControls{b.Headers, b.Body.File.Type, b.Case.HeadersPartial}),
		m.Memo(contextField{b.Case.Context}),
		m.Memo(authorField{b.Author()}),
		moreSettings(b),
		m.If(a.Library.Unavailable != "", m.P("fault", "Cases cannot be saved here. A link still keeps one.")),
	)
}

// linkLacks warns that the address bar, which people copy too, does not give the answers that are on screen.
func linkLacks(a *state.App) *m.Node {
	if a.Answers == nil || a.Answers.Lacks.Sentence() == "" {
		return nil
	}
	return m.Prose("hint", a.Answers.Lacks.Sentence()).TestID("link-lacks")
}

type examplesMenu struct{}

func (examplesMenu) Render() *m.Node {
	choices := []choice{{"none", "Examples"}}
	for i, example := range state.Examples() {
		choices = append(choices, choice{strconv.Itoa(i), example.Title})
	}
	return deliberate(selectOf("examples", "none", choices, OpenExample)).Class("quiet").Label("Open an example")
}

var suggestedTypes = []string{
	"text/plain", "text/plain; charset=UTF-8", "text/html", "application/octet-stream", "application/json", "image/png",
	"image/jpeg", "image/svg+xml", "application/pdf", "application/xml", "text/css", "text/javascript", "text/csv",
	"video/mp4", "audio/mpeg", "application/wasm", "application/zip", "unknown/unknown",
}

type headerControls struct {
	Form     state.HeaderForm
	FileType string
	// Partial says that a header which the form lacks may have been sent.
	Partial bool
}

func (h headerControls) Render() *m.Node {
	offerFileType := h.FileType != "" && (h.FileType != h.Form.TypeText || !h.Form.TypeSent)
	hasType := h.Form.TypeSent || h.Form.TypeText != "" || h.Form.More().Has(model.ContentType)
	return m.Div("fields",
		typeField(&h.Form, h.Partial).Add(
			m.If(offerFileType, button("link hint", "Send the file's own type, "+h.FileType, UseFileType).TestID("use-file-type")),
			hint(h.Form.TypeHint()),
			opens(state.DialogInspector, button("link inspect", "Inspect", OpenDialog)).Label("Inspect the Content-Type").Flag("hidden", !hasType),
		).Class("type-field"),
		m.Div("field",
			m.Div("nosniff-field", noSniffSwitch(h.Form.NoSniff, false), m.Span("hint", model.ContentTypeOptions)),
			m.If(h.Form.More().Has(model.ContentTypeOptions), hint("That header is also among the further headers.")),
		),
	)
}

func typeField(form *state.HeaderForm, partial bool) *m.Node {
	placeholder := "not sent"
	if form.TypeSent {
		placeholder = "sent, but empty"
	} else if partial {
		placeholder = "not known"
	}
	input := codeInput("input", "content-type", form.TypeText, SetType).Attr("list", "suggested-types").
		Attr("placeholder", placeholder).ClassIf(!form.TypeSent, "unsent")
	return field("Content-Type", input, m.El("datalist", "", m.Map(suggestedTypes, func(value string) *m.Node {
		return m.El("option", "").Attr("value", value)
	})).ID("suggested-types"))
}

func noSniffSwitch(on, locked bool) *m.Node {
	return m.El("label", "switch", checkInput("nosniff", on, SetNoSniff).Role("switch").Flag("disabled", locked), m.Text("nosniff"))
}

type contextField struct{ Context model.Context }

func (c contextField) Render() *m.Node { return field("Loaded as", contextMenu(c.Context)) }

// authorField says who wrote the body, which decides whether script in it is a fault.
type authorField struct{ Writer review.Writer }

func (f authorField) Render() *m.Node {
	option := func(id, label string, writer review.Writer) *m.Node {
		radio := m.El("input", "").Attr("type", "radio").Attr("name", "author").Hook(id).Checked(f.Writer == writer)
		return m.El("label", "", radio.On("change", SetAuthor).Arg(string(writer)), m.Text(label))
	}
	return fieldset("field", "Who wrote the body?", m.Div("segments",
		option("author-unknown", "Not known", review.UnknownWriter),
		option(string(model.OptionTrusted), "The site", review.Site),
		option(string(model.OptionUntrusted), "A user", review.User),
	))
}
