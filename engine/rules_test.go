package engine

import (
	"path/filepath"
	"reflect"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/mimescope/mimescope/engine/internal/browser"
	"github.com/mimescope/mimescope/engine/internal/rules"
	"github.com/mimescope/mimescope/engine/internal/signature"
	"github.com/mimescope/mimescope/engine/model"
	"github.com/mimescope/mimescope/engine/trace"
	"github.com/mimescope/mimescope/internal/hexbytes"
	"github.com/mimescope/mimescope/internal/lists"
	"github.com/mimescope/mimescope/internal/testkit"
)

// programsOf builds all the rules of a profile.
func programsOf(profile *rules.Profile) rules.Programs {
	all := rules.Programs{}
	for _, context := range model.Contexts() {
		if program := profile.Known(context); program != nil {
			all[context] = program
		}
	}
	return all
}

// rulesOf lists every rule that the flows can reach, in order, and each only once.
func rulesOf(flows ...*rules.Flow) (all []*rules.Rule) {
	for _, flow := range flows {
		if flow == nil {
			continue
		}
		for _, rule := range flow.Rules {
			all = lists.AppendNew(lists.AppendNew(all, rule), rulesOf(rule.Then.Enter, rule.Else.Enter)...)
		}
	}
	return all
}

func TestTheStandardNamesTheContextsThatReadTheStatus(t *testing.T) {
	for context, program := range programsOf(profiles[0]) {
		reads := slices.ContainsFunc(rulesOf(program...), func(r *rules.Rule) bool { return r.Step == browser.NeedsOK.Step })
		if slices.Contains(profiles[0].Info.ContextOptions[context], model.OptionStatus) != reads {
			t.Errorf("%s: its rules read the status: %t", context, reads)
		}
	}
}

// eachRule visits every rule of every context of every profile.
func eachRule(visit func(*rules.Profile, *rules.Rule)) {
	for _, profile := range profiles {
		for _, program := range programsOf(profile) {
			for _, rule := range rulesOf(program...) {
				visit(profile, rule)
			}
		}
	}
}

func TestStepIDsAreUniqueWithinAProfile(t *testing.T) {
	seen := map[string]*trace.Decl{}
	eachRule(func(profile *rules.Profile, rule *rules.Rule) {
		for _, decl := range rule.Steps() {
			key := string(profile.Info.ID) + " " + decl.ID
			if other, ok := seen[key]; ok && other != decl {
				t.Errorf("%s names both %q and %q", key, other.Question, decl.Question)
			}
			seen[key] = decl
		}
	})
}

func TestEverySampleHitsItsProbe(t *testing.T) {
	eachRule(func(profile *rules.Profile, rule *rules.Rule) {
		if rule.Probe == nil {
			return
		}
		for _, sample := range rule.Probe.Samples() {
			if hit := rule.Probe.Match(sample.Body, nil); hit.Type != sample.Type {
				t.Errorf("%s: the sample for %s gives %q, want %q", profile.Info.ID, sample.Name, hit.Type, sample.Type)
			}
		}
	})
}

// Reach follows only the declared answers, so a hit of any other type would make its "no body can" false.
func TestEveryHitOfEveryProbeIsADeclaredAnswer(t *testing.T) {
	probes := map[rules.Probe][]rules.Answer{}
	eachRule(func(_ *rules.Profile, rule *rules.Rule) {
		if rule.Probe != nil {
			probes[rule.Probe] = rule.Answers()
		}
	})
	check := func(t reporter, body []byte) {
		for probe, answers := range probes {
			hit := probe.Match(body, nil)
			if !slices.ContainsFunc(answers, func(a rules.Answer) bool { return a.Type == hit.Type }) {
				t.Fatalf("%s gives %q for %q, and has no sample of that type", probe.Steps()[0].ID, hit.Type, body)
			}
		}
	}
	for _, body := range sampleBodies() {
		check(t, body)
	}
	type record struct {
		Body hexbytes.Bytes `json:"body_hex"`
	}
	paths, _ := filepath.Glob("testdata/observed/*.jsonl.gz")
	seen := map[string]bool{}
	for _, path := range append(paths, "testdata/vectors.jsonl") {
		for _, line := range testkit.Lines(t, path) {
			if body := testkit.Decode[record](t, line).Body; !seen[string(body)] {
				seen[string(body)] = true
				check(t, body)
			}
		}
	}
	generated := bodies()
	rapid.Check(t, func(t *rapid.T) { check(t, generated.Draw(t, "body")) })
}

func TestRulesCanSetNothingOutsideTheVariables(t *testing.T) {
	state := reflect.TypeFor[rules.State]()
	for i := range state.NumField() {
		if field := state.Field(i); field.IsExported() && !slices.Contains([]string{"Case", "Rec", "Step", "Variables"}, field.Name) {
			t.Errorf("State.%s belongs in Variables, or Explore will merge runs that differ in it", field.Name)
		}
	}
}

func TestEveryPatternSurvivesItsMask(t *testing.T) {
	eachRule(func(profile *rules.Profile, rule *rules.Rule) {
		table, ok := rule.Probe.(*signature.Table)
		if !ok {
			return
		}
		for _, row := range table.Rows {
			for i := range max(len(row.Pattern.Bytes), len(row.Pattern.Mask)) {
				if b := row.Pattern.Bytes[i]; b&row.Pattern.Mask[i] != b {
					t.Errorf("%s: byte %d of %s can never match", profile.Info.ID, i, row.Key)
				}
			}
		}
	})
}

func TestBoxesHaveDistinctLabels(t *testing.T) {
	var check func(chart []trace.Box) string
	check = func(chart []trace.Box) string {
		seen := map[string]bool{}
		for _, box := range chart {
			if seen[box.Label] {
				return box.Label
			}
			if seen[box.Label] = true; check(box.Branch) != "" {
				return check(box.Branch)
			}
		}
		return ""
	}
	for _, profile := range profiles {
		for context, program := range programsOf(profile) {
			if label := check(program.Chart()); label != "" {
				t.Errorf("%s, %s: two boxes of one column are labelled %q", profile.Info.ID, context, label)
			}
		}
	}
}
