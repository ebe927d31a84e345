package panel

import (
	"slices"
	"testing"

	"github.com/mimescope/mimescope/engine/model"
)

func TestRememberedExposureIsThatOfTheCase(t *testing.T) {
	for _, label := range []string{"", "text/plain", "application/octet-stream", "unknown/unknown", "image/svg+xml", "text/xsl"} {
		for _, path := range []string{"/", "/a.html", "/a.png", "/a.svg", "/a.js", "/.html", "/a.`", "/a.html?b.png", "/uploads/a"} {
			for _, status := range []int{200, 204, 404} {
				c := model.Case{Path: path, Status: status, ServerPicks: status == 404}.WithDefaults()
				if label != "" {
					c.Headers = c.Headers.With(model.ContentType, label)
				}
				ExposureOf(c)
				c.Path = "/other.folder/b.c" + c.Path
				if got, want := ExposureOf(c), explore(c); !slices.EqualFunc(got.Pages, want.Pages, Verdict.SameAs) || len(got.Scripts) != len(want.Scripts) {
					t.Errorf("%+v: remembered %+v, found %+v", c, got, want)
				}
			}
		}
	}
}
