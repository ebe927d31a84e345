// Package view draws the state. Views are plain functions: they decide nothing about MIME types, and run the same in
// the browser and ahead of time.
package view

import (
	m "github.com/mimescope/mimescope/app/markup"
	"github.com/mimescope/mimescope/app/state"
)

// The actions of the page's frame.
const (
	Navigate       m.Action = "navigate"
	SaveCase       m.Action = "save"
	DismissToast   m.Action = "dismiss-toast"
	DismissProblem m.Action = "dismiss-problem"
)

// App draws the whole page.
func App(a *state.App) *m.Node {
	var page, tools *m.Node
	switch a.Page {
	case state.PageEmbed:
		return embedded(a)
	case state.PageCases:
		page = cases(a)
	case state.PageUploads:
		page, tools = uploads(a)
	case state.PageLessons:
		page, tools = teaching(a)
	default:
		if page = quizPage(&a.Bench); page == nil {
			page, tools = playground(a), m.Group(savedCase(&a.Bench), shareMenu(), saveButton(&a.Bench))
		}
	}
	return m.Div("app",
		m.If(a.Page == state.PagePlayground && !a.Bench.Hidden(), m.Memo(skipLinks{})),
		TopBar(a.Root, a.Page, tools),
		page,
		m.If(a.Dialog == "", toast(a)),
		dialog(a),
		caseDialog(&a.Library),
		m.If(a.Dragging, m.Div("drop-cover", m.P("", dropHint(a)))),
	)
}

// TopBar draws the name, the links to the site's pages, and the current page's tools.
func TopBar(root string, current state.Page, tools *m.Node) *m.Node {
	return m.El("header", "top-bar",
		m.Div("brand", m.Span("logo", "3C").Aria("hidden", true), m.Text("mimescope")),
		m.Memo(pageTabs{root, current}),
		m.Div("tools", tools),
	)
}

type pageTabs struct {
	Root    string
	Current state.Page
}

func (p pageTabs) Render() *m.Node {
	tab := func(page state.Page, label, testID string) *m.Node {
		link := pageLink(p.Root, page, label)
		if page.StandsAlone() || p.Current.StandsAlone() {
			link = anchor("", label, p.Root+string(page)).On("click", LeaveApp)
		}
		return link.TestID(testID).Current("page", page == p.Current)
	}
	return m.El("nav", "",
		tab(state.PagePlayground, "Playground", "nav-playground"),
		tab(state.PageCases, "Cases", "nav-cases"),
		tab(state.PageUploads, "Uploads", "nav-uploads"),
		tab(state.PageLessons, "Lessons", "nav-lessons"),
		tab(state.PageReference, "Reference", "nav-reference"),
	).Label("Pages")
}

func pageLink(root string, page state.Page, label string) *m.Node {
	return anchor("", label, root+string(page)).On("click", Navigate).Arg(string(page))
}

// toast is always in the page, so that screen readers announce what appears in it.
func toast(a *state.App) *m.Node {
	region := m.Div("toast-region").Role("status").TestID("toast")
	if a.Toast.Text == "" {
		return region
	}
	return region.Add(m.Div("toast",
		m.Span("", a.Toast.Text),
		m.If(a.Toast.Offer == state.OfferUndo, button("link", "Undo", UndoDelete).TestID("undo")),
		m.If(a.Toast.Offer == state.OfferCases, pageLink(a.Root, state.PageCases, "See your cases")),
		closeButton(DismissToast),
	).ClassIf(a.Toast.Failed, "failed"))
}
