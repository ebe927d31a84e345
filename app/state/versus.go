package state

import (
	"github.com/mimescope/mimescope/engine"
	"github.com/mimescope/mimescope/engine/model"
	"github.com/mimescope/mimescope/engine/trace"
	"github.com/mimescope/mimescope/internal/pick"
	"github.com/mimescope/mimescope/internal/verdict"
)

// Versus is the case under two profiles, side by side. The first is always the bench's own, as a link has it.
type Versus struct {
	// Profile is the second profile, and is empty while nothing is compared.
	Profile model.ProfileID
	Sides   [2]Side
	// Silent says that a side has no result for the case, and Differ that both have, and disagree.
	Silent, Differ bool
	// Why is the sentence on where they diverge, or on what they agree.
	Why string
}

// Side is one of two compared traces, with a place of its own.
type Side struct {
	Reader
	Answer verdict.Answer
	// Divergence is where this trace diverges from the other, or its deciding step if they agree.
	Divergence trace.Position
}

// Comparing reports whether two traces are shown in place of one.
func (b *Bench) Comparing() bool { return b.Versus.Profile != "" }

// Compare opens a profile's trace next to the bench's own, both where they diverge. An empty id, or the bench's own,
// ends the comparison.
func (b *Bench) Compare(other model.ProfileID) {
	if b.Versus = (Versus{}); other == "" || other == b.Case.Profile {
		return
	}
	found, v := must(engine.Compare(b.Case, b.Case.Profile, other)), &b.Versus
	v.Profile, v.Why, b.Playing = other, found.Why, false
	c := b.Case
	c.Profile = other
	first, second := verdict.Under(b.Case), verdict.Under(c)
	if v.Silent = eitherSilent(first.Result, second.Result); first.Gap != "" || second.Gap != "" {
		v.Why = verdict.CannotCompare
	}
	v.Differ = (found.Differ || found.EncodingsDiffer) && !v.Silent
	v.Sides = [2]Side{{Reader{Trace: found.A}, first, found.AtA}, {Reader{Trace: found.B}, second, found.AtB}}
	for i := range v.Sides {
		v.Sides[i].moveTo(v.Sides[i].Divergence)
	}
}

func eitherSilent(a, b model.Result) bool {
	return a.Outcome == model.OutcomeUnknown || b.Outcome == model.OutcomeUnknown
}

// SetSide gives a side another profile. Choosing the other side's profile swaps the two.
func (b *Bench) SetSide(side int, id model.ProfileID) {
	pair := [2]model.ProfileID{b.Case.Profile, b.Versus.Profile}
	if pair[1-side] == id {
		pair[1-side] = pair[side]
	}
	pair[side] = id
	b.Case.Profile, b.Versus.Profile = pair[0], pair[1]
	b.run()
}

// Adopt ends the comparison, and goes on with one side's rules at that side's step.
func (b *Bench) Adopt(side int) {
	chosen := b.Versus.Sides[side]
	b.Case.Profile, b.Versus = chosen.Trace.Result.Profile, Versus{}
	b.run()
	b.GoTo(chosen.At)
}

// lead is the reader whose place a link keeps.
func (b *Bench) lead() *Reader { return pick.If(b.Comparing(), &b.Versus.Sides[0].Reader, &b.Reader) }
