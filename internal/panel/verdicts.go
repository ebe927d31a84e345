package panel

import (
	"slices"
	"strings"

	"github.com/mimescope/mimescope/engine/model"
	"github.com/mimescope/mimescope/internal/ascii"
	"github.com/mimescope/mimescope/internal/browsername"
	"github.com/mimescope/mimescope/internal/lists"
	"github.com/mimescope/mimescope/internal/phrase"
	"github.com/mimescope/mimescope/internal/pick"
)

// Verdict is a result with the profile that gave it.
type Verdict struct {
	model.Result
	By *model.ProfileInfo
	// Place is set where the result holds only in a tab, or only in a frame, and the case asks about the other.
	Place string
}

// names is those of the browsers that follow the profile, or else its own.
func (v Verdict) names() []string {
	names := pick.If(v.IsBrowser(), browsername.Each([]model.ProfileID{v.By.ID}), []string{v.By.Name})
	return pick.If(v.Place == "", names, []string{phrase.List(names, "and") + v.Place})
}

// IsBrowser reports whether a real browser gave the verdict.
func (v Verdict) IsBrowser() bool { return v.By.Kind == model.KindBrowser }

// Ways is how a page can run script without knowing its policy's nonce. Rules that weigh no policy leave every way open.
func (v Verdict) Ways() model.Scripts {
	if !v.Outcome.IsPage() || !v.ScriptCanRun {
		return 0
	}
	return pick.If(v.Scripts == 0, model.AnyScript, v.Scripts&model.AnyScript)
}

// RunsScript reports whether it is a page in which a stranger's script can run.
func (v Verdict) RunsScript() bool { return v.Ways() != 0 }

// EndsAs reports whether the same becomes of the response in both verdicts.
func (v Verdict) EndsAs(other Verdict) bool {
	return v.Outcome == other.Outcome && v.ScriptCanRun == other.ScriptCanRun
}

// SameAs reports whether they end alike in the same profile.
func (v Verdict) SameAs(other Verdict) bool { return v.Profile == other.Profile && v.EndsAs(other) }

// Verdicts is the verdicts of several profiles on one response.
type Verdicts []Verdict

// Where keeps the verdicts for which a test holds.
func (vs Verdicts) Where(holds func(Verdict) bool) Verdicts {
	var kept Verdicts
	for i, v := range vs {
		switch {
		case !holds(v):
		case len(kept) == i: // a verdict is large, so a run from the start is shared and not copied
			kept = vs[: i+1 : i+1]
		default:
			kept = append(kept, v)
		}
	}
	return kept
}

// Any reports whether a test holds for some verdict.
func (vs Verdicts) Any(holds func(Verdict) bool) bool { return slices.ContainsFunc(vs, holds) }

// Agree reports whether all end alike.
func (vs Verdicts) Agree() bool { return !vs.Any(func(v Verdict) bool { return !v.EndsAs(vs[0]) }) }

// Ways is every way in which one of them runs script.
func (vs Verdicts) Ways() (all model.Scripts) {
	for _, v := range vs {
		all |= v.Ways()
	}
	return all
}

// Is makes a test for any of the outcomes.
func Is(outcomes ...model.Outcome) func(Verdict) bool {
	return func(v Verdict) bool { return slices.Contains(outcomes, v.Outcome) }
}

// InPractice narrows verdicts to those of real browsers, if there are any.
func (vs Verdicts) InPractice() Verdicts {
	if browsers := vs.Where(Verdict.IsBrowser); browsers != nil {
		return browsers
	}
	return vs
}

// IDs lists the profiles, each once.
func (vs Verdicts) IDs() []model.ProfileID {
	var ids []model.ProfileID
	for _, v := range vs {
		ids = lists.AppendNew(ids, v.Profile)
	}
	return ids
}

// Names lists the profiles in words.
func (vs Verdicts) Names() string {
	var names []string
	for _, v := range vs {
		names = append(names, v.names()...)
	}
	return phrase.List(names, "and")
}

// Told has a sentence for each thing that happens, naming the profiles in which it does.
func (vs Verdicts) Told() string {
	var sentences []string
	for i, v := range vs {
		predicate := v.Predicate()
		alike := func(other Verdict) bool { return other.Predicate() == predicate }
		if !vs[:i].Any(alike) {
			sentences = append(sentences, "In "+vs.Where(alike).Names()+" it "+predicate+".")
		}
	}
	return strings.Join(sentences, " ")
}

// Why is a verdict's cause, with the name of its profile.
func (v Verdict) Why() string {
	return "The reason in " + Verdicts{v}.Names() + ": " + v.Cause.AfterColon()
}

// LowerFirst lets a sentence that starts with no name follow a colon.
func LowerFirst(sentence string) string {
	first := min(len(sentence), 1)
	return ascii.Lower(sentence[:first]) + sentence[first:]
}
