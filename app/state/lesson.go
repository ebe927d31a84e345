package state

import (
	"strconv"
	"strings"

	"github.com/mimescope/mimescope/app/course"
	"github.com/mimescope/mimescope/engine/trace"
	"github.com/mimescope/mimescope/internal/pick"
)

// The pages for learning. The lessons and a teacher's tools lie below PageLessons.
const (
	PageLessons   Page = "lessons/"
	PageReference Page = "reference/"
)

// StandsAlone reports whether the page is a document of its own, which the app cannot draw but only link to.
func (p Page) StandsAlone() bool { return p == PageLessons || p == PageReference || p == PageUploads }

// WholeID is the id of a lesson's one-page form, which the style sheet shows while the address names it.
const WholeID = "whole"

// Lesson is a reader's place in a lesson. Its cases are shown on the bench.
type Lesson struct {
	course.Lesson
	// Packed is the lesson as its link holds it, or "" for one that has a page of the site.
	Packed string
	// At is the index of the part, and Shown that of its case on the bench.
	At, Shown  int
	Presenting bool
	// Whole says that the one-page form is being read, and Printed that the browser has needed it for paper.
	Whole, Printed bool
	Done           course.Done
	// Fault is the part's WorkFault.
	Fault string
	// Quiz is the part's question, which unlike the bench's outlasts an edit of the case.
	Quiz Quiz
	// Checks is how the bench fares in the part's task.
	Checks []course.Check
	Passed bool
	Sheet  Sheet

	bench *Bench
	// own is the reader's work. talk stands in for it while presenting, and is never stored.
	own, talk lessonWork
	// opened and checked are the traces that the part was opened with, and that was last checked.
	opened, checked *trace.Trace
	// solution is our solution as it was put on the bench, and peeked the bench's trace when it last came there.
	solution Work
	peeked   *trace.Trace
}

// OpenLesson shows the first part of a lesson.
func (a *App) OpenLesson(lesson course.Lesson) {
	a.Page, a.Lesson = PageLessons, &Lesson{Lesson: lesson, Sheet: newSheet(&lesson), bench: &a.Bench, own: newLessonWork()}
	a.Lesson.open(0, 0)
}

// Part is the part being shown.
func (l *Lesson) Part() *course.Part { return &l.Parts[l.At] }

// GoTo shows a part, or the nearest one. A question keeps its answer, unless it is presented, and a task the attempt.
func (l *Lesson) GoTo(part int) { l.goTo(part, 0) }

func (l *Lesson) goTo(part, shown int) {
	l.noteWork()
	l.open(part, shown)
}

func (l *Lesson) open(part, shown int) {
	l.At = min(max(part, 0), len(l.Parts)-1)
	p, b, w := l.Part(), l.bench, l.work()
	l.Shown, l.Fault, l.Quiz = max(min(shown, len(p.Cases)-1), 0), p.WorkFault(), Quiz{}
	choice, chosen := w.Choices[l.At]
	attempt, attempted := w.Attempts[l.At]
	earlier := l.Sheet.answerTo(l.At)
	if l.Presenting {
		choice, earlier = 0, course.Answer{}
	} else if !chosen {
		choice = earlier.Choice
	}
	switch {
	case p.Question != nil:
		b.Open(p.Question.Link.Link(), "")
		b.Ask(p.Question.Choices)
		b.Answer(choice - 1)
	case p.Task == nil:
		b.Open(p.Cases[l.Shown].Link.Link(), "")
	case !attempted && earlier.Attempt != "":
		b.Open(earlier.Attempt.Link(), "")
	case attempt == nil || !b.openKept(attempt):
		b.Open(p.Task.Start.Link(), "")
	}
	l.opened = b.Trace
	l.Review()
}

// Present starts or stops presenting. Each talk starts with its questions and tasks undone.
func (l *Lesson) Present(on bool) {
	if on == l.Presenting {
		return
	}
	l.noteWork()
	if l.Presenting, l.talk = on, newLessonWork(); l.Part().Kind() != course.KindCases {
		l.open(l.At, 0)
	}
}

// Restart asks the question again, or puts the task's start back.
func (l *Lesson) Restart() {
	if l.Part().Task != nil {
		l.work().Attempts[l.At] = nil
	} else {
		l.work().Choices[l.At] = 0
	}
	l.open(l.At, l.Shown)
}

// Show puts one of the part's cases on the bench, if it has such a case.
func (l *Lesson) Show(index int) {
	if index >= 0 && index < len(l.Part().Cases) {
		l.open(l.At, index)
	}
}

