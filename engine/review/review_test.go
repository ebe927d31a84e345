package review

import (
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/mimescope/mimescope/engine/internal/content"
	"github.com/mimescope/mimescope/engine/internal/facts"
	"github.com/mimescope/mimescope/engine/model"
	"github.com/mimescope/mimescope/internal/panel"
)

const (
	scriptedSVG = `<svg xmlns="http://www.w3.org/2000/svg" onload="void 0"/>`
	feed        = `<?xml version="1.0"?><rss><item><![CDATA[<script></script>]]></item></rss>`
	woff2       = "wOF2\x00\x01\x00\x00"
	pdf         = "%PDF-1.7\n"
)

func TestOrdinaryResponsesRaiseNothingAboveANote(t *testing.T) {
	ordinary := []model.Case{
		response("<!doctype html><script>var a</script>", "text/html; charset=utf-8"),
		response(page, "Text/HTML"),
		response(page, "text/html", "text/html; charset=utf-8"),
		response("Not found", "text/html"),
		response("", "text/html"),
		response("BMW wins <b>again</b>", "text/html"),
		response(`<html xmlns="http://www.w3.org/1999/xhtml"><script/></html>`, "application/xhtml+xml"),
		at("/missing.png", 404, response(page, "text/html")),
		at("/wiki/File:A.png", 200, response("<!DOCTYPE html><p>hi", "text/html")),
		at("/", 302, response("", "Location: /next")),
		at("/", 204, as(model.ContextImage, response(""))),
		response(""),
		as(model.ContextImage, response("", "image/gif")),
		response(png, "image/png"), as(model.ContextImage, response(png, "image/png")), as(model.ContextImage, response(png, "image/jpeg")),
		as(model.ContextImage, response(avif, "image/avif")),
		response(svg, "image/svg+xml"), as(model.ContextImage, response(svg, "image/svg+xml")),
		response(feed, "application/rss+xml"), response(feed, "application/xml"),
		response(`{"a": "<html>"}`, "application/json"), response(`{}`, "application/problem+json"),
		response("a,b\n", "text/csv"), response("# a", "text/markdown"), response("words", "text/plain"),
		response(pdf, "application/pdf"), response("PK\x03\x04", "application/zip"), response("\x00\x01", content.OctetStream),
		response(page, "text/html", "Content-Disposition: attachment"),
		response(mp3, "audio/mpeg"), as(model.ContextMedia, response(mp3, "audio/mpeg")),
		response("p{}", "text/css"), as(model.ContextStyle, response("p{}", "text/css")),
		as(model.ContextScript, response("var a", "application/javascript")), as(model.ContextModule, response("export {}", "text/javascript")),
		response(woff2, "font/woff2"), as(model.ContextFont, response(woff2, "font/woff2")), as(model.ContextFont, response(woff2, content.OctetStream)),
		as(model.ContextWasm, response(wasm, "application/wasm")),
	}
	for _, c := range ordinary {
		for _, c := range []model.Case{c, facts.WithNoSniff(c)} {
			if findings, err := Findings(c); err != nil || Worst(findings).AtLeast(Low) {
				t.Errorf("%q %q as %s: %+v, %v", c.Headers, c.Body, c.Context, findings, err)
			}
		}
	}
}

func TestRankPutsTheRiskiestFirst(t *testing.T) {
	last := -1
	for _, c := range []model.Case{
		response(page, "text/html"), response(page, content.PlainText), response(chat, "text/plain; charset=utf-8"),
		as(model.ContextStyle, response("p{}", content.PlainText)), response(png), response(png, "text/html"), response(page, "image/png, text/html"),
	} {
		findings, _ := Findings(c)
		if rank := Rank(findings); rank <= last {
			t.Errorf("%q %q has rank %d, and the case before it %d", c.Headers, c.Body, rank, last)
		} else {
			last = rank
		}
	}
}

func TestOtherwiseNamesFirstTheBrowsersThatDoWorse(t *testing.T) {
	for _, test := range []struct {
		c    model.Case
		want []model.ProfileID
	}{
		{response(page, "text/xsl"), []model.ProfileID{model.Chromium, model.WebKit}},
		{under(model.Chromium, response(page, "text/xsl")), nil},
		{response(page+"\x01", content.PlainText), []model.ProfileID{model.WebKit}},
		{under(model.HTML2007, response("<p>hi")), []model.ProfileID{model.Chromium, model.Firefox, model.WebKit}},
		{response(page), nil},
		{response(page, content.PlainText), nil},
		{as(model.ContextModule, response("export {}", "text/javascript")), nil},
	} {
		got, err := Otherwise(test.c)
		if err != nil || !got.Harmless && !slices.Equal(got.Profiles, test.want) || (!got.Harmless && strings.Contains(got.Sentence, "its scripts run")) != (test.want != nil) {
			t.Errorf("%+v: got %+v, %v; want %v", test.c, got, err, test.want)
		}
	}
}

func TestAnInvalidCaseIsAnError(t *testing.T) {
	if _, err := Of(model.Case{Context: "print"}); err == nil {
		t.Error("got no error")
	}
}

// BenchmarkRankingAHAR is 5,000 responses of the kinds that a site sends, each at its own path.
func BenchmarkRankingAHAR(b *testing.B) {
	usual := []string{"Date: Fri, 01 May 2026 10:00:00 GMT", "Server: nginx", "Cache-Control: max-age=60", "Vary: Accept", "ETag: 1"}
	kinds := []model.Case{
		response(strings.Repeat(page, 1000), append(usual, "text/html; charset=utf-8")...),
		response(`{"a": 1}`, append(usual, "application/json")...),
		as(model.ContextImage, response(png, append(usual, "image/png")...)),
		as(model.ContextImage, response(svg, append(usual, "image/svg+xml")...)),
		as(model.ContextScript, response(strings.Repeat("var a;\n", 1000), append(usual, "text/javascript")...)),
		as(model.ContextStyle, response("p{}", append(usual, "text/css")...)),
		as(model.ContextFont, response(woff2, usual...)),
	}
	for b.Loop() {
		for i := range 5000 {
			findings, _ := Findings(at("/"+strconv.Itoa(i), 200, kinds[i%len(kinds)]))
			Rank(findings)
		}
	}
}

func TestWhatABrowsersRulesLeaveOpenIsNotCalledSafe(t *testing.T) {
	c := response("--x\r\n\r\n<p>hi\r\n--x--\r\n", "multipart/x-mixed-replace; boundary=x")
	if got, _ := Of(c); got.Safe.Answer == Yes {
		t.Errorf("got %+v, %+v", got.Safe, got.Findings)
	}
	if warning, _ := Otherwise(c); !slices.Contains(warning.Profiles, model.Firefox) {
		t.Errorf("the warning is %+v", warning)
	}
}

func TestAStreamOfPartsIsNeverCalledSafe(t *testing.T) {
	for part, want := range map[string]Grade{content.HTMLType: High, "image/jpeg": Note} {
		c := response("--x\r\nContent-Type: "+part+"\r\n\r\n<p>hi\r\n--x--\r\n", "multipart/x-mixed-replace; boundary=x", "nosniff")
		got, err := Of(uploaded(c))
		if own, _ := Findings(c); err != nil || got.Grade != High || !Worst(own).AtLeast(want) {
			t.Fatalf("%s: got %+v, %+v, %v", part, own, got.Findings, err)
		}
		if len(got.Fixes) == 0 || !panel.Closed(got.Fixes[0].Apply(uploaded(c))) {
			t.Errorf("the fixes are %+v, and the advice %q", got.Fixes, got.Advice)
		}
	}
}
