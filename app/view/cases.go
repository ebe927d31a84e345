package view

import (
	"strconv"

	"github.com/mimescope/mimescope/app/library"
	m "github.com/mimescope/mimescope/app/markup"
	"github.com/mimescope/mimescope/app/state"
	"github.com/mimescope/mimescope/engine/model"
	"github.com/mimescope/mimescope/internal/phrase"
	"github.com/mimescope/mimescope/internal/pick"
)

// The actions of the Cases page.
const (
	SearchCases   m.Action = "search-cases"
	ShowAllCases  m.Action = "show-all-cases"
	ToggleUnmet   m.Action = "toggle-unmet"
	TurnCases     m.Action = "turn-cases"
	RerunCases    m.Action = "rerun-cases"
	ExportCases   m.Action = "export-cases"
	ImportCases   m.Action = "import-cases"
	DismissNotice m.Action = "dismiss-notice"
	KeepCases     m.Action = "keep-cases"
	UndoDelete    m.Action = "undo-delete"
)

// The ids of the search box and the list.
const (
	CaseSearchID = "case-search"
	CaseListID   = "case-list"
)

func cases(a *state.App) *m.Node {
	l := &a.Library
	some := l.Count() > 0
	return m.El("main", "page cases",
		m.Div("cases-head",
			m.Div("",
				m.Plain("h1", "Cases"),
				m.P("lead", "The cases that you saved, kept in this browser only."),
			),
			m.Div("cases-tools",
				m.If(len(l.Deleted) > 0 && a.Toast.Offer != state.OfferUndo, button("", "Undo delete", UndoDelete).TestID("undo")),
				m.If(some, button("", "Rerun all", RerunCases).TestID("rerun-cases").Title("Check every case against its expected result")),
				fileButton("Import", "import-cases", ImportCases, true),
				m.If(some, button("", "Export all", ExportCases).TestID("export-cases")),
			),
		),
		m.If(l.Unavailable != "", problem(l.Unavailable).Role("alert")),
		m.If(some && l.Expires, problem("Safari, and every browser on an iPhone or iPad, can delete these cases after seven days without a visit to this site.",
			button("small", "Export them", ExportCases)).TestID("expiring")),
		unreadableCases(l.Unreadable()),
		m.Div("cases-news", progress(l.Transfer), notice(l.Notice), rerunResult(l)).Role("status"),
		m.If(l.Loaded && l.Unavailable == "" && !some, m.Div("card empty",
			m.Plain("h2", "No saved cases yet"),
			m.El("p", "", m.Text("Set up a response in the "), pageLink(a.Root, state.PagePlayground, "playground"), m.Text(" and press Save case, or drop an exported file here.")),
		)),
		m.If(some, caseFilters(l)),
		m.If(some && l.Matches() == 0, m.Div("card empty",
			m.Plain("h2", "No case matches"),
			button("link", "Show all cases", ShowAllCases),
		)),
		m.If(l.Matches() > 0, m.El("ul", "card case-list", m.Each(l.Rows(), func(i int, e *state.Entry) *m.Node {
			return m.Memo(caseRow{e, i})
		})).ID(CaseListID).Attr("tabindex", "-1").Label("Saved cases")),
		m.If(l.Matches() > state.PageRows, pager(l)),
		m.If(some && !l.Expires, keeping(l.Keeping)),
	)
}

func caseFilters(l *state.Library) *m.Node {
	count := phrase.Count(l.Count(), "case")
	if l.Matches() < l.Count() {
		count = phrase.Thousands(l.Matches()) + " of " + count
	}
	if l.Reading.Label != "" {
		count = l.Reading.Label + " " + phrase.Thousands(l.Reading.Done) + " of " + phrase.Thousands(l.Reading.Total) + "…"
	}
	return m.Div("case-filters",
		textInput("input", CaseSearchID, l.Query, SearchCases).Attr("type", "search").
			Label("Search the cases").Attr("placeholder", "Search names, notes, tags, paths and types"),
		m.If(l.Unmet > 0 || l.OnlyUnmet, check(checkInput("only-unmet", l.OnlyUnmet, ToggleUnmet), "Only those not as expected ("+phrase.Thousands(l.Unmet)+")")),
		m.P("hint", count).TestID("case-count").Role("status").Aria("busy", l.Reading.Label != ""),
	)
}

