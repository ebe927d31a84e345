// Package review answers the two questions that people bring with a response: does it work, and is it safe? [Of] says
// what is wrong and which change of headers repairs it. It knows no profile's rules, and rests every claim about a
// browser on a run of that browser's profile. Safari is not covered.
//
// What a case does not state is not assumed: an answer is [Yes] only if it is so whoever wrote the body, and whatever
// a missing body or header holds.
//
// In every sentence, text between backticks is code. The only errors are those of model.Case.Validate.
package review

import (
	"github.com/mimescope/mimescope/engine"
	"github.com/mimescope/mimescope/engine/internal/facts"
	"github.com/mimescope/mimescope/engine/internal/nearmiss"
	"github.com/mimescope/mimescope/engine/model"
	"github.com/mimescope/mimescope/engine/trace"
	"github.com/mimescope/mimescope/internal/panel"
)

// Review is the whole judgement of one case.
type Review struct {
	// Verdicts has the result of each profile, in the order of engine.Profiles.
	Verdicts []model.Result `json:"verdicts"`
	Purpose  Purpose        `json:"purpose"`
	// Browsers says in a sentence or two what the real browsers do when they load the response for its purpose.
	Browsers string `json:"browsers,omitempty"`
	// Earlier says the same of the editions and browsers that are no longer current, for the case as it is.
	Earlier string `json:"earlier,omitempty"`
	// Works says whether they do what was meant, and Safe whether script runs only where the site means it to.
	Works Assessment `json:"works"`
	Safe  Assessment `json:"safe"`
	// Grade is that of the worst finding.
	Grade    Grade     `json:"grade"`
	Findings []Finding `json:"findings"`
	// Caveat is what the function of that name says.
	Caveat string `json:"caveat,omitempty"`
	// NeedsBody says what only the body could settle, if the body is not known.
	NeedsBody string `json:"needs_body,omitempty"`
	Author    Author `json:"author"`
	Remedy
}

// Of reviews a case.
func Of(c model.Case) (Review, error) {
	if err := c.Validate(); err != nil {
		return Review{}, err
	}
	e := examine(c)
	works, safe := e.works(), e.safe()
	r := Review{
		Purpose: e.Purpose, Browsers: e.headline(), Earlier: panel.Judge(e.Case, panel.Historical()).Told(),
		Works: e.worded(works), Safe: e.worded(safe), Findings: e.findings(), NeedsBody: e.needsBody(), Remedy: e.remedy(works, safe),
	}
	r.Grade, r.Author = Worst(r.Findings), e.describeAuthor(r.Safe, r.Fixes)
	r.Caveat, _ = Caveat(c) // the case is valid
	r.Verdicts, _ = engine.SniffAll(panel.ForBrowsers(c))
	return r, nil
}

// IsSound reports whether a review would answer that the case is safe, and find no fault. It works out no fix.
func IsSound(c model.Case) (bool, error) {
	if err := c.Validate(); err != nil {
		return false, err
	}
	e := examine(c)
	return !e.has(func(f *fault) bool { return f.grade.AtLeast(Low) }) && e.safe().answer == Yes, nil
}

// Purpose is what a response is meant to be: its Context, the Type that suits it, the Basis from which that was taken,
// and a Sentence that says so.
type Purpose = facts.Purpose

// The bases of a purpose, in the order in which they are tried.
const (
	BasisContext     = facts.BasisContext
	BasisFileName    = facts.BasisFileName
	BasisPath        = facts.BasisPath
	BasisBody        = facts.BasisBody
	BasisContentType = facts.BasisContentType
	BasisNone        = facts.BasisNone
)

// Restate gives the case that says how it is loaded, so that its purpose is no longer inferred. A page in a frame is
// the default, which states nothing, so a page is stated by opening it in a tab.
func Restate(c model.Case, context model.Context) model.Case {
	c.Context, c.TopLevel = context, context == model.ContextDocument
	return c
}

// NearMiss is something that almost happened: its Title and Detail, the step At which it was stopped, and the bytes
// that Stop it.
type NearMiss = nearmiss.Miss

// NearMisses answers "why not?" for a case and its trace. Most cases have none, and none has more than a few.
func NearMisses(c model.Case, t *trace.Trace) []NearMiss { return nearmiss.Find(c, t) }
