package web

import (
	"bytes"
	"compress/gzip"
	"io"
	"path"
	"strconv"
	"strings"

	"github.com/andybalholm/brotli"
)

// encoding is a content coding, by its name in HTTP.
type encoding string

const (
	unencoded      encoding = "identity"
	gzipEncoding   encoding = "gzip"
	brotliEncoding encoding = "br"
)

const (
	// quickBrotli takes about as long as gzip, so a request can wait for it.
	quickBrotli = 5
	// widestWindow is the most that browsers decode, as a power of two.
	widestWindow = 24
)

// compresses reports whether a file's format leaves anything to gain.
func compresses(name string) bool { return path.Ext(name) != ".woff2" && path.Ext(name) != ".png" }

func packGzip(content []byte, level int) []byte {
	var packed bytes.Buffer
	w, _ := gzip.NewWriterLevel(&packed, level) // the levels are our constants
	return finish(w, content, &packed)
}

func packBrotli(content []byte, quality int) []byte {
	var packed bytes.Buffer
	window := 16
	for window < widestWindow && 1<<window < len(content) {
		window++
	}
	return finish(brotli.NewWriterOptions(&packed, brotli.WriterOptions{Quality: quality, LGWin: window}), content, &packed)
}

func finish(w io.WriteCloser, content []byte, packed *bytes.Buffer) []byte {
	_, _ = w.Write(content) // a bytes.Buffer never fails
	_ = w.Close()
	return packed.Bytes()
}

// chooseEncoding reads Accept-Encoding (RFC 9110, 12.5.3). Of equal weights it takes the coding that packs best.
func chooseEncoding(lines []string) encoding {
	weights := map[encoding]float64{}
	for item := range strings.SplitSeq(strings.ToLower(strings.Join(lines, ",")), ",") {
		name, parameter, _ := strings.Cut(item, ";")
		weight := 1.0
		if value, found := strings.CutPrefix(strings.TrimSpace(parameter), "q="); found {
			weight, _ = strconv.ParseFloat(value, 64) // an unreadable weight counts as a refusal
		}
		weights[encoding(strings.TrimPrefix(strings.TrimSpace(name), "x-"))] = weight
	}
	chosen, most := unencoded, 0.0
	for _, offered := range []encoding{brotliEncoding, gzipEncoding, unencoded} {
		weight, named := weights[offered]
		if !named {
			weight = weights["*"]
		}
		if weight > most {
			chosen, most = offered, weight
		}
	}
	return chosen
}
