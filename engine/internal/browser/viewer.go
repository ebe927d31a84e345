package browser

import (
	"cmp"
	"slices"

	"github.com/mimescope/mimescope/engine/internal/outcome"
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

// ShowsPage reports whether the response becomes a page whose scripts nothing has stopped so far.
func (vs Viewers) ShowsPage(s *rules.State) bool { return !s.Sandboxed && vs.For(s).Outcome.IsPage() }

// Show is the Do of the rule that gives the outcome.
func (vs Viewers) Show(s *rules.State) {
	v := vs.For(s)
	s.Step.Set("outcome", string(v.Outcome))
	v.Open(s)
}

// Open gives the response to the viewer, and tells why.
func (v *Viewer) Open(s *rules.State) {
	if s.Tracing() {
		answer, explain := outcome.Words(v.Outcome)
		s.Step.Answered(trace.Info, cmp.Or(v.Answer, answer)).
			Explain(cause.Clause{Text: cmp.Or(v.Explain, explain), Type: s.Type}.String()).Departure = v.Departure
	}
	if v.Because != "" {
		s.Because(v.Because)
	}
	if v.Becomes != "" && v.Becomes != s.Type {
		s.Type = v.Becomes
		s.Step.Set(trace.ComputedType, s.Type)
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
