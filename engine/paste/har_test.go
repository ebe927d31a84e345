package paste

import (
	"errors"
	"fmt"
	"io"
	"strings"
	"testing"
	"testing/iotest"
)

func harOf(entries ...string) string {
	return `{"log": {"creator": {"name": "test"}, "entries": [` + strings.Join(entries, ",") + `]}}`
}

const harImage = `{"request": {"url": "https://a.test/a.png?v=1", "headers": [{"name": "sec-fetch-dest", "value": "image"},
	{"name": "sec-fetch-site", "value": "cross-site"}]}, "response": {"status": "404", "headers": [
	{"name": ":status", "value": "404"}, {"name": "a", "value": "b\nc"}], "content": {"size": 3.0, "text": "<p>"}}}`

func TestUnreadableHAREntriesDoNotStopTheRest(t *testing.T) {
	har := harOf(
		harImage, `7`, `{"response": {"headers": {}}}`, `{"response": {"status": 0}}`, `{"response": {"status": 304}}`,
		`{"response": {"status": 200, "content": {"encoding": "base64", "text": "!"}}}`,
		`{"_resourceType": "stylesheet", "request": {"url": "data:,SECRET"}, "response": {"status": 204}}`, harImage,
	)
	reading, err := Read(har[:len(har)-20], Auto)
	if err != nil || len(reading.Entries) != 8 {
		t.Fatal(reading, err)
	}
	for i, want := range []string{"", "JSON number", ".response.headers", "no response", "cached", "base64", "", "after entry 7"} {
		if got := reading.Entries[i].Err; (got == nil) != (want == "") || got != nil && !strings.Contains(got.Error(), want) {
			t.Errorf("entry %d: got %v, want %q", i+1, got, want)
		}
	}
	first, seventh := reading.Entries[0], reading.Entries[6]
	got := summary(Reading{Entries: []Entry{first, seventh}})
	if got != "404 /a.png image [{a b} {a c}] <p> | 204 style [] " ||
		first.Name != "a.test/a.png" || !first.Case.CrossOrigin || seventh.Name != "data: URL" {
		t.Errorf("got %q, named %q and %q", got, first.Name, seventh.Name)
	}
}

func harWith(entries int) string { return harOf(strings.Repeat(harImage+",", entries-1) + harImage) }

func TestHARReaderStreams(t *testing.T) {
	har := harWith(200)
	h := NewHARReader(iotest.HalfReader(strings.NewReader(har)))
	if _, err := h.Next(); err != nil || h.BytesRead() == 0 || h.BytesRead() > int64(len(har)/4) {
		t.Fatalf("one entry took %d of %d bytes: %v", h.BytesRead(), len(har), err)
	}
	rest, err := h.all()
	if _, end := h.Next(); err != nil || len(rest) != 199 || !errors.Is(end, io.EOF) {
		t.Errorf("%d more entries, %v, then %v", len(rest), err, end)
	}
}

func TestBrokenHARs(t *testing.T) {
	for text, want := range map[string]string{
		harOf():                             "no entries",
		harOf(`{"a" 1}`):                    "not valid JSON before its first entry ends",
		harOf(strings.Repeat("[", 1000000)): "exceeded max depth",
		`{"log": {"creator": {"na`:          "cut short",
	} {
		if _, err := Load(strings.NewReader(text), Auto); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.80s: got %v, want %q", text, err, want)
		}
	}
	h := NewHARReader(strings.NewReader(harWith(2)))
	h.source.n = MaxFile
	if _, err := h.Next(); err == nil || !strings.Contains(err.Error(), "256 MiB") {
		t.Errorf("past the limit: %v", err)
	}
}

func BenchmarkHAROf5000(b *testing.B) {
	var entry string
	for _, s := range corpus(b) {
		if s.ID == "har-chromium-02" {
			entry = s.Text[strings.Index(s.Text, `"entries"`):strings.LastIndex(s.Text, "]")]
			_, entry, _ = strings.Cut(entry, "[")
		}
	}
	har := harOf(strings.Repeat(entry+",", 4999) + entry)
	b.SetBytes(int64(len(har)))
	for b.Loop() {
		if entries, err := NewHARReader(strings.NewReader(har)).all(); err != nil || len(entries) != 5000 {
			b.Fatal(len(entries), err)
		}
	}
}

func TestHAREntriesWithLittleToGoOn(t *testing.T) {
	reading, err := Read(harOf(
		`{"request": {"headers": [{"name": "If-None-Match", "value": "1"}]}, "response": {"status": 200, "content": {"size": 1, "text": "a"}}}`,
		`{"_resourceType": "script", "response": {"status": 404, "content": {"size": 9}}}`,
		`{"_resourceType": "document", "response": {"status": 404, "content": {"size": 9}}}`,
	), Auto)
	if err != nil {
		t.Fatal(err)
	}
	for i, want := range []string{"cached copy", "<nil>", "does not hold the body"} {
		if got := fmt.Sprint(reading.Entries[i].Err); !strings.Contains(got, want) {
			t.Errorf("entry %d: got %s, want %s", i+1, got, want)
		}
	}
}
