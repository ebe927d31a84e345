//go:build js && wasm

package shell

import (
	"syscall/js"
	"time"

	"github.com/mimescope/mimescope/app/state"
	"github.com/mimescope/mimescope/app/view"
)

func (s *shell) dialogActions() actions {
	b := s.bench
	return actions{
		view.OpenDialog:       func(e event) { s.state.Dialog, s.state.Toast, b.Playing = state.Dialog(e.arg()), state.Toast{}, false },
		view.CloseDialog:      func(event) { s.state.Dialog = "" },
		view.DownloadCase:     func(event) { download(b.ReproFileName(), b.ReproFile()) },
		view.CopyReproCommand: func(event) { s.copy(b.ReproCommand(), "Command copied.", "Select the command and copy it yourself.") },
	}
}

// listenForDialog follows the ways in which a dialog closes without its button: Escape, a click beside it, and Back.
func (s *shell) listenForDialog() {
	dismiss := func() { s.do(func() { s.state.Dialog = "" }) }
	on(document, "close", func(event) {
		if s.state.Dialog != "" {
			s.do(s.noteClosedDialog)
		}
	})
	on(document, "mousedown", func(e event) {
		if e.Get("target").Equal(byID(view.DialogID)) {
			e.preventDefault() // or the press would take the focus from the button that gets it back
			dismiss()
		}
	})
	on(window, "popstate", func(event) { dismiss() })
}

// noteClosedDialog runs before each change. The browser's close event comes late, and a draw ahead of it would open the
// dialog again.
func (s *shell) noteClosedDialog() {
	if s.state.Dialog == "" {
		return
	}
	if dialog := byID(view.DialogID); dialog.Truthy() && !dialog.Get("open").Bool() {
		s.state.Dialog = ""
	}
}

// syncDialog opens or closes the dialog to match the state. The browser keeps the focus inside it, and gives it back.
func (s *shell) syncDialog() {
	dialog := byID(view.DialogID)
	if !dialog.Truthy() || dialog.Get("open").Bool() == (s.state.Dialog != "") {
		return
	}
	if s.state.Dialog == "" {
		dialog.Call("close")
		return
	}
	// Closing the menu first moves the focus to its button, which stays in sight to get it back.
	if menu := byID(view.ShareMenuID); menu.Truthy() {
		menu.Call("togglePopover", false)
	}
	dialog.Call("showModal")
	if dialog.Call("querySelector", "[autofocus]").IsNull() {
		dialog.Call("querySelector", ".modal-body").Call("focus")
	}
}

// download saves bytes as a file. Their type is one that no browser shows or runs.
func download(name string, content []byte) {
	downloadPieces(name, js.ValueOf([]any{byteArray(content)}))
}

func byteArray(content []byte) js.Value {
	data := window.Get("Uint8Array").New(len(content))
	js.CopyBytesToJS(data, content)
	return data
}

// downloadPieces saves an Array of byte arrays as one file.
func downloadPieces(name string, pieces js.Value) {
	blob := window.Get("Blob").New(pieces, map[string]any{"type": "application/octet-stream"})
	url := window.Get("URL").Call("createObjectURL", blob)
	anchor := document.Call("createElement", "a")
	anchor.Set("href", url)
	anchor.Set("download", name)
	anchor.Call("click")
	time.AfterFunc(time.Minute, func() { window.Get("URL").Call("revokeObjectURL", url) })
}
