package ie

import (
	"fmt"

	"github.com/mimescope/mimescope/engine/internal/signature"
)

func row(key, name string, pattern signature.Pattern, essence string) signature.Row {
	return signature.Row{Key: key, Name: name, Pattern: pattern, Type: essence}
}

// textRow is the row for a signature that reads as text.
func textRow(key, text, essence string) signature.Row {
	return row(key, "`"+text+"`", signature.Exact(text), essence)
}

func noted(r signature.Row, note string) signature.Row {
	r.Note = note
	return r
}

// The rows that both accounts have. Most are shorter than the standards' rows with the same keys.
var (
	pdf        = textRow(signature.PDF.Key, "%PDF", "application/pdf")
	postScript = textRow(signature.PostScript.Key, "%!", "application/postscript")
	richText   = textRow("rtf", `{\rtf`, "text/richtext")
	sunAudio   = textRow("snd", ".snd", "audio/basic")
	program    = row("exe", "a Windows program's `MZ`", signature.Exact("MZ"), "application/x-msdownload")
	zip        = row(signature.ZIP.Key, "a ZIP file's `PK`", signature.Exact("PK"), "application/x-zip-compressed")
	gzip       = row(signature.Gzip.Key, signature.Gzip.Name, signature.Exact("\x1F\x8B"), "application/x-gzip-compressed")
	java       = row("java", "the Java class signature", signature.Exact("\xCA\xFE\xBA\xBE"), "application/java")
	mpegVideo  = row("mpeg-video", "an MPEG video header", signature.Exact("\x00\x00\x01\xB3"), "video/mpeg")
	mpegPack   = row("mpeg-pack", "an MPEG pack header", signature.Exact("\x00\x00\x01\xBA"), "video/mpeg")
	wave       = signature.WAVE.As("audio/wav")

	jpeg = noted(row(signature.JPEG.Key, signature.JPEG.Name, signature.Exact("\xFF\xD8"), "image/pjpeg"),
		"`image/pjpeg` is Internet Explorer's own name for JPEG.")
	png = noted(signature.PNG.As("image/x-png"), "`image/x-png` is Internet Explorer's own name for PNG.")
	bmp = noted(row(signature.BMP.Key, signature.BMP.Name, signature.Exact("BM").Then(signature.Anything(4), signature.Exact("\x00\x00\x00\x00")), "image/bmp"),
		"Bytes 6 to 9 must be zero as well.")
)

// gif is the row for the start of a GIF, in any case.
func gif(key, text string) signature.Row {
	return row(key, "`"+text+"`", signature.AnyCase(text), "image/gif")
}

// artRows match "JG", a version from 3 to 31, any byte, and a zero. No single mask gives that range.
func artRows() []signature.Row {
	var rows []signature.Row
	for _, versions := range [][2]byte{{3, 3}, {4, 7}, {8, 15}, {16, 31}} {
		least, most := versions[0], versions[1]
		pattern := signature.Exact("JG").Then(
			signature.Pattern{Bytes: string([]byte{least}), Mask: string([]byte{^(most - least)})},
			signature.Anything(1), signature.Exact("\x00"))
		rows = append(rows, noted(row(fmt.Sprintf("art-%d", least), fmt.Sprintf("an ART image's `JG`, up to version %d", most), pattern, "image/x-jg"),
			"Byte 2 may be 3 to 31, a range that four rows share between them, and byte 4 must be zero."))
	}
	return rows
}
