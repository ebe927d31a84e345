package divergence

import (
	"slices"
	"strings"

	"github.com/mimescope/mimescope/engine/model"
	"github.com/mimescope/mimescope/engine/trace"
)

// Side is one of the two runs.
type Side struct {
	// Name names the profile in a sentence.
	Name  string
	Trace *trace.Trace
	// NoSniffMatters says that the result would be another without the X-Content-Type-Options header.
	NoSniffMatters bool
}

// run is a Side with its steps in one list, folds opened.
type run struct {
	Side
	steps []point
	// settled is the step that gave the type its last value, or that last spoke of it.
	settled point
}

// point is a step with its place. The zero point is no step.
type point struct {
	*trace.Step
	at    trace.Position
	index int
}

func newRun(side Side) *run {
	r := &run{Side: side}
	for at, step := range side.Trace.All() {
		r.steps = append(r.steps, point{step, at, len(r.steps)})
	}
	r.settled = r.last()
	typed := false
	for _, p := range r.steps {
		if typed && follows(p.Topic) {
			break
		}
		if setsType(p) || p.Because != "" {
			r.settled, typed = p, typed || setsType(p)
		}
	}
	return r
}

// last is the step that gave the outcome. Those that follow it only find out more.
func (r *run) last() point {
	for _, p := range slices.Backward(r.steps) {
		if p.Topic == trace.TopicOutcome && r.Trace.Result.Outcome != model.OutcomeUnknown {
			return p
		}
	}
	return r.find(trace.Position{Step: len(r.Trace.Steps)})
}

func (r *run) find(at trace.Position) point {
	return r.steps[slices.IndexFunc(r.steps, func(p point) bool { return p.at == at })]
}

// asked returns the run's step on a topic: the one that says yes, if there are several, or else the last.
func (r *run) asked(topic trace.Topic) (found point) {
	for _, p := range r.steps {
		if topic != "" && p.Topic == topic && (found.Step == nil || found.Tone != trace.Yes) {
			found = p
		}
	}
	return found
}

// turns lists the steps that steered the run to its type: those that add to the cause, those that open the branch in
// which the type is settled, and the settling step. nosniff's steps count only where it changes the result.
func (r *run) turns() []point {
	turns, depth := []point{r.settled}, r.settled.Depth
	for _, p := range slices.Backward(r.steps[:r.settled.index]) {
		opens := p.at.Part == 0 && p.Depth < depth
		if opens {
			depth = p.Depth
		}
		idle := p.Topic == trace.TopicLabel || source(p.Topic) == trace.TopicNoSniff && !r.NoSniffMatters
		if !idle && (p.Because != "" || opens && p.Topic != "") {
			turns = append(turns, p)
		}
	}
	slices.Reverse(turns)
	return turns
}

// causeOf returns the step, or the one just ahead of it if that is the profile's own and gave the reason for its answer.
func (r *run) causeOf(p point) point {
	if p.index > 0 && p.Because == "" {
		if before := r.steps[p.index-1]; before.Because != "" && before.Topic == "" && before.Depth == p.Depth {
			return before
		}
	}
	return p
}

// shares reports whether the run asks what a step of the other asks, and answers alike.
func (r *run) shares(p point) bool {
	same := r.asked(p.Topic)
	return same.Step != nil && same.Tone == p.Tone
}

func setsType(p point) bool {
	return slices.ContainsFunc(p.Vars, func(v trace.Var) bool { return v.Name == trace.ComputedType })
}

func isSignature(p point) bool { return p.Signature != "" }

// readsBody reports whether the step asks about the body, not about the headers.
func readsBody(p point) bool {
	return p.Topic == trace.TopicBinary || isSignature(p) ||
		slices.ContainsFunc(p.Marks, func(m trace.Mark) bool { return m.Header == trace.InBody })
}

// follows reports whether the topic is about what follows from a type, not about which type it is.
func follows(topic trace.Topic) bool {
	return topic == trace.TopicBlocking || topic == trace.TopicAttachment || topic == trace.TopicSandbox || topic == trace.TopicOutcome ||
		strings.HasPrefix(string(topic), string(trace.TopicPolicy))
}

// source is the earlier decision whose answer a topic acts on, beyond the label, if there is one.
func source(topic trace.Topic) trace.Topic {
	switch topic {
	case trace.TopicNoSniff, trace.TopicKeepLabel, trace.TopicScriptable, trace.TopicBlocking:
		return trace.TopicNoSniff
	case trace.TopicTextOrBinary:
		return trace.TopicApacheLabel
	}
	return ""
}
