package engine

import (
	"strings"
	"testing"
	"unicode/utf8"

	"pgregory.net/rapid"

	"github.com/mimescope/mimescope/engine/model"
	"github.com/mimescope/mimescope/engine/trace"
)

func TestComparePartsAtTheDecisionThatBearsOnTheResult(t *testing.T) {
	const today, y2014, y2010, y2007 = model.WHATWG, model.WHATWG2014, model.IETF2010, model.HTML2007
	for name, c := range map[string]struct {
		model.Case
		a, b           model.ProfileID
		atA, atB, says string
	}{
		"whitespace":           {response("\n  <script>"), y2007, today, "unknown.html-script", "scriptable.html-script", "They first differ at the whitespace"},
		"window":               {response(strings.Repeat("a", 600) + "\x00"), today, y2014, "binary", "binary", "reads only the first 512 bytes"},
		"window plays no part": {response("\v" + strings.Repeat("a", 2000)), today, y2007, "binary", "binary", "the byte `0B`"},
		"missing row":          {response(".snd\x00"), y2014, today, "media.au", "binary", "does not try the other's signature"},
		"one row, two names":   {response("\x00\x00\x01\x00"), y2010, today, "unknown.icon", "image.icon", "Both find that"},
		"label":                {response("<p>", textLabel, "Content-Type: x"), today, y2010, "label", "label", "They first differ at the Content-Type"},
		"label plays no part": {
			loadedAs(model.ContextMedia, response("\x1A\x45\xDF\xA3", textLabel, "Content-Type: x")), y2014, today, "media.webm", "webm", "WebM",
		},
		"nosniff read otherwise": {response("<p>", "X-Content-Type-Options: NOSNIFF"), today, y2014, "nosniff", "nosniff", "Is nosniff set?"},
		"nosniff plays no part":  {response("Rar!\x1A\x07\x00", "X-Content-Type-Options: NOSNIFF"), today, y2014, "archive.rar", "archive.rar", "offset 3"},
		"nosniff unknown":        {response("<html>", noSniff), today, y2007, "sniff-scriptable", "unknown.html-html", "nosniff rules out"},
		"nosniff idle":           {response("PK\x03\x04", noSniff), today, y2007, "archive.zip", "binary", "the ZIP signature"},
		"Apache label":           {response("\x00", textLabel+"; charset=UTF-8"), y2010, y2007, "apache-label", "apache-label", "Apache's defaults"},
		"Content-Encoding":       {response("\x00", textLabel, "Content-Encoding: gzip"), today, y2007, "apache", "apache.encoding", "Content-Encoding"},
		"feed":                   {response("<rss>", htmlLabel), today, y2014, "markup-label", "feed.root", "`<rss`"},
		"blocking":               {loadedAs(model.ContextScript, response("", textLabel, noSniff)), today, y2014, "block.script-nosniff", "outcome.used", "Both give `text/plain`"},
		"no rules":               {loadedAs(model.ContextImage, response("BM")), today, y2007, "image.bmp", "no-rules", "gives no verdict"},
	} {
		got, err := Compare(c.Case, c.a, c.b)
		if err != nil {
			t.Fatal(err)
		}
		if a, b := got.A.At(got.AtA).ID, got.B.At(got.AtB).ID; !got.Differ || a != c.atA || b != c.atB || !strings.Contains(got.Why, c.says) {
			t.Errorf("%s: they diverge at %s and %s: %s", name, a, b, got.Why)
		}
	}
}

func TestAnyPairHasAValidDivergenceInEitherOrder(t *testing.T) {
	generated, infos := policedCases(), Profiles()
	rapid.Check(t, func(t *rapid.T) {
		c, other := generated.Draw(t, "case"), rapid.SampledFrom(infos).Draw(t, "other").ID
		got, err := Compare(c, c.Profile, other)
		if err != nil || got.A.Clamp(got.AtA) != got.AtA || got.B.Clamp(got.AtB) != got.AtB {
			t.Fatalf("positions %v and %v: %v", got.AtA, got.AtB, err)
		}
		agree := strings.Contains(got.Why, " agree: ") || strings.HasPrefix(got.Why, "Neither ") || strings.HasPrefix(got.Why, "They agree on the type")
		if got.Differ == agree || !utf8.ValidString(got.Why) || strings.Count(got.Why, "`")%2 != 0 || !strings.HasSuffix(got.Why, ".") {
			t.Fatalf("differ is %t, and the sentence is %q", got.Differ, got.Why)
		}
		if !got.Differ {
			return
		}
		if a, b := got.A.At(got.AtA), got.B.At(got.AtB); a.Topic == trace.TopicWindow || b.Topic == trace.TopicWindow {
			t.Fatalf("they diverge at %s and %s, which decide nothing", a.ID, b.ID)
		}
		if back, _ := Compare(c, other, c.Profile); back.AtA != got.AtB || back.AtB != got.AtA {
			t.Fatalf("they diverge at %v and %v, but in the other order at %v and %v", got.AtA, got.AtB, back.AtB, back.AtA)
		}
	})
}

func TestSniffAllFollowsTheOrderOfProfiles(t *testing.T) {
	c := response(" <script>")
	results, err := SniffAll(c)
	if err != nil || len(results) != len(Profiles()) {
		t.Fatalf("got %d results, %v", len(results), err)
	}
	for i, info := range Profiles() {
		if want, _ := Sniff(under(info.ID, c)); results[i] != want {
			t.Errorf("%s: got %+v, want %+v", info.ID, results[i], want)
		}
	}
}

func TestCompareAndSniffAllRefuseABadCase(t *testing.T) {
	if _, err := Compare(model.Case{}, model.WHATWG, "netscape"); err == nil {
		t.Error("Compare takes an unknown profile")
	}
	if _, err := SniffAll(model.Case{Context: "cinema"}); err == nil {
		t.Error("SniffAll takes an unknown context")
	}
}
