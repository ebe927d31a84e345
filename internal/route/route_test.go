package route

import (
	"bytes"
	"encoding/json"
	"fmt"
	"image"
	_ "image/gif"
	_ "image/jpeg"
	_ "image/png"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/mimescope/mimescope/engine"
	"github.com/mimescope/mimescope/engine/model"
	"github.com/mimescope/mimescope/engine/review"
	"github.com/mimescope/mimescope/internal/filetype"
	"github.com/mimescope/mimescope/internal/memo"
)

func parsed(t testing.TB, fragment string) Route {
	t.Helper()
	r, err := ParseFragment(fragment)
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func ask(t testing.TB, r Route) Answer {
	t.Helper()
	a, err := Ask(r)
	if err != nil {
		t.Fatalf("%s: %v", r.Fragment(), err)
	}
	return a
}

// gist is the answer, the example, where it goes wrong, and the first fix.
func gist(a Answer) string {
	if a.Upload == nil {
		return string(a.Safe.Answer)
	}
	at := slices.IndexFunc(a.Chain, func(s Stage) bool { return s.Disagreement != "" })
	return fmt.Sprintf("%s: %s as %s, %s at %s. %s", a.Safe.Answer, a.Upload.Name, a.Upload.Type, a.Findings[0].Kind, a.Chain[at].ID, a.Fixes[0].Label)
}

func TestAnswers(t *testing.T) {
	const byExtension = "Check the extension against the list, and send only those types"
	const attachment, sandboxed = "&header=Content-Disposition:attachment", "&header=Content-Security-Policy:sandbox"
	for fragment, want := range map[string]string{
		"":                                "no: example.html as image/png, script-runs at check. " + byExtension + "; add nosniff",
		"check=declared":                  "no: example.html as image/png, script-runs at stored-name. " + byExtension + "; add nosniff",
		"check=bytes&nosniff=1":           "no: example.html as image/png, script-runs at stored-name. " + byExtension,
		"check=extension":                 "yes",
		"check=bytes&stored-name=checked": "yes",
		"check=bytes&served-type=go":      "yes",
		"type=image/png":                  "yes",

		"check=declared&served-type=checked":                            "yes",
		"check=declared&served-type=declared&nosniff=1":                 "no: example.png as image/png; x=y, text/html, script-runs at browser. Take the type from the check",
		"check=bytes&served-type=declared&nosniff=1":                    "no: example.png as text/html, script-runs at response. Take the type from the check",
		"check=bytes,declared-prefix&served-type=declared":              "no: example.png as image/png, text/html, script-runs at browser. Take the type from the check of the bytes; add nosniff",
		"check=declared-prefix&served-type=checked&nosniff=1":           "no: example.svg as image/svg+xml, script-runs at check. Check the declared type against the list, and send only those types",
		"check=declared-prefix&stored-name=checked&nosniff=1":           "no: example.svg as image/svg+xml, script-runs at check. " + byExtension,
		"check=declared-prefix&served-type=checked&allow=mp4&nosniff=1": "yes",
		"check=extension&served-type=go&nosniff=1":                      "no: example.png as image/png, script-runs at response. Take the type from the check",
		"check=extension&served-type=none":                              "no: example.png as image/png, script-runs at response. Take the type from the check; add nosniff",

		"check=extension&allow=png,svg&nosniff=1":             "no: example.svg as image/svg+xml, script-runs at browser. Add a sandbox",
		"check=extension&allow=svg,pdf&nosniff=1":             "no: example.svg as image/svg+xml, script-runs at browser. Take the type from the check; add a sandbox",
		"check=extension&allow=png,svg&nosniff=1" + sandboxed: "yes",
		"check=extension&allow=png,js&nosniff=1":              "no: example.js as text/javascript, upload-loads-as-script at browser. Take the type from the check",
		"check=extension&allow=txt":                           "no: example.txt as text/plain, script-runs at browser. Add nosniff",

		"stored-name=none":                                "no: example.png as image/png, upload-loads-as-script at check. Add nosniff",
		"check=bytes&allow=txt&nosniff=1":                 "no: example.html as text/plain, script-runs at stored-name. " + byExtension,
		"check=bytes&allow=txt&served-type=go&nosniff=1":  "cannot-tell: example.txt as text/plain, script-could-run at browser. Take the type from the check",
		"stored-name=none&nosniff=1":                      "yes",
		"check=bytes&stored-name=none":                    "no: example.gif as image/gif, upload-loads-as-script at stored-name. Add nosniff",
		"check=bytes&stored-name=none&allow=png":          "cannot-tell: example.png as image/png, script-could-run at stored-name. Add nosniff",
		"check=bytes&served-type=go&allow=avif&nosniff=1": "cannot-tell: example.avif as image/avif, script-could-run at response. Take the type from the check",
		"nosniff=1" + attachment:                          "no: example.js as image/png, upload-loads-as-script at check. " + byExtension,
		"served-type=go&nosniff=1" + attachment:           "yes",

		"type=text/html&header=Content-Security-Policy:script-src 'nonce-abcdefgh'&nosniff=1": "yes",
	} {
		if got := gist(ask(t, parsed(t, fragment))); got != want {
			t.Errorf("%s\n got %s\nwant %s", fragment, got, want)
		}
	}
}

func TestAServersOwnTable(t *testing.T) {
	old := map[string]string{".png": "image/png", ".html": "text/html"}
	for _, c := range []struct {
		table Table
		want  string
	}{
		{Table{Types: old}, "example.html.webp"},
		{Table{Types: old, Fallback: octetStream}, ""},
		{Table{Types: map[string]string{".png": "text/html"}, Fallback: octetStream}, "example.png"},
	} {
		r := parsed(t, "allow=png,webp&check=extension&nosniff=1")
		r.Table = &c.table
		got := ""
		if a := ask(t, r); !a.IsSafe() {
			got = a.Upload.Name
		}
		if got != c.want {
			t.Errorf("with %v the example is %q, want %q", c.table, got, c.want)
		}
	}
}

// everyRoute lists each mix of checks, name and served type, for a few purposes and headers.
func everyRoute() (all []Route) {
	policy := func(value string) model.Headers { return model.Headers{{Name: sandbox.Name, Value: value}} }
	variants := []Route{
		{}, {NoSniff: true}, {NoSniff: true, Headers: policy("sandbox")}, {Allow: []string{"txt", "pdf"}}, {Allow: []string{"svg", "png"}, NoSniff: true},
		{Headers: policy("script-src data:")},
	}
	for set := range 1 << len(Checks()) {
		for _, r := range variants {
			for i, check := range Checks() {
				if set&(1<<i) != 0 {
					r.Checks = append(r.Checks, check)
				}
			}
			for _, r.StoredName = range Namings() {
				for _, r.ServedType = range Servings() {
					r.Type = "text/plain"
					if settled, err := r.Settled(); err == nil {
						all = append(all, settled)
					}
				}
			}
		}
	}
	return all
}

func TestEveryUnsafeRouteHasAnExampleAndAFix(t *testing.T) {
	t.Parallel()
	for _, r := range everyRoute() {
		a := ask(t, r)
		if a.IsSafe() {
			continue
		}
		if len(a.Fixes) == 0 || !ask(t, a.Fixes[0].Route).IsSafe() {
			t.Errorf("%s has no fix that makes it safe", r.Fragment())
		}
		if a.Safe.Answer == review.No && (!sniff(*a.Case).ScriptCanRun || !bytes.Contains(a.Upload.Body, []byte(MarkerTitle))) {
			t.Errorf("%s: the example does not run", r.Fragment())
		}
	}
}

// TestNothingGetsPastASafeRoute sends what the search leaves out: every extension and type of the table, odd spellings, and
// each body that Reach finds behind each signature.
func TestNothingGetsPastASafeRoute(t *testing.T) {
	t.Parallel()
	honest := attempt{name: "a.png", declared: "image/png"}
	odd := []attempt{{"a", "", ""}, {"a.PNG", "IMAGE/PNG;,text/html", ""}, {"a.html.txt", "text/plain,", ""}, {"a.png.html", "image/,", ""}, {"a.pdf", "image/x+xml", ""}}
	for extension, essence := range filetype.All() {
		odd = append(odd, attempt{"a" + extension, honest.declared, ""}, attempt{honest.name, essence, ""}, attempt{"a" + extension, essence, ""})
	}
	bodies := [][]byte{[]byte("<html>"), []byte("<html>\x01"), []byte(" <?xml "), []byte("ran=1")}
	for _, book := range []model.ProfileID{model.Chromium, model.WebKit} {
		reachable, _ := engine.Reach(model.Case{Profile: book})
		for _, example := range reachable.Examples {
			bodies = append(bodies, example.Body)
		}
	}
	seen := map[string]bool{}
	for n, r := range everyRoute() {
		if !r.search().isClosed() {
			continue
		}
		for i, a := range odd {
			if i > 5 && (i+n)%16 != 0 { // each route takes a share of the table
				continue
			}
			for _, a.passesFor = range r.bodyTypes() {
				p, passes := r.receive(a)
				key := fmt.Sprint(a.passesFor, p.response.Headers, p.response.ServerPicks, filetype.ExtensionOf(p.stored))
				if !passes || seen[key] {
					continue
				}
				seen[key] = true
				if body := runningBody(p, bodies); body != nil {
					t.Fatalf("%s is called safe, but %v runs with %q", r.Fragment(), a, body)
				}
			}
		}
	}
}

// TestNoListedTypeDoesMoreThanThoseThatAreTried lets a search with a check of the prefix leave out mime-db's long list.
func TestNoListedTypeDoesMoreThanThoseThatAreTried(t *testing.T) {
	t.Parallel()
	for _, guards := range []string{"", "&nosniff=1", "&header=Content-Security-Policy:sandbox", "&nosniff=1&header=Content-Disposition:attachment"} {
		for _, use := range []string{"&served-type=checked", "&stored-name=checked"} {
			searches := map[string]*search{}
			for _, essence := range filetype.All() {
				prefix, _, _ := strings.Cut(essence, "/")
				if searches[prefix] == nil {
					r, _ := parsed(t, "check=declared-prefix&allow="+prefix+"/x-allowed"+use+guards).Settled()
					searches[prefix] = r.search()
				}
				if s := searches[prefix]; s.isClosed() {
					if s.try(attempt{name: "a", declared: essence}); !s.isClosed() {
						t.Errorf("%s gets past %s", essence, s.Fragment())
					}
				}
			}
		}
	}
}

func runningBody(p passage, bodies [][]byte) []byte {
	var start []byte
	if f := formatOf(p.passesFor); f.starts != nil {
		start = f.holding("")[:16]
	}
	for _, body := range bodies {
		for _, u := range uses {
			if tried := (sample{body: slices.Concat(start, body), runsIn: slices.Concat(inMarkup, inScript)}); runs(p, u, tried).by != nil {
				return tried.body
			}
		}
	}
	return nil
}

func TestPicturesAreWholeAndHoldTheMarker(t *testing.T) {
	for _, essence := range []string{"image/png", "image/jpeg", "image/gif"} {
		for _, s := range samplesOf(essence, model.AnyScript) {
			_, name, err := image.Decode(bytes.NewReader(s.body))
			if err != nil || "image/"+name != essence || !bytes.Contains(s.body, []byte(marker)) {
				t.Errorf("%s decodes as %q (%v): %q", essence, name, err, s.body)
			}
		}
	}
}

func TestEachFormatStartsAsItSays(t *testing.T) {
	for _, essence := range filetype.All() {
		f := formatOf(essence)
		if f.holding == nil {
			continue
		}
		file := string(f.holding("text"))
		if len(file) < 30 || f.starts != nil && !slices.ContainsFunc(f.starts, func(start string) bool { return startsWith(file, start) }) {
			t.Errorf("%s: %.20q", essence, file)
		}
	}
}

func startsWith(file, start string) bool {
	for i := range len(start) {
		if start[i] != '?' && start[i] != file[i] {
			return false
		}
	}
	return true
}

func TestLinkOfVersion1(t *testing.T) {
	fixture, err := os.ReadFile("testdata/version-1.link")
	if err != nil {
		t.Fatal(err)
	}
	want := Route{
		Allow: []string{"image/png", "image/svg+xml"}, Checks: []Check{CheckBytes, CheckPrefix}, StoredName: NameNone,
		ServedType: ServeFixed, Type: "text/plain; charset=utf-8", NoSniff: true, Headers: model.Headers{{Name: sandbox.Name, Value: "default-src 'none'"}},
	}
	var fromJSON Route
	written, _ := json.Marshal(want)
	if err := json.Unmarshal(written, &fromJSON); err != nil {
		t.Fatal(err)
	}
	for _, got := range []Route{parsed(t, "#"+strings.TrimSpace(string(fixture))), parsed(t, want.Fragment()), fromJSON} {
		if !reflect.DeepEqual(got, want) {
			t.Errorf("got %+v", got)
		}
	}
	want.Headers = append(want.Headers, model.Header{Name: "Set-Cookie", Value: "id=secret"})
	if written, _ = json.Marshal(want); strings.Contains(want.Fragment()+want.Command()+string(written), "secret") {
		t.Error("a cookie leaves with the route")
	}
}

func TestBadRoutesSayWhy(t *testing.T) {
	for fragment, want := range map[string]string{
		"v=2": "update, then try again", "check=magic": `unknown check "magic"`, "allow=%zz": "allow: invalid URL escape",
		"allow=image/*": "declared-prefix", "allow=picture": "neither a type", "served-type=checked": "nothing is checked",
		"stored-name=checked": "nothing is checked", "header=nosniff": "not a header", "type=a%0Ab": "line break",
		"header=Content-Type:a/b": "fixed type",
	} {
		r, err := ParseFragment(fragment)
		if err == nil {
			_, err = Ask(r)
		}
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: the error is %v, want %q", fragment, err, want)
		}
	}
}

func BenchmarkAsk(b *testing.B) {
	for _, fragment := range []string{
		"check=declared", "check=bytes&served-type=go", "check=bytes&served-type=none", "check=extension&allow=txt,pdf,png,jpg,gif",
		"check=bytes&served-type=declared&header=Content-Security-Policy:sandbox",
		"check=declared-prefix&served-type=checked&header=Content-Security-Policy:sandbox",
	} {
		b.Run(fragment, func(b *testing.B) {
			for b.Loop() {
				proofs = memo.Cache[bool]{Most: proofs.Most, LongestKey: proofs.LongestKey}
				ask(b, parsed(b, fragment))
			}
		})
	}
}

func TestAChainWithNoSampleClaimsNothingOfItsBytes(t *testing.T) {
	chain := ask(t, Route{Allow: []string{"heic"}, Checks: []Check{CheckBytes}, ServedType: ServeGo, NoSniff: true}).Chain
	if told := fmt.Sprint(chain); chain[3].Value != "not known" || strings.Contains(told, "no Content-Type") || strings.Contains(told, "plain text") {
		t.Errorf("got %s", told)
	}
}
