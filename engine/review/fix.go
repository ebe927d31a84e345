package review

import (
	"cmp"
	"slices"
	"strings"

	"github.com/mimescope/mimescope/engine"
	"github.com/mimescope/mimescope/engine/internal/facts"
	"github.com/mimescope/mimescope/engine/model"
	"github.com/mimescope/mimescope/engine/recipe"
	"github.com/mimescope/mimescope/internal/ascii"
	"github.com/mimescope/mimescope/internal/panel"
	"github.com/mimescope/mimescope/internal/pick"
)

// Remedy is what to do about a case.
type Remedy struct {
	// Fixes has the best first. Each is whole on its own, and has been rerun.
	Fixes []Fix `json:"fixes"`
	// Advice says why no change of headers is needed, or why none would help. It is set whenever there is no fix.
	Advice string `json:"advice,omitempty"`
}

// Goal is what a fix achieves.
type Goal string

// The goals.
const (
	// NoScript: no body at all can become an HTML or XML document with script, in any browser that has a profile or in
	// today's standard. If a user wrote the body, no script element can run it either. Such a fix always has nosniff.
	NoScript Goal = "no-script"
	// Loads: browsers do with the response what was meant.
	Loads Goal = "loads"
)

// Fix is a change of headers.
type Fix struct {
	Goal Goal `json:"goal"`
	// Label is plain words for a button, and Summary says in sentences what the fix achieves.
	Label   string          `json:"label"`
	Summary string          `json:"summary"`
	Changes []recipe.Change `json:"changes"`
	// Effects has an entry for each profile, in the order of engine.Profiles.
	Effects []Effect `json:"effects"`
	// Snippets has the fix as configuration for each server, first the one that sent the response if that is known.
	Snippets []recipe.Snippet `json:"snippets"`
}

// Effect compares one profile's results before and after a fix. For a fix that makes a subresource load, they are the
// results in the context of the purpose; where the body is not known, those of a typical body.
type Effect struct {
	Before model.Result `json:"before"`
	After  model.Result `json:"after"`
	// ExposedBefore and ExposedAfter say whether any body at all could open as a page with script, in a frame or a tab.
	ExposedBefore bool `json:"exposed_before"`
	ExposedAfter  bool `json:"exposed_after"`
}

// String tells the effect in a sentence or two.
func (e Effect) String() string {
	before, after := e.Before.Predicate(), e.After.Predicate()
	text := pick.If(before == after, "As before, it "+after+".", "Before, it "+before+". After, it "+after+".")
	switch {
	case panel.Verdict{Result: e.After}.RunsScript():
	case e.ExposedAfter:
		text += " Some body could still open as a page with script."
	case e.ExposedBefore && !panel.Verdict{Result: e.Before}.RunsScript():
		text += " No other body can open as a page with script any more."
	}
	return text
}

// Apply returns the case with the fix's changes made. A case holds its body after decoding, so a fix that announces
// gzip also unpacks the body.
func (f Fix) Apply(c model.Case) model.Case {
	for _, change := range f.Changes {
		if change.Only {
			padded := func(h model.Header) bool {
				return !h.Is(change.Name) && ascii.EqualFold(strings.Trim(h.Name, " \t"), change.Name)
			}
			c.Headers = slices.DeleteFunc(c.Headers.With(change.Name, change.Value), padded)
		} else {
			c.Headers = append(slices.Clip(c.Headers), model.Header{Name: change.Name, Value: change.Value})
		}
		if change == gzipEncoding.Change && facts.IsGzip(c.Body) {
			c = facts.Gunzipped(c)
		}
	}
	return c
}

// Fixes gives the changes of headers that repair a case, without the rest of a review.
func Fixes(c model.Case) (Remedy, error) {
	if err := c.Validate(); err != nil {
		return Remedy{}, err
	}
	e := examine(c)
	return e.remedy(e.works(), e.safe()), nil
}

// after is the response with edits made, examined anew.
func (e examined) after(edits ...edit) examined { return examine(edited(e.Given, edits...)) }

func (e examined) fix(goal Goal, edits []edit, summary string) Fix {
	return Fix{Goal: goal, Label: label(e.Facts, edits), Summary: summary, Changes: changesIn(edits)}
}

