package engine

import (
	"cmp"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/mimescope/mimescope/engine/internal/encoding"
	"github.com/mimescope/mimescope/engine/model"
	"github.com/mimescope/mimescope/internal/testkit"
)

// checkedEncoding finds a case's encoding, and checks that every way of asking gives the same.
func checkedEncoding(t *testing.T, c model.Case) model.Encoding {
	t.Helper()
	traced := checkedTrace(t, c)
	plain, _ := Encoding(c)
	if full, _ := SniffWithEncoding(c); plain != traced.Encoding || full.Encoding != plain.Name {
		t.Fatalf("%+v: Encoding gives %+v, Trace %+v, SniffWithEncoding %q", c, plain, traced.Encoding, full.Encoding)
	}
	if plain.Source != "" && (traced.Deciding.Step >= traced.EncodingFrom || traced.EncodingDeciding.Step < traced.EncodingFrom) {
		t.Fatalf("%+v: steps %v and %v decide, and the encoding starts at %d", c, traced.Deciding, traced.EncodingDeciding, traced.EncodingFrom)
	}
	return plain
}

func cutTo(limit int, c model.Case) model.Case { return c.Cut(limit) }

func withoutBody(c model.Case) model.Case {
	c.BodyMissing = true
	return c
}

func pad(length int) string { return "<!--" + strings.Repeat("x", length-len("<!---->")) + "-->" }

// encodingCases have the sentence of today's standard, less its first word and full stop.
var encodingCases = []struct {
	model.Case
	want string
}{
	{response("\xEF\xBB\xBF<meta charset=big5>", htmlLabel+"; charset=sjis"), "UTF-8, from the byte order mark"},
	{response("<meta charset=big5>", htmlLabel+"; charset=latin1"), "windows-1252, from the Content-Type's `charset`"},
	{response("", htmlLabel+"; charset=utf-16"), "UTF-16LE, from the Content-Type's `charset`"},
	{response("<meta charset=utf-16>", htmlLabel+"; charset=utf-7"), "UTF-8, from the page's `<meta>`"},
	{response("<meta charset=x-user-defined>", htmlLabel), "windows-1252, from the page's `<meta>`"},
	{response("<meta charset=iso-2022-kr>", htmlLabel), "replacement, from the page's `<meta>`"},
	{response(`<!-- <meta charset=big5> --><meta content="charset=gbk"><meta charset=sjis>`, htmlLabel), "Shift_JIS, from the page's `<meta>`"},
	{response("<title><meta charset=big5></title>", htmlLabel), "Big5, from the page's `<meta>`"},
	{response("<title><meta charset=big5></title><meta charset=gbk>", htmlLabel), "GBK, from the page's `<meta>`"},
	{response(pad(1006)+"<meta charset=gbk>", htmlLabel), "GBK, from the page's `<meta>`"},
	{response(pad(1007)+"<meta charset=gbk>", htmlLabel), "GBK, from a late `<meta>` that ends at byte 1,025"},
	{response(`<?xml version="1.0" encoding="koi8-r"?><p>`, htmlLabel), "KOI8-R, from the XML declaration"},
	{response(`<?xml version="1.0" encoding="koi8-r"?><meta charset=gbk>`, htmlLabel), "GBK, from the page's `<meta>`"},
	{response(`<?xml version="1.0" encoding="koi8-r"?><a/>`, "Content-Type: text/xml"), "KOI8-R, from the XML declaration"},
	{response("<\x00?\x00x\x00m\x00l\x00", htmlLabel), "UTF-16LE, from the XML declaration"},
	{response(`<meta charset="big5"/>`, "Content-Type: application/xhtml+xml"), "UTF-8, from the default for its type"},
	{response(`{}`, "Content-Type: application/json"), "UTF-8, from the default for its type"},
	{response(`@charset "gbk";`, "Content-Type: text/css"), "GBK, from the `@charset` rule"},
	{response("<meta charset=big5>", textLabel), "no usable declaration, so the browser guesses or a frame inherits it"},
	{response("", htmlLabel+"; charset=utf8mb4"), "no usable declaration, so the browser guesses or a frame inherits it"},
	{cutTo(8192, response(pad(9000)+"<meta charset=gbk>", htmlLabel)),
		"cannot tell, because it may be declared in a part of the body that this case does not hold"},
	{cutTo(20, response("<meta charset=gbk>"+pad(100), htmlLabel)), "GBK, from the page's `<meta>`"},
	{withoutBody(response("", htmlLabel)), "cannot tell, because it may be declared in a part of the body that this case does not hold"},
	{withoutBody(response("", htmlLabel+"; charset=utf-8")), "UTF-8, from the Content-Type's `charset`, unless the body starts with a byte order mark"},
	{withoutBody(response("", textLabel, noSniff)),
		"no usable declaration, so the browser guesses or a frame inherits it, unless the body starts with a byte order mark"},
}

