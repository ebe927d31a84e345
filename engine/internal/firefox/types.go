package firefox

import (
	"strings"

	"github.com/mimescope/mimescope/engine/internal/browser"
	"github.com/mimescope/mimescope/internal/mediatype"
)

const (
	plainText   = "text/plain"
	octetStream = "application/octet-stream"
	svg         = "image/svg+xml"
	pdf         = "application/pdf"
	// unknownType is Firefox's own name for a missing type. A server may send it too.
	unknownType = "application/x-unknown-content-type"
	// stream is the type of a response whose parts replace each other, each with headers of its own.
	stream = "multipart/x-mixed-replace"
)

func isUnknown(essence string) bool { return essence == "" || essence == unknownType }

func isXMLDocument(essence string) bool {
	switch essence {
	case "text/xml", "application/xml", "application/xhtml+xml", "application/vnd.wap.xhtml+xml",
		"application/mathml+xml", "application/rdf+xml", svg:
		return true
	}
	return false
}

func isRasterImage(essence string) bool {
	switch essence {
	case "image/apng", "image/avif", "image/bmp", "image/gif", "image/icon", "image/jpeg", "image/jpg", "image/pjpeg",
		"image/png", "image/vnd.microsoft.icon", "image/webp", "image/x-icon", "image/x-ms-bmp", "image/x-png":
		return true
	}
	return false
}

// opensInPlayer leaves out WAVE, which Firefox plays only in an element.
func opensInPlayer(essence string) bool {
	switch essence {
	case "application/ogg", "application/x-flac", "audio/aac", "audio/aacp", "audio/flac", "audio/matroska", "audio/mp3",
		"audio/mp4", "audio/mpeg", "audio/ogg", "audio/webm", "audio/x-aac", "audio/x-flac", "audio/x-m4a",
		"audio/x-matroska", "video/matroska", "video/mp4", "video/quicktime", "video/webm", "video/x-m4v", "video/x-matroska":
		return true
	}
	return false
}

func isWave(essence string) bool {
	return essence == "audio/wav" || essence == "audio/wave" || essence == "audio/x-wav" || essence == "audio/x-pn-wav"
}

func isShownAsText(essence string) bool {
	if browser.IsTextForOthers(essence) || essence == "text/xsl" {
		return false
	}
	return strings.HasPrefix(essence, "text/") || essence == "application/json" || mediatype.JavaScript.Has(essence)
}

// isEmbeddable reports whether opaque response blocking lets a label through unseen.
func isEmbeddable(essence string) bool {
	switch essence {
	case "text/css", svg, "text/vtt", "application/dash+xml", "application/vnd.apple.mpegurl", "audio/mpegurl",
		"audio/mpeg", "audio/aac", "audio/aacp", stream:
		return true
	}
	return mediatype.JavaScript.Has(essence)
}

func isPageOrData(essence string) bool {
	return mediatype.HTML.Has(essence) || mediatype.XML.Has(essence) || mediatype.JSON.Has(essence)
}

func isImageOrMedia(essence string) bool {
	return mediatype.Image.Has(essence) || strings.HasPrefix(essence, "audio/") || strings.HasPrefix(essence, "video/")
}
