//go:build js && wasm

package shell

import (
	"encoding/json"
	"strings"
	"syscall/js"

	"github.com/mimescope/mimescope/app/state"
	"github.com/mimescope/mimescope/app/view"
	"github.com/mimescope/mimescope/engine/trace"
)

func (s *shell) embedActions() actions {
	a := s.state
	return actions{
		view.ResetEmbed:    func(event) { a.ResetEmbed(); s.focus(".embed-foot a") },
		view.ChooseSnippet: func(e event) { a.Snippet.Form = state.SnippetForm(e.arg()) },
		view.AllowControl:  func(e event) { a.Snippet.Controls = a.Snippet.Controls.With(state.Control(e.arg()), e.checked()) },
		view.ChooseTheme:   func(e event) { a.Snippet.Theme = state.Theme(strings.TrimPrefix(e.value(), view.FollowingTheme)) },
		view.ChooseStep: func(e event) {
			if at, err := trace.ParsePosition(e.value()); err == nil {
				a.Bench.Playing = false
				a.Bench.GoTo(at)
			}
		},
		view.CopySnippet: func(event) { s.copy(view.Snippet(a), "Code copied.", "Select the code and copy it yourself.") },
	}
}

// isEmbed reports whether the page is the compact view, which has no address, files or storage of its own.
func (s *shell) isEmbed() bool { return s.state.Page == state.PageEmbed }

// openEmbed shows the case that frame.js has from the address or from the host.
func (s *shell) openEmbed() {
	s.state.OpenEmbed(document.Get("documentElement").Get("dataset").Get("case").String())
	s.told = ""
	tellFrame("mimescope:sizer", view.EmbedSizer(s.state))
}

// syncEmbedding tells the host of a new result, or loads what the Embed dialog's previews need.
func (s *shell) syncEmbedding() {
	if s.isEmbed() {
		s.tellHost()
	} else if s.state.Dialog == state.DialogEmbed && !byID(view.ElementScript).Truthy() {
		script := document.Call("createElement", "script")
		script.Set("id", view.ElementScript)
		script.Set("src", s.state.Root+view.ElementScript)
		document.Get("head").Call("append", script)
		on(document, "mimescope-result", s.measurePreview)
		// The site's policy forbids the style element that a pasted figure has.
		sheet := window.Get("CSSStyleSheet").New()
		sheet.Call("replaceSync", view.FigureStyle)
		document.Get("adoptedStyleSheets").Call("push", sheet)
	}
}

func (s *shell) tellHost() {
	var result []byte
	if fault := s.state.Embed.Fault + s.bench.Fault(); fault != "" {
		result, _ = json.Marshal(map[string]string{"error": fault})
	} else if s.bench.Hidden() {
		result = []byte(`{"asking":true}`) // the host may show it now, but learns nothing before the reader does
	} else {
		result, _ = json.Marshal(s.bench.ResultWithEncoding()) // a result always marshals
		if s.bench.Worded.Gap != "" {
			result = append([]byte(`{"undecided":true,`), result[1:]...)
		}
	}
	if string(result) != s.told {
		s.told = string(result)
		tellFrame("mimescope:result", s.told)
	}
}

// tellFrame sends an event to frame.js.
func tellFrame(name, detail string) {
	window.Call("dispatchEvent", window.Get("CustomEvent").New(name, map[string]any{"detail": detail}))
}

// measurePreview asks the dialog's preview, which has just shown a result, for its height at each width.
func (s *shell) measurePreview(e event) {
	element := e.Get("target")
	preview := element.Call("getAttribute", "link").String()
	if _, known := s.state.SnippetHeight(); known || e.Get("detail").Get("error").Truthy() {
		return
	}
	var widths []any
	for width := state.NarrowestEmbed; width <= state.WidestEmbed; width += state.EmbedWidthStep {
		widths = append(widths, width)
	}
	measuring := element.Get("shadowRoot").Call("querySelector", "iframe").Get("contentWindow").Call("mimescopeHeights", widths)
	s.then(measuring, func(measured js.Value, err error) {
		if err == nil { // or else the dialog has closed
			s.state.MeasuredSnippet(preview, listOf(measured, js.Value.Int))
		}
	})
}
