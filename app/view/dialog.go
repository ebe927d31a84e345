package view

import (
	m "github.com/mimescope/mimescope/app/markup"
	"github.com/mimescope/mimescope/app/state"
)

// The actions of the modal dialog. OpenDialog's argument is a state.Dialog.
const (
	OpenDialog  m.Action = "open-dialog"
	CloseDialog m.Action = "close-dialog"
)

// DialogID is the id of the modal dialog, which is always in the page, so that closing it gives the focus back.
const DialogID = "dialog"

func dialogContent(a *state.App) *m.Node {
	switch a.Dialog {
	case state.DialogEmbed:
		return embedDialog(a)
	case state.DialogReproduce:
		return reproduceDialog(&a.Bench)
	case state.DialogHandIn:
		return handInDialog(a.Lesson)
	case state.DialogInspector:
		return inspectorDialog(&a.Bench)
	case state.DialogRegistry:
		return registryDialog(&a.Bench)
	}
	return nil
}

// dialog also holds the toast while it is open, since all that lies behind it is out of reach.
func dialog(a *state.App) *m.Node {
	return m.El("dialog", "modal", dialogContent(a), m.If(a.Dialog != "", toast(a))).
		Hook(DialogID).Attr("aria-labelledby", "dialog-title")
}

// modal is a dialog's content. The class "wide" gives it room for tables. The focus starts on its body, or on a
// child that has autofocus.
func modal(class, title string, children ...*m.Node) *m.Node {
	return m.Div("modal-frame "+class,
		m.Div("modal-head", m.Plain("h2", title).ID("dialog-title"), button("close", "×", CloseDialog).Label("Close").TestID("close-dialog")),
		m.Div("modal-body", children...).Attr("tabindex", "0").Role("group").Attr("aria-labelledby", "dialog-title"),
	)
}

// opens makes a button with the action OpenDialog open a dialog.
func opens(d state.Dialog, button *m.Node) *m.Node {
	return button.Arg(string(d)).TestID("open-"+string(d)).Attr("aria-haspopup", "dialog")
}
