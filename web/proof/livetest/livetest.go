// Package livetest runs a test in each real browser.
package livetest

import (
	"os"
	"testing"

	"github.com/mimescope/mimescope/engine/model"
	"github.com/mimescope/mimescope/web/proof/browser"
)

// Each runs a subtest for Chromium and one for Firefox. A missing browser skips its subtest, or fails it when
// MIMESCOPE_REQUIRE_BROWSERS is set.
func Each(t *testing.T, test func(t *testing.T, name model.ProfileID)) {
	t.Helper()
	for _, name := range []model.ProfileID{model.Chromium, model.Firefox} {
		t.Run(string(name), func(t *testing.T) {
			switch _, err := browser.Find(name); {
			case err == nil:
				test(t, name)
			case os.Getenv("MIMESCOPE_REQUIRE_BROWSERS") != "":
				t.Fatal(err)
			default:
				t.Skipf("SKIPPED: %v", err)
			}
		})
	}
}
