package engine

import (
	"slices"
	"strings"
	"testing"

	"github.com/mimescope/mimescope/engine/model"
	"github.com/mimescope/mimescope/engine/trace"
)

const (
	rdfAddress = "http://www.w3.org/1999/02/22-rdf-syntax-ns#"
	rssAddress = "http://purl.org/rss/1.0/"

	htmlLabel = "Content-Type: text/html"
	textLabel = "Content-Type: text/plain"
)

func under(profile model.ProfileID, c model.Case) model.Case {
	c.Profile = profile
	return c
}

func from(source model.Source, c model.Case) model.Case {
	c.Source = source
	return c
}

// ruled is a case whose type rests on a ruling, which the named step must tell.
type ruled struct {
	model.Case
	want, step string
}

func checkRulings(t *testing.T, profile model.ProfileID, rulings map[string][]ruled) {
	for id, list := range rulings {
		t.Run(id, func(t *testing.T) {
			for _, c := range list {
				got, told := checkedTrace(t, under(profile, c.Case)), false
				for _, step := range got.All() {
					told = told || step.ID == c.step && slices.ContainsFunc(step.Rulings, func(r trace.Ruling) bool { return r.ID == id })
				}
				if got.Result.Type != c.want || !told {
					t.Errorf("%v, %.80q: got %q, want %q; told in %s: %v", c.Headers, c.Body, got.Result.Type, c.want, c.step, told)
				}
			}
		})
	}
}

var tokenLabels = []ruled{
	{response("GIF89a", "Content-Type: text/css, text/css"), "image/gif", "label"},
	{response("GIF89a", "Content-Type: text/c ss"), "image/gif", "label"},
	{response("GIF89a", `Content-Type: Text/CSS ;"=;,`), "text/css", "label"},
}

func TestRulingsOf2007(t *testing.T) {
	rdf := func(attributes string) model.Case { return response("<rdf:RDF "+attributes, htmlLabel) }
	checkRulings(t, model.HTML2007, map[string][]ruled{
		"G-5":      tokenLabels,
		"E-2007-1": {{response("<html>and more"), "text/html", "unknown.html-html"}},
		"E-2007-2": {{response("<?xml?><rss", htmlLabel), "application/rss+xml", "feed.instruction"}},
		"E-2007-3": {{response("<!-- a > b --><feed", htmlLabel), "application/atom+xml", "feed.comment"}},
		"E-2007-4": {
			{response("<html>", "Content-Type: */*"), "*/*", "unknown-label"},
			{response("<html>", "Content-Type: plain"), "text/html", "label"},
		},
		"E-2007-5": {
			{response("", htmlLabel, "Content-Type: text/css"), "text/css", "label"},
			{response("\x00", htmlLabel, textLabel), "application/octet-stream", "apache-label"},
			{response("\x00", textLabel, "Content-Type: text/plain;"), "text/plain", "apache-label"},
		},
		"E-2007-6": {
			{rdf(`xmlns="` + rssAddress + `" a=b c xmlns:r = '` + rdfAddress + `'`), "application/rss+xml", "feed.namespaces"},
			{rdf(`xmlns:r="` + rdfAddress + `" xmlns="` + rssAddress + `">`), "application/rss+xml", "feed.namespaces"},
			{rdf(`xmlns:r="` + rdfAddress + `"><a xmlns="` + rssAddress + `">`), "text/html", "feed.namespaces"},
			{rdf(`xmlns:r="` + rdfAddress + `" href="` + rssAddress + `">`), "text/html", "feed.namespaces"},
			{rdf(`xmlns:r="` + rdfAddress + `" xmlns="` + rssAddress + `modules/">`), "text/html", "feed.namespaces"},
			{rdf(`xmlns:r="` + rdfAddress + `" xmlns=` + rssAddress + ` >`), "text/html", "feed.namespaces"},
			{rdf(`xmlns:r="` + rdfAddress + `" xmlns="` + rssAddress), "text/html", "feed.namespaces"},
		},
		"E-2007-7": {
			{response("\xFE\xFF\x00", textLabel), "application/octet-stream", "bom.utf-16be"},
			{response("a\v"), "text/plain", "binary"},
		},
		"E-2007-8": {{response("", "Content-Type: text/css;charset=a"), "text/css", "charset.word"}},
	})
}

func TestRulingsOf2010(t *testing.T) {
	checkRulings(t, model.IETF2010, map[string][]ruled{
		"G-5":      tokenLabels,
		"E-2010-1": {{response("<?xml?><rss", htmlLabel), "application/rss+xml", "feed.instruction"}},
		"E-2010-2": {
			{response("Rar \x1A\x07\x00"), "application/x-rar-compressed", "unknown.rar"},
			{response("Rar \x1A\x07\x00", textLabel), "application/x-rar-compressed", "safe.rar"},
			{response("Rar!\x1A\x07\x00"), "application/octet-stream", "unknown.rar"},
		},
		"E-2010-3": {{response(" <font>"), "text/html", "unknown.html-font"}},
		"E-2010-4": {{response("<p "), "text/html", "unknown.html-p"}},
		"E-2010-5": {{response(strings.Repeat(" ", 510) + "<p>"), "text/plain", "unknown.html-p"}},
		"E-2010-6": {{response("<rdf:RDF "+rdfAddress+rssAddress, htmlLabel), "application/rss+xml", "feed.namespaces"}},
		"E-2010-7": {{response("GIF89a", "Content-Type: IMAGE/png; a=b"), "image/gif", "label"}},
		"E-2010-8": {{response("", "Content-Type: image/png"), "image/png", "image-label.svg"}},
		"E-2010-9": {{response("\xFE\xFF\x00"), "application/octet-stream", "unknown.utf-16be"}},
	})
}

