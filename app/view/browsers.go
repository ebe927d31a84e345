package view

import (
	"slices"

	m "github.com/mimescope/mimescope/app/markup"
	"github.com/mimescope/mimescope/app/state"
	"github.com/mimescope/mimescope/engine/model"
	"github.com/mimescope/mimescope/internal/browsername"
	"github.com/mimescope/mimescope/internal/lists"
	"github.com/mimescope/mimescope/internal/phrase"
	"github.com/mimescope/mimescope/internal/pick"
)

// The actions of the line on browsers. CompareWith opens the profile in its argument next to the selected one.
const (
	ListRules   m.Action = "list-rules"
	CompareWith m.Action = "compare"
)

const rulesMenuID = "other-rules"

// The titles of the two groups of profiles.
const (
	currentRules = "Browsers and today's standard"
	otherRules   = "A server and earlier rules"
)

// isCurrent tells a profile of the first group from one of the second.
func isCurrent(p model.ProfileInfo) bool { return !p.Historical && p.Kind != model.KindServer }

// browserLine says whether the verdict holds in the real browsers. Only a difference gets more than a sentence.
type browserLine struct {
	Selected   model.ProfileID
	Agree, Gap bool
	// Downloads keeps the line from being read as one on the names above it, which can differ.
	Downloads bool
	Browsers  []state.BrowserGroup
	Verdicts  []state.Verdict
}

func newBrowserLine(b *state.Bench) browserLine {
	return browserLine{b.Case.Profile, b.BrowsersAgree(), b.Worded.Gap != "", b.Worded.Result.Outcome == model.OutcomeDownload, b.Browsers, b.Verdicts}
}

func (l browserLine) Render() *m.Node {
	said := m.El("p", "browsers-say").TestID("browsers")
	switch {
	case l.Agree && l.Gap:
	case l.Agree:
		said.Add(m.Text(browsername.Of(browsername.All...) + pick.If(l.Downloads, " all download it. ", " all do this. ")))
	default:
		said.Add(m.Text(pick.If(len(l.Browsers) == 1, "Browsers do otherwise:", "Browsers differ:")), m.Map(l.Browsers, l.group))
	}
	return m.Div("browsers",
		said.Add(m.Span("no-safari", browsername.NoSafari+".")),
		menuButton(rulesMenuID, "Compare rules").Class("link").On("click", ListRules).TestID("compare-rules"),
		menu(rulesMenuID, l.tiles(true, currentRules), l.tiles(false, otherRules), m.P("hint menu-foot", l.tally()).TestID("strip-tally")).
			Class("rules-menu").TestID("strip"),
	)
}

// whoseVerdict names the rules behind a verdict that does not hold in every browser, or is "".
func whoseVerdict(b *state.Bench) string {
	switch info := profileInfos[b.Case.Profile]; {
	case b.Fault() != "" || b.BrowsersAgree():
		return ""
	case info.Kind == model.KindStandard && !info.Historical:
		return "by the standard"
	}
	return "in " + profileName(b.Case.Profile)
}

// group leads to a comparison with the first of its browsers that is not the selected one.
func (l browserLine) group(g state.BrowserGroup) *m.Node {
	words := m.Group(m.Text(browsername.Of(g.IDs...)+": "), answerWords(g.Answer))
	at := slices.IndexFunc(g.IDs, func(id model.ProfileID) bool { return id != l.Selected })
	if at < 0 {
		return m.El("span", "browser", words).TestID("browser-group")
	}
	return buttonOf("browser", CompareWith, words).Arg(string(g.IDs[at])).
		Title("Compare the steps with those of " + profileName(g.IDs[at])).TestID("browser-group")
}

func (l browserLine) tiles(current bool, title string) *m.Node {
	return menuGroup(title, m.Map(l.Verdicts, func(v state.Verdict) *m.Node {
		if id := v.Result.Profile; isCurrent(profileInfos[id]) == current {
			return tile(v, id == l.Selected)
		}
		return nil
	}))
}

// tile is one profile's verdict, as a line of the menu.
func tile(v state.Verdict, selected bool) *m.Node {
	id, essence := v.Result.Profile, v.Type()
	if v.Result.Outcome == model.OutcomeUnknown && v.Result.Type == "" {
		essence = "—"
	}
	node := buttonOf("tile "+string(v.Level), pick.If(selected, "", CompareWith),
		m.Span("tile-name", profileName(id)),
		m.El("bdi", "tile-type", m.Text(essence)),
		answerWords(v.Answer),
		m.El("span", "tile-mark", m.If(v.Differs, m.Text("differs")), m.If(selected, m.Text("shown"))),
	).Title(plain(v.Line())).ClassIf(v.Differs, "differs").TestID("tile-" + string(id))
	if selected {
		return node.Aria("current", true).Aria("disabled", true)
	}
	return closesMenu(rulesMenuID, node.Arg(string(id)))
}

func (l browserLine) tally() string {
	differing := lists.Filter(l.Verdicts, func(v state.Verdict) bool { return v.Differs })
	return phrase.Count(len(differing), "difference") + ". Choose any rules to see their steps beside those shown."
}
