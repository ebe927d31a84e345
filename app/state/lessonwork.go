package state

import (
	"encoding/json"
	"slices"

	"github.com/mimescope/mimescope/app/course"
	"github.com/mimescope/mimescope/internal/pick"
)

// lessonWorkPrefix and a lesson's slug are the key in the tab's storage. The list of lessons clears these keys.
const lessonWorkPrefix = "mimescope.lesson."

// lessonWork is what a reader has made of a lesson in this tab. It outlives a visit to another part or page.
type lessonWork struct {
	Version int `json:"version"`
	// Part and Shown are the reader's place, and Screen is the bench there if they changed it and it is not a task.
	Part   int         `json:"part"`
	Shown  int         `json:"shown"`
	Screen *keptScreen `json:"screen,omitempty"`
	// Choices has the one made in each question, counted from 1, and Attempts the bench of each task. Both go by the
	// index of the part, and hold a zero for one that was started again.
	Choices  map[int]int         `json:"choices"`
	Attempts map[int]*keptScreen `json:"attempts"`
}

func newLessonWork() lessonWork {
	return lessonWork{Version: keptVersion, Choices: map[int]int{}, Attempts: map[int]*keptScreen{}}
}

func (l *Lesson) work() *lessonWork { return pick.If(l.Presenting, &l.talk, &l.own) }

// noteWork remembers the bench as the reader's work on the present part.
func (l *Lesson) noteWork() {
	w, p, b := l.work(), l.Part(), l.bench
	w.Part, w.Shown, w.Screen = l.At, l.Shown, nil
	snapshot := b.snapshot()
	screen := snapshot.kept()
	switch {
	case l.Peeked():
	case p.Task != nil:
		w.Attempts[l.At] = &screen
	case b.Asked() && b.Quiz.Answered:
		w.Choices[l.At] = b.Quiz.Given + 1
	case b.Hidden():
		w.Choices[l.At] = 0
	case b.Trace != l.opened || b.Fault() != "" || b.Link().Step.Step > 0:
		w.Screen = &screen
	}
}

// workKey changes with the content of a teacher's lesson, whose parts may have moved since the work was kept.
func (l *Lesson) workKey() string {
	return lessonWorkPrefix + pick.If(l.IsOwn(), l.Sheet.whole, l.Slug)
}

// Keep writes the reader's work to the tab's storage, and their answers and progress to the browser's.
func (l *Lesson) Keep(tab, browser Storage) {
	tab.Set(l.workKey(), string(must(json.Marshal(l.own))))
	l.keepSheet(browser)
}

// Recall puts the lesson back as an earlier page left it.
func (l *Lesson) Recall(tab, browser Storage) {
	l.recallSheet(browser)
	var kept struct {
		lessonWork
		// The first release knew one question and one task.
		Answer  int         `json:"answer"`
		Attempt *keptScreen `json:"attempt"`
	}
	l.own, kept.lessonWork = newLessonWork(), newLessonWork()
	if json.Unmarshal([]byte(tab.Get(l.workKey())), &kept) == nil && kept.Version == keptVersion && kept.Choices != nil && kept.Attempts != nil {
		l.own = kept.lessonWork
		if kept.Answer > 0 {
			l.own.Choices[slices.IndexFunc(l.Parts, func(p course.Part) bool { return p.Question != nil })] = kept.Answer
		}
		if kept.Attempt != nil {
			l.own.Attempts[slices.IndexFunc(l.Parts, func(p course.Part) bool { return p.Task != nil })] = kept.Attempt
		}
	}
	screen := l.own.Screen
	if l.open(l.own.Part, l.own.Shown); screen != nil && l.bench.openKept(screen) {
		l.Review()
	}
}
