package view

import (
	"strconv"
	"strings"

	m "github.com/mimescope/mimescope/app/markup"
	"github.com/mimescope/mimescope/app/state"
	"github.com/mimescope/mimescope/engine/model"
)

// CompareWith opens the profile in its argument next to the selected one, or ends a comparison that it is part of.
const CompareWith m.Action = "compare"

// strip shows every profile's verdict.
type strip struct {
	Verdicts         []state.Verdict
	Selected, Versus model.ProfileID
	// Stale says that the form has a fault, so that the verdicts are not those of what it shows.
	Stale bool
}

func newStrip(b *state.Bench) strip {
	return strip{b.Verdicts, b.Case.Profile, b.Versus.Profile, b.Fault() != ""}
}

func (s strip) Render() *m.Node {
	return card("strip", "The same response under other rules", m.Span("hint", s.tally()).TestID("strip-tally"),
		m.El("ul", "tiles", m.Each(s.Verdicts, func(_ int, v state.Verdict) *m.Node { return m.El("li", "", s.tile(v)) })),
	).TestID("strip")
}

func (s strip) tally() string {
	const invitation = "Choose one to compare the steps."
	ruling, differing := 0, 0
	for _, v := range s.Verdicts {
		switch silent := v.Result.Outcome == model.OutcomeUnknown; {
		case s.Stale:
			return ""
		case v.Result.Profile == s.Selected && silent:
			return invitation
		case v.Differs:
			differing++
			ruling++
		case v.Result.Profile != s.Selected && !silent:
			ruling++
		}
	}
	switch differing {
	case 0:
		return "None differs. " + invitation
	case 1:
		return "1 of " + strconv.Itoa(ruling) + " differs (≠). " + invitation
	}
	return strconv.Itoa(differing) + " of " + strconv.Itoa(ruling) + " differ (≠). " + invitation
}

func (s strip) tile(v state.Verdict) *m.Node {
	id, level, essence, outcome := v.Result.Profile, v.Result.Level(), typeName(v.Result.Type), tileOutcome(v.Result)
	title := essence + ": " + v.Result.Headline()
	if s.Stale {
		level, outcome, title, v.Differs = model.LevelUnknown, "no verdict", "", false
	}
	if s.Stale || level == model.LevelUnknown && v.Result.Type == "" {
		essence = "—"
	}
	top, subtype, _ := strings.Cut(essence, "/")
	tile := m.El("button", "tile "+string(level),
		m.Span("tile-name", v.Name),
		m.El("span", "tile-type", m.El("span", "", m.Text(top), m.If(subtype != "", m.Text("/")), m.El("wbr", ""), m.Text(subtype))),
		m.El("span", "tile-outcome", m.If(level == model.LevelDanger || level == model.LevelCaution, sign(level)), m.Text(outcome)),
		m.If(v.Differs, m.El("span", "tile-mark", m.Span("", "≠").Aria("hidden", true), m.Span("unseen", " (differs)"))),
	).Attr("type", "button").Attr("title", title).ClassIf(v.Differs, "differs").TestID("tile-"+string(id)).On("click", CompareWith).Arg(string(id))
	if id == s.Selected {
		return tile.Aria("current", true).Aria("disabled", s.Versus == "")
	}
	return tile.Aria("pressed", id == s.Versus)
}

var tileOutcomes = map[model.Outcome]string{
	model.OutcomeHTML: "page, no script", model.OutcomeXML: "XML, no script", model.OutcomeText: "shown as text",
	model.OutcomeImage: "shown as image", model.OutcomeMedia: "media player", model.OutcomePDF: "PDF viewer",
	model.OutcomeDownload: "downloaded", model.OutcomeError: "fails to load", model.OutcomeUsed: "accepted",
	model.OutcomeRefused: "refused", model.OutcomeUnknown: "no rules for this",
}

// tileOutcome is a headline in two or three words.
func tileOutcome(r model.Result) string {
	switch {
	case r.Level() == model.LevelDanger:
		return "scripts run"
	case r.Blocked:
		return "blocked"
	}
	return tileOutcomes[r.Outcome]
}
