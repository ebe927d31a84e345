package state

import (
	"time"

	"github.com/mimescope/mimescope/engine/model"
	"github.com/mimescope/mimescope/engine/trace"
)

const (
	// mostSteps and mostHistoryBytes bound what Undo keeps. The oldest steps go first, and the latest always stays.
	mostSteps        = 200
	mostHistoryBytes = 48 << 20
	// burstPause is the pause that ends a burst of typing.
	burstPause = 1500 * time.Millisecond
)

// history is the steps of Undo and Redo. It is not told of changes: it compares the bench with what it last saw, so
// that no way of changing the case can bypass it.
type history struct {
	timeline[snapshot]
	// burst is the keystroke that the next may join, and keystroke the one that is being carried out.
	burst, keystroke keystroke
	// amending joins the next change to the last step.
	amending bool
	// scene is where the steps were made.
	scene scene
	// toast is the one that was shown at the last Commit.
	toast Toast
}

// scene is the part of a lesson, or the embed's case, that the bench serves. Undo never leads from one into another.
type scene struct {
	part, shown int
	embedded    string
}

func (a *App) scene() scene {
	if a.Page == PageLessons && a.Lesson != nil {
		return scene{part: a.Lesson.At + 1, shown: a.Lesson.Shown}
	}
	return scene{embedded: a.Embed.opened}
}

type keystroke struct {
	field string
	at    time.Time
}

// snapshot is the playground at one time, without all that can be worked out again.
type snapshot struct {
	work   Work
	survey *Survey
	chosen *SurveyRow
	cursor Cursor
	quiz   Quiz
	versus model.ProfileID
	// places has the chosen step of the bench's own trace and of each side. The zero value is no choice.
	places [3]trace.Position
	// stored says that the tab's storage has this snapshot.
	stored bool
}

func (b *Bench) readers() [3]*Reader {
	return [3]*Reader{&b.Reader, &b.Versus.Sides[0].Reader, &b.Versus.Sides[1].Reader}
}

func (b *Bench) snapshot() snapshot {
	s := snapshot{work: b.Work, cursor: b.Cursor, versus: b.Versus.Profile}
	if b.Asked() {
		s.quiz, s.quiz.about = b.Quiz, nil
	}
	for i, reader := range b.readers() {
		s.places[i] = reader.chosen()
	}
	return s
}

func (a *App) snapshot() snapshot {
	s := a.Bench.snapshot()
	if a.Survey != nil {
		s.survey, s.chosen = a.Survey, a.Survey.Chosen
	}
	return s
}

func (a *App) restore(s snapshot) {
	b := &a.Bench
	*b = Bench{Work: s.work, Cursor: s.cursor, Versus: Versus{Profile: s.versus}, responses: b.responses}
	b.Cursor.stopTyping()
	b.run()
	for i, reader := range b.readers() {
		reader.resume(s.places[i])
	}
	if s.quiz.Choices != nil {
		b.Quiz, b.Quiz.about = s.quiz, b.Trace
	}
	if a.Survey = s.survey; a.Survey != nil {
		a.Survey.Chosen = s.chosen
	}
}

// Typing says that the change under way is a keystroke in a field, which joins those just before it in one step.
func (a *App) Typing(field string, at time.Time) { a.history.keystroke = keystroke{field, at} }

// Commit ends a change. If the case, its form or the table is not as it was, that becomes a step for Undo.
func (a *App) Commit() {
	h := &a.history
	a.dropOutdated()
	now := a.snapshot()
	key, amending := h.keystroke, h.amending
	h.keystroke, h.amending = keystroke{}, false
	if h.steps == nil || h.scene != a.scene() {
		a.ForgetHistory()
	}
	if a.Changed() {
		joins := key.field != "" && key.field == h.burst.field && key.at.Sub(h.burst.at) < burstPause
		h.burst = key
		h.add(now, joins || amending)
		h.trim(min(h.present-tooOld(h.steps, mostHistoryBytes), mostSteps))
	}
	if *h.now() = now; a.AnswersOnRequest() {
		a.Answers = nil // they are another case's, and no new ones are on their way
	}
}

