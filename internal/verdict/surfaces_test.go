package verdict_test

import (
	"math/rand/v2"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/mimescope/mimescope/app/library"
	"github.com/mimescope/mimescope/app/screentest"
	"github.com/mimescope/mimescope/app/state"
	"github.com/mimescope/mimescope/app/view"
	"github.com/mimescope/mimescope/engine"
	"github.com/mimescope/mimescope/engine/casefile"
	"github.com/mimescope/mimescope/engine/model"
	"github.com/mimescope/mimescope/engine/paste"
	"github.com/mimescope/mimescope/engine/report"
	"github.com/mimescope/mimescope/engine/review"
	"github.com/mimescope/mimescope/internal/browsername"
	"github.com/mimescope/mimescope/internal/link"
	"github.com/mimescope/mimescope/web/repro"
)

var (
	bodies = []string{
		"<html><script>greet()</script>", "   <script>greet()</script>", "some notes\n<html><script>greet()</script>", "greet()", "GIF89a\x01\x00\x01\x00",
		`<svg xmlns="http://www.w3.org/2000/svg"><script>greet()</script></svg>`, `<?xml version="1.0"?><a/>`, "\x00\x01\x02", "%PDF-1.7",
	}
	types   = []string{"", "", "text/plain", "text/plain; charset=utf-8", "text/html", "image/png", "image/svg+xml", "application/octet-stream", "text/javascript", "unknown/unknown"}
	further = model.Headers{
		{Name: model.ContentTypeOptions, Value: "nosniff"}, {Name: model.ContentDisposition, Value: "attachment"},
		{Name: "Content-Security-Policy", Value: "sandbox"}, {Name: "Location", Value: "/next"},
	}
)

func pick[T any](random *rand.Rand, from ...T) T { return from[random.IntN(len(from))] }

// partialCase is a response of which the body, its end, some headers or the author may not be known.
func partialCase(random *rand.Rand) model.Case {
	c := model.Case{
		Body: []byte(pick(random, bodies...)), Status: pick(random, 200, 200, 200, 200, 204, 302, 404), TopLevel: random.IntN(2) == 0,
		Profile: pick(random, model.WHATWG, model.WHATWG, model.Chromium, model.Firefox, model.WebKit), HeadersPartial: random.IntN(4) == 0,
		Path: pick(random, "/", "/", "/uploads/a", "/a.png"),
	}
	author := random.IntN(4)
	c.Untrusted, c.Trusted = author == 0, author == 1
	if essence := pick(random, types...); essence != "" {
		c.Headers = model.Headers{{Name: model.ContentType, Value: essence}}
	}
	for _, h := range further {
		if random.IntN(3) == 0 {
			c.Headers = append(c.Headers, h)
		}
	}
	switch random.IntN(5) {
	case 3:
		c.Body, c.Headers = c.Body[:random.IntN(len(c.Body))], append(c.Headers, model.Header{Name: "Content-Length", Value: "4000"})
	case 0:
		c.Body, c.BodyMissing = nil, true
	case 1:
		c.Body, c.Headers = nil, append(c.Headers, model.Header{Name: "Content-Length", Value: "4000"})
	case 2:
		c.Body, c.Size = c.Body[:random.IntN(4)], 4000
	}
	return c.WithDefaults()
}

// completions is whole cases that agree with all that a partial one tells.
func completions(c model.Case) (whole []model.Case) {
	ends, heads := []string{""}, []model.Headers{c.Headers}
	if c.Size > 0 || c.BodyMissing || c.Headers.Has("Content-Length") {
		ends = append(slices.Clone(bodies), "ml><script>greet()</script>", "tml><script>greet()</script>", "html><script>greet()</script>")
	}
	if c.HeadersPartial {
		for _, essence := range []string{"text/html", "text/javascript"} {
			heads = append(heads, append(slices.Clone(c.Headers), model.Header{Name: model.ContentType, Value: essence}))
		}
	}
	for _, end := range ends {
		for _, headers := range heads {
			one := c
			one.Body, one.Headers = append(slices.Clone(c.Body), end...), headers.Without("Content-Length")
			one.Size, one.BodyMissing, one.HeadersPartial = 0, false, false
			for _, byUser := range []bool{false, true} {
				if one.Untrusted, one.Trusted = byUser, !byUser; byUser && !c.Trusted || !byUser && !c.Untrusted {
					whole = append(whole, one)
				}
			}
		}
	}
	return whole
}

