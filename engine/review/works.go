package review

import (
	"github.com/mimescope/mimescope/engine/internal/content"
	"github.com/mimescope/mimescope/engine/internal/unweighed"
	"github.com/mimescope/mimescope/engine/model"
	"github.com/mimescope/mimescope/internal/panel"
	"github.com/mimescope/mimescope/internal/pick"
)

// works answers whether browsers do with the response what was meant.
func (e examined) works() reply {
	if r, ok := e.settled(DoesItWork); ok {
		return r
	}
	if panel.LacksType(e.Case) {
		return because(CannotTell, "The Content-Type is not known.")
	}
	r := e.worksAsKnown()
	if r.answer == Yes && e.Case.HeadersPartial {
		return because(CannotTell, "Nothing in the headers that are known is wrong, but another could stop it.")
	}
	return r
}

// worksAsKnown goes by the headers that are known, where they have no fault above a note.
func (e examined) worksAsKnown() reply {
	p, browsers, note := e.Purpose, e.Used.Where(panel.Verdict.IsBrowser), e.worstOn(DoesItWork)
	var misshown panel.Verdicts
	if e.IsForShowing() {
		misshown = e.Misshown(e.Meant)
	}
	failing := browsers.Any(panel.Is(model.OutcomeRefused, model.OutcomeError)) || misshown != nil
	downloaded := p.Context == model.ContextDocument && browsers.Any(panel.Is(model.OutcomeDownload))
	switch refusing := browsers.Where(panel.Is(model.OutcomeRefused)); {
	case refusing != nil && len(refusing) < len(browsers) && p.Context.UsualType() != "" && e.Curable(refusing) == nil:
		return because(Yes, "Its headers are right, but "+refusing.Names()+" cannot load "+p.Noun+" at all.")
	case note != nil && (note.unsure || note.of.layer == ofAddress || failing && !e.IsChoice()):
		return note.reply()
	case browsers == nil:
		return because(CannotTell, "No browser's rules cover loading it as "+p.Context.Noun()+".")
	case e.Case.Status >= 400:
		return because(No, "The status says that the request failed.")
	case p.Type == content.JSONType && e.ExtensionType() == content.JavaScript:
		return because(CannotTell, "It works as JSON, but its name suggests a script, and it is none.")
	case p.Saved() != nil && e.BodySuits() && !failing && e.Content.Kind != content.Unknown:
		return reply{answer: Yes, told: browsers}
	case e.IsChoice() && (failing || downloaded):
		return reply{answer: CannotTell, told: browsers, why: "The headers suggest that this is meant."}
	case p.Basis == BasisNone && e.Unseen:
		return because(CannotTell, "Nothing says what it is meant to be. The body is not known.")
	case p.Basis == BasisNone:
		return reply{answer: CannotTell, lead: "Nothing says what it is meant to be.", told: browsers}
	case misshown != nil && !p.IsPage():
		return reply{answer: No, lead: "It is meant to open as " + p.Noun + ".", told: misshown}
	case failing || !e.BodySuits():
		return reply{answer: CannotTell, lead: "The body is " + string(e.Content.Kind) + ", and it is " + e.SentAs() + ".", told: browsers}
	case e.Content.Kind == content.Unknown:
		return e.qualified(because(CannotTell, "Nothing in the headers is wrong for "+p.Noun+", but the body is "+pick.If(e.IsEmpty(), "empty.", "not known.")))
	case downloaded:
		return reply{answer: CannotTell, told: browsers, why: "No Content-Type would change that."}
	}
	return e.qualified(reply{answer: Yes, told: browsers})
}

// qualified turns the answer that it works into "cannot tell" where a header that is not weighed may stop it, and
// names one that stops it only in another use.
func (e examined) qualified(works reply) reply {
	c := e.MeantInFull()
	found := unweighedIn(c)
	if hasUnweighed(found, unweighed.NoCORS, unweighed.CORSOrigin, unweighed.Media, unweighed.Sandbox) {
		works.answer = CannotTell
	}
	if c.CrossOrigin = true; found == nil && hasUnweighed(unweighedIn(c), unweighed.ResourcePolicy) {
		found = unweighedIn(c)
	}
	works.why = inTurn(works.why, unweighedWords(found))
	return works
}
