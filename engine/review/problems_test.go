package review

import (
	"bytes"
	"cmp"
	"compress/gzip"
	"io"
	"os"
	"path"
	"slices"
	"strings"
	"testing"

	"github.com/mimescope/mimescope/engine/model"
	"github.com/mimescope/mimescope/engine/paste"
)

// readProblem reads a file as someone brought it.
func readProblem(t *testing.T, name string) (paste.Reading, error) {
	t.Helper()
	data, err := os.ReadFile("../paste/testdata/problems/" + name)
	if err != nil {
		t.Fatal(err)
	}
	var input io.Reader = bytes.NewReader(data)
	if strings.HasSuffix(name, ".gz") {
		if input, err = gzip.NewReader(input); err != nil {
			t.Fatal(err)
		}
	}
	return paste.Load(input, paste.Auto)
}

func responsesIn(t *testing.T, name string) []model.Case {
	t.Helper()
	reading, err := readProblem(t, name)
	if err != nil {
		t.Fatal(err)
	}
	var cases []model.Case
	for _, entry := range reading.Entries {
		if entry.Kind == paste.KindResponse {
			c, _ := entry.Case.Scrubbed()
			cases = append(cases, c)
		}
	}
	return cases
}

func TestProblemsAsPeopleBringThem(t *testing.T) {
	loadedAs := func(context model.Context) func(model.Case) model.Case {
		return func(c model.Case) model.Case { return as(context, c) }
	}
	withItsBody := func(c model.Case) model.Case {
		c.Body, c.BodyMissing = []byte(gzipped("var a;")), false
		return c
	}
	fromAnotherSite := func(c model.Case) model.Case { c.CrossOrigin = true; return c }
	for _, test := range []struct {
		file        string
		change      func(model.Case) model.Case
		works, safe Answer
		grade       Grade
		fix, told   string
	}{
		{"text-plain-webkit.http", nil, CannotTell, No, High, "X-Content-Type-Options: nosniff", "In WebKitGTK it opens as a page, and its scripts run"},
		{"multipart-png.http", nil, CannotTell, No, High, "Content-Type: image/png" + guard, "In Firefox it opens as a page, and its scripts run"},
		{"padded-name.http", nil, Yes, No, High, boxed, "whitespace before the header's colon"},
		{"sandbox-fragment.http", nil, Yes, No, High, boxed, "stray character after `sandbox`"},
		{"csp-none.http", nil, Yes, Yes, None, "", "no body at all"},
		{"csp-sandbox-allow-scripts.http", nil, Yes, No, Low, boxed, "an origin of its own"},
		{"uploaded-html.http", own, Yes, Yes, None, "", "The site wrote this page"},
		{"uploaded-html.http", uploaded, Yes, No, High, "Content-Type: text/html; charset=utf-8 + " + boxed, "A user's body opens as a page"},
		{"fixed-still-script.http", uploaded, Yes, No, High, "X-Content-Type-Options: nosniff", "defeats a policy of `script-src 'self'`"},
		{"attachment-js.http", uploaded, Yes, No, High, asText, "defeats a policy of `script-src 'self'`"},
		{"svg-ent.http", nil, Yes, No, High, boxed, "inside an entity"},
		{"svg-text.http", nil, Yes, Yes, Note, "", "holds no script"},
		{"console-module.txt", nil, No, CannotTell, Medium, "Content-Type: text/javascript", `types { text/javascript mjs; }`},
		{"head-fallback.txt", nil, No, CannotTell, Medium, "", "Either the server sent a fallback page"},
		{"head-xhtml.txt", nil, No, CannotTell, Medium, "Content-Type: application/xhtml+xml", "path *.xhtml"},
		{"pdf-downloads.txt", nil, CannotTell, Yes, Note, `Content-Type: application/pdf + Content-Disposition: inline; filename="manual-01.pdf"`, "for two reasons"},
		{"no-charset.txt", nil, CannotTell, Yes, Note, "Content-Type: text/plain; charset=utf-8", "Add charset=utf-8"},
		{"backticks-response.txt", nil, CannotTell, Yes, Note, "", "Add the body"},
		{"backticks-response.txt", withItsBody, CannotTell, Yes, Note, "Content-Encoding: gzip", "syntax error"},
		{"backticks-response.txt", func(c model.Case) model.Case { return withItsBody(as(model.ContextScript, c)) }, No, Yes, Medium, "Content-Encoding: gzip", "syntax error"},
		{"backticks-policy.txt", nil, CannotTell, Yes, Note, "", "an SVG's inline styles"},
		{"video-policy.txt", nil, No, Yes, Low, "Content-Security-Policy: default-src 'none'; media-src 'self'; sandbox allow-same-origin", "`sandbox` alone"},
		{"json-module.http", loadedAs(model.ContextJSONModule), Yes, Yes, None, "", "nothing to fix"},
		{"css-module.http", loadedAs(model.ContextCSSModule), Yes, Yes, Note, "", "The headers are right"},
		{"worker.http", loadedAs(model.ContextWorker), No, Yes, Medium, "Content-Type: text/javascript", "In Chrome and Edge it passes"},
		{"worker.http", loadedAs(model.ContextServiceWorker), No, Yes, Medium, "Content-Type: text/javascript", "In Chrome, Edge, Firefox"},
		{"corp.http", nil, Yes, Yes, None, "", "Cross-Origin-Resource-Policy blocks it when another site loads it"},
		{"corp.http", fromAnotherSite, No, Yes, Medium, "Cross-Origin-Resource-Policy: cross-origin", "keeps another site from loading it"},
	} {
		c := own(responsesIn(t, test.file)[0])
		if test.change != nil {
			c = test.change(c)
		}
		r, _ := Of(c)
		told := strings.Join(sentences(c, r), "\n")
		for _, fix := range r.Fixes {
			told += fix.Snippets[0].Text
		}
		if r.Works.Answer != test.works || r.Safe.Answer != test.safe || r.Grade != test.grade || firstFix(r.Remedy) != test.fix || !strings.Contains(told, test.told) {
			t.Errorf("%s: got %s, %s, %s, fix %q; want %+v:\n%s", test.file, r.Works.Answer, r.Safe.Answer, r.Grade, firstFix(r.Remedy), test, told)
		}
	}
}