// runsScript reports whether some completion runs script under any of some rules, or is passed over for another response.
func runsScript(c model.Case, profiles ...model.ProfileID) bool {
	return c.Status == 302 && c.Headers.Has("Location") || slices.ContainsFunc(completions(c), func(whole model.Case) bool {
		return slices.ContainsFunc(profiles, func(id model.ProfileID) bool {
			whole.Profile = id
			result, _ := engine.Sniff(whole)
			return result.ScriptCanRun
		})
	})
}

// isUnsafe reports whether some completion has a fault of safety, or is a user's under headers that let some body run script.
func isUnsafe(c model.Case) bool {
	return c.Status == 404 || c.Status == 302 && c.Headers.Has("Location") || slices.ContainsFunc(completions(c), func(whole model.Case) bool {
		findings, _ := review.Findings(whole)
		whole.Profile = ""
		runs, _ := engine.AnyBodyRunsScript(whole)
		return whole.Untrusted && runs || slices.ContainsFunc(findings, func(f review.Finding) bool {
			return f.Kind.Question() == review.IsItSafe && f.Grade.AtLeast(review.Medium)
		})
	})
}

// oneRecord is a library's storage that holds a single case.
type oneRecord struct {
	library.Storage
	record casefile.Record
}

func (o oneRecord) Read([]string) ([]string, error) {
	text, err := o.record.MarshalJSON()
	return []string{string(text)}, err
}

func saved(t *testing.T, c model.Case) []*state.Entry {
	t.Helper()
	stored, err := (&library.Library{Storage: oneRecord{record: casefile.Record{Case: c}}, Pause: func() {}}).Next([]string{"a"})
	if err != nil {
		t.Fatal(err)
	}
	return []*state.Entry{state.NewEntry(stored[0])}
}

// surfaces draws a case everywhere, and gives the part of each screen that holds its verdict.
func surfaces(t *testing.T, c model.Case) map[string]screentest.Element {
	t.Helper()
	playground, embed, list, table := state.New(state.PagePlayground, "./"), state.New(state.PageEmbed, "./"), state.New(state.PageCases, "./"), state.New(state.PagePlayground, "./")
	playground.Bench.Open(link.Link{Case: c}, "")
	shared, _ := playground.Shared()
	embed.OpenEmbed(shared.Fragment())
	playground.UpdateAnswers()
	list.Library.Apply(saved(t, c))
	list.Library.EndPass(true)
	table.Survey = &state.Survey{}
	table.Survey.Add([]*state.SurveyRow{state.Assess(paste.Entry{Case: c, HasHeaders: true}, paste.HAR, model.Case{})})
	drawn := map[string]screentest.Element{
		"playground": screentest.Draw(t, view.App(playground)).Select(".stage"),
		"embed":      screentest.Draw(t, view.App(embed)),
		"list":       screentest.Draw(t, view.App(list)).Find("case-row"),
		"table":      screentest.Draw(t, view.App(table)).Find("survey-row"),
	}
	playground.Dialog, playground.Snippet.Form = state.DialogEmbed, state.SnippetFigure
	drawn["figure"] = screentest.Draw(t, view.App(playground)).Find("snippet-preview")
	return drawn
}

const green = ".verdict.calm, .case-verdict.calm, .outcome.calm, .tile.calm, .ms-verdict.ms-calm"

