//go:build js && wasm

package shell

import (
	"encoding/json"

	"github.com/mimescope/mimescope/app/state"
	"github.com/mimescope/mimescope/app/view"
)

func (s *shell) embedActions() actions {
	a := s.state
	return actions{
		view.ResetEmbed:    func(event) { a.ResetEmbed(); s.focus(".embed-foot a") },
		view.ChooseSnippet: func(e event) { a.Snippet.Form = state.SnippetForm(e.arg()) },
		view.AllowControl:  func(e event) { a.Snippet.Controls = a.Snippet.Controls.With(state.Control(e.arg()), e.checked()) },
		view.CopySnippet: func(event) {
			s.copy(view.Snippet(a), "Code copied.", "The browser does not let the page copy. Select the code and copy it yourself.")
		},
	}
}

// isEmbed reports whether the page is the compact view, which has no address, files or storage of its own.
func (s *shell) isEmbed() bool { return s.state.Page == state.PageEmbed }

func (s *shell) allowsSteps() bool {
	return !s.isEmbed() || s.state.Embed.Controls.Has(state.ControlSteps)
}

// openEmbed shows the case that frame.js has from the address or from the host.
func (s *shell) openEmbed() {
	s.state.OpenEmbed(document.Get("documentElement").Get("dataset").Get("case").String())
	s.told = ""
}

func (s *shell) listenToHost() {
	on(window, "mimescope:open", func(event) { s.do(s.openEmbed) })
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
	} else {
		result, _ = json.Marshal(s.bench.Trace.Result) // a result always marshals
	}
	if string(result) != s.told {
		s.told = string(result)
		window.Call("dispatchEvent", window.Get("CustomEvent").New("mimescope:result", map[string]any{"detail": s.told}))
	}
}
