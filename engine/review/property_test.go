package review

import (
	"encoding/json"
	"flag"
	"os"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"pgregory.net/rapid"

	"github.com/mimescope/mimescope/engine"
	"github.com/mimescope/mimescope/engine/model"
)

// TestMain seeds the property tests, so that a failure repeats. The flags still override it.
func TestMain(m *testing.M) {
	for name, value := range map[string]string{"rapid.seed": "1445", "rapid.checks": "1000", "rapid.nofailfile": "true"} {
		if err := flag.Set(name, value); err != nil {
			panic(err)
		}
	}
	os.Exit(m.Run())
}

var hostileBodies = []string{
	"", page, "<a", " <!-- -->", "\v<script>", "\xef\xbb\xbf" + page, "\xff\xfe<\x00p\x00>\x00", png, svg, scriptedSVG, feed, pdf, avif, heic, wasm,
	chat, mp3, woff2, "GIF89a" + page, "BM", "{}", "var a", "<?", "\x00\x01",
}

func drawCase(t *rapid.T) model.Case {
	lines := rapid.SliceOfN(rapid.SampledFrom([]string{
		"", "text/html", "text/plain", "text/plain;charset=\"a`b\"", "image/png", "image/png, text/html", "text/html(x)", "text/xsl", "image/svg+xml",
		"application/xml", "a/b+xml", "a`b/\xe9", "*/*", "unknown/unknown", octetStream, "application/pdf", "text/css", "\"", "nosniff", "nosniff",
		"X-Content-Type-Options: no", "Content-Disposition: inline; filename=a.html", "Content-Disposition: attachment x",
		"Content-Security-Policy: sandbox allow-scripts", "Content-Encoding: gzip",
	}), 0, 3).Draw(t, "headers")
	body := rapid.SampledFrom(hostileBodies).Draw(t, "body")
	c := response(body[:len(body)-rapid.IntRange(0, min(len(body), 2)).Draw(t, "cut")], lines...)
	c.Profile = rapid.SampledFrom(engine.Profiles()).Draw(t, "profile").ID
	c.Context = rapid.OneOf(rapid.Just(model.ContextDocument), rapid.SampledFrom(model.Contexts())).Draw(t, "context")
	c.Path = rapid.SampledFrom([]string{"", "/a.html", "/a.png", "/a.svg", "/a.`"}).Draw(t, "path")
	c.Status = rapid.SampledFrom([]int{0, 0, 0, 404, 204}).Draw(t, "status")
	c.TopLevel, c.CrossOrigin = rapid.Bool().Draw(t, "top level"), rapid.Bool().Draw(t, "cross-origin")
	c.ServerPicks = rapid.IntRange(0, 7).Draw(t, "server picks") == 7
	return c
}

// scriptIn finds a body that runs script as a page under a case's headers, by trying.
func scriptIn(c model.Case) (model.Result, bool) {
	c.Context = model.ContextDocument
	for _, c.Profile = range []model.ProfileID{model.WHATWG, model.Chromium, model.Firefox} {
		for _, c.TopLevel = range []bool{false, true} {
			for _, body := range hostileBodies {
				c.Body = []byte(body)
				if result, _ := engine.Sniff(c); result.ScriptCanRun {
					return result, true
				}
			}
		}
	}
	return model.Result{}, false
}

func checkFix(t *rapid.T, c model.Case, fix Fix) {
	fixed := fix.Apply(forBrowsers(c))
	if result, runs := scriptIn(fixed); runs && fix.Goal == NoScript {
		t.Fatalf("after %q, a body still gives %+v", changesOf(fix), result)
	}
	for _, effect := range fix.Effects {
		fixed.Profile = effect.After.Profile
		if got, _ := engine.Sniff(fixed); got != effect.After {
			t.Fatalf("%q promises %+v, and gives %+v", changesOf(fix), effect.After, got)
		}
		if fix.Goal == Loads && engine.Profile(fixed.Profile).Kind == model.KindBrowser && effect.After.Outcome == model.OutcomeRefused {
			t.Fatalf("after %q, %s still refuses it", changesOf(fix), fixed.Profile)
		}
	}
}

func TestEveryFixKeepsItsPromiseAndEverySentenceIsWhole(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		c := drawCase(t)
		r, err := Of(c)
		if _, unwritable := json.Marshal(r); err != nil || unwritable != nil || len(r.Fixes) == 0 && r.Advice == "" {
			t.Fatalf("got %+v, %v, %v", r, err, unwritable)
		}
		for i, fix := range r.Fixes {
			checkFix(t, c, fix)
			if fix.Changes[0].Name == model.ContentDisposition && i != len(r.Fixes)-1 {
				t.Fatalf("a download is not the last choice: %+v", r.Fixes)
			}
		}
		_, open := scriptIn(forBrowsers(c))
		if open && c.Context == model.ContextDocument && c.Status != 204 && !slices.ContainsFunc(r.Fixes, func(f Fix) bool { return f.Goal == NoScript }) {
			t.Fatalf("script can run, and there is no fix: %+v", r.Remedy)
		}
		for _, sentence := range sentences(c, r) {
			if !utf8.ValidString(sentence) || strings.Count(sentence, "`")%2 != 0 || strings.Contains(sentence, "In  ") {
				t.Fatalf("broken: %q", sentence)
			}
		}
	})
}
