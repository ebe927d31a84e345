package view

import (
	"slices"
	"strconv"
	"strings"

	"github.com/mimescope/mimescope/app/course"
	m "github.com/mimescope/mimescope/app/markup"
	"github.com/mimescope/mimescope/app/state"
	"github.com/mimescope/mimescope/internal/lists"
	"github.com/mimescope/mimescope/internal/paste/scan"
	"github.com/mimescope/mimescope/internal/phrase"
)

// The actions of the lesson editor.
const (
	// EditDraft has a state.Field in data-field and data-item. Its value is the control's own.
	EditDraft     m.Action = "edit-draft"
	ShowDraftPart m.Action = "draft-part"
	ShowDraftCase m.Action = "draft-case"
	// UseCase has the value of an option of caseMenu.
	UseCase        m.Action = "use-case"
	AddToLesson    m.Action = "add-to-lesson"
	ChooseDraft    m.Action = "choose-draft"
	NewDraft       m.Action = "new-draft"
	DeleteDraft    m.Action = "delete-draft"
	RestoreDraft   m.Action = "restore-draft"
	TryLesson      m.Action = "try-lesson"
	CopyLessonLink m.Action = "copy-lesson"
	SaveLesson     m.Action = "save-lesson"
)

// The options of the editor's menu of cases have one of these prefixes, and then a fragment or an id.
const (
	FromLink  = "link:"
	FromSaved = "saved:"
)

func editorTools() *m.Node {
	return m.Group(
		button("", "Try it", TryLesson).TestID("try-lesson").Title("Open the lesson as a student will see it"),
		button("", "Save file", SaveLesson).TestID("save-lesson"),
		button("primary", "Copy link", CopyLessonLink).TestID("copy-lesson").Title("The link holds the whole lesson"),
	)
}

func editor(a *state.App) *m.Node {
	s := a.Editing()
	d := s.Open
	return m.El("main", "editor",
		m.Div("editor-head",
			m.Plain("h1", LessonPageTitle(a)),
			m.Div("undo-buttons",
				button("link", "Undo", UndoEdit).Aria("disabled", !d.CanUndo()).TestID("undo-draft"),
				button("link", "Redo", RedoEdit).Aria("disabled", !d.CanRedo()).TestID("redo-draft")),
			draftMenu(s),
			m.If(!d.IsNew(), button("", "New", NewDraft).TestID("new-draft")),
			fileButton("Open a file", "desk-files", OpenDeskFiles, false),
			m.If(!d.IsNew(), button("", "Delete", DeleteDraft).TestID("delete-draft").Label("Delete this lesson")),
			problems(a.Desk),
			draftNews(s),
		),
		m.El("section", "card editor-lesson",
			field("Title", draftInput("input", state.Field{Name: state.FieldTitle}, d.Title).Attr("placeholder", "Untitled lesson")),
			field("Summary", draftInput("textarea", state.Field{Name: state.FieldSummary}, d.Summary)),
			partList(d),
			m.Div("add-parts", m.Span("hint", "Add a part:"), m.Map(partKinds, func(kind choice) *m.Node {
				return draftButton("small", kind.Label, state.Field{Name: state.AddPart}).Attr("value", kind.Value).TestID("add-" + strings.ToLower(kind.Value))
			})),
			hint(keptNote(a)).TestID("draft-kept"),
		).Label("The lesson"),
		partForm(d),
		editorBench(a, s),
	).TestID("editor")
}

func keptNote(a *state.App) string {
	s := a.Editing()
	switch _, pending := s.Pending(); {
	case s.Unsaved != "":
		return "The draft is not saved."
	case s.Open.IsNew():
		return "The draft is saved in this browser as you type."
	case pending:
		return "Saving the draft…"
	case a.Library.Expires:
		return "The draft is saved, but Safari can delete it after seven days without a visit. Press Save file to keep it."
	}
	return "The draft is saved in this browser only. Save file makes a copy that lasts."
}

func draftMenu(s *state.Drafts) *m.Node {
	drafts := lists.Map(s.Live(), func(d *state.Draft) choice { return choice{d.ID, d.Name()} })
	return m.If(len(drafts) > 1, selectOf("drafts", s.Open.ID, drafts, ChooseDraft).Label("Your lessons"))
}

