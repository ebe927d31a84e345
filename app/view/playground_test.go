package view

import (
	"os"
	"strings"
	"testing"

	"github.com/mimescope/mimescope/app/screentest"
	"github.com/mimescope/mimescope/app/state"
	"github.com/mimescope/mimescope/engine/model"
	"github.com/mimescope/mimescope/engine/paste"
	"github.com/mimescope/mimescope/engine/report"
	"github.com/mimescope/mimescope/engine/review"
	"github.com/mimescope/mimescope/internal/link"
)

// visitor uses the playground as the shell would have it.
type visitor struct {
	*state.App
	t *testing.T
}

// openPage opens a link, or the first example if that is empty.
func openPage(t *testing.T, fragment string) visitor {
	t.Helper()
	p := visitor{state.New(state.PagePlayground, "./"), t}
	if l, err := link.Parse(fragment); err != nil {
		t.Fatal(err)
	} else if fragment != "" {
		p.Bench.Open(l, "")
	}
	p.Commit()
	return p
}

func (p visitor) paste(text string) { p.TakeText(text, true) }

func (p visitor) edit(change func(*model.Case)) {
	p.t.Helper()
	if err := p.Bench.Edit(change); err != nil {
		p.t.Fatal(err)
	}
}

// screen is what the visitor sees after a pause.
func (p visitor) screen() screentest.Element {
	p.t.Helper()
	p.Commit()
	p.UpdateAnswers()
	return screentest.Draw(p.t, App(p.App))
}

func (p visitor) wantType(essence string) {
	p.t.Helper()
	p.screen().Find("verdict-type").WantText(essence)
}

func (p visitor) want(testID string, words ...string) {
	p.t.Helper()
	p.screen().Find(testID).WantWords(words...)
}

func TestTheVerdictOfADownloadTellsItsNames(t *testing.T) {
	p := openPage(t, "text=GIF89a&type=image/gif&h=Content-Disposition:attachment;filename=cat.html")
	p.want("saved-as", "Chrome and Edge save it as cat.html", "Firefox as cat.gif")
	p.want("browsers", "all download it")
}

func TestTheFirstScreenSaysWhatItIsForAndThatItIsAnExample(t *testing.T) {
	p := openPage(t, "")
	screen := p.screen()
	screen.Select(".welcome").WantWords("What will a browser do", "Drop a file", "hex", "curl -i", "console error")
	screen.Find("example").WantWords("Example", state.Examples()[0].Title, "Turn on nosniff", "Play the steps")
	screen.Find("body-input").WantWords("<ScRiPt>")
	screen.Select(`.outline [data-arg="7"]`).WantText("3 scriptable signatures fail")
	screen.Find("browsers").WantText("Chrome, Edge, Firefox and WebKitGTK all do this. Safari is not covered.")
	if screen.Has("flow") || screen.Has("encoding") || !screen.Find("comparison").Folded() || !screen.Find("tile-ie8").Folded() ||
		strings.Contains(screen.Select(".step-detail .explanation").Text(), "Mask") {
		t.Error("the first screen has a second view of the steps, the encoding, the masks or earlier rules")
	}
	p.Bench.SetNoSniff(true)
	p.want("example", "Example, changed", "Turn off nosniff")
	if p.paste("mine"); p.screen().Has("example") {
		t.Error("the visitor's own body is called an example")
	}
}

func TestOnlyADifferenceBetweenBrowsersGetsRoom(t *testing.T) {
	screen := openPage(t, "text=<a").screen()
	screen.Find("verdict-type").WantText("text/plain")
	screen.Find("riskier").WantWords("Chrome")
	screen.Find("browsers").WantWords("Browsers differ", "Chrome and Edge: ▲scripts run", "Firefox", "Safari is not covered")
	if group := screen.Find("browser-group"); group.Attr("data-click") != string(CompareWith) || group.Attr("data-arg") != "chromium" {
		t.Error("the difference does not lead to a comparison")
	}
	screen.Select(`#verdict[data-rules="by the standard"]`)
	openPage(t, "text=%20<html>&profile=html5-2007").want("browsers", "Browsers do otherwise:Chrome, Edge, Firefox and WebKitGTK: ▲scripts run")
}

func TestRulesWithTheSameOutcomesShareARow(t *testing.T) {
	for fragment, want := range map[string]int{"text=a": 1, "type=text/html": 3} {
		table := openPage(t, fragment).screen().Find("reach").Select("table")
		if table.WantWords("WHATWG today", "Chrome", "Firefox", "WebKitGTK"); len(table.SelectAll("tr")) != want {
			t.Errorf("%s: %s", fragment, table.Text())
		}
	}
}

