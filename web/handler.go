package web

import (
	"bytes"
	"compress/gzip"
	"net/http"
	"path"
	"strings"
	"sync"
	"sync/atomic"
	"time"
)

// securityPolicy lets the site load its own files and nothing else.
const securityPolicy = "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; style-src 'self'; font-src 'self'; " +
	"img-src 'self'; connect-src 'self'; frame-src 'self'; manifest-src 'self'; base-uri 'none'; form-action 'none'"

// contentTypes is ours because the system's table differs from machine to machine.
var contentTypes = map[string]string{
	".html":        "text/html; charset=utf-8",
	".css":         "text/css; charset=utf-8",
	".js":          "text/javascript; charset=utf-8",
	".txt":         "text/plain; charset=utf-8",
	".png":         "image/png",
	".webmanifest": "application/manifest+json",
	".svg":         "image/svg+xml",
	".wasm":        "application/wasm",
	".woff2":       "font/woff2",
}

type file struct {
	content []byte
	digest  string
	// gzipped and quicklyPacked are made for the first request that wants them.
	gzipped, quicklyPacked func() []byte
	// tightest is the best brotli, once Tighten has made it.
	tightest atomic.Pointer[[]byte]
}

func newFile(content []byte) *file {
	return &file{
		content: content, digest: digest(content),
		gzipped:       sync.OnceValue(func() []byte { return packGzip(content, gzip.DefaultCompression) }),
		quicklyPacked: sync.OnceValue(func() []byte { return packBrotli(content, quickBrotli) }),
	}
}

// encoded is the file in a coding, with a tag that no other form of it has.
func (f *file) encoded(coding encoding) (content []byte, tag string) {
	switch tightest := f.tightest.Load(); {
	case coding == gzipEncoding:
		return f.gzipped(), f.digest + "-gzip"
	case coding == brotliEncoding && tightest != nil:
		return *tightest, f.digest + "-br"
	case coding == brotliEncoding:
		return f.quicklyPacked(), f.digest + "-br-quick"
	}
	return f.content, f.digest
}

// ServeHTTP serves the site's files. It takes no input but their names.
func (s *Site) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	header := w.Header()
	header.Set("Content-Security-Policy", securityPolicy)
	header.Set("X-Content-Type-Options", "nosniff")
	if r.Method != http.MethodGet && r.Method != http.MethodHead {
		header.Set("Allow", "GET, HEAD")
		http.Error(w, "mimescope only serves files.", http.StatusMethodNotAllowed)
		return
	}
	name := strings.TrimPrefix(r.URL.Path, "/")
	if name == "" || strings.HasSuffix(name, "/") {
		name += "index.html"
	}
	if f, ok := s.files[name]; ok {
		f.serve(w, r, name)
	} else if _, ok := s.files[name+"/index.html"]; ok {
		header.Set("Location", path.Base(name)+"/")
		w.WriteHeader(http.StatusMovedPermanently)
	} else {
		http.Error(w, "There is no such page. The playground is at the site's root.", http.StatusNotFound)
	}
}

func (f *file) serve(w http.ResponseWriter, r *http.Request, name string) {
	header := w.Header()
	header.Set("Content-Type", contentTypes[path.Ext(name)])
	// A sandboxed frame has no origin, so it fetches even our own wasm and fonts as another site would.
	header.Set("Access-Control-Allow-Origin", "*")
	header.Set("Cache-Control", "no-cache")
	if strings.HasPrefix(name, assetFolder) {
		header.Set("Cache-Control", "public, max-age=31536000, immutable")
	}
	header.Set("Vary", "Accept-Encoding")
	coding := unencoded
	if compresses(name) {
		coding = chooseEncoding(r.Header.Values("Accept-Encoding"))
	}
	if coding != unencoded {
		header.Set("Content-Encoding", string(coding))
	}
	content, tag := f.encoded(coding)
	header.Set("ETag", `"`+tag+`"`)
	http.ServeContent(w, r, name, time.Time{}, bytes.NewReader(content))
}