func TestRulingsOf2014(t *testing.T) {
	font := func(body string) model.Case { return loadedAs(model.ContextFont, response(body)) }
	long := strings.Repeat("a", 127)
	checkRulings(t, model.WHATWG2014, map[string][]ruled{
		"E-2014-1": {{response("<rdf:RDF "+rdfAddress+rssAddress, htmlLabel), "application/rss+xml", "feed.namespaces"}},
		"E-2014-2": {{response("   <p"), "text/plain", "scriptable.html-p"}},
		"E-2014-3": {
			{response("Rar \x1A\x07\x00"), "application/x-rar-compressed", "archive.rar"},
			{response("Rar!\x1A\x07\x00"), "application/octet-stream", "archive.rar"},
		},
		"E-2014-4": {
			{font("\x00\x01\x00\x00"), "application/font-sfnt", "font.ttf"},
			{font("OTTO"), "application/font-sfnt", "font.otf"},
			{font("ttcf"), "application/font-sfnt", "font.ttc"},
		},
		"E-2014-5": {{loadedAs(model.ContextPlugin, response("")), "application/octet-stream", "plugin-context"}},
		"E-2014-6": {
			{response("<p>", "Content-Type: /css"), "text/html", "label"},
			{response("<p>", "Content-Type: a"+long+"/css"), "text/html", "label"},
			{response("<p>", "Content-Type: text/a"+long), "text/html", "label"},
			{response("<p>", "Content-Type: text/css;a"+long+"=b"), "text/html", "label"},
			{response("<p>", "Content-Type: text/"), "text/", "label"},
		},
		"E-2014-7":  {{response("<p>", "Content-Type: text/css, x"), "text/css,", "label"}},
		"E-2014-8":  {{response("", "Content-Type: text/css;a;b=c"), "text/css", "label"}},
		"E-2014-9":  {{response("<p>", "X-Content-Type-Options: NoSniff"), "text/html", "nosniff"}},
		"E-2014-10": {{response("", "Content-Type: text/css;b=c;a"), "text/css", "label"}},
		"E-2014-11": {{loadedAs(model.ContextScript, response("")), "", "script-context"}},
		"E-2014-12": {{response(strings.Repeat("a", 512) + "\x00"), "text/plain", "window"}},
		"E-2014-13": {{response("\x00\x00\x00\x00ftypmp42"), "video/mp4", "mp4.size"}},
	})
}

func TestEditionsTreatSourcesAndOptionsAsTheirTextsDo(t *testing.T) {
	strict := func(c model.Case) model.Case {
		c.Strict = true
		return c
	}
	const html, text, css, data = "text/html", "text/plain", "text/css", "application/octet-stream"
	editions := []model.ProfileID{model.WHATWG, model.WHATWG2014, model.IETF2010, model.HTML2007}
	for name, c := range map[string]struct {
		model.Case
		want [4]string
	}{
		"a file has the system's type":      {from(model.SourceFile, response("<html>", "Content-Type: text/css")), [4]string{css, css, css, css}},
		"a file has no nosniff":             {from(model.SourceFile, response("<html>", noSniff)), [4]string{html, html, html, html}},
		"a file has no Apache check":        {from(model.SourceFile, response("\x00", textLabel)), [4]string{text, text, text, text}},
		"FTP gives a type only since 2014":  {from(model.SourceFTP, response("<html>", "Content-Type: text/css")), [4]string{css, css, html, html}},
		"only 2010 can be strict":           {strict(response("\x00", textLabel)), [4]string{data, data, text, data}},
		"strict with no label":              {strict(response("<html>")), [4]string{html, html, "", html}},
		"only 2007 reads Content-Encoding":  {response("\x00", textLabel, "Content-Encoding:"), [4]string{data, data, data, text}},
		"text turns into a safe type alone": {response("%PDF-\x00", textLabel), [4]string{data, data, data, data}},
		"nosniff in a later line":           {response("<html>", "X-Content-Type-Options: no", noSniff), [4]string{html, text, html, html}},
	} {
		for i, profile := range editions {
			if got := checkedTrace(t, under(profile, c.Case)).Result.Type; got != c.want[i] {
				t.Errorf("%s: %s gives %q, want %q", name, profile, got, c.want[i])
			}
		}
	}
}

func TestAnExpectedTypeIsTextAndAResultsIsBytes(t *testing.T) {
	want := "text/é"
	result, err := Sniff(under(model.WHATWG2014, response("", "Content-Type: text/\xE9")))
	if err != nil || !(model.Expectation{Type: &want}).MetBy(result) {
		t.Errorf("got %q, %v", result.Type, err)
	}
}
