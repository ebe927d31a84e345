package browser

import (
	"cmp"
	"slices"

	"github.com/mimescope/mimescope/engine/internal/rules"
	"github.com/mimescope/mimescope/engine/model"
	"github.com/mimescope/mimescope/engine/trace"
	"github.com/mimescope/mimescope/internal/cause"
)

// Viewer is one line of a browser's map from type to outcome.
type Viewer struct {
	// Takes is nil in the last line, which takes whatever is left.
	Takes   func(*rules.State) bool
	Outcome model.Outcome
	// Answer is given only where the outcome's usual one would not do.
	Answer string
	// Explain is given only where the outcome's usual explanation would not do.
	Explain string
	// Because is a clause of cause, for an outcome that the type alone would not lead one to expect.
	Because, Departure string
	// Becomes is the type that the document reports, where that is another.
	Becomes string
	// BodyDropped says that the page is built without the body, whose scripts therefore never run.
	BodyDropped bool
}

var usualWords = map[model.Outcome]struct{ answer, explain string }{
	model.OutcomeHTML:     {"a page", "{type} is built as a page, which has the rights of the site that served it."},
	model.OutcomeXML:      {"an XML document", "{type} is built as an XML document, which can hold XHTML or SVG elements, scripts among them."},
	model.OutcomePDF:      {"the PDF viewer", "{type} opens in a viewer. A PDF can hold script of its own, but that does not run as part of the site."},
	model.OutcomeImage:    {"an image", "{type} is shown as an image, or as a broken one if the bytes do not decode."},
	model.OutcomeMedia:    {"a player", "{type} opens in the browser's player."},
	model.OutcomeText:     {"plain text", "{type} is shown character by character. Markup in it stays text."},
	model.OutcomeDownload: {answer: "a download"},
	model.OutcomeError:    {answer: "no document"},
}

// Viewers is a map from type to outcome, in which the first line that takes a response decides.
type Viewers []Viewer

// For is the line that decides.
func (vs Viewers) For(s *rules.State) *Viewer {
	i := 0
	for vs[i].Takes != nil && !vs[i].Takes(s) {
		i++
	}
	return &vs[i]
}

// Open gives the response to the viewer, and tells why.
func (v *Viewer) Open(s *rules.State) {
	if s.Tracing() {
		usual := usualWords[v.Outcome]
		s.Step.Answered(trace.Info, cmp.Or(v.Answer, usual.answer)).
			Explain(cause.Clause{Text: cmp.Or(v.Explain, usual.explain), Type: s.Type}.String()).Departure = v.Departure
	}
	if v.Because != "" {
		s.BecauseOf(cause.Clause{Text: v.Because, Type: s.Type})
	}
	if v.Becomes != "" && v.Becomes != s.Type {
		s.Type = v.Becomes
		s.Step.Set("computed type", s.Type)
	}
	s.Outcome, s.Sandboxed = v.Outcome, s.Sandboxed || v.BodyDropped
}

// Typed asks a question of the computed type.
func Typed(test func(essence string) bool) func(*rules.State) bool {
	return func(s *rules.State) bool { return test(s.Type) }
}

// OneOf asks whether the computed type is among some.
func OneOf(essences ...string) func(*rules.State) bool {
	return func(s *rules.State) bool { return slices.Contains(essences, s.Type) }
}
