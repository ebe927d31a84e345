package servertest

import (
	"compress/gzip"
	"io"
	"maps"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

const (
	page   = "<!DOCTYPE html><script>ran=1</script>"
	upload = "<!DOCTYPE html><script>ran=2</script>"
	module = "export const a = 1;"
	// frontController answers every address that is no file under Apache, as the backend does behind the proxies.
	frontController = `#!/bin/sh
case $REQUEST_URI in
/api/*) printf 'Content-Type: application/json\n\n{"name":"<script>ran=1</script>"}' ;;
*/db/saved) printf 'Content-Type: text/javascript\n\nran=1' ;;
*) printf 'Content-Type: text/html\n\n<script>ran=1</script>' ;;
esac
`
)

// files is the site that every server has. The modules end in .cjs, which none of them knows.
var files = map[string]string{
	"/index.html": page, "/about.html": page, "/uploads-policy.html": page, "/report.pdf": "%PDF-1.7\n\x00", "/front.cgi": frontController,
	"/assets/app.cjs": module, "/assets/lib.js": module, "/assets/site.css": "p{}", "/docs/notes.txt": "Zoë's café, 5 €",
	"/packed.js": gzipped(strings.Repeat("var a=1;", 200)), "/mimescope/a.html": page, "/mimescope/assets/a.css": "p{}",
	"/private/app.cjs": module, "/denied/app.cjs": module, "/vault/app.cjs": module, "/admin/app.cjs": module, "/admin/a.html": page,
	"/uploads/alice/cv.html": upload, "/uploads/bob/cv.html": upload, "/uploads/secret/cv.html": upload, "/uploads/bob/a.js": "ran=1",
	"/uploads/bob/A.MJS": "ran=1", "/uploads/bob/a.txt": "ran=1", "/uploads/bob/a": page, "/uploads/bob/packed.js": "ran=1",
	"/uploads/bob/a.svg": `<svg xmlns="http://www.w3.org/2000/svg" onload="ran=1"/>`,
	"/uploads/bob/a.png": "\x89PNG\r\n\x1A\n\x00\x00\x00\rIHDR", "/uploads/bob/a.mp4": "\x00\x00\x00\x18ftypmp42\x00\x00\x00\x00mp42isom",
}

// uploadSpellings reach an upload in some server. A guard that one of them gets past is none.
var uploadSpellings = []string{"/%75ploads/bob/cv.html", "/Uploads/bob/cv.html", "/x/../uploads/bob/cv.html", "//uploads/bob/cv.html", "/uploads%2fbob/cv.html"}

// routes is every address that is compared.
var routes = slices.Concat(slices.Sorted(maps.Keys(files)), uploadSpellings, []string{
	"/", "/app/deep/link", "/missing.cjs", "/api/user.html", "/api/user.cjs", "/api/packed.js", "/Report", "/uploads/db/1", "/uploads/db/saved",
	"/uploads/db/head", "/uploads/db/raw",
})

func gzipped(text string) string {
	var out strings.Builder
	w := gzip.NewWriter(&out)
	_, _ = w.Write([]byte(text))
	_ = w.Close()
	return out.String()
}

var guarded = regexp.MustCompile(`^/(uploads|private|denied|vault)/`)

// site is where the servers find the files. public has those in no guarded folder, and backend stands behind the proxies.
type site struct{ root, public, backend string }

func newSite(t *testing.T) site {
	t.Helper()
	backend := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		kind := "application/json"
		if strings.HasPrefix(r.URL.Path, "/uploads/") {
			kind = "text/javascript"
		}
		w.Header().Set("Content-Type", kind)
		_, _ = io.WriteString(w, `["<script>ran=1</script>"]`)
	}))
	t.Cleanup(backend.Close)
	s := site{root: readableDir(t), public: readableDir(t), backend: backend.Listener.Addr().String()}
	for path, body := range files {
		if write(t, filepath.Join(s.root, path), body); !guarded.MatchString(path) {
			write(t, filepath.Join(s.public, path), body)
		}
	}
	return s
}

func write(t *testing.T, file, text string) {
	t.Helper()
	if err := os.MkdirAll(filepath.Dir(file), 0o755); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(file, []byte(text), 0o755); err != nil {
		t.Fatal(err)
	}
}

// readableDir is one that Apache can read after giving up root.
func readableDir(t *testing.T) string {
	t.Helper()
	dir := t.TempDir()
	for _, path := range []string{dir, filepath.Dir(dir)} {
		if err := os.Chmod(path, 0o755); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}
