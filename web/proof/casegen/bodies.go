package casegen

import (
	"embed"
	"io/fs"
	"strings"

	"github.com/mimescope/mimescope/engine/model"
	"github.com/mimescope/mimescope/internal/lists"
	"github.com/mimescope/mimescope/web/repro"
)

// samples are small valid files, each named after the context that can use it.
//
//go:embed samples
var samples embed.FS

// Samples returns valid bodies for a subresource: under a fitting type, each is used by every browser that has the context.
func Samples(context model.Context) []string {
	switch context {
	case model.ContextScript:
		return lists.Map(scriptStarts, func(start string) string { return start + repro.ScriptMarker })
	case model.ContextModule:
		return []string{repro.ScriptMarker, "export {};" + repro.ScriptMarker}
	case model.ContextWorker, model.ContextModuleWorker, model.ContextImportScripts:
		return []string{repro.WorkerMarker}
	case model.ContextServiceWorker:
		return []string{"0"}
	case model.ContextJSONModule:
		return []string{`{"a":1}`}
	case model.ContextCSSModule:
		return []string{repro.StyleMarker}
	case model.ContextStyle:
		return lists.Map(styleStarts, func(start string) string { return start + repro.StyleMarker })
	}
	names, _ := fs.Glob(samples, "samples/"+string(context)+".*") // The pattern is well formed.
	return lists.Map(names, func(name string) string {
		body, _ := samples.ReadFile(name) // It was just listed.
		return string(body)
	})
}

// Some valid scripts and sheets start like HTML, XML, JSON or an image, which opaque response blocking looks for.
var (
	scriptStarts = []string{
		"", "", "", "", " \n", "\xef\xbb\xbf", "/*\x00*/", "<!-- x\n", "<!-- x --> <html>\n", "<!--\n-->\n", "{}\n", "[1];",
		`"a";`, "{a:1}\n", "GIF89a=1;", "BM=1;", "ID3=1;", "OggS=1;",
	}
	styleStarts = []string{
		"", "", "", "", " \n", "\xef\xbb\xbf", "/*\x00*/", "<!-- -->", "<html>{}", "<?xml {}", `{"a":1}`, ")]}'\n{}", "{}&& {}",
		"for(;;);{}", "GIF89a{}", "%PDF-{}", "ID3{}",
	}
)

// script runs in HTML and in XML alike.
const script = `<script xmlns="http://www.w3.org/1999/xhtml">` + repro.ScriptMarker + `</script>`

func (d dice) documentBody() []byte {
	var body string
	switch roll := d.IntN(100); {
	case roll < 2:
		return nil
	case roll < 14:
		body = script
	case roll < 48:
		body = d.markup()
	case roll < 78:
		body = d.signature()
	case roll < 86:
		body = d.pick(Samples(model.Context(d.pick("image", "image", "media", "media", "font")))...)
	default:
		body = d.text()
	}
	for d.chance(25) {
		body = d.mutateBody(body)
	}
	return []byte(body)
}

func (d dice) markup() string {
	start := d.pick(d.pick(tags...), d.pick(tags...), d.pick(xmlStarts...))
	if d.chance(35) {
		start = d.recase(start)
	}
	if !strings.HasSuffix(start, ">") {
		start += d.pick(">", ">", ">", " ", " ", "", "x", "/", "\t", "\n", "\f", "\r", "\x00")
	}
	if d.chance(30) {
		start = d.blanks() + start
	}
	return start + d.pick(script, script, script, "")
}

func (d dice) signature() string {
	start := d.pick(signatures...)
	if d.chance(20) {
		start = d.mp4Box()
	}
	return start + d.pick("", script, script, " plain words", strings.Repeat("\x00", 40), strings.Repeat("a", 600))
}

// mp4Box is a file type box, whose declared size may be wrong.
func (d dice) mp4Box() string {
	box := "ftyp" + d.pick(brands...) + "\x00\x00\x00\x00"
	for d.chance(50) {
		box += d.pick(brands...)
	}
	size := 4 + len(box)
	if d.chance(25) {
		size = d.IntN(48)
	}
	return string([]byte{0, 0, 0, byte(size)}) + box
}

// text may have one unusual byte, most often at the edge of a window.
func (d dice) text() string {
	if d.chance(25) {
		return d.pick("plain words", `{"a":1}`, "a,b\n1,2\n", "x", "caf\xc3\xa9", "words "+script)
	}
	return strings.Repeat("a", d.offset()) + d.oddByte() + d.pick("", "a", script)
}

// windows are the numbers of bytes that the standard or a browser looks at.
var windows = []int{256, 300, 512, 512, 512, 1024, 1024, 1024, 1445}

// offset is a small one, or one near the end of a window.
func (d dice) offset() int {
	switch edge := windows[d.IntN(len(windows))]; d.IntN(4) {
	case 0:
		return d.IntN(12)
	case 1:
		return edge - d.IntN(16)
	default:
		return edge - 2 + d.IntN(4)
	}
}

func (d dice) oddByte() string {
	if d.chance(20) {
		return d.pick("\x7f", "\x80", "\xff", "\x1b", "\x00")
	}
	return string([]byte{byte(d.IntN(0x20))})
}

func (d dice) blanks() string {
	blank := d.pick(" ", " ", "\n", "\t", "\r", "\f", "\v", "\xa0")
	if d.chance(35) {
		return strings.Repeat(blank, d.offset())
	}
	return blank + d.pick("", " ", "\r\n", "\t\f")
}

func (d dice) mutateBody(body string) string {
	switch d.IntN(8) {
	case 0:
		return body[:d.IntN(min(len(body), 24)+1)]
	case 1, 2:
		if body == "" {
			return body
		}
		flipped := []byte(body)
		flipped[d.IntN(min(len(body), 16))] ^= 1 << d.IntN(8)
		return string(flipped)
	case 3:
		return d.blanks() + body
	case 4:
		return d.pick(byteOrderMarks...) + body
	case 5:
		return d.insert(body, d.oddByte())
	case 6:
		return body + strings.Repeat(" ", max(d.offset()-len(body), 0)) + d.oddByte()
	default:
		return d.pick(d.pick(signatures...), d.pick(tags...)+">") + body
	}
}
