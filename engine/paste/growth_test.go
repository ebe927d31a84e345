package paste

import (
	"fmt"
	"strings"
	"testing"
)

// longPastes are a start and a part that repeats, each aimed at one loop of the readers.
var longPastes = map[string][2]string{
	"heads":            {"", headOfCSS + "\n"},
	"bodies":           {"", headOfCSS + "\np{}"},
	"commands":         {"", "$ curl -I a.test/a\n" + headOfCSS + "\n"},
	"logs":             {"", "> GET /a HTTP/2\n< HTTP/2 200\n< a: b\n<\nx\n"},
	"fences":           {"", "```\n" + headOfCSS + "```\nand\n"},
	"redirects":        {"$ curl -IL a.test/a\n", "HTTP/2 302\nlocation: b/\n\n"},
	"a script":         {headOfCSS + "\n", "curl -s a.test \\\n"},
	"commands alone":   {"$ ls\na\n", "curl -v a.test\n* a\n"},
	"prompts":          {"me@box:~$ curl -i a.test\n" + headOfCSS, "\nme@box:~$ ls\na"},
	"status lines":     {headOfCSS + "\n<pre>", "HTTP/2 200\na: b\n"},
	"one line":         {headOfCSS + "\n", "$ curl http "},
	"console":          {"", "a.js:1 Refused to apply style from 'a' because its MIME type ('a/b')\n"},
	"console openings": {"", "Script from "},
	"remarks":          {headOfCSS, "# a\n"},
	"quoted":           {"", "> `a`\n"},
	"reports":          {"", "GET https://a.test/a.js net::ERR_BLOCKED_BY_ORB\n{'Content-Type': 'text/html', 'Date': 'a'}\n"},
	"types in a line":  {"Unexpected token '<' ", "Content-Type: text/html a.js "},
	"one word":         {"Unexpected token '<' ", "xss/a."},
	"words":            {"", "Some words, and no more.\n"},
}

// BenchmarkLongPastes shows growth: the bytes in a second must not fall as the size rises.
func BenchmarkLongPastes(b *testing.B) {
	for name, parts := range longPastes {
		for _, size := range []int{1 << 14, 1 << 20, MaxPaste} {
			text := parts[0] + strings.Repeat(parts[1], (size-len(parts[0]))/len(parts[1]))
			b.Run(fmt.Sprintf("%s/%dKiB", name, size>>10), func(b *testing.B) {
				b.SetBytes(int64(len(text)))
				b.ReportAllocs()
				for b.Loop() {
					_, _ = Read(text, Auto)
				}
			})
		}
	}
}

func TestALongPasteIsToldByItsStartAndReadToItsEnd(t *testing.T) {
	for _, test := range []struct {
		form  Form
		piece string
		bytes int
	}{
		{Hex, "3c 70 3e ", 3}, {Hex, "3c703e", 3}, {Hex, "3c:70:3e:", 3}, {Hex, strings.Repeat("3c703e", 10) + "\r\n", 30},
		{Base64, "PHA+aGk8L3A+", 9}, {Base64, strings.Repeat("PHA+aGk8L3A+", 6) + "\r\n", 54}, {List, "0x3c, 0x70,\n", 2},
	} {
		times := 3 * HeadSize / len(test.piece)
		text := strings.Repeat(test.piece, times)
		if got, err := Read(text, Auto); err != nil || got.Form != test.form || len(got.Entries[0].Case.Body) != times*test.bytes {
			t.Errorf("%q: read as %s: %v", test.piece, got.Form, err)
		}
		if got, err := Read(text+"!?"+test.piece, Auto); err == nil || got.Form != test.form {
			t.Errorf("%q with a slip near its end: read as %s: %v", test.piece, got.Form, err)
		}
	}
}

func TestAnAddressGrowsThroughOnlySoManyRedirects(t *testing.T) {
	const relative, absolute = "HTTP/2 302\nlocation: b/\n\n", "HTTP/2 302\nlocation: https://a.test/c\n\n"
	for redirects, want := range map[string]string{
		strings.Repeat(relative, 50):            "/" + strings.Repeat("b/", 50),
		strings.Repeat(relative, 51):            "",
		strings.Repeat(relative, 51) + absolute: "/c",
	} {
		reading, err := Read("$ curl -IL https://a.test/\n"+redirects+headOfCSS, Auto)
		if err != nil || reading.Entries[0].Case.Path != want {
			t.Errorf("got %s, want the path %q", gist(reading, err), want)
		}
	}
}
