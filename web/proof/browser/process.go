package browser

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"

	"github.com/gobwas/ws"
	"github.com/gobwas/ws/wsutil"
)

// command is a process whose files, even those outside its profile, go where they will be removed.
func (b *Browser) command(program string, arguments ...string) *exec.Cmd {
	process := exec.Command(program, arguments...)
	process.Env = append(os.Environ(), "HOME="+b.dir, "TMPDIR="+b.dir, "XDG_CONFIG_HOME=", "XDG_CACHE_HOME=", "XDG_DATA_HOME=", "LC_ALL=C.UTF-8")
	ownGroup(process)
	return process
}

func (b *Browser) writeFile(name, content string) error {
	name = filepath.Join(b.dir, name)
	return errors.Join(os.MkdirAll(filepath.Dir(name), 0o700), os.WriteFile(name, []byte(content), 0o600))
}

// run starts a process that Close will end.
func (b *Browser) run(process *exec.Cmd) error {
	err := process.Start()
	if err == nil {
		b.processes = append(b.processes, process)
	}
	return err
}

// awaitAnnouncement runs a process until a line of one of its outputs fits a pattern, and returns the pattern's group.
func (b *Browser) awaitAnnouncement(ctx context.Context, process *exec.Cmd, pipe func() (io.ReadCloser, error), pattern *regexp.Regexp) (string, error) {
	output, err := pipe()
	if err == nil {
		err = b.run(process)
	}
	if err != nil {
		return "", err
	}
	defer context.AfterFunc(ctx, func() { _ = output.Close() })()
	last := ""
	for lines := bufio.NewScanner(output); lines.Scan(); last = lines.Text() {
		if match := pattern.FindStringSubmatch(lines.Text()); match != nil {
			go func() { _, _ = io.Copy(io.Discard, output) }()
			return match[1], nil
		}
	}
	return "", cmp.Or(ctx.Err(), fmt.Errorf("it ended after saying %q", last))
}

var socketAddress = regexp.MustCompile(`listening on (ws://\S+)`)

// dial runs a browser that announces a WebSocket, and connects to the given path under that address.
func (b *Browser) dial(ctx context.Context, process *exec.Cmd, path string) (*conn, error) {
	announced, err := b.awaitAnnouncement(ctx, process, process.StderrPipe, socketAddress)
	if err != nil {
		return nil, err
	}
	socket, _, _, err := ws.Dial(ctx, announced+path)
	if err != nil {
		return nil, err
	}
	read := func() ([]byte, error) { return wsutil.ReadServerText(socket) }
	return newConn(read, func(data []byte) error { return wsutil.WriteClientText(socket, data) }, b.hear), nil
}
