package state

import (
	"strconv"
	"strings"

	"github.com/mimescope/mimescope/app/course"
	"github.com/mimescope/mimescope/engine/trace"
)

// The pages for learning. A lesson lies below PageLessons.
const (
	PageLessons   Page = "lessons/"
	PageReference Page = "reference/"
)

// StandsAlone reports whether the page is a document of its own, which the app cannot draw but only link to.
func (p Page) StandsAlone() bool { return p == PageLessons || p == PageReference }

// WholeID is the id of a lesson's one-page form, which the style sheet shows while the address names it.
const WholeID = "whole"

// Lesson is a reader's place in a lesson. Its cases are shown on the bench.
type Lesson struct {
	course.Lesson
	// At is the index of the part, and Shown that of its case on the bench.
	At, Shown  int
	Presenting bool
	// Whole says that the one-page form is being read.
	Whole bool
	Done  course.Done
	// Checks is how the bench fares in the part's task. Peeked says that our solution was put there.
	Checks         []course.Check
	Passed, Peeked bool

	bench   *Bench
	checked *trace.Trace
}

// OpenLesson shows the first part of a lesson.
func (a *App) OpenLesson(lesson course.Lesson) {
	a.Page, a.Lesson = PageLessons, &Lesson{Lesson: lesson, bench: &a.Bench}
	a.Lesson.GoTo(0)
}

// Part is the part being shown.
func (l *Lesson) Part() *course.Part { return &l.Parts[l.At] }

// GoTo shows a part, or the nearest one, from its start.
func (l *Lesson) GoTo(part int) {
	l.At, l.Peeked = min(max(part, 0), len(l.Parts)-1), false
	switch p := l.Part(); {
	case p.Question != nil:
		l.bench.Open(p.Question.Link.Link(), "")
		l.bench.Ask(p.Question.Choices)
	case p.Task != nil:
		l.bench.Open(p.Task.Start.Link(), "")
	default:
		l.Show(0)
	}
	l.Review()
}

// Show puts one of the part's cases on the bench, if it has such a case.
func (l *Lesson) Show(index int) {
	if cases := l.Part().Cases; index >= 0 && index < len(cases) {
		l.Shown = index
		l.bench.Open(cases[index].Link.Link(), "")
	}
}

// Peek puts our solution of the task on the bench. It does not count as the reader's.
func (l *Lesson) Peek() {
	if task := l.Part().Task; task != nil {
		l.Peeked = true
		l.bench.Open(task.Solution.Link(), "")
	}
}

// Move goes one case forward or back, or else one part. It reports false at the lesson's ends.
func (l *Lesson) Move(by int) bool {
	switch {
	case l.Shown+by >= 0 && l.Shown+by < len(l.Part().Cases):
		l.Show(l.Shown + by)
	case l.At+by >= 0 && l.At+by < len(l.Parts):
		if l.GoTo(l.At + by); by < 0 {
			l.Show(len(l.Part().Cases) - 1)
		}
	default:
		return false
	}
	return true
}

// Review holds the bench against the part's question or task, and notes what the reader has done.
func (l *Lesson) Review() {
	p, b := l.Part(), l.bench
	if len(p.Cases) == 0 {
		l.Shown = 0
	}
	if p.Question != nil && b.Quiz.Answered {
		l.Done.Answered = true
	}
	if p.Task != nil && l.checked != b.Trace {
		l.checked = b.Trace
		l.Checks, l.Passed = p.Task.Check(b.Case)
		l.Done.Solved = l.Done.Solved || (l.Passed && !l.Peeked)
	}
}

// Address is the reader's place, below PageLessons.
func (l *Lesson) Address() string {
	if l.Whole {
		return l.Slug + "/#" + WholeID
	}
	return l.AddressOf(l.Slug, l.At)
}

// AddressOf is the address, below PageLessons, of a part of any lesson. Presenting carries over.
func (l *Lesson) AddressOf(slug string, part int) string {
	address := slug + "/"
	if part > 0 || l.Presenting {
		address += "#part=" + strconv.Itoa(part+1)
	}
	if l.Presenting {
		address += "&present=1"
	}
	return address
}

// Follow goes to the place that the fragment of an Address names.
func (l *Lesson) Follow(fragment string) {
	fragment = strings.TrimPrefix(fragment, "#")
	if l.Whole = fragment == WholeID; l.Whole {
		return
	}
	part := 1
	l.Presenting = false
	for pair := range strings.SplitSeq(fragment, "&") {
		switch key, value, _ := strings.Cut(pair, "="); key {
		case "part":
			part, _ = strconv.Atoi(value)
		case "present":
			l.Presenting = value != "0"
		}
	}
	l.GoTo(part - 1)
}
