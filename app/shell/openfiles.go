//go:build js && wasm

package shell

import (
	"syscall/js"

	"github.com/mimescope/mimescope/app/state"
	"github.com/mimescope/mimescope/app/view"
	"github.com/mimescope/mimescope/engine/paste"
	"github.com/mimescope/mimescope/internal/phrase"
)

// openFiles opens files: on a teacher's page for its tool, and elsewhere one as the body, or several as a table.
func (s *shell) openFiles(files []state.File) {
	switch {
	case len(files) == 0:
	case s.state.TakesFile(files[0].Name):
		s.readAtDesk(files)
	case s.state.Editing() != nil:
		s.withStart(files[0], func(start []byte) { s.bench.OpenFile(files[0], start, files[0].Size) })
	case len(files) == 1:
		s.openFile(files[0], false)
	default:
		s.fileReads++
		survey := &state.Survey{Title: phrase.Count(len(files), "file"), OfFiles: true, Form: paste.HAR, Base: s.bench.Own()}
		s.visit(state.PagePlayground, func() { s.startSurvey(survey, state.FileEntries(files, survey.Base), true) })
	}
}

// withStart makes a change with as much of a file as a case holds, or says why that cannot be read.
func (s *shell) withStart(file state.File, change func(start []byte)) {
	go func() {
		start, err := file.Start()
		s.do(func() {
			if !s.failed(file.Name+" cannot be read", err) {
				change(start)
			}
		})
	}()
}

// openFile takes a file as the body, unless it is a HAR or a case file and its own bytes were not asked for.
func (s *shell) openFile(file state.File, ownBytes bool) {
	s.fileReads++
	read := s.fileReads
	s.withStart(file, func(start []byte) {
		if read != s.fileReads {
			return
		}
		is, resembles := file.Identify(start, s.bench.Own())
		s.visit(state.PagePlayground, func() {
			if is != paste.Text && !ownBytes {
				s.startSurvey(&state.Survey{Title: file.Name, OneFile: is, File: file, Form: is, Base: s.bench.Own()}, file.Entries(is), true)
				return
			}
			if file.Resembles = resembles; ownBytes {
				s.state.Survey = nil
			}
			s.bench.OpenFile(file, start, file.Size)
			if s.showKeptHeaders(); s.state.Survey != nil {
				s.scrollTo(".top-bar") // the table closes, and the reader may have been far below it
			}
		})
	})
}

// showKeptHeaders unfolds the further headers and options, if a new body has been put under any.
func (s *shell) showKeptHeaders() {
	if s.bench.HasFoldedSettings() {
		s.withDrawn("#"+view.MoreID, func(more js.Value) { more.Set("open", true) })
	}
}

// readFileAsPaste reads the open file again, in the form that it resembles.
func (s *shell) readFileAsPaste() {
	file := s.bench.Body.File
	go func() {
		reading, err := paste.Load(file.Reader(), file.Resembles)
		if err == nil {
			err = reading.Entries[0].Err
		}
		s.do(func() {
			if !s.failed(file.Name+" cannot be read as "+file.Resembles.Label(), err) && s.bench.Body.File == file {
				s.visit(state.PagePlayground, func() {
					s.bench.OpenReading(file.Name, reading)
					s.surveyPaste(reading)
				})
			}
		})
	}()
}
