package review

import (
	"slices"
	"strconv"

	"github.com/mimescope/mimescope/engine/model"
	"github.com/mimescope/mimescope/internal/browsername"
	"github.com/mimescope/mimescope/internal/httpstatus"
	"github.com/mimescope/mimescope/internal/panel"
	"github.com/mimescope/mimescope/internal/pick"
)

// Caveat says why a case's verdict tells less than it seems to, or is "". That is so for a response that browsers pass
// over, and for an empty body where the body decides, as when only the headers were copied.
func Caveat(c model.Case) (string, error) {
	if err := c.Validate(); err != nil {
		return "", err
	}
	c = panel.ForBrowsers(c)
	status := "status " + strconv.Itoa(c.Status)
	switch bodiless := panel.IsBodiless(c); {
	case bodiless && slices.Contains(browsername.All, c.Profile):
		return "", nil
	case bodiless && httpstatus.RulesOutBody(c.Status):
		return "Browsers ignore the body of a response with " + status + ", so this verdict does not apply.", nil
	case bodiless:
		return "Browsers pass over a response with " + status + ", and the next one decides. Enter that one, as `curl -L` fetches it.", nil
	case panel.LacksType(c):
		return "The Content-Type is not known, so this verdict is on a response that has none.", nil
	case c.TrueSize() > 0:
	case panel.LacksBody(c):
		if panel.BodyDecides(c) {
			return "The body is not known, so this verdict is on an empty one. Under these headers the body decides" +
				pick.If(c.Context == model.ContextDocument && anotherRunsScript(c), ", and some bodies open as a page and run script.", "."), nil
		}
	case c.Context == model.ContextDocument && anotherRunsScript(c):
		return "This verdict is on an empty body. Under these headers, another body can open as a page and run script.", nil
	case c.Context != model.ContextDocument && panel.Judge(c, panel.Current()).Any(panel.Is(model.OutcomeRefused)) && panel.BodyDecides(c):
		return "This verdict is on an empty body. Under these headers, another body can load.", nil
	}
	return "", nil
}

// anotherRunsScript reports whether, in some real browser, this body runs no script and another would.
func anotherRunsScript(c model.Case) bool {
	return panel.ExposureOf(c).Pages.Any(func(v panel.Verdict) bool { return v.IsBrowser() && !panel.Sniff(c, *v.By).ScriptCanRun })
}
