package web

import (
	"bytes"
	"compress/gzip"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"testing"

	"github.com/andybalholm/brotli"
)

func decoded(t *testing.T, coding encoding, body []byte) []byte {
	t.Helper()
	var reader io.Reader = bytes.NewReader(body)
	var err error
	switch coding {
	case brotliEncoding:
		reader = brotli.NewReader(reader)
	case gzipEncoding:
		reader, err = gzip.NewReader(reader)
	}
	if err == nil {
		body, err = io.ReadAll(reader)
	}
	if err != nil {
		t.Fatal(err)
	}
	return body
}

func get(site *Site, target, accepted string) *httptest.ResponseRecorder {
	reply, request := httptest.NewRecorder(), httptest.NewRequest(http.MethodGet, target, nil)
	request.Header.Set("Accept-Encoding", accepted)
	site.ServeHTTP(reply, request)
	return reply
}

func TestAcceptEncoding(t *testing.T) {
	site := smallSite(t)
	for accepted, want := range map[string]encoding{
		"": "", "deflate": "", "gzip;q=0": "", "*;q=0": "", "brotli, gzipped": "", "identity, br;q=0.5": "",
		"gzip": "gzip", "X-GZIP": "gzip", "br;q=0, gzip": "gzip", "br;q=0.2, gzip ; Q=0.8": "gzip", "*, br;q=0": "gzip", "br;q=x,gzip": "gzip",
		"gzip, deflate, br, zstd": "br", "*": "br", "br;q=0.001": "br",
	} {
		reply := get(site, "/", accepted)
		got := encoding(reply.Header().Get("Content-Encoding"))
		if got != want || !bytes.Equal(decoded(t, got, reply.Body.Bytes()), site.files["index.html"].content) {
			t.Errorf("%q gets %q, want the page as %q", accepted, got, want)
		}
	}
}

func TestTheBestBrotliTakesOverUnderItsOwnTag(t *testing.T) {
	site := smallSite(t)
	quick := get(site, "/", "br")
	if err := site.Tighten(t.Context(), ""); err != nil {
		t.Fatal(err)
	}
	best := get(site, "/", "br")
	if best.Body.Len() >= quick.Body.Len() || best.Header().Get("ETag") == quick.Header().Get("ETag") {
		t.Errorf("first %d bytes with %v, then %d with %v", quick.Body.Len(), quick.Header(), best.Body.Len(), best.Header())
	}
}

func TestTheCacheIsUsedCheckedAndBounded(t *testing.T) {
	f := newFile(bytes.Repeat([]byte("wasm"), worthKeeping/4))
	recognisable := packBrotli(f.content, 0)
	folder := folderWith(t, map[string]string{f.digest + ".br": string(recognisable), "1.br": "", "2.br": "", "3.br": "", "4.br": ""})
	if !bytes.Equal(bestBrotli(f, folder), recognisable) {
		t.Error("the kept copy was not used")
	}
	if err := os.WriteFile(filepath.Join(folder, f.digest+".br"), recognisable[:len(recognisable)/2], 0o644); err != nil {
		t.Fatal(err)
	}
	packed, kept := bestBrotli(f, folder), filesIn(t, folder)
	if !bytes.Equal(decoded(t, brotliEncoding, packed), f.content) || kept[f.digest+".br"] != string(packed) || len(kept) != keptCopies {
		t.Errorf("a damaged copy was not replaced, or the folder's %d files are too many", len(kept))
	}
}
