package browsertest

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"
)

// screen is a state of the site: a path, and what a user then does there.
type screen struct {
	name, path string
	// static marks a page that has no wasm to wait for.
	static bool
	reach  func(p *tab)
}

// tool presses one of the top bar's buttons.
func tool(id string) func(*tab) { return func(p *tab) { p.click(hook(id)) } }

func menuTool(id string) func(*tab) { return func(p *tab) { p.pickFromMenu(hook(id)) } }

var screens = []screen{
	{name: "playground"},
	{name: "header-step", path: "#text=<a&type=image/png, nonsense, */*&step=1", reach: func(p *tab) { p.click("[data-index='1']") }},
	{name: "fault", path: "#hex=3", reach: func(p *tab) { p.fill(hook("body-input"), "3c 68 7g 6d") }},
	{name: "pasted", reach: func(p *tab) {
		p.fill(hook("body-input"), "HTTP/2 200\nset-cookie: a=b\ncontent-type: text/plain\n\n<p>")
		p.wantText(hook("body-notes")+" code", "set-cookie")
	}},
	{name: "caveat", path: "#text=<p>&status=302&h=Location:/next", reach: func(p *tab) { p.wantWords(hook("verdict-headline"), "the next response decides") }},
	{name: "riskier", path: "#text=<a&profile=html5-2007", reach: func(p *tab) { p.click("#more summary") }},
	{name: "har", reach: func(p *tab) {
		p.drop(harFile(p.t, 60))
		p.wantCount(`.survey [aria-current="true"]`, 1)
		p.answered()
		p.click(hook("apply-fix"))
		p.click(hook("chain") + " summary")
	}},
	{name: "inferred", reach: func(p *tab) { p.bring("head-fallback.txt"); p.wantCount(hook("purpose"), 1) }},
	{name: "server-setup", reach: func(p *tab) { p.bring("console-module.txt"); p.wantCount(hook("needs-body"), 1) }},
	{name: "address", reach: func(p *tab) { p.fill(bodyBox, "https://site.example/app.js"); p.wantCount(hook("review-command"), 1) }},
	{name: "file-doubt", reach: func(p *tab) {
		p.drop(writeFile(p.t, "a.http", problemFile(p.t, "csp-none.http")))
		p.wantCount(".file-doubt", 1)
	}},
	{name: "encoding", path: "#text=<p>Un café&type=text/html&untrusted=1", reach: tool("show-encoding")},
	{name: "share-menu", reach: tool("more-tools")},
	{name: "rules-menu", path: "#text=<a&type=text/plain", reach: tool("compare-rules")},
	{name: "diagram", reach: func(p *tab) { p.click(hook("steps-diagram")); p.click(hook("show-masks")) }},
	{name: "compare", path: "#text=%20<script>&vs=html5-2007"},
	{name: "inspector", path: "#text={}&type=application/did+ld+json", reach: tool("open-inspector")},
	{name: "registry", path: "#hex=4d5a00&profile=ie8", reach: tool("open-registry")},
	{name: "reproduce", reach: menuTool("open-reproduce")},
	{name: "embed-dialog", reach: menuTool("open-embed")},
	{name: "embed", path: "embed/#text=<html><p>hi</p>"},
	{name: "quiz", path: "#text=<p>&nosniff=1&quiz=1"},
	{name: "no-cases", path: "cases/", reach: func(p *tab) { p.wantWords("main", "No saved cases") }},
	{name: "cases", reach: func(p *tab) {
		p.click(hook("save-case"))
		p.wantWords(hook("toast"), "Saved")
		p.click(hook("nav-cases"))
		p.wantCount(hook("case-row"), 1)
	}},
	{name: "uploads", path: "uploads/"},
	{name: "uploads-safe", path: "uploads/#check=bytes&served-type=checked&nosniff=1"},
	{name: "lessons", path: "lessons/", static: true},
	{name: "lesson", path: "lessons/signatures/"},
	{name: "lesson-encoding", path: "lessons/encoding/#part=4"},
	{name: "lesson-presented", path: "lessons/policies/#part=3&present=1", reach: tool("choice")},
	{name: "lesson-one-page", path: "lessons/encoding/#whole"},
	{name: "hand-in", path: "lessons/signatures/", reach: tool("open-hand-in")},
	{name: "editor", path: "lessons/edit/", reach: func(p *tab) { p.wantCount(hook("editor"), 1); p.click(hook("add-task")) }},
	{name: "class-results", path: "lessons/results/", reach: func(p *tab) {
		p.drop(absolute(p.t, "../../app/course/testdata/answers-v1.json"))
		p.wantCount(hook("student"), 1)
	}},
	{name: "embed-no-body", path: "embed/#body_missing=1&untrusted=1&vs=webkit&controls=all"},
	{name: "reference-bytes", path: "reference/", static: true, reach: func(p *tab) {
		p.fill(hook("search"), "%PDF-1.7")
		p.wantWords(hook("lookup"), "application/pdf")
	}},
	{name: "reference", path: "reference/", static: true},
	{name: "reference-profile", path: "reference/html5-2007/", static: true},
}

