package review

import (
	"slices"
	"strconv"

	"github.com/mimescope/mimescope/engine/model"
)

// Caveat says why a case's verdict tells less than it seems to, or is "". That is so for a response that browsers pass
// over, and for an empty body where the body decides, as when only the headers were copied.
func Caveat(c model.Case) (string, error) {
	if err := c.Validate(); err != nil {
		return "", err
	}
	c = c.WithDefaults()
	ownRules := func(browser model.ProfileInfo) bool { return browser.ID == c.Profile }
	status := "status " + strconv.Itoa(c.Status)
	switch bodiless := isBodiless(c); {
	case bodiless && slices.ContainsFunc(panel().browsers, ownRules):
		return "", nil
	case bodiless && hasNoContent(c.Status):
		return "Browsers ignore the body of a response with " + status + ", so this verdict does not apply.", nil
	case bodiless:
		return "Browsers pass over a response with " + status + ", and the next one decides. Enter that one, as `curl -L` fetches it.", nil
	case c.TrueSize() == 0 && c.Context == model.ContextDocument && bodyDecides(forBrowsers(c)):
		return "This verdict is on an empty body. Under these headers, another body can open as a page and run script.", nil
	}
	return "", nil
}

// bodyDecides reports whether, in some real browser, this body runs no script and another would.
func bodyDecides(c model.Case) bool {
	return slices.ContainsFunc(panel().browsers, func(browser model.ProfileInfo) bool {
		return !sniff(c, browser).ScriptCanRun && exposed(c, browser)
	})
}

// isBodiless reports whether browsers never show the response's body. Not every status from 300 to 399 redirects, and
// none does without an address, so that is left to the browsers' rules.
func isBodiless(c model.Case) bool {
	return c.Source == model.SourceHTTP &&
		(c.Status < 200 || hasNoContent(c.Status) || c.Status/100 == 3 && len(judge(asDocument(c), panel().browsers)) == 0)
}

func hasNoContent(status int) bool { return status == 204 || status == 205 || status == 304 }
