package course

import (
	"fmt"
	"slices"
	"strings"

	"github.com/mimescope/mimescope/engine"
	"github.com/mimescope/mimescope/engine/model"
	"github.com/mimescope/mimescope/internal/browsername"
	"github.com/mimescope/mimescope/internal/lists"
	"github.com/mimescope/mimescope/internal/phrase"
)

// Faults lists all in which the lesson does not hold, each with its part.
func (l *Lesson) Faults() (faults []string) {
	for i := range l.Parts {
		for _, fault := range l.Parts[i].Faults() {
			faults = append(faults, l.PartName(i)+": "+fault)
		}
	}
	return faults
}

// Faults holds the part's cases, question, task and claims against the engine.
func (p *Part) Faults() (faults []string) {
	for i, c := range p.Cases {
		if result := c.Link.Result(); c.IsZero() || !c.MetBy(result) {
			faults = append(faults, numbered("case", i)+" must state the result that it has, which is "+resultWords(result))
		}
	}
	if fault := p.WorkFault(); fault != "" {
		faults = append(faults, fault)
	}
	// The explanation is written for one answer, and must fail with it.
	if q := p.Question; q != nil && q.Why != "" && !slices.ContainsFunc(p.Claims, func(c Claim) bool { return c.Link == q.Link }) {
		faults = append(faults, `no claim on the question's own link backs its "why"`)
	}
	prose := p.prose()
	for i, claim := range p.Claims {
		name := fmt.Sprintf("claim %d (%.60q)", i+1, claim.Says)
		switch {
		case claim.Says == "" || !strings.Contains(prose, claim.Says):
			faults = append(faults, name+" does not quote the part's text")
		case claim.IsZero() && claim.AnyBodyScript == nil && claim.Ways == nil:
			faults = append(faults, name+" expects nothing")
		case !claim.MetBy(claim.Link.Link().Case):
			faults = append(faults, name+" is not true of its case")
		}
	}
	return append(faults, p.safetyFaults()...)
}

// WorkFault says why the part's question or task cannot be marked as it is meant to be, or is empty.
func (p *Part) WorkFault() string {
	if q := p.Question; q != nil {
		result := q.Link.Result()
		var right []string
		for i, c := range q.Choices {
			if c.MetBy(result) {
				right = append(right, fmt.Sprint(i+1))
			}
		}
		if right == nil {
			return "none of the choices is right"
		} else if len(right) > 1 {
			return "choices " + phrase.List(right, "and") + " are each right, and only one should be"
		}
	}
	if t := p.Task; t != nil {
		if _, passed := t.Check(t.Start.Link().Case); passed {
			return "the task's start already meets every goal"
		}
		if checks, passed := t.Check(t.Solution.Link().Case); !passed {
			return "the task's solution does not meet “" + checks[slices.IndexFunc(checks, func(c Check) bool { return !c.Met })].Says + "”"
		}
	}
	return ""
}

func resultWords(r model.Result) string {
	return fmt.Sprintf(`"type": %q, "outcome": %q, "script": %t, "encoding": %q`, r.Type, r.Outcome, r.ScriptCanRun, r.Encoding)
}

// prose is all the text that a claim may quote.
func (p *Part) prose() string {
	texts := slices.Clone(p.Text)
	if p.Question != nil {
		texts = append(texts, p.Question.Why)
	}
	if p.Task != nil {
		texts = append(texts, p.Task.Hint, p.Task.Why)
	}
	return strings.Join(texts, "\n")
}

// safetyFaults wants a part that calls headers safe for any body to check each browser, and to say which those are.
func (p *Part) safetyFaults() (faults []string) {
	goals := lists.Map(p.Claims, func(c Claim) Goal { return c.Goal })
	if p.Task != nil {
		goals = append(goals, p.Task.Goals...)
	}
	prose, covered, calledSafe := p.prose(), []model.ProfileID{}, false
	for _, g := range goals {
		if prose += g.Says; g.AnyBodyScript != nil {
			covered, calledSafe = append(covered, g.Under...), calledSafe || !*g.AnyBodyScript
		}
	}
	const lead = "it says that no body can run script, so it must "
	for _, id := range browsername.All {
		name, commonName := engine.Profile(id).Name, strings.Fields(browsername.Of(id))[0]
		if named := strings.Contains(prose, name) || strings.Contains(prose, commonName); calledSafe && (!slices.Contains(covered, id) || !named) {
			faults = append(faults, lead+"check that in "+name+", and name it")
		}
	}
	if calledSafe && !strings.Contains(prose, "Safari") {
		faults = append(faults, lead+"say that Safari is not covered")
	}
	return faults
}
