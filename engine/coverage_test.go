package engine

import (
	"maps"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/mimescope/mimescope/engine/internal/rules"
	"github.com/mimescope/mimescope/engine/internal/signature"
	"github.com/mimescope/mimescope/engine/model"
	"github.com/mimescope/mimescope/engine/trace"
	"github.com/mimescope/mimescope/internal/testkit"
)

// excuse is a line of a coverage file that names a step which no case can reach.
type excuse struct{ Unreached, Ruling string }

// coverageOf returns the cases that exercise a profile, and the steps that it excuses.
func coverageOf(t *testing.T, profile *rules.Profile) (all []model.Case, excuses []excuse) {
	for _, line := range testkit.Lines(t, "testdata/vectors.jsonl") {
		all = append(all, testkit.Decode[model.Case](t, line))
	}
	if path := "testdata/coverage/" + string(profile.Info.ID) + ".jsonl"; exists(path) {
		for _, line := range testkit.Lines(t, path) {
			if e := testkit.Decode[excuse](t, line); e.Unreached != "" {
				excuses = append(excuses, e)
			} else {
				all = append(all, testkit.Decode[model.Case](t, line))
			}
		}
	}
	for context, program := range programsOf(profile) {
		for _, body := range samplesOf(program) {
			for _, lines := range [][]string{
				nil, {noSniff}, {textLabel}, {textLabel, noSniff}, {htmlLabel}, {"Content-Type: text/xml"}, {"Content-Type: image/png"},
				{"Content-Type: audio/mpeg"}, {"Content-Type: application/octet-stream"},
			} {
				c := loadedAs(context, response(body, lines...))
				foreign := c
				foreign.CrossOrigin = true
				if all = append(all, c); context != model.ContextDocument {
					all = append(all, foreign)
				}
			}
		}
	}
	return append(all,
		from(model.SourceFile, response("", textLabel)),
		withLargeHeader(70<<10),
		response("", "Content-Type: a/a, b/b, c/c, text/html; charset=utf-8", "Content-Disposition: attachment"),
		response("", htmlLabel, "Content-Security-Policy: sandbox"),
		response("", htmlLabel, "Content-Security-Policy: script-src 'nonce-a'", "Content-Security-Policy-Report-Only: sandbox"),
	), excuses
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

func samplesOf(program rules.Program) []string {
	bodies := map[string]bool{"": true, "plain words": true}
	for _, rule := range rulesOf(program...) {
		if rule.Probe != nil {
			for _, sample := range rule.Probe.Samples() {
				bodies[string(sample.Body)] = true
			}
		}
	}
	return slices.Sorted(maps.Keys(bodies))
}

// unreached lists the profile's steps that none of the cases takes. A table's row counts only once it has matched.
func unreached(t *testing.T, profile *rules.Profile, cases []model.Case) []string {
	mustMatch := map[string]bool{}
	for _, program := range programsOf(profile) {
		for _, rule := range rulesOf(program...) {
			_, isTable := rule.Probe.(*signature.Table)
			for _, decl := range rule.Steps() {
				mustMatch[decl.ID] = isTable && decl.Topic != ""
			}
		}
	}
	missing := maps.Clone(mustMatch)
	for _, c := range cases {
		traced, err := Trace(under(profile.Info.ID, c))
		if err != nil {
			t.Fatalf("%+v: %v", c, err)
		}
		for _, step := range traced.All() {
			if !mustMatch[step.ID] || step.Tone == trace.Yes {
				delete(missing, step.ID)
			}
		}
	}
	return slices.Sorted(maps.Keys(missing))
}

func TestEveryStepAndRowIsReached(t *testing.T) {
	rulings := map[string]string{}
	eachRule(func(_ *rules.Profile, rule *rules.Rule) {
		for _, decl := range rule.Steps() {
			for _, ruling := range decl.Rulings {
				rulings[ruling.ID] = ruling.Text
			}
		}
	})
	for _, profile := range profiles {
		t.Run(string(profile.Info.ID), func(t *testing.T) {
			cases, excuses := coverageOf(t, profile)
			missing := unreached(t, profile, cases)
			for _, e := range excuses {
				if !slices.Contains(missing, e.Unreached) {
					t.Errorf("%s is excused, but it is reached or no longer declared", e.Unreached)
				}
				if rulings[e.Ruling] == "" {
					t.Errorf("%s is excused by %q, which no step tells", e.Unreached, e.Ruling)
				}
				missing = slices.DeleteFunc(missing, func(id string) bool { return id == e.Unreached })
			}
			if len(missing) > 0 {
				t.Errorf("no case reaches %s: add some to testdata/coverage/%s.jsonl", strings.Join(missing, ", "), profile.Info.ID)
			}
		})
	}
}

func TestCoverageNoticesAStepNeverTakenAndARowNeverMatched(t *testing.T) {
	missing := unreached(t, profiles[0], []model.Case{response("GIF89a")})
	for id, want := range map[string]bool{"apache": true, "image.gif87": true, "image.gif89": false, "unknown-label": false} {
		if slices.Contains(missing, id) != want {
			t.Errorf("%s is listed as unreached: %t, want %t", id, !want, want)
		}
	}
}
