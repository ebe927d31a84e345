package rules

import (
	"github.com/mimescope/mimescope/engine/internal/record"
	"github.com/mimescope/mimescope/engine/model"
	"github.com/mimescope/mimescope/engine/trace"
	"github.com/mimescope/mimescope/internal/ascii"
	"github.com/mimescope/mimescope/internal/cause"
	"github.com/mimescope/mimescope/internal/iecache"
	"github.com/mimescope/mimescope/internal/pick"
)

const flagCount = 16

// Variables is all that a rule may set, beside the case's headers. Explore follows runs with equal Variables only
// once, so whatever a later rule reads must be here. It stays comparable with ==.
type Variables struct {
	// Label is the essence of the supplied type, or "" when that is undefined.
	Label string
	// Type is the essence of the computed type so far.
	Type string
	// Hit is the latest hit of a Probe.
	Hit Hit
	// NoSniff and Apache are the standard's no-sniff and check-for-apache-bug flags.
	NoSniff, Apache bool
	// Sandboxed keeps the scripts of a page from running.
	Sandboxed bool
	// OpaqueOrigin says that a sandbox gives a page an origin of its own.
	OpaqueOrigin bool
	// BlockedScripts is the ways that a policy closes to any script. NonceScripts says that one with a nonce or hash runs.
	BlockedScripts model.Scripts
	NonceScripts   bool
	// PagePolicy is the policies that the page declares itself, with commas between.
	PagePolicy string
	// Outcome ends the run once it is set, by an Action or by a rule's Do.
	Outcome model.Outcome
	// HeldOutcome is an outcome that is known, but is not to end the run yet.
	HeldOutcome model.Outcome
	// Encoding is the character encoding so far. It is nil but in RunEncoding, which is never explored.
	Encoding *model.Encoding
	// SavedAs is the name of a download so far, and NamedByHeader says that it is from Content-Disposition.
	SavedAs       string
	NamedByHeader bool
	// Cached goes into the result as it is.
	Cached iecache.File
	// Flags are for a profile's own variables, under names that the profile gives them.
	Flags [flagCount]bool
}

// State is one run: its input, its Variables and its recorder.
type State struct {
	// Case has its defaults filled in. It has no Body, which only a Probe may see.
	Case model.Case
	// Rec is nil in a plain run.
	Rec *record.Recorder
	// Step is the step of the current rule, and nil in a plain run.
	Step *record.Step

	Variables

	body    []byte
	window  int
	blocked bool
	named   bool
	// afterwards says that the outcome was set before the current stage began.
	afterwards bool
	cause      model.Cause
	// labelMarks are the header bytes that the supplied type came from.
	labelMarks []trace.Mark
	// explorer answers for the probes in a run that has no body.
	explorer *explorer
}

// Tracing reports whether steps are recorded. Work that only serves their wording belongs behind it.
func (s *State) Tracing() bool { return s.Rec != nil }

// WantsName reports whether the run is to find the name of a download.
func (s *State) WantsName() bool { return s.named || s.Tracing() }

// OverHTTP reports whether the resource has HTTP headers at all.
func (s *State) OverHTTP() bool { return s.Case.Source == model.SourceHTTP }

// Because adds a clause to the result's cause, and makes the current step the deciding one so far. In the text,
// "{label}" stands for the supplied type and "{type}" for the computed type.
func (s *State) Because(text string) {
	s.BecauseOf(cause.Clause{Text: text, Label: s.Label, Type: s.Type})
}

// BecauseOf is Because for a clause that brings its own values.
func (s *State) BecauseOf(clause cause.Clause) {
	s.cause.Add(clause)
	s.Rec.Decided(s.Step)
	if s.Step != nil {
		s.Step.Because = clause.String()
	}
}

// LabelCameFrom notes where in the headers the supplied type stands, for MarkLabel.
func (s *State) LabelCameFrom(header, start, end int) {
	if s.Tracing() {
		s.labelMarks = []trace.Mark{{Header: header, Start: start, End: end}}
	}
}

// MarkLabel marks the supplied type in its header as matching the current step or not, and returns matches.
func (s *State) MarkLabel(matches bool) bool {
	for _, m := range s.labelMarks {
		s.Step.MarkHeader(m.Header, m.Start, m.End, pick.If(matches, trace.Matched, trace.Read))
	}
	return matches
}

// MarkFirst marks the value of a header's first line, and reports whether there is one.
func (s *State) MarkFirst(name string, fate trace.Fate) bool {
	i := s.Case.Headers.First(name)
	if i >= 0 {
		s.Step.MarkHeader(i, 0, len(s.Case.Headers[i].Value), fate)
	}
	return i >= 0
}

// LabelIs makes a rule's If from a test of the supplied type.
func LabelIs(test func(essence string) bool) func(*State) bool {
	return func(s *State) bool { return s.MarkLabel(test(s.Label)) }
}

// LabelEquals is the If that asks for one supplied type.
func LabelEquals(essence string) func(*State) bool {
	return func(s *State) bool { return s.MarkLabel(s.Label == essence) }
}

// Yes is the If of a step that is only taken where its answer is yes.
func Yes(*State) bool { return true }

// No is the If of a step that is only taken where its answer is no.
func No(*State) bool { return false }

// TypeValue is a type as the value of a variable.
func TypeValue(essence string) string {
	if essence == "" {
		return "undefined"
	}
	return ascii.Latin1Text(essence)
}
