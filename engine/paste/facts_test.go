package paste

import (
	"strings"
	"testing"

	"github.com/mimescope/mimescope/internal/diagnosis"
	"github.com/mimescope/mimescope/internal/testkit"
)

// told puts what was taken from a report, and the first cause, into one line.
func told(text string) string {
	reading, err := Read(text, Auto)
	if err != nil {
		return "error"
	} else if reading.Form != Report && reading.Form != Console {
		return string(reading.Form)
	}
	got := strings.ReplaceAll(gist(reading, nil), " headers-partial body-missing", "")
	if d := diagnosis.Of(reading.Entries[0].Case, reading.Entries[0].Clues); d != nil {
		got += ": " + d.Causes[0].ID
		if clues := reading.Entries[0].Clues; clues.Said != "" && d.Alone && d.Remedy == nil {
			got += ", if it is " + clues.Said
		}
	}
	return got
}

func checkTold(t *testing.T, wants map[string]string) {
	t.Helper()
	for text, want := range wants {
		for _, text := range []string{text, strings.ReplaceAll(text, "\n", "\r\n") + "\r\n", "```\n" + text + "\n```"} {
			if got := told(text); got != want && !strings.HasSuffix(text, "```\n```") {
				t.Errorf("%q:\n got %s\nwant %s", text, got, want)
				break
			}
		}
	}
}

func TestHeadersAsProgramsPrintThem(t *testing.T) {
	checkTold(t, map[string]string{
		"{'Server': 'a', 'Content-Type': 'text/html; charset=utf-8'}":                                                          "0 text/html; charset=utf-8",
		"Headers {\n  'content-type': 'text/css',\n  etag: 'a'\n}":                                                             "0 text/css",
		"<CIMultiDictProxy('Date': 'a', 'Content-Type': 'text/css')>":                                                          "0 text/css",
		"map[Content-Type:[text/plain; charset=utf-8] Date:[a] X-Content-Type-Options:[nosniff]]":                              "0 text/plain; charset=utf-8",
		"StatusCode        : 200\nHeaders           : {[Vary, a], [Content-Type, image/png]...}":                               "200 image/png",
		"Key             Value\n---             -----\nContent-Type    {image/png}\nServer          {a}":                       "0 image/png",
		"[('Content-Type', 'image/png'), ('ETag', 'a')]":                                                                       "0 image/png",
		"Array\n(\n    [Server] => a\n    [Content-Type] => image/png\n)":                                                      "0 image/png",
		"HTTP/1.1 200 OK Content-Type: text/html":                                                                              "200 text/html",
		"HTTP/1.1 200 OKServer: aContent-Type: text/htmlContent-Length: 5":                                                     "200 text/html",
		"$ curl -I a.test/a.css HTTP/2 200 server: a content-type: text/plain\nWhy?":                                           "200 /a.css text/plain wrong-type: not-in-table",
		"--2026-01-02 10:00:00--  http://a.test/a.png\nHTTP request sent, awaiting response... 200 OK\nLength: 3 [text/plain]": "200 /a.png text/plain wrong-type: not-in-table",
		`{"Response Headers (1 kB)": {"headers": [{"name": "content-type", "value": "image/png"},` + "\n" +
			`{"name": "date", "value": "a"}, {"name": "etag",` + "\n" + `"value": "a"}]}}`: "0 image/png",
	})
}

