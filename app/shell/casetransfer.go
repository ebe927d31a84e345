//go:build js && wasm

package shell

import (
	"bufio"
	"errors"
	"strconv"
	"syscall/js"
	"time"

	"github.com/mimescope/mimescope/app/library"
	"github.com/mimescope/mimescope/app/state"
	"github.com/mimescope/mimescope/engine/casefile"
)

func (s *shell) importFiles(files []state.File) {
	for _, file := range files {
		s.importFile(file)
	}
}

// importFile goes to the Cases page and imports a File, asking first if it conflicts with saved cases.
func (s *shell) importFile(file state.File) {
	l, name := &s.state.Library, file.Name
	s.visit(state.PageCases, func() { l.Reran, l.Notice, s.state.Toast = false, state.Toast{}, state.Toast{} })
	s.job(func() func() {
		records, err := file.Records(s.transferProgress("Reading " + name))
		if err != nil {
			return func() { s.endImport(name, "", err) }
		}
		return s.planImport(name, records)
	})
}

// transferProgress shows that a job has begun a stage. It returns a function that pauses and shows how far it has come.
func (s *shell) transferProgress(label string) func(done, total int) {
	var shown time.Time
	show := func(done, total int) {
		if time.Since(shown) > 250*time.Millisecond {
			shown = time.Now()
			s.do(func() { s.state.Library.Transfer = state.Progress{Label: label, Done: done, Total: total} })
		}
		s.saved.Pause()
	}
	show(0, 0)
	return show
}

// planImport runs within a job. It imports at once unless there are conflicts.
func (s *shell) planImport(name string, records []casefile.Record) (change func()) {
	s.transferProgress("Importing " + name)
	plan, err := s.saved.Plan(records)
	if err != nil {
		return func() { s.endImport(name, "", err) }
	}
	waiting := state.Import{File: name, Plan: plan}
	if plan.Conflicts == nil {
		return s.runImport(waiting, library.KeepMine)
	}
	return func() {
		l := &s.state.Library
		l.Transfer, l.Imports = state.Progress{}, append(l.Imports, waiting)
	}
}

func (s *shell) settleImport(choice library.Choice) {
	if imports := s.state.Library.Imports; len(imports) > 0 {
		s.closeCaseDialog()
		s.job(func() func() {
			s.transferProgress("Importing " + imports[0].File)
			return s.runImport(imports[0], choice)
		})
	}
}

func (s *shell) runImport(waiting state.Import, choice library.Choice) (change func()) {
	err := s.saved.Import(waiting.Plan, choice)
	if errors.Is(err, library.ErrChanged) { // the choice was about other cases than are there now
		return s.planImport(waiting.File, waiting.Plan.Records)
	}
	return func() { s.endImport(waiting.File, waiting.News(choice), err) }
}

// endImport tells of the import on whichever page the user is by now.
func (s *shell) endImport(name, news string, err error) {
	l := &s.state.Library
	if l.EndImport(name, news, err); err == nil {
		s.askToKeep()
	}
	if s.state.Page != state.PageCases {
		s.tell(l.Notice)
	}
}

func (s *shell) export() {
	l := &s.state.Library
	if l.Transfer.Label != "" {
		return
	}
	l.Transfer, l.Notice, l.Reran = state.Progress{Label: "Exporting"}, state.Toast{}, false
	s.job(func() func() {
		var names []string
		exported, unreadable, err := s.saved.Export(library.FileSize, func(records []casefile.Record) {
			name := "mimescope-cases-" + time.Now().Format(time.DateOnly)
			if names != nil {
				name += "-part-" + strconv.Itoa(len(names)+1)
			}
			names = append(names, name+".json")
			s.downloadCases(name+".json", records)
		})
		return func() { l.EndExport(names, exported, unreadable, err) }
	})
}

// blobWriter hands what is written to the browser, piece by piece.
type blobWriter struct {
	pieces js.Value
	pause  func()
}

func (w blobWriter) Write(data []byte) (int, error) {
	w.pieces.Call("push", byteArray(data))
	w.pause()
	return len(data), nil
}

func (s *shell) downloadCases(name string, records []casefile.Record) {
	pieces := window.Get("Array").New()
	w := bufio.NewWriterSize(blobWriter{pieces, s.saved.Pause}, 16<<10)
	_, _ = casefile.Write(w, records), w.Flush() // a blobWriter cannot fail
	downloadPieces(name, pieces)
}
