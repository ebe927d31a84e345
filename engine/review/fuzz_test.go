package review

import (
	"bytes"
	"encoding/json"
	"strings"
	"testing"

	"github.com/mimescope/mimescope/engine"
	"github.com/mimescope/mimescope/engine/model"
)

func FuzzReview(f *testing.F) {
	labels := []string{"", "Content-Type: image/png, text/html", "Content-Type: a`b/\xE9\nX-Content-Type-Options: no", "Content-Disposition: inline; filename=a.html"}
	for i, body := range hostileBodies {
		f.Add([]byte(body), labels[i%len(labels)], "/a.png", uint8(i), uint8(i%2*i))
	}
	profiles, contexts := engine.Profiles(), model.Contexts()
	f.Fuzz(func(t *testing.T, body []byte, headers, path string, profile, context uint8) {
		c := model.Case{
			Body: body, Path: strings.ToValidUTF8(path, ""),
			Profile: profiles[int(profile)%len(profiles)].ID, Context: contexts[int(context)%len(contexts)],
		}
		for line := range strings.SplitSeq(headers[:min(len(headers), model.MaxHeaders/2)], "\n") {
			if header, err := model.ParseHeader(line); err == nil {
				c.Headers = append(c.Headers, header)
			}
		}
		judged, err := Of(c)
		if err != nil {
			t.Fatal(err)
		}
		traced, _ := engine.Trace(c)
		// JSON writes this escape for a byte that is not UTF-8, and so for one of the user's that was not made into text.
		written, err := json.Marshal([]any{judged, NearMisses(c, traced), traced})
		if err != nil || bytes.Contains(bytes.ReplaceAll(written, []byte(`\\`), nil), []byte(`\ufffd`)) {
			t.Fatalf("%s: %v", written, err)
		}
	})
}
