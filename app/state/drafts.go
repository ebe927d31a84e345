package state

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"slices"
	"strconv"
	"time"

	"github.com/mimescope/mimescope/app/course"
	"github.com/mimescope/mimescope/app/library"
	"github.com/mimescope/mimescope/engine/trace"
	"github.com/mimescope/mimescope/internal/link"
	"github.com/mimescope/mimescope/internal/lists"
	"github.com/mimescope/mimescope/internal/pick"
	"github.com/mimescope/mimescope/internal/verdict"
)

// draftVersion is the version of what IndexedDB holds for a draft.
const draftVersion = 1

// Drafts is the lessons that a teacher is making in this browser. One case of the open draft is on the bench.
type Drafts struct {
	// All has the latest first. It holds deleted drafts too, for as long as the page lives.
	All []*Draft
	// Open is nil until storage has been read.
	Open *Draft
	// Deleted is the draft that was deleted last, until that is undone.
	Deleted *Draft
	// Unsaved says why storage does not take the drafts, or is empty.
	Unsaved string
	// Parked is the case that the teacher left in the playground, or "".
	Parked course.Fragment
	// NewID gives an id that no draft has.
	NewID func() string

	bench *Bench
	// shown is the case that the bench last agreed on with the draft, and trace the bench's at that time.
	shown course.Fragment
	trace *trace.Trace
}

// Draft is a lesson in the making. It is at all times one that course.Read takes.
type Draft struct {
	ID string
	course.Lesson
	// At is the index of the part in the form, and Shown that of its link on the bench.
	At, Shown int
	// Faults has those of each part.
	Faults  [][]string
	Gone    bool
	updated time.Time
	// record is what storage should hold, and stored what it does. A draft that nobody has touched has neither.
	record, stored string
	timeline[draftStep]
	// burst is the field whose next keystroke joins the last step.
	burst Field
}

type storedDraft struct {
	Version int             `json:"version"`
	Updated time.Time       `json:"updated"`
	Lesson  json.RawMessage `json:"lesson"`
}

// FileName is the name under which the lesson is saved.
func (d *Draft) FileName() string { return fileName(d.Title) + ".lesson.json" }

// FaultNews names, after a space, the first part that is still to mend.
func (d *Draft) FaultNews() string {
	if at := slices.IndexFunc(d.Faults, func(faults []string) bool { return faults != nil }); at >= 0 {
		return " But part " + strconv.Itoa(at+1) + " is still to mend: " + d.Faults[at][0] + "."
	}
	return ""
}

// IsNew reports whether the draft is still as it was begun.
func (d *Draft) IsNew() bool { return d.record == "" }

// Start opens a lesson as a draft of its own, unless a draft is just like it.
func (s *Drafts) Start(lesson course.Lesson) error {
	file := lesson.File()
	if len(file) > course.MaxFile {
		return course.ErrTooLarge
	}
	if same := lists.First(s.Live(), func(d *Draft) bool { return bytes.Equal(d.file(), file) }); same != nil {
		s.Choose(same.ID)
		return nil
	}
	s.begin(lesson)
	s.Open.touch()
	return nil
}

// New begins a lesson on the playground's case.
func (s *Drafts) New() {
	first := cmp.Or(s.Parked, "text=<html><p>hello</p>")
	s.begin(course.Lesson{Version: course.Version, Parts: []course.Part{course.NewPart(course.KindCases, first)}})
}

func (s *Drafts) begin(lesson course.Lesson) {
	d := &Draft{ID: s.NewID()}
	d.take(lesson)
	s.All = append([]*Draft{d}, slices.DeleteFunc(s.All, (*Draft).IsNew)...)
	s.Choose(d.ID)
}

// take replaces the lesson, and starts the steps of Undo anew.
func (d *Draft) take(lesson course.Lesson) {
	d.Lesson, d.Faults = lesson, nil
	d.steps, d.present = []draftStep{{file: lesson.File()}}, 0
}

// touch makes the draft's present state the one to store.
func (d *Draft) touch() {
	d.updated = time.Now()
	d.record = `{"version":` + strconv.Itoa(draftVersion) + `,"updated":"` + d.updated.UTC().Format(time.RFC3339Nano) + `","lesson":` + string(d.file()) + "}"
}

// Live lists the drafts that are not deleted.
func (s *Drafts) Live() []*Draft { return lists.Filter(s.All, func(d *Draft) bool { return !d.Gone }) }

func draftWithID(drafts []*Draft, id string) *Draft {
	return lists.First(drafts, func(d *Draft) bool { return d.ID == id })
}

// Choose opens the draft with an id, or else the latest, or else a new one.
func (s *Drafts) Choose(id string) {
	live := s.Live()
	if len(live) == 0 {
		s.New()
		return
	}
	s.Open = cmp.Or(draftWithID(live, id), live[0])
	s.Show(s.Open.At, s.Open.Shown)
}

