package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"runtime/debug"

	"github.com/spf13/cobra"

	"github.com/mimescope/mimescope/internal/pick"
	"github.com/mimescope/mimescope/internal/wasmbuild"
	"github.com/mimescope/mimescope/static"
	"github.com/mimescope/mimescope/web"
)

// embedded holds the page. A test puts a small one in its place, as the real one takes a minute to compress.
var embedded fs.FS = static.Files

// loadSite assembles the site around the page that make has embedded. go install embeds none, so then it builds one.
func loadSite(cmd *cobra.Command) (*web.Site, error) {
	own, err := ownLessons(cmd)
	if err != nil {
		return nil, err
	}
	program, err := wasmbuild.Load(embedded, "built")
	if err != nil {
		builder := pageBuilder{module: mainModule(), cache: cacheFolder("page"), messages: cmd.ErrOrStderr(), compile: wasmbuild.Compile}
		if program, err = builder.program(cmd.Context()); err != nil {
			return nil, fmt.Errorf("cannot build the playground: %w", err)
		}
	}
	return web.NewSite(program, own...)
}

// cacheFolder is where slow work of one kind is kept between runs, or "" for a user with no cache folder.
func cacheFolder(kind string) string {
	folder, err := os.UserCacheDir()
	if err != nil {
		return ""
	}
	return filepath.Join(folder, "mimescope", kind)
}

// pageBuilder builds the page from the source that the command was built from.
type pageBuilder struct {
	module   debug.Module
	cache    string
	messages io.Writer
	compile  func(ctx context.Context, folder, pkg string) (wasmbuild.Program, error)
}

func (b pageBuilder) program(ctx context.Context) (wasmbuild.Program, error) {
	// Only a downloaded module has a checksum. A checkout can change, so its page is left to Go's own cache.
	downloaded, kept := b.module.Sum != "", ""
	if downloaded && b.cache != "" {
		kept = filepath.Join(b.cache, b.module.Version)
		if program, err := wasmbuild.Load(os.DirFS(kept), "."); err == nil {
			return program, nil
		}
	}
	if _, err := exec.LookPath("go"); err != nil {
		return wasmbuild.Program{}, errors.New("this binary does not hold it, and there is no go command on the PATH: " +
			"add Go, or use a binary from 'make build' or 'make dist'")
	}
	findSource := pick.If(downloaded, b.findDownload, findCheckout)
	source, err := findSource(ctx)
	if err != nil {
		return wasmbuild.Program{}, err
	}
	fmt.Fprintf(b.messages, "Building the playground with Go, from %s. The first time can take a minute.\n", source)
	program, err := b.compile(ctx, source, wasmbuild.App)
	if err != nil || kept == "" {
		return program, err
	}
	if err := keep(program, kept); err != nil {
		fmt.Fprintf(b.messages, "It cannot be kept, so it will be built again next time: %v\n", err)
	} else {
		fmt.Fprintf(b.messages, "It is kept in %s.\n", kept)
	}
	return program, nil
}

// findDownload looks in the module cache first, which needs neither the network nor the settings of the install.
func (b pageBuilder) findDownload(ctx context.Context) (string, error) {
	name := b.module.Path + "@" + b.module.Version
	modules, err := wasmbuild.Go(ctx, os.TempDir(), nil, "env", "GOMODCACHE")
	if err != nil {
		return "", err
	}
	if _, err := os.Stat(filepath.Join(modules, name, "go.mod")); err == nil {
		return filepath.Join(modules, name), nil
	}
	output, err := wasmbuild.Go(ctx, os.TempDir(), nil, "mod", "download", "-json", name)
	if err != nil {
		return "", err
	}
	var download struct{ Dir string }
	err = json.Unmarshal([]byte(output), &download)
	return download.Dir, err
}

// findCheckout tries the folder that this file was compiled in, which -trimpath hides, and then the current one.
func findCheckout(ctx context.Context) (string, error) {
	folders := []string{"."}
	if _, file, _, _ := runtime.Caller(0); filepath.IsAbs(file) {
		folders = []string{filepath.Dir(file), "."}
	}
	for _, folder := range folders {
		if root, err := wasmbuild.Go(ctx, folder, nil, "list", "-m", "-f", "{{if .Main}}{{.Dir}}{{end}}", wasmbuild.Module); err == nil && root != "" {
			return root, nil
		}
	}
	return "", errors.New("this binary does not hold it, and its source is not here: run it in a clone of mimescope, or build it with 'make build'")
}

// keep saves the program so that another process finds all of it or none.
func keep(program wasmbuild.Program, folder string) error {
	if err := os.MkdirAll(filepath.Dir(folder), 0o755); err != nil {
		return err
	}
	partial, err := os.MkdirTemp(filepath.Dir(folder), "partial-")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(partial) }()
	if err := errors.Join(program.Save(partial), os.RemoveAll(folder)); err != nil {
		return err
	}
	return os.Rename(partial, folder)
}
