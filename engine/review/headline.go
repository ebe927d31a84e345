package review

import (
	"github.com/mimescope/mimescope/engine/internal/content"
	"github.com/mimescope/mimescope/engine/internal/facts"
	"github.com/mimescope/mimescope/engine/model"
	"github.com/mimescope/mimescope/internal/panel"
)

// telling is the browsers' verdicts in the use that matters: by its address where a fault shows there, or where the
// headers ask for that use, and else for its purpose. It is nil where they would tell nothing of this response.
func (e examined) telling() panel.Verdicts {
	known := e.Content.Kind != content.Unknown
	switch {
	case e.TellsNothing(), e.Case.Status >= 400 && e.Unseen && !e.Purpose.IsStated(), e.hangsOnType():
		return nil
	case e.IsEmpty() && e.Purpose.Basis == BasisNone:
		return e.Opened.InPractice()
	case e.IsDocument() && (e.has(func(f *fault) bool { return f.byAddress }) || known && e.IsChoice()):
		return e.ByAddress()
	}
	return e.Used.InPractice()
}

// hangsOnType reports whether what browsers do is left to a Content-Type that is not known.
func (e examined) hangsOnType() bool {
	rejected := e.Opened.Any(func(v panel.Verdict) bool { return v.Outcome == model.OutcomeError && v.Blocked })
	return !e.Bodiless && panel.LacksType(e.Case) && !rejected && !facts.DispositionOf(e.Case.Headers).Attachment
}

// headline tells what the browsers do, and on what that depends.
func (e examined) headline() string {
	told := e.telling().Told()
	switch typical := e.Content.Kind == content.Unknown && (!e.IsEmpty() || e.Purpose.Basis != BasisNone); {
	case e.hangsOnType():
		return "What browsers do depends on the Content-Type."
	case told == "" || !typical || !panel.BodyDecides(e.Meant):
		return told
	case e.Purpose.Noun != "":
		return "If the body is " + e.Purpose.Noun + ": " + panel.LowerFirst(told)
	case e.DeclaresNothing():
		return "What browsers do depends on the body."
	}
	return "With most bodies: " + panel.LowerFirst(told)
}

// news tells those of the verdicts that the headline has not.
func (e examined) news(verdicts panel.Verdicts) string {
	if verdicts == nil {
		return ""
	}
	said := e.telling()
	return verdicts.Where(func(v panel.Verdict) bool {
		return !said.Any(func(other panel.Verdict) bool { return v.SameAs(other) && v.Place == other.Place })
	}).Told()
}
