//go:build js && wasm

// Package shell connects the state and the views to the browser: it mounts the views with go-app, carries out
// their actions, and talks to the address bar, files and storage.
package shell

import (
	"maps"
	"syscall/js"
	"time"

	"github.com/maxence-charriere/go-app/v9/pkg/app"

	"github.com/mimescope/mimescope/app/markup"
	"github.com/mimescope/mimescope/app/state"
	"github.com/mimescope/mimescope/app/view"
	"github.com/mimescope/mimescope/engine/trace"
)

var (
	window   = js.Global()
	document = window.Get("document")
)

// shell is the root component. All changes to the state run on go-app's UI goroutine, through do.
type shell struct {
	app.Compo
	drawn    drawing
	ctx      app.Context
	state    *state.App
	bench    *state.Bench
	saved    savedCases
	drafts   draftStore
	actions  actions
	address  address
	revealed revealed
	// revealedSides is the step that each side of a comparison was last scrolled to.
	revealedSides [2]*trace.Step
	// afterDraw holds what must wait until the DOM shows the state, such as moving the focus.
	afterDraw   []func()
	playTimer   *time.Timer
	toastTimer  *time.Timer
	answerTimer *time.Timer
	// awaited is the trace whose answers answerTimer is waiting to work out.
	awaited *trace.Trace
	written *writtenAnswers
	// replacing says that the input event under way replaces all the text of its field.
	replacing bool
	typing    typing
	// fileReads counts the files opened, so that a slow read cannot replace a later one.
	fileReads int
	// told is the result that the compact view last gave its host, as JSON.
	told string
}

// actions maps the views' actions to what they do.
type actions map[markup.Action]func(event)

// Run starts the page and never returns.
func Run() {
	settings := document.Get("documentElement").Get("dataset")
	embedded := settings.Get("case").Type() == js.TypeString
	if !embedded { // a page may hold many embeds, so they stay small
		collectSeldom()
	}
	root := window.Get("URL").New(settings.Get("root"), document.Get("baseURI")).Get("href").String()
	s := &shell{state: state.New(state.PagePlayground, root), actions: actions{}}
	s.bench = &s.state.Bench
	for _, group := range []actions{
		s.frameActions(),
		s.dialogActions(),
		s.versusActions(),
		s.historyActions(),
		s.optionActions(),
		s.embedActions(),
		s.responseActions(),
		s.byteActions(),
		s.stepActions(),
		s.answerActions(),
		s.surveyActions(),
		s.libraryActions(),
		s.saveActions(),
		s.teachingActions(),
		s.deskActions(),
		s.draftActions(),
		s.uploadActions(),
	} {
		maps.Copy(s.actions, group)
	}
	first := s.bench.Trace
	if embedded {
		s.openEmbed()
	} else {
		s.takeOverPage()
		s.followAddress()
	}
	if s.showsFirstExample(first) {
		s.written = takeWrittenAnswers(first)
	}
	s.state.ForgetHistory()
	mendAddressForGoApp()
	window.Set("goappGetenv", js.FuncOf(func(js.Value, []js.Value) any { return "" }))
	app.RouteFunc(app.Window().URL().Path, func() app.Composer { return s })
	app.RunWhenOnBrowser()
}

// Render implements app.Composer.
func (s *shell) Render() app.UI {
	ui, _ := s.drawn.redraw(view.App(s.state))
	return ui
}

// OnMount implements app.Mounter.
func (s *shell) OnMount(ctx app.Context) {
	s.ctx = ctx
	// go-app takes over every link and treats a changed fragment as navigation. The address is ours.
	window.Set("onclick", nil)
	window.Set("onpopstate", nil)
	s.listen()
	if s.written != nil {
		s.written.show()
	}
	if s.isEmbed() {
		on(window, "mimescope:open", func(event) { s.do(s.openEmbed) })
	} else {
		s.listenToBrowser()
		s.startLibrary()
	}
	s.do(func() {
		s.later(func() {
			window.Get("performance").Call("mark", "mimescope:ready")
			window.Call("dispatchEvent", window.Get("Event").New("mimescope:ready"))
		})
	})
}

// do changes the state and redraws at once, without waiting for go-app's next tick. It may be called from any goroutine.
func (s *shell) do(change func()) {
	dispatcher := s.ctx.Dispatcher().(app.ClientDispatcher)
	dispatcher.Dispatch(app.Dispatch{Mode: app.Next, Source: s, Function: func(app.Context) {
		started, before := time.Now(), s.bench.Trace
		s.noteClosedDialog()
		s.catchUp()
		change()
		s.state.Commit()
		s.reviewLesson()
		s.retireWrittenAnswers()
		s.Update()
		dispatcher.Consume()
		setLiveProperties()
		s.syncDialog()
		s.reveal()
		s.revealSides()
		s.syncEmbedding()
		if !s.isEmbed() {
			s.writeAddress()
			s.scheduleAnswers()
			s.syncLibrary()
		}
		if s.bench.Trace != before {
			s.typing.cost = time.Since(started)
		}
		pending := s.afterDraw
		s.afterDraw = nil
		for _, run := range pending {
			run()
		}
	}})
}

// later runs a function once the current change is drawn.
func (s *shell) later(run func()) { s.afterDraw = append(s.afterDraw, run) }

// after runs a change after a delay, in place of the one that the timer was waiting for.
func (s *shell) after(timer **time.Timer, delay time.Duration, change func()) {
	if *timer != nil {
		(*timer).Stop()
	}
	*timer = time.AfterFunc(delay, func() { s.do(change) })
}

// withDrawn acts on the first element that matches, if there is one once the current change is drawn.
func (s *shell) withDrawn(selector string, act func(element js.Value)) {
	s.later(func() {
		if element := query(selector); element.Truthy() {
			act(element)
		}
	})
}

// focus moves the keyboard to an element. An embed never scrolls its host.
func (s *shell) focus(selector string) {
	s.withDrawn(selector, func(element js.Value) { element.Call("focus", map[string]any{"preventScroll": s.isEmbed()}) })
}

// scrollTo brings an element into sight.
func (s *shell) scrollTo(selector string) {
	s.withDrawn(selector, func(element js.Value) { element.Call("scrollIntoView") })
}

func query(selector string) js.Value { return document.Call("querySelector", selector) }

func byID(id string) js.Value { return document.Call("getElementById", id) }