// TogglePeek puts our solution of the task on the bench, or the reader's attempt back in its place.
func (l *Lesson) TogglePeek() {
	if l.Peeked() {
		l.open(l.At, 0)
	} else if task := l.Part().Task; task != nil {
		l.noteWork()
		l.bench.Open(task.Solution.Link(), "")
		l.solution, l.peeked = l.bench.Work, l.bench.Trace
	}
}

// Peeked reports whether the bench holds our solution, untouched. That does not count as the reader's.
func (l *Lesson) Peeked() bool { return l.peeked == l.bench.Trace && l.bench.Fault() == "" }

// followUndo notices when Undo or Redo has brought our solution back.
func (l *Lesson) followUndo() {
	if l != nil && l.peeked != nil && l.bench.sameAs(&l.solution) {
		l.peeked = l.bench.Trace
	}
}

// Move goes one case forward or back, or else one part. It reports false at the lesson's ends.
func (l *Lesson) Move(by int) bool {
	switch {
	case l.Shown+by >= 0 && l.Shown+by < len(l.Part().Cases):
		l.Show(l.Shown + by)
	case l.At+by < 0 || l.At+by >= len(l.Parts):
		return false
	default:
		l.goTo(l.At+by, pick.If(by < 0, Last, 0))
	}
	return true
}

// Review holds the bench against the part's question or task, and notes what the reader has done.
func (l *Lesson) Review() {
	p, b := l.Part(), l.bench
	switch {
	case p.Question != nil && b.Asked():
		l.Quiz = b.Quiz
	case p.Question != nil && !l.Quiz.Answered: // Undo has led back to an edit from before Ask again
		l.Restart()
	case p.Task != nil && (l.checked != b.Trace || b.Fault() != ""):
		l.checked = b.Trace
		if l.Checks, l.Passed = p.Task.Check(b.Case); b.Fault() != "" {
			l.checked, l.Passed = nil, false
			for i := range l.Checks {
				l.Checks[i].Met = false
			}
		}
	}
	if b.anchor.trace == nil { // the reader has chosen no step
		b.moveTo(p.KeyStep(b.Trace))
	}
	l.noteAnswer()
	l.noteWork()
}

// Last is an index past that of any part or case that a file can hold, and so stands for the last.
const Last = 999_998

// Address is the reader's place, below PageLessons.
func (l *Lesson) Address() string {
	switch {
	case l.Whole:
		return l.Slug + "/" + l.WholeFragment()
	case l.At > 0 || l.Shown > 0 || l.Presenting:
		return l.Slug + "/" + l.Fragment(l.At, l.Shown)
	}
	return l.Slug + "/" + strings.TrimRight(l.lead(), "#&")
}

// lead starts each of the lesson's fragments.
func (l *Lesson) lead() string {
	return pick.If(l.Packed == "", "#", "#"+course.LinkKey+"="+l.Packed+"&")
}

// WholeFragment names the one-page form.
func (l *Lesson) WholeFragment() string { return l.lead() + WholeID }

// Fragment names a case of a part, in this lesson or its neighbour. Presenting carries over.
func (l *Lesson) Fragment(part, shown int) string {
	fragment := l.lead() + "part=" + strconv.Itoa(part+1)
	if shown > 0 {
		fragment += "&case=" + strconv.Itoa(shown+1)
	}
	if l.Presenting {
		fragment += "&present=1"
	}
	return fragment
}

// Follow goes to the place that the fragment of an Address names. If the reader is there already, the bench stays.
func (l *Lesson) Follow(fragment string) {
	keys := keysOf(fragment)
	if _, l.Whole = keys[WholeID]; l.Whole {
		return
	}
	present, named := keys["present"]
	l.Present(named && present != "0")
	if part, shown := indexIn(keys["part"]), indexIn(keys["case"]); part != l.At || shown != l.Shown {
		l.goTo(part, shown)
	}
}

// keysOf reads a fragment whose values need no decoding.
func keysOf(fragment string) map[string]string {
	keys := map[string]string{}
	for pair := range strings.SplitSeq(strings.TrimPrefix(fragment, "#"), "&") {
		key, value, _ := strings.Cut(pair, "=")
		keys[key] = value
	}
	return keys
}

// indexIn reads a number that counts from 1. Anything else is the first.
func indexIn(text string) int {
	number, _ := strconv.Atoi(text)
	return max(number, 1) - 1
}
