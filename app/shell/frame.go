//go:build js && wasm

package shell

import (
	"strings"
	"syscall/js"
	"time"

	"github.com/mimescope/mimescope/app/state"
	"github.com/mimescope/mimescope/app/view"
	"github.com/mimescope/mimescope/internal/pick"
)

// A toast stays for toastTime, and for toastPace longer with each character.
const toastTime, toastPace = 4 * time.Second, 50 * time.Millisecond

func (s *shell) frameActions() actions {
	return actions{
		view.Navigate: func(e event) {
			if e.modified() || e.Get("shiftKey").Truthy() {
				return
			}
			e.preventDefault()
			s.visit(state.Page(e.arg()), func() { s.state.Toast = state.Toast{} })
			window.Call("scrollTo", 0, 0)
		},
		view.Share: func(event) {
			l, losses := s.state.Shared()
			s.copy(s.state.Root+"#"+l.Fragment(), "Link copied."+losses, "The link is in the address bar.")
		},
		view.Skip: func(e event) {
			e.preventDefault()
			s.focus(e.attribute("href"))
		},
		view.MenuKey:        openMenuOnKey,
		view.DismissToast:   func(event) { s.state.Toast = state.Toast{} },
		view.DismissProblem: func(event) { s.state.Problem = "" },
	}
}

// tell shows a toast. A failure or an offer to undo stays; other news goes by itself.
func (s *shell) tell(toast state.Toast) {
	s.state.Toast = toast
	s.after(&s.toastTimer, toastTime+toastPace*time.Duration(len(toast.Text)), func() {
		if !toast.Failed && toast.Offer != state.OfferUndo {
			s.state.Toast = state.Toast{}
		}
	})
}

// failed says what could not be done and why, if there is an error, and reports whether there is.
func (s *shell) failed(what string, err error) bool {
	if err != nil {
		s.tell(state.Toast{Text: what + ": " + err.Error() + ".", Failed: true})
	}
	return err != nil
}

// copy puts text on the clipboard, and says whether that worked. If not, it adds what to do instead.
func (s *shell) copy(text, done, instead string) {
	refused := state.Toast{Text: strings.TrimSpace("The browser does not let the page copy. " + instead), Failed: true}
	clipboard := window.Get("navigator").Get("clipboard")
	if !clipboard.Truthy() {
		s.tell(refused)
		return
	}
	s.then(clipboard.Call("writeText", text), func(_ js.Value, err error) { s.tell(pick.If(err == nil, state.Toast{Text: done}, refused)) })
}
