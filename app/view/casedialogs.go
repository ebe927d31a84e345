package view

import (
	"cmp"

	"github.com/mimescope/mimescope/app/library"
	m "github.com/mimescope/mimescope/app/markup"
	"github.com/mimescope/mimescope/app/state"
	"github.com/mimescope/mimescope/engine/model"
	"github.com/mimescope/mimescope/internal/phrase"
	"github.com/mimescope/mimescope/internal/pick"
)

// The actions of the library's dialogs.
const (
	DraftName       m.Action = "draft-name"
	DraftNotes      m.Action = "draft-notes"
	DraftTags       m.Action = "draft-tags"
	DraftType       m.Action = "draft-type"
	DraftOutcome    m.Action = "draft-outcome"
	ExpectCurrent   m.Action = "expect-current"
	SaveDetails     m.Action = "save-details"
	SettleImport    m.Action = "settle-import"
	CloseCaseDialog m.Action = "close-case-dialog"
)

// The ids of the library's dialog and of the field for a name.
const (
	CaseDialogID = "case-dialog"
	CaseNameID   = "case-name"
)

// AnyOutcome is the option that expects no outcome, since an option's value cannot be empty.
const AnyOutcome = "any"

// caseDialog stands apart from the list, so that rows may come and go while someone types.
func caseDialog(l *state.Library) *m.Node {
	var content *m.Node
	switch {
	case l.Editor != nil:
		content = caseEditor(l.Editor)
	case len(l.Imports) > 0:
		content = importConflicts(l.Imports[0])
	default:
		return nil
	}
	return m.El("dialog", "modal case-dialog", content).Hook(CaseDialogID).Attr("aria-labelledby", "case-dialog-title")
}

func dialogTitle(text string) *m.Node { return m.Plain("h2", text).ID("case-dialog-title") }

func caseEditor(e *state.Editor) *m.Node {
	outcomes := []choice{{AnyOutcome, "Any outcome"}}
	for _, outcome := range e.Outcomes() {
		outcomes = append(outcomes, choice{string(outcome), capitalized(outcomeName(outcome))})
	}
	draft, err := e.Record()
	if err != nil {
		draft.Case.Expect = model.Expectation{}
	}
	return m.El("form", "",
		dialogTitle("Edit case"),
		field("Name", textInput("input", CaseNameID, e.Draft.Name, DraftName)),
		field("Notes", textInput("textarea", "case-notes", e.Draft.Notes, DraftNotes).Attr("rows", "4")),
		field("Tags", textInput("input", "case-tags", e.Draft.Tags, DraftTags).Attr("placeholder", "Separated by commas")),
		m.Div("case-expect",
			field("Expected type", codeInput("input", "expect-type", e.Draft.Type, DraftType).Attr("placeholder", "any type")),
			field("Expected outcome", selectOf("expect-outcome", cmp.Or(string(e.Draft.Outcome), AnyOutcome), outcomes, DraftOutcome)),
		),
		m.Div("case-now",
			caseVerdict(e.Answer, draft.Case.Expect),
			m.If(e.Answer.Gap == "", button("small", "Expect the current result", ExpectCurrent).TestID("expect-current")),
		),
		m.If(e.Overtaken, problem("Another tab has changed this case. Saving loses neither its changes nor yours.").
			Role("status").TestID("case-overtaken")),
		fault("case-fault", e.Fault),
		m.Div("dialog-buttons",
			button("", "Cancel", CloseCaseDialog),
			m.El("button", "primary", m.Text("Save")).Attr("type", "submit").TestID("save-details").Aria("disabled", e.Saving),
		),
	).On("submit", SaveDetails)
}

func importConflicts(waiting state.Import) *m.Node {
	const most = 5
	conflicts := waiting.Plan.Conflicts
	option := func(choice library.Choice, label, effect string) *m.Node {
		return button("two-lines", "", SettleImport).Arg(string(choice)).TestID("import-"+string(choice)).
			Add(m.Plain("strong", label), m.Span("hint", effect))
	}
	added := len(waiting.Plan.New)
	rest := pick.If(added > 0, " Any of these choices also adds the file's "+phrase.Count(added, "new case")+".", "")
	return m.Div("",
		dialogTitle("The file has another version of "+phrase.Count(len(conflicts), "saved case")),
		m.El("ul", "",
			m.Map(conflicts[:min(len(conflicts), most)], func(c library.Conflict) *m.Node {
				return m.El("li", "", m.Text(state.Shortened(c.Title, 80)+" "), m.Span("hint", "differs in its "+phrase.List(c.Differences, "and")))
			}),
			m.If(len(conflicts) > most, m.Plain("li", "and "+phrase.Thousands(len(conflicts)-most)+" more")),
		),
		m.P("", "Nothing of "+waiting.File+" has been imported yet."+rest),
		option(library.KeepBoth, "Keep both", "The file's version is added as a case of its own."),
		option(library.KeepMine, "Keep mine", "The file's version is skipped."),
		option(library.TakeFiles, "Take the file's", "Yours is replaced. This cannot be undone."),
		m.Div("dialog-buttons", button("", "Cancel the import", CloseCaseDialog).TestID("cancel-import")),
	)
}
