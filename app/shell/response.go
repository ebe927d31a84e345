//go:build js && wasm

package shell

import (
	"github.com/mimescope/mimescope/app/state"
	"github.com/mimescope/mimescope/app/view"
	"github.com/mimescope/mimescope/engine/model"
	"github.com/mimescope/mimescope/engine/paste"
)

func (s *shell) responseActions() actions {
	b := s.bench
	return actions{
		view.OpenExample: func(e event) {
			if chosen := e.element.Get("selectedIndex").Int(); chosen > 0 {
				s.visit(state.PagePlayground, func() { b.OpenExample(state.Examples()[chosen-1]) })
				e.element.Set("selectedIndex", 0)
			}
		},
		view.PickFile:   func(e event) { s.openFiles(e.pickedFiles()) },
		view.SetBody:    s.setBody,
		view.ReadOnceAs: func(e event) { s.surveyPaste(b.ReadOnceAs(paste.Form(e.arg()))); s.focus("#body-form") },
		view.DecodeFile: func(event) { s.readFileAsPaste() },
		view.ChooseForm: func(e event) {
			if form, err := paste.ParseForm(e.value()); err == nil {
				s.surveyPaste(b.ChooseForm(form))
			}
		},
		view.RestoreCleared: func(event) { b.RestoreCleared(); s.showKeptHeaders(); s.focus("#content-type") },
		view.SetType:        func(e event) { b.SetType(e.value()) },
		view.OmitType:       func(e event) { b.SendType(!e.checked()) },
		view.UseFileType:    func(event) { b.UseFileType(); s.focus("#content-type") },
		view.SetNoSniff:     func(e event) { b.SetNoSniff(e.checked()) },
		view.FlipNoSniff:    func(event) { b.SetNoSniff(!b.Headers.NoSniff) },
		view.SetMoreHeaders: func(e event) { b.SetMore(e.value()) },
		view.SetContext:     func(e event) { s.edit(func(c *model.Case) { c.Context = model.Context(e.value()) }) },
		view.SetProfile:     func(e event) { s.edit(func(c *model.Case) { c.Profile = model.ProfileID(e.value()) }) },
	}
}

// edit changes the case's options, or says why it cannot.
func (s *shell) edit(change func(*model.Case)) {
	s.failed("That was not changed", s.bench.Edit(change))
}
