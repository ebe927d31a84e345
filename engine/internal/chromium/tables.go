package chromium

import (
	"github.com/mimescope/mimescope/engine/internal/rules"
	"github.com/mimescope/mimescope/engine/internal/signature"
)

// blanks is what Chromium skips ahead of a tag: the standard's whitespace, and the vertical tab.
var blanks = signature.NewByteSet("\t\n\v\f\r ")

// The tags that both sniffers for HTML know. `<b` also stands for `<body` and `<br`.
var tags = []string{
	"<!doctype html", "<script", "<html", "<head", "<iframe", "<h1", "<div", "<font", "<table", "<a", "<style", "<title", "<b", "<p",
}

func markupTable() *signature.Table {
	xml := signature.XML
	xml.Skip = blanks
	rows := []signature.Row{xml}
	for _, tag := range append([]string{"<!--"}, tags...) {
		row := signature.Opener(tag)
		row.Skip, row.Note = blanks, "Any byte may come next."
		row.Departure = "The standard wants a space or `>` next, reads 1,445 bytes where Chromium reads 512, and skips no vertical tab."
		rows = append(rows, row)
	}
	return signature.NewTable("scriptable", "markup signature", snifferSource, rows...)
}

var (
	webm = signature.Row{
		Key: "webm", Name: "the signature of WebM and Matroska", Pattern: signature.Exact(signature.EBMLMagic), Type: "video/webm",
		Departure: "The standard goes on to look for the word `webm`. For Chromium these four bytes are enough.",
	}
	mp4 = signature.Row{
		Key: "mp4", Name: "an MP4 file's `ftyp` box", Pattern: signature.Anything(4).Then(signature.Exact("ftyp")), Type: "video/mp4",
		Departure: "The standard also checks the box's size and brands.",
	}
	mp3 = signature.Row{
		Key: "mp3", Name: "the 11 set bits of an MP3 frame", Pattern: signature.Pattern{Bytes: "\xFF\xE0", Mask: "\xFF\xE0"}, Type: "audio/mpeg",
		Departure: "The standard also wants a second frame.",
	}
	quickTime = signature.ExtraPattern("quicktime", "a QuickTime file's `moov` box", signature.Anything(4).Then(signature.Exact("moov")), "video/quicktime")
	flac      = signature.Extra("flac", "the FLAC signature", "fLaC", "audio/flac")
	wave      = signature.WAVE.As("audio/wav")
)

// fileTable is the signatures that a document can be recognized by, other than markup. Some rows only pick the type of a
// download, which no page can see, and so were never observed.
var fileTable = rules.Once(func() *signature.Table {
	return signature.NewTable("file", "file signature", snifferSource,
		signature.PDF, signature.PostScript,
		signature.GIF87, signature.GIF89, signature.PNG, signature.JPEG, signature.BMP,
		signature.Extra("shebang", "a shell script's `#!`", "#!", plainText),
		signature.Extra("postscript-short", "`%!`", "%!", plainText),
		signature.Extra("mail", "a mailbox's `From`", "From", plainText),
		signature.Extra("mail-quoted", "a mailbox's `>From`", ">From", plainText),
		signature.Gzip.NeverObserved(),
		// The signature starts with a full stop, which Chromium's table reads as "any byte".
		signature.ExtraPattern("realaudio", "any byte and RealAudio's `RMF`", signature.Anything(1).Then(signature.Exact("RMF")), "audio/x-pn-realaudio"),
		signature.Extra("asf", "the Windows Media signature", "\x30\x26\xB2\x75\x8E\x66\xCF\x11\xA6\xD9\x00\xAA\x00\x62\xCE\x6C", "video/x-ms-asf").NeverObserved(),
		signature.Extra("tiff-spaced", "the TIFF signature `I I`", "I I", "image/tiff"),
		signature.Extra("tiff-le", "the TIFF signature `II*`", "II*", "image/tiff"),
		signature.Extra("tiff-be", "the big-endian TIFF signature", "MM\x00*", "image/tiff").NeverObserved(),
		signature.ID3, signature.WebP, webm,
		signature.ZIP.NeverObserved(), signature.RAR.NeverObserved(),
		signature.Extra("wmf", "the Windows Metafile signature", "\xD7\xCD\xC6\x9A", "application/x-msmetafile"),
		signature.Extra("exe", "a Windows program's `MZ`", "MZ", octetStream),
	)
})

var bomTable = rules.Once(func() *signature.Table {
	return signature.NewTable("bom", "byte order mark", snifferSource, signature.UTF16BE, signature.UTF16LE, signature.UTF8)
})

func extensionTable() *signature.Table {
	return signature.NewTable("crx", "browser extension signature", snifferSource,
		signature.Extra("crx2", "the signature of a version 2 extension", "Cr24\x02\x00\x00\x00", "application/x-chrome-extension").NeverObserved(),
		signature.Extra("crx3", "the signature of a version 3 extension", "Cr24\x03\x00\x00\x00", "application/x-chrome-extension").NeverObserved())
}

// officeTable holds the two containers of Office files, each with the type that it is to give.
func officeTable(id, older, newer string) *signature.Table {
	return signature.NewTable(id, "Office signature", snifferSource,
		signature.Extra("cfb", "the signature of older Office files", "\xD0\xCF\x11\xE0\xA1\xB1\x1A\xE1", older).NeverObserved(),
		signature.ZIP.As(newer).NeverObserved())
}

var imageTable = rules.Once(func() *signature.Table {
	return signature.NewTable("image", "image signature", decoderSource,
		signature.JPEG, signature.PNG, signature.GIF87, signature.GIF89, signature.WebP, signature.Icon, signature.Cursor, signature.BMP,
		signature.Extra("jxl", "the JPEG XL signature", "\xFF\x0A", "image/jxl"),
		signature.Extra("jxl-box", "the JPEG XL container's signature", "\x00\x00\x00\x0CJXL \r\n\x87\n", "image/jxl"))
})

func mediaTable() *signature.Table {
	return signature.NewTable("media", "audio or video signature", demuxerSource,
		signature.ID3, signature.Ogg, wave, flac, webm, mp4, quickTime,
		signature.ExtraPattern("aac", "an AAC frame", signature.Pattern{Bytes: "\xFF\xF0", Mask: "\xFF\xF6"}, "audio/aac"), mp3,
		signature.Extra("hls", "a playlist's `#EXTM3U`", "#EXTM3U", "application/vnd.apple.mpegurl").NeverObserved())
}

func fontTable() *signature.Table {
	return signature.NewTable("font", "font signature", fontSource,
		signature.TrueType, signature.Extra("ttf-apple", "Apple's TrueType signature", "true", "font/ttf"), signature.OpenType,
		signature.Collection.NeverObserved(), signature.WOFF, signature.WOFF2)
}

// embeddableTable leaves out the rarer formats of Chromium's list. No body that starts like one of those can also
// start like HTML, XML or JSON, so it gets through all the same.
func embeddableTable() *signature.Table {
	return signature.NewTable("orb.embeddable", "image, audio or video signature", orbSource,
		signature.Icon, wave, signature.Ogg, mp3, mp4, quickTime, flac,
		signature.GIF87, signature.GIF89, signature.PNG, signature.JPEG, signature.BMP, signature.ID3, signature.WebP, webm)
}
