package facts

import (
	"bytes"
	"strings"

	"github.com/mimescope/mimescope/engine/internal/content"
	"github.com/mimescope/mimescope/engine/model"
	"github.com/mimescope/mimescope/internal/ascii"
	"github.com/mimescope/mimescope/internal/coding"
	"github.com/mimescope/mimescope/internal/filetype"
	"github.com/mimescope/mimescope/internal/pick"
)

// IsGzip reports whether a body starts as gzip does.
func IsGzip(body []byte) bool { return bytes.HasPrefix(body, []byte("\x1F\x8B\x08")) }

// Gunzipped is the case with as much of its body as can be unpacked. A case holds its body after decoding.
func Gunzipped(c model.Case) model.Case {
	body, err := coding.Decode(bytes.NewReader(c.Body), "gzip")
	c.Body, c.Size, c.BodyMissing = body, 0, len(body) == 0
	if len(body) > 0 && err != nil {
		c.Size = int64(len(body)) + 1
	}
	return c.Cut(model.MaxBody)
}

// unpack looks inside gzip bytes, unless they are meant as an archive.
func (f *Facts) unpack() {
	if !IsGzip(f.Case.Body) || f.isArchive() {
		return
	}
	for layers := min(f.AnnouncedGzips(), coding.Most); layers > 0 && !f.Case.Decompressed && IsGzip(f.Case.Body); layers-- {
		f.Case = Gunzipped(f.Case)
		f.Meant, f.Unseen = f.Case, f.Case.BodyMissing
	}
	if f.Packed = IsGzip(f.Case.Body); f.Packed {
		f.Meant = Gunzipped(f.Case)
	}
}

// AnnouncedGzips counts the layers of gzip that Content-Encoding names.
func (f *Facts) AnnouncedGzips() (layers int) {
	for _, h := range f.Given.Headers {
		if h.Is(model.ContentEncoding) {
			layers += strings.Count(ascii.Lower(h.Value), "gzip")
		}
	}
	return layers
}

// isArchive reports whether gzip bytes are themselves the file: nothing says that a browser is to use or show them.
func (f *Facts) isArchive() bool {
	name := DispositionOf(f.Case.Headers).FileName
	extension := pick.If(name != "", filetype.ExtensionOf(name), f.Extension())
	if !f.IsDocument() || content.FormatOfExtension(extension) != nil {
		return false
	}
	if format := content.FormatOfType(f.Declared); format != nil {
		return format.Essence == content.PlainText && extension != ""
	}
	return extension != "" || !f.DeclaresNoFormat()
}