func TestOnlyWhatWasSentIsAFact(t *testing.T) {
	checkTold(t, map[string]string{
		"Request headers\nContent-Type: application/json\nUser-Agent: a\n\nResponse headers, as logged\ncontent-type = text/csv\ndate = a":      "0 text/csv",
		"app.mjs should be served as text/javascript, but comes back as text/plain.":                                                            "0 /app.mjs wrong-type: not-in-table, if it is text/plain",
		"It has this:\n```\nContent-Type: text/plain\n```\nHas to be:\n```\nContent-Type: text/css\n```":                                        "0 text/plain wrong-type: not-in-table",
		"My SVGs are broken, as their MIME type is text/html instead of image/svg+xml (see https://a.test/help/)":                               "0 /*.svg page-for-file: wrong-label, if it is text/html",
		"Our css files have the _text/plain_ mime type.":                                                                                        "0 /*.css wrong-type: not-in-table, if it is text/plain",
		"We don't send a Content-Type header, and the proxy sets it to application/x-gzip.":                                                     "0 no-type: never-labelled",
		"The a.csv that he uploaded had the mime type application/vnd.ms-excel, but we refuse that.":                                            "0 /a.csv library-guess: users-system",
		"Our tool wrongly detects docx files as application/zip.":                                                                               "0 /*.docx library-guess: zip-inside",
		"The README link on https://a.test/a.html has the MIME type application/octet-stream. It would be better as text/plain.":                "0 wrong-type: not-in-table, if it is application/octet-stream",
		"Se ha bloqueado un módulo de “https://a.test/a.js” debido a un tipo MIME no permitido (“text/plain”).":                                 "0 /a.js text/plain module wrong-type: not-in-table",
		"The content-type of a.js should be 'text/javascript', not 'text/plain'.":                                                               "0 /a.js wrong-type: not-in-table, if it is text/plain",
		"> await fetch('https://a.test/a.js').then(r => r.headers.get('content-type'))\n'text/html'":                                            "0 /a.js text/html page-for-file: missing-file",
		"a.heic is detected as video/mp4 instead of image/heic":                                                                                 "0 /a.heic library-guess: shared-signature",
		"Refused to execute script from 'https://a.test/uploads/a.js' because its MIME type ('text/html') is not executable, and strict":        "0 /uploads/a.js text/html script: missing-file",
		"Expected image/svg+xml for logo.svg, got text/xml":                                                                                     "0 /logo.svg wrong-type: not-in-table, if it is text/xml",
		"The MIME type is wrong on my site.":                                                                                                    "error",
		"Each answer has a Content-Type: text/html header, even though the content is JSON and we ask with an Accept: application/json header.": "0 /*.json page-for-file: missing-file, if it is text/html",
		"Something is wrong with a.css on our server, where by all that I have read the answer should be:\n\nHTTP/1.1 200 OK\nContent-Type: text/css\nDate: a\n\n" +
			"Headers returned:\n\nHTTP/1.1 200 OK\nContent-Type: text/plain\nDate: a": "200 /a.css text/plain wrong-type: not-in-table",
		"The MIME type of a.bin is wrong: image/png, image/gif or video/mp4, by chance.":                                       "error",
		"Das Stylesheet https://a.test/a.css wurde nicht geladen, weil sein MIME-Typ, \"text/plain\", nicht \"text/css\" ist.": "0 /a.css text/plain style wrong-type: not-in-table",
		"由于不允许的 MIME 类型（“text/html”），已拦截加载自“https://a.test/a.js”的模块。":                                                          "0 /a.js text/html module page-for-file: missing-file",
	})
}

