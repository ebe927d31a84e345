package web

import (
	"bytes"
	"cmp"
	"context"
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/andybalholm/brotli"
)

const (
	// worthKeeping is the size from which the best brotli takes long enough to be kept on disk.
	worthKeeping = 1 << 20
	// keptCopies bounds the cache folder, to which each new build adds a copy.
	keptCopies = 4
)

// Tighten compresses every file with the best brotli, which takes many seconds for the wasm. The site may be served
// meanwhile, and sends each copy from the moment it is made. Large copies are kept in cacheFolder, unless that is "".
func (s *Site) Tighten(ctx context.Context, cacheFolder string) error {
	largestFirst := slices.SortedFunc(maps.Keys(s.files), func(a, b string) int {
		return cmp.Compare(len(s.files[b].content), len(s.files[a].content))
	})
	for _, name := range largestFirst {
		if err := ctx.Err(); err != nil {
			return err
		}
		if f := s.files[name]; compresses(name) && f.tightest.Load() == nil {
			f.tightest.Store(new(bestBrotli(f, cacheFolder)))
		}
	}
	return nil
}

// bestBrotli does without the cache wherever that cannot be read or written: only time is lost.
func bestBrotli(f *file, cacheFolder string) []byte {
	if cacheFolder == "" || len(f.content) < worthKeeping {
		return packBrotli(f.content, brotli.BestCompression)
	}
	kept := filepath.Join(cacheFolder, f.digest+".br")
	if packed, err := os.ReadFile(kept); err == nil && unpacksTo(packed, f.content) {
		return packed
	}
	packed := packBrotli(f.content, brotli.BestCompression)
	if os.MkdirAll(cacheFolder, 0o755) == nil && os.WriteFile(kept, packed, 0o644) == nil {
		dropOldCopies(cacheFolder)
	}
	return packed
}

func unpacksTo(packed, content []byte) bool {
	unpacked, err := io.ReadAll(io.LimitReader(brotli.NewReader(bytes.NewReader(packed)), int64(len(content))+1))
	return err == nil && bytes.Equal(unpacked, content)
}

func dropOldCopies(folder string) {
	entries, _ := os.ReadDir(folder)
	written := map[string]time.Time{}
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil && filepath.Ext(entry.Name()) == ".br" {
			written[entry.Name()] = info.ModTime()
		}
	}
	newestFirst := slices.SortedFunc(maps.Keys(written), func(a, b string) int { return written[b].Compare(written[a]) })
	for _, name := range newestFirst[min(keptCopies, len(newestFirst)):] {
		_ = os.Remove(filepath.Join(folder, name))
	}
}
