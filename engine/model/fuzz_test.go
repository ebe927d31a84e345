package model

import (
	"bytes"
	"encoding/json"
	"strings"
	"testing"
)

// checkRoundTrip checks that a case reads back from its JSON, and is then written the same.
func checkRoundTrip(t *testing.T, c Case) Case {
	written, err := json.Marshal(c)
	if err != nil {
		t.Fatal(err)
	}
	var again Case
	if err := json.Unmarshal(written, &again); err != nil {
		t.Fatalf("%s does not read back: %v", written, err)
	}
	if rewritten, _ := json.Marshal(again); !bytes.Equal(rewritten, written) {
		t.Fatalf("%s reads back as %s", written, rewritten)
	}
	return again
}

func FuzzHeader(f *testing.F) {
	for _, line := range []string{"Content-Type: text/plain", " a\t:\t\xE9 ", "Set-Cookie: a=b", "a:", ": a", "Location: http://u:p@a/?q"} {
		f.Add(line)
	}
	f.Fuzz(func(t *testing.T, line string) {
		header, err := ParseHeader(line[:min(len(line), MaxHeaders/2)])
		if err != nil {
			return
		}
		if again, err := ParseHeader(header.Name + ": " + header.Value); err != nil || again != header || strings.Contains(header.Name, ":") {
			t.Fatalf("%q reads back as %q, %v", header, again, err)
		}
		c := Case{Headers: Headers{header}}
		if again := checkRoundTrip(t, c); again.Headers[0] != header {
			t.Fatalf("JSON turns %q into %q", header, again.Headers[0])
		}
		scrubbed, _ := c.Scrubbed()
		checkRoundTrip(t, scrubbed)
	})
}

func FuzzCaseJSON(f *testing.F) {
	f.Add([]byte(`{"id": 1, "headers": [["Content-Type", "text/é"]], "body_hex": "3c 70 3E", "size": 9, "expect": {"type": ""}}`))
	f.Add([]byte(`{"id": "a", "profile": "ie8", "context": "image", "source": "ftp", "path": "/a?b", "status": 404, "quirks": true, "ie": {"handlers": []}}`))
	f.Fuzz(func(t *testing.T, data []byte) {
		var c Case
		if json.Unmarshal(data, &c) == nil {
			checkRoundTrip(t, c)
		}
	})
}

func FuzzIESettings(f *testing.F) {
	sample, _ := json.Marshal(new(IESettings).Effective())
	f.Add(string(sample))
	f.Add(`{"before_sp2": true, "extensions": []}`)
	f.Fuzz(func(t *testing.T, text string) {
		if settings, err := ParseIESettings(text); err == nil {
			checkRoundTrip(t, Case{IE: settings})
		}
	})
}
