package review

import (
	"github.com/mimescope/mimescope/engine"
	"github.com/mimescope/mimescope/engine/model"
	"github.com/mimescope/mimescope/internal/panel"
)

// Warning names the real browsers that do something else with a case than its own profile says.
type Warning struct {
	// Profiles is empty where there is nothing to warn of.
	Profiles []model.ProfileID `json:"profiles"`
	Sentence string            `json:"sentence"`
	// Harmless says that none of them does anything more dangerous.
	Harmless bool `json:"harmless,omitempty"`
}

// Otherwise names the real browsers in which a case is more dangerous than under its own profile, or else those that do
// anything else. It costs one plain run for each.
func Otherwise(c model.Case) (Warning, error) {
	result, err := engine.Sniff(c)
	if err != nil {
		return Warning{}, err
	}
	c = panel.ForBrowsers(c)
	own := panel.Verdict{Result: result}
	var worse, open, other panel.Verdicts
	for i, profile := range panel.Browsers() {
		switch v := (panel.Verdict{Result: panel.Sniff(c, profile), By: &panel.Browsers()[i]}); {
		case v.Outcome == model.OutcomeUnknown:
			if c.Context == model.ContextDocument && c.Source == model.SourceHTTP && own.Outcome != model.OutcomeUnknown && !own.ScriptCanRun && !panel.IsBodiless(c) {
				open = append(open, v)
			}
		case licence(v.Result) > licence(result) && (own.Outcome != model.OutcomeUnknown || v.Outcome.IsPage()):
			worse = append(worse, v)
		case !v.EndsAs(own):
			other = append(other, v)
		}
	}
	switch {
	case worse != nil:
		return Warning{Profiles: worse.IDs(), Sentence: worse.Told()}, nil
	case open != nil:
		return Warning{Profiles: open.IDs(), Sentence: open.NotRuledOut()}, nil
	case other != nil:
		return Warning{Profiles: other.IDs(), Sentence: other.Told(), Harmless: true}, nil
	}
	return Warning{}, nil
}

// licence orders results by what the body gets to do.
func licence(r model.Result) int {
	switch {
	case r.ScriptCanRun:
		return 2
	case r.Outcome.IsPage(), r.Outcome == model.OutcomePDF:
		return 1
	}
	return 0
}