func TestNoSurfaceReassuresUnlessEveryCompletionIsSafe(t *testing.T) {
	server, err := repro.Listen()
	if err != nil {
		t.Fatal(err)
	}
	defer server.Close()
	random, reassured := rand.New(rand.NewPCG(19, 3)), map[string]int{}
	for range 250 {
		c := partialCase(random)
		drawn := surfaces(t, c)
		markdown, _ := report.Markdown(casefile.Record{Case: c}, "./")
		saysSafe := map[string]bool{
			"review": strings.Contains(drawn["playground"].Text(), "Is it safe? Yes"), "report": strings.Contains(markdown, "Is it safe?** Yes"),
		}
		isGreen := map[string]bool{}
		for name, screen := range drawn {
			isGreen[name] = len(screen.SelectAll(green)) > 0
		}
		if page, err := server.Show("case", c); err == nil { // not every case can be sent
			isGreen["reproduction"] = slices.ContainsFunc(page.Predictions, func(p repro.Prediction) bool { return p.Level == model.LevelCalm })
		}
		// A site's own page is safe, but is not shown as harmless.
		unsafe, runs := sync.OnceValue(func() bool { return isUnsafe(c) }), runsScript(c, append(slices.Clone(browsername.All), c.Profile)...)
		for name, made := range isGreen {
			saysSafe[name] = made
		}
		for name, made := range saysSafe {
			if !made {
				continue
			}
			if reassured[name]++; unsafe() || isGreen[name] && runs {
				t.Errorf("the %s reassures on %s", name, link.Link{Case: c, Extent: link.Extent{AllHeaders: true}}.Fragment())
			}
		}
	}
	// The others have no review at hand, and are never green.
	for _, surface := range []string{"playground", "embed", "figure", "review", "report"} {
		if reassured[surface] < 5 {
			t.Errorf("the %s reassured only %d times, which tests little", surface, reassured[surface])
		}
	}
}

// Every surface draws this answer, and it is cheap enough to ask of many more cases.
func TestAReviewSaysSafeOnlyIfEveryCompletionIs(t *testing.T) {
	random, safe := rand.New(rand.NewPCG(19, 4)), 0
	for range 800 {
		c := partialCase(random)
		judged, _ := review.Of(c)
		if sound, _ := review.IsSound(c); sound != (judged.Safe.Answer == review.Yes && !judged.Grade.AtLeast(review.Low)) {
			t.Errorf("IsSound gives %t on %s", sound, link.Link{Case: c}.Fragment())
		}
		if judged.Safe.Answer == review.Yes {
			if safe++; isUnsafe(c) {
				t.Errorf("it is called safe: %s", link.Link{Case: c, Extent: link.Extent{AllHeaders: true}}.Fragment())
			}
		}
	}
	if safe < 50 {
		t.Errorf("only %d were called safe, which tests little", safe)
	}
}

func TestEverySurfaceSaysWhatItCannotTell(t *testing.T) {
	for fragment, want := range map[string]string{
		"body_missing=1&path=/uploads/a":       "Cannot tell without the body",
		"h=Content-Length:12":                  "Cannot tell without the body",
		"type=text/html&status=304":            "Cannot tell: the copy in the cache decides",
		"text=hello&status=204":                "Nothing is shown for status 204",
		"text=<p>&status=302&h=Location:/next": "Cannot tell: the next response decides",
	} {
		l, _ := link.Parse(fragment)
		for name, screen := range surfaces(t, l.Case.WithDefaults()) {
			if !strings.Contains(screen.Text(), want) || len(screen.SelectAll(green)) > 0 {
				t.Errorf("on %s, the %s says %.300q", fragment, name, screen.Text())
			}
		}
		var b state.Bench
		l.Quiz = true
		b.Open(l, "")
		if b.Answer(0); b.Quiz.Choices[b.Quiz.Right].Outcome != model.OutcomeUnknown {
			t.Errorf("on %s, the right answer is %q", fragment, b.Quiz.Choices[b.Quiz.Right].Label)
		}
	}
}

func TestARerunPassesNoCaseThatCannotBeChecked(t *testing.T) {
	c := model.Case{BodyMissing: true, Expect: model.Expectation{Outcome: model.OutcomeText}}
	var list state.Library
	if list.Apply(saved(t, c)); list.Met != 0 || list.Unmet != 1 {
		t.Errorf("%d passed, and %d did not", list.Met, list.Unmet)
	}
}
