//go:build js && wasm

package shell

import (
	"errors"
	"slices"
	"strings"
	"syscall/js"

	"github.com/mimescope/mimescope/app/markup"
	"github.com/mimescope/mimescope/app/state"
	"github.com/mimescope/mimescope/app/view"
	"github.com/mimescope/mimescope/engine/model"
	"github.com/mimescope/mimescope/engine/paste"
)

// listenToFields sees text on its way into the case's fields, ahead of the browser.
func (s *shell) listenToFields() {
	on(window, "paste", func(e event) {
		if data := e.Get("clipboardData"); data.Truthy() && data.Get("files").Length() == 0 {
			s.inserting(e, data.Call("getData", "text/plain"))
		}
	})
	on(window, "beforeinput", func(e event) { s.inserting(e, e.Get("data")) })
}

// inserting notes whether a field's whole text is about to be replaced, and keeps out a text that would freeze it.
func (s *shell) inserting(e event, text js.Value) {
	field := e.within("[data-input]")
	if !field.Truthy() {
		return
	}
	action := markup.Action(field.Get("dataset").Get("input").String())
	if !slices.Contains(caseFields, action) || field.Get("selectionStart").Type() != js.TypeNumber {
		return
	}
	from, to, length := field.Get("selectionStart").Int(), field.Get("selectionEnd").Int(), textLength(text)
	whole := to > 0 && to-from == textLength(field.Get("value"))
	if s.replacing = whole; whole {
		s.state.EndBurst()
	}
	refuse := func(why string) {
		e.preventDefault()
		s.do(func() { s.failed("That was not pasted", errors.New(why)) })
	}
	switch {
	case action != view.SetBody && length > 2*model.MaxHeaders:
		refuse("all headers together can be at most 256 KiB; a body goes into the box above")
	case length > paste.MaxPaste:
		refuse("a paste can be at most 16 MiB; save it and drop the file instead")
	case action == view.SetBody && length >= state.LongPaste:
		e.preventDefault()
		held := window.Call("Object", field.Get("value"))
		pasted := held.Call("slice", 0, from).String() + text.String() + held.Call("slice", to).String()
		s.do(func() { s.pasting(func() { s.takeLongPaste(pasted) }) })
	}
}

func (s *shell) takeLongPaste(text string) {
	if is, _ := paste.Identify([]byte(text[:min(len(text), paste.HeadSize)])); is == paste.HAR && s.hasTables() {
		s.replacing = false
		s.startSurvey(&state.Survey{Title: "Pasted HAR", Form: paste.HAR, Base: s.bench.Own()},
			state.HAREntries(strings.NewReader(text), int64(len(text))), true)
		return
	}
	// A text box would have done the same to the line ends.
	s.takeText(strings.ReplaceAll(strings.ReplaceAll(text, "\r\n", "\n"), "\r", "\n"))
}

// setBody takes the text box's new text.
func (s *shell) setBody(e event) {
	if e.Get("inputType").String() == "insertFromPaste" {
		s.pasting(func() { s.takeText(e.value()) })
	} else {
		s.takeText(e.value())
	}
}

// pasting makes a paste an entry in the tab's history, like a drop, since it too can replace the whole response.
func (s *shell) pasting(change func()) {
	if s.hasTables() {
		s.visit(state.PagePlayground, change)
	} else {
		change()
	}
}

// hasTables reports whether the page is the playground itself, and not a lesson or an embed.
func (s *shell) hasTables() bool { return s.state.Page == state.PagePlayground }

func (s *shell) takeText(text string) {
	reading := s.state.TakeText(text, s.replacing)
	if s.replacing && !s.bench.HoldsResponse() {
		s.showKeptHeaders()
	}
	s.replacing = false
	s.surveyPaste(reading)
}

// surveyPaste lists the responses of a paste that holds several. A HAR opens at its riskiest, as a dropped one does.
func (s *shell) surveyPaste(reading paste.Reading) {
	if survey := s.state.SurveyOf(reading); survey != nil {
		s.startSurvey(survey, state.ListEntries(reading.Entries), !survey.OfText)
	}
}
