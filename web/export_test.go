package web

import (
	"bytes"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// smallSite has a few of the site's files, as the best brotli of them all takes seconds.
func smallSite(t *testing.T) *Site {
	t.Helper()
	site := testSite(t)
	maps.DeleteFunc(site.files, func(name string, _ *file) bool {
		return strings.HasPrefix(name, "lessons/") || strings.HasPrefix(name, "reference/")
	})
	return site
}

func folderWith(t *testing.T, files map[string]string) string {
	t.Helper()
	folder := t.TempDir()
	for name, content := range files {
		name = filepath.Join(folder, name)
		if err := os.MkdirAll(filepath.Dir(name), 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(name, []byte(content), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	return folder
}

func filesIn(t *testing.T, folder string) map[string]string {
	t.Helper()
	files := map[string]string{}
	err := fs.WalkDir(os.DirFS(folder), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		content, err := os.ReadFile(filepath.Join(folder, name))
		files[name] = string(content)
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return files
}

func TestExportReplacesItsOwnFilesAndKeepsOthers(t *testing.T) {
	earlier, err := os.ReadFile("testdata/export-v1.json")
	if err != nil {
		t.Fatal(err)
	}
	site := smallSite(t)
	folder := folderWith(t, map[string]string{inventoryName: string(earlier), "index.html": "old", "gone/deep/index.html": "old", "CNAME": "mine"})
	for range 2 {
		if err := site.Export(t.Context(), folder, ""); err != nil {
			t.Fatal(err)
		}
	}
	written := filesIn(t, folder)
	for name, f := range site.files {
		if written[name] != string(f.content) {
			t.Errorf("%s is not as served", name)
		}
		for suffix, coding := range map[string]encoding{".br": brotliEncoding, ".gz": gzipEncoding} {
			if compresses(name) && !bytes.Equal(decoded(t, coding, []byte(written[name+suffix])), f.content) {
				t.Errorf("%s%s does not unpack to the file", name, suffix)
			}
		}
	}
	if _, err := os.Stat(filepath.Join(folder, "gone")); err == nil || written["CNAME"] != "mine" || len(written) != len(site.exportedNames())+2 {
		t.Errorf("the folder has %d files, CNAME is %q, and looking for gone/ gives %v", len(written), written["CNAME"], err)
	}
}

func TestExportRefusesWhatItDidNotWrite(t *testing.T) {
	site := smallSite(t)
	for want, files := range map[string]map[string]string{
		"is not empty":          {"index.html": "mine"},
		"not an earlier export": {inventoryName: "{", "notes": "mine"},
		"a newer mimescope":     {inventoryName: `{"version": 2}`},
		"is in the way":         {inventoryName: `{"version": 1, "files": ["index.html"]}`, "cases/index.html": "mine"},
	} {
		folder := folderWith(t, files)
		if err := site.Export(t.Context(), folder, ""); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("the error is %v, want %q", err, want)
		}
		if !maps.Equal(filesIn(t, folder), files) {
			t.Errorf("%s: the folder was changed", want)
		}
	}
	plainFile := filepath.Join(folderWith(t, map[string]string{"file": ""}), "file")
	if err := site.Export(t.Context(), plainFile, ""); err == nil || !strings.Contains(err.Error(), "cannot export into") {
		t.Errorf("exporting into a file gives %v", err)
	}
}
