package engine

import (
	"testing"

	"github.com/mimescope/mimescope/engine/internal/rules"
	"github.com/mimescope/mimescope/engine/internal/signature"
	"github.com/mimescope/mimescope/engine/trace"
)

// eachRule visits every rule of every context of every profile.
func eachRule(visit func(*rules.Profile, *rules.Rule)) {
	for _, profile := range profiles {
		for _, program := range profile.Programs {
			for rule := range program.Rules() {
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
	var check func(chart trace.Chart) string
	check = func(chart trace.Chart) string {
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
		for context, program := range profile.Programs {
			if label := check(program.Chart()); label != "" {
				t.Errorf("%s, %s: two boxes of one column are labelled %q", profile.Info.ID, context, label)
			}
		}
	}
}