func TestTheStandardFindsTheEncoding(t *testing.T) {
	for _, test := range encodingCases {
		if got := checkedEncoding(t, test.Case).Sentence(); got != "Encoding: "+test.want+"." {
			t.Errorf("%.60q under %v: %s", test.Body, test.Headers, got)
		}
	}
}

func TestOnlyPagesAndTextHaveAnEncoding(t *testing.T) {
	const utf8Page = htmlLabel + "; charset=utf-8"
	for _, c := range []model.Case{
		response("GIF89a", "Content-Type: image/gif; charset=utf-8"), response("", utf8Page, "Content-Disposition: attachment"),
		loadedAs(model.ContextScript, response("", utf8Page)), under(model.IETF2010, response("", utf8Page)),
	} {
		if got := checkedEncoding(t, c); got != (model.Encoding{}) {
			t.Errorf("%+v: %+v", c, got)
		}
	}
}

func TestTheDraftOf2007ReadsOnlyTheContentType(t *testing.T) {
	for line, want := range map[string]string{"; charset='latin1'": "windows-1252", "; a=b; charset=utf-8": "", "": ""} {
		if got := checkedEncoding(t, under(model.HTML2007, response("<meta charset=big5>", htmlLabel+line))); got.Name != want {
			t.Errorf("%q: %+v, want %q", line, got, want)
		}
	}
}

func TestABrowserThatStopsWithinACutBodyIsCertain(t *testing.T) {
	c := cutTo(8192, under(model.Chromium, response("<p>"+pad(9000)+"<meta charset=gbk>", htmlLabel)))
	if got := checkedEncoding(t, c); got != (model.Encoding{Source: model.EncodingGuessed}) {
		t.Errorf("%+v", got)
	}
}

func TestEveryStepOfTheEncodingIsReachedAndEverySampleHits(t *testing.T) {
	for _, profile := range Profiles() {
		flow := encoding.RulesOf(profile.ID)
		if flow == nil {
			continue
		}
		missing := map[string]bool{}
		for _, rule := range rulesOf(flow) {
			for _, decl := range rule.Steps() {
				if missing[decl.ID] {
					t.Errorf("%s declares %s twice", profile.ID, decl.ID)
				}
				missing[decl.ID] = true
			}
			if rule.Probe == nil {
				continue
			}
			for _, sample := range rule.Probe.Samples() {
				if hit := rule.Probe.Match(sample.Body, nil); hit.Type != sample.Type {
					t.Errorf("%s: %q gives %q", profile.ID, sample.Body, hit.Type)
				}
			}
		}
		for _, test := range encodingCases {
			for _, step := range checkedTrace(t, under(profile.ID, test.Case)).All() {
				delete(missing, step.ID)
			}
		}
		if len(missing) > 0 {
			t.Errorf("%s: no case reaches %q", profile.ID, slices.Sorted(maps.Keys(missing)))
		}
	}
}

func TestAComparisonGoesOnToTheEncoding(t *testing.T) {
	compared, err := Compare(response("<p>"+pad(2000)+"<meta charset=gbk>", htmlLabel), model.WHATWG, model.Firefox)
	const want = "They agree on the type, but not on the encoding: WHATWG today takes GBK from a late `<meta>` that ends at byte 2,021, " +
		"while Firefox finds no declaration and guesses."
	if err != nil || compared.Differ || !compared.EncodingsDiffer || compared.Why != want || compared.A.At(compared.AtA).ID != "encoding.parser" {
		t.Errorf("%v: %+v", err, compared)
	}
}

func TestBrowserProfilesPredictTheObservedEncodings(t *testing.T) {
	paths, err := filepath.Glob("testdata/observed/*encoding*.jsonl.gz")
	if err != nil || len(paths) == 0 {
		t.Fatalf("found %d files of observations: %v", len(paths), err)
	}
	for _, path := range paths {
		for _, line := range testkit.Lines(t, path) {
			c, seen := testkit.Decode[model.Case](t, line), testkit.Decode[struct {
				Browser model.ProfileID
				Expect  struct{ Encoding string }
			}](t, line)
			got, _ := Encoding(under(seen.Browser, c))
			// The text is ASCII, so a guess is windows-1252. The harness's own page, which a frame may inherit from, is UTF-8.
			guess := "UTF-8"
			if c.TopLevel || c.CrossOrigin {
				guess = "windows-1252"
			}
			if seen.Expect.Encoding != "" && cmp.Or(got.Name, guess) != seen.Expect.Encoding || got.Source == "" && seen.Expect.Encoding != "" {
				t.Errorf("%s %s: observed %s, predicted %+v", seen.Browser, c.ID, seen.Expect.Encoding, got)
			}
		}
	}
}
