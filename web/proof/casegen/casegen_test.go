package casegen

import (
	"reflect"
	"slices"
	"testing"

	"github.com/mimescope/mimescope/engine"
	"github.com/mimescope/mimescope/engine/model"
	"github.com/mimescope/mimescope/web/repro"
)

func TestSeedDecidesTheCase(t *testing.T) {
	differ := 0
	for i := range 100 {
		c, how := Generate(1, i)
		other, _ := Generate(2, i)
		if again, howAgain := Generate(1, i); !reflect.DeepEqual(c, again) || how != howAgain {
			t.Fatalf("case %d changes from call to call", i)
		}
		if other.ID = c.ID; !reflect.DeepEqual(c, other) {
			differ++
		}
	}
	if differ < 95 {
		t.Errorf("two seeds differ in only %d of 100 cases", differ)
	}
}

func TestMix(t *testing.T) {
	server, err := repro.Listen()
	if err != nil {
		t.Fatal(err)
	}
	defer server.Close()
	counts := map[model.Context]int{}
	pages := map[model.ProfileID]int{model.Chromium: 0, model.Firefox: 0, model.WebKit: 0}
	for i := range 3000 {
		c, _ := Generate(3, i)
		counts[c.Context]++
		if _, err := server.Add(c); err != nil {
			t.Errorf("%s cannot be served: %v", c.ID, err)
		}
		if c.Context != model.ContextDocument && !slices.Contains(Samples(c.Context), string(c.Body)) {
			t.Errorf("the body of %s is not a valid sample", c.ID)
		}
		for c.Profile = range pages {
			if result, _ := engine.Sniff(c); result.Outcome.IsPage() {
				pages[c.Profile]++
			}
		}
	}
	for context := range fittingTypes {
		if counts[context] < 100 {
			t.Errorf("%s has %d cases, want 100", context, counts[context])
		}
	}
	for profile, count := range pages {
		if documents := counts[model.ContextDocument]; count*5 < documents {
			t.Errorf("under %s, %d of %d documents are pages, want a fifth", profile, count, documents)
		}
	}
}
