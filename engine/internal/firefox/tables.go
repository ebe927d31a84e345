package firefox

import (
	"github.com/mimescope/mimescope/engine/internal/rules"
	"github.com/mimescope/mimescope/engine/internal/signature"
)

func plainTable() *signature.Table {
	return signature.NewTable("plain", "document signature", decoderSource,
		signature.PDF, signature.PostScript,
		signature.Extra("mailbox", "a mailbox's `From`", "From", plainText),
		signature.Extra("mailbox-quoted", "a mailbox's `>From`", ">From", plainText))
}

var bomTable = rules.Once(func() *signature.Table {
	return signature.NewTable("bom", "byte order mark", decoderSource,
		signature.UTF16BE.AtLeast(4), signature.UTF16LE.AtLeast(4), signature.UTF8.AtLeast(4),
		signature.Extra("utf-32be", "a UTF-32BE byte order mark", "\x00\x00\xFE\xFF", plainText))
})

var binaryByte = signature.NewBinary("binary", decoderSource, signature.TextControls+"\v").
	Departing("The standard also counts `0B`, the vertical tab, as binary, and reads 1,445 bytes.")

var imageTable = rules.Once(func() *signature.Table {
	return signature.NewTable("image", "image signature", imageSource,
		signature.GIF87, signature.GIF89, signature.PNG, signature.JPEG,
		signature.ExtraPattern("art", "the signature of AOL's ART images",
			signature.Exact("JG").Then(signature.Anything(2), signature.Exact("\x00")), "image/x-jg"),
		signature.BMP, signature.Icon, signature.Cursor,
		signature.Row{
			Key: "webp", Name: signature.WebP.Name, Pattern: signature.Chunk("RIFF", "WEBP"), Type: signature.WebP.Type,
			Departure: "The standard also wants `VP` to follow.",
		},
		signature.Extra("jxl", "the JPEG XL signature", "\xFF\x0A", "image/jxl"),
		signature.Extra("jxl-box", "the JPEG XL container's signature", "\x00\x00\x00\x0CJXL \r\n\x87\n", "image/jxl"))
})

var mediaTable = rules.Once(func() *signature.Table {
	return signature.NewTable("media", "audio or video signature", mediaSource,
		signature.Ogg,
		signature.ExtraPattern("wave-mp3", "the signature of MP3 in a WAVE file",
			signature.WAVE.Pattern.Then(signature.Anything(8), signature.Exact("\x55\x00")), "audio/mpeg"),
		signature.WAVE.As("audio/x-wav"), signature.ID3,
		signature.Extra("flac", "the FLAC signature", "fLaC", "audio/flac"),
		signature.Extra("m3u", "a playlist's `#EXTM3U`", "#EXTM3U", "application/vnd.apple.mpegurl"))
})

var mp3 = signature.NewMP3("mp3", source("toolkit/components/mediasniffer/mp3sniff.c")).AsFirefox()

var fontSource = source("gfx/thebes/gfxFontUtils.cpp")

func fontTable() *signature.Table {
	return signature.NewTable("font", "font signature", fontSource,
		signature.TrueType, signature.OpenType,
		signature.Extra("ttf-apple", "Apple's TrueType signature", "true", signature.TrueType.Type),
		signature.Collection.NeverObserved(), signature.WOFF, signature.WOFF2)
}

// blanks is the whitespace that may stand ahead of markup.
var blanks = signature.NewByteSet("\t\n\r ")

func markupTable() *signature.Table {
	rows := append([]signature.Row{signature.XML}, signature.HTMLOpeners()...)
	for i := range rows {
		row := &rows[i]
		row.Skip, row.Departure = blanks, "The standard also skips form feeds, and reads 1,445 bytes."
		if row.Key == "html-comment" {
			row.Ends, row.Note, row.Departure = "", "", "The standard wants a space or `>` to follow."
		}
	}
	return signature.NewTable("scriptable", "markup signature", decoderSource, rows...)
}
