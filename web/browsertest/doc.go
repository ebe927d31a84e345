// Package browsertest uses the site in a real Chromium, as its users do. It holds only tests.
//
// They compile the page themselves, so they never run a stale one. Where no Chromium or Chrome is found they are
// skipped, unless MIMESCOPE_REQUIRE_BROWSERS is set, which makes that a failure.
package browsertest
