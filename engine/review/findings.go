package review

import (
	"cmp"
	"slices"
	"strings"

	"github.com/mimescope/mimescope/engine/model"
	"github.com/mimescope/mimescope/internal/diagnosis"
	"github.com/mimescope/mimescope/internal/panel"
	"github.com/mimescope/mimescope/internal/pick"
)

// Grade is how much a finding matters.
type Grade string

// The grades, the worst first.
const (
	High   Grade = "high"   // script runs where nobody expects it, or a user's body can run it
	Medium Grade = "medium" // script has less reach or needs another body, or the response does not work
	Low    Grade = "low"    // it works only in some uses or in some browsers
	Note   Grade = "note"   // worth knowing, and no fault
	None   Grade = "none"   // there is no finding
)

func (g Grade) rank() int { return slices.Index([]Grade{None, Note, Low, Medium, High}, g) }

// AtLeast reports whether the grade is as bad as the other, or worse.
func (g Grade) AtLeast(other Grade) bool { return g.rank() >= other.rank() }

// Finding is one thing that is wrong with a case, or worth knowing about it.
type Finding struct {
	Kind  Kind  `json:"kind"`
	Grade Grade `json:"grade"`
	// Historical marks a risk that no current browser or standard shows.
	Historical bool `json:"historical,omitempty"`
	// Title is a line with no full stop, and Detail a few sentences.
	Title  string `json:"title"`
	Detail string `json:"detail"`
	// Why is the Detail for a reader who has been told a review's Browsers and Advice. It may be empty.
	Why string `json:"-"`
	// Brief is the cause in as few words as there are, for a reader who has also been told the Title.
	Brief string `json:"-"`
	// Profiles is those that show it.
	Profiles []model.ProfileID `json:"profiles"`
	// Causes ranks what may lie behind it, where that is not known. They tell at length what a review's Advice does.
	Causes []Cause `json:"causes,omitempty"`
}

// Cause is one explanation of a finding: its ID and Title, how to Tell whether it is the one, and what to Do if it is.
type Cause = diagnosis.Cause

// Findings lists a case's findings, the worst first, without the cost of a whole review. They are the same whichever
// browser or edition the case names.
func Findings(c model.Case) ([]Finding, error) {
	if err := c.Validate(); err != nil {
		return nil, err
	}
	return examine(c).findings(), nil
}

// Worst is the grade of the worst finding.
func Worst(findings []Finding) Grade {
	worst := None
	for _, f := range findings {
		worst = pick.If(f.Grade.AtLeast(worst), f.Grade, worst)
	}
	return worst
}

// Rank orders cases by their findings: the higher, the riskier. It is 0 for no findings.
func Rank(findings []Finding) int {
	const perGrade = 1000
	rank := 0
	for _, f := range findings {
		aboutScript := f.Kind == ScriptRuns || f.Kind == ScriptCouldRun
		rank += f.Grade.rank() * pick.If(aboutScript, 10, 1)
	}
	return Worst(findings).rank()*perGrade + rank
}

// fault is a finding as a check makes it, with what is known of its cure.
type fault struct {
	grade   Grade
	shownBy panel.Verdicts
	title   string
	// The detail is lead, what the browsers of told do, why, and obstacle.
	lead string
	told panel.Verdicts
	why  string
	// brief stands for a long detail where there is little room.
	brief string
	// repair is what should cure it. Those of all faults are joined into one fix, which is offered only if a new review
	// finds none of them left.
	repair []edit
	// advice says what to do where no change of headers would help. An obstacle does too, and is part of the detail.
	advice, obstacle string
	causes           []Cause
	// unsure marks a fault that rests on what is not known.
	unsure bool
	// byAddress marks one that shows when the response's address is opened, not when a page loads it.
	byAddress bool
	// aside marks one that bears on neither answer, and historical one of those that only earlier rules show.
	aside, historical bool
	// yieldsTo lists what makes this fault idle.
	yieldsTo []rival
	of       *check
}

func (e examined) findings() []Finding {
	found := make([]Finding, len(e.faults))
	for i, f := range e.faults {
		found[i] = Finding{
			Kind: f.of.Kind, Grade: f.grade, Historical: f.historical, Title: f.title, Causes: f.causes, Profiles: append([]model.ProfileID{}, f.shownBy.IDs()...),
			Detail: inTurn(f.lead, f.told.Told(), f.why, f.obstacle),
			Why:    inTurn(f.lead, e.news(f.told), f.why, pick.If(f.obstacle == e.advice(), "", f.obstacle)),
		}
		found[i].Brief = cmp.Or(f.brief, found[i].Why)
	}
	return found
}

// inTurn joins those sentences that there are.
func inTurn(sentences ...string) string {
	return strings.Join(slices.DeleteFunc(sentences, func(s string) bool { return s == "" }), " ")
}
