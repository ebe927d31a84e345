package browser

import (
	"bufio"
	"context"
	_ "embed" // for the program around WebKitGTK
	"errors"
	"fmt"
	"os/exec"
	"path/filepath"
	"regexp"
)

// WebKitGTK is a library, and its WebDriver says nothing of downloads, so this program is the browser around it.
//
//go:embed webkit.py
var webkitProgram string

// webkitPackages are Debian's names for what that program needs.
const webkitPackages = "gir1.2-webkit2-4.1, python3-gi and xvfb"

// webkit drives WebKitGTK through webkit.py, on a display of its own.
type webkit struct{ *conn }

// hasWebKit reports whether a Python can load WebKitGTK.
func hasWebKit(python string) bool {
	return exec.Command(python, "-c", `import gi; gi.require_version("WebKit2", "4.1")`).Run() == nil
}

var displayNumber = regexp.MustCompile(`^(\d+)$`)

func (d *webkit) start(ctx context.Context, b *Browser, python, sink string) (version string, err error) {
	// This X server draws to memory. It is left the abstract socket, which goes with the process.
	server := b.command("Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-nolisten", "unix", "-screen", "0", "1280x800x24")
	display, err := b.awaitAnnouncement(ctx, server, server.StdoutPipe, displayNumber)
	if err != nil {
		return "", fmt.Errorf("cannot start Xvfb: %w", err)
	}
	process := b.command(python, filepath.Join(b.dir, "webkit.py"), sink)
	process.Env = append(process.Env, "DISPLAY=:"+display, "GDK_BACKEND=x11", "NO_AT_BRIDGE=1", "GIO_USE_VFS=local",
		"DBUS_SESSION_BUS_ADDRESS=disabled:", "GSETTINGS_BACKEND=memory", "WEBKIT_DISABLE_COMPOSITING_MODE=1")
	commands, inErr := process.StdinPipe()
	output, outErr := process.StdoutPipe()
	if err := errors.Join(inErr, outErr, b.writeFile("webkit.py", webkitProgram), b.run(process)); err != nil {
		return "", err
	}
	replies := bufio.NewReader(output)
	write := func(data []byte) error {
		_, err := commands.Write(append(data, '\n'))
		return err
	}
	d.conn = newConn(func() ([]byte, error) { return replies.ReadBytes('\n') }, write, b.hear)
	err = d.call(ctx, "", "version", object{}, &version)
	return version, err
}

func (d *webkit) navigate(ctx context.Context, url string) error {
	return d.call(ctx, "", "navigate", object{"url": url}, nil)
}

func (d *webkit) evaluate(ctx context.Context, expression string) (string, error) {
	return d.text(ctx, "", "evaluate", object{"expression": expression})
}

// evaluateIn needs no expression, as each document has had the prepared one since it loaded.
func (d *webkit) evaluateIn(ctx context.Context, key, _ string) (string, error) {
	return d.text(ctx, "", "ask", object{"key": key})
}
