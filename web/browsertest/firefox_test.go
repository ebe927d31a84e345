package browsertest

import (
	"context"
	_ "embed"
	"net/http"
	"strings"
	"testing"

	"github.com/mimescope/mimescope/engine/model"
	"github.com/mimescope/mimescope/web/proof/browser"
	"github.com/mimescope/mimescope/web/proof/livetest"
)

// mainJob acts as a user from inside the page, since chromedp drives only Chromium.
//
//go:embed testdata/mainjob.js
var mainJob string

func TestTheMainJobInFirefox(t *testing.T) {
	livetest.Need(t, model.Firefox)
	root, sink := serve(t, site(t)), serve(t, http.NotFoundHandler())
	ctx, cancel := context.WithTimeout(t.Context(), 4*patience)
	defer cancel()
	firefox, err := browser.Start(ctx, model.Firefox, strings.Trim(strings.TrimPrefix(sink, "http:"), "/"))
	if err != nil {
		t.Fatal(err)
	}
	defer firefox.Close()
	for _, visit := range []struct{ path, part, want string }{
		{"", "first", "text/html | image/gif | text/html | Step 7 of 9 | Step 8 of 9 | text/plain | saved"},
		{"cases/", "second", `text/plain | "\n \t<html>" | nosniff true`},
	} {
		var seen []string
		if err := firefox.Open(ctx, root+visit.path); err != nil {
			t.Fatal(err)
		}
		if err := firefox.Evaluate(ctx, "(() => {"+mainJob+"; return visits."+visit.part+"(); })()", &seen); err != nil {
			t.Fatal(err)
		}
		if got := strings.Join(seen, " | "); got != visit.want {
			t.Errorf("the %s visit saw\n%s\nwant\n%s", visit.part, got, visit.want)
		}
	}
}
