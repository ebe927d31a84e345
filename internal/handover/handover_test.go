package handover

import (
	"archive/zip"
	"bufio"
	"bytes"
	"context"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/mimescope/mimescope/engine/casefile"
	"github.com/mimescope/mimescope/engine/model"
	"github.com/mimescope/mimescope/internal/route"
	"github.com/mimescope/mimescope/web/proof/browser"
	"github.com/mimescope/mimescope/web/proof/livetest"
)

// unpack writes an archive's files into a new folder.
func unpack(t *testing.T, a Archive) string {
	t.Helper()
	folder := t.TempDir()
	files, err := zip.NewReader(bytes.NewReader(a.Content), int64(len(a.Content)))
	if err == nil {
		err = os.CopyFS(folder, files)
	}
	if err != nil {
		t.Fatal(err)
	}
	return folder
}

func read(t *testing.T, folder, name string) string {
	t.Helper()
	content, err := os.ReadFile(filepath.Join(folder, name))
	if err != nil {
		t.Fatal(err)
	}
	return string(content)
}

func ofCase(t *testing.T, c model.Case) string {
	t.Helper()
	archive, err := OfCase(casefile.Record{Case: c})
	if err != nil {
		t.Fatal(err)
	}
	return unpack(t, archive)
}

func ofRoute(t *testing.T, r route.Route) string {
	t.Helper()
	answer, err := route.Ask(r)
	if err != nil {
		t.Fatal(err)
	}
	archive, err := OfRoute(answer)
	if err != nil {
		t.Fatal(err)
	}
	return unpack(t, archive)
}

// serve runs the script with no packages but Python's own, until the test ends.
func serve(t *testing.T, folder string) *url.URL {
	t.Helper()
	if _, err := exec.LookPath("python3"); err != nil && os.Getenv("MIMESCOPE_REQUIRE_BROWSERS") == "" {
		t.Skip("*** SKIPPED: the archive's script needs python3 ***")
	}
	process := exec.CommandContext(t.Context(), "python3", "-I", "-S", filepath.Join(folder, "serve.py"))
	process.Stderr = os.Stderr
	printed, _ := process.StdoutPipe()
	if err := process.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = process.Wait() }) // it reports the kill
	for lines := bufio.NewScanner(printed); lines.Scan(); {
		if address, err := url.Parse(lines.Text()); err == nil && address.Hostname() == "127.0.0.1" {
			return address
		}
	}
	t.Fatal("the script printed no address on loopback")
	return nil
}

func get(t *testing.T, server *url.URL, host, target string) string {
	t.Helper()
	conn, err := net.Dial("tcp", server.Host)
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = conn.Close() }()
	_, _ = io.WriteString(conn, "GET "+target+" HTTP/1.1\r\nHost: "+host+"\r\n\r\n")
	response, _ := io.ReadAll(conn)
	return string(response)
}

func TestTheScriptServesExactBytesWithCare(t *testing.T) {
	const odd = "text/plain; a='\\\xFF\"\"\"<b>{url}@SETTINGS@"
	folder := ofCase(t, model.Case{Path: `/../a"<b>.txt`, Body: []byte("\x00\xFF\r\n"), Headers: model.Headers{
		{Name: "content-TYPE", Value: odd}, {Name: "Content-Type", Value: ""}, {Name: "Set-Cookie", Value: "id=hunter2"}, {Name: "Content-Length", Value: "9"},
	}})
	page := serve(t, folder)
	want := "HTTP/1.1 200 OK\r\ncontent-TYPE: " + odd + "\r\nContent-Type: \r\nContent-Length: 4\r\n\r\n\x00\xFF\r\n"
	if got := get(t, page, page.Host, page.Path+"case/a.txt"); got != want {
		t.Errorf("got  %q\nwant %q", got, want)
	}
	if got := get(t, page, page.Host, page.Path); !strings.Contains(got, "&lt;b&gt;") || strings.Contains(got, "<b>") {
		t.Errorf("the page does not keep the case's text as text:\n%s", got)
	}
	if got := get(t, page, "rebound.example:"+page.Port(), page.Path+"case/a.txt"); !strings.HasPrefix(got, "HTTP/1.1 421") {
		t.Errorf("under another name it answers %.40q", got)
	}
	if got := get(t, page, page.Host, "/case/a.txt"); !strings.HasPrefix(got, "HTTP/1.1 404") {
		t.Errorf("without the secret it answers %.40q", got)
	}
	for _, name := range []string{"finding.md", "case.json", "serve.py"} {
		if strings.Contains(read(t, folder, name), "hunter2") {
			t.Errorf("%s holds the cookie", name)
		}
	}
}

