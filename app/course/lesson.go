// Package course is the form of a lesson, its checks, a reader's progress and the marking of a class's answers. The
// lessons themselves reach the page as data, so that their prose is no part of the wasm.
package course

import (
	"cmp"
	"slices"
	"strings"

	"github.com/mimescope/mimescope/engine"
	"github.com/mimescope/mimescope/engine/model"
	"github.com/mimescope/mimescope/engine/trace"
	"github.com/mimescope/mimescope/internal/link"
	"github.com/mimescope/mimescope/internal/verdict"
)

const (
	// DataID is the id of the element whose data-lesson attribute holds a page's Lesson as JSON.
	DataID = "lesson-data"
	// OwnFolder starts the slug of every lesson that is not of our course.
	OwnFolder = "own"
)

// Lesson is a sequence of parts beside one bench. In all its texts, backticks enclose code.
type Lesson struct {
	Version int    `json:"version"`
	Title   string `json:"title"`
	Summary string `json:"summary"`
	Parts   []Part `json:"parts"`

	// The rest follows from the file's name and its place among the others.
	Slug   string `json:"slug,omitempty"`
	Number int    `json:"number,omitempty"`
	Count  int    `json:"count,omitempty"`
	// Previous and Next are the slugs of the neighbours, or empty at an end.
	Previous string `json:"previous,omitempty"`
	Next     string `json:"next,omitempty"`
}

// Name is the title, or a stand-in.
func (l *Lesson) Name() string { return cmp.Or(l.Title, "Untitled lesson") }

// IsOwn reports whether the lesson is a teacher's own.
func (l *Lesson) IsOwn() bool { return l.Slug == OwnFolder || strings.HasPrefix(l.Slug, OwnFolder+"/") }

// Part is a few paragraphs with either cases, a question or a task.
type Part struct {
	Title    string    `json:"title"`
	Text     []string  `json:"text,omitempty"`
	Cases    []Example `json:"cases,omitempty"`
	Question *Question `json:"question,omitempty"`
	Task     *Task     `json:"task,omitempty"`
	// Claims tie what the texts say to the rules. Only Faults reads them.
	Claims []Claim `json:"claims,omitempty"`
}

// Kind is what a part holds besides its text. Its value is its name on screen.
type Kind string

// The kinds.
const (
	KindCases    Kind = "Cases"
	KindQuestion Kind = "Question"
	KindTask     Kind = "Task"
)

// Kind tells what the part holds.
func (p *Part) Kind() Kind {
	if p.Question != nil {
		return KindQuestion
	} else if p.Task != nil {
		return KindTask
	}
	return KindCases
}

// KeyStep is the step at which the part opens a trace: the one that decides the encoding if the part asks about
// that, and otherwise the one that decides the type.
func (p *Part) KeyStep(t *trace.Trace) trace.Position {
	if p.aboutEncoding() && t.EncodingFrom > 0 {
		return t.EncodingDeciding
	}
	return t.Deciding
}

func (p *Part) aboutEncoding() bool {
	switch {
	case p.Question != nil:
		return slices.ContainsFunc(p.Question.Choices, func(c Choice) bool { return c.Encoding != nil })
	case p.Task != nil:
		return slices.ContainsFunc(p.Task.Goals, func(g Goal) bool { return g.Encoding != nil })
	}
	return p.Cases[0].Encoding != nil
}

// Fragment is a case, written as in a link.
type Fragment string

// Link reads the fragment, which was validated when the lesson was loaded.
func (f Fragment) Link() link.Link {
	l, _ := link.Parse(string(f))
	l.Case, l.Quiz, l.Versus = l.Case.WithDefaults(), false, ""
	return l
}

// FragmentOf writes a link's case, and not the reader's place in it.
func FragmentOf(l link.Link) Fragment {
	return Fragment(link.Link{Case: l.Case, AsText: l.AsText, Extent: ExtentOf(l)}.Fragment())
}

// ExtentOf is how much of a link's case a lesson carries: no less than the link, and more if its result needs that.
func ExtentOf(l link.Link) link.Extent {
	whole := resultOf(l.Case)
	for _, extent := range []link.Extent{l.Extent, {LongBody: true}, {LongBody: true, AllHeaders: true}} {
		if carried := resultOf(extent.Carried(l.Case)); carried.Alike(whole) && carried.Encoding == whole.Encoding {
			return extent
		}
	}
	return l.Extent
}

// Result is what the case's own rules make of it.
func (f Fragment) Result() model.Result { return resultOf(f.Link().Case) }

func resultOf(c model.Case) model.Result {
	answer := verdict.Under(c)
	if encoding, _ := engine.Encoding(c); answer.Gap == "" {
		answer.Result.Encoding = encoding.Name
	}
	return answer.Result
}

// Example is a case to look at, with the result that the text takes it to have.
type Example struct {
	Label string   `json:"label"`
	Link  Fragment `json:"link"`
	Expect
}

// Claim is a goal that a case meets. Its Says quotes the part's text.
type Claim struct {
	Link Fragment `json:"link"`
	Goal
}

// Question is a case whose verdict is hidden until the reader has chosen. The engine says which choice is right.
type Question struct {
	Link    Fragment `json:"link"`
	Choices []Choice `json:"choices"`
	Why     string   `json:"why,omitempty"`
}

// Choice is one answer to a question.
type Choice struct {
	Label string `json:"label"`
	Expect
}

// Expect is a condition on a result. A part that is unset is not checked.
type Expect struct {
	model.Expectation
	Script *bool `json:"script,omitempty"`
	// Encoding points to the name of the character encoding, which is empty where the browser guesses.
	Encoding *string `json:"encoding,omitempty"`
}

// IsZero reports whether nothing is expected.
func (e Expect) IsZero() bool { return e.Expectation.IsZero() && e.Script == nil && e.Encoding == nil }

// MetBy reports whether the result is known to be as expected.
func (e Expect) MetBy(r model.Result) bool {
	if r.Outcome == model.OutcomeUnknown && (e.Script != nil || e.Encoding != nil || e.Type != nil && r.Type == "") {
		return false
	}
	return e.Expectation.MetBy(r) && (e.Script == nil || *e.Script == r.ScriptCanRun) && (e.Encoding == nil || strings.EqualFold(*e.Encoding, r.Encoding))
}

// RightChoice is the index of the choice that the result meets, or -1.
func RightChoice(choices []Choice, r model.Result) int {
	return slices.IndexFunc(choices, func(c Choice) bool { return c.MetBy(r) })
}

// Outcomes is the choices for any case: one for each outcome that its context has.
func Outcomes(context model.Context) []Choice {
	choice := func(outcome model.Outcome, label string) Choice {
		return Choice{Label: label, Expect: Expect{Expectation: model.Expectation{Outcome: outcome}}}
	}
	unknown := choice(model.OutcomeUnknown, "Nothing is shown, or it cannot be told")
	if context != model.ContextDocument {
		return []Choice{choice(model.OutcomeUsed, "It passes the type checks"), choice(model.OutcomeRefused, "It is refused"), unknown}
	}
	return []Choice{
		choice(model.OutcomeHTML, "It opens as an HTML page"), choice(model.OutcomeXML, "It opens as an XML or SVG document"),
		choice(model.OutcomeText, "It is shown as plain text"), choice(model.OutcomeImage, "It is shown as an image"),
		choice(model.OutcomeMedia, "It opens in the media player"), choice(model.OutcomePDF, "It opens in the PDF viewer"),
		choice(model.OutcomeDownload, "It is downloaded"), choice(model.OutcomeError, "It fails to load"), unknown,
	}
}
