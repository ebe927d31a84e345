package state

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"github.com/mimescope/mimescope/app/course"
)

// sheetPrefix and the digest of a lesson's exercises are the key in localStorage. The list of lessons clears these keys.
const sheetPrefix = "mimescope.answers."

// DialogHandIn saves a student's answers as a file.
const DialogHandIn Dialog = "hand-in"

// Sheet is the answers that a student will hand in. Unlike their work, it outlives the tab.
type Sheet struct {
	course.HandIn
	// Marks has one for each answer.
	Marks []course.Mark
	// Unkept says that the browser does not store the answers.
	Unkept bool
	// ofPart maps the index of a lesson's part to that of its answer.
	ofPart map[int]int
	// key is where it is stored, and whole the digest of the whole lesson.
	key, whole string
	// changed says that storage is behind, and named that the name was typed on this page.
	changed, named bool
}

func newSheet(l *course.Lesson) Sheet {
	s := Sheet{HandIn: course.HandIn{Lesson: l.Exercises()}, ofPart: map[int]int{}, whole: l.Digest()}
	for i := range l.Parts {
		if l.Parts[i].Kind() != course.KindCases {
			s.ofPart[i] = len(s.ofPart)
		}
	}
	s.key, s.Answers, s.Marks = sheetPrefix+s.Lesson.Digest(), make([]course.Answer, len(s.ofPart)), make([]course.Mark, len(s.ofPart))
	return s
}

func (s *Sheet) answerTo(part int) course.Answer {
	if at, ok := s.ofPart[part]; ok {
		return s.Answers[at]
	}
	return course.Answer{}
}

// SetName takes the student's name.
func (s *Sheet) SetName(name string) { s.Name, s.changed, s.named = name, true, true }

// FileName is the name under which the answers are saved.
func (s *Sheet) FileName() string { return fileName(s.Name, s.Lesson.Title) + ".answers.json" }

// fileName joins the start of each text, in letters and digits, which any system takes.
func fileName(texts ...string) string {
	var words []string
	for _, text := range texts {
		start := []rune(strings.ToLower(text))
		start = start[:min(len(start), 36)]
		words = append(words, strings.FieldsFunc(string(start), func(r rune) bool { return !unicode.In(r, unicode.L, unicode.M, unicode.N) })...)
	}
	return cmp.Or(strings.Join(words, "-"), "untitled")
}

// IsDone reports whether a part's question is answered, or its task solved.
func (l *Lesson) IsDone(part int) bool {
	at, ok := l.Sheet.ofPart[part]
	if l.Parts[part].Question != nil {
		return l.Sheet.Marks[at] != course.Unanswered || l.Done.Answered && !l.IsOwn()
	}
	return ok && (l.Sheet.Marks[at] == course.Right || l.Done.Solved && !l.IsOwn())
}

// EndsInHandIn reports whether the last part leads to handing in the answers.
func (l *Lesson) EndsInHandIn() bool { return l.IsOwn() && !l.Presenting && len(l.Sheet.Answers) > 0 }

// noteAnswer enters the first choice, or an attempt that is no worse than the last.
func (l *Lesson) noteAnswer() {
	s, p, b := &l.Sheet, l.Part(), l.bench
	at, ok := s.ofPart[l.At]
	if !ok {
		return
	}
	answer := s.Answers[at]
	switch {
	case p.Question != nil:
		if answer.Choice == 0 && l.Quiz.Answered {
			answer.Choice = l.Quiz.Given + 1
		}
	case l.Peeked():
		answer.SawSolution = answer.SawSolution || s.Marks[at] != course.Right
	case b.Fault() == "" && (l.Passed || s.Marks[at] != course.Right):
		if attempt := course.FragmentOf(b.Link()); attempt != course.FragmentOf(p.Task.Start.Link()) {
			answer.Attempt = attempt
		}
	}
	if answer != s.Answers[at] {
		s.Answers[at], s.Marks[at], s.changed = answer, p.Mark(answer), true
	}
}

func (l *Lesson) recallSheet(browser Storage) (writable bool) {
	s := &l.Sheet
	before := slices.Clone(s.Answers)
	writable = s.Recall(browser.Get(s.key))
	for i, answer := range s.Answers {
		if answer != before[i] {
			s.Marks[i] = s.Lesson.Parts[i].Mark(answer)
		}
	}
	l.Done = course.DoneIn(browser.Get(course.ProgressKey), l.Slug)
	return writable
}

func (l *Lesson) keepSheet(browser Storage) {
	s := &l.Sheet
	if !s.changed {
		return
	}
	name, writable := s.Name, l.recallSheet(browser)
	if s.named {
		s.Name = name // even an empty one
	}
	kept := string(course.HandIn{Name: s.Name, Answers: s.Answers}.File())
	if writable {
		browser.Set(s.key, kept)
	}
	s.changed, s.Unkept = false, browser.Get(s.key) != kept
	done := course.Done{Answered: true, Solved: true}
	for i, mark := range s.Marks {
		if s.Lesson.Parts[i].Question != nil {
			done.Answered = done.Answered && mark != course.Unanswered
		} else {
			done.Solved = done.Solved && mark == course.Right
		}
	}
	if l.Packed == "" && done != (course.Done{}) { // only a lesson with a page is in the list that shows progress
		browser.Set(course.ProgressKey, course.Record(browser.Get(course.ProgressKey), l.Slug, done))
	}
}

// StartAfresh forgets every answer to the lesson, as for the next student at the same computer.
func (l *Lesson) StartAfresh(browser Storage) {
	browser.Remove(l.Sheet.key)
	browser.Set(course.ProgressKey, course.Forget(browser.Get(course.ProgressKey), l.Slug))
	l.Sheet, l.own, l.Done = newSheet(&l.Lesson), newLessonWork(), course.Done{}
	l.open(0, 0)
}
