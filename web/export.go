package web

import (
	"cmp"
	"compress/gzip"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

const (
	// inventoryName is the file by which an export knows a folder, and the files in it, as its own.
	inventoryName    = ".mimescope-export.json"
	inventoryVersion = 1
)

type inventory struct {
	Version int      `json:"version"`
	Files   []string `json:"files"`
}

// Export writes the site into a folder that is new, empty, or an earlier export, with a .br and a .gz copy of each
// file that compresses. It replaces and removes only files that an export wrote. For cacheFolder, see Tighten.
func (s *Site) Export(ctx context.Context, folder, cacheFolder string) error {
	names := s.exportedNames()
	earlier, err := earlierExport(folder, names)
	if err != nil {
		return err
	}
	if err := os.MkdirAll(folder, 0o755); err != nil {
		return err
	}
	root, err := os.OpenRoot(folder)
	if err != nil {
		return err
	}
	defer func() { _ = root.Close() }()
	// With both lists on record, an export that is cut short can be run again.
	if err := writeInventory(root, slices.Concat(earlier, names)); err != nil {
		return err
	}
	if err := s.Tighten(ctx, cacheFolder); err != nil {
		return err
	}
	for _, name := range names {
		if err := replaceFile(root, name, s.exported(name)); err != nil {
			return err
		}
	}
	for _, name := range earlier {
		if !slices.Contains(names, name) {
			if err := removeFile(root, name); err != nil {
				return err
			}
		}
	}
	return writeInventory(root, names)
}

// exportedNames is in the order of writing, so that a folder being served never holds a file whose needs are missing.
func (s *Site) exportedNames() []string {
	turn := func(name string) int {
		switch {
		case strings.HasPrefix(name, assetFolder):
			return 0
		case name == workerName:
			return 2
		}
		return 1
	}
	var names []string
	for _, name := range slices.SortedFunc(maps.Keys(s.files), func(a, b string) int { return cmp.Or(turn(a)-turn(b), cmp.Compare(a, b)) }) {
		if names = append(names, name); compresses(name) {
			names = append(names, name+".br", name+".gz")
		}
	}
	return names
}

func (s *Site) exported(name string) []byte {
	if plain, found := strings.CutSuffix(name, ".br"); found {
		return *s.files[plain].tightest.Load()
	}
	if plain, found := strings.CutSuffix(name, ".gz"); found {
		return packGzip(s.files[plain].content, gzip.BestCompression)
	}
	return s.files[name].content
}

// earlierExport lists the files that an export wrote into the folder. It fails if writing names would harm any other.
func earlierExport(folder string, names []string) ([]string, error) {
	entries, err := os.ReadDir(folder)
	if errors.Is(err, fs.ErrNotExist) || (err == nil && len(entries) == 0) {
		return nil, nil
	} else if failed, ok := errors.AsType[*fs.PathError](err); ok {
		return nil, fmt.Errorf("cannot export into %s: %w", folder, failed.Err)
	}
	var earlier inventory
	data, err := os.ReadFile(filepath.Join(folder, inventoryName))
	if err != nil || json.Unmarshal(data, &earlier) != nil || earlier.Version < 1 {
		return nil, fmt.Errorf("%s is not empty and is not an earlier export, so nothing was written: choose a new or empty folder", folder)
	}
	if earlier.Version > inventoryVersion {
		return nil, fmt.Errorf("%s was exported by a newer mimescope, so nothing was written: use that one, or another folder", folder)
	}
	for _, name := range names {
		if _, err := os.Lstat(filepath.Join(folder, name)); err == nil && !slices.Contains(earlier.Files, name) {
			return nil, fmt.Errorf("%s is in the way and no export wrote it, so nothing was written: move it", filepath.Join(folder, name))
		}
	}
	return earlier.Files, nil
}

func writeInventory(root *os.Root, names []string) error {
	data, _ := json.MarshalIndent(inventory{inventoryVersion, slices.Compact(slices.Sorted(slices.Values(names)))}, "", " ")
	return replaceFile(root, inventoryName, append(data, '\n'))
}

// replaceFile lets a reader see the old content or the new, and never a part.
func replaceFile(root *os.Root, name string, content []byte) error {
	const draft = ".mimescope-export.tmp"
	if err := root.MkdirAll(path.Dir(name), 0o755); err != nil {
		return err
	}
	if err := root.WriteFile(draft, content, 0o644); err != nil {
		return err
	}
	return root.Rename(draft, name)
}

// removeFile also removes the folders that it leaves empty.
func removeFile(root *os.Root, name string) error {
	if err := root.Remove(name); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	for folder := path.Dir(name); folder != "." && root.Remove(folder) == nil; {
		folder = path.Dir(folder)
	}
	return nil
}
