//go:build js && wasm

package shell

import (
	"errors"
	"strconv"
	"syscall/js"

	"github.com/mimescope/mimescope/app/markup"
)

// event is a DOM event, with the element that named an action for it.
type event struct {
	js.Value
	element js.Value
}

func (e event) attribute(name string) string {
	if value := e.element.Call("getAttribute", name); !value.IsNull() {
		return value.String()
	}
	return ""
}

func (e event) arg() string { return e.attribute("data-arg") }

func (e event) value() string { return e.element.Get("value").String() }

func (e event) checked() bool { return e.element.Get("checked").Bool() }

func (e event) key() string { return e.Get("key").String() }

func (e event) preventDefault() { e.Call("preventDefault") }

// modified reports whether a key is held that asks the browser, not us, to act.
func (e event) modified() bool {
	return e.Get("ctrlKey").Truthy() || e.Get("metaKey").Truthy() || e.Get("altKey").Truthy()
}

// within returns the nearest element around the event's target that matches, or null.
func (e event) within(selector string) js.Value {
	if target := e.Get("target"); target.Get("closest").Truthy() {
		return target.Call("closest", selector)
	}
	return js.Null()
}

// textBeside is the text of an element that stands in one box with the event's target.
func (e event) textBeside(box, selector string) string {
	return e.within(box).Call("querySelector", selector).Get("textContent").String()
}

// number reads an integer. Anything else is 0.
func number(text string) int {
	n, _ := strconv.Atoi(text)
	return n
}

// listOf reads each item of an array, or of a list that is like one.
func listOf[T any](list js.Value, read func(js.Value) T) (items []T) {
	for i := range list.Length() {
		items = append(items, read(list.Index(i)))
	}
	return items
}

// listen adds the page's listeners, once. Views name actions in attributes and hold no handlers, so none can go stale
// or leak. Go runs until all its goroutines wait before the browser goes on, so an action can still prevent a default.
func (s *shell) listen() {
	for _, name := range []string{"click", "input", "change", "keydown", "submit", "scroll", "focusin", "focusout"} {
		on(document, name, func(e event) {
			if e.element = e.within("[data-" + name + "]"); e.element.Truthy() {
				action := markup.Action(e.attribute("data-" + name))
				if !s.postpone(action, e) {
					s.do(func() { s.act(action, e) })
				}
			} else if name == "keydown" {
				s.pageKey(e)
			}
		})
	}
	on(window, "resize", func(event) { s.do(func() {}) })
	s.listenForUndo()
	s.listenToFields()
}

// listenToBrowser adds the listeners that only a whole page has.
func (s *shell) listenToBrowser() {
	on(window, "popstate", func(event) { s.do(s.followAddress) })
	s.listenForLeaving()
	s.listenForFiles()
	s.listenForDialog()
	s.listenToVersus()
	listenToFolds()
}

// on listens while an event is on its way down, which also catches those that do not bubble.
func on(target js.Value, name string, handle func(event)) {
	target.Call("addEventListener", name, js.FuncOf(func(_ js.Value, args []js.Value) any {
		handle(event{Value: args[0]})
		return nil
	}), true)
}

// then makes a change once a promise has settled.
func (s *shell) then(promise js.Value, change func(value js.Value, err error)) {
	go func() {
		value, err := await(promise)
		s.do(func() { change(value, err) })
	}()
}

// await waits for a promise. It must not be called on the UI goroutine.
func await(promise js.Value) (value js.Value, err error) {
	settled := make(chan struct{})
	resolve := js.FuncOf(func(_ js.Value, args []js.Value) any {
		value = args[0]
		close(settled)
		return nil
	})
	reject := js.FuncOf(func(_ js.Value, args []js.Value) any {
		err = errors.New(window.Call("String", args[0]).String())
		close(settled)
		return nil
	})
	defer resolve.Release()
	defer reject.Release()
	promise.Call("then", resolve, reject)
	<-settled
	return value, err
}
