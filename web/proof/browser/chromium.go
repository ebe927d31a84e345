package browser

import (
	"context"
	"os"
	"slices"
	"strings"
)

// chromium drives Chromium through the DevTools protocol.
type chromium struct {
	*conn
	tab string // the session of the first tab
}

func (d *chromium) start(ctx context.Context, b *Browser, program, sink string) (version string, err error) {
	arguments := []string{
		"--headless", "--user-data-dir=" + b.dir, "--remote-debugging-port=0", "--no-first-run",
		"--disable-gpu", "--disable-software-rasterizer", "--disable-dev-shm-usage", "--mute-audio",
		"--disable-popup-blocking", "--disable-ipc-flooding-protection", "--password-store=basic",
		"--disable-background-timer-throttling", "--disable-renderer-backgrounding",
		"--disable-backgrounding-occluded-windows",
		// The usual flags alone do not keep it off the network.
		"--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic",
		"--disable-features=NetworkTimeServiceQuerying",
		"--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost",
		"--proxy-server=" + sink, "--gaia-url=http://" + sink, "--component-updater=url-source=http://" + sink,
	}
	if os.Geteuid() == 0 {
		arguments = append(arguments, "--no-sandbox") // It refuses to start as root otherwise.
	}
	behavior := "deny"
	if b.downloads.saves {
		behavior = "default" // "allow" would name files by simpler rules than a user's Chromium has.
		const preferences = `{"profile": {"default_content_setting_values": {"automatic_downloads": 1}}}`
		if err := b.writeFile("Default/Preferences", preferences); err != nil {
			return "", err
		}
	}
	if d.conn, err = b.dial(ctx, b.command(program, append(arguments, "about:blank")...), ""); err != nil {
		return "", err
	}
	if err := d.call(ctx, "", "Browser.setDownloadBehavior", object{"behavior": behavior, "eventsEnabled": true}, nil); err != nil {
		return "", err
	}
	var tab target
	if err := d.call(ctx, "", "Target.createTarget", object{"url": "about:blank"}, &tab); err != nil {
		return "", err
	}
	if d.tab, err = d.attach(ctx, tab); err != nil {
		return "", err
	}
	var about struct{ Product string }
	err = d.call(ctx, "", "Browser.getVersion", object{}, &about)
	_, version, _ = strings.Cut(about.Product, "/")
	return version, err
}

type target struct{ TargetID, URL string }

func (d *chromium) attach(ctx context.Context, t target) (string, error) {
	var attached struct{ SessionID string }
	err := d.call(ctx, "", "Target.attachToTarget", object{"targetId": t.TargetID, "flatten": true}, &attached)
	return attached.SessionID, err
}

func (d *chromium) navigate(ctx context.Context, url string) error {
	if err := d.call(ctx, d.tab, "Page.navigate", object{"url": url}, nil); err != nil {
		return err
	}
	_, err := d.evaluate(ctx, `new Promise((done) =>
		document.readyState === "complete" ? done("") : addEventListener("load", () => done("")))`)
	return err
}

func (d *chromium) evaluate(ctx context.Context, expression string) (string, error) {
	return d.run(ctx, d.tab, expression)
}

func (d *chromium) run(ctx context.Context, session, expression string) (string, error) {
	return d.text(ctx, session, "Runtime.evaluate", object{"expression": expression, "awaitPromise": true, "userGesture": true})
}

// evaluateIn relies on site isolation: a tab, or a frame of another origin, is a target of its own. Only the error
// page of a frame stays in its parent's process.
func (d *chromium) evaluateIn(ctx context.Context, key, expression string) (string, error) {
	var all struct{ TargetInfos []target }
	if err := d.call(ctx, "", "Target.getTargets", object{}, &all); err != nil {
		return "", err
	}
	if at := slices.IndexFunc(all.TargetInfos, func(t target) bool { return strings.Contains(t.URL, key) }); at >= 0 {
		session, err := d.attach(ctx, all.TargetInfos[at])
		if err != nil {
			return "", err
		}
		return d.run(ctx, session, expression)
	}
	var page struct{ FrameTree frameTree }
	if err := d.call(ctx, d.tab, "Page.getFrameTree", object{}, &page); err != nil {
		return "", err
	}
	if page.FrameTree.failed(key) {
		return "", ErrErrorPage
	}
	return "", errNoDocument
}

type frameTree struct {
	Frame       struct{ UnreachableURL string }
	ChildFrames []frameTree
}

func (t frameTree) failed(key string) bool {
	return strings.Contains(t.Frame.UnreachableURL, key) ||
		slices.ContainsFunc(t.ChildFrames, func(child frameTree) bool { return child.failed(key) })
}
