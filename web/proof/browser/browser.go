// Package browser runs a headless Chromium or Firefox with a fresh profile, kept off the network, and offers the few
// things that a page cannot do for itself: hearing of downloads, and looking into documents of other origins.
package browser

import (
	"bufio"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"regexp"
	"strings"
	"sync"
	"time"

	"github.com/mimescope/mimescope/engine/model"
)

// driver is what differs between the two browsers.
type driver interface {
	// arguments prepares a profile in dir, and returns the command line that uses it.
	arguments(dir, sink string) ([]string, error)
	// endpoint is the address to connect to, given the one that the browser announces.
	endpoint(announced string) string
	// begin takes hold of the first tab, asks to hear of downloads, and returns the browser's version.
	begin(ctx context.Context, c *conn) (version string, err error)
	navigate(ctx context.Context, url string) error
	// evaluate awaits an expression that gives a string, in the first tab.
	evaluate(ctx context.Context, expression string) (string, error)
	// evaluateIn does the same in the tab or frame whose address holds key.
	evaluateIn(ctx context.Context, key, expression string) (string, error)
}

var (
	// ErrNoDocument says that no tab or frame has the address, or none yet.
	ErrNoDocument = errors.New("no document has that address")
	// ErrErrorPage says that the frame holds the browser's own error page.
	ErrErrorPage = errors.New("the frame holds an error page")
)

// Browser is a running browser with one tab. Its methods may be called concurrently.
type Browser struct {
	// Version is the version that the browser reports.
	Version string

	driver  driver
	process *exec.Cmd
	dir     string

	mu        sync.Mutex
	downloads map[string]chan struct{} // by a part of the address
}

// Find returns the program of the browser that a profile is named after. MIMESCOPE_CHROMIUM and MIMESCOPE_FIREFOX
// take precedence over PATH.
func Find(name model.ProfileID) (string, error) {
	programs := map[model.ProfileID][]string{
		model.Chromium: {"chromium", "chromium-browser", "google-chrome"},
		model.Firefox:  {"firefox-esr", "firefox"},
	}[name]
	if programs == nil {
		return "", fmt.Errorf("unknown browser %q: use chromium or firefox", name)
	}
	variable := "MIMESCOPE_" + strings.ToUpper(string(name))
	if chosen := os.Getenv(variable); chosen != "" {
		programs = []string{chosen}
	}
	for _, program := range programs {
		if path, err := exec.LookPath(program); err == nil {
			return path, nil
		}
	}
	return "", fmt.Errorf("cannot find %s: install it, or set %s to its program", programs[0], variable)
}

// Start runs a browser. Its requests for anything but loopback go to sink, the host and port of a loopback server
// that refuses them.
func Start(ctx context.Context, name model.ProfileID, sink string) (*Browser, error) {
	program, err := Find(name)
	if err != nil {
		return nil, err
	}
	b := &Browser{driver: &chromium{}, downloads: map[string]chan struct{}{}}
	if name == model.Firefox {
		b.driver = &firefox{}
	}
	if b.dir, err = os.MkdirTemp("", "mimescope-browser-"); err != nil {
		return nil, err
	}
	ctx, cancel := context.WithTimeout(ctx, 3*time.Minute)
	defer cancel()
	if err := b.launch(ctx, program, sink); err != nil {
		b.Close()
		return nil, fmt.Errorf("cannot start %s: %w", program, err)
	}
	return b, nil
}

func (b *Browser) launch(ctx context.Context, program, sink string) error {
	arguments, err := b.driver.arguments(b.dir, sink)
	if err != nil {
		return err
	}
	process := exec.Command(program, arguments...)
	// Whatever the browser writes outside its profile also goes where it will be removed.
	process.Env = append(os.Environ(), "HOME="+b.dir, "TMPDIR="+b.dir, "XDG_CONFIG_HOME=", "XDG_CACHE_HOME=")
	ownGroup(process)
	log, err := process.StderrPipe()
	if err != nil {
		return err
	}
	if err := process.Start(); err != nil {
		return err
	}
	b.process = process
	defer context.AfterFunc(ctx, func() { _ = log.Close() })()
	announced, err := awaitAddress(log)
	if err != nil {
		return cmp.Or(ctx.Err(), err)
	}
	c, err := dial(ctx, b.driver.endpoint(announced), b.hear)
	if err != nil {
		return err
	}
	b.Version, err = b.driver.begin(ctx, c)
	return err
}

var announcement = regexp.MustCompile(`listening on (ws://\S+)`)

func awaitAddress(log io.Reader) (string, error) {
	last := ""
	for lines := bufio.NewScanner(log); lines.Scan(); last = lines.Text() {
		if match := announcement.FindStringSubmatch(lines.Text()); match != nil {
			go func() { _, _ = io.Copy(io.Discard, log) }()
			return match[1], nil
		}
	}
	return "", fmt.Errorf("it ended after saying %q", last)
}

// Close ends the browser and removes its profile.
func (b *Browser) Close() {
	if b.process != nil {
		killGroup(b.process)
		_ = b.process.Wait() // It reports the kill.
	}
	_ = os.RemoveAll(b.dir) // At worst a temporary folder stays.
}

// Open loads a page in the tab, and waits until it has loaded.
func (b *Browser) Open(ctx context.Context, url string) error { return b.driver.navigate(ctx, url) }

// Evaluate awaits a JavaScript expression in the tab, as if a user had acted, and decodes its value as JSON.
func (b *Browser) Evaluate(ctx context.Context, expression string, value any) error {
	text, err := b.driver.evaluate(ctx, "(async () => JSON.stringify(await ("+expression+") ?? null))()")
	if err != nil {
		return err
	}
	return json.Unmarshal([]byte(text), value)
}

// EvaluateIn evaluates an expression in the tab or frame whose address holds key, whatever its origin.
func (b *Browser) EvaluateIn(ctx context.Context, key, expression string, value any) error {
	text, err := b.driver.evaluateIn(ctx, key, "JSON.stringify("+expression+")")
	if err != nil {
		return err
	}
	return json.Unmarshal([]byte(text), value)
}

// WatchDownload returns a channel that is closed when the browser starts to download an address that holds key.
// No download is saved.
func (b *Browser) WatchDownload(key string) (started <-chan struct{}, stop func()) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.downloads[key] = make(chan struct{})
	return b.downloads[key], func() {
		b.mu.Lock()
		defer b.mu.Unlock()
		delete(b.downloads, key)
	}
}

func (b *Browser) hear(event message) {
	if !strings.HasSuffix(event.Method, ".downloadWillBegin") {
		return
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	for key, started := range b.downloads {
		if strings.Contains(event.Params.URL, key) {
			close(started)
			delete(b.downloads, key)
		}
	}
}

// evaluation is the reply to an evaluation, in either protocol.
type evaluation struct {
	Result struct {
		Value json.RawMessage `json:"value"`
	} `json:"result"`
	Exception json.RawMessage `json:"exceptionDetails"`
}

func (e evaluation) text() (string, error) {
	if e.Exception != nil {
		return "", fmt.Errorf("the script threw: %.400s", e.Exception)
	}
	var text string
	err := json.Unmarshal(e.Result.Value, &text)
	return text, err
}
