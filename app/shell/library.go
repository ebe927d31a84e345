//go:build js && wasm

package shell

import (
	"slices"
	"strconv"
	"syscall/js"
	"time"

	"github.com/mimescope/mimescope/app/library"
	"github.com/mimescope/mimescope/app/state"
	"github.com/mimescope/mimescope/app/store"
	"github.com/mimescope/mimescope/internal/lists"
	"github.com/mimescope/mimescope/internal/pick"
)

// manyChanges is how many changed cases are read one by one. Past it, the whole list is read again.
const manyChanges = 100

// savedCases is the shell's hold on the saved cases. Its jobs run in order, off the UI goroutine, so the list never gets
// an older state of a case after a newer one.
type savedCases struct {
	library.Library
	// last is closed when the latest job ends.
	last chan struct{}
	// tabs is the channel to the site's other tabs, if the browser has one.
	tabs js.Value
	// pass counts the passes over all cases. It is 0 until the list is first wanted.
	pass int
	// opener selects the control that gets the focus back when the dialog closes.
	opener string
}

// startLibrary only learns whether storage works. The cases are read when the list is first shown.
func (s *shell) startLibrary() {
	s.saved.Library = library.Library{Storage: store.Cases(), Pause: newPause(), NewID: newID, Committed: s.announce}
	s.state.Library.Expires = window.Get("navigator").Get("vendor").String() == "Apple Computer, Inc."
	s.listenToTabs()
	s.listenToCaseDialog()
	s.job(func() func() {
		_, err := s.saved.Storage.Read([]string{""})
		return func() { s.noteStorage(err) }
	})
}

func (s *shell) noteStorage(err error) {
	if s.state.Library.Unavailable = ""; err != nil {
		s.state.Library.Unavailable = "Cases cannot be saved or listed: " + err.Error() + "."
	}
}

// job runs work after the jobs before it, and then the change that work returns. Call it on the UI goroutine.
func (s *shell) job(work func() (change func())) {
	before, done := s.saved.last, make(chan struct{})
	s.saved.last = done
	go func() {
		if before != nil {
			<-before
		}
		s.do(work())
		close(done)
	}()
}

// newPause makes a function that lets the browser draw and take input, if it has not for a while. It waits for a
// message, as timers crawl in a hidden tab.
func newPause() func() {
	const slice = 15 * time.Millisecond
	channel, woken, since := window.Get("MessageChannel").New(), make(chan struct{}, 1), time.Now()
	on(channel.Get("port1"), "message", func(event) { woken <- struct{}{} })
	channel.Get("port1").Call("start")
	return func() {
		if time.Since(since) > slice {
			channel.Get("port2").Call("postMessage", nil)
			<-woken
			since = time.Now()
		}
	}
}

func newID() string {
	random := window.Get("crypto").Call("getRandomValues", window.Get("Uint32Array").New(2))
	return strconv.FormatInt(time.Now().UnixMilli(), 36) + "-" +
		strconv.FormatInt(int64(random.Index(0).Float()), 36) + strconv.FormatInt(int64(random.Index(1).Float()), 36)
}

// listenToTabs hears of other tabs' commits. A message lists the changed ids, or none if there were many.
func (s *shell) listenToTabs() {
	defer func() { _ = recover() }() // where storage is blocked, the channel may be too
	s.saved.tabs = window.Get("BroadcastChannel").New("mimescope-cases")
	on(s.saved.tabs, "message", func(e event) {
		var ids []string
		if list := e.Get("data"); list.InstanceOf(window.Get("Array")) {
			ids = listOf(list, js.Value.String)
		}
		s.do(func() { s.refresh(ids) })
	})
}

// announce tells this tab and the others of a commit.
func (s *shell) announce(ids []string) {
	if len(ids) > manyChanges {
		ids = nil
	}
	if s.saved.tabs.Truthy() {
		s.saved.tabs.Call("postMessage", lists.Map(ids, func(id string) any { return id }))
	}
	// This runs within a job, so the list shows the change before the job says that it is made.
	if ids == nil {
		s.do(func() { s.refresh(nil) })
	} else {
		s.do(s.reread(ids))
	}
}

