package chromium

import (
	"strings"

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
	return edition.IsUnknown(essence) || essence == plainText || essence == octetStream || isBareXML(essence) || isOffice(essence)
}

const (
	openXML         = "application/vnd.openxmlformats-officedocument."
	openXMLDocument = openXML + "wordprocessingml.document"
	openXMLSheet    = openXML + "spreadsheetml.sheet"
	openXMLSlides   = openXML + "presentationml.presentation"
)

func isOffice(essence string) bool {
	switch essence {
	case "application/msword", "application/vnd.msword", "application/vnd.ms-word", "application/vnd.ms-word.document.12",
		"application/vnd.ms-word.document.macroenabled.12", openXMLDocument,
		"application/msexcel", "application/vnd.ms-excel", "application/vnd.ms-excel.sheet.macroenabled.12", openXMLSheet,
		"application/mspowerpoint", "application/vnd.ms-powerpoint", "application/vnd.ms-powerpoint.presentation.macroenabled.12",
		openXMLSlides:
		return true
	}
	return false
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

// isTextForOthers reports whether a type is text that is meant for another program, such as a spreadsheet or a calendar.
func isTextForOthers(essence string) bool {
	switch essence {
	case "text/calendar", "text/vcalendar", "text/x-calendar", "text/x-vcalendar",
		"text/directory", "text/ldif", "text/vcard", "text/x-ms-contact", "text/x-vcard", "text/x-vcf",
		"text/comma-separated-values", "text/csv", "text/tab-separated-values", "text/tsv", "text/x-csv",
		"text/ofx", "text/qif", "text/x-qif", "text/x-ms-iqy", "text/x-ms-odc", "text/x-ms-rqy",
		"text/rtf", "text/vnd.sun.j2me.app-descriptor":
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
	switch essence {
	case "application/gzip", "application/x-gzip", "application/zip", "application/pdf", "text/pdf", "text/csv", "text/event-stream",
		"application/x-protobuf", "application/x-protobuffer", "multipart/byteranges", "multipart/signed",
		"application/msword-template", openXML + "wordprocessingml.template", openXML + "spreadsheetml.template",
		openXML + "presentationml.template", "application/vnd.ces-quickpoint", "application/vnd.ces-quicksheet",
		"application/vnd.ces-quickword", "application/vnd.presentation-openxml", "application/vnd.presentation-openxmlm",
		"application/vnd.spreadsheet-openxml", "application/vnd.wordprocessing-openxml":
		return true
	}
	return isOffice(essence)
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
