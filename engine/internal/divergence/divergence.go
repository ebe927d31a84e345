// Package divergence finds where two runs of one case diverge. It knows no profile: it works from the steps' topics,
// answers and marks, and from the clauses that they add to a result's cause.
//
// It works back from the results. Two profiles differ in many steps that change nothing, so only the steps that
// steered a run to its result are held against the other run.
package divergence

import (
	"cmp"
	"slices"

	"github.com/mimescope/mimescope/engine/model"
	"github.com/mimescope/mimescope/engine/trace"
)

// pair is a step of each run.
type pair struct{ a, b point }

// runs is the two runs, in the caller's order.
type runs struct{ a, b *run }

// Find gives the first decision that bears on the difference between two results, or the deciding steps if the
// results are alike: its position in each trace, and a sentence on what happens there.
func Find(a, b Side) (inA, inB trace.Position, why string) {
	at, why := runs{newRun(a), newRun(b)}.find()
	return at.a.at, at.b.at, why
}

func (r runs) find() (pair, string) {
	a, b := r.a.Trace.Result, r.b.Trace.Result
	deciding := pair{r.a.find(r.a.Trace.Deciding), r.b.find(r.b.Trace.Deciding)}
	switch {
	case a.Alike(b):
		return deciding, r.agreement()
	case r.a.silent() || r.b.silent():
		return deciding, r.contrast(r.a.summary(), r.b.summary())
	case a.Type == b.Type || r.a.stopped() || r.b.stopped():
		return r.afterType()
	}
	if at, ok := r.conflict(); ok {
		return r.explain(r.origin(at))
	}
	return r.separateWays()
}

// silent reports whether the profile has no rules at all for the case.
func (r *run) silent() bool {
	return r.Trace.Result.Outcome == model.OutcomeUnknown && r.Trace.Result.Type == "" && r.last().Because != ""
}

// stopped reports whether the run ended before it came to a type.
func (r *run) stopped() bool {
	return r.Trace.Result.Type == "" && r.last().Because != "" && !slices.ContainsFunc(r.steps, setsType)
}

// conflict finds a question on which the runs disagree and that steered one of them. One on the body comes first:
// both runs got as far as asking it, so no earlier difference matters.
func (r runs) conflict() (pair, bool) {
	var conflicts []pair
	for _, p := range r.a.turns() {
		if other := r.b.asked(p.Topic); disagree(p, other) && r.a.asked(p.Topic).Tone == p.Tone {
			conflicts = append(conflicts, pair{p, other})
		}
	}
	for _, p := range r.b.turns() {
		if other := r.a.asked(p.Topic); disagree(p, other) && r.b.asked(p.Topic).Tone == p.Tone {
			conflicts = append(conflicts, pair{other, p})
		}
	}
	if slices.ContainsFunc(conflicts, pair.readsBody) {
		conflicts = slices.DeleteFunc(conflicts, func(at pair) bool { return !at.readsBody() })
	}
	if len(conflicts) == 0 {
		return pair{}, false
	}
	return slices.MinFunc(conflicts, func(x, y pair) int { return cmp.Compare(x.a.index+x.b.index, y.a.index+y.b.index) }), true
}

func (at pair) readsBody() bool { return readsBody(at.a) && readsBody(at.b) }

func disagree(a, b point) bool {
	return a.Step != nil && b.Step != nil && a.Tone != b.Tone && a.Tone != trace.Info && b.Tone != trace.Info
}

// origin follows a disagreement about the headers back to the step that read them differently, if there is one.
func (r runs) origin(at pair) pair {
	if at.readsBody() {
		return at
	}
	from := source(at.a.Topic)
	earlier := pair{r.a.asked(from), r.b.asked(from)}
	if from == trace.TopicNoSniff && disagree(earlier.a, earlier.b) && (r.a.NoSniffMatters || r.b.NoSniffMatters) {
		return earlier
	}
	if labels, differ := r.labels(); differ {
		return labels
	}
	if from == trace.TopicApacheLabel && disagree(earlier.a, earlier.b) {
		return earlier
	}
	return at
}

// labels returns the steps that found the supplied type, and whether they found different ones.
func (r runs) labels() (at pair, differ bool) {
	at = pair{r.a.asked(trace.TopicLabel), r.b.asked(trace.TopicLabel)}
	return at, at.a.Step != nil && at.b.Step != nil && at.a.Supplied != at.b.Supplied
}

// separateWays is the divergence of runs that disagree on no question, because each asks its own.
func (r runs) separateWays() (pair, string) {
	settled := pair{r.a.settled, r.b.settled}
	if settled.readsBody() && settled.a.Topic == settled.b.Topic && settled.a.Topic != "" {
		return settled, r.naming(settled)
	}
	if labels, differ := r.labels(); differ && !settled.readsBody() {
		return r.explain(labels)
	}
	a, b := r.a.ownTurns(r.b), r.b.ownTurns(r.a)
	return pair{a[0], b[0]}, r.contrast(r.a.untried(r.b)+r.a.story(a), r.b.untried(r.a)+r.b.story(b))
}

// ownTurns lists the run's turns after the last that the other run shares. The settling step is always among them.
func (r *run) ownTurns(other *run) []point {
	turns := r.turns()
	for i := len(turns) - 2; i >= 0; i-- {
		if other.shares(turns[i]) {
			return turns[i+1:]
		}
	}
	return turns
}

// afterType is the divergence of runs that differ in what follows from the type.
func (r runs) afterType() (pair, string) {
	at := pair{r.a.ending(), r.b.ending()}
	if other := r.b.asked(at.a.Topic); disagree(at.a, other) && at.b.Because == "" {
		at.b = other
	} else if other := r.a.asked(at.b.Topic); disagree(at.b, other) && at.a.Because == "" {
		at.a = other
	}
	if disagree(at.a, at.b) && at.a.Topic == at.b.Topic {
		if origin := r.origin(at); origin != at {
			return r.explain(origin)
		}
	}
	return at, r.consequences(at)
}

// ending is the step that settled what follows: the deciding step if that comes after the type, or else the last.
func (r *run) ending() point {
	if deciding := r.find(r.Trace.Deciding); deciding.index > r.settled.index || !setsType(deciding) && !readsBody(deciding) && deciding.Topic == "" {
		return deciding
	}
	return r.last()
}
