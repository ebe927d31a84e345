package course

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"hash/fnv"
	"io"
	"strconv"

	"github.com/mimescope/mimescope/internal/link"
	"github.com/mimescope/mimescope/internal/pick"
)

const handInFormat, handInVersion = "mimescope-answers", 1

// HandIn is a student's answers. It holds no marks: those are worked out wherever it is read.
type HandIn struct {
	Name string `json:"name"`
	// Answers has one for each part of Lesson.
	Answers []Answer `json:"answers"`
	// Lesson is what Exercises gives, so that the file can be marked on its own.
	Lesson Lesson `json:"lesson,omitzero"`
}

// Answer is what a student made of one question or task.
type Answer struct {
	// Choice is the first one made, counted from 1. Any later one is made with the right answer known.
	Choice int `json:"choice,omitempty"`
	// Attempt is the latest case that solved the task, or else the latest that was tried.
	Attempt     Fragment `json:"attempt,omitempty"`
	SawSolution bool     `json:"saw_solution,omitempty"`
}

// Exercises is the lesson's questions and tasks, with no more than it takes to mark and name them. Mending a lesson's
// prose leaves it as it is.
func (l *Lesson) Exercises() Lesson {
	bare := Lesson{Version: Version, Title: l.Title}
	for _, p := range l.Parts {
		if q := p.Question; q != nil {
			bare.Parts = append(bare.Parts, Part{Title: p.Title, Question: &Question{Link: q.Link, Choices: q.Choices}})
		} else if t := p.Task; t != nil {
			bare.Parts = append(bare.Parts, Part{Title: p.Title, Task: &Task{Start: t.Start, May: t.May, MaxEdits: t.MaxEdits, Goals: t.Goals}})
		}
	}
	return bare
}

// Digest is a short name that changes with the lesson's content.
func (l *Lesson) Digest() string {
	sum := fnv.New64a()
	sum.Write(l.File())
	return strconv.FormatUint(sum.Sum64(), 36)
}

type handInFile struct {
	heading
	HandIn
}

// File writes the answers as ReadHandIn takes them.
func (h HandIn) File() []byte {
	return indented(handInFile{heading{handInFormat, handInVersion}, h})
}

// ReadHandIn reads a student's file.
func ReadHandIn(file io.Reader) (HandIn, error) {
	text, kind, err := readJSON(file)
	if err != nil {
		return HandIn{}, err
	} else if kind.Format != handInFormat {
		return HandIn{}, errors.New("it is not a file of answers, which a student saves with Hand in")
	}
	var read struct {
		HandIn
		Lesson json.RawMessage `json:"lesson"`
	}
	if err := cmp.Or(kind.check(handInVersion), unmarshal(text, &read)); err != nil {
		return HandIn{}, err
	}
	h := read.HandIn
	if json.Unmarshal(read.Lesson, &kind) != nil {
		return HandIn{}, errors.New(`it lacks its "lesson"`)
	}
	if h.Lesson, err = parse(read.Lesson, heading{Version: kind.Version}); err != nil {
		return HandIn{}, fmt.Errorf("its lesson: %w", err)
	}
	h.Lesson = h.Lesson.Exercises()
	return h, h.validate()
}

func (h HandIn) validate() error {
	if len(h.Answers) != len(h.Lesson.Parts) {
		return fmt.Errorf("the number of its answers is %d, and that of its questions and tasks %d", len(h.Answers), len(h.Lesson.Parts))
	}
	for i, a := range h.Answers {
		if q := h.Lesson.Parts[i].Question; a.Choice < 0 || q != nil && a.Choice > len(q.Choices) {
			return fmt.Errorf("answer %d: there is no choice %d", i+1, a.Choice)
		}
		if _, err := link.Parse(string(a.Attempt)); err != nil {
			return fmt.Errorf("answer %d: %w", i+1, err)
		}
	}
	return nil
}

// Recall takes over the answers that a browser kept, as File wrote them, wherever they say more than h does: another tab
// may have added some. It reports false for those of a newer mimescope, which must not be written over.
func (h *HandIn) Recall(stored string) (writable bool) {
	var kept handInFile
	err := json.Unmarshal([]byte(stored), &kept)
	if kept.Lesson = h.Lesson; err != nil || kept.Version != handInVersion || kept.validate() != nil {
		return kept.Version <= handInVersion
	}
	h.Name = cmp.Or(h.Name, kept.Name)
	for i, theirs := range kept.Answers {
		mine, p := &h.Answers[i], &h.Lesson.Parts[i]
		mine.Choice, mine.SawSolution = cmp.Or(theirs.Choice, mine.Choice), mine.SawSolution || theirs.SawSolution
		if mine.Attempt == "" || mine.Attempt != theirs.Attempt && p.Mark(theirs) == Right && p.Mark(*mine) != Right {
			mine.Attempt = theirs.Attempt
		}
	}
	return true
}

// Mark is how an answer fares.
type Mark int

// The marks.
const (
	Unanswered Mark = iota
	Wrong
	Right
)

// Mark has the engine check an answer to the part's question or task.
func (p *Part) Mark(a Answer) Mark {
	var right bool
	switch {
	case p.Question != nil && a.Choice > 0:
		right = p.Question.Choices[a.Choice-1].MetBy(p.Question.Link.Result())
	case p.Task != nil && a.Attempt != "":
		_, right = p.Task.Check(a.Attempt.Link().Case)
	default:
		return Unanswered
	}
	return pick.If(right, Right, Wrong)
}

// MarkWords says how an answer to the part fares.
func (p *Part) MarkWords(a Answer, mark Mark) string {
	switch {
	case p.Question != nil:
		return [...]string{"not answered", "wrong", "right"}[mark]
	case mark == Right && a.SawSolution:
		return "solved after seeing a solution"
	}
	return [...]string{"not tried", "not solved", "solved"}[mark]
}

// Labels names each part by its kind, with a number unless it is the only question or task.
func (l *Lesson) Labels() []string {
	labels, all, seen := make([]string, len(l.Parts)), map[Kind]int{}, map[Kind]int{}
	for i := range l.Parts {
		all[l.Parts[i].Kind()]++
	}
	for i := range l.Parts {
		kind := l.Parts[i].Kind()
		if labels[i] = string(kind); kind == KindCases {
			labels[i] = numbered("Part", i)
		} else if all[kind] > 1 {
			labels[i] = numbered(string(kind), seen[kind])
		}
		seen[kind]++
	}
	return labels
}
