//go:build js && wasm

package shell

import (
	"cmp"
	"net/url"
	"strings"
	"time"

	"github.com/mimescope/mimescope/app/state"
	"github.com/mimescope/mimescope/app/view"
	"github.com/mimescope/mimescope/internal/link"
	"github.com/mimescope/mimescope/internal/pick"
)

// Browsers refuse more than about 100 changes of the address in 30 seconds. We allow a burst, and then keep a pace.
const (
	addressBurst = 20
	addressPace  = 400 * time.Millisecond
)

// address is what the shell knows of the address bar.
type address struct {
	// written is the address that stands for the state. The address bar may hold another spelling of it.
	written string
	// entry is the key of the present entry of the tab's history, which the entry holds as its state.
	entry string
	// paidUntil is when the changes so far will have been paid for at the pace.
	paidUntil time.Time
	timer     *time.Timer
}

// currentAddress is the address that stands for the state.
func (s *shell) currentAddress() string {
	switch page := s.state.Root + string(s.state.Page); s.state.Page {
	case state.PagePlayground:
		return page + "#" + s.bench.Link().Fragment()
	case state.PageLessons:
		return page + s.state.LessonAddress()
	case state.PageUploads:
		return page + "#" + s.state.Uploads.Fragment()
	default:
		return page
	}
}

func (s *shell) title() string {
	if s.state.Page == state.PageLessons {
		return view.LessonPageTitle(s.state) + " · mimescope"
	}
	return map[state.Page]string{state.PageCases: "Cases · ", state.PageUploads: "Upload routes · "}[s.state.Page] + "mimescope"
}

// followAddress makes the state show what the address bar holds.
func (s *shell) followAddress() {
	location := window.Get("location")
	fragment := location.Get("hash").String()
	starting, entry := s.address.entry == "", entryOfPage()
	s.leaveEntry()
	s.address.entry, s.address.written = cmp.Or(entry, newID()), ""
	if s.followLesson(fragment) || s.followRoute(fragment) {
		return
	}
	defer state.Forget(tabStorage, s.address.entry)
	if entry != "" {
		defer s.state.EndTraversal()
	}
	s.state.Page, s.state.Problem = pick.If(s.isAt(state.PageCases), state.PageCases, state.PagePlayground), ""
	if starting {
		entry = cmp.Or(entry, s.parkedEntry(fragment))
	}
	// The Cases page leaves the playground as it is, unless a reload has emptied that.
	if (starting || s.state.Page == state.PagePlayground) && s.returnToEntry(entry) {
		return
	}
	if s.state.Page != state.PagePlayground || !link.HoldsCase(fragment) || fragment == "#"+s.bench.Link().Fragment() {
		return
	}
	l, err := link.Parse(fragment)
	s.bench.Open(l, "")
	if err != nil {
		s.state.Problem = "This link cannot be opened, so the playground is empty. The error is in " + err.Error() + "."
		// The damaged link stays in the address bar, to be mended, until the user edits the case.
		s.address.written = s.currentAddress()
	}
}

// writeAddress replaces the address with that of the state, now or as soon as the pace allows.
func (s *shell) writeAddress() {
	a := &s.address
	if wait := time.Until(a.paidUntil.Add(-addressBurst * addressPace)); wait > 0 {
		s.after(&a.timer, wait, func() {})
	} else if s.currentAddress() != a.written {
		s.setAddress("replaceState")
	}
}

// visit makes a change that Back can undo: opening a case, or going to a page.
func (s *shell) visit(page state.Page, change func()) {
	if s.currentAddress() != s.address.written {
		s.setAddress("replaceState")
	}
	s.leaveEntry()
	s.state.Page, s.state.Problem = page, ""
	if change(); s.currentAddress() != s.address.written || s.state.Changed() {
		s.address.entry = newID()
		s.setAddress("pushState")
	}
}

func (s *shell) setAddress(method string) {
	a := &s.address
	if now := time.Now(); a.paidUntil.Before(now) {
		a.paidUntil = now
	}
	a.written, a.paidUntil = s.currentAddress(), a.paidUntil.Add(addressPace)
	document.Set("title", s.title())
	// A browser that refuses the change throws; the page works on without it.
	defer func() { _ = recover() }()
	window.Get("history").Call(method, map[string]any{"entry": a.entry}, "", a.written)
}

// mendAddressForGoApp escapes the stray "%" that a typed link may hold, on which go-app's start-up would panic.
func mendAddressForGoApp() {
	href := window.Get("location").Get("href").String()
	if _, err := url.Parse(href); err != nil {
		page, fragment, _ := strings.Cut(href, "#")
		history := window.Get("history")
		history.Call("replaceState", history.Get("state"), "", page+"#"+strings.ReplaceAll(fragment, "%", "%25"))
	}
}
