package state

import (
	"bytes"
	"errors"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/mimescope/mimescope/app/course"
	"github.com/mimescope/mimescope/internal/browsername"
	"github.com/mimescope/mimescope/internal/pick"
)

// Field is a control of the editor: what it changes and, for a case, a choice or a goal, which one.
type Field struct {
	Name FieldName
	Item int
}

// FieldName is what a control of the editor changes.
type FieldName string

// The fields. An item is a case, a choice or a goal, by the kind of the part.
const (
	FieldTitle     FieldName = "title"
	FieldSummary   FieldName = "summary"
	FieldHeading   FieldName = "heading"
	FieldText      FieldName = "text"
	FieldWhy       FieldName = "why"
	FieldHint      FieldName = "hint"
	FieldMaxEdits  FieldName = "max-edits"
	FieldLabel     FieldName = "label"
	FieldExpected  FieldName = "expected"
	fieldCase      FieldName = "case"
	FieldKind      FieldName = "kind"
	FieldMay       FieldName = "may"
	FieldCondition FieldName = "condition"
	FieldUnder     FieldName = "under"
	AddItem        FieldName = "add-item"
	RemoveItem     FieldName = "remove-item"
	RaiseItem      FieldName = "raise-item"
	Solve          FieldName = "solve"
	AddPart        FieldName = "add-part"
	RemovePart     FieldName = "remove-part"
	MovePart       FieldName = "move-part"
)

// UnderBrowsers is the value of FieldUnder for a goal that must hold in every browser.
const UnderBrowsers = "browsers"

// ParagraphBreak parts the paragraphs of FieldText.
const ParagraphBreak = "\n\n"

// ErrFull refuses an edit that would make a file that cannot be opened.
var ErrFull = errors.New("a lesson can be at most 2 MiB, so go on in a second one")

// draftStep is a draft at one time, with the place of the edit that led to it.
type draftStep struct {
	file      []byte
	at, shown int
}

func (d *Draft) file() []byte { return d.now().file }

// Part is the part in the form.
func (d *Draft) Part() *course.Part { return &d.Parts[d.At] }

// Show puts a part in the form, and one of its links on the bench.
func (s *Drafts) Show(part, shown int) {
	d := s.Open
	d.At, d.burst = min(max(part, 0), len(d.Parts)-1), Field{}
	links := d.Part().Links()
	d.Shown = min(max(shown, 0), len(links)-1)
	s.bench.Open(links[d.Shown].Link(), "")
	s.shown, s.trace = DraftFragment(s.bench.Link()), s.bench.Trace
	for i := len(d.Faults); i < len(d.Parts); i++ {
		d.Faults = append(d.Faults, d.Parts[i].Faults())
	}
}

// Review takes an edit of the bench into the draft.
func (s *Drafts) Review() error {
	if s.trace == s.bench.Trace || s.bench.Fault() != "" {
		return nil
	}
	s.trace = s.bench.Trace
	if now := DraftFragment(s.bench.Link()); now != s.shown {
		s.shown = now
		return s.Edit(Field{fieldCase, s.Open.Shown}, string(now), true)
	}
	return nil
}

// UseCase puts another case in the place of the one on the bench. A case with no label gets the name.
func (s *Drafts) UseCase(f course.Fragment, name string) error {
	d := s.Open
	return s.change(Field{}, func() {
		p := d.Part()
		if setCase(p, d.Shown, f); p.Cases != nil && p.Cases[d.Shown].Label == "" {
			p.Cases[d.Shown].Label = name
		}
	})
}

// Edit gives a field a value. Keystrokes in one field make one step for Undo.
func (s *Drafts) Edit(f Field, value string, typed bool) error {
	d := s.Open
	if f.Name == AddPart {
		return s.addPart(course.Kind(value), *d.Part().Links()[d.Shown])
	}
	return s.change(pick.If(typed, f, Field{}), func() {
		switch to := d.At + f.Item; {
		case f.Name == FieldTitle:
			d.Title = value
		case f.Name == FieldSummary:
			d.Summary = value
		case f.Name == RemovePart && len(d.Parts) > 1:
			d.Parts, d.Faults = slices.Delete(d.Parts, d.At, d.At+1), slices.Delete(d.Faults, d.At, d.At+1)
			d.At, d.Shown = min(d.At, len(d.Parts)-1), 0
		case f.Name == MovePart && to >= 0 && to < len(d.Parts):
			d.Parts[d.At], d.Parts[to], d.Faults[d.At], d.At = d.Parts[to], d.Parts[d.At], d.Faults[to], to
		default:
			d.editPart(f, value)
		}
	})
}

func (s *Drafts) addPart(kind course.Kind, f course.Fragment) error {
	d := s.Open
	return s.change(Field{}, func() {
		d.Parts, d.Faults = append(d.Parts, course.NewPart(kind, f)), append(d.Faults, nil)
		d.At, d.Shown = len(d.Parts)-1, 0
	})
}

func setCase(p *course.Part, shown int, f course.Fragment) {
	if *p.Links()[shown] = f; p.Cases != nil {
		p.Cases[shown] = course.NewExample(p.Cases[shown].Label, f)
	}
}

