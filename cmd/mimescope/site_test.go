package main

import (
	"context"
	"io"
	"os"
	"path/filepath"
	"runtime/debug"
	"strings"
	"testing"

	"github.com/mimescope/mimescope/internal/wasmbuild"
)

// countingBuilder builds a stand-in for the page, and notes each folder that it is asked to build in.
func countingBuilder(t *testing.T, module debug.Module, folders *[]string) pageBuilder {
	return pageBuilder{module: module, cache: t.TempDir(), messages: io.Discard,
		compile: func(_ context.Context, folder, _ string) (wasmbuild.Program, error) {
			*folders = append(*folders, folder)
			return wasmbuild.Program{Wasm: []byte(folder), Runtime: []byte("runtime")}, nil
		},
	}
}

func TestAnInstalledCommandBuildsThePageOnceForEachVersion(t *testing.T) {
	modules := t.TempDir()
	t.Setenv("GOMODCACHE", modules)
	t.Setenv("GOPROXY", "off")
	var folders []string
	var messages strings.Builder
	b := countingBuilder(t, debug.Module{Path: wasmbuild.Module, Sum: "h1:"}, &folders)
	b.messages = &messages
	for _, b.module.Version = range []string{"v1.0.0", "v1.0.0", "v1.0.1", "v1.0.0"} {
		source := filepath.Join(modules, wasmbuild.Module+"@"+b.module.Version)
		if err := os.MkdirAll(source, 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(filepath.Join(source, "go.mod"), nil, 0o644); err != nil {
			t.Fatal(err)
		}
		if program, err := b.program(t.Context()); err != nil || string(program.Wasm) != source {
			t.Fatalf("%s: got the page of %q, %v", b.module.Version, program.Wasm, err)
		}
	}
	if len(folders) != 2 || strings.Count(messages.String(), "Building the playground") != 2 {
		t.Errorf("it built in %q, and said:\n%s", folders, &messages)
	}
}

func TestACheckoutIsBuiltAsItIsNow(t *testing.T) {
	var folders []string
	b := countingBuilder(t, debug.Module{Path: wasmbuild.Module, Version: "v1.0.0+dirty"}, &folders)
	for range 2 {
		if _, err := b.program(t.Context()); err != nil {
			t.Fatal(err)
		}
	}
	if _, err := os.Stat(filepath.Join(folders[0], "app", "main.go")); err != nil || len(folders) != 2 {
		t.Errorf("it built in %q: %v", folders, err)
	}
	t.Setenv("PATH", "")
	if _, err := b.program(t.Context()); err == nil || !strings.Contains(err.Error(), "no go command") {
		t.Errorf("without Go: %v", err)
	}
}
