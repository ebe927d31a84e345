//go:build js && wasm

package shell

import (
	"bufio"
	"errors"
	"io"
	"strings"
	"syscall/js"

	"github.com/mimescope/mimescope/app/state"
	"github.com/mimescope/mimescope/engine/model"
	"github.com/mimescope/mimescope/engine/paste"
)

// longPaste is the length from which a pasted HAR goes straight to a table, and not through the text box.
const longPaste = 256 << 10

// openFiles opens the files of a FileList: one as the body, or several as a table.
func (s *shell) openFiles(list js.Value) {
	files := make([]js.Value, list.Length())
	for i := range files {
		files[i] = list.Index(i)
	}
	if len(files) == 1 {
		s.openFile(files[0], false)
	} else if len(files) > 1 {
		survey := &state.Survey{Title: model.Count(len(files), "file"), OfFiles: true}
		s.visit(state.PagePlayground, func() { s.startSurvey(survey, paste.HAR, fileEntries(files), true) })
	}
}

// openFile takes a file as the body, unless it is a HAR or a case file and its own bytes were not asked for.
func (s *shell) openFile(file js.Value, ownBytes bool) {
	info := state.File{Name: file.Get("name").String(), Type: file.Get("type").String()}
	s.fileReads++
	read := s.fileReads
	go func() {
		start, err := readFile(file, 0, model.MaxBody)
		s.do(func() {
			if err != nil {
				s.fail(info.Name+" cannot be read", err)
				return
			} else if read != s.fileReads {
				return
			}
			is, resembles := identify(start)
			s.lastFile = file
			if is != paste.Text && !ownBytes {
				s.visit(state.PagePlayground, func() {
					s.startSurvey(&state.Survey{Title: info.Name, OneFile: is}, is, containerEntries(file, is), true)
				})
				return
			}
			info.Resembles = resembles
			s.visit(state.PagePlayground, func() { s.bench.OpenFile(info, start, fileSize(file)) })
		})
	}()
}

func identify(start []byte) (is, resembles paste.Form) {
	return paste.Identify(start[:min(len(start), paste.HeadSize)])
}

// readFileAsPaste reads the open file again, in the form that it resembles.
func (s *shell) readFileAsPaste() {
	file, info := s.lastFile, s.bench.Body.File
	go func() {
		reading, err := paste.Load(newFileReader(file), info.Resembles)
		if err == nil {
			err = reading.Entries[0].Err
		}
		s.do(func() {
			if err != nil {
				s.fail(info.Name+" cannot be read as "+info.Resembles.Label(), err)
			} else if s.bench.Body.File == info {
				s.visit(state.PagePlayground, func() { s.bench.OpenReading(info.Name, reading) })
			}
		})
	}()
}

// containerEntries reads the responses of a HAR or a case file.
func containerEntries(file js.Value, form paste.Form) entries {
	if form == paste.HAR && fileSize(file) <= paste.MaxFile {
		return harEntries(newFileReader(file), fileSize(file))
	}
	return listEntries(func() ([]paste.Entry, error) {
		if fileSize(file) > paste.MaxFile {
			return nil, errors.New("the file is larger than the limit of 256 MiB")
		}
		reading, err := paste.Load(newFileReader(file), form)
		return reading.Entries, err
	})
}

// fileEntries gives an entry for each file, or for each response in it if it is a HAR or a case file.
func fileEntries(files []js.Value) entries {
	var inner entries
	opened := 0
	var next entries
	next = func() (paste.Entry, float64, error) {
		if inner != nil {
			entry, progress, err := inner()
			if err != nil {
				entry, inner = paste.Entry{Name: files[opened-1].Get("name").String(), Err: err}, nil
			}
			if !errors.Is(err, io.EOF) {
				return entry, (float64(opened-1) + progress) / float64(len(files)), nil
			}
		}
		if opened == len(files) {
			return paste.Entry{}, 1, io.EOF
		}
		file := files[opened]
		opened++
		start, err := readFile(file, 0, model.MaxBody)
		if is, _ := identify(start); is != paste.Text {
			inner = containerEntries(file, is)
			return next()
		}
		entry := paste.Entry{Name: file.Get("name").String(), Case: model.Case{Body: start, Size: fileSize(file)}, Err: err}
		return entry, float64(opened) / float64(len(files)), nil
	}
	return next
}

// takeLongPaste keeps text that would freeze the text box out of it, and reports whether it did.
func (s *shell) takeLongPaste(text js.Value) bool {
	length := window.Call("Object", text).Get("length").Int()
	if length > paste.MaxPaste {
		s.fail("That was not pasted", errors.New("a paste can be at most 16 MiB; save it and drop the file instead"))
		return true
	}
	if length < longPaste {
		return false
	}
	pasted := text.String()
	if is, _ := identify([]byte(pasted[:paste.HeadSize])); is != paste.HAR {
		return false
	}
	s.startSurvey(&state.Survey{Title: "Pasted HAR"}, paste.HAR, harEntries(strings.NewReader(pasted), int64(len(pasted))), true)
	return true
}

// surveyPaste lists the responses of a paste that holds several.
func (s *shell) surveyPaste(reading paste.Reading) {
	if len(reading.Entries) > 1 {
		list := listEntries(func() ([]paste.Entry, error) { return reading.Entries, nil })
		s.startSurvey(&state.Survey{Title: "Pasted responses"}, reading.Form, list, false)
	}
}

func fileSize(file js.Value) int64 { return int64(file.Get("size").Float()) }

// fileReader reads a file a piece at a time. Like readFile, it must not be used on the UI goroutine.
type fileReader struct {
	file   js.Value
	offset int64
}

func newFileReader(file js.Value) io.Reader {
	return bufio.NewReaderSize(&fileReader{file: file}, 1<<20)
}

func (r *fileReader) Read(into []byte) (int, error) {
	data, err := readFile(r.file, r.offset, len(into))
	if r.offset += int64(len(data)); err == nil && len(data) == 0 {
		err = io.EOF
	}
	return copy(into, data), err
}
