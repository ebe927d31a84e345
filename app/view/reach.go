package view

import (
	"slices"
	"strconv"

	m "github.com/mimescope/mimescope/app/markup"
	"github.com/mimescope/mimescope/engine"
	"github.com/mimescope/mimescope/engine/model"
	"github.com/mimescope/mimescope/internal/browsername"
	"github.com/mimescope/mimescope/internal/phrase"
)

// The actions of "What could another body do?". LoadReached takes the indexes of a profile and of its example, as "2 0".
const (
	LoadReached m.Action = "load-reached"
	CopyChain   m.Action = "copy-chain"
)

// reach is nil if no current profile has rules for the case.
func reach(all []engine.Reachable) *m.Node {
	var today []int
	others := m.El("tbody", "")
	for i, r := range all {
		switch {
		case len(r.Examples) == 1 && r.Examples[0].Result.Outcome == model.OutcomeUnknown:
		case i == 0 || isCurrent(profileInfos[r.Profile]):
			today = append(today, i)
		default:
			others.Add(reachRow(profileName(r.Profile), i, r))
		}
	}
	own, current := all[0], alikeRows(all, today)
	return m.If(len(current.Children) > 0, card("answer-card", "What could another body do?", m.Span("hint", profileName(own.Profile)),
		m.Div("answer-item",
			m.El("h3", "", m.Sentence(own.Summary)).TestID("reach-summary"),
			riskierBrowsers(all),
			chain(own.Chain),
		),
		m.Div("answer-item",
			hint("These are all the outcomes that the headers allow. Choose one to load a harmless body that leads to it."),
			m.El("table", "grid reached", current),
			folded(otherRules, len(others.Children), m.El("table", "grid reached", others)),
		),
	).TestID("reach"))
}

// riskierBrowsers keeps the summary for the first profile from reassuring where a real browser can still run script.
func riskierBrowsers(all []engine.Reachable) *m.Node {
	var ids []model.ProfileID
	for _, r := range all {
		if profile := profileInfos[r.Profile]; profile.Kind == model.KindBrowser && r.ScriptCanRun && !all[0].ScriptCanRun {
			ids = append(ids, profile.ID)
		}
	}
	text := "That does not hold in " + browsername.Of(ids...) + ", where some bodies can run script."
	return m.If(ids != nil, m.El("p", "riskier", sign(model.LevelDanger), m.Text(text)).TestID("reach-riskier"))
}

// alikeRows gives the profiles at some indexes one row where their outcomes are the same. Its bodies are the first one's.
func alikeRows(all []engine.Reachable, indexes []int) *m.Node {
	rows := m.El("tbody", "")
	for len(indexes) > 0 {
		at := indexes[0]
		var browsers []model.ProfileID
		var names []string
		indexes = slices.DeleteFunc(indexes, func(i int) bool {
			alike := slices.EqualFunc(all[at].Examples, all[i].Examples, func(a, b engine.Example) bool {
				return a.Unsettled == b.Unsettled && a.Result.Outcome == b.Result.Outcome && a.Result.ScriptCanRun == b.Result.ScriptCanRun && a.Result.Level() == b.Result.Level()
			})
			if id := all[i].Profile; alike && profileInfos[id].Kind == model.KindBrowser {
				browsers = append(browsers, id)
			} else if alike {
				names = append(names, profileName(id))
			}
			return alike
		})
		rows.Add(reachRow(phrase.List(append(names, browsername.Each(browsers)...), "and"), at, all[at]))
	}
	return rows
}

func reachRow(name string, profile int, r engine.Reachable) *m.Node {
	return m.El("tr", "", rowHead(name), m.El("td", "", m.Div("parts",
		m.Each(r.Examples, func(i int, example engine.Example) *m.Node {
			if example.Unsettled {
				return m.El("span", "hint", outcomeWords(example.Result), m.Text(" is not ruled out"))
			}
			return buttonOf("chip", LoadReached, outcomeWords(example.Result)).Arg(strconv.Itoa(profile) + " " + strconv.Itoa(i))
		}))))
}

func chain(citations []engine.Citation) *m.Node {
	return m.If(len(citations) > 0, details("chain", "The "+phrase.Count(len(citations), "rule")+" behind this answer, ready to cite",
		m.El("ol", "", m.Map(citations, func(c engine.Citation) *m.Node {
			return m.El("li", "", m.Sentence(c.Question+" "), m.El("strong", "", m.Sentence(c.Answer)), m.Text(" "),
				m.El("span", "explanation", m.Sentence(c.Explanation+" "), outLink(c.Section.URL, c.Section.Label)))
		})),
		button("small", "Copy as a finding", CopyChain),
	).TestID("chain"))
}
