package paste

import (
	"slices"
	"testing"
)

func TestResponsesBelowOtherLines(t *testing.T) {
	const response, want = "HTTP/2 200\ncontent-length: 3\n\n<p>", "200 [{content-length 3}] <p>"
	const meter = "  % Total    % Received % Xferd  Average Speed   Time    Time     Time  Current\n" +
		"                                 Dload  Upload   Total   Spent    Left  Speed\n"
	const meterRow = "100     3  100     3    0     0  15550      0 --:--:-- --:--:-- --:--:-- 26000"
	const wget = "--2026-01-02 10:00:00--  http://a.test/\nHTTP request sent, awaiting response... \n" +
		"  HTTP/1.1 301 Moved\n  Location: /b\nLocation: /b [following]\nHTTP request sent, awaiting response... \n" +
		"  HTTP/1.1 200 OK\n  Content-Type: a/b\nLength: 3 [a/b]\nSaving to: 'b'\n\n     0K   100% 1M=0s\n"
	for text, want := range map[string]string{
		"curl -i https://a.test\n" + response:                                                   want,
		"curl -i \\\n  -H 'Cookie: a=b' \\\n  a.test\n" + response:                              want,
		"site on main » curl -i a.test\n" + response:                                            want,
		`C:\Users\me>curl -i a.test` + "\n" + response + `C:\Users\me>`:                         want,
		"➜  ~ curl -i a.test\n" + response + "%\n➜  ~ ":                                         want,
		"curl -v a.test\n* Trying\n< HTTP/2 200\n< a: b\n<\nx":                                  "200 [{a b}] x",
		"http/1.1 200 ok\na: b\n\nx":                                                            "200 [{a b}] x",
		"content-type: a/b\nserver: c\n\nHTTP/2 404\nserver: d":                                 "0 [{content-type a/b} {server c}] HTTP/2 404\nserver: d",
		meter + "\r" + meterRow + "\r" + meterRow + "\n" + response:                             want,
		meter + "\n" + meterRow + "\n" + meterRow + "\n" + response:                             want,
		"* Trying\n< HTTP/2 200\n< a: b\n<\n{ [4 bytes data]\n\n" + meterRow + "\n%PDF":         "200 [{a b}] %PDF",
		"* Trying\n< HTTP/2 200\n< a: b\n<\n{ [5 bytes data]\n\r" + meterRow + "\n\n%PDF":       "200 [{a b}] \n%PDF",
		"HTTP/2 300\nlocation: /b\n\n" + response:                                               "300 [{location /b}]  | " + want,
		"> GET /a HTTP/2\n< HTTP/2 300\n< location: /b\n<\n> GET /b HTTP/2\n< HTTP/2 200\n<\nx": "300 /a [{location /b}] ",
		wget: "200 /b [{Content-Type a/b}] ",
	} {
		if reading, err := Read(text, Auto); err != nil || summary(reading) != want {
			t.Errorf("%q: got %q, %v; want %q", text, summary(reading), err, want)
		}
	}
	quoted := "Here is what I get:\n\n" + response
	if reading, _ := Read(quoted, Auto); reading.Form != Text || !slices.Contains(reading.Others, Response) {
		t.Errorf("read as %s, with others %v", reading.Form, reading.Others)
	}
	if reading, err := Read(quoted, Response); err != nil || summary(reading) != want {
		t.Errorf("got %q, %v", summary(reading), err)
	}
}