// Delete removes the open draft.
func (s *Drafts) Delete() {
	s.Deleted, s.Open.Gone = s.Open, true
	s.Choose("")
}

// Restore brings back the draft that was deleted last.
func (s *Drafts) Restore() {
	if d := s.Deleted; d != nil {
		s.Deleted, d.Gone = nil, false
		s.Choose(d.ID)
	}
}

// Pending is the next change that storage lacks, if there is one.
func (s *Drafts) Pending() (change library.Change, found bool) {
	for _, d := range s.All {
		if change = (library.Change{ID: d.ID, Was: d.stored, Now: pick.If(d.Gone, "", d.record)}); change.Now != change.Was {
			return change, true
		}
	}
	return library.Change{}, false
}

// Saved takes the outcome of a commit. Where another tab got there first, both versions are kept.
func (a *App) Saved(change library.Change, err error) {
	s := &a.Desk.Drafts
	d := draftWithID(s.All, change.ID)
	switch s.Unsaved = ""; {
	case errors.Is(err, library.ErrChanged):
		d.ID, d.stored = s.NewID(), ""
		a.Desk.Problems = []string{"Another tab has changed “" + d.Name() + "” too. Its version is kept as a lesson of its own."}
	case err != nil:
		s.Unsaved = err.Error()
	default:
		d.stored = change.Now
	}
}

// LoadDrafts takes what storage holds, by id. A draft that cannot be read is told of, and left as it is.
func (a *App) LoadDrafts(records map[string]string, err error) {
	s, first := &a.Desk.Drafts, a.Desk.Drafts.Open == nil
	if err != nil {
		s.Unsaved = err.Error()
	}
	for id, record := range records {
		d := draftWithID(s.All, id)
		if d != nil && (d.stored == record || d.stored != d.record || d.Gone) {
			continue // it is up to date, or has changes of its own to save
		}
		lesson, updated, err := readDraft(record)
		if err != nil {
			if first {
				a.Desk.refuse("One of your drafts, which is left as it is,", err)
			}
			continue
		} else if d == nil {
			d = &Draft{ID: id}
			s.All = append(s.All, d)
		}
		d.record, d.stored, d.updated = record, record, updated
		if d.take(lesson); d == s.Open {
			s.Choose(id)
		}
	}
	if first {
		slices.SortFunc(s.All, func(a, b *Draft) int { return b.updated.Compare(a.updated) })
		a.followDraft()
	}
}

func readDraft(record string) (course.Lesson, time.Time, error) {
	var d storedDraft
	err := json.Unmarshal([]byte(record), &d)
	if d.Version > draftVersion {
		return course.Lesson{}, d.Updated, errors.New("a newer mimescope wrote it")
	} else if err != nil {
		return course.Lesson{}, d.Updated, errors.New("it is damaged")
	}
	lesson, err := course.Read(bytes.NewReader(d.Lesson))
	return lesson, d.Updated, err
}

func (s *Drafts) fragment() string {
	if s.Open.IsNew() {
		return ""
	}
	return "#draft=" + s.Open.ID + "&part=" + strconv.Itoa(s.Open.At+1)
}

// followDraft opens what the editor's address names: a place in a draft, a lesson to edit, or a case to add.
func (a *App) followDraft() {
	s, fragment := &a.Desk.Drafts, a.Desk.fragment
	keys := keysOf(fragment)
	s.Choose(keys["draft"])
	if packed, found := keys[course.LinkKey]; found {
		if lesson, err := course.Unpack(packed); a.Desk.refuse("This link", err) {
			a.Desk.refuse("This link", s.Start(lesson))
		}
	} else if keys["draft"] != "" {
		s.Show(indexIn(keys["part"]), 0)
	} else if l, err := link.Parse(fragment); link.HoldsCase(fragment) && a.Desk.refuse("This link", err) {
		if s.Parked = DraftFragment(l); s.Open.IsNew() {
			s.New()
			s.Open.touch()
		} else if a.Desk.refuse("This link", s.addPart(course.KindCases, s.Parked)) {
			a.Toast = Toast{Text: "The case is now part " + strconv.Itoa(s.Open.At+1) + " of “" + s.Open.Name() + "”."}
		}
	}
}

// DraftFragment writes a case for a lesson, with its body as text if it reads as such.
func DraftFragment(l link.Link) course.Fragment {
	l.AsText = l.AsText || !bytes.ContainsFunc(l.Case.Body, func(r rune) bool { return r == '\uFEFF' || r < ' ' && r != '\n' && r != '\t' })
	return course.FragmentOf(l)
}

// LessonLosses says what a lesson leaves out of a case, or is empty.
func LessonLosses(l link.Link) string {
	if losses := linkLosses(l.Case, course.ExtentOf(l), verdict.Lacks{}); losses != "" {
		return "The lesson keeps this case as a link." + losses
	}
	return ""
}

// Latest gives the saved cases that the editor offers.
func (l *Library) Latest() []*Entry { return l.entries[:min(len(l.entries), 300)] }
