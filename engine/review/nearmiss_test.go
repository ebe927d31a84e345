package review

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/mimescope/mimescope/engine"
	"github.com/mimescope/mimescope/engine/internal/content"
	"github.com/mimescope/mimescope/engine/model"
	"github.com/mimescope/mimescope/engine/trace"
	"github.com/mimescope/mimescope/internal/panel"
	"github.com/mimescope/mimescope/internal/pick"
)

// missesOf has a line for each near miss: its title, the step that it points to, and the bytes that stopped it.
func missesOf(c model.Case) []string {
	t, _ := engine.Trace(c)
	var lines []string
	for _, miss := range NearMisses(c, t) {
		line := miss.Title + " | " + t.At(miss.At).ID
		if m := miss.Stop; m != nil {
			line += fmt.Sprintf(" | %s[%d:%d]", pick.If(m.Header == trace.InBody, "body", fmt.Sprint("header", m.Header)), m.Start, m.End)
		}
		lines = append(lines, line)
	}
	return lines
}

func TestANearMissOfASearchEndsWithItsConclusion(t *testing.T) {
	traced, _ := engine.Trace(response(heic))
	if got := NearMisses(response(heic), traced)[0].Detail; !strings.HasSuffix(got, "but the rules have no signature for them.") {
		t.Errorf("got %q", got)
	}
}

func TestNearMissesNameTheByteThatStoppedThem(t *testing.T) {
	for _, test := range []struct {
		c    model.Case
		want string
	}{
		{response("<html\n>"), "Almost `<html` | scriptable.html-html | body[5:6]"},
		{response("  <br/>"), "Almost `<br` | scriptable.html-br | body[5:6]"},
		{response("<?XML ?>"), "Almost `<?xml` | scriptable.xml | body[2:3]"},
		{response("\x89PNG\n\x1a\n\x00\x00"), "Almost the PNG signature | image.png | body[4:5]"},
		{response("\x89PNG"), "Almost the PNG signature | image.png"},
		{response("GIF88a"), "Almost `GIF87a` | image.gif87 | body[4:5]"},
		{response(heic), "Almost an MP4 file | mp4.major-brand | body[8:9]"},
		{response(mp3[:417] + "\x00" + mp3), "Almost an MP3 with no tag | mp3.second-frame | body[417:418]"},
		{response("\x1a\x45\xdf\xa3\x8f\x42\x82\x88matroska"), "Almost a WebM file | webm.doctype | body[8:9]"},
		{response("\xef\xbb\xbf<html>"), "Without the byte order mark at its start, it would match `<html` | scriptable.html-html | body[0:3]"},
		{response("\n" + pdf), "Without the 1 byte at its start, it would match `%PDF-` | scriptable.pdf | body[0:1]"},
		{response(page, "nosniff"), "nosniff kept `<html` from being tried | binary | header0[0:7]"},
		{response(page, "application/json"), "The Content-Type kept `<html` from being tried | label-stands | header0[0:16]"},
		{response("BMI,age\n"), "Almost text | image.bmp | body[0:2]"},
		{response(chat, content.PlainText), "Almost text | apache.binary | body[6:7]"},
		{response(chat, "text/plain; charset=utf-8"), "Almost one of Apache's default types | apache-label | header0[20:21]"},
	} {
		if got := missesOf(test.c); !slices.Contains(got, test.want) {
			t.Errorf("%q %.20q: want %q, got %q", test.c.Headers, test.c.Body, test.want, got)
		}
	}
}

func TestOrdinaryResponsesHaveNoNearMiss(t *testing.T) {
	for _, c := range []model.Case{
		response(""), response("words"), response("<x>"), response("<span>"), response("a < b"), response(strings.Repeat("\x00", 64)),
		response(page), response(png), response("RIFF\x00\x00\x00\x00WEBPVP8 "), response("\xef\xbb\xbfwords"),
		response(page, "text/html"), response(png, "image/png"), response(svg, "image/svg+xml"), response("{}", "application/json"),
		response("PK\x03\x04", "application/epub+zip"), response("words", content.PlainText),
		response("words", "text/plain; charset=utf-8", "nosniff"), as(model.ContextScript, response("var a", "text/javascript")),
	} {
		for _, profile := range panel.Current() {
			if got := missesOf(under(profile.ID, c)); got != nil {
				t.Errorf("%s, %q %q: got %q", profile.ID, c.Headers, c.Body, got)
			}
		}
	}
}
