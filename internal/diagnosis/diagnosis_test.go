package diagnosis

import (
	"strings"
	"testing"

	"github.com/mimescope/mimescope/engine/model"
)

func response(path, contentType string, context model.Context, status int) model.Case {
	c := model.Case{Path: path, Context: context, Status: status, BodyMissing: true, HeadersPartial: true}
	if contentType != "" {
		c.Headers = c.Headers.With(model.ContentType, contentType)
	}
	return c
}

func ids(causes []Cause) (list string) {
	for _, c := range causes {
		list += " " + c.ID
	}
	return strings.TrimSpace(list)
}

func TestWhatIsKnownRanksTheCausesOfAPageForAFile(t *testing.T) {
	seen := response("/a.svg", "text/html", "", 200)
	seen.Body, seen.BodyMissing = []byte("<!DOCTYPE html>"), false
	for _, test := range []struct {
		c    model.Case
		want string
	}{
		{response("/a.svg", "text/html", "", 200), "missing-file wrong-label wrong-address error-reply"},
		{seen, "missing-file wrong-address error-reply"},
		{response("/index-Bq3xK9aZ.js", "text/html", model.ContextModule, 0), "missing-file stale-file wrong-label wrong-address"},
		{response("/apps/notes/", "text/html", model.ContextScript, 0), "wrong-address missing-file wrong-label error-reply"},
		{response("/a.js", "text/html", model.ContextWorker, 404), "missing-file wrong-address"},
		{response("/a.js", "text/html", model.ContextWorker, 401), "error-reply"},
	} {
		if got := ids(Causes(PageForFile, test.c)); got != test.want {
			t.Errorf("%s, %d: got %s, want %s", test.c.Path, test.c.Status, got, test.want)
		}
	}
}

func TestADiagnosisGoesOnceTheFaultIsMended(t *testing.T) {
	for _, test := range []struct {
		sign          Sign
		c             model.Case
		header, value string
	}{
		{SaysTypeRefused, response("", "", model.ContextWasm, 0), model.ContentType, "application/wasm"},
		{MentionsWindows, response("", "text/plain", model.ContextModule, 0), model.ContentType, "application/javascript"},
		{SaysNoNosniff, response("/login", "", "", 0), model.ContentTypeOptions, "nosniff"},
	} {
		clues := &Clues{Reported: true, Signs: []Sign{test.sign}}
		before := Of(test.c, clues)
		test.c.Headers = test.c.Headers.With(test.header, test.value)
		if after := Of(test.c, clues); before == nil || after != nil {
			t.Errorf("%s: %v before, and %v after", test.sign, before, after)
		}
	}
}

func TestAnotherNameOfTheRightTypeIsNoFault(t *testing.T) {
	for path, contentType := range map[string]string{
		"/a.js": "application/x-javascript", "/a.wav": "audio/x-wav", "/a.xml": "text/xml", "/a.ico": "image/x-icon",
		"/a.woff": "application/font-woff", "/a.php": "text/html", "/a.bin": "application/octet-stream", "/a.txt": "text/plain",
	} {
		if d := Of(response(path, contentType, "", 200), &Clues{Reported: true}); d != nil {
			t.Errorf("%s as %s: %s", path, contentType, d.Title)
		}
	}
}

func TestEveryCauseHasItsOwnIDAndSaysHowToTellAndWhatToDo(t *testing.T) {
	byID := map[string]*Cause{}
	e := evidenceOf(model.Case{}, Clues{})
	for _, s := range symptoms() {
		for _, c := range s.causes {
			if other := byID[c.cause.ID]; other != nil && other != c.cause {
				t.Errorf("two causes have the ID %s", other.ID)
			}
			byID[c.cause.ID] = c.cause
			for _, text := range []string{s.title, c.cause.Title, c.cause.Tell, c.cause.Do} {
				if text = e.fill(text); !strings.HasSuffix(text, ".") || strings.Count(text, "`")%2 != 0 || strings.Count(text, "{") != strings.Count(text, "{ ") {
					t.Errorf("%s, %s: %q", s.symptom, c.cause.ID, text)
				}
			}
		}
	}
}