// TestEveryScreenIsAccessibleAndFits runs axe-core on each screen, light and dark, wide and narrow.
// With MIMESCOPE_SCREENSHOTS naming a folder, it also saves a picture of each there.
func TestEveryScreenIsAccessibleAndFits(t *testing.T) {
	if os.Getenv("MIMESCOPE_SCREENS") == "" {
		t.Skip("it needs Node for axe-core: run make screens")
	}
	axe, err := os.ReadFile("../../node_modules/axe-core/axe.min.js")
	if err != nil {
		t.Fatal(err)
	}
	t.Parallel()
	for _, s := range screens {
		t.Run(s.name, func(t *testing.T) {
			p := sharedBrowser(t).newTab(t, serve(t, site(t)))
			if p.load(s.path); !s.static {
				p.ready()
			}
			if s.reach != nil {
				s.reach(p)
			}
			p.waitFor(`!document.querySelector('[aria-busy="true"]')`)
			eval[bool](p, string(axe)+";true")
			for _, width := range []int64{1440, 360} {
				for _, scheme := range []string{"light", "dark"} {
					p.examine(s.name, width, scheme)
				}
			}
		})
	}
}

func (p *tab) examine(name string, width int64, scheme string) {
	p.run(chromedp.EmulateViewport(width, 900))
	call(p, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Features: []*emulation.MediaFeature{
		{Name: "prefers-color-scheme", Value: scheme}, {Name: "prefers-reduced-motion", Value: "reduce"},
	}})
	// The dark scheme changes only colours.
	rules := map[string]string{"dark": `runOnly: ["color-contrast", "link-in-text-block"]`}[scheme]
	faults := eval[[]string](p, `axe.run({preload: false, resultTypes: ["violations"], `+rules+`}).then(({violations}) => [
		...violations.flatMap(v => v.nodes.slice(0, 3).map(n => v.id + " at " + n.target + ": " + n.failureSummary)),
		...document.documentElement.scrollWidth > innerWidth ? ["the page scrolls sideways"] : [],
		...[...document.querySelectorAll(".byte-row")].filter(row => row.checkVisibility() &&
			(row.scrollWidth > row.clientWidth + 1 || row.clientHeight < row.querySelector(".hex").offsetHeight))
			.slice(0, 1).map(row => "a row of bytes is cut off: " + row.textContent),
		...document.body.innerText.includes("\x60") ? ["a sentence shows the backticks that mark its code"] : [],
		...document.getAnimations().length ? ["something moves, though reduced motion was asked for"] : [],
	])`)
	for _, fault := range faults {
		p.t.Errorf("%d wide, %s: %s", width, scheme, fault)
	}
	if folder := os.Getenv("MIMESCOPE_SCREENSHOTS"); folder != "" {
		picture, err := chromedp.Run(p.ctx, chromedp.FullScreenshot(100))
		if err == nil {
			err = os.WriteFile(filepath.Join(folder, fmt.Sprintf("%s-%d-%s.png", name, width, scheme)), picture, 0o644)
		}
		if err != nil {
			p.t.Error(err)
		}
	}
}
