// Package panel asks several profiles about one response, and about any body under its headers. It knows no profile's
// rules, and takes cases that are known to be valid.
package panel

import (
	"slices"
	"sync"

	"github.com/mimescope/mimescope/engine"
	"github.com/mimescope/mimescope/engine/model"
	"github.com/mimescope/mimescope/internal/pick"
)

// judges sorts the profiles by the weight of their word.
type judges struct {
	// current is today's browsers, and after them today's standard.
	current, browsers, historical, servers []model.ProfileInfo
}

var sorted = sync.OnceValue(func() (j judges) {
	var standards []model.ProfileInfo
	for _, profile := range engine.Profiles() {
		switch {
		case profile.Kind == model.KindServer:
			j.servers = append(j.servers, profile)
		case profile.Historical:
			j.historical = append(j.historical, profile)
		case profile.Kind == model.KindBrowser:
			j.browsers = append(j.browsers, profile)
		default:
			standards = append(standards, profile)
		}
	}
	j.current = slices.Concat(j.browsers, standards)
	return j
})

// Current is today's browsers, and after them today's standard.
func Current() []model.ProfileInfo { return sorted().current }

// Browsers is today's browsers.
func Browsers() []model.ProfileInfo { return sorted().browsers }

// Historical is the editions and browsers that are no longer current.
func Historical() []model.ProfileInfo { return sorted().historical }

// Servers is the profiles that sniff on the server's side.
func Servers() []model.ProfileInfo { return sorted().servers }

// ForBrowsers turns a case that asks about a server into one in which browsers receive what that server sends.
func ForBrowsers(c model.Case) model.Case {
	c = c.WithDefaults()
	c.ServerPicks = c.ServerPicks || slices.ContainsFunc(Servers(), func(p model.ProfileInfo) bool { return p.ID == c.Profile })
	return c
}

// Sniff runs a case that is known to be valid.
func Sniff(c model.Case, profile model.ProfileInfo) model.Result {
	c.Profile = profile.ID
	result, _ := engine.Sniff(c)
	return result
}

// Judge gives the verdicts of those profiles that have rules for the case.
func Judge(c model.Case, profiles []model.ProfileInfo) Verdicts {
	all := make(Verdicts, 0, len(profiles))
	for i := range profiles {
		if result := Sniff(c, profiles[i]); result.Outcome != model.OutcomeUnknown {
			all = append(all, Verdict{Result: result, By: &profiles[i]})
		}
	}
	return all
}

// Opened gives the verdicts on the response as a document, in a frame and in a tab, however the case loads it: anyone
// can send a victim to its address.
func Opened(c model.Case, profiles []model.ProfileInfo) Verdicts {
	c = AsDocument(c)
	all := Judge(c, profiles)
	c.TopLevel = !c.TopLevel
	for _, v := range all {
		if !slices.Contains(v.By.Options, model.OptionTopLevel) {
			continue
		}
		if other := Sniff(c, *v.By); other.Outcome != v.Outcome || other.ScriptCanRun != v.ScriptCanRun {
			all = append(all, Verdict{Result: other, By: v.By, Place: pick.If(c.TopLevel, " (in a tab)", " (in a frame)")})
		}
	}
	return all
}

// AsDocument is the case of someone who opens the response's address.
func AsDocument(c model.Case) model.Case {
	if c.Context != model.ContextDocument {
		c.Context, c.CrossOrigin = model.ContextDocument, false
	}
	return c
}