func TestTheFindingStandsAlone(t *testing.T) {
	upload := model.Case{Untrusted: true, Body: []byte("<script>ran=1</script>"), Headers: model.Headers{{Name: "Server", Value: "nginx"}}}
	for sample, folder := range map[string]string{bodyFile: ofCase(t, upload), "example.html": ofRoute(t, route.Presets()[0].Route)} {
		finding := read(t, folder, "finding.md")
		for _, want := range []string{"Steps to reproduce", "Chromium 1", "Firefox 1", "WebKitGTK 2", "CWE-79", "Fix", "nosniff", sample} {
			if !strings.Contains(finding, want) {
				t.Errorf("the finding lacks %q:\n%s", want, finding)
			}
		}
		if strings.Contains(finding, "127.0.0.1") || strings.Contains(finding, "](#") {
			t.Errorf("the finding links to what its reader does not have:\n%s", finding)
		}
		records, err := casefile.Read([]byte(read(t, folder, "case.json")))
		if err != nil || string(records[0].Case.Body) != read(t, folder, sample) {
			t.Errorf("the case is not that of %s: %v", sample, err)
		}
	}
}

func TestEveryContextCanBeLoaded(t *testing.T) {
	for _, context := range model.Contexts() {
		if loaders[context] == "" && !context.Retired() {
			t.Errorf("the script cannot load %s", context.Noun())
		}
	}
}

// press presses the button, and tells whether the marker had run before, and has after.
const press = `(async () => {
	let tab;
	const open = window.open;
	window.open = (url) => (tab = open(url));
	const hasRun = () => [window, frames[0], tab].some((view) => view?.ran === 1);
	const before = hasRun();
	await load.onclick();
	while (tab && (tab.document.URL === "about:blank" || tab.document.readyState !== "complete")) await new Promise((resume) => setTimeout(resume, 20));
	const after = hasRun();
	tab?.close();
	return [before, after];
})()`

func TestTheScriptReproducesInABrowser(t *testing.T) {
	livetest.Need(t, model.Chromium)
	script := []byte("<script>ran=1</script>")
	runs := map[string]bool{
		ofRoute(t, route.Route{Checks: []route.Check{route.CheckBytes, route.CheckPrefix}, ServedType: route.ServeDeclared}): true,
		ofRoute(t, route.Route{Checks: []route.Check{route.CheckBytes}, StoredName: route.NameNone}):                         true,
		ofCase(t, model.Case{Body: script}): true,
		ofCase(t, model.Case{Body: script, Headers: model.Headers{{Name: model.ContentType, Value: "text/plain"}}}): false,
	}
	ctx, cancel := context.WithTimeout(t.Context(), 3*time.Minute)
	defer cancel()
	sink := httptest.NewServer(http.NotFoundHandler())
	defer sink.Close()
	b, err := browser.Start(ctx, model.Chromium, sink.Listener.Addr().String())
	if err != nil {
		t.Fatal(err)
	}
	defer b.Close()
	for folder, want := range runs {
		var got [2]bool
		if err = b.Open(ctx, serve(t, folder).String()); err == nil {
			err = b.Evaluate(ctx, press, &got)
		}
		if err != nil || got != [2]bool{false, want} {
			t.Errorf("before and after the press the marker has run: %v (%v), for %s", got, err, read(t, folder, "case.json"))
		}
	}
}

func TestTheFindingPredictsNothingThatHangsOnAMissingBody(t *testing.T) {
	finding := read(t, ofCase(t, model.Case{BodyMissing: true}), "finding.md")
	if _, browsers, _ := strings.Cut(finding, "Browsers and versions"); strings.Count(browsers, "Cannot tell without the body") != 3 {
		t.Error(finding)
	}
}
