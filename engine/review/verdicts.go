package review

import (
	"slices"
	"strings"
	"sync"

	"github.com/mimescope/mimescope/engine"
	"github.com/mimescope/mimescope/engine/model"
)

// judges sorts the profiles by the weight of their word.
type judges struct {
	// current is today's browsers, and after them today's standard.
	current, browsers, historical, servers []model.ProfileInfo
}

var panel = sync.OnceValue(func() (j judges) {
	var standards []model.ProfileInfo
	for _, profile := range engine.Profiles() {
		switch {
		case profile.Kind == model.KindServer:
			j.servers = append(j.servers, profile)
		case profile.Historical:
			j.historical = append(j.historical, profile)
		case profile.Kind == model.KindBrowser:
			j.browsers = append(j.browsers, profile)
		default:
			standards = append(standards, profile)
		}
	}
	j.current = slices.Concat(j.browsers, standards)
	return j
})

// forBrowsers turns a case that asks about a server into one in which browsers receive what that server sends.
func forBrowsers(c model.Case) model.Case {
	c = c.WithDefaults()
	c.ServerPicks = c.ServerPicks || slices.ContainsFunc(panel().servers, func(p model.ProfileInfo) bool { return p.ID == c.Profile })
	return c
}

// sniff runs a case that is known to be valid.
func sniff(c model.Case, profile model.ProfileInfo) model.Result {
	c.Profile = profile.ID
	result, _ := engine.Sniff(c)
	return result
}

// verdict is a result with the profile that gave it.
type verdict struct {
	model.Result
	by *model.ProfileInfo
	// place is set where the result holds only in a tab, or only in a frame, and the case asks about the other.
	place string
}

func (v verdict) name() string { return v.by.Name + v.place }

func (v verdict) isBrowser() bool { return v.by.Kind == model.KindBrowser }

func (v verdict) runsScript() bool { return v.Level() == model.LevelDanger }

type verdicts []verdict

// judge gives the verdicts of those profiles that have rules for the case.
func judge(c model.Case, profiles []model.ProfileInfo) verdicts {
	all := make(verdicts, 0, len(profiles))
	for i := range profiles {
		if result := sniff(c, profiles[i]); result.Outcome != model.OutcomeUnknown {
			all = append(all, verdict{Result: result, by: &profiles[i]})
		}
	}
	return all
}

// opened gives the verdicts on the response as a document, in a frame and in a tab, however the case loads it: anyone
// can send a victim to its address.
func opened(c model.Case, profiles []model.ProfileInfo) verdicts {
	c = asDocument(c)
	all := judge(c, profiles)
	c.TopLevel = !c.TopLevel
	for _, v := range all {
		if !slices.Contains(v.by.Options, model.OptionTopLevel) {
			continue
		}
		if other := sniff(c, *v.by); other.Outcome != v.Outcome || other.ScriptCanRun != v.ScriptCanRun {
			all = append(all, verdict{other, v.by, pick(c.TopLevel, " (in a tab)", " (in a frame)")})
		}
	}
	return all
}

func asDocument(c model.Case) model.Case {
	if c.Context != model.ContextDocument {
		c.Context, c.CrossOrigin = model.ContextDocument, false
	}
	return c
}

// exposed reports whether any body at all could open as a page with script under a profile, in a frame or in a tab.
func exposed(c model.Case, profile model.ProfileInfo) bool {
	c = asDocument(c)
	c.Profile = profile.ID
	runs, _ := engine.AnyBodyRunsScript(c)
	if !runs && slices.Contains(profile.Options, model.OptionTopLevel) {
		c.TopLevel = !c.TopLevel
		runs, _ = engine.AnyBodyRunsScript(c)
	}
	return runs
}

// undecided gives the real browsers whose rules cannot tell what an HTTP response's body becomes as a document, such as
// one that holds further documents. What is not known must never pass for harmless.
func undecided(c model.Case) verdicts {
	if c.Source != model.SourceHTTP || isBodiless(c) {
		return nil
	}
	var open verdicts
	for i, profile := range panel().browsers {
		if result := sniff(asDocument(c), profile); result.Outcome == model.OutcomeUnknown {
			open = append(open, verdict{Result: result, by: &panel().browsers[i]})
		}
	}
	return open
}

// notRuledOut says in a sentence what undecided verdicts leave open.
func (vs verdicts) notRuledOut() string {
	return "In " + vs.names() + ", a page with script is not ruled out: " + lowerFirst(vs[0].Cause.String())
}

// safe reports whether no body at all can open as a page with script in today's browsers or standard.
func safe(c model.Case) bool {
	return undecided(c) == nil && !slices.ContainsFunc(panel().current, func(p model.ProfileInfo) bool { return exposed(c, p) })
}

func (vs verdicts) where(holds func(verdict) bool) verdicts {
	var kept verdicts
	for _, v := range vs {
		if holds(v) {
			kept = append(kept, v)
		}
	}
	return kept
}

func (vs verdicts) any(holds func(verdict) bool) bool { return slices.ContainsFunc(vs, holds) }

// is makes a test for any of the outcomes.
func is(outcomes ...model.Outcome) func(verdict) bool {
	return func(v verdict) bool { return slices.Contains(outcomes, v.Outcome) }
}

// inPractice narrows verdicts to those of real browsers, if there are any.
func (vs verdicts) inPractice() verdicts {
	if browsers := vs.where(verdict.isBrowser); browsers != nil {
		return browsers
	}
	return vs
}

func (vs verdicts) ids() []model.ProfileID {
	var ids []model.ProfileID
	for _, v := range vs {
		if !slices.Contains(ids, v.Profile) {
			ids = append(ids, v.Profile)
		}
	}
	return ids
}

func (vs verdicts) names() string {
	var names []string
	for _, v := range vs {
		names = append(names, v.name())
	}
	return model.List(names, "and")
}

// told has a sentence for each thing that happens, naming the profiles in which it does.
func (vs verdicts) told() string {
	var sentences []string
	for i, v := range vs {
		predicate := v.Predicate()
		alike := func(other verdict) bool { return other.Predicate() == predicate }
		if !vs[:i].any(alike) {
			sentences = append(sentences, "In "+vs.where(alike).names()+" it "+predicate+".")
		}
	}
	return strings.Join(sentences, " ")
}

// why is a verdict's cause, with the name of its profile.
func (v verdict) why() string {
	return "The reason in " + v.name() + ": " + lowerFirst(v.Cause.String())
}

// lowerFirst lets a sentence follow a colon. It leaves a name alone, as far as it can tell one.
func lowerFirst(sentence string) string {
	word, _, _ := strings.Cut(sentence, " ")
	word = strings.TrimSuffix(word, "'s")
	isName := slices.ContainsFunc(engine.Profiles(), func(p model.ProfileInfo) bool { return strings.HasPrefix(p.Name+" ", word+" ") })
	if word == "" || isName || word[1:] != model.Lower(word[1:]) || word == "Internet" || word == "Windows" {
		return sentence
	}
	return model.Lower(word) + sentence[len(word):]
}

func pick[T any](first bool, a, b T) T {
	if first {
		return a
	}
	return b
}
