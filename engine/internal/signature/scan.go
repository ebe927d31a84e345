package signature

import (
	"github.com/mimescope/mimescope/engine/internal/record"
	"github.com/mimescope/mimescope/engine/internal/rules"
	"github.com/mimescope/mimescope/engine/trace"
	"github.com/mimescope/mimescope/internal/ascii"
)

// scan is what the probes with a loop have in common. One that misses folds into a single line, since most bodies
// are not of its format; one that hits shows its steps.
type scan struct {
	whole  *trace.Decl
	decls  []*trace.Decl
	hit    rules.Hit
	sample rules.Sample
}

func newScan(id, key, format, essence string, section trace.Section, sample string) scan {
	whole := &trace.Decl{ID: id, Topic: trace.Topic("signature." + key), Signature: format, Question: "Is it " + format + "?", Section: section}
	return scan{
		whole:  whole,
		decls:  []*trace.Decl{whole},
		hit:    rules.Hit{Type: essence, Because: "the body starts like " + format},
		sample: rules.Sample{Name: format, Type: essence, Body: []byte(sample)},
	}
}

// declare adds one of the scan's inner steps.
func (s *scan) declare(key, question string, rulings ...trace.Ruling) *trace.Decl {
	decl := &trace.Decl{ID: s.whole.ID + "." + key, Question: question, Section: s.whole.Section, Rulings: rulings}
	s.decls = append(s.decls, decl)
	return decl
}

// conclude gives the scan's result. Its steps begin at index firstStep.
func (s *scan) conclude(found bool, rec *record.Recorder, firstStep int) rules.Hit {
	last := rec.Last()
	if last != nil {
		last.Topic, last.Signature = s.whole.Topic, s.whole.Signature
	}
	if found {
		last.Matches()
		return s.hit
	}
	if fold := rec.Fold(firstStep, s.whole); fold != nil {
		last.Topic, last.Signature = "", ""
		fold.Holds(false).Explain(last.Explanation).Conclusion = last.Conclusion
	} else if last != nil && last.Tone != trace.No {
		// The bytes ran out after a first step that held, and the one step must not read as a hit.
		rec.Step(s.whole).Holds(false).Explain("The available bytes run out before the test can finish.")
		last.Topic, last.Signature = "", ""
	}
	return rules.Hit{}
}

// Samples implements rules.Probe.
func (s *scan) Samples() []rules.Sample { return []rules.Sample{s.sample} }

// Steps implements rules.Probe.
func (s *scan) Steps() []*trace.Decl { return s.decls }

// finderIf is the probe's Finder if it can hit, and otherwise none.
func finderIf(canHit bool, probe rules.Probe) rules.Finder {
	if canHit {
		return rules.FinderOf(probe)
	}
	return nil
}

// holdsAt is ascii.Holds, and shows the comparison in the step.
func holdsAt(window []byte, at int, want string, step *record.Step) bool {
	holds := ascii.Holds(window, at, want)
	if step != nil {
		row := Row{Pattern: Exact(want)}
		at = min(at, len(window))
		agreed := row.agreed(window, at)
		step.Holds(holds).Mark(at, at+agreed, trace.Matched).Columns = columns(&row, window, at, agreed)
		if !holds {
			step.Mark(at+agreed, min(at+agreed+1, len(window)), trace.Failed)
		}
	}
	return holds
}
