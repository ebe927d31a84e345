package panel

import (
	"slices"
	"strconv"
	"strings"

	"github.com/mimescope/mimescope/engine"
	"github.com/mimescope/mimescope/engine/model"
	"github.com/mimescope/mimescope/internal/browsername"
	"github.com/mimescope/mimescope/internal/filetype"
	"github.com/mimescope/mimescope/internal/memo"
	"github.com/mimescope/mimescope/internal/pick"
)

// Exposure is what any body at all could do under a response's headers, in the current profiles. It must not be changed.
type Exposure struct {
	// Pages has, for each profile in which some body opens as a page and runs script, the result of such a body.
	Pages Verdicts
	// Undecided is the browsers whose rules cannot tell what some body becomes. That must never pass for harmless.
	Undecided Verdicts
	// Scripts is the browsers in which a script element on the same site can run the body.
	Scripts Verdicts
	// needsNonce says that some page could run script, but only with its policy's nonce or hash.
	needsNonce bool
}

// NoPages reports whether no body that a user could write can open as a page and run script.
func (e *Exposure) NoPages() bool { return e.Pages == nil && e.Undecided == nil }

// Spared is the browsers in which no body is or may be a page with script.
func (e *Exposure) Spared() Verdicts {
	var spared Verdicts
	for i, profile := range Browsers() {
		if !slices.Contains(slices.Concat(e.Pages, e.Undecided).IDs(), profile.ID) {
			spared = append(spared, Verdict{By: &Browsers()[i]})
		}
	}
	return spared
}

// Closed reports whether no body can run script in any way that matters for its author.
func Closed(c model.Case) bool {
	e := ExposureOf(c)
	return e.NoPages() && (!c.Untrusted || e.Scripts == nil)
}

// exposures remembers the latest few hundred, as a site sends thousands of files under a handful of header sets.
var exposures = memo.Cache[*Exposure]{Most: 512, LongestKey: 4096}

// ExposureOf works out what any body could do under the case's headers.
func ExposureOf(c model.Case) *Exposure {
	c = model.Case{Headers: c.Headers, Path: c.Path, Status: c.Status, Source: c.Source, Strict: c.Strict, ServerPicks: c.ServerPicks}.WithDefaults()
	return exposures.Get(exposureKey(c), func() *Exposure { return explore(c) })
}

// exposureKey holds all that the current profiles read. Of an ordinary path that is only the extension.
func exposureKey(c model.Case) string {
	path := c.Path
	if !strings.ContainsAny(path, "?#;%\\ ") {
		name := path[strings.LastIndexByte(path, '/')+1:]
		path = pick.If(strings.LastIndexByte(name, '.') == 0, "/", "") + name[len(name)-len(filetype.ExtensionOf(name)):]
	}
	key := make([]byte, 0, 128)
	add := func(part string) { key = append(append(strconv.AppendInt(key, int64(len(part)), 10), ':'), part...) }
	add(path)
	add(string(c.Source))
	key = strconv.AppendBool(strconv.AppendBool(strconv.AppendInt(key, int64(c.Status), 10), c.Strict), c.ServerPicks)
	for _, h := range c.Headers {
		add(h.Name)
		add(h.Value)
	}
	return string(key)
}

func explore(c model.Case) *Exposure {
	e := new(Exposure)
	for i := range Current() {
		profile := &Current()[i]
		c.Profile = profile.ID
		var worst Verdict
		for _, result := range documentResults(c, *profile) {
			switch v := (Verdict{Result: result, By: profile}); {
			case v.RunsScript():
				worst = pick.If(worst.By == nil || worst.OpaqueOrigin, v, worst)
			case v.ScriptCanRun:
				e.needsNonce = true
			case v.Outcome == model.OutcomeUnknown && v.IsBrowser() && c.Source == model.SourceHTTP && !IsBodiless(c) && !slices.Contains(e.Undecided.IDs(), v.Profile):
				e.Undecided = append(e.Undecided, v)
			}
		}
		if worst.By != nil {
			e.Pages = append(e.Pages, worst)
		}
		script := c
		script.Context = model.ContextScript
		if reachable, _ := engine.Reach(script); profile.Kind == model.KindBrowser && reachable.Has(model.OutcomeUsed) {
			e.Scripts = append(e.Scripts, Verdict{Result: model.Result{Profile: profile.ID}, By: profile})
		}
	}
	return e
}

// PlainestPage runs script wherever a browser sniffs freely.
var PlainestPage = []byte("<html><p>words</p>")

// documentResults has a result for each outcome that some body reaches, in a frame or in a tab. Where the plainest page
// runs script nothing can be worse, which spares the search.
func documentResults(c model.Case, profile model.ProfileInfo) []model.Result {
	c.Body = PlainestPage
	if v := (Verdict{Result: Sniff(c, profile)}); v.RunsScript() && !v.OpaqueOrigin {
		return []model.Result{v.Result}
	}
	var results []model.Result
	for _, c.TopLevel = range []bool{false, true} {
		if c.TopLevel && !slices.Contains(profile.Options, model.OptionTopLevel) {
			break
		}
		reachable, _ := engine.Reach(c)
		for _, example := range reachable.Examples {
			if example.Result.Outcome.IsPage() && example.Result.ScriptCanRun {
				example.Result.Scripts |= reachable.Scripts
			}
			results = append(results, example.Result)
		}
	}
	return results
}

// Exposed reports whether any body at all could open as a page with script under one profile, in a frame or in a tab.
func Exposed(c model.Case, profile model.ProfileInfo) bool {
	if slices.ContainsFunc(Current(), func(p model.ProfileInfo) bool { return p.ID == profile.ID }) {
		return slices.Contains(ExposureOf(c).Pages.IDs(), profile.ID)
	}
	c = AsDocument(c)
	c.Profile = profile.ID
	runs, _ := engine.AnyBodyRunsScript(c)
	return runs
}

// NotRuledOut says in a sentence what undecided verdicts leave open.
func (vs Verdicts) NotRuledOut() string {
	sentence := "In " + vs.Names() + ", a page with script is not ruled out"
	if cause := vs[0].Cause.AfterColon(); cause != "" {
		return sentence + ": " + cause
	}
	return sentence + "."
}

// BrowserNames lists the browsers that a safety claim covers.
func BrowserNames() string { return browsername.Of(browsername.All...) }

// NotSafari ends every claim that something is safe.
const NotSafari = browsername.NoSafari + "."

// ClosedClaim is the one wording of the claim that no body can run script.
func ClosedClaim(c model.Case) string {
	if c.Source != model.SourceHTTP {
		return "By today's standard, no body at all can become a page with script. No browser is covered away from HTTP."
	}
	return "In " + BrowserNames() + ", no body at all can become a page with script" +
		pick.If(ExposureOf(c).needsNonce, " unless it has the policy's nonce or hash", "") +
		pick.If(c.Untrusted, ", or be run by a script element. ", ". ") + NotSafari
}
