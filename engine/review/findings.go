package review

import (
	"slices"

	"github.com/mimescope/mimescope/engine/mediatype"
	"github.com/mimescope/mimescope/engine/model"
)

// Grade is how much a finding matters.
type Grade string

// The grades, the worst first.
const (
	High   Grade = "high"   // this body runs script where nobody expects it
	Medium Grade = "medium" // another body would, or a load fails
	Low    Grade = "low"    // browsers disagree, and no script runs
	Note   Grade = "note"   // worth knowing, and no fault
	None   Grade = "none"   // there is no finding
)

var grades = []Grade{None, Note, Low, Medium, High}

// AtLeast reports whether the grade is as bad as the other, or worse.
func (g Grade) AtLeast(other Grade) bool {
	return slices.Index(grades, g) >= slices.Index(grades, other)
}

// Kind is what a finding is about.
type Kind string

// The kinds.
const (
	ScriptRuns       Kind = "script-runs"       // this body opens as a page, though the label does not say so
	ScriptCouldRun   Kind = "script-could-run"  // another body would
	CheckDisagrees   Kind = "check-disagrees"   // a check on the server sees another type than a browser
	BrowsersDisagree Kind = "browsers-disagree" // today's browsers do different things
	Refused          Kind = "refused"           // a subresource does not load
	UsedAsScript     Kind = "used-as-script"    // what is not labelled as script can be run as one
)

// Finding is one thing that is wrong with a case, or worth knowing about it.
type Finding struct {
	Kind  Kind  `json:"kind"`
	Grade Grade `json:"grade"`
	// Historical marks a risk that no current browser or standard shows.
	Historical bool `json:"historical,omitempty"`
	// Title is a line with no full stop, and Detail a few sentences.
	Title  string `json:"title"`
	Detail string `json:"detail"`
	// Profiles is those that show it.
	Profiles []model.ProfileID `json:"profiles"`
}

// Findings lists a case's findings, the worst first. They are the same whichever browser or edition the case names.
func Findings(c model.Case) ([]Finding, error) {
	s, err := newSubject(c)
	if err != nil {
		return nil, err
	}
	return s.findings(), nil
}

// Worst is the grade of the worst finding.
func Worst(findings []Finding) Grade {
	worst := None
	for _, f := range findings {
		worst = pick(f.Grade.AtLeast(worst), f.Grade, worst)
	}
	return worst
}

// Rank orders cases by their findings: the higher, the riskier. It is 0 for no findings.
func Rank(findings []Finding) int {
	const perGrade = 1000
	rank := 0
	for _, f := range findings {
		aboutScript := f.Kind == ScriptRuns || f.Kind == ScriptCouldRun
		rank += slices.Index(grades, f.Grade) * pick(aboutScript, 10, 1)
	}
	return slices.Index(grades, Worst(findings))*perGrade + rank
}

func (s *subject) findings() []Finding {
	found := []Finding{}
	if s.bodiless {
		return found
	}
	found = slices.Concat(found, s.scriptFindings(), s.refusals(), s.checkFindings(), s.disagreements(), s.scriptUses())
	slices.SortStableFunc(found, func(a, b Finding) int { return slices.Index(grades, b.Grade) - slices.Index(grades, a.Grade) })
	return found
}

func finding(kind Kind, grade Grade, shownBy verdicts, title, detail string) []Finding {
	return []Finding{{Kind: kind, Grade: grade, Title: title, Detail: detail, Profiles: shownBy.ids()}}
}

// historical is a finding that only old rules show.
func historical(kind Kind, shownBy verdicts, title, detail string) []Finding {
	found := finding(kind, Note, shownBy, "Historical: "+title, detail)
	found[0].Historical = true
	return found
}

// disagreements finds that today's browsers do different things. That is only a note where they just support
// different types, which shows in their disagreeing still when nothing is left to sniff or to parse.
func (s *subject) disagreements() []Finding {
	browsers := s.loaded.where(verdict.isBrowser)
	if browsers.agree() {
		return nil
	}
	grade := Low
	if s.isDocument() && s.label != "" && (s.labelledXML() || !browsers.any(verdict.runsScript)) {
		plain := withNoSniff(s.c)
		plain.Headers = plain.Headers.With(model.ContentType, s.label).Without(model.ContentDisposition)
		if judge(plain, panel().browsers).told() == browsers.told() {
			grade = Note
		}
	}
	detail := browsers.told()
	for _, v := range browsers {
		detail += " " + v.why()
	}
	return finding(BrowsersDisagree, pick(s.content.kind == kindEmpty, Note, grade), browsers, "Browsers disagree", detail)
}

func (vs verdicts) agree() bool {
	return !vs.any(func(v verdict) bool { return v.Outcome != vs[0].Outcome || v.ScriptCanRun != vs[0].ScriptCanRun })
}

// refusals finds that a subresource does not load.
func (s *subject) refusals() []Finding {
	if s.isDocument() {
		return nil
	}
	noun := s.c.Context.Noun()
	refusing := s.loaded.where(is(model.OutcomeRefused))
	if refusing == nil {
		return nil
	}
	detail := s.loaded.told() + " " + refusing[0].why()
	if !s.isRefused() {
		return finding(Refused, Note, refusing, "Browsers take it as "+noun+", though the standard does not", detail)
	}
	if obstacle := s.obstacle(); obstacle != "" {
		detail += " " + obstacle
	} else if lax := s.c; lax.Headers.Has(model.ContentTypeOptions) {
		lax.Headers = lax.Headers.Without(model.ContentTypeOptions)
		if using := judge(lax, panel().current).where(is(model.OutcomeUsed)); len(using) > len(s.loaded)-len(refusing) {
			detail += " Without nosniff it would load in " + using.names() + "."
		}
	}
	// An empty answer to an image request is how beacons work.
	beacon := s.content.kind == kindEmpty && !s.unseen && s.c.Context == model.ContextImage && s.c.Status < 400
	return finding(Refused, pick(beacon, Note, Medium), refusing, "It will be refused as "+noun, detail)
}

// scriptUses notes that a response is run as a script only because nothing stops it.
func (s *subject) scriptUses() []Finding {
	running := s.loaded.where(func(v verdict) bool { return v.ScriptCanRun })
	if s.c.Context != model.ContextScript || running == nil || mediatype.JavaScript.Has(s.label) ||
		judge(withNoSniff(s.c), panel().current).any(is(model.OutcomeUsed)) {
		return nil
	}
	return finding(UsedAsScript, Note, running, "It runs as a script, though it is not labelled as one",
		"In "+running.names()+", a page can run it with a script element. With nosniff, or as a module, it is refused.")
}