func TestTheVerdictIsNeitherGreenAboveADoubtNorRedAboveAYes(t *testing.T) {
	openPage(t, "text=greet()&type=text/javascript").screen().Select(".verdict.plain")
	openPage(t, "text=hello&type=text/plain&nosniff=1").screen().Select(".verdict.calm")
	openPage(t, "text=<script>greet()</script>&type=text/html&trusted=1").screen().Select(".verdict.danger .intended")
}

func TestTheEncodingShowsWhenItMatters(t *testing.T) {
	for fragment, shown := range map[string]bool{
		"text=<p>cafe&type=text/html": false, "text=<p>café&type=text/html": true, "text=cafe&type=text/plain;charset=utf-16": true,
		"body_missing=1&type=text/html": true, "body_missing=1&type=text/html;charset=utf-8": false,
	} {
		if openPage(t, fragment).screen().Has("encoding") != shown {
			t.Errorf("%s: want it shown: %v", fragment, shown)
		}
	}
}

func TestTheAuthorIsStatedInferredOrNotKnown(t *testing.T) {
	p := openPage(t, "text=<script>greet()</script>&type=text/html")
	p.want("gist", "Is it safe? Cannot tell", "fine if the site wrote it", "A user supplied it")
	p.Bench.SetPath("/uploads/cv.html")
	p.want("gist", "high", "Taken as a user's upload, since its path is under /uploads/", "The site wrote it")
	for writer, id := range map[review.Writer]string{review.Site: "trusted", review.User: "untrusted", review.UnknownWriter: "author-unknown"} {
		p.Bench.SetAuthor(writer)
		screen := p.screen()
		if screen.Select(`[name="author"]:checked`).Attr("id") != id || strings.Contains(screen.Find("gist").Text(), "Is it safe? Yes") != (writer == review.Site) {
			t.Errorf("as %s: %s", writer, screen.Find("gist").Text())
		}
	}
}

func TestTheFormSaysWhatTheAddressLacks(t *testing.T) {
	p := openPage(t, "type=image/svg+xml")
	p.paste(`<svg xmlns="http://www.w3.org/2000/svg">` + strings.Repeat("<g/>", 10e3) + "<script>greet()</script></svg>")
	p.want("link-lacks", "A link cannot carry", "(high)")
}

func TestADownloadsNameIsInSight(t *testing.T) {
	openPage(t, "text=a&type=application/octet-stream&path=/cat.html").want("saved-as", "cat.html")
}

func TestTheOutputOfFileGetsNoVerdictAndCanStillBeJudgedAsBytes(t *testing.T) {
	text, err := os.ReadFile("../../engine/paste/testdata/problems/file-output.txt")
	if err != nil {
		t.Fatal(err)
	}
	p := openPage(t, "")
	p.paste(string(text))
	p.want("verdict-headline", "Cannot tell")
	p.screen().Find("diagnosis")
	p.screen().Select(`#content-type[placeholder="not known"]`)
	p.screen().WantCount("untrusted-offer", 0)
	p.Bench.ChooseForm(paste.Text)
	p.wantType("text/plain")
}

func TestWhatIsSetInTheFoldIsNamedOutsideIt(t *testing.T) {
	line := openPage(t, "text=a&h=Content-Disposition:attachment&h=ETag:1&path=/a.js&status=404&cross_origin=1").screen().Find("in-use")
	if line.WantText("Content-Disposition · 1 other header · /a.js · status 404 · from another site"); line.Folded() {
		t.Error("it is folded away")
	}
}

func TestABodyWithCRLFOpensAsTextAndKeepsItsLineEnds(t *testing.T) {
	p := openPage(t, "hex=00")
	p.Bench.OpenFile(state.File{Name: "a.html"}, []byte("<html>\r\n<p>hi\r\n"), 15)
	p.screen().Find("body-input").WantValue("<html>\n<p>hi\n")
	if p.TakeText("<html>\n<p>hi\n\n", false); string(p.Bench.Case.Body) != "<html>\r\n<p>hi\r\n\r\n" {
		t.Errorf("an edit gives %q", p.Bench.Case.Body)
	}
	if p.paste("a\nb"); string(p.Bench.Case.Body) != "a\nb" {
		t.Errorf("the next body is %q", p.Bench.Case.Body)
	}
	if p.Bench.OpenFile(state.File{Name: "mixed"}, []byte("a\r\nb\n"), 5); p.Bench.Body.IsText() {
		t.Error("a text box cannot hold both kinds of line end")
	}
}

func TestBadHexNamesItsPlaceAndStaysAsTyped(t *testing.T) {
	const typed = "  3c 68 74 6d\n6c 3g 20 20"
	p := openPage(t, "")
	p.paste(typed)
	p.want("body-fault", "ine 2, column 5")
	p.wantType("—")
	p.screen().Find("body-input").WantValue(typed)
	p.Bench.ChooseForm(paste.Text)
	p.wantType("text/plain")
}

