package view

import (
	"cmp"
	"slices"
	"strings"

	m "github.com/mimescope/mimescope/app/markup"
	"github.com/mimescope/mimescope/app/state"
	"github.com/mimescope/mimescope/internal/phrase"
	"github.com/mimescope/mimescope/internal/pick"
)

// The actions of the Embed dialog.
const (
	ChooseSnippet m.Action = "choose-snippet"
	AllowControl  m.Action = "allow-control"
	ChooseTheme   m.Action = "choose-theme"
	CopySnippet   m.Action = "copy-snippet"
)

// FollowingTheme is the value of the theme menu that sets no theme.
const FollowingTheme = "auto"

var snippetForms = []struct {
	form         state.SnippetForm
	label, about string
}{
	{state.SnippetElement, "Element", "Interactive, with a height that never changes while it is read. A page needs the script only once."},
	{state.SnippetFrame, "iframe", "Interactive, for pages that allow frames but no scripts."},
	{state.SnippetFigure, "Figure", "Static HTML that needs no script and no other file. It takes its colours from your page."},
	{state.SnippetMarkdown, "Markdown", "Plain text, for a README, an issue or a wiki."},
}

var controlLabels = map[state.Control]string{
	state.ControlType: "Content-Type", state.ControlNoSniff: "nosniff", state.ControlSteps: "The step shown", state.ControlBody: "Body",
	state.ControlHeaders: "Other headers", state.ControlContext: "Loaded as", state.ControlProfile: "Rules",
}

func embedDialog(a *state.App) *m.Node {
	const title = "Embed this case"
	if obstacle := a.Bench.Fault(); obstacle != "" {
		return modal("", title, fault("embed-fault", "This case cannot be embedded: "+strings.TrimSuffix(obstacle, ".")+"."))
	}
	chosen := a.Snippet
	forms, about := m.Div("snippet-forms").Role("group").Label("Form"), ""
	for _, f := range snippetForms {
		forms.Add(button("", f.label, ChooseSnippet).Arg(string(f.form)).TestID("snippet-"+string(f.form)).Aria("pressed", f.form == chosen.Form))
		if f.form == chosen.Form {
			about = f.about
		}
	}
	live := chosen.Form == state.SnippetElement || chosen.Form == state.SnippetFrame
	_, measured := a.SnippetHeight()
	var preview *m.Node
	if live {
		preview = m.El("mime-scope", "", hint("Loading the preview…")).Attr("link", a.SnippetPreview()).
			Attr("theme", string(chosen.Theme)).Attr("loading", "eager")
	} else if chosen.Form == state.SnippetFigure {
		preview = staticFigure(benchFigure(a))
	}
	return modal("wide", title, m.Div("snippet",
		m.Div("snippet-choices",
			forms,
			m.P("", about),
			m.If(live, controlChoices(chosen.Controls)),
			m.If(live, themeChoice(chosen)),
			m.El("textarea", "code").Hook("snippet").Value(Snippet(a)).Flag("readonly", true).Attr("rows", "8").Label("The code to paste"),
			m.Div("snippet-copy", button("primary", "Copy the code", CopySnippet).TestID("copy-snippet"),
				m.If(live && !measured, hint("Measuring its height…").TestID("snippet-measuring"))),
			m.If(isLocal(a.Root), m.Prose("hint",
				"The code points to this computer, which your readers cannot reach. Publish a copy with `mimescope export`, and take the code from there.")),
			snippetLosses(a),
		),
		m.If(preview != nil, m.Div("snippet-preview", m.El("h3", "hint", m.Text("Preview")), preview).TestID("snippet-preview")),
	))
}

// snippetLosses says what the code cannot carry of the case.
func snippetLosses(a *state.App) *m.Node {
	room := a.Bench.Link().Extent.Room()
	if a.Bench.Case.TrueSize() <= int64(room) {
		return nil
	}
	text := "It holds at most the body's first " + phrase.Count(room, "byte") + ". "
	if !a.AnswersStale() {
		text += a.Answers.Lacks.Sentence()
	}
	return m.Prose("hint", text)
}

func controlChoices(allowed state.Controls) *m.Node {
	return fieldset("snippet-controls", "Readers may change",
		m.Map(state.AllControls(), func(control state.Control) *m.Node {
			return check(checkInput("allow-"+string(control), allowed.Has(control), AllowControl).Arg(string(control)), controlLabels[control])
		}))
}

func themeChoice(chosen state.Snippet) *m.Node {
	follows := pick.If(chosen.Form == state.SnippetFrame, "That of the reader's system", "That of your page")
	themes := []choice{{FollowingTheme, follows}, {"light", "Light"}, {"dark", "Dark"}}
	return field("Theme", selectOf("snippet-theme", cmp.Or(string(chosen.Theme), FollowingTheme), themes, ChooseTheme))
}

func isLocal(root string) bool {
	_, rest, _ := strings.Cut(root, "://")
	return slices.ContainsFunc([]string{"localhost:", "localhost/", "127.", "[::1]"}, func(host string) bool { return strings.HasPrefix(rest, host) })
}
