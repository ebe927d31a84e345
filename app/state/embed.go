package state

import (
	"cmp"
	"fmt"
	"net/url"
	"slices"
	"strings"

	"github.com/mimescope/mimescope/internal/caseoption"
	"github.com/mimescope/mimescope/internal/link"
	"github.com/mimescope/mimescope/internal/lists"
	"github.com/mimescope/mimescope/internal/pick"
	"github.com/mimescope/mimescope/internal/verdict"
)

// PageEmbed is the compact view that other sites show in a frame.
const PageEmbed Page = "embed/"

// EmbedKeys lists the attributes of <mime-scope> that stand for keys of its fragment. The body's come first, and "type"
// ahead of "headers", so that its Content-Type line is the first.
func EmbedKeys() []string {
	keys := strings.Fields("hex text b64 v type nosniff headers size profile context source path status ie step vs quiz controls")
	for _, s := range caseoption.Switches() {
		keys = append(keys, string(s.Option))
	}
	return keys
}

// Control is something that an embed's author may let the reader change.
type Control string

// The controls, by their names in a link.
const (
	ControlType    Control = "type"
	ControlNoSniff Control = "nosniff"
	ControlSteps   Control = "steps"
	ControlBody    Control = "body"
	ControlHeaders Control = "headers"
	ControlContext Control = "context"
	ControlProfile Control = "profile"
)

// Controls is a set of controls, in the order of AllControls.
type Controls []Control

// AllControls lists every control.
func AllControls() Controls {
	return Controls{ControlType, ControlNoSniff, ControlSteps, ControlBody, ControlHeaders, ControlContext, ControlProfile}
}

// DefaultControls is what the reader gets unless the author says otherwise.
func DefaultControls() Controls { return AllControls()[:3] }

// Has reports whether the set holds a control.
func (c Controls) Has(control Control) bool { return slices.Contains(c, control) }

// With is the set with a control put in or taken out.
func (c Controls) With(control Control, in bool) Controls {
	return slices.DeleteFunc(AllControls(), func(other Control) bool { return !pick.If(other == control, in, c.Has(other)) })
}

// String is the set as a link or an attribute holds it.
func (c Controls) String() string { return cmp.Or(strings.Join(lists.Strings(c), ","), "none") }

// ControlsOf reads a fragment's "controls": names parted by commas or spaces, or "all", or "none".
func ControlsOf(fragment string) (Controls, error) {
	at := strings.LastIndex("&"+fragment, "&controls=")
	if at < 0 {
		return DefaultControls(), nil
	}
	list, _, _ := strings.Cut(fragment[at+len("controls="):], "&")
	if decoded, err := url.QueryUnescape(list); err == nil {
		list = decoded
	}
	var controls Controls
	for _, name := range strings.Fields(strings.ReplaceAll(strings.ToLower(list), ",", " ")) {
		switch {
		case name == "all":
			controls = AllControls()
		case AllControls().Has(Control(name)):
			controls = controls.With(Control(name), true)
		case name != "none":
			return nil, fmt.Errorf("the link's controls: %.20q is not one; use all, none, or some of %s", name, AllControls())
		}
	}
	return controls, nil
}

// Embed is what the compact view shows besides the bench.
type Embed struct {
	Controls Controls
	// Fault says why the author's case cannot be shown.
	Fault string
	// authored is the case as its author gave it, and opened is the bench's link before any edit.
	authored link.Link
	opened   string
}

// OpenEmbed shows the case of a fragment in the compact view.
func (a *App) OpenEmbed(fragment string) {
	fragment = strings.TrimPrefix(fragment, "#")
	l, err := link.Parse(fragment)
	e := Embed{authored: l}
	if err == nil {
		e.Controls, err = ControlsOf(fragment)
	}
	if err != nil {
		e.Fault = "This example cannot be shown. What is wrong with " + err.Error() + "."
	}
	a.Page, a.Embed = PageEmbed, e
	a.ResetEmbed()
}

// ResetEmbed undoes the reader's edits.
func (a *App) ResetEmbed() {
	alone := a.Embed.authored
	alone.Versus = "" // there is no room for two traces side by side
	a.Bench.Open(alone, "")
	a.Embed.authored.Quiz = false // a question is asked once
	a.Embed.opened, a.Toast = a.caseFragment(), Toast{}
}

func (a *App) caseFragment() string { return link.Link{Case: a.Bench.Case}.Fragment() }

// EmbedEdited reports whether the reader has changed the author's case.
func (a *App) EmbedEdited() bool { return a.Bench.Fault() != "" || a.caseFragment() != a.Embed.opened }

// EmbedLink is the compact view's case as the full page should open it.
func (a *App) EmbedLink() link.Link {
	l := a.Bench.Link()
	l.Versus = a.Embed.authored.Versus
	return l
}

// EmbedSecond is the verdict of the second profile that the author named, or nil.
func (a *App) EmbedSecond() *verdict.Second {
	if a.Bench.Fault() != "" {
		return nil
	}
	return must(verdict.NewSecond(a.Bench.Case, a.Embed.authored.Versus))
}

// DialogEmbed previews and copies the ways to put the case into another page.
const DialogEmbed Dialog = "embed"

// SnippetForm is one of those ways.
type SnippetForm string

// The forms.
const (
	SnippetElement  SnippetForm = "element"
	SnippetFrame    SnippetForm = "iframe"
	SnippetFigure   SnippetForm = "figure"
	SnippetMarkdown SnippetForm = "markdown"
)

// Theme is "light", "dark", or "" for an embed that follows its surroundings.
type Theme string

// Snippet is what the author has chosen in the Embed dialog.
type Snippet struct {
	Form     SnippetForm
	Controls Controls
	Theme    Theme
	// height was measured on the preview of the case and the controls that measured names.
	height   EmbedHeight
	measured string
}

// SnippetPreview is the fragment that the dialog's preview shows.
func (a *App) SnippetPreview() string {
	return "#" + a.Bench.Link().Fragment() + "&controls=" + a.Snippet.Controls.String()
}

// MeasuredSnippet takes the heights of a preview, from NarrowestEmbed on.
func (a *App) MeasuredSnippet(preview string, heights []int) {
	a.Snippet.height, a.Snippet.measured = FitEmbedHeight(heights), preview
}

// SnippetHeight is the room that the snippet's embed needs. Until its preview has been measured, that is not known.
func (a *App) SnippetHeight() (height EmbedHeight, known bool) {
	return a.Snippet.height, a.Snippet.measured == a.SnippetPreview()
}
