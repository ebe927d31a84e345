package view

import (
	m "github.com/mimescope/mimescope/app/markup"
	"github.com/mimescope/mimescope/app/state"
	"github.com/mimescope/mimescope/internal/pick"
)

// The actions that save and copy a case. The argument of a copy is a saved case's id, or none for the playground's case.
const (
	UpdateCase   m.Action = "update-case"
	RevertCase   m.Action = "revert-case"
	CopyMarkdown m.Action = "copy-markdown"
	CopyJSON     m.Action = "copy-json"
	CopyHex      m.Action = "copy-hex"
	CopyGoTest   m.Action = "copy-go-test"
)

func copyItems(menuID, caseID string) *m.Node {
	item := func(label, use string, action m.Action) *m.Node {
		return menuItem(menuID, label, use, action).Arg(caseID).TestID(string(action))
	}
	return m.Group(
		item("Markdown finding", "for a report or a ticket", CopyMarkdown),
		item("JSON", "to import, or for the mimescope command", CopyJSON),
		item("Hex", "the body alone", CopyHex),
		item("Go test", "to keep the verdict checked", CopyGoTest),
	)
}

// savedCase names the saved case that the playground holds, and leads to its details.
func savedCase(b *state.Bench) *m.Node {
	if b.Origin == nil || b.Origin.Pending {
		return nil
	}
	title := state.ShortTitle(b.Origin.Record)
	return m.Div("saved-case",
		button("link", title, EditCase).Arg(b.Origin.Record.ID).TestID("saved-case").Title("Edit its name, notes, tags and expected result"),
		m.If(b.CanUpdate(), m.Span("hint", "edited")),
		m.If(b.CanUpdate(), button("small", "Update case", UpdateCase).TestID("update-case")),
		m.If(b.CanRevert(), button("small", "Undo update", RevertCase).TestID("revert-case").Title("Give the saved case back the response that it had")),
	)
}

func saveButton(b *state.Bench) *m.Node {
	return button("", pick.If(b.CanUpdate(), "Save as new", "Save case"), SaveCase).TestID("save-case")
}
