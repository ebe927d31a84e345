package view

import (
	"strings"

	m "github.com/mimescope/mimescope/app/markup"
	"github.com/mimescope/mimescope/app/state"
	"github.com/mimescope/mimescope/engine/paste"
	"github.com/mimescope/mimescope/internal/paste/scan"
	"github.com/mimescope/mimescope/internal/phrase"
	"github.com/mimescope/mimescope/internal/pick"
)

// The actions of the body's controls.
const (
	PickFile   m.Action = "file"
	SetBody    m.Action = "body"
	ChooseForm m.Action = "form"
	ReadOnceAs m.Action = "read-as"
	DecodeFile m.Action = "decode-file"
)

// autoForm is paste.Auto as the value of an option, which cannot be empty.
const autoForm = "auto"

type bodyInput struct {
	Input state.BodyInput
	// Held is how many bytes the case holds of the body's Size.
	Held int
	Size int64
	// Missing says that the body is not known.
	Missing bool
	// Credentials names the headers with secrets that stand inside the body.
	Credentials string
	// HeadersChanged says that the form has other headers than the response in the box.
	HeadersChanged bool
	Cleared        *state.Cleared
}

func newBodyInput(b *state.Bench) bodyInput {
	return bodyInput{b.Body, len(b.Case.Body), b.Case.TrueSize(), b.Case.BodyMissing, phrase.List(scan.CredentialsIn(b.Case.Body), "and"), b.HeadersLeftPaste(), b.Cleared()}
}

func (v bodyInput) Render() *m.Node {
	in := v.Input
	placeholder := "Type or paste a body, curl's output, a message from the browser's console, or a HAR"
	if v.Missing {
		placeholder = "The body is not known. Type or paste it here, and the headers stay."
	}
	label := pick.If(in.File.Name != "", "Body", "Body, or a whole response")
	box := codeInput("textarea", "body-input", in.Text, SetBody).Attr("rows", "7").
		Attr("placeholder", placeholder).Aria("invalid", in.Fault != "")
	return m.Div("field body-input",
		m.Div("field-head",
			m.Plain("label", label).Attr("for", "body-input"),
			m.Span("file-name hint", in.File.Name),
			m.El("label", "file-picker",
				fileInput("file-input", PickFile, true).ID("file-input"),
				m.Span("link", "Choose a file")),
		),
		box,
		m.Div("hint reading", v.formMenu(), m.If(in.Fault == "" && !v.Missing, m.Span("", phrase.Count(v.Size, "byte")).TestID("body-size"))),
		// A doubt is told in full by the verdict.
		fault("body-fault", pick.If(in.IsDoubted(), "This does not look like a body or a response.", in.Fault)),
		v.otherReadings(),
		fault("body-credentials", v.credentialWarning()),
		m.Div("notes",
			m.Map(in.Remarks, func(remark string) *m.Node { return m.Prose("hint", remark) }),
			m.If(v.HeadersChanged, hint("The headers have been changed below, and the verdict follows those, not the pasted ones.")),
			hint(v.limits()),
			clearedNote(v.Cleared),
		).TestID("body-notes"),
	)
}

func (v bodyInput) formMenu() *m.Node {
	detected, value := "Detect the format", string(v.Input.Chosen)
	if v.Input.Chosen == paste.Auto {
		detected, value = "Read as "+v.Input.Form.Label(), autoForm
	}
	choices := []choice{{autoForm, detected}}
	for _, form := range paste.Forms() {
		choices = append(choices, choice{string(form), "Always as " + form.Label()})
	}
	return deliberate(selectOf("body-form", value, choices, ChooseForm)).Class("quiet").Label("How the text is read")
}

// otherReadings offers what else the text could be, where the reading in use may not be the one meant.
func (v bodyInput) otherReadings() *m.Node {
	in := v.Input
	// Anything can be taken as text, which is worth saying unless the text is plainly hex or a response, or the verdict offers it.
	isPlain := in.Form == paste.Hex || in.Form == paste.Response && len(in.Others) == 1
	if len(in.Others) == 0 || isPlain && in.Fault == "" || in.IsDoubted() {
		return nil
	}
	return m.El("p", "hint other-readings", m.Text("Or read it as"), m.Map(in.Others, func(form paste.Form) *m.Node {
		return button("link", form.Label(), ReadOnceAs).Arg(string(form))
	})).TestID("other-readings")
}

func (v bodyInput) credentialWarning() string {
	if v.Credentials == "" {
		return ""
	}
	return "The body itself holds " + v.Credentials + ". A body is kept whole, so a link, a saved case and a report " +
		"will hold those secrets too. Before you share it, delete those lines or read it as a response."
}

// limits says which parts of a long body are kept, shown and linked.
func (v bodyInput) limits() string {
	var told phrase.Parts
	told.AddIf(int64(v.Held) < v.Size, "Only the first "+phrase.Count(v.Held, "byte")+" are kept. ")
	told.AddIf(v.Input.CRLF && v.Input.IsText(), "Its lines end in CR LF, and editing keeps that. ")
	told.AddIf(v.Input.Partial(), "The box shows only the start. Editing it keeps the rest. ")
	return strings.Join(told, "")
}
