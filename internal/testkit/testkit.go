// Package testkit is what the tests of several packages share.
package testkit

import (
	"bufio"
	"compress/gzip"
	"encoding/json"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// Suite returns the path of a file among other people's test data, which is not part of this project.
// It skips the test unless MIMESCOPE_SUITES names the folder that holds that data.
func Suite(t testing.TB, name string) string {
	t.Helper()
	folder := os.Getenv("MIMESCOPE_SUITES")
	if folder == "" {
		t.Skipf("SKIPPED: set MIMESCOPE_SUITES to the folder that holds %s", name)
	}
	return filepath.Join(folder, name)
}

// Lines returns the lines of a file, which is unpacked if its name ends in .gz.
func Lines(t testing.TB, path string) [][]byte {
	t.Helper()
	file, err := os.Open(path)
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = file.Close() }()
	var reader io.Reader = file
	if strings.HasSuffix(path, ".gz") {
		if reader, err = gzip.NewReader(file); err != nil {
			t.Fatal(err)
		}
	}
	var lines [][]byte
	scanner := bufio.NewScanner(reader)
	scanner.Buffer(nil, 16<<20)
	for scanner.Scan() {
		lines = append(lines, []byte(scanner.Text()))
	}
	if err := scanner.Err(); err != nil || len(lines) == 0 {
		t.Fatalf("%s: read %d lines: %v", path, len(lines), err)
	}
	return lines
}

// Decode reads JSON, or ends the test.
func Decode[T any](t testing.TB, data []byte) T {
	t.Helper()
	var value T
	if err := json.Unmarshal(data, &value); err != nil {
		t.Fatalf("%.200s: %v", data, err)
	}
	return value
}

// WPT returns the cases of a web-platform-tests file, without the bare strings that serve there as comments.
// It fails unless there are count of them.
func WPT[T any](t testing.TB, name string, count int) []T {
	t.Helper()
	data, err := os.ReadFile(Suite(t, filepath.Join("wpt", name)))
	if err != nil {
		t.Fatal(err)
	}
	var cases []T
	for _, item := range Decode[[]json.RawMessage](t, data) {
		if item[0] != '"' {
			cases = append(cases, Decode[T](t, item))
		}
	}
	if len(cases) != count {
		t.Fatalf("%s has %d cases, want %d", name, len(cases), count)
	}
	return cases
}
