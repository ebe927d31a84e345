package course

import (
	"cmp"
	"encoding/json"
	"reflect"
	"slices"
	"strings"

	"github.com/mimescope/mimescope/engine/model"
	"github.com/mimescope/mimescope/internal/ascii"
	"github.com/mimescope/mimescope/internal/browsername"
	"github.com/mimescope/mimescope/internal/link"
	"github.com/mimescope/mimescope/internal/lists"
)

// NewPart makes a part around a case, with choices or a goal and a solution from the engine to start from.
func NewPart(kind Kind, f Fragment) Part {
	switch kind {
	case KindQuestion:
		return Part{Text: []string{"What happens to this response?"}, Question: &Question{Link: f, Choices: usualChoices(f)}}
	case KindTask:
		t := &Task{Start: f, May: []Control{Type, NoSniff, More}}
		t.AddGoal()
		t.Solution = t.Solve()
		return Part{Text: []string{"Change the response until it meets every goal."}, Task: t}
	}
	return Part{Cases: []Example{NewExample("", f)}}
}

// NewExample is a case with the result that the engine gives it.
func NewExample(label string, f Fragment) Example { return Example{label, f, expectOf(f)} }

func expectOf(f Fragment) Expect {
	r := f.Result()
	if r.Outcome == model.OutcomeUnknown {
		return Expect{Expectation: model.Expectation{Outcome: r.Outcome}}
	}
	return Expect{Expectation: model.Expectation{Type: new(ascii.Latin1Text(r.Type)), Outcome: r.Outcome}, Script: &r.ScriptCanRun}
}

// usualChoices is the common outcomes of a case's context, and its own. They keep one order, which gives nothing away.
func usualChoices(f Fragment) []Choice {
	common := []model.Outcome{
		f.Result().Outcome, model.OutcomeHTML, model.OutcomeText, model.OutcomeImage, model.OutcomeDownload, model.OutcomeUsed, model.OutcomeRefused,
	}
	return slices.DeleteFunc(Outcomes(f.Link().Case.Context), func(c Choice) bool { return !slices.Contains(common, c.Outcome) })
}

// AddChoice adds the right outcome if no choice is right, and otherwise a wrong one that the question lacks.
func (q *Question) AddChoice() {
	result, all := q.Link.Result(), Outcomes(q.Link.Link().Case.Context)
	lacksRight := RightChoice(q.Choices, result) < 0
	at := slices.IndexFunc(all, func(c Choice) bool {
		return c.MetBy(result) == lacksRight && !slices.ContainsFunc(q.Choices, func(had Choice) bool { return had.Outcome == c.Outcome })
	})
	q.Choices = append(q.Choices, all[max(at, 0)])
}

// AddGoal adds a goal that the start does not meet, and at best one that is worth meeting.
func (t *Task) AddGoal() {
	start := t.Start.Link().Case
	all := Conditions(start.Context, "")
	wanted := []ConditionKey{ConditionKey(model.OutcomeUsed), ConditionKey(model.OutcomeRefused), NoScript, AnyBodySafe, ConditionKey(model.OutcomeHTML)}
	for _, key := range wanted {
		at := slices.IndexFunc(all, func(c Condition) bool { return c.Key == key })
		if key == NoScript && start.Profile == model.WHATWG {
			all[at].Under = browsername.All // the standard alone would let headers pass under which a real browser runs it
		}
		if at >= 0 && !all[at].MetBy(start) && !slices.ContainsFunc(t.Goals, func(g Goal) bool { return g.Condition(start.Context).Key == key }) {
			t.Goals = append(t.Goals, all[at].Goal)
			return
		}
	}
	t.Goals = append(t.Goals, all[0].Goal)
}

// Solve tries the usual values of each control that the task allows, the fewest changes first. It gives the start if
// none of them passes.
func (t *Task) Solve() Fragment {
	start := t.Start.Link()
	tries := []model.Case{start.Case}
	for _, control := range lists.Filter(Controls(), t.Allows) {
		for _, c := range tries {
			tries = append(tries, t.variations(control, c)...)
		}
	}
	for _, c := range tries {
		if !slices.ContainsFunc(t.Goals, func(g Goal) bool { return !g.MetBy(c) }) && t.allowsChange(start.Case, c) {
			return FragmentOf(link.Link{Case: c, AsText: start.AsText})
		}
	}
	return t.Start
}

