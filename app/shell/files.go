//go:build js && wasm

package shell

import (
	"fmt"
	"syscall/js"

	"github.com/mimescope/mimescope/app/state"
)

func (s *shell) listenForFiles() {
	setDragging := func(dragging bool) {
		if s.state.Dragging != dragging {
			s.do(func() { s.state.Dragging = dragging })
		}
	}
	on(window, "dragover", func(e event) {
		if carriesFiles(e.Get("dataTransfer")) {
			e.preventDefault()
			setDragging(true)
		}
	})
	on(window, "dragleave", func(e event) {
		if !e.Get("relatedTarget").Truthy() {
			setDragging(false)
		}
	})
	take := func(e event, data js.Value) {
		if setDragging(false); data.Truthy() && data.Get("files").Length() > 0 {
			e.preventDefault()
			open := s.openFiles
			if s.state.Page == state.PageCases {
				open = s.importFiles
			}
			s.do(func() { open(data.Get("files")) })
		}
	}
	on(window, "drop", func(e event) { take(e, e.Get("dataTransfer")) })
	on(window, "paste", func(e event) {
		data := e.Get("clipboardData")
		if take(e, data); data.Truthy() && e.within("#body-input").Truthy() {
			s.do(func() {
				if s.takeLongPaste(data.Call("getData", "text/plain")) {
					e.preventDefault()
				}
			})
		}
	})
}

func carriesFiles(data js.Value) bool {
	return data.Truthy() && data.Get("types").Call("includes", "Files").Bool()
}

// readFile reads at most n bytes from an offset. The browser loads no more of the file than that.
func readFile(file js.Value, offset int64, n int) ([]byte, error) {
	buffer, err := await(file.Call("slice", offset, offset+int64(n)).Call("arrayBuffer"))
	if err != nil {
		return nil, fmt.Errorf("it may be a folder, or have been moved (%w)", err)
	}
	data := make([]byte, buffer.Get("byteLength").Int())
	js.CopyBytesToGo(data, window.Get("Uint8Array").New(buffer))
	return data, nil
}
