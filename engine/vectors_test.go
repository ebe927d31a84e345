package engine

import (
	"testing"

	"github.com/mimescope/mimescope/engine/model"
	"github.com/mimescope/mimescope/internal/testkit"
)

func TestVectors(t *testing.T) {
	for _, line := range testkit.Lines(t, "testdata/vectors.jsonl") {
		c := testkit.Decode[model.Case](t, line)
		result := checkedTrace(t, c).Result
		if c.Expect.Type == nil || !c.Expect.MetBy(result) {
			t.Errorf("%s: got %q for %s", c.ID, result.Type, line)
		}
		if want := testkit.Decode[struct{ Blocked bool }](t, line).Blocked; result.Blocked != want {
			t.Errorf("%s: blocked is %v, want %v", c.ID, result.Blocked, want)
		}
	}
}
