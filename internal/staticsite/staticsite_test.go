package staticsite

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
)

const (
	nginxTable  = "# a comment\r\ntypes\r\n{\r\n  text/html  html htm;\r\n  application/vnd.long\r\n      long;\r\n  'text/plain; charset=utf-8' txt; text/x-old js;text/javascript js;}\r\n"
	apacheTable = "# a comment\ntext/html\t\thtml HTM\napplication/unused\ntext/x-old js\ntext/javascript js # the last wins\n"
)

func TestEachFormOfTableTypesFiles(t *testing.T) {
	nginx, nginxErr := ParseTypes(nginxTable)
	apache, apacheErr := ParseTypes(apacheTable)
	if err := errors.Join(nginxErr, apacheErr); err != nil {
		t.Fatal(err)
	}
	for _, test := range []struct {
		types      Types
		name, want string
		known      bool
	}{
		{nginx, "/a/INDEX.HTM", "text/html", true},
		{nginx, "a.long", "application/vnd.long", true},
		{nginx, "a.txt", "text/plain; charset=utf-8", true},
		{nginx, "a.min.js", "text/javascript", true},
		{nginx, "a.mjs", "application/octet-stream", false},
		{apache, "a.htm", "text/html", true},
		{apache, "a.js", "text/javascript", true},
		{apache, "p.html.xyzq", "text/html", true},
		{apache, "p.js.HTML.en", "text/html", true},
		{apache, "html.xyzq", "", false},
		{nginx, "p.html.xyzq", "application/octet-stream", false},
		{apache, "/a.html/LICENSE", "", false},
		{BuiltInTypes(), "a.mjs", "text/javascript; charset=utf-8", true},
		{BuiltInTypes(), "a.wasm", "application/wasm", true},
		{BuiltInTypes(), "objects.inv", "application/octet-stream", false},
	} {
		if got, known := test.types.For(test.name); got != test.want || known != test.known {
			t.Errorf("%s: got %q, %v, want %q, %v", test.name, got, known, test.want, test.known)
		}
	}
}

func TestNginxIsKnownToTypeWhatItsOwnTableDoes(t *testing.T) {
	text, err := os.ReadFile("/etc/nginx/mime.types")
	if err != nil {
		t.Skip("SKIPPED: nginx is not installed")
	}
	own, err := ParseTypes(string(text))
	if err != nil {
		t.Fatal(err)
	}
	for extension := range NginxTypes().Types {
		if _, known := own.For("a" + extension); !known {
			t.Errorf("nginx has no type for %s", extension)
		}
	}
}

func TestWhatIsNoTableIsRefusedWithItsLine(t *testing.T) {
	for text, want := range map[string]string{"text/css css\nuser www-data;": `line 2: "user"`, "# nothing": "no extension", "css text/css": "line 1"} {
		if _, err := ParseTypes(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
}

func link(t *testing.T, target, name string) {
	t.Helper()
	if err := os.Symlink(target, name); err != nil {
		t.Skip("SKIPPED: this system makes no links: ", err)
	}
}

func TestOnlyLinksWithinTheFolderAreFollowed(t *testing.T) {
	root, outside := t.TempDir(), t.TempDir()
	in := func(name string) string { return filepath.Join(root, name) }
	if err := errors.Join(
		os.Mkdir(in("a"), 0o755), os.Mkdir(in(".git"), 0o755), os.WriteFile(in(".git/HEAD"), nil, 0o644),
		os.WriteFile(in("a/.hidden"), nil, 0o644), os.WriteFile(filepath.Join(outside, "b.js"), nil, 0o644),
	); err != nil {
		t.Fatal(err)
	}
	for name, target := range map[string]string{
		"a/circle": root, "alias": "a", "broken": "missing", "head": ".git/HEAD", "out": outside, "out.js": filepath.Join(outside, "b.js"),
	} {
		link(t, target, in(name))
	}
	hidden := in("a/.hidden")
	want := []File{{Name: hidden, Path: "/a/.hidden", Target: hidden}, {Name: in("alias/.hidden"), Path: "/alias/.hidden", Target: hidden}}
	if got := List(root); !slices.Equal(got.Files, want) || !slices.Equal(got.Outside, []string{in("head"), in("out"), in("out.js")}) {
		t.Errorf("got %+v, want %v", got, want)
	}
}

func TestAFanOfLinksGivesFewPaths(t *testing.T) {
	const depth = 40
	root := t.TempDir()
	for i := range depth {
		folder := filepath.Join(root, strconv.Itoa(i))
		if err := errors.Join(os.Mkdir(folder, 0o755), os.WriteFile(filepath.Join(folder, "a.js"), nil, 0o644)); err != nil {
			t.Fatal(err)
		}
		link(t, "../"+strconv.Itoa(i+1), filepath.Join(folder, "left"))
		link(t, "../"+strconv.Itoa(i+1), filepath.Join(folder, "right"))
	}
	if got := List(root); len(got.Files) != depth+2*(depth-1) || len(got.Nested) != 4*(depth-2) {
		t.Errorf("got %d files and %d nested links", len(got.Files), len(got.Nested))
	}
}

func FuzzParseTypes(f *testing.F) {
	f.Add(nginxTable)
	f.Add(apacheTable)
	f.Fuzz(func(t *testing.T, text string) {
		types, _ := ParseTypes(text)
		for extension, contentType := range types.Types {
			if !isType(contentType) {
				t.Errorf("%q has the type %q", extension, contentType)
			}
		}
	})
}
