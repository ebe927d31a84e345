package inspect

import (
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"
)

func FuzzContentType(f *testing.F) {
	for _, value := range []string{"", `text/html; charset="a\"b", text/plain;x`, "application/a+ld+json+gzip", "a`b/\xE9+\x1B;=", "a/b+"} {
		f.Add(value)
	}
	f.Fuzz(func(t *testing.T, value string) {
		text := report(value).Text()
		if !utf8.ValidString(text) || strings.ContainsFunc(text, func(r rune) bool { return r != '\n' && unicode.IsControl(r) }) {
			t.Fatalf("the report is not fit to be shown: %q", text)
		}
	})
}