func progress(p state.Progress) *m.Node {
	bar := m.El("progress", "").Label(p.Label)
	if p.Total > 0 {
		bar.Attr("max", strconv.Itoa(p.Total)).Attr("value", strconv.Itoa(p.Done))
	}
	return m.If(p.Label != "", m.Div("notice unknown", m.P("", p.Label+"…"), bar))
}

func notice(n state.Toast) *m.Node {
	return m.If(n.Text != "", m.Div("notice", m.P("", n.Text).TestID("case-notice"), closeButton(DismissNotice)).Class(pick.If(n.Failed, "danger", "unknown")))
}

func rerunResult(l *state.Library) *m.Node {
	if !l.Reran || l.Reading.Label != "" || l.Count() == 0 {
		return nil
	}
	var counts phrase.Parts
	level, rest := pick.If(l.Unmet > 0, model.LevelDanger, model.LevelCalm), l.Count()-l.Met-l.Unmet
	counts.AddIf(l.Unmet > 0, phrase.Thousands(l.Unmet)+" not as expected")
	counts = append(counts, phrase.Thousands(l.Met)+" as expected")
	counts.AddIf(rest > 0, phrase.Thousands(rest)+" with no expected result")
	text := "Reran " + phrase.Count(l.Count(), "case") + ": " + phrase.List(counts, "and") + "."
	if l.Met+l.Unmet == 0 {
		level, text = model.LevelUnknown, "No case has an expected result to check yet. Press Edit on a case to give it one."
	}
	return m.Div("notice "+string(level), m.P("", text).TestID("rerun-result"), closeButton(DismissNotice))
}

func unreadableCases(entries []*state.Entry) *m.Node {
	const most = 3
	return m.Div("cases-news",
		m.Map(entries[:min(len(entries), most)], func(e *state.Entry) *m.Node {
			newer := library.IsNewer(e.Err)
			lead := pick.If(newer, "One saved case cannot be shown: ", "One saved case is damaged: ")
			return problem(lead+e.Err.Error()+". It is left as it is, and harms no other.",
				m.If(!newer, button("small", "Delete it", DeleteCase).Arg(e.ID))).TestID("unreadable-case")
		}),
		m.If(len(entries) > most, hint(phrase.Thousands(len(entries)-most)+" more cannot be shown either.")),
	)
}

func pager(l *state.Library) *m.Node {
	last := l.First + len(l.Rows())
	return m.El("nav", "pager",
		button("small", "← Newer", TurnCases).Arg("-1").Aria("disabled", l.First == 0),
		m.Span("hint", phrase.Thousands(l.First+1)+"–"+phrase.Thousands(last)+" of "+phrase.Thousands(l.Matches())).TestID("case-range"),
		button("small", "Older →", TurnCases).Arg("1").Aria("disabled", last == l.Matches()).TestID("older-cases"),
	).Label("Pages of cases")
}

func keeping(k state.Keeping) *m.Node {
	text := "The browser may clear these cases when space runs short, so export those that matter. "
	switch k {
	case state.KeepingPromised:
		text = "The browser has promised to keep these cases until you clear this site's data."
	case state.KeepingRefused:
		text = "The browser declined to keep these cases for good. It may clear them when space runs short, so export those that matter."
	}
	return m.El("p", "hint", m.Text(text),
		m.If(k == state.KeepingNotAsked, button("link", "Ask it to keep them", KeepCases).TestID("keep-cases")),
	).TestID("keeping").Role("status")
}

func dropHint(a *state.App) string {
	switch {
	case a.Page == state.PageCases:
		return "Drop a case file to import it"
	case a.Page == state.PageLessons && a.Desk != nil:
		return "Drop it here to open it"
	case a.Page == state.PageUploads:
		return RouteTakesNoFile
	}
	return "Drop the file to see what a browser makes of it"
}
