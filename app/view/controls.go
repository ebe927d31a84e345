package view

import (
	"unicode"
	"unicode/utf8"

	m "github.com/mimescope/mimescope/app/markup"
)

func button(class, label string, action m.Action) *m.Node {
	return buttonOf(class, action, m.Text(label))
}

func buttonOf(class string, action m.Action, children ...*m.Node) *m.Node {
	return m.El("button", class, children...).Attr("type", "button").On("click", action)
}

func anchor(class, label, address string) *m.Node {
	return m.El("a", class, m.Text(label)).Attr("href", address)
}

func closeButton(action m.Action) *m.Node { return button("close", "×", action).Label("Dismiss") }

// card is a titled panel. The aside stands at the right of the title.
func card(class, title string, aside *m.Node, children ...*m.Node) *m.Node {
	head := m.Div("card-head", m.Plain("h2", title), aside)
	return m.El("section", "card "+class, head).Add(children...).Label(title)
}

// field is a labelled control, with whatever explains it below.
func field(label string, control *m.Node, below ...*m.Node) *m.Node {
	return m.Div("field", m.Plain("label", label).Attr("for", control.Get("id")), control).Add(below...)
}

func fieldset(class, legend string, children ...*m.Node) *m.Node {
	return m.El("fieldset", class, m.Plain("legend", legend)).Add(children...)
}

// details folds its children away behind a summary.
func details(class, summary string, children ...*m.Node) *m.Node {
	return m.El("details", class, m.Plain("summary", summary)).Add(children...)
}

// textInput is an input or a textarea.
func textInput(tag, id, value string, action m.Action) *m.Node {
	return m.El(tag, "").Hook(id).Value(value).On("input", action).Attr("autocomplete", "off")
}

// codeInput is an input or textarea for text that no browser should correct.
func codeInput(tag, id, value string, action m.Action) *m.Node {
	return textInput(tag, id, value, action).Class("code").Attr("spellcheck", "false").Attr("autocapitalize", "off").Attr("autocorrect", "off")
}

// check puts a label beside a box.
func check(box *m.Node, label string) *m.Node { return m.El("label", "check", box, m.Text(label)) }

func checkInput(id string, checked bool, action m.Action) *m.Node {
	return m.El("input", "").Attr("type", "checkbox").Hook(id).Checked(checked).On("change", action)
}

func fileInput(testID string, action m.Action, multiple bool) *m.Node {
	return m.El("input", "unseen").Attr("type", "file").Flag("multiple", multiple).TestID(testID).On("change", action)
}

func fileButton(label, testID string, action m.Action, multiple bool) *m.Node {
	return m.El("label", "file-button", fileInput(testID, action, multiple), m.Text(label))
}

// choice is one option of a select.
type choice struct{ Value, Label string }

func selectOf(id, value string, choices []choice, action m.Action) *m.Node {
	return m.El("select", "", m.Map(choices, optionOf)).Hook(id).Value(value).On("change", action)
}

func optionOf(c choice) *m.Node { return m.Plain("option", c.Label).Attr("value", c.Value) }

// hint is a quiet line of help, or nothing for an empty text.
func hint(text string) *m.Node { return m.If(text != "", m.P("hint", text)) }

// fault is a message about bad input, or nothing for an empty text.
func fault(id, text string) *m.Node {
	return m.If(text != "", m.P("fault", capitalized(text)).Hook(id).Role("alert"))
}

// problem is a box about something that went wrong, with a button that answers it.
func problem(text string, buttons ...*m.Node) *m.Node {
	return m.Div("problem", m.P("", text)).Add(buttons...)
}

// outLink leads to another site, in a new tab and without telling it where from.
func outLink(url, label string) *m.Node {
	if url == "" {
		return m.Text(label)
	}
	return anchor("", label, url).Attr("target", "_blank").Attr("rel", "noreferrer")
}

func codeWord(text string) *m.Node { return m.Plain("code", text) }

func paragraph(text string) *m.Node { return m.P("", text) }

func listItem(sentence string) *m.Node { return m.El("li", "", m.Sentence(sentence)) }

func capitalized(text string) string {
	first, size := utf8.DecodeRuneInString(text)
	if size == 0 {
		return ""
	}
	return string(unicode.ToUpper(first)) + text[size:]
}
