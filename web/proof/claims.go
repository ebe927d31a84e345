package proof

import (
	"bytes"
	"fmt"
	"slices"

	"github.com/mimescope/mimescope/engine"
	"github.com/mimescope/mimescope/engine/model"
	"github.com/mimescope/mimescope/engine/review"
	"github.com/mimescope/mimescope/internal/lists"
	"github.com/mimescope/mimescope/web/proof/casegen"
	"github.com/mimescope/mimescope/web/repro"
)

// payload is every way of running script. It is harmless: each sets a variable.
const payload = `<div xmlns="http://www.w3.org/1999/xhtml"><script>` + repro.ScriptMarker + `</script>` + casegen.EveryWay + `</div>`

// exampleMarker is the harmless text in the example bodies of engine.Reach.
const exampleMarker = "mimescope"

// suspects are bodies that make a page in some browser under some headers, tried in case every profile is wrong.
var suspects = []string{
	payload,
	"<html>" + payload + "\x00",
	`<?xml version="1.0"?><svg xmlns="http://www.w3.org/2000/svg">` + payload + "</svg>",
	`<?xml version="1.0"?><rss>` + payload + "</rss>",
	"--b\r\nContent-Type: text/html\r\n\r\n" + payload + "\r\n--b--\r\n",
}

// Claims lists loads that mimescope says run no script, for the generated case at an index. The claims are the case's
// headers if a review calls them safe, and else the headers after each fix that is offered against script. Each is
// paired with every example body of every profile, made to hold script.
func Claims(seed uint64, index int) ([]Record, error) {
	c, how := casegen.Generate(seed, index)
	if c.Context != model.ContextDocument {
		return nil, nil
	}
	claims, err := claimsOn(c)
	if err != nil {
		return nil, fmt.Errorf("case %s: %w", c.ID, err)
	}
	var loads []Record
	for _, claim := range claims {
		// A fix is tried with the bodies that did harm before it too.
		bodies, err := exampleBodies(c, claim)
		if err != nil {
			return nil, fmt.Errorf("case %s: %w", claim.ID, err)
		}
		for i, body := range bodies {
			load := claim
			load.ID, load.Body = fmt.Sprintf("%s-%d", claim.ID, i), []byte(body)
			loads = append(loads, Record{Case: load, Delivery: how})
		}
		claim.Untrusted = true
		if isClosed(claim) {
			claim.ID, claim.Context, claim.Body = claim.ID+"-script", model.ContextScript, []byte(repro.ScriptMarker)
			loads = append(loads, Record{Case: claim, Delivery: how})
		}
	}
	return loads, nil
}

// isClosed reports whether the engine says that no body can run script under the case's headers, in any browser.
func isClosed(c model.Case) bool {
	c.Profile = ""
	runs, err := engine.AnyBodyRunsScript(c)
	return !runs && err == nil
}

func claimsOn(c model.Case) ([]model.Case, error) {
	if isClosed(c) {
		return []model.Case{c}, nil
	}
	var claims []model.Case
	asked := c
	for _, asked.Untrusted = range []bool{false, true} {
		remedy, err := review.Fixes(asked)
		if err != nil {
			return nil, err
		}
		for _, fix := range remedy.Fixes {
			fixed := fix.Apply(c)
			fixed.ID = fmt.Sprintf("%s-fix%d", c.ID, len(claims)+1)
			if fix.Goal == review.NoScript && !slices.ContainsFunc(claims, func(other model.Case) bool { return slices.Equal(other.Headers, fixed.Headers) }) {
				claims = append(claims, fixed)
			}
		}
	}
	return claims, nil
}

// exampleBodies gathers the suspects, and each profile's example of each outcome under the headers of the cases.
func exampleBodies(cases ...model.Case) ([]string, error) {
	bodies := slices.Clone(suspects)
	for _, c := range cases {
		for _, profile := range engine.Profiles() {
			c.Profile = profile.ID
			reachable, err := engine.Reach(c)
			if err != nil {
				return nil, err
			}
			for _, example := range reachable.Examples {
				bodies = lists.AppendNew(bodies, arm(example.Body))
			}
		}
	}
	return bodies, nil
}

// arm puts the payload where an example has its marker, which is inside any root element, or else at its end.
func arm(example []byte) string {
	before, after, _ := bytes.Cut(example, []byte(exampleMarker))
	return string(before) + payload + string(after)
}

// RanScript reports whether any script of the body was seen to run.
func (r Record) RanScript() bool {
	return r.Seen.MarkerRan || r.Seen.Scripts != 0 || r.Seen.Outcome == model.OutcomeUsed && r.Case.Context.RunsScript()
}
