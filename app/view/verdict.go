package view

import (
	"cmp"

	m "github.com/mimescope/mimescope/app/markup"
	"github.com/mimescope/mimescope/app/state"
	"github.com/mimescope/mimescope/engine/model"
)

// levelSigns tell the levels apart without colour.
var levelSigns = map[model.Level]string{model.LevelDanger: "▲", model.LevelCaution: "●", model.LevelCalm: "✓", model.LevelUnknown: "?"}

func verdict(b *state.Bench) *m.Node {
	result := b.Trace.Result
	level, essence, headline, cause := result.Level(), typeName(result.Type), result.Headline(), m.Sentence(result.Cause.String())
	if b.Fault() != "" {
		level, essence, headline = model.LevelUnknown, "—", "No verdict until the response can be read"
		cause = m.Text(capitalized(b.Fault()))
	}
	return m.El("section", "verdict "+string(level),
		m.Div("verdict-text",
			m.El("p", "verdict-type", m.Text(essence)).TestID("verdict-type"),
			m.Div("verdict-words",
				m.El("p", "verdict-headline", sign(level), m.Text(headline)).TestID("verdict-headline"),
				m.El("p", "", cause).TestID("verdict-cause"),
			),
		).Attr("role", "status"),
	).Label("Verdict")
}

func sign(level model.Level) *m.Node { return m.Span("sign", levelSigns[level]).Aria("hidden", true) }

func typeName(essence string) string { return cmp.Or(model.Visible(essence), "no type") }
