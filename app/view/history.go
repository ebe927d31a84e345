package view

import (
	m "github.com/mimescope/mimescope/app/markup"
	"github.com/mimescope/mimescope/app/state"
	"github.com/mimescope/mimescope/internal/phrase"
)

// The actions of the case's history. UndoEdit and RedoEdit serve a route and a lesson's draft too.
const (
	UndoEdit       m.Action = "undo-edit"
	RedoEdit       m.Action = "redo-edit"
	RequestAnswers m.Action = "request-answers"
	RestoreCleared m.Action = "restore-cleared"
)

// MoreID is the id of the folded part of the form, with the further headers and options.
const MoreID = "more"

type undoButtons struct{ CanUndo, CanRedo bool }

func (u undoButtons) Render() *m.Node {
	item := func(label, keys string, action m.Action, possible bool) *m.Node {
		return button("link", label, action).TestID(string(action)).Aria("disabled", !possible).
			Title(label + " a change to the case (Ctrl+" + keys + ", or ⌘+" + keys + ")")
	}
	return m.Div("undo-buttons", item("Undo", "Z", UndoEdit, u.CanUndo), item("Redo", "Shift+Z", RedoEdit, u.CanRedo)).Flag("hidden", !u.CanUndo && !u.CanRedo)
}

// clearedNote says what a new body has not taken over from the response before it, and offers it back.
func clearedNote(cleared *state.Cleared) *m.Node {
	if cleared == nil {
		return nil
	}
	return m.El("p", "hint", m.Text("This body starts without the last response's "+phrase.List(cleared.Parts, "and")+". "),
		button("link", "Put them back", RestoreCleared).TestID(string(RestoreCleared))).TestID("cleared")
}

// answersRequest stands in for answers that would stall the page for seconds.
func answersRequest(a *state.App) *m.Node {
	return m.If(a.AnswersOnRequest(), card("answer-card", "Review", nil,
		m.El("p", "lead", m.Text("The findings have not been worked out, because with headers this long that stalls the page for a while. "),
			button("link", "Work them out", RequestAnswers).TestID(string(RequestAnswers)))))
}
