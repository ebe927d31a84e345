//go:build js && wasm

package shell

import (
	"fmt"
	"io"
	"syscall/js"

	"github.com/mimescope/mimescope/app/state"
	"github.com/mimescope/mimescope/app/view"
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
			switch s.state.Page {
			case state.PageCases:
				open = s.importFiles
			case state.PageUploads:
				open = func([]state.File) { s.tell(state.Toast{Text: view.RouteTakesNoFile}) }
			}
			s.do(func() { open(filesOf(data.Get("files"))) })
		}
	}
	on(window, "drop", func(e event) { take(e, e.Get("dataTransfer")) })
	on(window, "paste", func(e event) { take(e, e.Get("clipboardData")) })
}

func carriesFiles(data js.Value) bool {
	return data.Truthy() && data.Get("types").Call("includes", "Files").Bool()
}

// pickedFiles takes the files out of a file input, or choosing the same one again would fire nothing.
func (e event) pickedFiles() []state.File {
	defer e.element.Set("value", "")
	return filesOf(e.element.Get("files"))
}

// filesOf lists the files of a FileList.
func filesOf(list js.Value) []state.File {
	return listOf(list, func(file js.Value) state.File {
		return state.File{Name: file.Get("name").String(), Type: file.Get("type").String(), Size: int64(file.Get("size").Float()), Content: &blob{file}}
	})
}

// blob is the content of a file. The browser loads no more of it than is asked for.
type blob struct{ js.Value }

// ReadAt implements io.ReaderAt.
func (b *blob) ReadAt(into []byte, offset int64) (int, error) {
	part := b.Value // an empty slice would read well even of a folder
	if len(into) > 0 {
		part = b.Call("slice", offset, offset+int64(len(into)))
	}
	buffer, err := await(part.Call("arrayBuffer"))
	if err != nil {
		return 0, fmt.Errorf("it may be a folder, or have been moved (%w)", err)
	}
	n := js.CopyBytesToGo(into, window.Get("Uint8Array").New(buffer))
	if n < len(into) {
		err = io.EOF
	}
	return n, err
}
