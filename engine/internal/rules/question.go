package rules

import (
	"github.com/mimescope/mimescope/engine/internal/record"
	"github.com/mimescope/mimescope/engine/trace"
)

// Question is a Probe of one step.
type Question struct {
	Decl *trace.Decl
	// Hits has a body for every way in which Ask can hit.
	Hits []Sample
	// Ask is given a nil step in a plain run. It need not answer the step.
	Ask func(window []byte, step *record.Step) Hit
	// Rare keeps a miss out of the trace.
	Rare bool
	// Misses, if set, reports whether Ask misses on every body that starts with the byte.
	Misses func(first byte) bool
}

// Match implements Probe.
func (q *Question) Match(window []byte, rec *record.Recorder) Hit {
	step := rec.Step(q.Decl)
	hit := q.Ask(window, step)
	if step.Holds(hit.Type != ""); q.Rare && hit.Type == "" {
		rec.DropLast()
	}
	return hit
}

// Samples implements Probe.
func (q *Question) Samples() []Sample { return q.Hits }

// Steps implements Probe.
func (q *Question) Steps() []*trace.Decl { return []*trace.Decl{q.Decl} }

// IsEmpty is the probe that hits on the empty body, with a type that no rule should take as the computed one.
func IsEmpty(decl *trace.Decl) *Question {
	const noContent = "application/x-empty"
	return &Question{
		Decl:   decl,
		Hits:   []Sample{{Name: "an empty body", Type: noContent}},
		Misses: func(byte) bool { return true },
		Ask: func(window []byte, step *record.Step) Hit {
			if len(window) > 0 {
				step.Mark(0, 1, trace.Read)
				return Hit{}
			}
			return Hit{Type: noContent}
		},
	}
}
