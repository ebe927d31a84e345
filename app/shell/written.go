//go:build js && wasm

package shell

import (
	"syscall/js"

	"github.com/mimescope/mimescope/app/state"
	"github.com/mimescope/mimescope/engine/trace"
)

// writtenAnswers is the first example's answers, as the page came with them. Working them out is the larger part of
// the start, so these stand in until the user first pauses.
type writtenAnswers struct {
	of *trace.Trace
	// elements holds each by the selector of its parent.
	elements map[string]js.Value
}

// takeWrittenAnswers must run before go-app replaces the page.
func takeWrittenAnswers(of *trace.Trace) *writtenAnswers {
	return &writtenAnswers{of, map[string]js.Value{".verdict": query(".gist"), ".answers-frame": query(".answers")}}
}

// show puts them into the page that go-app drew, which leaves alone what it did not make.
func (w *writtenAnswers) show() {
	for parent, element := range w.elements {
		element.Get("classList").Call("add", "written")
		controls := element.Call("querySelectorAll", ":disabled")
		for i := range controls.Length() {
			controls.Index(i).Set("disabled", false)
		}
		query(parent).Call("append", element)
	}
}

// showsFirstExample reports whether the playground is on screen with the case that the page was written with.
func (s *shell) showsFirstExample(first *trace.Trace) bool {
	return s.state.Page == state.PagePlayground && s.bench.Trace == first && !s.bench.Comparing() && s.bench.Fault() == ""
}

// retireWrittenAnswers replaces them with worked-out ones, once those exist or the screen has moved on.
func (s *shell) retireWrittenAnswers() {
	if s.written == nil {
		return
	}
	if s.state.Answers == nil && s.showsFirstExample(s.written.of) {
		s.awaited = nil // a step is no pause either
		return
	}
	s.updateQuickAnswers()
	for _, element := range s.written.elements {
		element.Call("remove")
	}
	s.written = nil
}
