package main

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"
)

func TestAnExportHoldsATeachersLessons(t *testing.T) {
	defer func(page fs.FS) { embedded = page }(embedded)
	embedded = fstest.MapFS{"built/app.wasm": {Data: []byte("wasm")}, "built/wasm_exec.js": {Data: []byte("runtime")}}
	const lesson = `{"version": 1, "title": "Our uploads", "parts": [{"cases": [{"link": "text=<html>", "outcome": "html"}]}]}`
	own, site := t.TempDir(), t.TempDir()
	if err := os.WriteFile(filepath.Join(own, "Week 2.lesson.json"), []byte(lesson), 0o644); err != nil {
		t.Fatal(err)
	}
	var said strings.Builder
	root := rootCommand()
	root.SetOut(&said)
	root.SetArgs([]string{"export", site, "--lessons", own})
	if err := root.ExecuteContext(t.Context()); err != nil || said.String() != "The site is in "+site+"\n" {
		t.Fatalf("it said %q (%v)", &said, err)
	}
	for _, want := range []struct{ file, holds string }{
		{"lessons/own/week-2/index.html", "Our uploads"},
		{"lessons/index.html", `href="own/week-2/"`},
		{"lessons/index.html", `href="why-browsers-sniff/"`},
		{"worker.js", `"lessons/own/week-2/"`},
		{".mimescope-export.json", `"lessons/own/week-2/index.html.br"`},
	} {
		if content, err := os.ReadFile(filepath.Join(site, want.file)); !strings.Contains(string(content), want.holds) {
			t.Errorf("%s lacks %s (%v)", want.file, want.holds, err)
		}
	}
}
