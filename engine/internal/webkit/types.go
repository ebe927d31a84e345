package webkit

import (
	"slices"
	"strings"

	"github.com/mimescope/mimescope/internal/mediatype"
)

const (
	html        = "text/html"
	plainText   = "text/plain"
	svg         = "image/svg+xml"
	octetStream = "application/octet-stream"
	stream      = "multipart/x-mixed-replace"
)

// The types of each kind of document, in Debian's build with GStreamer's base, good, bad and libav plugins.
var (
	imageTypes = strings.Fields(`image/apng image/avif image/bmp image/gif image/jpeg image/jpg image/png
		image/vnd.microsoft.icon image/webp image/x-icon image/x-xbitmap`)

	mediaTypes = strings.Fields(`application/ogg application/x-3gp audio/aac audio/flac audio/midi audio/mp1 audio/mp2
		audio/mp3 audio/mp4 audio/mpeg audio/ogg audio/opus audio/riff-midi audio/speex audio/vnd.wave audio/wav audio/webm
		audio/x-ac3 audio/x-aiff audio/x-alaw audio/x-dts audio/x-flac audio/x-m4a audio/x-mp3 audio/x-mpeg audio/x-mulaw
		audio/x-sbc audio/x-speex audio/x-vorbis+ogg audio/x-wav audio/x-wavpack video/3gpp video/flv video/mp4 video/mpeg
		video/ogg video/quicktime video/webm video/x-flv video/x-h263 video/x-m4v video/x-matroska video/x-msvideo`)

	xmlTypes = strings.Fields(`text/xml application/xml application/xhtml+xml application/vnd.wap.xhtml+xml
		application/rss+xml application/atom+xml image/svg+xml`)

	pdfTypes     = []string{"application/pdf", "text/pdf"}
	archiveTypes = []string{"multipart/related", "application/x-mimearchive"}

	// savedTextTypes are the text types that are meant for another program.
	savedTextTypes = strings.Fields(`text/calendar text/directory text/ldif text/qif text/rtf text/vcalendar text/vcard
		text/x-calendar text/x-csv text/x-qif text/x-vcalendar text/x-vcard text/x-vcf`)
)

func isJSON(essence string) bool {
	name, isSuffixed := strings.CutSuffix(essence, "+json")
	return essence == "application/json" || essence == "text/json" || isSuffixed && len(name) >= len("a/b") && strings.IndexByte(name, '/') > 0
}

func isShownAsText(essence string) bool {
	return mediatype.JavaScript.Has(essence) || isJSON(essence) || strings.HasPrefix(essence, "text/") && !slices.Contains(savedTextTypes, essence)
}

// extensions is the part of freedesktop.org's shared-mime-info 2.2 that mimescope holds: the common entries, and each
// one whose type makes a page or a script.
var extensions = map[string]string{
	"html": html, "htm": html, "xhtml": "application/xhtml+xml", "xht": "application/xhtml+xml", "svg": svg,
	"xml": "application/xml", "xsd": "application/xml", "xbl": "application/xml", "rng": "application/xml",
	"rss": "application/rss+xml", "atom": "application/atom+xml",
	"js": "application/javascript", "mjs": "application/javascript", "jsm": "application/javascript", "es": "application/ecmascript",
	"json": "application/json", "txt": plainText, "css": "text/css", "csv": "text/csv", "md": "text/markdown", "vtt": "text/vtt",
	"pdf": "application/pdf", "png": "image/png", "jpg": "image/jpeg", "jpeg": "image/jpeg", "gif": "image/gif", "webp": "image/webp",
	"avif": "image/avif", "bmp": "image/bmp", "ico": "image/vnd.microsoft.icon", "mp3": "audio/mpeg", "mp4": "video/mp4",
	"webm": "video/webm", "flac": "audio/flac", "wav": "audio/x-wav", "zip": "application/zip",
}
