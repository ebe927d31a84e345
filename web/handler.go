package web

import (
	"bytes"
	"compress/gzip"
	"net/http"
	"path"
	"strings"
	"sync"
	"time"
)

// securityPolicy lets the site load its own files and nothing else.
const securityPolicy = "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; style-src 'self'; font-src 'self'; " +
	"img-src 'self'; connect-src 'self'; base-uri 'none'; form-action 'none'"

// contentTypes is ours because the system's table differs from machine to machine.
var contentTypes = map[string]string{
	".html":  "text/html; charset=utf-8",
	".css":   "text/css; charset=utf-8",
	".js":    "text/javascript; charset=utf-8",
	".txt":   "text/plain; charset=utf-8",
	".svg":   "image/svg+xml",
	".wasm":  "application/wasm",
	".woff2": "font/woff2",
}

type file struct {
	content []byte
	digest  string
	gzipped func() []byte
}

func newFile(content []byte) *file {
	return &file{content: content, digest: digest(content), gzipped: sync.OnceValue(func() []byte {
		var packed bytes.Buffer
		w := gzip.NewWriter(&packed)
		_, _ = w.Write(content) // a bytes.Buffer never fails
		_ = w.Close()
		return packed.Bytes()
	})}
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
	content, tag := f.content, f.digest
	if strings.Contains(r.Header.Get("Accept-Encoding"), "gzip") && path.Ext(name) != ".woff2" {
		content, tag = f.gzipped(), tag+"-gzip"
		header.Set("Content-Encoding", "gzip")
	}
	header.Set("ETag", `"`+tag+`"`)
	http.ServeContent(w, r, name, time.Time{}, bytes.NewReader(content))
}
