// Package browser runs a headless Chromium, Firefox or WebKitGTK with a fresh profile, kept off the network, and offers
// the few things that a page cannot do for itself: hearing of downloads, and looking into documents of other origins.
//
// It is the program's own part, and not in the Go API: any release may change it.
package browser

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"
	"time"

	"github.com/mimescope/mimescope/engine/model"
)

// driver is what differs between the browsers.
type driver interface {
	// start runs the browser with a profile in the folder of b, takes hold of a tab, and asks to hear of downloads.
	start(ctx context.Context, b *Browser, program, sink string) (version string, err error)
	navigate(ctx context.Context, url string) error
	// evaluate awaits an expression that gives a string, in the first tab.
	evaluate(ctx context.Context, expression string) (string, error)
	// evaluateIn does the same in the tab or frame whose address holds key.
	evaluateIn(ctx context.Context, key, expression string) (string, error)
}

var (
	// errNoDocument says that no tab or frame has the address, or none yet.
	errNoDocument = errors.New("no document has that address")
	// ErrErrorPage says that the frame holds the browser's own error page.
	ErrErrorPage = errors.New("the frame holds an error page")
)

// Browser is a running browser with one tab. Its methods may be called concurrently.
type Browser struct {
	// Version is the version that the browser reports.
	Version string

	driver    driver
	processes []*exec.Cmd
	dir       string
	downloads downloads
	// prepared is the expression of EvaluateIn.
	prepared string
}

// Find returns the program of the browser that a profile is named after. For WebKitGTK that is a Python that can load
// it. MIMESCOPE_CHROMIUM, MIMESCOPE_FIREFOX and MIMESCOPE_WEBKIT take precedence over PATH.
func Find(name model.ProfileID) (string, error) {
	programs := map[model.ProfileID][]string{
		model.Chromium: {"chromium", "chromium-browser", "google-chrome"},
		model.Firefox:  {"firefox-esr", "firefox"},
		model.WebKit:   {"python3", "/usr/bin/python3"},
	}[name]
	if programs == nil {
		return "", fmt.Errorf("unknown browser %q: use chromium, firefox or webkit", name)
	}
	if _, err := exec.LookPath("Xvfb"); err != nil && name == model.WebKit {
		return "", fmt.Errorf("cannot find Xvfb, which WebKitGTK needs: install %s", webkitPackages)
	}
	variable := "MIMESCOPE_" + strings.ToUpper(string(name))
	if chosen := os.Getenv(variable); chosen != "" {
		programs = []string{chosen}
	}
	for _, program := range programs {
		if path, err := exec.LookPath(program); err == nil && (name != model.WebKit || hasWebKit(path)) {
			return path, nil
		}
	}
	if name == model.WebKit {
		return "", fmt.Errorf("cannot find WebKitGTK: install %s, or set %s to a Python that has it", webkitPackages, variable)
	}
	return "", fmt.Errorf("cannot find %s: install it, or set %s to its program", programs[0], variable)
}

// Start runs a browser. Its requests for anything but loopback go to sink, the host and port of a loopback server
// that refuses them.
func Start(ctx context.Context, name model.ProfileID, sink string) (*Browser, error) {
	return start(ctx, name, sink, false)
}

// StartSaving is Start for a Chromium or Firefox that saves its downloads as it would for a user.
func StartSaving(ctx context.Context, name model.ProfileID, sink string) (*Browser, error) {
	if name == model.WebKit {
		return nil, errors.New("WebKitGTK leaves the name of a download to the program around it")
	}
	return start(ctx, name, sink, true)
}

func start(ctx context.Context, name model.ProfileID, sink string, saves bool) (*Browser, error) {
	program, err := Find(name)
	if err != nil {
		return nil, err
	}
	drivers := map[model.ProfileID]driver{model.Chromium: &chromium{}, model.Firefox: &firefox{}, model.WebKit: &webkit{}}
	b := &Browser{driver: drivers[name], downloads: downloads{saves: saves, watched: map[string]chan string{}, addresses: map[string]string{}}}
	if b.dir, err = os.MkdirTemp("", "mimescope-browser-"); err != nil {
		return nil, err
	}
	ctx, cancel := context.WithTimeout(ctx, 3*time.Minute)
	defer cancel()
	if b.Version, err = b.driver.start(ctx, b, program, sink); err != nil {
		b.Close()
		return nil, fmt.Errorf("cannot start %s: %w", program, err)
	}
	return b, nil
}

// Close ends the browser and removes its profile.
func (b *Browser) Close() {
	for _, process := range slices.Backward(b.processes) {
		killGroup(process)
		_ = process.Wait() // It reports the kill.
	}
	b.processes = nil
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

// Prepare names the expression for EvaluateIn. WebKitGTK needs it before the document loads.
func (b *Browser) Prepare(ctx context.Context, expression string) error {
	b.prepared = "JSON.stringify(" + expression + ")"
	if d, needed := b.driver.(*webkit); needed {
		return d.call(ctx, "", "prepare", object{"expression": b.prepared}, nil)
	}
	return nil
}

// EvaluateIn evaluates the prepared expression in the tab or frame whose address holds key, whatever its origin.
func (b *Browser) EvaluateIn(ctx context.Context, key string, value any) error {
	text, err := b.driver.evaluateIn(ctx, key, b.prepared)
	if err != nil {
		return err
	}
	return json.Unmarshal([]byte(text), value)
}
