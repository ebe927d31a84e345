package browser

import (
	"context"
	_ "embed" // for the preferences
	"fmt"
	"net"
	"strings"
)

//go:embed firefox.prefs
var firefoxPreferences string

// firefox drives Firefox through WebDriver BiDi.
type firefox struct {
	*conn
	tab string // the browsing context of the first tab
}

func (d *firefox) start(ctx context.Context, b *Browser, program, sink string) (string, error) {
	host, port, err := net.SplitHostPort(sink)
	if err != nil {
		return "", err
	}
	preferences := firefoxPreferences
	for _, scheme := range []string{"http", "ssl"} {
		preferences += fmt.Sprintf("user_pref(\"network.proxy.%[1]s\", %[2]q);\nuser_pref(\"network.proxy.%[1]s_port\", %[3]s);\n",
			scheme, host, port)
	}
	if err := b.writeFile("user.js", preferences); err != nil {
		return "", err
	}
	process := b.command(program, "--headless", "--no-remote", "--profile", b.dir, "--remote-debugging-port=0", "about:blank")
	if d.conn, err = b.dial(ctx, process, "/session"); err != nil {
		return "", err
	}
	var session struct {
		Capabilities struct{ BrowserVersion string }
	}
	if err := d.call(ctx, "", "session.new", object{"capabilities": object{}}, &session); err != nil {
		return "", err
	}
	events := object{"events": []string{"browsingContext.downloadWillBegin", "browsingContext.downloadEnd"}}
	if err := d.call(ctx, "", "session.subscribe", events, nil); err != nil {
		return "", err
	}
	deny := object{"downloadBehavior": object{"type": "denied"}}
	if !b.downloads.saves {
		if err := d.call(ctx, "", "browser.setDownloadBehavior", deny, nil); err != nil {
			return "", err
		}
	}
	var tab browsingContext
	err = d.call(ctx, "", "browsingContext.create", object{"type": "tab"}, &tab)
	d.tab = tab.Context
	return session.Capabilities.BrowserVersion, err
}

func (d *firefox) navigate(ctx context.Context, url string) error {
	return d.call(ctx, "", "browsingContext.navigate", object{"context": d.tab, "url": url, "wait": "complete"}, nil)
}

func (d *firefox) evaluate(ctx context.Context, expression string) (string, error) {
	return d.run(ctx, d.tab, expression, true)
}

func (d *firefox) run(ctx context.Context, in, expression string, asUser bool) (string, error) {
	params := object{"expression": expression, "target": object{"context": in}, "awaitPromise": asUser, "userActivation": asUser}
	return d.text(ctx, "", "script.evaluate", params)
}

func (d *firefox) evaluateIn(ctx context.Context, key, expression string) (string, error) {
	var tree struct{ Contexts []browsingContext }
	if err := d.call(ctx, "", "browsingContext.getTree", object{}, &tree); err != nil {
		return "", err
	}
	found := findContext(tree.Contexts, key)
	if found == "" {
		return "", errNoDocument
	}
	return d.run(ctx, found, expression, false)
}

type browsingContext struct {
	Context, URL string
	Children     []browsingContext
}

func findContext(contexts []browsingContext, key string) string {
	for _, c := range contexts {
		if strings.Contains(c.URL, key) {
			return c.Context
		}
		if found := findContext(c.Children, key); found != "" {
			return found
		}
	}
	return ""
}
