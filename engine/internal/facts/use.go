package facts

import (
	"slices"

	"github.com/mimescope/mimescope/engine/internal/content"
	"github.com/mimescope/mimescope/engine/model"
	"github.com/mimescope/mimescope/internal/panel"
	"github.com/mimescope/mimescope/internal/pick"
)

// ideal is the response as it would best be sent for its purpose. A browser that fails even then lacks support for
// the format or the context, which no header repairs.
func (f *Facts) ideal() model.Case {
	c := f.Meant
	c.Status, c.CrossOrigin = 200, false
	c.Headers = model.Headers{{Name: model.ContentType, Value: f.Purpose.Type}}
	return WithNoSniff(c)
}

// Curable keeps the refusals that the ideal response would not meet.
func (f *Facts) Curable(refusing panel.Verdicts) panel.Verdicts {
	ideal := f.ideal()
	return refusing.Where(func(v panel.Verdict) bool { return panel.Sniff(ideal, *v.By).Outcome != model.OutcomeRefused })
}

// IsForShowing reports whether opening the response's address should show it.
func (f *Facts) IsForShowing() bool {
	p := f.Purpose
	viewable := p.Context == model.ContextDocument || p.Context == model.ContextImage || p.Context == model.ContextMedia
	return viewable && !p.IsStated() && p.Type != "" && p.Saved() == nil && f.BodySuits() && !f.AnsweredInstead()
}

// Misshown gives the browsers that would show the ideal response, and do something else with this one.
func (f *Facts) Misshown(c model.Case) panel.Verdicts {
	ideal := panel.AsDocument(f.ideal())
	return panel.Judge(panel.AsDocument(c), panel.Browsers()).Where(func(v panel.Verdict) bool {
		want := panel.Sniff(ideal, *v.By).Outcome
		readable := func(o model.Outcome) bool { return o == model.OutcomeText || o == model.OutcomeXML }
		switch {
		case v.Outcome == want, v.Outcome == model.OutcomeError, want == model.OutcomeDownload, want == model.OutcomeUnknown:
			return false
		case f.Purpose.IsPage():
			return !v.Outcome.IsPage()
		case f.Purpose.Type == content.SVGType:
			return true
		}
		return !readable(want) || !readable(v.Outcome)
	})
}

// ByAddress is what the browsers do for someone who opens the response's address.
func (f *Facts) ByAddress() panel.Verdicts {
	if f.Content.Kind == content.Unknown {
		return panel.Judge(panel.AsDocument(f.Meant), panel.Browsers())
	}
	return f.Opened.InPractice()
}

// Happens reports whether a real browser is among the verdicts, or no real browser has a say.
func (f *Facts) Happens(vs panel.Verdicts) bool {
	return vs.Any(panel.Verdict.IsBrowser) || !f.Opened.Any(panel.Verdict.IsBrowser)
}

// Running is the verdicts in which the response opens as a document that can run script.
func (f *Facts) Running() panel.Verdicts { return f.Opened.Where(panel.Verdict.RunsScript) }

// IsOwnPage reports whether it is sent as a page, and no user is taken to have written it.
func (f *Facts) IsOwnPage() bool { return f.DeclaresPage() && !f.Case.Untrusted }

// IsHonestXML reports whether it opens as the XML document that its type names, and in no browser as HTML.
func (f *Facts) IsHonestXML() bool {
	return f.DeclaresXML() && !f.Running().Any(panel.Is(model.OutcomeHTML))
}

// UnaskedScript is the verdicts in which this very body runs script that the site did not ask for.
func (f *Facts) UnaskedScript() panel.Verdicts {
	running := f.Running()
	switch {
	case running == nil:
		return nil
	case f.IsOwnPage():
		meant := panel.AsDocument(f.Case)
		if meant.Headers = policiesAsMeant(meant.Headers); slices.Equal(meant.Headers, f.Case.Headers) {
			return nil
		}
		return running.Where(func(v panel.Verdict) bool {
			return v.IsBrowser() && v.Ways()&^(panel.Verdict{Result: panel.Sniff(meant, *v.By)}).Ways() != 0
		})
	case f.IsHonestXML():
		able := running.Where(func(v panel.Verdict) bool { return v.Ways().Has(f.XML().Ways) })
		return pick.If(f.Happens(able), able, nil)
	}
	return running
}