func (d *Draft) editPart(f Field, value string) {
	p := d.Part()
	switch {
	case f.Name == FieldHeading:
		p.Title = value
	case f.Name == FieldText:
		p.Text = strings.Split(value, ParagraphBreak)
	case f.Name == fieldCase:
		setCase(p, f.Item, course.Fragment(value))
	case f.Name == FieldKind:
		made := course.NewPart(course.Kind(value), *p.Links()[d.Shown])
		if made.Title = p.Title; !slices.Equal(p.Text, course.NewPart(p.Kind(), "").Text) {
			made.Text = p.Text
		}
		*p, d.Shown = made, 0
	case p.Question != nil:
		editQuestion(p.Question, f, value)
	case p.Task != nil:
		editTask(p.Task, f, value)
	case f.Name == FieldLabel:
		p.Cases[f.Item].Label = value
	case f.Name == AddItem:
		p.Cases, d.Shown = append(p.Cases, course.NewExample("", p.Cases[d.Shown].Link)), len(p.Cases)
	case f.Name == RemoveItem || f.Name == RaiseItem:
		p.Cases, d.Shown = rearranged(p.Cases, f), max(f.Item-1, 0)
	}
}

// rearranged removes an item, unless it is the only one, or swaps it with the one above.
func rearranged[T any](items []T, f Field) []T {
	if f.Name == RemoveItem && len(items) > 1 {
		return slices.Delete(items, f.Item, f.Item+1)
	} else if f.Name == RaiseItem && f.Item > 0 {
		items[f.Item-1], items[f.Item] = items[f.Item], items[f.Item-1]
	}
	return items
}

func editQuestion(q *course.Question, f Field, value string) {
	switch f.Name {
	case FieldWhy:
		q.Why = value
	case AddItem:
		q.AddChoice()
	case RemoveItem, RaiseItem:
		q.Choices = rearranged(q.Choices, f)
	case FieldLabel, FieldCondition, FieldExpected:
		c := &q.Choices[f.Item]
		g := editedGoal(course.Goal{Says: c.Label, Expect: c.Expect}, q.Link, f.Name, value)
		c.Label, c.Expect = g.Says, g.Expect
	}
}

func editTask(t *course.Task, f Field, value string) {
	switch f.Name {
	case FieldWhy:
		t.Why = value
	case FieldHint:
		t.Hint = value
	case FieldMaxEdits:
		most, _ := strconv.Atoi(value)
		t.MaxEdits = min(max(most, 0), course.MostEdits)
	case FieldMay:
		t.May = slices.DeleteFunc(course.Controls(), func(c course.Control) bool { return t.Allows(c) == (c == course.Controls()[f.Item]) })
	case Solve:
		if found := t.Solve(); found != t.Start {
			t.Solution = found
		}
	case AddItem:
		t.AddGoal()
	case RemoveItem, RaiseItem:
		t.Goals = rearranged(t.Goals, f)
	case FieldLabel, FieldCondition, FieldExpected, FieldUnder:
		t.Goals[f.Item] = editedGoal(t.Goals[f.Item], t.Start, f.Name, value)
	}
}

func editedGoal(g course.Goal, on course.Fragment, name FieldName, value string) course.Goal {
	context := on.Link().Case.Context
	switch key := course.ConditionKey(value); {
	case name == FieldLabel:
		g.Says = value
	case name == FieldUnder && value == UnderBrowsers:
		g.Under = slices.Clone(browsername.All)
	case name == FieldUnder:
		g.Under = nil
	case name == FieldExpected:
		g = g.With(context, g.Condition(context).Key, strings.TrimSpace(value))
	case key == course.HasEncoding:
		g = g.With(context, key, "UTF-8")
	default:
		g = g.With(context, key, on.Result().Type)
	}
	return g
}

// change makes an edit of the open draft a step for Undo, and one to store.
func (s *Drafts) change(burst Field, edit func()) error {
	d := s.Open
	at, shown, count := d.At, d.Shown, len(d.Parts)
	was, onBench := d.Part().Clone(), *d.Part().Links()[d.Shown]
	if edit(); d.At == at && len(d.Parts) == count {
		d.Part().Settle(&was)
	}
	file, err := d.File(), d.Part().Validate()
	if len(file) > course.MaxFile {
		err = ErrFull
	}
	if err != nil {
		s.goToStep(d.present, draftStep{at: at, shown: shown})
		return err
	}
	if bytes.Equal(file, d.file()) {
		burst = Field{}
	} else {
		d.add(draftStep{file, d.At, d.Shown}, burst != Field{} && burst == d.burst && time.Since(d.updated) <= burstPause)
		d.trim(max(min(mostSteps, mostHistoryBytes/len(file)), 1))
		d.touch()
	}
	d.Faults[d.At] = d.Part().Faults()
	if now := *d.Part().Links()[d.Shown]; now != onBench && now != s.shown || d.At != at || d.Shown != shown {
		s.Show(d.At, d.Shown)
	}
	d.burst = burst
	return nil
}

// Undo takes back the last step, and shows where it was made.
func (s *Drafts) Undo() {
	if d := s.Open; s.bench.Fault() != "" {
		s.Show(d.At, d.Shown) // what cannot be read never reached the draft
	} else if d.CanUndo() {
		s.goToStep(d.present-1, d.steps[d.present])
	}
}

// Redo makes again the step that was last taken back.
func (s *Drafts) Redo() {
	if d := s.Open; d.CanRedo() {
		s.goToStep(d.present+1, d.steps[d.present+1])
	}
}

func (s *Drafts) goToStep(step int, place draftStep) {
	d := s.Open
	d.present = step
	d.Lesson, d.Faults = must(course.Read(bytes.NewReader(d.file()))), nil
	d.touch()
	s.Show(place.at, place.shown)
}
