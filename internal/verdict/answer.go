// Package verdict is the one answer that every surface draws for a case: the playground, the lists, a question, an
// embed, a figure, a reproduction and a report. None of them reads a result of the engine for itself, so none
// reassures where another cannot tell.
//
// In every sentence, text between backticks is code. Its functions take only cases that are valid.
package verdict

import (
	"cmp"
	"errors"
	"strconv"

	"github.com/mimescope/mimescope/engine"
	"github.com/mimescope/mimescope/engine/model"
	"github.com/mimescope/mimescope/internal/httpstatus"
	"github.com/mimescope/mimescope/internal/panel"
	"github.com/mimescope/mimescope/internal/phrase"
)

// Answer is what one set of rules makes of a case, as far as the case is known.
type Answer struct {
	// Result has no type, and the outcome "unknown", where there is a Gap.
	Result model.Result
	Gap    Gap
	// Level is plain at best, and only if no script runs whatever the parts of the case that are not known.
	Level    model.Level
	Headline string
	// why explains a Gap.
	why string
}

// Gap is what keeps a case from having a result. It is empty if nothing does.
type Gap string

// The gaps.
const (
	GapBody   Gap = "body"   // the body, or the part of it that decides, is not known
	GapType   Gap = "type"   // it is not known whether there is a Content-Type
	GapStatus Gap = "status" // browsers show no body for the status
)

// Under gives the answer of the case's own profile alone.
func Under(c model.Case) Answer {
	c = c.WithDefaults()
	result, _ := engine.Sniff(c)
	if gap, headline, why := gapIn(c, result); gap != "" {
		result = model.Result{Profile: result.Profile, Context: result.Context, Outcome: model.OutcomeUnknown}
		return Answer{Result: result, Gap: gap, Level: model.LevelUnknown, Headline: headline, why: why}
	}
	a := Answer{Result: result, Level: result.Level(), Headline: result.Headline()}
	switch {
	case c.HeadersPartial && a.Level == model.LevelPlain:
		a.Level, a.Headline = model.LevelUnknown, "With only the known headers, it "+result.Predicate()
	case result.Outcome == model.OutcomeImage && isNoImage(c):
		a.Headline = "Shown as a broken image; no script runs"
	}
	return a
}

// Type is the computed type made visible, or words for its absence.
func (a Answer) Type() string {
	if a.Gap != "" {
		return "unknown"
	}
	return cmp.Or(phrase.Visible(a.Result.Type), "no type")
}

// Line is the type, if that is known, and the headline, as sentences.
func (a Answer) Line() string {
	switch {
	case a.Gap != "":
		return a.Headline + "."
	case a.Result.Type == "":
		return "No type. " + a.Headline + "."
	}
	return phrase.Code(a.Result.Type) + ". " + a.Headline + "."
}

// Cause is the reason for the headline.
func (a Answer) Cause() string { return cmp.Or(a.why, a.Result.Cause.String()) }

// Meets reports whether the answer is known to be the expected one.
func (a Answer) Meets(expect model.Expectation) bool {
	if a.Gap != "" {
		return expect.IsZero() || expect == model.Expectation{Outcome: model.OutcomeUnknown}
	}
	return expect.MetBy(a.Result)
}

// Check is Meets as an error, which tells what the answer is.
func (a Answer) Check(expect model.Expectation) error {
	if a.Meets(expect) {
		return nil
	}
	return errors.New("not as expected: the type is " + phrase.Code(a.Type()) + " and the outcome " + phrase.Code(string(a.Result.Outcome)) +
		". " + a.Headline + ". " + a.Cause())
}

func gapIn(c model.Case, result model.Result) (gap Gap, headline, why string) {
	status := "status " + strconv.Itoa(c.Status)
	switch passed := panel.IsBodiless(c); {
	case passed && result.Outcome == model.OutcomeError:
	case passed && c.Status == 304:
		return GapStatus, "Cannot tell: the copy in the cache decides", "Status 304 tells a browser to use its copy. Fetch the response again with the cache turned off."
	case passed && httpstatus.RulesOutBody(c.Status):
		return GapStatus, "Nothing is shown for " + status, "Browsers ignore the body of a response with " + status + ", so there is nothing to sniff."
	case passed:
		return GapStatus, "Cannot tell: the next response decides", "Browsers pass over a response with " + status + ". Enter the next one, as `curl -L` fetches it."
	case panel.LacksType(c):
		return GapType, "Cannot tell without the Content-Type", "Only some of the headers are known, and the Content-Type is not among them."
	case panel.LacksBody(c):
		if reachable, _ := engine.Reach(c); len(reachable.Examples) > 1 {
			return GapBody, "Cannot tell without the body", bodyDecides(reachable)
		}
	case panel.IsCut(c) && result.Level() == model.LevelPlain && len(c.Body) < engine.Profile(c.Profile).Window:
		if reachable, _ := engine.Reach(c); reachable.ScriptCanRun {
			return GapBody, "Cannot tell from the body's first " + phrase.Count(len(c.Body), "byte"), bodyDecides(reachable)
		}
	}
	return "", "", ""
}

func bodyDecides(reachable engine.Reachable) string {
	if reachable.ScriptCanRun {
		return "With these headers the body decides, and some bodies open as a page and run script."
	}
	return "With these headers, the body decides what happens."
}

// isNoImage reports whether the image viewer would get a body that no browser takes for an image.
func isNoImage(c model.Case) bool {
	c.Context, c.CrossOrigin = model.ContextImage, false
	return !panel.LacksBody(c) && len(panel.Judge(c, panel.Browsers()).Where(panel.Is(model.OutcomeRefused))) == len(panel.Browsers())
}
