package har

import (
	"encoding/json"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"

	"github.com/mimescope/mimescope/engine/model"
	"github.com/mimescope/mimescope/internal/ascii"
	"github.com/mimescope/mimescope/internal/coding"
	"github.com/mimescope/mimescope/internal/paste/entry"
	"github.com/mimescope/mimescope/internal/paste/notation"
	"github.com/mimescope/mimescope/internal/paste/scan"
	"github.com/mimescope/mimescope/internal/phrase"
	"github.com/mimescope/mimescope/internal/pick"
)

// harContent is a response's body, as far as the recorder kept it.
type harContent struct {
	Size     harNumber `json:"size"`
	Text     string    `json:"text"`
	Encoding string    `json:"encoding"`
	// MIMEType is what the browser concluded, not what the server said, so it never stands in for the header.
	MIMEType harText `json:"mimeType"`
	// Compression is the number of bytes that a content coding saved.
	Compression json.RawMessage `json:"compression"`
	// File names a file beside the HAR in which Playwright put the body.
	File harText `json:"_file"`
}

func (c harContent) giveBody(e *entry.Draft, bodies *archive) {
	switch {
	case c.Text == "" && c.File != "" && bodies != nil:
		if start, size, err := bodies.body(string(c.File)); err != nil {
			e.LackBody("The file " + phrase.Code(string(c.File)) + " with the body cannot be read (" + err.Error() + ")")
		} else if size > int64(len(start)) {
			e.SetBody(start, size)
		} else if c.Text = string(start); utf8.Valid(start) { // Playwright saves text as the browser decoded it
			c.giveText(e)
		} else {
			c.giveBytes(e, start)
		}
	case c.Text == "" && c.File != "":
		e.LackBody("The body is not in the HAR but beside it, in the file " + phrase.Code(string(c.File)))
	case c.Text == "":
		e.LackBody("The HAR does not hold the body")
	case c.Encoding == "base64":
		if body, err := notation.DecodeBase64(scan.Of(c.Text)); err == nil {
			c.giveBytes(e, body)
		} else {
			e.LackBody("The body's base64 is broken in the HAR (" + err.Error() + ")")
		}
	case c.Encoding == "", ascii.EqualFold(c.Encoding, "utf-8"), ascii.EqualFold(c.Encoding, "utf8"):
		c.giveText(e)
	default:
		e.LackBody("The HAR stores the body as " + phrase.Code(c.Encoding) + ", which is neither text nor base64")
	}
}

// decodings are the ways in which recorders turn bytes into text. Each undoes one, or returns nil if it cannot.
var decodings = []struct {
	name string
	undo func(text string) []byte
}{
	{"UTF-8 with a byte order mark", func(text string) []byte { return []byte(scan.ByteOrderMark + text) }},
	{"one byte for each character", func(text string) []byte {
		var body []byte
		for _, r := range text {
			b, ok := charmap.Windows1252.EncodeRune(r)
			if !ok && r > 0xFF {
				return nil
			}
			body = append(body, pick.If(ok, b, byte(r)))
		}
		return body
	}},
	{"UTF-16 with a byte order mark", func(text string) []byte {
		body, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().Bytes([]byte(text))
		return body
	}},
}

// giveText gives a body that was stored as text. A lost byte order mark changes the verdict, so where the stated
// size shows how the bytes were decoded, that is undone.
func (c harContent) giveText(e *entry.Draft) {
	if stated := int64(c.Size); stated > 0 && stated != int64(len(c.Text)) && !c.mayCountPackedBytes(e.Case.Headers, len(c.Text)) {
		for _, decoding := range decodings {
			if body := decoding.undo(c.Text); int64(len(body)) == stated {
				e.Caveat(entry.CaveatBodyChanged, "The HAR holds the body as decoded text. It is taken to have been %s, "+
					"which gives the stated size of %s.", decoding.name, phrase.Count(stated, "byte"))
				e.SetBody(body, 0)
				return
			}
		}
		// Kept as U+FFFD, the lost bytes would make the body pass for UTF-8.
		if stated < int64(len(c.Text)) && strings.Contains(c.Text, "\uFFFD") {
			e.Caveat(entry.CaveatBodyChanged, "The HAR holds the body as text, and lost the bytes that were not UTF-8. The byte `BF` "+
				"stands in for each, so an image or another binary file may not be recognised.")
			e.SetBody([]byte(strings.ReplaceAll(c.Text, "\uFFFD", "\xBF")), 0)
			return
		}
	}
	c.giveBytes(e, []byte(c.Text))
}

// mayCountPackedBytes reports whether the size can be that of the compressed body, as Firefox and mitmproxy write it.
func (c harContent) mayCountPackedBytes(headers model.Headers, held int) bool {
	var saved int64
	isStated := json.Unmarshal(c.Compression, &saved) == nil
	length, _ := entry.ContentLength(headers)
	return headers.Has(model.ContentEncoding) && (!isStated || length == int64(c.Size) || int64(c.Size)+saved == int64(held))
}

func (c harContent) giveBytes(e *entry.Draft, body []byte) {
	stated, size := int64(c.Size), int64(len(body))
	length, hasLength := entry.ContentLength(e.Case.Headers)
	// Browsers store the body unpacked, but some proxies store it as it was sent.
	if coding.IsGzip(body) && (!hasLength || length == size) {
		if err := e.Unpack(body, 0, coding.Of(e.Case.Headers, model.ContentEncoding)); err != nil {
			e.LackBody("The body cannot be unpacked (" + err.Error() + ")")
		}
		return
	}
	e.Case.Decompressed = coding.IsGzip(body) && e.Case.Headers.Has(model.ContentEncoding)
	const firefoxKeeps = 1 << 20
	switch {
	case stated == size, stated > size && firefoxKeeps-4 <= size && size <= firefoxKeeps:
	case stated == 0 && length != size:
		e.Remark("The HAR gives no size, so nothing confirms that these are the bytes that were sent.")
	case stated == 0, c.mayCountPackedBytes(e.Case.Headers, len(body)):
		stated = 0
	default:
		e.Caveat(entry.CaveatBodyChanged, "The body had %s, but the HAR holds %s, so these are not exactly the bytes that were sent.",
			phrase.Count(stated, "byte"), phrase.Thousands(size))
	}
	e.SetBody(body, stated)
}