func TestMessagesGetTheirLikeliestCause(t *testing.T) {
	checkTold(t, map[string]string{
		"Uncaught SyntaxError: Unexpected token '<' (at a.js:1:1)":                                                           "0 /a.js page-for-file: missing-file",
		"SyntaxError: Unexpected token '<', \"<!DOCTYPE \"... is not valid JSON\n at a.js:1:1":                               "0 page-for-file: no-route",
		"OTS parsing error: invalid sfntVersion: 1008813135":                                                                 "0 font font-rejected: missing-file",
		"OTS parsing error: invalid sfntVersion: 1986359923":                                                                 "0 font font-rejected: lfs-pointer",
		"OTS parsing error: incorrect file size in WOFF header":                                                              "0 font font-rejected: damaged-font",
		"TypeError: Importing a module script failed.":                                                                       "0 module load-failed: stale-file",
		"GET https://a.test/a.png net::ERR_BLOCKED_BY_ORB 403 (Forbidden)":                                                   "403 /a.png read-blocked: error-reply",
		"CompileError: expected magic word 00 61 73 6d, found 1f 8b 08 00 @+0":                                               "0 wasm bad-coding: coding-unsaid",
		"POST https://a.test/api 415 (Unsupported Media Type)":                                                               "415 /api request-type: request-label",
		"My MP4 does not play in Safari.":                                                                                    "0 /*.mp4 not-played: no-ranges",
		"The X-Content-Type-Options header is missing, so an attacker's upload could execute a script.":                      "0 no-nosniff: nosniff-unset",
		"Cross-Origin Read Blocking (CORB) blocked cross-origin response https://a.test/subscribe with MIME type text/html.": "0 /subscribe text/html read-blocked: data-without-cors",
		"Expected a JavaScript module script but the server responded with a MIME type of \"video/mp2t\".":                   "0 video/mp2t module: unbuilt",
		"IIS gives a 404 error for a.woff2. Is it the MIME type?":                                                            "404 /a.woff2 no-mapping: iis-mapping",
		"HTTP “Content-Type” of “audio/mp4” is not supported. Load of media resource https://a.test/a.m4a failed.":           "0 /a.m4a audio/mp4 media body-missing: codec",
		"XML Parsing Error: no root element found\nLocation: https://a.test/token\nLine Number 1, Column 1:":                 "0 no-type: never-labelled",
		"notes.txt: Algol 68 source, ASCII text":                                                                             "0 /notes.txt library-guess: no-signature",
	})
}

func TestWhatOnlyMentionsATypeIsABody(t *testing.T) {
	for _, text := range []string{
		"Our API answers in application/json, and takes text/csv.",
		"# Upload\n\nSend `POST /files` with `Content-Type: image/png`. It returns the new file's address.\n",
		`{"name": "a.png", "contentType": "image/png", "size": 5}`,
		"package main\n\nfunc f() {\n\t// Unexpected token '<' is what they see.\n\tw.Header().Set(\"Content-Type\", \"text/plain\")\n}\n",
		"import magic\n\nkind = magic.from_file(name, mime=True)\nif kind != 'image/png':\n    fail('wrong type')\n",
		"res.writeHead(200, {\n  'Content-Type': 'text/html',\n  'Server': 'a'\n});\nres.end(page);\n",
		strings.Repeat("2026-01-02 10:00:00 GET /a.js status=200 content_type=text/javascript\n", 4),
		"--a\nContent-Disposition: form-data; name=\"f\"\nContent-Type: image/png\n\nbytes\n--a--\n",
		"<!-- a page --><p>Uncaught SyntaxError: Unexpected token '<'",
		"The MIME type of PNG files is image/png.",
		"We record audio/video, but the camera is broken.",
	} {
		if got := told(text); got != "text" {
			t.Errorf("%q: %s", text, got)
		}
	}
}

func TestAHealthyResponseGetsNoDiagnosis(t *testing.T) {
	reading, err := Read("$ curl -I https://marcel.test/uploads/xss.zip\nHTTP/2 200\ncontent-type: application/zip\n"+
		"content-disposition: attachment\nx-xss-protection: 0\n", Auto)
	if err != nil || diagnosis.Of(reading.Entries[0].Case, reading.Entries[0].Clues) != nil {
		t.Errorf("%+v, %v", reading.Entries[0].Clues, err)
	}
}

func FuzzReport(f *testing.F) {
	for _, report := range testkit.Reports(f) {
		f.Add(report.Text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		reading, _ := Read(text, Report)
		for _, e := range reading.Entries {
			if diagnosis.Of(e.Case, e.Clues); e.Err == nil && (!e.Case.HeadersPartial || !e.Case.BodyMissing) {
				t.Fatalf("more is known than a report can show: %+v", e)
			}
		}
	})
}
