package engine

import (
	"flag"
	"os"
	"runtime/debug"
	"testing"

	"pgregory.net/rapid"

	"github.com/mimescope/mimescope/engine/model"
	"github.com/mimescope/mimescope/internal/mediatype"
)

// TestMain seeds the property tests, so that a failure repeats. The flags still override it.
func TestMain(m *testing.M) {
	for name, value := range map[string]string{"rapid.seed": "1445", "rapid.checks": "20000", "rapid.nofailfile": "true"} {
		if err := flag.Set(name, value); err != nil {
			panic(err)
		}
	}
	// The tests keep little and throw many traces away, so the collector would run all the time.
	debug.SetGCPercent(800)
	os.Exit(m.Run())
}

func TestTracedAndPlainRunsAgreeAndMarksLieInsideTheInput(t *testing.T) {
	generated := cases()
	rapid.Check(t, func(t *rapid.T) { checkedTrace(t, generated.Draw(t, "case")) })
}

func TestHarmlessLabelsNeverBecomeScriptable(t *testing.T) {
	body := bodies()
	labels := rapid.SampledFrom([]string{"text/plain", "text/plain; charset=UTF-8", "TEXT/PLAIN;x=y", "image/png", "image/png; q=1"})
	rapid.Check(t, func(t *rapid.T) {
		c := model.Case{Headers: model.Headers{{Name: model.ContentType, Value: labels.Draw(t, "label")}}, Body: body.Draw(t, "body")}
		if rapid.Bool().Draw(t, "nosniff") {
			c.Headers = c.Headers.With(model.ContentTypeOptions, "nosniff")
		}
		if result, err := Sniff(c); err != nil || result.Type == "" || mediatype.Scriptable.Has(result.Type) || result.ScriptCanRun {
			t.Fatalf("got %+v, %v", result, err)
		}
	})
}