func appendNew(fixes []Fix, more ...Fix) []Fix {
	for _, fix := range more {
		if !slices.ContainsFunc(fixes, func(f Fix) bool { return f.Goal == fix.Goal && slices.Equal(f.Changes, fix.Changes) }) {
			fixes = append(fixes, fix)
		}
	}
	return fixes
}

func (e examined) remedy(works, safe reply) Remedy {
	r := Remedy{Fixes: []Fix{}, Advice: e.advice()}
	switch {
	case e.Bodiless:
		r.Advice = "A response with this status shows no body, so no fix applies to it."
		return r
	case e.RefusesMethod():
		r.Advice = "A server may refuse only HEAD requests, so try `curl -si` in place of `curl -I`."
		return r
	case e.Case.Source != model.SourceHTTP:
		r.Advice = "Only HTTP has headers to change. Choose HTTP as the source to get a fix."
		return r
	case e.has(func(f *fault) bool { return danger(f) && f.of.layer != ofName }):
		r.Fixes = appendNew(r.Fixes, e.scriptFixes()...)
	}
	if len(r.Fixes) == 0 {
		r.Fixes = appendNew(appendNew(r.Fixes, e.loadFixes()...), e.precaution()...)
	}
	if len(r.Fixes) == 0 && r.Advice == "" {
		r.Advice = e.whyNoFix(works, safe)
	}
	for i := range r.Fixes {
		e.describe(&r.Fixes[i])
	}
	return r
}

// advice is that of the worst fault which has any.
func (e examined) advice() string {
	if f := e.first(func(f *fault) bool { return f.advice != "" || f.obstacle != "" }); f != nil {
		return cmp.Or(f.advice, f.obstacle)
	}
	return ""
}

func (e examined) whyNoFix(works, safe reply) string {
	switch {
	case safe.answer == No:
		return "No change of headers was found that keeps every body from running script."
	case e.Case.Status >= 400:
		return e.Obstacle()
	case panel.LacksType(e.Case):
		return "No fix is offered until the Content-Type is known."
	case works.answer == No:
		return "No change of headers was found under which it works in " + panel.BrowserNames() + "."
	case e.Author.Is == UnknownWriter && safe.answer != Yes && e.safeForAuthor().answer == Yes:
		return "No fix is offered for a body that the site wrote. If a user wrote it, say so to get one."
	case works.answer == Yes && e.DeclaresPage() && e.Case.Headers.Has(model.ContentDisposition) && !facts.DispositionOf(e.Case.Headers).Attachment && e.Author.Is == Site:
		return "There is nothing to fix in a site's own page. `Content-Disposition: attachment` would make it a download."
	case works.answer == Yes && safe.answer == Yes:
		return "There is nothing to fix for " + panel.BrowserNames() + ". " + panel.NotSafari
	case safe.answer == Yes, panel.Closed(e.Case), e.DeclaresPage() && e.Author.Is == Site:
		return "No fix is offered, as nothing is known to fail."
	}
	return "No fix is offered, but script is not ruled out."
}

// failsByAddress reports whether what does not work is the opening of the response's address.
func (e examined) failsByAddress() bool {
	return e.has(func(f *fault) bool { return f.byAddress && f.of.Question == DoesItWork })
}

// describe fills in a fix's effects and snippets.
func (e examined) describe(fix *Fix) {
	fix.Snippets = recipe.For(fix.Changes, scopeOf(fix.Changes, e.Path(), e.Case.Untrusted), e.Given)
	before := e.Case
	if fix.Goal == Loads {
		before = pick.If(e.failsByAddress(), panel.AsDocument(e.Meant), e.Meant)
		if e.Packed {
			before.Body = e.Case.Body
		}
	}
	after := fix.Apply(before)
	for _, profile := range engine.Profiles() {
		fix.Effects = append(fix.Effects, Effect{
			Before: panel.Sniff(before, profile), After: panel.Sniff(after, profile), ExposedBefore: panel.Exposed(before, profile), ExposedAfter: panel.Exposed(after, profile),
		})
	}
}
