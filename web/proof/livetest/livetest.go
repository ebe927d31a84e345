// Package livetest runs a test in each real browser.
//
// It is the program's own part, and not in the Go API: any release may change it.
package livetest

import (
	"os"
	"testing"

	"github.com/mimescope/mimescope/engine/model"
	"github.com/mimescope/mimescope/internal/browsername"
	"github.com/mimescope/mimescope/web/proof/browser"
)

// Each runs a subtest for each of Chromium, Firefox and WebKitGTK, as far as Need allows.
func Each(t *testing.T, test func(t *testing.T, name model.ProfileID)) {
	t.Helper()
	for _, name := range browsername.All {
		t.Run(string(name), func(t *testing.T) {
			Need(t, name)
			test(t, name)
		})
	}
}

// Need returns a browser's program. If it is missing, the test is skipped, or fails when MIMESCOPE_REQUIRE_BROWSERS is set.
func Need(t testing.TB, name model.ProfileID) string {
	t.Helper()
	path, err := browser.Find(name)
	if err != nil && os.Getenv("MIMESCOPE_REQUIRE_BROWSERS") != "" {
		t.Fatal(err)
	} else if err != nil {
		t.Skipf("*** SKIPPED: every test that needs %s *** %v", name, err)
	}
	return path
}
