package view

import (
	"strconv"

	m "github.com/mimescope/mimescope/app/markup"
	"github.com/mimescope/mimescope/app/state"
	"github.com/mimescope/mimescope/engine/model"
	"github.com/mimescope/mimescope/engine/recipe"
	"github.com/mimescope/mimescope/engine/review"
	"github.com/mimescope/mimescope/internal/ascii"
	"github.com/mimescope/mimescope/internal/pick"
)

// The actions of a fix. ApplyFix takes its index.
const (
	ApplyFix m.Action = "apply-fix"
	UndoFix  m.Action = "undo-fix"
)

// fixes draws the best fix in full and the others folded, or the one that was applied. It is nil if there is neither.
func fixes(remedy review.Remedy, applied *state.AppliedFix, server recipe.Server) *m.Node {
	if applied != nil {
		return card("answer-card", "The fix", button("small", "Undo", UndoFix),
			m.Div("answer-item", m.Plain("h3", "✓ Applied: "+lowered(applied.Fix.Label)), fixText(applied.Fix),
				serverSetup(applied.Fix.Snippets, server), effects(applied.Fix)),
		).TestID("fixes")
	}
	return m.If(len(remedy.Fixes) > 0, card("answer-card", "The fix", nil,
		advice(remedy),
		m.Each(remedy.Fixes, func(i int, fix review.Fix) *m.Node {
			apply := button("small", "Apply and compare", ApplyFix).ClassIf(i == 0, "primary").Index(i).Label("Apply and compare: " + fix.Label)
			return offeredFix(i == 0, fix.Label, fixText(fix), apply, serverSetup(fix.Snippets, server))
		}),
	).TestID("fixes"))
}

// offeredFix is the best fix in full, or another one folded.
func offeredFix(best bool, label string, content ...*m.Node) *m.Node {
	if best {
		return m.Div("answer-item", m.Plain("h3", label)).Add(content...).TestID("fix")
	}
	return details("other-fix", "Or "+lowered(label), m.Div("answer-item", content...)).TestID("fix")
}

func advice(remedy review.Remedy) *m.Node {
	return m.If(remedy.Advice != "", m.Prose("explanation", remedy.Advice).TestID("advice"))
}

func fixText(fix review.Fix) *m.Node {
	return m.Group(
		m.Prose("explanation", fix.Summary),
		m.Div("changes", m.Map(fix.Changes, func(change recipe.Change) *m.Node { return m.P("", change.String()) })),
	)
}

// effects compares before with after in each profile that has rules for the case, with the earlier rules folded.
func effects(fix review.Fix) *m.Node {
	cell := func(result model.Result, exposed bool) *m.Node {
		return m.El("td", "", outcomeWords(result), m.If(exposed && !result.ScriptCanRun, hint("another body could run script")))
	}
	current, earlier := m.El("tbody", ""), m.El("tbody", "")
	for _, e := range fix.Effects {
		profile := profileInfos[e.After.Profile]
		rows := pick.If(profile.Historical, earlier, current)
		if e.After.Outcome != model.OutcomeUnknown && profile.Kind != model.KindServer {
			rows.Add(m.El("tr", "", rowHead(profileName(profile.ID)), cell(e.Before, e.ExposedBefore), cell(e.After, e.ExposedAfter)))
		}
	}
	table := func(rows *m.Node) *m.Node {
		return m.El("table", "grid effects", tableHead("Rules", "Before", "After"), rows)
	}
	return m.Div("whole", table(current), folded("Earlier rules", len(earlier.Children), table(earlier))).TestID("effects")
}

// folded hides some rows behind their title and their count. It is nil if there are none.
func folded(title string, count int, rows *m.Node) *m.Node {
	return m.If(count > 0, details("folded", title+" ("+strconv.Itoa(count)+")", rows))
}

func tableHead(titles ...string) *m.Node {
	return m.El("thead", "", m.El("tr", "", m.Map(titles, columnHead)))
}

func columnHead(title string) *m.Node { return m.Plain("th", title).Attr("scope", "col") }

func rowHead(title string) *m.Node { return m.Plain("th", title).Attr("scope", "row") }

// lowered continues a sentence with a label that starts with an ASCII word.
func lowered(label string) string { return ascii.Lower(label[:1]) + label[1:] }