// refresh reads again those of the cases that the page shows. With no ids, any may have changed.
func (s *shell) refresh(ids []string) {
	listed, watched := s.saved.pass > 0, s.state.Watched()
	if ids == nil && listed {
		s.readCases("Reading")
	}
	if ids == nil {
		ids = watched
	} else if !listed {
		ids = slices.DeleteFunc(ids, func(id string) bool { return !slices.Contains(watched, id) })
	}
	if len(ids) > 0 {
		s.job(func() func() { return s.reread(ids) })
	}
}

func (s *shell) reread(ids []string) (change func()) {
	var read []library.Stored
	var entries []*state.Entry
	err := s.saved.Each(ids, func(stored library.Stored) {
		read, entries = append(read, stored), append(entries, state.NewEntry(stored))
	})
	return func() {
		s.noteStorage(err)
		for _, stored := range read {
			s.state.Follow(stored)
		}
		if s.saved.pass > 0 {
			s.state.Library.Apply(entries)
		}
	}
}

// syncLibrary runs after each draw. It reads the list when it is first shown, and opens a dialog that was drawn.
func (s *shell) syncLibrary() {
	if s.state.Page == state.PageCases && s.saved.pass == 0 {
		s.readCases("Reading")
		s.checkKeeping("persisted", state.KeepingNotAsked)
	}
	if dialog := s.caseDialog(); dialog.Truthy() && !dialog.Get("open").Bool() {
		dialog.Call("showModal")
	}
}

// readCases starts a pass that reads and runs every case, the latest first. It ends any earlier pass.
func (s *shell) readCases(label string) {
	l := &s.state.Library
	s.saved.pass++
	pass := s.saved.pass
	l.Reading = state.Progress{Label: label, Total: l.Count()}
	s.job(func() func() {
		ids, err := s.saved.Storage.IDs()
		slices.Reverse(ids)
		present := make(map[string]bool, len(ids))
		for _, id := range ids {
			present[id] = true
		}
		return func() {
			if err == nil {
				l.KeepOnly(present)
			}
			s.continuePass(pass, state.Progress{Label: label, Total: len(ids)}, ids, err)
		}
	})
}

// continuePass reads on for a moment as a job of its own, so that a save need not wait for the whole pass.
func (s *shell) continuePass(pass int, progress state.Progress, ids []string, err error) {
	const moment = 250 * time.Millisecond
	l := &s.state.Library
	if pass != s.saved.pass {
		return
	}
	if s.noteStorage(err); err != nil || len(ids) == 0 {
		l.EndPass(err == nil)
		return
	}
	progress.Done = progress.Total - len(ids)
	l.Reading = progress
	s.job(func() func() {
		var entries []*state.Entry
		for start := time.Now(); len(ids) > 0 && err == nil && time.Since(start) < moment; {
			var batch []library.Stored
			batch, err = s.saved.Next(ids)
			for _, stored := range batch {
				entries = append(entries, state.NewEntry(stored))
				s.saved.Pause()
			}
			ids = ids[len(batch):]
		}
		return func() {
			l.Apply(entries)
			s.continuePass(pass, progress, ids, err)
		}
	})
}

// checkKeeping calls "persisted" or "persist" on the browser's storage manager, and notes the answer.
func (s *shell) checkKeeping(method string, otherwise state.Keeping) {
	manager, l := window.Get("navigator").Get("storage"), &s.state.Library
	if !manager.Truthy() || !manager.Get(method).Truthy() || l.Keeping >= otherwise {
		return
	}
	s.then(manager.Call(method), func(kept js.Value, err error) {
		l.Keeping = max(l.Keeping, pick.If(err == nil && kept.Truthy(), state.KeepingPromised, otherwise))
	})
}

// askToKeep asks the browser not to clear the cases when space runs short, unless it has answered already.
func (s *shell) askToKeep() { s.checkKeeping("persist", state.KeepingRefused) }