func draftNews(s *state.Drafts) *m.Node {
	if s.Unsaved != "" {
		return problem("The draft cannot be saved in this browser: " + s.Unsaved + ". Press Save file before you leave.").Role("alert").TestID("unsaved")
	} else if s.Deleted != nil {
		return problem("“"+s.Deleted.Name()+"” is deleted.", button("small", "Bring it back", RestoreDraft).TestID("restore-draft")).Role("status")
	}
	return nil
}

func partList(d *state.Draft) *m.Node {
	labels := d.Labels()
	return m.Div("picks", m.Each(labels, func(i int, label string) *m.Node {
		if d.Parts[i].Kind() == course.KindCases {
			label = string(course.KindCases)
		}
		part := choiceButton(strconv.Itoa(i+1), titled(label, d.Parts[i].Title), ShowDraftPart, i).Aria("pressed", i == d.At)
		return part.Add(m.If(d.Faults[i] != nil, m.Span("tag", "to mend"))).TestID("draft-part")
	})).Role("group").Label("Parts")
}

func editorBench(a *state.App, s *state.Drafts) *m.Node {
	b, p, shown := &a.Bench, s.Open.Part(), s.Open.Shown
	title, credentials := m.Plain("h2", "The question's response"), scan.CredentialsIn(b.Case.Body)
	var checks []course.Check
	if p.Task != nil {
		checks, _ = p.Task.Check(b.Case)
		title = m.Div("part-tabs", m.Each([]string{"The start", "A solution"}, func(i int, label string) *m.Node {
			return button("", label, ShowDraftCase).Index(i).Aria("pressed", i == shown).TestID("task-case")
		}))
	} else if p.Question == nil {
		title = m.Plain("h2", "Case "+strconv.Itoa(shown+1))
	}
	return m.El("section", "editor-bench",
		m.Div("card-head", title, caseMenu(a, s)),
		lessonControls(b, nil, true),
		m.If(credentials != nil, fault("body-credentials", "The body holds "+phrase.List(credentials, "and")+", which your students will see.")),
		hint(state.LessonLosses(b.Link())),
		verdictCard(b),
		m.If(checks != nil && b.Fault() == "", taskChecks(checks)),
	).Label("The case")
}

func caseMenu(a *state.App, s *state.Drafts) *m.Node {
	saved := choiceGroup("Your saved cases").Add(m.Map(a.Library.Latest(), func(e *state.Entry) *m.Node { return optionOf(choice{FromSaved + e.ID, e.Title}) }))
	examples := choiceGroup("Examples").Add(m.Map(state.Examples(), func(e state.Example) *m.Node { return optionOf(choice{FromLink + e.Fragment, e.Title}) }))
	return deliberate(selectOf("use-case", "none", []choice{{"none", "Use another case…"}}, UseCase)).Label("Use another case").Add(
		m.If(s.Parked != "", optionOf(choice{FromLink + string(s.Parked), "The one in the playground"}).Flag("data-unnamed", true)),
		m.If(len(a.Library.Latest()) > 0, saved), examples)
}

var partKinds = []choice{
	{string(course.KindCases), string(course.KindCases)}, {string(course.KindQuestion), string(course.KindQuestion)}, {string(course.KindTask), string(course.KindTask)},
}

// FieldID is the id of a field's control.
func FieldID(f state.Field) string { return "draft-" + string(f.Name) + "-" + strconv.Itoa(f.Item) }

func draftControl(control *m.Node, f state.Field) *m.Node {
	return control.Attr("data-field", string(f.Name)).Attr("data-item", strconv.Itoa(f.Item))
}

func draftInput(tag string, f state.Field, value string) *m.Node {
	return draftControl(textInput(tag, FieldID(f), value, EditDraft), f)
}

func draftSelect(f state.Field, value string, choices []choice) *m.Node {
	if !slices.ContainsFunc(choices, func(c choice) bool { return c.Value == value }) {
		value, choices = "other", append(choices, choice{"other", "(as the file has it)"})
	}
	return draftControl(selectOf(FieldID(f), value, choices, EditDraft), f)
}

func draftButton(class, label string, f state.Field) *m.Node {
	return draftControl(button(class, label, EditDraft), f)
}
