package view

import (
	"cmp"
	"slices"

	m "github.com/mimescope/mimescope/app/markup"
	"github.com/mimescope/mimescope/app/state"
	"github.com/mimescope/mimescope/engine/model"
	"github.com/mimescope/mimescope/internal/phrase"
	"github.com/mimescope/mimescope/internal/verdict"
)

// levelSigns tell the levels apart without colour. A plain one has neither.
var levelSigns = map[model.Level]string{model.LevelDanger: "▲", model.LevelCaution: "●", model.LevelCalm: "✓", model.LevelUnknown: "?"}

// VerdictID is the id of the playground's verdict.
const VerdictID = "verdict"

// verdictCard draws the result with all its asides.
func verdictCard(b *state.Bench) *m.Node { return verdictFrame(b, b.Worded, "") }

// playgroundVerdict says each thing once: what other browsers do has a line of its own, and the encoding is left to
// the steps unless it matters.
func playgroundVerdict(a *state.App) *m.Node {
	b := &a.Bench
	v := b.Worded
	v.Asides = slices.DeleteFunc(slices.Clone(v.Asides), func(aside verdict.Aside) bool {
		return aside.Kind == verdict.AsideOtherwise || aside.Kind == verdict.AsideEncoding && !b.EncodingMatters()
	})
	return verdictFrame(b, v, VerdictID).Add(m.If(b.Fault() == "", m.Memo(newBrowserLine(b))), gist(a))
}

// verdictFrame draws a verdict, or the reason why the form has none at present. With an id, its headline takes the focus.
func verdictFrame(b *state.Bench, v verdict.Verdict, id string) *m.Node {
	essence, cause := v.Type(), v.Cause()
	if b.Fault() != "" {
		v, essence, cause = verdict.Verdict{}, "—", capitalized(b.Fault())
		v.Level, v.Headline = model.LevelUnknown, "No verdict until there is a response to judge"
		if b.Body.IsDoubted() {
			cause = b.Body.Doubt.Text
		}
	}
	essenceLine := m.P("verdict-type", essence).ClassIf(len(essence) > 17, "long").TestID("verdict-type")
	headline := m.El("p", "verdict-headline", sign(v.Level), m.Text(v.Headline)).TestID("verdict-headline")
	if id != "" {
		headline.ID(id).Attr("tabindex", "-1").Attr("data-rules", whoseVerdict(b))
	}
	if id != "" && v.Result.Type != "" {
		essenceLine.Attr("data-caption", "Treated as")
	}
	return m.El("section", "verdict "+string(v.Level), m.Div("verdict-text",
		essenceLine,
		m.Div("verdict-words", headline, m.Prose("", cause).TestID("verdict-cause"), verdictAsides(v, reading(b.Reading), toEncoding(b.Trace))),
	).Role("status")).Label("Verdict")
}

var asideClasses = map[model.Level]string{model.LevelDanger: "riskier", model.LevelCaution: "caveat", model.LevelPlain: "verdict-note"}

// verdictAsides draws the asides, with any nodes that go on from the one on the encoding.
func verdictAsides(v verdict.Verdict, afterEncoding ...*m.Node) *m.Node {
	return m.Map(v.Asides, func(aside verdict.Aside) *m.Node {
		return m.El("p", asideClasses[aside.Level], m.If(aside.Level == model.LevelDanger, sign(aside.Level)), m.Sentence(aside.Sentence),
			m.If(aside.Kind == verdict.AsideEncoding, m.Group(afterEncoding...)),
		).ClassIf(aside.Kind == verdict.AsideEncoding, "encoding").TestID(string(aside.Kind))
	})
}

func sign(level model.Level) *m.Node {
	return m.If(levelSigns[level] != "", m.Span("sign", levelSigns[level]).Aria("hidden", true))
}

func typeName(essence string) string { return cmp.Or(phrase.Visible(essence), "no type") }
