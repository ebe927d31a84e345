package ie

import (
	"slices"

	"github.com/mimescope/mimescope/engine/internal/rules"
	"github.com/mimescope/mimescope/engine/internal/signature"
	"github.com/mimescope/mimescope/engine/model"
	"github.com/mimescope/mimescope/engine/trace"
	"github.com/mimescope/mimescope/internal/pick"
)

var mediaWiki = account{
	name:  "MediaWiki's IEContentAnalyzer",
	url:   "https://github.com/wikimedia/mediawiki/blob/0601f359eb5fb2bf9ea28a4277d8f20c3e66a248/includes/libs/mime/IEContentAnalyzer.php",
	basis: "MediaWiki's model, which Tim Starling made by disassembling IE 5, 6 and 7.",
}

// mediaWikiMain is the function that holds the order of the tests.
const mediaWikiMain = "getMimeTypeForVersion"

// Profile7 is Internet Explorer 7.
var Profile7 = newProfile(model.ProfileInfo{
	ID: model.IE7, Name: "IE 7 (model)",
	Summary:  "A model of Internet Explorer 7 from MediaWiki's account, with Microsoft's rules for downloads. We cannot observe it.",
	Revision: "MediaWiki's IEContentAnalyzer at 0601f359",
}, mediaWiki, detection7, findType7)

func detection7() *detection {
	rows := rows7()
	return &detection{
		source: mediaWiki, main: mediaWikiMain, noSniff: ignoresNoSniff(),
		ambiguous: func(essence string) bool {
			return slices.Contains([]string{"", plainText, octetStream, "application/x-netcdf", "(null)"}, essence)
		},
		known: func(essence string) bool {
			return essence == html || slices.Contains(textLabels7, essence) || slices.Contains(binaryLabels7, essence) ||
				essence == "multipart/mixed" || essence == "multipart/x-mixed-replace"
		},
		ownTests: []ownTest{
			{labels: []string{html}, probe: search7("own-html", htmlTags7)},
			mediaWiki.ownSignatures(mediaWikiMain, rows, "image/gif"),
			mediaWiki.ownSignatures(mediaWikiMain, rows, jpeg.Type, "image/jpeg"),
			mediaWiki.ownSignatures(mediaWikiMain, rows, png.Type, "image/png"),
		},
		markers:    search7("marker", markers7),
		signatures: mediaWiki.table("signature", "checkTextHeaders and checkBinaryHeaders", rows),
	}
}

// The known labels that promise text, and those that promise binary data.
var (
	textLabels7 = []string{
		"text/richtext", "image/x-bitmap", "application/postscript", "application/base64", "application/macbinhex40",
		"application/x-cdf", "text/scriptlet", xml, "application/xml",
	}
	binaryLabels7 = []string{
		"application/pdf", "audio/x-aiff", "audio/basic", "audio/wav", "image/gif", "image/pjpeg", "image/jpeg", "image/tiff",
		"image/x-png", "image/png", "image/bmp", "image/x-jg", "image/x-art", "image/x-emf", "image/x-wmf", "video/avi",
		"video/x-msvideo", "video/mpeg", "application/x-compressed", "application/x-zip-compressed",
		"application/x-gzip-compressed", "application/java", "application/x-msdownload",
	}
)

func rows7() []signature.Row {
	return slices.Concat([]signature.Row{
		pdf, postScript, richText, textRow("uuencode", "begin", "application/base64"),
		gif(signature.GIF87.Key, "GIF87"), gif(signature.GIF89.Key, "GIF89"), jpeg, bmp, wave,
		sunAudio, textRow("snd-reversed", "dns.", sunAudio.Type),
		row("sd", "the DEC audio signature", signature.Exact(".sd\x00"), sunAudio.Type),
		row("sd-reversed", "the DEC audio signature, reversed", signature.Exact("\x00ds."), sunAudio.Type),
		row("tiff", "the TIFF signature", signature.Exact("MM\x00"), "image/tiff"), program, png,
	}, artRows(), []signature.Row{
		textRow("aiff-reversed", "MROF", "audio/x-aiff"), signature.AIFF.As("audio/x-aiff"),
		row("aifc", "the AIFF-C signature", signature.Chunk("FORM", "AIFC"), "audio/x-aiff"),
		signature.AVI, mpegVideo, mpegPack,
		row("emf", "the Enhanced Metafile signature", signature.Exact("\x01\x00\x00\x00").Then(signature.Anything(36), signature.Exact(" EMF")), "image/x-emf"),
		row("wmf", "the Windows Metafile signature", signature.Exact("\xD7\xCD\xC6\x9A"), "image/x-wmf"),
		java, zip, row("compress", "the signature of Unix compress", signature.Exact("\x1F\x9D"), "application/x-compressed"), gzip,
		row(signature.MIDI.Key, signature.MIDI.Name, signature.Exact("MThd\x00"), "audio/mid"),
	})
}

func ignoresNoSniff() *rules.Rule {
	return &rules.Rule{
		Step: departing(mediaWiki.step("nosniff", trace.TopicNoSniff, mediaWikiMain, "Is nosniff set?"), "IE 8 brought in nosniff, and IE 9 obeys it too."),
		Only: func(s *rules.State) bool { return s.Case.Headers.Has(model.ContentTypeOptions) },
		If:   func(s *rules.State) bool { return !s.MarkFirst(model.ContentTypeOptions, trace.Skipped) },
		Else: rules.Action{Explain: "The response has an X-Content-Type-Options header, but IE 7 is older than that header and ignores it."},
	}
}

func findType7(d *detection) *rules.Flow {
	return rules.NewFlow(slices.Concat(d.labelRules(), d.ownTestRules(), []*rules.Rule{
		d.markerRule(),
		d.signatureRule(),
		{
			Box:   boxBinary,
			Probe: byteCount(mediaWiki.step("binary", trace.TopicBinary, mediaWikiMain, "Do the byte counts say binary?")),
			Then:  rules.Action{Explain: "So far, the type is {type}.", Assume: rules.Found},
			Else:  rules.Action{Explain: "So far, the type is {type}.", Because: "the body looks like text, with no marker or signature", Assume: rules.Fixed(plainText)},
		},
		{
			Step: mediaWiki.step("label-agrees", "", mediaWikiMain, "Does the declared type agree with that?"),
			Only: unflagged(flagAmbiguous),
			If:   labelAgrees7,
			Then: rules.Action{
				Explain: "A declared type stands if it promises text and the body is text, or binary data and the body is binary. `text/html` stands either way. The type is {label}.",
				Because: "so the declared type stands",
				Decide:  rules.Label,
			},
			Else: rules.Action{
				Explain: "{label} does not promise that kind of data, so the declared type is dropped.",
				Because: "so the declared type is dropped",
			},
		},
		d.extensionRule(mediaWikiMain, nil),
	})...)
}

func labelAgrees7(s *rules.State) bool {
	fitting := pick.If(s.Type == octetStream, binaryLabels7, textLabels7)
	return s.MarkLabel(s.Label == html || slices.Contains(fitting, s.Label))
}
