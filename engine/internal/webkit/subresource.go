package webkit

import (
	"strings"

	"github.com/mimescope/mimescope/engine/internal/browser"
	"github.com/mimescope/mimescope/engine/internal/rules"
	"github.com/mimescope/mimescope/engine/internal/signature"
	"github.com/mimescope/mimescope/engine/model"
	"github.com/mimescope/mimescope/engine/trace"
)

var (
	styleSource   = source("WebCore/loader/cache/CachedCSSStyleSheet.cpp")
	imageSource   = source("WebCore/platform/graphics/Image.cpp")
	decoderSource = source("WebCore/platform/image-decoders/ScalableImageDecoder.cpp")
	playerSource  = source("WebCore/platform/graphics/gstreamer/MediaPlayerPrivateGStreamer.cpp")
	fontSource    = source("WebCore/loader/cache/CachedFont.cpp")
)

func style() *rules.Flow {
	return rules.NewFlow(
		&rules.Rule{
			Box:  "What follows",
			Step: &trace.Decl{ID: "style.malformed", Question: "Is the type malformed?", Section: styleSource},
			Only: func(s *rules.State) bool { return s.Label != "" && browser.IsMalformed(s.Label) },
			If:   func(s *rules.State) bool { return s.MarkLabel(true) },
			Then: rules.Action{Explain: "{label} is no valid type, so it counts as none.", Assume: rules.Fixed("")},
		},
		browser.ApplyStyle(styleSource),
	)
}

var ftyp = signature.Anything(4).Then(signature.Exact("ftyp"))

var anyMP4 = signature.Row{Key: "mp4", Name: "an MP4 file's `ftyp` box", Pattern: ftyp, Type: "video/mp4"}

var wholeWebP = signature.WebP.AtLeast(30).Departing("WebKitGTK's decoder also waits for 30 bytes, which the very smallest files lack.")

func videoAsImage() *rules.Flow {
	return rules.NewFlow(&rules.Rule{
		Box:   "A video?",
		Probe: signature.NewTable("video", "video signature", playerSource, webm, signature.Ogg, anyMP4),
		Then:  browser.Decodes,
		Else: rules.Action{
			Explain: "The body is no video, and no image decoder is tried.",
			Because: "the type {type} sends the body to the video decoder, but it is no video",
			Outcome: model.OutcomeRefused,
		},
	})
}

func image() *rules.Flow {
	return rules.NewFlow(
		&rules.Rule{
			Box:  "A stream of images?",
			Step: &trace.Decl{ID: "image-context.stream", Question: "Is it sent as a stream of images?", Section: subresourceSource},
			Only: func(s *rules.State) bool { return s.Type == stream && isSpelledPlainly(s) },
			If:   func(s *rules.State) bool { return s.MarkLabel(true) },
			Then: rules.Action{
				Explain: "WebKitGTK cuts such a body into parts, and shows each in turn. Enter one part, with its own headers, to see what follows.",
				Because: "the parts of the stream decide, and mimescope does not take an image's stream apart",
				Outcome: model.OutcomeUnknown,
			},
		},
		&rules.Rule{
			Box:  "Sent as SVG?",
			Step: &trace.Decl{ID: "image-context.svg", Question: "Is the type `image/svg+xml`?", Section: imageSource},
			If:   func(s *rules.State) bool { return s.MarkLabel(s.Type == svg && isSpelledPlainly(s)) },
			Then: rules.Action{
				Explain: "The body is read as SVG and as nothing else.",
				Enter:   browser.ReadAsSVG(source("WebCore/svg/graphics/SVGImage.cpp"), window, "the type {type}"),
			},
			Else: rules.Action{Explain: "That type, in lower case, is the only one that counts here. Under any other, the body's signature picks the decoder, " +
				"with or without nosniff."},
		},
		&rules.Rule{
			Box:  "Sent as PDF or video?",
			Step: &trace.Decl{ID: "image-context.pdf", Question: "Is it sent as a PDF?", Section: imageSource},
			Only: browser.OneOf(pdfTypes...),
			If:   func(s *rules.State) bool { return s.MarkLabel(true) },
			Then: rules.Action{
				Explain: "WebKit sets that type aside for a decoder that only Apple's systems have, whatever the body is.",
				Because: "WebKitGTK draws no image that is sent as {type}",
				Outcome: model.OutcomeRefused,
			},
		},
		&rules.Rule{
			Step: &trace.Decl{ID: "image-context.video", Question: "Is it sent as a video?", Section: source("WebCore/platform/graphics/ImageDecoder.cpp")},
			Only: func(s *rules.State) bool { return strings.HasPrefix(s.Type, "video/") && isPlayable(s) },
			If:   func(s *rules.State) bool { return s.MarkLabel(true) },
			Then: rules.Action{Explain: "WebKitGTK can show a video as an image, and {type} sends the body to that decoder alone.", Enter: videoAsImage()},
		},
		&rules.Rule{
			Box: "Pick the decoder",
			Probe: signature.NewTable("decoder", "decoder's signature", decoderSource, signature.Icon, signature.Cursor, signature.BMP, signature.GIF87, signature.GIF89, wholeWebP, signature.PNG, signature.JPEG,
				signature.ExtraPattern("avif", "an `ftyp` box, as AVIF has", ftyp, "image/avif")),
			Then: browser.Decodes,
			Else: rules.Action{
				Explain: "That leaves no decoder. SVG has no signature, and must be sent as `image/svg+xml`.",
				Because: "no decoder knows the body, and SVG is drawn only when it is sent as `image/svg+xml`",
				Outcome: model.OutcomeRefused,
			},
		},
	)
}

func media() *rules.Flow {
	return browser.MediaByBody("WebKitGTK", playerSource,
		signature.NewTable("player", "audio or video signature", playerSource,
			signature.ID3, signature.Ogg, signature.WAVE, webm, signature.Extra("flac", "the FLAC signature", "fLaC", "audio/flac"),
			anyMP4,
			signature.ExtraPattern("aac", "an AAC frame", signature.Pattern{Bytes: "\xFF\xF0", Mask: "\xFF\xF6"}, "audio/aac"),
			signature.Row{Key: "mp3", Name: "the 11 set bits of an MP3 frame", Pattern: signature.Pattern{Bytes: "\xFF\xE0", Mask: "\xFF\xE0"}, Type: "audio/mpeg"}),
		imageTable())
}

var font = browser.FontByBody("WebKitGTK", fontSource, signature.NewTable("font", "font signature", fontSource,
	signature.TrueType, signature.Extra("ttf-apple", "Apple's TrueType signature", "true", signature.TrueType.Type), signature.OpenType,
	signature.Collection, signature.WOFF, signature.WOFF2))

var track = browser.AnyTrack(source("WebCore/loader/TextTrackLoader.cpp"))