// dropOutdated closes a table once the bench holds a response that is not from it, forgets the chosen server for
// responses that may come from another, and drops a failure's message once the case has changed.
func (a *App) dropOutdated() {
	h := &a.history
	if a.Changed() {
		last, now := h.now(), &a.Bench.source
		isNew := now.number != last.work.source.number
		if a.Survey != nil && a.Survey == last.survey && isNew && !now.listed {
			a.Survey.Stop()
			a.Survey = nil
		}
		if isNew && a.Bench.HoldsResponse() || a.Survey != nil && a.Survey != last.survey && !a.Survey.OfFiles {
			a.Server = ""
		}
		a.dropFailure()
	}
	h.toast = a.Toast
}

// dropFailure takes away the message of a failure from before the present change, unless it has something to offer.
func (a *App) dropFailure() {
	if a.Toast == a.history.toast && a.Toast.Failed && a.Toast.Offer == "" {
		a.Toast = Toast{}
	}
}

// EndTraversal follows Back or Forward. Undo starts afresh, as it would write another entry's case over this one's.
func (a *App) EndTraversal() {
	if a.Changed() {
		a.dropFailure()
		a.ForgetHistory()
	}
}

// Changed reports whether the case, its form or the table is other than at the last Commit.
func (a *App) Changed() bool {
	h := &a.history
	return h.steps != nil && (a.Survey != h.now().survey || !a.Bench.sameAs(&h.now().work))
}

// EndBurst makes the next keystroke a step of its own.
func (a *App) EndBurst() { a.history.burst = keystroke{} }

// ForgetHistory makes the present case the first.
func (a *App) ForgetHistory() {
	a.history = history{timeline: timeline[snapshot]{steps: []snapshot{a.snapshot()}}, scene: a.scene()}
}

// CanUndo reports whether there is a step to take back.
func (a *App) CanUndo() bool { return a.history.CanUndo() }

// CanRedo reports whether there is a step that was taken back.
func (a *App) CanRedo() bool { return a.history.CanRedo() }

// Undo takes back the last step, if there is one.
func (a *App) Undo() { a.move(-1) }

// Redo makes again the step that was last taken back, if there is one.
func (a *App) Redo() { a.move(1) }

func (a *App) move(by int) {
	a.Commit()
	h := &a.history
	if h.present+by < 0 || h.present+by >= len(h.steps) {
		return
	}
	from, to := h.steps[h.present], h.steps[h.present+by]
	if to.work.source.number == from.work.source.number && to.work.Case.Profile == from.work.Case.Profile {
		to.versus = from.versus // opening a comparison is no step, so taking back an edit leaves it open
	}
	h.present, h.burst, a.Problem = h.present+by, keystroke{}, ""
	a.restore(to)
	a.dropFailure()
	a.Lesson.followUndo()
}

// tooOld counts the oldest snapshots that must go for the rest to fit a budget. The newest is on screen and costs
// nothing, and the one before it stays whatever it costs.
func tooOld(all []snapshot, budget int) int {
	for i := len(all) - 2; i >= 0; i-- {
		if budget -= all[i].bytesBeyond(&all[i+1]); budget < 0 {
			return min(i+1, len(all)-2)
		}
	}
	return 0
}

// bytesBeyond estimates the memory that a snapshot holds and the next does not share.
func (s *snapshot) bytesBeyond(next *snapshot) int {
	const perHeader, perRow = 64, 1 << 10
	w, n := &s.work, &next.work
	size := len(w.Body.Text) + len(w.Headers.TypeText) + len(w.Headers.MoreText) + w.Case.Headers.Size() + perHeader*len(w.Case.Headers)
	if len(w.Case.Body) > 0 && (len(n.Case.Body) == 0 || &w.Case.Body[0] != &n.Case.Body[0]) {
		size += cap(w.Case.Body)
	}
	if w.Body.Long != n.Body.Long {
		size += len(w.Body.Long)
	}
	if s.survey != nil && s.survey != next.survey {
		for _, row := range s.survey.Rows {
			size += perRow + len(row.Case.Body)
		}
	}
	return size
}

// eachWork visits the work on the bench, and all that Undo, Redo and Back could put there.
func (a *App) eachWork(visit func(*Work)) {
	visit(&a.Bench.Work)
	for _, all := range [][]snapshot{a.history.steps, a.visits.screens} {
		for i := range all {
			visit(&all[i].work)
		}
	}
}
