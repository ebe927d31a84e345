package engine

import (
	"bytes"
	"slices"

	"github.com/mimescope/mimescope/engine/internal/reach"
	"github.com/mimescope/mimescope/engine/internal/signature"
	"github.com/mimescope/mimescope/engine/model"
	"github.com/mimescope/mimescope/engine/trace"
	"github.com/mimescope/mimescope/internal/hexbytes"
)

// Reachable is all that any body can do under one case's headers, options and profile.
type Reachable struct {
	Profile model.ProfileID `json:"profile"`
	// Examples has one entry for each outcome, the riskiest first. No body has any other outcome.
	Examples []Example `json:"examples"`
	// ScriptCanRun says that some body opens as a page whose scripts run, or that this is not ruled out.
	ScriptCanRun bool `json:"script_can_run"`
	// Scripts is every way in which such a page can run script. A body written by a user can use only those of
	// model.AnyScript, and not a nonce or hash.
	Scripts model.Scripts `json:"scripts,omitzero"`
	// Summary is the answer in a sentence.
	Summary string `json:"summary"`
	// Chain is the rules that keep every body from running script as a page. It is empty where nothing ensures that.
	Chain []Citation `json:"chain,omitempty"`
}

// Example is an outcome with a harmless body that reaches it.
type Example struct {
	// Result is what the body gives.
	Result model.Result   `json:"result"`
	Body   hexbytes.Bytes `json:"body_hex"`
	// Unsettled marks an outcome for which no body was found, and no proof that there is none. It is to be shown as
	// "not ruled out", and has no Body and no cause.
	Unsettled bool `json:"unsettled,omitempty"`
}

// Citation is one rule of a Chain, with what it says for every body.
type Citation struct {
	Question    string        `json:"question"`
	Answer      string        `json:"answer"`
	Explanation string        `json:"explanation,omitempty"`
	Section     trace.Section `json:"section"`
}

// Reach gives every outcome that any body can reach in the place of the case's own. It follows each answer that the
// rules' questions about the body can get, so it misses none, and it reruns each example.
func Reach(c model.Case) (Reachable, error) {
	profile, err := profileFor(&c)
	if err != nil {
		return Reachable{}, err
	}
	graph := reach.Graph(profile, c, true)
	r := Reachable{Profile: c.Profile}
	for _, outcome := range reach.Settle(profile, c, graph) {
		r.Examples = append(r.Examples, Example{Result: outcome.Result, Body: outcome.Body, Unsettled: !outcome.Found})
	}
	for _, end := range graph.Ends {
		if slices.ContainsFunc(r.Examples, func(e Example) bool { return e.Result.Outcome == end.Result.Outcome && e.Result.Scripts != 0 }) {
			r.Scripts |= end.Result.Scripts
		}
	}
	r.ScriptCanRun = r.Scripts != 0
	r.Summary = r.summary(c.Context)
	if c.Context == model.ContextDocument && !r.ScriptCanRun && !r.Has(model.OutcomeUnknown) {
		r.Chain = chain(profile, c, graph, r.Examples)
	}
	return r, nil
}

// AnyBodyRunsScript reports whether some body could run script under the case's headers. Unless the case names a profile,
// the answer is the cautious one: true if a body can open as a page with script in Chromium, Firefox, WebKitGTK or today's
// standard, in a tab or a frame, or if their rules cannot tell. For an Untrusted case it is also true if a script element can
// run the body. For a case that names a profile, it is the ScriptCanRun of Reach.
func AnyBodyRunsScript(c model.Case) (bool, error) {
	ask := reach.Script
	ids := []model.ProfileID{c.Profile}
	if c.Profile == "" {
		ask, ids = reach.Exposed, []model.ProfileID{model.WebKit, model.Chromium, model.Firefox, model.WHATWG}
	}
	for _, c.Profile = range ids {
		profile, err := profileFor(&c)
		if err != nil || ask(profile, c) {
			return true, err
		}
	}
	return false, nil
}

// Has reports whether some body reaches the outcome, or that is not ruled out.
func (r Reachable) Has(outcome model.Outcome) bool {
	return slices.ContainsFunc(r.Examples, func(e Example) bool { return e.Result.Outcome == outcome })
}

func (r Reachable) summary(context model.Context) string {
	shown := slices.IndexFunc(r.Examples, func(e Example) bool { return e.Result.Scripts != 0 && !e.Unsettled })
	switch {
	case shown >= 0 && len(r.Examples) == 1:
		return "Under these headers, every body " + r.Examples[shown].Result.Predicate() + "."
	case shown >= 0 && (r.Scripts != model.AnyScript || r.Examples[shown].Result.OpaqueOrigin):
		return "Under these headers, some body " + r.Examples[shown].Result.Predicate() + "."
	case shown >= 0:
		return "Under these headers, some body can become a page whose scripts run."
	case r.ScriptCanRun:
		return "It is not ruled out that some body becomes a page whose scripts run, though none was found."
	case r.Has(model.OutcomeUnknown):
		return "These rules do not say what follows, so they rule nothing out."
	case r.Has(model.OutcomeHTML), r.Has(model.OutcomeXML):
		return "Under these headers, a body can become a page, but no script in it can run."
	case context == model.ContextDocument:
		return "Under these headers, no body at all can become an HTML or XML document."
	case !r.Has(model.OutcomeUsed):
		return "Under these headers, every body is refused as " + context.Noun() + "."
	case !r.Has(model.OutcomeRefused):
		return "Under these headers, every body passes the type checks for " + context.Noun() + "."
	}
	return "Under these headers, the body decides whether it passes the type checks for " + context.Noun() + "."
}

// SignatureRulesOutScript reports whether it is certain that, under the case's headers and profile, no body with a given
// signature runs a user's script. The case's body is that signature, in which the byte wildcard stands for any. It
// narrows Reach to the bodies that pass a check of their first bytes.
func SignatureRulesOutScript(c model.Case, wildcard byte) (bool, error) {
	profile, err := profileFor(&c)
	if err != nil {
		return false, err
	}
	var start signature.Pattern
	for i, piece := range bytes.Split(c.Body, []byte{wildcard}) {
		start = start.Then(signature.Anything(min(i, 1)), signature.Exact(string(piece)))
	}
	return !slices.ContainsFunc(reach.Ends(start, reach.Graph(profile, c, false)), func(r model.Result) bool {
		return r.Outcome == model.OutcomeUnknown || r.ScriptCanRun && r.Scripts != model.ScriptNonce
	}), nil
}
