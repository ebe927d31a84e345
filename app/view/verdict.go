package view

import (
	"cmp"

	m "github.com/mimescope/mimescope/app/markup"
	"github.com/mimescope/mimescope/app/state"
	"github.com/mimescope/mimescope/engine/model"
)

// levelSigns tell the levels apart without colour.
var levelSigns = map[model.Level]string{model.LevelDanger: "▲", model.LevelCaution: "●", model.LevelCalm: "✓", model.LevelUnknown: "?"}

// verdict draws the result, with any tools beside it.
func verdict(b *state.Bench, tools ...*m.Node) *m.Node {
	result := b.Trace.Result
	level, essence, headline, cause := result.Level(), typeName(result.Type), result.Headline(), m.Sentence(result.Cause.String())
	frame := level
	if b.Caveat != "" || b.Warning.Sentence != "" && level == model.LevelCalm {
		frame = model.LevelCaution // a green banner would reassure where a real browser does not
	}
	if b.Fault() != "" {
		frame, level, essence, headline = model.LevelUnknown, model.LevelUnknown, "—", "No verdict until the response can be read"
		cause = m.Text(capitalized(b.Fault()))
	}
	return m.El("section", "verdict "+string(frame),
		m.Div("verdict-text",
			m.El("p", "verdict-type", m.Text(essence)).ClassIf(len(essence) > 17, "long").TestID("verdict-type"),
			m.Div("verdict-words",
				m.El("p", "verdict-headline", sign(level), m.Text(headline)).TestID("verdict-headline"),
				m.El("p", "", cause).TestID("verdict-cause"),
				riskier(b),
				caveat(b),
			),
		).Attr("role", "status"),
		m.Group(tools...),
	).Label("Verdict")
}

// riskier warns of the real browsers in which the case is more dangerous.
func riskier(b *state.Bench) *m.Node {
	return m.If(b.Warning.Sentence != "" && b.Fault() == "", m.El("p", "riskier", sign(model.LevelDanger), m.Sentence(b.Warning.Sentence)).TestID("riskier"))
}

func caveat(b *state.Bench) *m.Node {
	return m.If(b.Caveat != "" && b.Fault() == "", m.El("p", "caveat", m.Sentence(b.Caveat)).TestID("caveat"))
}

func sign(level model.Level) *m.Node { return m.Span("sign", levelSigns[level]).Aria("hidden", true) }

func typeName(essence string) string { return cmp.Or(model.Visible(essence), "no type") }
