// Package review judges a case as a security reviewer would: what is wrong with it, what almost happened, and which
// change of headers repairs it. It knows no profile's rules, and rests every claim on a run of the engine.
//
// In every sentence, text between backticks is code. The only errors are those of model.Case.Validate.
package review

import (
	"github.com/mimescope/mimescope/engine"
	"github.com/mimescope/mimescope/engine/model"
)

// Review is the whole judgement of one case.
type Review struct {
	// Verdicts has the result of each profile, in the order of engine.Profiles.
	Verdicts []model.Result `json:"verdicts"`
	// Grade is that of the worst finding.
	Grade    Grade     `json:"grade"`
	Findings []Finding `json:"findings"`
	// Caveat is what the function of that name says.
	Caveat string `json:"caveat,omitempty"`
	Remedy
}

// Of reviews a case.
func Of(c model.Case) (Review, error) {
	s, err := newSubject(c)
	if err != nil {
		return Review{}, err
	}
	r := Review{Findings: s.findings(), Remedy: s.remedy()}
	r.Grade = Worst(r.Findings)
	r.Caveat, _ = Caveat(c) // newSubject has accepted the case
	for _, profile := range engine.Profiles() {
		r.Verdicts = append(r.Verdicts, sniff(s.c, profile))
	}
	return r, nil
}

// Warning names the real browsers in which a case is more dangerous than under its own profile.
type Warning struct {
	// Profiles is empty where there is nothing to warn of.
	Profiles []model.ProfileID `json:"profiles"`
	Sentence string            `json:"sentence"`
}

// Riskier compares a case's result with that of each real browser. It costs one plain run for each.
func Riskier(c model.Case) (Warning, error) {
	own, err := engine.Sniff(c)
	if err != nil {
		return Warning{}, err
	}
	var worse verdicts
	for _, v := range judge(forBrowsers(c), panel().browsers) {
		if danger(v.Result) > danger(own) && (own.Outcome != model.OutcomeUnknown || v.Outcome.IsPage()) {
			worse = append(worse, v)
		}
	}
	if open := undecided(forBrowsers(c)); worse == nil && open != nil && own.Context == model.ContextDocument &&
		own.Outcome != model.OutcomeUnknown && !own.ScriptCanRun {
		return Warning{Profiles: open.ids(), Sentence: open.notRuledOut()}, nil
	} else if worse == nil {
		return Warning{}, nil
	}
	return Warning{Profiles: worse.ids(), Sentence: worse.told()}, nil
}

// danger orders results by what the body gets to do.
func danger(r model.Result) int {
	switch {
	case r.ScriptCanRun:
		return 2
	case r.Outcome.IsPage(), r.Outcome == model.OutcomePDF:
		return 1
	}
	return 0
}
