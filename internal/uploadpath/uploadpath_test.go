package uploadpath

import "testing"

func TestRootIsTheFirstFolderNamedForUploads(t *testing.T) {
	for path, want := range map[string]string{
		"/uploads/cv.html":                  "/uploads/",
		"/uploads/alice/uploads/cv.html":    "/uploads/",
		"/wp-content/Uploads/2026/a.svg":    "/wp-content/Uploads/",
		"/%75ploads/a.html":                 "/%75ploads/",
		"/user-content/7":                   "/user-content/",
		"/uploads/":                         "",
		"/upload":                           "",
		"/upload.html":                      "",
		"/files/report.html":                "",
		"/login?next=/uploads/cv.html":      "",
		"/docs/uploads-and-downloads/a.png": "",
	} {
		if got := Root(path); got != want {
			t.Errorf("%s: got %q, want %q", path, got, want)
		}
	}
}

func TestFolder(t *testing.T) {
	for path, want := range map[string]string{
		"/uploads/alice/cv.html": "/uploads/", "/files/redacted/a.svg": "/files/", "/files/uploads/a": "/files/uploads/",
		"/users/alice/cv.html": "", "/files": "", "/a.html": "", "": "",
	} {
		if got := Folder(path); got != want {
			t.Errorf("%q: got %q, want %q", path, got, want)
		}
	}
}
