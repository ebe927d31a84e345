package state

import (
	"github.com/mimescope/mimescope/engine"
	"github.com/mimescope/mimescope/engine/model"
	"github.com/mimescope/mimescope/engine/review"
	"github.com/mimescope/mimescope/engine/trace"
)

// Answers is what a reviewer asks of a case, beyond its verdict. It is never changed once made.
type Answers struct {
	Review review.Review
	Misses []review.NearMiss
	// Reach has an entry for each profile, the case's own first.
	Reach []engine.Reachable
}

// AppliedFix is a fix that the user applied, kept to compare before with after.
type AppliedFix struct {
	Fix    review.Fix
	Before model.Result
	// headers is what Undo puts back, and after the trace that the fix led to.
	headers model.Headers
	after   *trace.Trace
}

// AnswersStale reports whether the case has changed since the answers were worked out. They take longer than a
// verdict, so they wait for a pause in the typing.
func (a *App) AnswersStale() bool { return a.answered != a.Bench.Trace }

// UpdateAnswers works the answers out, if they are stale.
func (a *App) UpdateAnswers() {
	if !a.AnswersStale() {
		return
	}
	b := &a.Bench
	answers := &Answers{Review: must(review.Of(b.Case)), Misses: review.NearMisses(b.Case, b.Trace)}
	// What any body can do does not depend on this body.
	if key := b.caseKeyWithoutBody(); a.Answers != nil && key == a.reachKey {
		answers.Reach = a.Answers.Reach
	} else {
		answers.Reach, a.reachKey = reachOfAll(b.Case), key
	}
	a.Answers, a.answered = answers, b.Trace
}

func (b *Bench) caseKeyWithoutBody() string {
	c := b.Case
	c.Body, c.Size = nil, 0
	return string(must(c.MarshalJSON()))
}

func reachOfAll(c model.Case) []engine.Reachable {
	all, own := []engine.Reachable{must(engine.Reach(c))}, c.Profile
	for _, profile := range engine.Profiles() {
		if c.Profile = profile.ID; profile.ID != own {
			all = append(all, must(engine.Reach(c)))
		}
	}
	return all
}

// must takes the engine's answer for a case that has been validated, which cannot be an error.
func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// ApplyFix applies the fix with a label, if the present case still has it.
func (a *App) ApplyFix(label string) {
	a.UpdateAnswers()
	b := &a.Bench
	for _, fix := range a.Answers.Review.Fixes {
		if fix.Label == label {
			applied := &AppliedFix{Fix: fix, Before: b.Trace.Result, headers: b.Case.Headers}
			b.SetHeaders(fix.Apply(b.Case).Headers)
			applied.after, a.applied = b.Trace, applied
			a.UpdateAnswers()
			return
		}
	}
}

// Applied is the fix that led to the present case, or nil.
func (a *App) Applied() *AppliedFix {
	if a.applied == nil || a.applied.after != a.Bench.Trace {
		return nil
	}
	return a.applied
}

// UndoFix puts back the headers from before the fix.
func (a *App) UndoFix() {
	if applied := a.Applied(); applied != nil {
		a.Bench.SetHeaders(applied.headers)
		a.UpdateAnswers()
	}
}

// OpenBody keeps the headers, and puts in a body that shows what one profile can come to.
func (b *Bench) OpenBody(body []byte, profile model.ProfileID) {
	b.Case.Profile, b.Versus = profile, Versus{}
	b.OpenFile(File{}, body, 0)
}
