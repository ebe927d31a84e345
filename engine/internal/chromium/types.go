package chromium

import (
	"strings"

	"github.com/mimescope/mimescope/engine/internal/browser"
	"github.com/mimescope/mimescope/engine/internal/edition"
	"github.com/mimescope/mimescope/internal/mediatype"
)

const (
	plainText   = "text/plain"
	octetStream = "application/octet-stream"
	svg         = "image/svg+xml"
)

func isBareXML(essence string) bool { return essence == "text/xml" || essence == "application/xml" }

func isFeed(essence string) bool {
	return essence == "application/rss+xml" || essence == "application/atom+xml"
}

// isChecked reports whether a document's label may be held against its body.
func isChecked(essence string) bool {
	return edition.IsUnknown(essence) || essence == plainText || essence == octetStream || isBareXML(essence) || browser.IsOffice(essence)
}

func isShownImage(essence string) bool {
	switch essence {
	case "image/apng", "image/avif", "image/bmp", "image/gif", "image/jpeg", "image/jpg", "image/jxl", "image/pjpeg", "image/png",
		"image/vnd.microsoft.icon", "image/webp", "image/x-icon", "image/x-png", "image/x-xbitmap", "multipart/x-mixed-replace":
		return true
	}
	return false
}

func isPlayed(essence string) bool {
	switch essence {
	case "application/ogg", "application/vnd.apple.mpegurl", "application/x-mpegurl",
		"audio/aac", "audio/flac", "audio/matroska", "audio/mp3", "audio/mp4", "audio/mpeg", "audio/mpegurl", "audio/ogg", "audio/wav",
		"audio/webm", "audio/x-m4a", "audio/x-matroska", "audio/x-mp3", "audio/x-mpegurl", "audio/x-wav",
		"video/3gpp", "video/matroska", "video/mp4", "video/ogg", "video/webm", "video/x-m4v", "video/x-matroska":
		return true
	}
	return false
}

// isShownJSON reports whether a type counts as JSON for the choice between showing and downloading.
func isShownJSON(essence string) bool {
	return strings.HasPrefix(essence, "application/") && mediatype.JSON.Has(essence)
}

func isShownText(essence string) bool {
	return strings.HasPrefix(essence, "text/") || isShownJSON(essence) || mediatype.JavaScript.Has(essence)
}

// isNeverLoaded reports whether a label is one that no script, style sheet, image or video is ever served with.
func isNeverLoaded(essence string) bool {
	return browser.IsNeverEmbedded(essence) || essence == "text/pdf"
}

// isEmbeddable reports whether a label lets a response from another site through unseen.
func isEmbeddable(essence string) bool {
	switch essence {
	case "text/css", svg, "application/dash+xml", "application/vnd.apple.mpegurl", "text/vtt":
		return true
	}
	return mediatype.AudioOrVideo.Has(essence)
}

// isPageOrData reports whether a label is one that private pages and data commonly have.
func isPageOrData(essence string) bool {
	return mediatype.HTML.Has(essence) || mediatype.XML.Has(essence) || mediatype.JSON.Has(essence) ||
		essence == "application/json+protobuf" || essence == plainText
}
