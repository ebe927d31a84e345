package state

import (
	"bytes"
	"cmp"
	"slices"
	"strings"

	"github.com/mimescope/mimescope/engine"
	"github.com/mimescope/mimescope/engine/model"
	"github.com/mimescope/mimescope/engine/report"
	"github.com/mimescope/mimescope/engine/review"
	"github.com/mimescope/mimescope/internal/diagnosis"
	"github.com/mimescope/mimescope/internal/panel"
	"github.com/mimescope/mimescope/internal/verdict"
)

// Answers is what a reviewer asks of a case, beyond its verdict. It is never changed once made.
type Answers struct {
	Review review.Review
	// Context is what the case was loaded as, which the review may take for something else.
	Context model.Context
	Misses  []review.NearMiss
	// Reach has an entry for each profile, the case's own first.
	Reach []engine.Reachable
	// Lacks is what a link to the case cannot carry.
	Lacks verdict.Lacks
}

// AppliedFix is a fix that the user applied, kept to compare before with after.
type AppliedFix struct {
	Fix    review.Fix
	Before verdict.Answer
	// original is the case before the fix, and fixed the case that the fix led to.
	original, fixed model.Case
	// given is what had come with the response until then.
	given model.Headers
}

// AnswersStale reports whether the case has changed since the answers were worked out. They take longer than a
// verdict, so they wait for a pause in the typing.
func (a *App) AnswersStale() bool { return a.answered != a.Bench.Trace }

// HasLongHeaders reports whether the case is too slow to judge on every keystroke.
func (b *Bench) HasLongHeaders() bool { return b.Case.Headers.Size() > verdict.LongHeaders }

// AnswersOnRequest reports whether the answers wait until the user asks for them, since the page stalls meanwhile.
func (a *App) AnswersOnRequest() bool { return a.AnswersStale() && a.Bench.HasLongHeaders() }

// UpdateAnswers works the answers out, if they are stale.
func (a *App) UpdateAnswers() {
	if !a.AnswersStale() {
		return
	}
	b := &a.Bench
	b.JudgeAll()
	answers := &Answers{Review: must(review.Of(b.Case)), Context: b.Case.Context, Misses: review.NearMisses(b.Case, b.Trace)}
	// What any body can do does not depend on this body.
	if key := b.caseKeyWithoutBody(); a.Answers != nil && key == a.reachKey {
		answers.Reach = a.Answers.Reach
	} else {
		answers.Reach, a.reachKey = reachOfAll(b.Case), key
	}
	b.carried, answers.Lacks = verdict.Fit(b.Case)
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

// Restate says how the response is loaded, in place of what the review inferred. Like a fix, that goes with the response.
func (a *App) Restate(context model.Context) {
	b := &a.Bench
	b.Case, b.source.given = review.Restate(b.Case, context), review.Restate(b.source.given, context)
	b.run()
	a.UpdateAnswers()
}

// ApplyFix applies one of the fixes on screen. If those are an earlier case's, the present case must still have it.
func (a *App) ApplyFix(index int) {
	shown := a.Answers
	a.UpdateAnswers()
	offered := cmp.Or(shown, a.Answers).Review.Fixes
	for _, fix := range a.Answers.Review.Fixes {
		if index < len(offered) && fix.Goal == offered[index].Goal && slices.Equal(fix.Changes, offered[index].Changes) {
			a.Bench.applyFix(fix)
			a.UpdateAnswers()
			return
		}
	}
}

func (b *Bench) applyFix(fix review.Fix) {
	applied := &AppliedFix{Fix: fix, Before: verdict.Under(b.Case), original: b.Case, given: b.source.given.Headers}
	b.setResponse(fix.Apply(b.Case))
	applied.fixed, b.fix = b.Case, applied
	// A fix is made for one response, and goes with it.
	b.source.given.Headers, b.source.staged = slices.Concat(applied.given, fix.Apply(model.Case{}).Headers), false
}

// setResponse takes a case's headers, and its body if that differs, as it does once a fix has unpacked it.
func (b *Bench) setResponse(c model.Case) {
	if !bytes.Equal(c.Body, b.Case.Body) {
		b.setBody(c.Body, c.Size)
	}
	b.SetHeaders(c.Headers)
}

// Applied is the fix that led to the present case, or nil. Looking at the case under other rules does not end it.
func (a *App) Applied() *AppliedFix { return a.Bench.applied() }

func (w *Work) applied() *AppliedFix {
	if w.fix == nil {
		return nil
	}
	c := w.Case
	if c.Profile = w.fix.fixed.Profile; !sameCase(c, w.fix.fixed) {
		return nil
	}
	if w.fix.Before.Result.Profile != w.Case.Profile {
		fix := *w.fix
		fix.original.Profile = w.Case.Profile
		fix.Before = verdict.Under(fix.original)
		w.fix = &fix
	}
	return w.fix
}

// UndoFix puts back the response from before the fix.
func (a *App) UndoFix() {
	if b, applied := &a.Bench, a.Applied(); applied != nil {
		b.setResponse(applied.original)
		b.fix, b.source.given.Headers = nil, applied.given
		a.UpdateAnswers()
	}
}

// Finding is the case as a Markdown finding. After a fix it gives the original, the finding, and before and after.
func (a *App) Finding(options report.Options) (string, error) {
	r := a.Bench.Record()
	options.Server, options.Private = a.Server, a.Bench.isRecorded()
	applied := a.Applied()
	if applied == nil {
		return options.Markdown(r, a.Root)
	}
	if origin := a.Bench.Origin; origin != nil {
		r.Name = origin.Record.Name
	}
	r.Case, options.Applied = applied.original, &applied.Fix
	return options.Markdown(r, a.Root)
}

// Diagnosis is the likely causes of what the pasted text reports, or nil. It follows the form, in which the user
// corrects the facts.
func (b *Bench) Diagnosis() *diagnosis.Diagnosis {
	if b.Fault() != "" {
		return nil
	}
	return diagnosis.Of(b.Case, b.Body.Clues)
}

// EncodingMatters reports whether the choice of an encoding could change what a reader of this body sees.
func (b *Bench) EncodingMatters() bool {
	name, isPart := b.Trace.Encoding.Name, b.Case.Truncated() || panel.LacksBody(b.Case)
	return name == "" && isPart || strings.HasPrefix(name, "UTF-16") || name == "replacement" ||
		slices.ContainsFunc(b.Case.Body, func(c byte) bool { return c >= 0x80 || c == 0x1B })
}
