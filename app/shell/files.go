//go:build js && wasm

package shell

import (
	"fmt"
	"syscall/js"

	"github.com/mimescope/mimescope/app/state"
	"github.com/mimescope/mimescope/engine/model"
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
			s.do(func() { s.openFiles(data.Get("files")) })
		}
	}
	on(window, "drop", func(e event) { take(e, e.Get("dataTransfer")) })
	on(window, "paste", func(e event) { take(e, e.Get("clipboardData")) })
}

func carriesFiles(data js.Value) bool {
	return data.Truthy() && data.Get("types").Call("includes", "Files").Bool()
}

// openFiles opens the first file of a FileList as the body.
func (s *shell) openFiles(files js.Value) {
	if files.Length() == 0 {
		return
	}
	file := files.Index(0)
	info := state.File{Name: file.Get("name").String(), Type: file.Get("type").String()}
	s.fileReads++
	read := s.fileReads
	go func() {
		start, err := readFile(file, 0, model.MaxBody)
		s.do(func() {
			if err != nil {
				s.fail(info.Name+" cannot be read", err)
			} else if read == s.fileReads {
				s.visit(state.PagePlayground, func() { s.bench.OpenFile(info, start, int64(file.Get("size").Float())) })
			}
		})
	}()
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
