package whatwg

import (
	"github.com/mimescope/mimescope/engine/internal/signature"
	"github.com/mimescope/mimescope/engine/trace"
)

const (
	unknownAnchor      = "identifying-a-resource-with-an-unknown-mime-type"
	textOrBinaryAnchor = "sniffing-a-mislabeled-binary-resource"
)

// RulingShortBOM is told by each row for a byte order mark that needs four bytes of body.
var RulingShortBOM = trace.Ruling{ID: "E-2010-9", Text: "This row wants four bytes, though the mark is shorter, while the check " +
	"for Apache's labels takes fewer. We follow the text."}

var (
	scriptableTable = signature.NewTable("scriptable", "scriptable signature", section(unknownAnchor, "§7.1, step 1"),
		append(signature.HTMLOpeners(), signature.XML, signature.PDF)...)

	plainTable = signature.NewTable("plain", "text signature", section(unknownAnchor, "§7.1, step 2"),
		signature.PostScript,
		signature.UTF16BE.AtLeast(4).Ruled(RulingShortBOM),
		signature.UTF16LE.AtLeast(4).Ruled(RulingShortBOM),
		signature.UTF8.AtLeast(4).Ruled(RulingShortBOM))

	imageTable = signature.NewTable("image", "image signature", section("matching-an-image-type-pattern", "§6.1"),
		signature.Icon, signature.Cursor, signature.BMP, signature.GIF87, signature.GIF89, signature.WebP, signature.PNG, signature.JPEG)

	mediaTable = signature.NewTable("media", "audio or video signature", section("matching-an-audio-or-video-type-pattern", "§6.2"),
		signature.AIFF, signature.ID3, signature.Ogg, signature.MIDI, signature.AVI, signature.WAVE)

	fontTable = signature.NewTable("font", "font signature", section("matching-a-font-type-pattern", "§6.3"),
		signature.EOT, signature.TrueType, signature.OpenType, signature.Collection, signature.WOFF, signature.WOFF2)

	archiveTable = signature.NewTable("archive", "archive signature", section("matching-an-archive-type-pattern", "§6.4"),
		signature.Gzip, signature.ZIP, signature.RAR)

	bomTable = signature.NewTable("bom", "byte order mark", section(textOrBinaryAnchor, "§7.2, steps 2 and 3"),
		signature.UTF16BE, signature.UTF16LE, signature.UTF8)

	mp4  = signature.NewMP4("mp4", section("signature-for-mp4", "§6.2.1"))
	webm = signature.NewWebM("webm", section("signature-for-webm", "§6.2.2"))
	mp3  = signature.NewMP3("mp3", section("signature-for-mp3-without-id3", "§6.2.3"))
)
