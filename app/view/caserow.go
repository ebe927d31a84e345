package view

import (
	"cmp"
	"strconv"
	"strings"

	m "github.com/mimescope/mimescope/app/markup"
	"github.com/mimescope/mimescope/app/state"
	"github.com/mimescope/mimescope/engine/model"
	"github.com/mimescope/mimescope/internal/phrase"
	"github.com/mimescope/mimescope/internal/pick"
	"github.com/mimescope/mimescope/internal/verdict"
)

// The actions on one saved case. Their argument is its id, but for SearchTag.
const (
	OpenCase      m.Action = "open-case"
	EditCase      m.Action = "edit-case"
	DuplicateCase m.Action = "duplicate-case"
	DeleteCase    m.Action = "delete-case"
	SearchTag     m.Action = "search-tag"
	// StayOnCases keeps a click among a row's tools from opening the row.
	StayOnCases m.Action = "stay"
)

type caseRow struct {
	Entry *state.Entry
	Place int
}

func (r caseRow) Render() *m.Node {
	const mostTags = 12
	e, title, copyMenu := r.Entry, state.Shortened(r.Entry.Title, 200), "copy-case-"+strconv.Itoa(r.Place)
	facts := pick.If(e.BodyMissing, "Body not known", phrase.Count(e.Size, "byte")) + " · " + profileName(e.Answer.Result.Profile)
	if !e.Created.IsZero() {
		facts += " · " + e.Created.Local().Format("2 Jan 2006, 15:04")
	}
	tool := func(label string, action m.Action, hook string) *m.Node {
		return button("small", label, action).Arg(e.ID).Label(label + " " + title).TestID(hook)
	}
	return m.El("li", "case-row",
		m.Div("case-name",
			button("link", title, OpenCase).Arg(e.ID),
			m.If(e.Notes != "", m.P("case-notes", state.Shortened(e.Notes, 300))),
			m.Div("case-facts", hint(facts), m.Map(e.Tags[:min(len(e.Tags), mostTags)], func(tag string) *m.Node {
				return m.If(strings.TrimSpace(tag) != "", button("chip", state.Shortened(tag, 40), SearchTag).Arg(tag).Title("Show the cases with this tag"))
			})),
		),
		caseVerdict(e.Answer, e.Expect),
		m.Div("case-tools",
			tool("Edit", EditCase, "rename-case"),
			tool("Duplicate", DuplicateCase, "duplicate-case"),
			menuButton(copyMenu, "Copy as").Class("small").TestID("copy-as"), menu(copyMenu, copyItems(copyMenu, e.ID)),
			tool("Delete", DeleteCase, "delete-case"),
		).On("click", StayOnCases),
	).TestID("case-row").On("click", OpenCase).Arg(e.ID)
}

func caseVerdict(a verdict.Answer, expect model.Expectation) *m.Node {
	return m.Div("case-verdict "+string(a.Level), codeWord(a.Type()), m.El("p", "hint", sign(a.Level), m.Text(a.Headline)), expectation(expect, a))
}

// expectation says how an answer stands to what is expected of it.
func expectation(expect model.Expectation, a verdict.Answer) *m.Node {
	if expect.IsZero() {
		return nil
	}
	if a.Meets(expect) {
		return m.P("expectation", "As expected").TestID("expectation")
	}
	wanted := outcomeName(expect.Outcome)
	if expect.Type != nil {
		wanted = state.Shortened(typeName(*expect.Type), 80) + pick.If(wanted != "", " ("+wanted+")", "")
	}
	if script := expect.ScriptCanRun; script != nil && *script != a.Result.ScriptCanRun {
		wanted = pick.If(*script, "able", "unable") + " to run script"
	}
	lead := pick.If(a.Gap != "", "Cannot be checked", "Not as expected")
	return m.P("expectation unmet", lead+": should be "+wanted).TestID("expectation")
}

var outcomeNames = map[model.Outcome]string{
	model.OutcomeHTML: "an HTML page", model.OutcomeXML: "an XML document", model.OutcomeText: "plain text",
	model.OutcomeImage: "an image", model.OutcomeMedia: "audio or video", model.OutcomePDF: "a PDF",
	model.OutcomeDownload: "a download", model.OutcomeError: "a failed navigation",
}

func outcomeName(o model.Outcome) string {
	return cmp.Or(outcomeNames[o], state.Shortened(string(o), 40))
}
