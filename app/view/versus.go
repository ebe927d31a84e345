package view

import (
	"slices"
	"strconv"

	m "github.com/mimescope/mimescope/app/markup"
	"github.com/mimescope/mimescope/app/state"
	"github.com/mimescope/mimescope/engine/model"
	"github.com/mimescope/mimescope/engine/trace"
	"github.com/mimescope/mimescope/internal/verdict"
)

// The actions of a comparison. These, and those that move through a trace, act on the side that they are in.
const (
	EndComparison  m.Action = "end-comparison"
	SetSide        m.Action = "side"
	AdoptSide      m.Action = "adopt-side"
	GoToDivergence m.Action = "divergence"
)

const (
	// VersusID is the id of the comparison.
	VersusID = "versus"
	// SideAttribute holds a side's index.
	SideAttribute = "data-side"
	// excerptRows is how many rows of bytes a side shows.
	excerptRows = 2
)

// versus shows two traces next to each other, in place of the verdict and the workspace.
func versus(b *state.Bench) *m.Node {
	v := &b.Versus
	level, title, why := model.LevelUnknown, "These rules agree", m.Sentence(v.Why)
	switch {
	case b.Fault() != "":
		title, why = "No comparison until the response can be read", m.Text(capitalized(b.Fault()))
	case v.Silent:
		title = "One side has no answer for this case"
	case v.Differ:
		level, title = model.LevelCaution, "Where these rules differ"
	}
	return m.El("section", "versus",
		m.Div("versus-head "+string(level),
			m.Div("", m.Plain("h2", title).ID(VerdictID).Attr("tabindex", "-1"), m.El("p", "", why).TestID("versus-why"), m.If(b.Fault() == "", versusAsides(b))).Role("status"),
			button("", "Close", EndComparison).Label("Close the comparison").Title("Key: Escape").TestID("end-comparison"),
		),
		m.Div("sides", m.Each(v.Sides[:], func(i int, s state.Side) *m.Node {
			return m.Memo(side{i, s.Answer, s.Trace, s.At, s.Divergence, s.Unfolded, v.Differ, s.AtStart(), s.AtEnd()})
		})).ClassIf(b.Fault() != "", "stale"),
	).Hook(VersusID).Attr("tabindex", "-1").Label("Two sets of rules, side by side")
}

// versusAsides leaves out what the two sides show for themselves.
func versusAsides(b *state.Bench) *m.Node {
	v := b.Worded
	v.Asides = slices.DeleteFunc(slices.Clone(v.Asides), func(aside verdict.Aside) bool { return aside.Level == model.LevelPlain })
	return verdictAsides(v)
}

type side struct {
	Index                  int
	Answer                 verdict.Answer
	Trace                  *trace.Trace
	At, Divergence         trace.Position
	Unfolded               int
	Differ, AtStart, AtEnd bool
}

func (s side) Render() *m.Node {
	name, index, divergence := profileName(s.Trace.Result.Profile), strconv.Itoa(s.Index), trace.Position{}
	back := "To the decision"
	if s.Differ {
		divergence, back = s.Divergence, "To the difference"
	}
	return m.Div("card side",
		m.Div("side-head",
			deliberate(profileSelect("side-profile-"+index, s.Trace.Result.Profile, SetSide)).Label([]string{"First", "Second"}[s.Index]+" rules"),
			button("small", "Use these rules", AdoptSide).Title("Close the comparison and go on with "+name).TestID("adopt-side"),
		),
		s.verdict(),
		s.excerpt(),
		stepDetail{s.Trace, s.At, masksFolded}.content(),
		m.Div("player",
			button("small", "← Back", StepBack).TestID("side-back").Aria("disabled", s.AtStart),
			button("small", "Next →", StepNext).TestID("side-next").Aria("disabled", s.AtEnd),
			button("small", back, GoToDivergence).TestID("side-parting").Aria("disabled", s.At == s.Divergence),
			m.Span("hint position grow", "Step "+s.At.String()+" of "+strconv.Itoa(len(s.Trace.Steps))).TestID("side-position"),
		),
		outlineList(s.Trace, s.At, s.Unfolded, divergence),
	).Attr(SideAttribute, index).TestID("side-" + index).Role("group").Label(name)
}

func (s side) verdict() *m.Node {
	return briefVerdict(s.Answer.Level, s.Answer.Type(), s.Answer.Headline, []string{"verdict-type", "versus-type"}[s.Index]).
		Title(plain(s.Answer.Cause()))
}

// briefVerdict is a verdict on one line.
func briefVerdict(level model.Level, essence, headline, typeTestID string) *m.Node {
	return m.Div("side-verdict "+string(level),
		m.P("side-type", essence).TestID(typeTestID),
		m.El("p", "side-headline", sign(level), m.Text(headline)),
	)
}

// excerpt shows the few rows of the body around what the step marked.
func (s side) excerpt() *m.Node {
	body, step := s.Trace.Body, s.Trace.At(s.At)
	first := max(min(state.FocusOf(step)/RowBytes, RowCount(body)-excerptRows), 0)
	rows := byteRows(body, first, first+excerptRows, step, state.Cursor{Offset: state.NoByte})
	return m.Div("excerpt", m.If(len(body) == 0, hint("There are no bytes to show."))).Add(rows...).Role("img").Label("The bytes that this step looked at")
}