func TestAnEmptyContentTypeIsNotAnAbsentOne(t *testing.T) {
	p := openPage(t, "text=<p>")
	p.want("verdict-cause", "No Content-Type was sent")
	p.Bench.SendType(true)
	p.want("verdict-cause", "holds no usable type")
}

func TestAPastedResponseFillsTheFormAndOneClickFixesIt(t *testing.T) {
	p := openPage(t, "")
	p.paste("HTTP/1.1 200 OK\nContent-Type: image/png, text/html\nX-Content-Type-Options: nosniff\n\n<html><p>hi</p>")
	p.screen().Find("content-type").WantValue("image/png, text/html")
	p.screen().Select("#nosniff:checked")
	p.want("finding", "Script can run")
	p.ApplyFix(0)
	p.screen().Find("content-type").WantValue("image/png")
	p.wantType("image/png")
	p.want("verdict-headline", "broken image")
	p.want("before-fix", "text/html")
	p.want("effects", "Chrome and Edge▲htmlimage")
	p.want("reach-summary", "no body at all can become an HTML or XML document")
	p.UndoFix()
	p.wantType("text/html")
}

func TestAFindingIsForTheChosenServerAndKeepsAPastedBodyOut(t *testing.T) {
	p := openPage(t, "")
	p.paste("HTTP/1.1 200 OK\n\n<html><script>greet()</script>" + strings.Repeat(" ", 200) + "hunter2")
	p.Server = "caddy"
	if finding, err := p.Finding(report.Options{}); err != nil || !strings.Contains(finding, "Caddy") || strings.Contains(finding, "hunter2") {
		t.Errorf("%s (%v)", finding, err)
	}
}

func TestOptionsReachTheVerdict(t *testing.T) {
	p := openPage(t, "text=hello&type=application/octet-stream&profile=firefox")
	p.Bench.SetPath("https://example.com/notes.pdf?a=1")
	p.want("verdict-headline", "Downloaded")
	p.Bench.SetSwitch(model.OptionTopLevel, true)
	p.want("verdict-headline", "PDF viewer")
	p.Bench.SetStatus("20")
	p.want("status-fault", "use 100 to 999")
	p.wantType("—")
	p.Bench.SetStatus("")
	p.edit(func(c *model.Case) { c.Profile = model.WHATWG })
	p.want("verdict-headline", "Downloaded")
	p.screen().Select("#more").WantWords("This matters only to other rules: Chrome, Edge and Firefox")
	p.want("tile-firefox", "PDF viewer")
}

func TestTheInspectorSplitsSuffixes(t *testing.T) {
	p := openPage(t, "text={}&type=application/did+ld+json")
	p.Dialog = state.DialogInspector
	p.want("reading-whatwg", "did+ld+json")
	p.screen().Find("subtype-parts").WantText("didbase name+ldsuffix 1+jsonsuffix 2")
	p.want("suffix-models", "✓application/did+ld+json", "✓+ld+json", "✓+json", "✗+ldNever alone")
	p.want("suffix-registry", "+ld+jsonNot registered")
	p.want("type-report", "no standard")
	p.Bench.SetType("application/vnd.ms-excel.addin.macroEnabled.12+zip")
	p.want("suffix-warnings", "Office file with macros")
	p.Bench.SendType(false)
	p.want("dialog", "nothing to inspect")
	p.screen().WantCount("type-report", 0)
}

func TestTheServerPicksTheType(t *testing.T) {
	p := openPage(t, "text=<p>hello&type=image/png&nosniff=1&profile=chromium")
	p.Bench.SetSwitch(model.OptionServerPicks, true)
	p.wantType("text/html")
	p.want("server-pick", "text/html; charset=utf-8")
	p.want("outline", "Who sees the body first?")
	p.want("verdict-cause", "Go's server sniffed")
	p.Bench.SetSwitch(model.OptionServerPicks, false)
	p.wantType("text/plain")
}

func TestAModelSaysWhatItLeavesOut(t *testing.T) {
	p := openPage(t, "hex=0001&type=application/octet-stream&profile=ie8")
	p.Bench.SetMore("Content-Disposition: attachment; filename=a.exe")
	p.want("ruling", "a.exe")
	p.screen().Select(".verdict:not(.calm)")
	p.paste("HTTP/1.1 200 OK\nContent-Type: image/svg+xml\n\n<svg xmlns='http://www.w3.org/2000/svg'/>")
	screen := p.screen()
	screen.Find("content-type").WantValue("image/svg+xml")
	if !screen.Find("tile-chromium").Is(".danger") || screen.Find("tile-ie8").Is(".danger") {
		t.Error(screen.Find("strip").Text())
	}
}
