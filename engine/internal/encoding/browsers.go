package encoding

import (
	"github.com/mimescope/mimescope/engine/internal/rules"
	"github.com/mimescope/mimescope/engine/model"
	"github.com/mimescope/mimescope/engine/trace"
	"github.com/mimescope/mimescope/internal/mediatype"
)

const xmlDefault = "An XML document that declares no encoding is read as UTF-8. A `<meta>` has no effect in it."

// metaSteps are the steps of a browser's search for a meta element.
func metaSteps(section trace.Section) searchSteps {
	return newSearchSteps(&trace.Decl{
		ID: "encoding.meta", Question: "Does a `<meta>` name an encoding?", Section: section,
		Departure: "The standard accepts a `<meta>` anywhere in the page, and its prescan also finds one inside a script or title.",
	})
}

// headScanner is the search that Chromium inherited from WebKit.
func headScanner(browser string, section trace.Section, lastCharset bool) *search {
	return &search{
		syntax: metaSyntax{lastCharset: lastCharset, lastContent: true, looseContent: true}, endsHead: leavesHeadByTags, steps: metaSteps(section),
		method: browser + " reads the tags that start in the first 1,024 bytes, and reads on until it meets a tag that does not belong in the head.",
	}
}

func chromiumSource(path string) trace.Section {
	return trace.Section{Label: "Chromium: " + path, URL: "https://source.chromium.org/chromium/chromium/src/+/main:" + path}
}

var chromium = rules.Once(func() *rules.Flow {
	decoder := chromiumSource("third_party/blink/renderer/core/html/parser/text_resource_decoder.cc")
	scanner := headScanner("Chromium", chromiumSource("third_party/blink/renderer/core/html/parser/html_meta_charset_parser.cc"), true)
	return program(
		missingBody,
		byteOrderMark(decoder),
		charsetParameter(headerSyntax{charsetInChromium, forExactLabel}, chromiumSource("net/http/http_util.cc")),
		wideOpening(decoder, isMarkup),
		metaSearch(scanner),
		cutShort(scanner),
		xmlDeclaration(decoder, isMarkup),
		cssCharset(decoder),
		unreadDeclaration(isMarkupOrCSS),
		defaultsToUTF8("encoding.default", decoder, mediatype.XML.Has, xmlDefault),
		defaultsToUTF8("encoding.json", decoder, mediatype.JSON.Has, "Chromium reads JSON as UTF-8 unless told otherwise."),
		guess(decoder,
			"Otherwise Chromium guesses from the first bytes that arrive, the site's top-level domain and the user's language.",
			"Over HTTP it does not guess UTF-8, so `café` often reads `cafÃ©`."),
	)
})

func firefoxSource(path string) trace.Section {
	return trace.Section{Label: "Firefox: " + path, URL: "https://searchfox.org/firefox-main/source/" + path}
}

var firefox = rules.Once(func() *rules.Flow {
	htmlParser, xmlParser := firefoxSource("parser/html/nsHtml5StreamParser.cpp"), firefoxSource("parser/htmlparser/nsParser.cpp")
	scanner := &search{
		reading: reading{inParser: true}, syntax: metaSyntax{firstWordOnly: true}, endsHead: leavesHeadInParser, steps: metaSteps(htmlParser),
		method: "Firefox parses the tags that start in the first 1,024 bytes, and goes on until the head ends or a `<template>` starts.",
	}
	inXML := &trace.Decl{
		ID: "encoding.xml-document", Question: "Does the XML declaration name an encoding?", Section: xmlParser,
		Departure: "Chromium and WebKitGTK take every label of UTF-16 for UTF-8 here, and allow no whitespace around a label.",
	}
	return program(
		defaultsToUTF8("encoding.json", firefoxSource("dom/base/nsContentUtils.cpp"), isAlwaysUTF8,
			"Firefox reads {type} as UTF-8, whatever the Content-Type or a byte order mark says.").In("Always UTF-8?"),
		missingBody,
		byteOrderMark(htmlParser),
		charsetParameter(headerSyntax{charsetInFirefox, ForLabel}, firefoxSource("dom/base/MimeType.cpp")),
		wideOpening(htmlParser, func(essence string) bool { return !mediatype.XML.Has(essence) }),
		metaSearch(scanner),
		cutShort(scanner),
		xmlDeclaration(htmlParser, isHTML),
		&rules.Rule{
			Only: forBody(mediatype.XML.Has), Probe: xmlProbe(inXML, findLabelAfterVersion, unlessUTF16),
			Then: rules.Action{Encoding: found(model.EncodingFromXML)},
		},
		unreadDeclaration(isMarkup),
		defaultsToUTF8("encoding.default", xmlParser, mediatype.XML.Has, xmlDefault),
		guess(htmlParser,
			"Otherwise Firefox guesses from the bytes and the site's top-level domain, and may load the page again if later bytes change its guess.",
			"Over HTTP it does not guess UTF-8, so `café` often reads `cafÃ©`."),
	)
})

func isAlwaysUTF8(essence string) bool {
	return essence == "application/json" || essence == "text/json" || essence == "text/vtt" || essence == "text/cache-manifest"
}

func webkitSource(path string) trace.Section {
	return trace.Section{Label: "WebKit: " + path, URL: "https://github.com/WebKit/WebKit/blob/main/Source/WebCore/" + path}
}

var webkit = rules.Once(func() *rules.Flow {
	decoder := webkitSource("loader/TextResourceDecoder.cpp")
	scanner := headScanner("WebKitGTK", webkitSource("html/parser/HTMLMetaCharsetParser.cpp"), false)
	// libsoup hands over the 512 bytes that it sniffed ahead of the rest, and an encoding found in them stands.
	scanner.afterXML = 512
	scanner.method += " If an XML declaration names an encoding, it reads only the first 512 bytes."
	decodesAsXML := func(essence string) bool { return mediatype.XML.Has(essence) || essence == "text/xsl" }
	decodesAsMarkup := func(essence string) bool { return isHTML(essence) || decodesAsXML(essence) }
	return program(
		missingBody,
		byteOrderMark(decoder),
		charsetParameter(headerSyntax{charsetInWebKit, forExactLabel}, webkitSource("platform/network/HTTPParsers.cpp")),
		wideOpening(decoder, decodesAsMarkup),
		metaSearch(scanner),
		cutShort(scanner),
		xmlDeclaration(decoder, decodesAsMarkup),
		cssCharset(decoder),
		unreadDeclaration(func(essence string) bool { return decodesAsMarkup(essence) || isCSS(essence) }),
		defaultsToUTF8("encoding.default", decoder, decodesAsXML, xmlDefault),
		guess(decoder,
			"Otherwise WebKitGTK uses the default of the program around it, without looking at the bytes.",
			"Unless that program sets another it is windows-1252, in which the UTF-8 text `café` reads `cafÃ©`."),
	)
})
