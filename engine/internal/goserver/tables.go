package goserver

import (
	"github.com/mimescope/mimescope/engine/internal/rules"
	"github.com/mimescope/mimescope/engine/internal/signature"
	"github.com/mimescope/mimescope/engine/trace"
)

// The types in these tables are whole header values, charset included.
const plainText = "text/plain; charset=utf-8"

var detectSection = trace.Section{Label: "Go: net/http.DetectContentType", URL: "https://pkg.go.dev/net/http#DetectContentType"}

// signatures has a rule, as yet with no action, for each of DetectContentType's tests, in its order.
func signatures() []*rules.Rule {
	table := func(id, noun string, rows ...signature.Row) rules.Probe {
		return signature.NewTable("server."+id, noun, detectSection, rows...)
	}
	return []*rules.Rule{
		{Box: "Markup and text", Probe: table("scriptable", "scriptable signature",
			append(htmlOpeners(), signature.XML.As("text/xml; charset=utf-8"), signature.PDF)...)},
		{Probe: table("plain", "text signature",
			signature.PostScript,
			signature.UTF16BE.AtLeast(4).As("text/plain; charset=utf-16be"),
			signature.UTF16LE.AtLeast(4).As("text/plain; charset=utf-16le"),
			signature.UTF8.AtLeast(4).As(plainText))},
		{Box: "Image signatures", Probe: table("image", "image signature",
			signature.Icon, signature.Cursor, signature.BMP, signature.GIF87, signature.GIF89, signature.WebP, signature.PNG, signature.JPEG)},
		{Box: "Audio and video", Probe: table("media", "audio or video signature",
			signature.AIFF,
			signature.ID3.Departing("Go knows an MP3 by this tag alone. The standard also looks for two frames in a row."),
			signature.Ogg, signature.MIDI, signature.AVI, signature.WAVE)},
		{Probe: signature.NewMP4("server.mp4", detectSection).WholeBoxOnly()},
		{Probe: table("ebml", "WebM signature", signature.Row{
			Key: "webm", Name: "the EBML signature of WebM", Pattern: signature.Exact(signature.EBMLMagic), Type: "video/webm",
			Departure: "The standard goes on to look for the word `webm`. Go does not, so a Matroska file is WebM too.",
		})},
		{Box: "Fonts, archives, wasm", Probe: table("font", "font signature", fonts()...)},
		{Probe: table("archive", "archive or wasm signature",
			signature.Gzip, signature.ZIP, signature.RAR,
			signature.Extra("rar5", "the RAR 5 signature", "Rar!\x1A\x07\x01\x00", signature.RAR.Type),
			signature.Extra("wasm", "the WebAssembly signature", "\x00asm", "application/wasm"))},
		{Box: "Text or binary", Probe: signature.NewBinary("server.binary", detectSection, signature.TextControls)},
	}
}

func htmlOpeners() []signature.Row {
	rows := signature.HTMLOpeners()
	for i := range rows {
		rows[i].Type = "text/html; charset=utf-8"
	}
	return rows
}

func fonts() []signature.Row {
	rows := []signature.Row{signature.EOT, signature.TrueType, signature.OpenType, signature.Collection, signature.WOFF, signature.WOFF2}
	for i := range rows {
		rows[i].Departure = "The standard tries font signatures only on what is loaded as a font."
	}
	return rows
}