func (t *Task) variations(control Control, c model.Case) (varied []model.Case) {
	set := func(name string, values ...string) {
		for _, value := range values {
			v := c
			if v.Headers = c.Headers.Without(name); value != "" {
				v.Headers = append(v.Headers, model.Header{Name: name, Value: value})
			}
			varied = append(varied, v)
		}
	}
	switch control {
	case Type:
		for _, g := range t.Goals {
			if g.Type != nil {
				set(model.ContentType, *g.Type)
			} else if g.Encoding != nil {
				set(model.ContentType, "text/html; charset="+*g.Encoding)
			}
		}
		set(model.ContentType, cmp.Or(c.Context.UsualType(), "text/plain"), "text/html", "image/png", "image/svg+xml", "application/pdf", "video/mp4", "application/octet-stream")
	case NoSniff:
		set(model.ContentTypeOptions, "nosniff", "")
	case More:
		set("Content-Disposition", "attachment")
		set("Content-Security-Policy", "sandbox")
	case Context:
		for _, c.Context = range []model.Context{model.ContextDocument, model.ContextImage} {
			varied = append(varied, c)
		}
	case Body:
		for _, first := range []string{"<html>", "x", "\x00"} {
			v := c
			v.Body = append([]byte(first), c.Body...)
			varied = append(varied, v)
		}
	}
	return slices.DeleteFunc(varied, func(v model.Case) bool { return v.Validate() != nil })
}

// Links points to the cases that an editor shows of the part: its cases, its question's, or its task's start and solution.
func (p *Part) Links() (links []*Fragment) {
	if p.Question != nil {
		return []*Fragment{&p.Question.Link}
	} else if p.Task != nil {
		return []*Fragment{&p.Task.Start, &p.Task.Solution}
	}
	for i := range p.Cases {
		links = append(links, &p.Cases[i].Link)
	}
	return links
}

// Items counts the part's cases, choices or goals.
func (p *Part) Items() int {
	if p.Question != nil {
		return len(p.Question.Choices)
	} else if p.Task != nil {
		return len(p.Task.Goals)
	}
	return len(p.Cases)
}

// Clone is a copy of the part that shares nothing with it.
func (p *Part) Clone() (clone Part) {
	_ = json.Unmarshal(indented(p), &clone) // it reads what it wrote
	return clone
}

// Settle follows an edit of the part. Whatever the engine supplied for the part as it was, it supplies again.
func (p *Part) Settle(was *Part) {
	if q, old := p.Question, was.Question; q != nil && old != nil && q.Link != old.Link && reflect.DeepEqual(q.Choices, usualChoices(old.Link)) {
		q.Choices = usualChoices(q.Link)
	}
	if t, old := p.Task, was.Task; t != nil && old != nil && t.Solution == old.Solution && !t.asksAsMuchAs(old) && old.Solution == old.Solve() {
		t.Solution = t.Solve()
	}
	prose, old := p.prose(), was.Question
	p.Claims = slices.DeleteFunc(p.Claims, func(c Claim) bool {
		onOldQuestion := old != nil && c.Link == old.Link && (c.Says == old.Why || c.Link != *p.Links()[0])
		return onOldQuestion || !strings.Contains(prose, c.Says)
	})
	if q := p.Question; q != nil && q.Why != "" && !slices.ContainsFunc(p.Claims, func(c Claim) bool { return c.Link == q.Link }) {
		p.Claims = append(p.Claims, Claim{q.Link, Goal{Says: q.Why, Expect: expectOf(q.Link)}})
	}
}

// asksAsMuchAs reports whether two tasks differ at most in their wording and solution.
func (t *Task) asksAsMuchAs(other *Task) bool {
	return t.Start == other.Start && slices.Equal(t.May, other.May) && t.MaxEdits == other.MaxEdits &&
		slices.EqualFunc(t.Goals, other.Goals, func(a, b Goal) bool { a.Says = b.Says; return reflect.DeepEqual(a, b) })
}
