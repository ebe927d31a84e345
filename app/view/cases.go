package view

import (
	m "github.com/mimescope/mimescope/app/markup"
	"github.com/mimescope/mimescope/app/state"
	"github.com/mimescope/mimescope/engine"
	"github.com/mimescope/mimescope/engine/model"
)

// The actions of the Cases page.
const (
	OpenCase     m.Action = "open-case"
	StartRename  m.Action = "start-rename"
	DraftName    m.Action = "draft-name"
	FinishRename m.Action = "finish-rename"
	CancelRename m.Action = "cancel-rename"
	DeleteCase   m.Action = "delete-case"
	UndoDelete   m.Action = "undo-delete"
)

// RenameID is the id of the field for a new name.
const RenameID = "case-name"

func cases(a *state.App) *m.Node {
	l := &a.Library
	return m.El("main", "page",
		m.El("h1", "", m.Text("Cases")),
		m.El("p", "lead", m.Text("The cases that you saved, kept in this browser only.")),
		m.If(l.Unavailable != "", m.Div("problem", m.El("p", "", m.Text(l.Unavailable))).Attr("role", "alert")),
		m.Div("", m.Each(l.Unreadable, func(_ int, why string) *m.Node {
			return m.Div("problem", m.El("p", "", m.Text("One saved case cannot be shown, and is left as it is. "+capitalized(why))))
		})),
		m.If(l.Loaded && l.Unavailable == "" && len(l.Entries) == 0, m.Div("card empty",
			m.El("h2", "", m.Text("No saved cases yet")),
			m.El("p", "", m.Text("Set up a response in the "), pageLink(a.Root, state.PagePlayground, "playground"), m.Text(" and press Save case.")),
		)),
		m.If(len(l.Entries) > 0, m.El("ul", "card case-list", m.Each(l.Entries, func(_ int, e state.Entry) *m.Node {
			return caseRow(e, l)
		}))),
	)
}

func caseRow(e state.Entry, l *state.Library) *m.Node {
	id, c := e.Record.ID, e.Record.Case.WithDefaults()
	row := m.El("li", "case-row").TestID("case-row")
	if l.Renaming == id {
		return row.Add(m.El("form", "rename",
			m.El("input", "").ID(RenameID).TestID(RenameID).Label("Name").Value(l.Draft).On("input", DraftName).Attr("autocomplete", "off"),
			m.El("button", "primary small", m.Text("Save name")).Attr("type", "submit"),
			button("small", "Cancel", CancelRename),
		).On("submit", FinishRename))
	}
	facts := model.Count(c.TrueSize(), "byte") + " · " + engine.Profile(c.Profile).Name + " · " + e.Record.Created.Local().Format("2 Jan 2006, 15:04")
	return row.On("click", OpenCase).Arg(id).Add(
		m.Div("case-name", button("link", e.Record.Name, OpenCase).Arg(id), hint(facts)),
		m.Div("case-verdict "+string(e.Result.Level()),
			m.El("code", "", m.Text(typeName(e.Result.Type))),
			m.El("p", "hint", sign(e.Result.Level()), m.Text(e.Result.Headline())),
		),
		m.Div("case-tools",
			button("small", "Rename", StartRename).Arg(id).Label("Rename "+e.Record.Name).TestID("rename-case"),
			button("small", "Delete", DeleteCase).Arg(id).Label("Delete "+e.Record.Name).TestID("delete-case"),
		),
	)
}
