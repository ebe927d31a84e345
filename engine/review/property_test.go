package review

import (
	"compress/gzip"
	"encoding/json"
	"flag"
	"os"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"pgregory.net/rapid"

	"github.com/mimescope/mimescope/engine"
	"github.com/mimescope/mimescope/engine/internal/content"
	"github.com/mimescope/mimescope/engine/model"
	"github.com/mimescope/mimescope/internal/panel"
)

// TestMain seeds the property tests, so that a failure repeats. The flags still override it.
func TestMain(m *testing.M) {
	for name, value := range map[string]string{"rapid.seed": "1445", "rapid.checks": "400", "rapid.nofailfile": "true"} {
		if err := flag.Set(name, value); err != nil {
			panic(err)
		}
	}
	os.Exit(m.Run())
}

var hostileBodies = []string{
	"", page, "<a", " <!-- -->", "\v<script>", "\xef\xbb\xbf" + page, "\xff\xfe<\x00p\x00>\x00", png, svg, scriptedSVG, feed, pdf, avif, heic, wasm,
	chat, mp3, woff2, "GIF89a" + page, "BM", "{}", "var a", "<?", "\x00\x01", page + "\x01", "<!DOCTYPE html><p>hi", gzipped("var a"), gzipped(page),
}

func drawCase(t *rapid.T) model.Case {
	lines := rapid.SliceOfN(rapid.SampledFrom([]string{
		"", "text/html", "text/plain", "text/plain;charset=\"a`b\"", "image/png", "image/png, text/html", "text/html(x)", "text/xsl", "image/svg+xml",
		"application/xml", "a/b+xml", "a`b/\xe9", "*/*", "unknown/unknown", content.OctetStream, "application/pdf", "text/css", "\"", "nosniff", "nosniff", "NoSniff",
		"plain/text", "video/mp4", "text/javascript", "Content-Disposition: attachment; filename=a,b.pdf", "Content-Security-Policy: default-src 'none'; sandbox",
		"X-Content-Type-Options: no", "Content-Disposition: inline; filename=a.html", "Content-Disposition: attachment x",
		"Content-Security-Policy: sandbox allow-scripts", "Content-Encoding: gzip",
	}), 0, 3).Draw(t, "headers")
	body := rapid.SampledFrom(hostileBodies).Draw(t, "body")
	c := response(body[:len(body)-rapid.IntRange(0, min(len(body), 2)).Draw(t, "cut")], lines...)
	c.Profile = rapid.SampledFrom(engine.Profiles()).Draw(t, "profile").ID
	c.Context = rapid.OneOf(rapid.Just(model.ContextDocument), rapid.SampledFrom(model.Contexts())).Draw(t, "context")
	c.Path = rapid.SampledFrom([]string{"", "/a.html", "/a.png", "/a.svg", "/a.mjs", "/a.js", "/a.pdf", "/a.mp4", "/a.txt", "/a.`", "/uploads/a"}).Draw(t, "path")
	c.Status = rapid.SampledFrom([]int{0, 0, 0, 404, 204}).Draw(t, "status")
	c.TopLevel, c.CrossOrigin = rapid.Bool().Draw(t, "top level"), rapid.Bool().Draw(t, "cross-origin")
	c.ServerPicks = rapid.IntRange(0, 7).Draw(t, "server picks") == 7
	c.Untrusted, c.BodyMissing = rapid.Bool().Draw(t, "untrusted"), body == "" && rapid.Bool().Draw(t, "missing")
	c.Trusted = !c.Untrusted && rapid.Bool().Draw(t, "trusted")
	return c
}

// scriptIn finds a body that runs script as a page under a case's headers, by trying.
func scriptIn(c model.Case) (model.Result, bool) {
	c.Context = model.ContextDocument
	for _, profile := range panel.Current() {
		c.Profile = profile.ID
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

// loadsAsScript reports whether a script element can run a body under a case's headers.
func loadsAsScript(c model.Case) bool {
	c.Context, c.CrossOrigin, c.Body = model.ContextScript, false, []byte("var a")
	return panel.Judge(c, panel.Browsers()).Any(panel.Is(model.OutcomeUsed))
}

func checkFix(t *rapid.T, c model.Case, fix Fix) {
	fixed := fix.Apply(panel.ForBrowsers(c))
	if fix.Goal == NoScript || c.Untrusted {
		if result, runs := scriptIn(fixed); runs || !slices.Contains(fix.Changes, noSniff.Change) || c.Untrusted && loadsAsScript(fixed) {
			t.Fatalf("after %q, script can still run: %+v", changesOf(fix), result)
		}
	}
	after, _ := Of(fixed)
	for _, f := range after.Findings {
		if f.Grade.AtLeast(Low) && (f.Kind.Info().Question == IsItSafe || fix.Goal == Loads && after.Advice == "") {
			t.Fatalf("after %q, there is still %+v", changesOf(fix), f)
		}
	}
	for _, snippet := range fix.Snippets {
		if strings.ContainsFunc(snippet.Text, func(r rune) bool { return r > '~' || r < ' ' && r != '\n' && r != '\t' }) {
			t.Fatalf("not printable: %q", snippet.Text)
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
		for _, fix := range r.Fixes {
			checkFix(t, c, fix)
		}
		if slices.ContainsFunc(r.Findings, func(f Finding) bool { return !f.Kind.Info().Worst.AtLeast(f.Grade) }) {
			t.Fatalf("worse than its kind is said to be: %+v", r.Findings)
		}
		_, open := scriptIn(panel.ForBrowsers(c))
		if open = open || loadsAsScript(panel.ForBrowsers(c)); open && c.Untrusted && c.Status != 204 && (r.Safe.Answer == Yes || len(r.Fixes) == 0) {
			t.Fatalf("a user's body can run script, and the review says %+v, %+v", r.Safe, r.Remedy)
		}
		if r.Grade.AtLeast(Low) && strings.Contains(r.Advice, "nothing to fix") {
			t.Fatalf("there is nothing to fix, but %+v", r.Findings)
		}
		for _, sentence := range sentences(c, r) {
			if !utf8.ValidString(sentence) || strings.Count(sentence, "`")%2 != 0 || strings.Contains(sentence, "  ") || strings.Contains(sentence, " .") && !strings.Contains(sentence, "`") {
				t.Fatalf("broken: %q", sentence)
			}
		}
	})
}

func gzipped(text string) string {
	var out strings.Builder
	w := gzip.NewWriter(&out)
	_, _ = w.Write([]byte(text))
	_ = w.Close()
	return out.String()
}
