package state

import (
	"cmp"

	"github.com/mimescope/mimescope/app/course"
	"github.com/mimescope/mimescope/engine"
	"github.com/mimescope/mimescope/engine/model"
	"github.com/mimescope/mimescope/internal/link"
	"github.com/mimescope/mimescope/internal/verdict"
)

// Bench is the playground: the user's work, its trace, and the reader's place in it. The case and the trace are
// replaced on each edit and never changed in place, so views may keep them.
type Bench struct {
	Work
	Reader
	// Browsers is the real browsers, in groups that do the same.
	Browsers []BrowserGroup
	// Verdicts has one for each profile, once JudgeAll has been called for the case.
	Verdicts []Verdict
	Versus   Versus
	// Worded is the trace's result in words, with its warnings.
	Worded verdict.Verdict
	// Reading is a line of the body as its reader would see it.
	Reading verdict.Reading
	Example OpenedExample
	Cursor  Cursor
	Quiz    Quiz
	// carried is how much the link held when the answers were last worked out.
	carried link.Extent
	// responses counts the responses that the bench has held.
	responses int
}

// Open replaces the case, and shows it at the link's step or else at the deciding one.
func (b *Bench) Open(l link.Link, name string) {
	*b = Bench{Cursor: Cursor{Offset: NoByte}, responses: b.responses + 1}
	b.Case, b.Name, b.Headers = l.Case.WithDefaults(), name, newHeaderForm(l.Case.Headers)
	// A link with no body is no response, but a form that was filled in for one.
	if b.source = (source{number: b.responses, staged: true}); len(l.Case.Body) > 0 || l.Case.BodyMissing {
		b.source.given = withoutBody(l.Case)
	}
	b.carried = l.Extent
	b.Body.show(b.Case, l.AsText)
	b.Versus.Profile = l.Versus
	b.run()
	b.lead().resume(l.Step)
	b.Versus.Sides[1].resume(l.VersusStep)
	if l.Quiz {
		b.Ask(course.Outcomes(b.Case.Context))
	}
}

// Link is the bench as a link. It names a step only if the reader chose one.
func (b *Bench) Link() link.Link {
	return link.Link{
		Case: b.Case, AsText: b.Body.IsText(), Quiz: b.Hidden(), Extent: b.carried,
		Step: b.lead().chosen(), Versus: b.Versus.Profile, VersusStep: b.Versus.Sides[1].chosen(),
	}
}

// Fault says why the form does not describe a case at present, or is empty. While it is set, the trace is that of
// the last case that the form did describe.
func (b *Bench) Fault() string {
	return cmp.Or(b.Body.Fault, b.Headers.Fault, b.statusDraft().fault)
}

// Profile describes the rules in use.
func (b *Bench) Profile() model.ProfileInfo { return engine.Profile(b.Case.Profile) }

// Edit changes the case's options or headers and keeps the reader's place. A change that the engine refuses is undone.
func (b *Bench) Edit(change func(*model.Case)) error {
	edited := b.Case
	change(&edited)
	if _, err := engine.Sniff(edited); err != nil {
		return err
	}
	b.Case = edited.WithDefaults()
	b.run()
	return nil
}

// run traces the case, which every caller has validated.
func (b *Bench) run() {
	b.Trace, b.Worded = must(engine.Trace(b.Case)), verdict.Whole(b.Case)
	b.Example = b.openedExample()
	b.Reading = verdict.NewReading(b.Trace)
	b.keepPlace()
	b.Browsers, b.Verdicts = browserGroups(b.Case), nil
	b.Compare(b.Versus.Profile)
	b.dropStaleRegistry()
	b.Cursor.Offset = min(b.Cursor.Offset, len(b.Case.Body)-1)
}
