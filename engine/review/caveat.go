package review

import (
	"slices"
	"strconv"

	"github.com/mimescope/mimescope/engine"
	"github.com/mimescope/mimescope/engine/model"
)

// Caveat says why a case's verdict tells less than it seems to, or is "". That is so for a response that browsers pass
// over, and for an empty body where the body decides, as when only the headers were copied.
func Caveat(c model.Case) (string, error) {
	if err := c.Validate(); err != nil {
		return "", err
	}
	c = forBrowsers(c)
	ownRules := func(browser model.ProfileInfo) bool { return browser.ID == c.Profile }
	status := "status " + strconv.Itoa(c.Status)
	switch bodiless := isBodiless(c); {
	case bodiless && slices.ContainsFunc(panel().browsers, ownRules):
		return "", nil
	case bodiless && model.RulesOutBody(c.Status):
		return "Browsers ignore the body of a response with " + status + ", so this verdict does not apply.", nil
	case bodiless:
		return "Browsers pass over a response with " + status + ", and the next one decides. Enter that one, as `curl -L` fetches it.", nil
	case c.TrueSize() > 0:
	case c.Context == model.ContextDocument && bodyDecides(c):
		return "This verdict is on an empty body. Under these headers, another body can open as a page and run script.", nil
	case c.Context != model.ContextDocument && judge(c, panel().current).any(refusedForItsBody(c)):
		return "This verdict is on an empty body. Under these headers, another body can load.", nil
	}
	return "", nil
}

// bodyDecides reports whether, in some real browser, this body runs no script and another would.
func bodyDecides(c model.Case) bool {
	return slices.ContainsFunc(panel().browsers, func(browser model.ProfileInfo) bool {
		return !sniff(c, browser).ScriptCanRun && exposed(c, browser)
	})
}

// refusedForItsBody tests whether a verdict is a refusal that some other body would escape.
func refusedForItsBody(c model.Case) func(verdict) bool {
	return func(v verdict) bool {
		if v.Outcome != model.OutcomeRefused {
			return false
		}
		c.Profile = v.Profile
		reachable, _ := engine.Reach(c)
		return reachable.Has(model.OutcomeUsed)
	}
}

// lacksBody reports whether Content-Length tells of a body that the case does not have.
func lacksBody(c model.Case) bool {
	at := c.Headers.Last("Content-Length")
	if c.TrueSize() > 0 || at < 0 || c.Headers.Has(model.ContentEncoding) && c.Context == model.ContextDocument {
		return false // an empty document has a length once it is packed
	}
	length, _ := strconv.ParseUint(c.Headers[at].Trimmed(), 10, 64)
	return length > 0
}

// isBodiless reports whether browsers never show the response's body. Not every status from 300 to 399 redirects, and
// none does without an address, so that is left to the browsers' rules.
func isBodiless(c model.Case) bool {
	return c.Source == model.SourceHTTP &&
		(c.Status < 200 || model.RulesOutBody(c.Status) || c.Status/100 == 3 && len(judge(asDocument(c), panel().browsers)) == 0)
}
