package state

import (
	"cmp"
	"errors"
	"strings"

	"github.com/mimescope/mimescope/app/course"
	"github.com/mimescope/mimescope/app/library"
	"github.com/mimescope/mimescope/engine/casefile"
	"github.com/mimescope/mimescope/engine/model"
	"github.com/mimescope/mimescope/internal/ascii"
	"github.com/mimescope/mimescope/internal/lists"
	"github.com/mimescope/mimescope/internal/verdict"
)

// NoType is how the form writes an expectation that the type is undefined.
const NoType = "no type"

// Editor is the form for a saved case's details. Its draft is its own, so no other tab's change can disturb it.
type Editor struct {
	// Base is the record as it was when the form opened, and Answer its verdict.
	Base   casefile.Record
	Answer verdict.Answer
	Draft  Details
	// Overtaken says that another tab has changed or deleted the case since.
	Overtaken bool
	Saving    bool
	// Fault says why the draft was not saved.
	Fault string
}

// Details is what the form's fields hold.
type Details struct {
	Name, Notes, Tags, Type string
	Outcome                 model.Outcome
}

// NewEditor opens the form on a record.
func NewEditor(r casefile.Record) *Editor {
	return &Editor{Base: r, Answer: verdict.Listed(r.Case), Draft: detailsOf(r)}
}

func detailsOf(r casefile.Record) Details {
	d := Details{Name: library.Title(r), Notes: r.Notes, Tags: strings.Join(r.Tags, ", ")}
	d.expect(r.Case.Expect)
	return d
}

func (d *Details) expect(e model.Expectation) {
	d.Type, d.Outcome = "", e.Outcome
	if e.Type != nil {
		d.Type = cmp.Or(*e.Type, NoType)
	}
}

// Unsaved reports whether anything has been typed that is not saved.
func (e *Editor) Unsaved() bool { return e.Draft != detailsOf(e.Base) }

// ExpectCurrent expects the result that the case gets now.
func (e *Editor) ExpectCurrent() {
	e.Draft.expect(model.Expectation{Type: &e.Answer.Result.Type, Outcome: e.Answer.Result.Outcome})
}

// Record is the record with the draft in it. A field that was not touched stays exactly as it was.
func (e *Editor) Record() (casefile.Record, error) {
	r, was, now := e.Base, detailsOf(e.Base), e.Draft
	r.Notes, r.Case.Expect.Outcome = now.Notes, now.Outcome
	if now.Name != was.Name {
		r.Name = strings.TrimSpace(now.Name)
	}
	if now.Tags != was.Tags {
		r.Tags = library.ParseTags(now.Tags)
	}
	if now.Type == was.Type {
		return r, nil
	}
	essence, _, _ := strings.Cut(now.Type, ";")
	switch essence = ascii.Lower(strings.TrimSpace(essence)); {
	case essence == "":
		r.Case.Expect.Type = nil
	case essence == NoType:
		r.Case.Expect.Type = new(string)
	case !strings.Contains(essence, "/") || strings.ContainsAny(essence, " :,"):
		return r, errors.New("write the expected type like text/html, or as “" + NoType + "”")
	default:
		r.Case.Expect.Type = &essence
	}
	return r, nil
}

// Outcomes lists what the case could be expected to become.
func (e *Editor) Outcomes() []model.Outcome {
	outcomes := lists.Map(course.Outcomes(e.Answer.Result.Context), func(c course.Choice) model.Outcome { return c.Outcome })
	outcomes = lists.Filter(outcomes, func(o model.Outcome) bool { return o != model.OutcomeUnknown })
	now := e.Answer.Result.Outcome
	return lists.AppendNew(outcomes, now, cmp.Or(e.Base.Case.Expect.Outcome, now))
}
