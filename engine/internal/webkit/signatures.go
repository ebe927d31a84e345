package webkit

import (
	"encoding/binary"
	"fmt"

	"github.com/mimescope/mimescope/engine/internal/record"
	"github.com/mimescope/mimescope/engine/internal/rules"
	"github.com/mimescope/mimescope/engine/internal/signature"
	"github.com/mimescope/mimescope/engine/trace"
	"github.com/mimescope/mimescope/internal/ascii"
)

func scriptableTable() *signature.Table {
	return signature.NewTable("scriptable", "HTML, XML or PDF signature", snifferSource,
		append(signature.HTMLOpeners(), signature.XML.AtLeast(len("<?xml ")).Departing("The standard needs no byte after it."), signature.PDF)...)
}

func plainTable() *signature.Table {
	return signature.NewTable("plain", "PostScript or text signature", snifferSource,
		signature.PostScript, signature.UTF16BE.AtLeast(4), signature.UTF16LE.AtLeast(4), signature.UTF8.AtLeast(4))
}

var (
	binaryByte = signature.NewBinary("binary", snifferSource, signature.TextControls).Departing("The standard reads 1,445 bytes.")

	imageTable = rules.Once(func() *signature.Table {
		return signature.NewTable("image", "image signature", snifferSource,
			signature.Icon, signature.Cursor, signature.BMP, signature.GIF87, signature.GIF89, signature.WebP, signature.PNG, signature.JPEG)
	})

	webm = signature.Extra("webm", "the signature of WebM and Matroska", signature.EBMLMagic, "video/webm").
		Departing("The standard goes on to look for the word `webm`. For WebKitGTK these four bytes are enough.")
	sunAudio = signature.Extra("snd", "Sun's audio signature `.snd`", ".snd", "audio/basic")

	// libsoup has a row for AVI too, but a slip in its C string keeps it from ever matching.
	mediaTable = rules.Once(func() *signature.Table {
		return signature.NewTable("media", "audio or video signature", snifferSource,
			webm, sunAudio, signature.AIFF, signature.ID3, signature.Ogg, signature.MIDI, signature.WAVE)
	})

	feed = signature.NewFeed("feed", snifferSource, signature.FeedOptions{SkipBOM: true, Spaces: signature.NewByteSet("\t\n\r "), Adjacent: true})
)

// looseDoctype is the doctypes that libsoup takes and a table's row does not.
var looseDoctype = &rules.Question{
	Decl: &trace.Decl{
		ID: "doctype", Question: "Does it start with a doctype spaced another way?", Section: snifferSource,
		Departure: "The standard wants exactly one space between `<!DOCTYPE` and `HTML`.",
	},
	Hits:   []rules.Sample{{Name: "a doctype with no space", Type: html, Body: []byte("<!doctypehtml> " + signature.Marker)}},
	Misses: func(first byte) bool { return first != '<' && !signature.Whitespace[first] },
	Ask: func(window []byte, step *record.Step) rules.Hit {
		step.Explain("libsoup allows any whitespace, or none, between `<!DOCTYPE` and `HTML`. A space or `>` must come next.")
		start := signature.Whitespace.Skip(window, 0)
		step.Mark(0, start, trace.Skipped)
		if ascii.HoldsAnyCase(window, start, "<!doctype") {
			name := signature.Whitespace.Skip(window, start+len("<!doctype"))
			if ascii.HoldsAnyCase(window, name, "html ") || ascii.HoldsAnyCase(window, name, "html>") {
				step.Mark(start, name+len("html>"), trace.Matched)
				return rules.Hit{Type: html, Because: "the body starts with an HTML doctype"}
			}
		}
		step.Mark(start, min(start+1, len(window)), trace.Failed)
		return rules.Hit{}
	},
}

var mp4 = &rules.Question{
	Decl: &trace.Decl{
		ID: "mp4", Topic: "signature.mp4", Signature: "an MP4 file",
		Question: "Is it an MP4 file?", Section: snifferSource,
		Departure: "For the standard, either the main brand or a later one is enough.",
	},
	Hits: []rules.Sample{{Name: "an MP4 file", Type: "video/mp4", Body: []byte("\x00\x00\x00\x14ftypmp42\x00\x00\x00\x00mp41 " + signature.Marker)}},
	Ask:  findMP4Brands,
}

func findMP4Brands(window []byte, step *record.Step) rules.Hit {
	const name, laterBrands, brandLength = 4, 16, 4
	step.Explain("An MP4 file opens with a box named `ftyp` that lists brands. libsoup wants the main brand, and a later one too, to start with `mp4`.")
	if !ascii.Holds(window, name, "ftypmp4") {
		step.Mark(min(name, len(window)), min(name+len("ftypmp4"), len(window)), trace.Failed).Explain("This body does not start that way.")
		return rules.Hit{}
	}
	step.Mark(name, name+len("ftypmp4"), trace.Matched)
	size := int64(binary.BigEndian.Uint32(window))
	if size > int64(len(window)) || size%brandLength != 0 {
		step.Mark(0, name, trace.Failed).Explain("The box's size must be a multiple of 4 and fit in the bytes read, and it does not.")
		return rules.Hit{}
	}
	for at := laterBrands; at < int(size); at += brandLength {
		if ascii.Holds(window, at, "mp4") {
			if step != nil {
				step.Mark(at, at+len("mp4"), trace.Matched).Explain(fmt.Sprintf("The second stands at offset %d.", at))
			}
			return rules.Hit{Type: "video/mp4", Because: "the body starts like an MP4 file"}
		}
	}
	step.Mark(min(laterBrands, int(size)), int(size), trace.Failed).Explain("No later brand does.")
	return rules.Hit{}
}
