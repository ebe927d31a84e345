package paste

import (
	"bytes"
	"compress/flate"
	"compress/gzip"
	"compress/zlib"
	"encoding/hex"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/mimescope/mimescope/engine/model"
	"github.com/mimescope/mimescope/internal/paste/entry"
)

const ok200 = "HTTP/1.1 200 OK\r\n"

func packed(coding, body string) string {
	var out bytes.Buffer
	var w io.WriteCloser = gzip.NewWriter(&out)
	switch coding {
	case "zlib":
		w = zlib.NewWriter(&out)
	case "raw":
		w, _ = flate.NewWriter(&out, flate.BestCompression)
	}
	_, _ = io.WriteString(w, body)
	_ = w.Close()
	return out.String()
}

// summary puts all that a reading says of its responses into one line.
func summary(reading Reading) string {
	var all []string
	for _, e := range reading.Entries {
		c := e.Case
		all = append(all, strings.Join(strings.Fields(fmt.Sprintf("%d %s %s %v", c.Status, c.Path, c.Context, c.Headers)), " ")+
			" "+string(c.Body))
	}
	return strings.Join(all, " | ")
}

func TestResponses(t *testing.T) {
	const chunked = "Transfer-Encoding: chunked"
	for text, want := range map[string]string{
		"HTTP/1.1 302 Found\nLocation: ?t=1\n\n<p>": "302 [{Location ?}] <p>",
		"HTTP/1.0 404":                                                             "404 [] ",
		ok200 + "A: b\r\n\tc\r\nD:e \r\n\r\n x":                                    "200 [{A b c} {D e}]  x",
		"  HTTP/2 200\n  A: b\n\n  <p>\n   x":                                      "200 [{A b}] <p>\n x",
		"HTTP/1.1\u00a0200\u00a0OK\nA:\u00a0b\n\nx":                                "200 [{A b}] x",
		":status: 404\ncontent-type: a/b\n":                                        "404 [{content-type a/b}] ",
		"HTTP/1.1 200 Connection established\r\n\r\nHTTP/2 200\r\n\r\nx":           "200 [] x",
		"HTTP/1.1 302 Found\nLocation: /b?t=1\n\nmoved\n" + ok200 + "\r\nx":        "200 /b [] x",
		ok200 + "\r\n" + ok200:                                                     "200 []  | 200 [] ",
		ok200 + "Content-Length: 1\r\n\r\na" + ok200 + "\r\nb":                     "200 [{Content-Length 1}] a | 200 [] b",
		ok200 + "Content-Length: 3\r\n\r\n<p>%\nme@mac ~ % ":                       "200 [{Content-Length 3}] <p>",
		ok200 + "Content-Length: 3\r\n\r\n<p>me@box:~$ ":                           "200 [{Content-Length 3}] <p>",
		ok200 + "Content-Length: 3\r\n\r\n<p>edited":                               "200 [{Content-Length 3}] <p>edited",
		"$ curl -i a\n" + ok200 + "\r\n<p>\n$ ":                                    "200 [] <p>\n",
		"HTTP/1.1 200 OK\nContent-Length: 4\n\na\nb":                               "200 [{Content-Length 4}] a\r\nb",
		ok200 + "Content-Length: 4\r\n\r\na\r\n\r\n\r\n":                           "200 [{Content-Length 4}] a\n\n\n",
		ok200 + chunked + "\r\n\r\n1\n2\n3\n":                                      "200 [{Transfer-Encoding chunked}] 1\n2\n3\n",
		"HTTP/1.1 200 OK\n" + chunked + "\n\n4;x=y\na\nb\n0":                       "200 [{Transfer-Encoding chunked}] a\r\nb",
		ok200 + "Content-Encoding: br\r\n\r\n\x0b\x01\x80<p>\x03":                  "200 [{Content-Encoding br}] <p>",
		ok200 + "Content-Encoding: br\r\n\r\n<p>":                                  "200 [{Content-Encoding br}] <p>",
		ok200 + "Content-Encoding: deflate\r\n\r\n" + packed("zlib", "<p>"):        "200 [{Content-Encoding deflate}] <p>",
		ok200 + "Content-Encoding: deflate\r\n\r\n" + packed("raw", "<p>"):         "200 [{Content-Encoding deflate}] <p>",
		ok200 + "Content-Encoding: GZIP\r\n\r\n" + packed("", "<p>") + "\r\n":      "200 [{Content-Encoding GZIP}] <p>",
		"GET /a.js?t=1 HTTP/1.1\nSec-Fetch-Dest: script\n\n" + ok200 + "\nx":       "200 /a.js script [] x",
		"< HTTP/2 200\n< a: b\n<\n* one\nx* Connection #0 to host a left intact\n": "200 [{a b}] * one\nx",
		"< HTTP/2 200\n< content-length: 1\n<\n* New in curl\nx":                   "200 [{content-length 1}] x",
	} {
		if reading, err := Read(text, Auto); err != nil || summary(reading) != want {
			t.Errorf("%q: got %q, %v; want %q", text, summary(reading), err, want)
		}
	}
}