func TestEachResponseOfAFileIsJudged(t *testing.T) {
	for file, want := range map[string]map[Grade][]string{
		"three-heads.http":          {Medium: {"/"}, Note: {"/"}, None: {"/"}},
		"devtools.har.gz":           {High: {"poly.png", "gifhtml", "latin1", "avatar.png", "page304"}, Medium: {"plain-ns.css", "x-ns.js"}},
		"playwright-modules.har.gz": {Medium: {"m.mjs", "d.txt", "d.js", "d.json", "w.txt"}},
		"playwright-minimal.har.gz": {Medium: {"upload"}},
		"firefox-gzip.har.gz":       {None: {"ff2.html"}},
		"firefox-refused.har.gz":    {Medium: {"m.mjs", "w.txt"}},
	} {
		got := map[Grade][]string{}
		for _, c := range responsesIn(t, file) {
			found, _ := Findings(c)
			got[Worst(found)] = append(got[Worst(found)], path.Base(cmp.Or(c.Path, "/")))
		}
		for grade, names := range want {
			if slices.ContainsFunc(names, func(name string) bool { return !slices.Contains(got[grade], name) }) {
				t.Errorf("%s: want %s for %q, got %q", file, grade, names, got)
			}
		}
	}
}

func TestAHealthySiteLoadedTwiceHasNoFault(t *testing.T) {
	cases := responsesIn(t, "healthy-reload.har.gz")
	for _, c := range cases {
		if found, _ := Findings(c); Worst(found).AtLeast(Low) || len(cases) < 15 {
			t.Errorf("%s, one of %d: got %+v", c.Path, len(cases), found)
		}
	}
}