func TestBrokenResponses(t *testing.T) {
	whole := packed("", strings.Repeat("<p>", 99))
	for text, want := range map[string]string{
		ok200 + "A: b\r\n<html>":                                         "line 3, column 1: this is not a header",
		ok200 + "A: " + strings.Repeat("b", model.MaxHeaders):            "256 KiB",
		ok200 + "Transfer-Encoding: chunked\r\n\r\n1\r\na\r\n":           "line 6, column 1: the chunks stop",
		ok200 + "Content-Encoding: gzip\r\n\r\n" + whole[:len(whole)-12]: "damaged or cut short",
		ok200 + "Content-Encoding: br\r\n\r\n\x0b\x01\x80<":              "the br body is damaged",
		ok200 + "Content-Encoding: zstd\r\n\r\n\x28\xb5\x2f\xfd":         "packed with zstd",
		"HTTP/1.1 2OO OK\nContent-Type: a/b\n\nx":                        "line 1, column 1: this is not a status line",
		"TTP/2 200\nset-cookie: a=b\n\nx":                                "line 1, column 1: this is not a status line",
		"GET / HTTP/1.1\nCookie: a=b\n":                                  "this is a request",
		hex.EncodeToString([]byte(ok200 + "<html>")):                     "in line 2 of the decoded response",
		"* Trying\n< HTTP/2 200\n<\n\n\uFFFDPNG":                         "line 5, column 1: the character U+FFFD",
	} {
		if _, err := Read(text, Auto); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.80q: got %v, want %q", text, err, want)
		}
	}
}

func TestADumpedResponseCanBeTakenAsBytes(t *testing.T) {
	const response = ok200 + "\r\n<p>"
	text := hex.Dump([]byte(response))
	if reading, err := Read(text, Auto); err != nil || reading.Form != Response || !slices.Contains(reading.Others, Dump) {
		t.Errorf("%+v, %v", reading, err)
	}
	if reading, err := Read(text, Dump); err != nil || string(reading.Entries[0].Case.Body) != response {
		t.Errorf("%+v, %v", reading, err)
	}
}

func TestUnpackingStopsAtTheLimit(t *testing.T) {
	const size = 20 << 20
	bomb := packed("", strings.Repeat("a", size))
	for codings, body := range map[string]string{"gzip": bomb, "gzip, gzip": packed("", bomb)} {
		reading, err := Read(ok200+"Content-Encoding: "+codings+"\r\n\r\n"+body, Auto)
		if err != nil {
			t.Fatal(err)
		}
		if c := reading.Entries[0].Case; len(c.Body) != model.MaxBody || c.Size != size {
			t.Errorf("%s: kept %d bytes of %d", codings, len(c.Body), c.Size)
		}
	}
}

func TestCredentialsDoNotSurvive(t *testing.T) {
	const url = "https://me:SECRET@a.test/a.png;sid=SECRET?t=SECRET#SECRET"
	const headers = "Set-Cookie: SECRET\nX-Auth-Token: SECRET\nContent-Location: " + url + "\n"
	for _, text := range []string{
		"$ curl -u SECRET " + url + "\nHTTP/2 200\n" + headers,
		"GET " + url + " HTTP/1.1\nAuthorization: SECRET\n\nHTTP/2 200\n" + headers,
		"> GET " + url + " HTTP/2\n> cookie: SECRET\n>\n< HTTP/2 200\n< set-cookie: SECRET\n<\n* Added cookie a=SECRET\n",
		hex.Dump([]byte("HTTP/2 200\n" + headers)),
		"set-cookie: SECRET",
		`{"body_hex": "", "path": "/?SECRET", "headers": [["Cookie", "SECRET"]]}`,
		harOf(`{"request": {"url": "` + url + `", "headers": [{"name": "Cookie", "value": "SECRET"}]},
			"response": {"status": 200, "headers": [{"name": "set-cookie", "value": "a=b\nSECRET"}]}}`),
	} {
		reading, err := Read(text, Auto)
		if got := fmt.Sprintf("%+v %s", reading, summary(reading)); err != nil || strings.Contains(got, "SECRET") ||
			!strings.Contains(got, "Left out what may be cookies") {
			t.Errorf("%q: %s, %v", text, got, err)
		}
	}
}

func TestWhatCurlPrints(t *testing.T) {
	if _, err := exec.LookPath("curl"); err != nil {
		t.Skip("curl is not installed")
	}
	const body = "\n* item\n< less\n<p>no final newline"
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Type", "text/x-test")
		switch r.URL.Path {
		case "/moved":
			http.Redirect(w, r, "/plain", http.StatusFound)
		case "/chunked":
			fmt.Fprint(w, body[:9])
			_ = http.NewResponseController(w).Flush()
			fmt.Fprint(w, body[9:])
		case "/gzip":
			w.Header().Set("Content-Encoding", "gzip")
			fmt.Fprint(w, packed("", body))
		default:
			fmt.Fprint(w, body)
		}
	}))
	defer server.Close()
	for _, flags := range []string{"-si", "-si --raw", "-si --compressed", "-sD-", "-sv", "-svN", "-i", "-v", "-siv"} {
		for _, path := range []string{"/plain", "/moved", "/chunked", "/gzip"} {
			args := append(strings.Fields("-q --noproxy * -L "+flags), server.URL+path)
			out, err := exec.Command("curl", args...).CombinedOutput()
			if err != nil {
				t.Fatal(err)
			}
			reading, err := Read(string(out), Auto)
			if err != nil || string(reading.Entries[0].Case.Body) != body ||
				entry.ValueOf(reading.Entries[0].Case.Headers, model.ContentType) != "text/x-test" {
				t.Errorf("curl %s %s: %q\nis read as %q, %v", flags, path, out, summary(reading), err)
			}
		}
	}
}

func TestAContentLengthThatIsNoSizeIsPassedOver(t *testing.T) {
	for _, length := range []string{"-1", "-99999999999999999999", "99999999999999999999", "many"} {
		reading, err := Read(ok200+"Content-Length: "+length+"\r\n\r\n<p>", Auto)
		if want := "200 [{Content-Length " + length + "}] <p>"; err != nil || summary(reading) != want {
			t.Errorf("%s: got %q, %v", length, summary(reading), err)
		}
	}
}
