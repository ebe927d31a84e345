package ie

import (
	"fmt"
	"slices"
	"strings"

	"github.com/mimescope/mimescope/engine/internal/fetch"
	"github.com/mimescope/mimescope/engine/internal/record"
	"github.com/mimescope/mimescope/engine/internal/rules"
	"github.com/mimescope/mimescope/engine/internal/signature"
	"github.com/mimescope/mimescope/engine/model"
	"github.com/mimescope/mimescope/engine/trace"
)

var (
	wine = account{
		name:  "Wine's urlmon",
		url:   "https://github.com/wine-mirror/wine/blob/0029290e3e769880f2e357cf9608ac26535c29fb/dlls/urlmon/mimefilter.c",
		basis: "Wine's version of the Windows function FindMimeFromData. Wine's tests run on real Windows, but name no version.",
	}
	ieBlog = account{name: "IEBlog, 2008", basis: "Microsoft's announcement of nosniff for IE 8, as others quote it."}

	rulingNoSniff = trace.Ruling{ID: "IE-3", Text: "The announcement does not say how the header is parsed, nor what it does without a Content-Type. " +
		"We read it as Fetch does, and with no declared type to keep it changes nothing."}
)

// wineMain is the function that holds the order of the tests.
const wineMain = "find_mime_from_buffer"

// Profile8 is Internet Explorer 8.
var Profile8 = newProfile(model.ProfileInfo{
	ID: model.IE8, Name: "IE 8 (model)",
	Summary:  "A model of Internet Explorer 8 from Wine's account, with nosniff and Microsoft's rules for downloads. We cannot observe it.",
	Revision: "Wine's urlmon at 0029290e",
	Headers:  []string{model.ContentTypeOptions},
}, wine, detection8, findType8)

func detection8() *detection {
	return &detection{
		source: wine, main: wineMain, noSniff: readsNoSniff(),
		ambiguous:    isAmbiguous8,
		known:        isKnown8,
		ownTests:     ownTests8(),
		markers:      search{markers: markers8, earliest: true}.declare(wine, "marker", wineMain),
		seeksMarkers: seeksMarkers8,
		signatures:   wine.table("signature", "mime_filters", rows8()),
	}
}

func isAmbiguous8(essence string) bool {
	return essence == "" || essence == plainText || essence == octetStream
}

func isMarkup(essence string) bool { return essence == html || essence == xml }

func isKnown8(essence string) bool {
	for i := range rows8() {
		if rows8()[i].Type == essence {
			return true
		}
	}
	return isMarkup(essence)
}

var rows8 = rules.Once(func() []signature.Row {
	return []signature.Row{
		atLeast(richText, 6), atLeast(sunAudio, 5), atLeast(wave, 13),
		gif(signature.GIF87.Key, "GIF87a"), gif(signature.GIF89.Key, "GIF89a"), atLeast(jpeg, 3),
		row("tiff", "the big-endian TIFF signature", signature.Exact("MM\x00*"), "image/tiff"),
		noted(row("tiff-little", "`II*` and the byte `FF`", signature.Exact("II*\xFF"), "image/tiff"),
			"A real little-endian TIFF has `00` as its fourth byte, and does not match."),
		atLeast(png, 9), atLeast(bmp, 14), atLeast(signature.AVI, 13), atLeast(mpegVideo, 5), atLeast(mpegPack, 5),
		atLeast(postScript, 3), atLeast(pdf, 5), atLeast(zip, 3), atLeast(gzip, 3), atLeast(java, 5), atLeast(program, 3),
	}
})

func atLeast(r signature.Row, size int) signature.Row {
	return noted(r.AtLeast(size), strings.TrimSpace(fmt.Sprintf("The body must have at least %d bytes. %s", size, r.Note)))
}

var (
	htmlTags8 = beforeLastByte(htmlTags("<html", "<head", "<body")...)
	xml8      = beforeLastByte(xmlDeclaration(" ", "Case does not matter. A space must come next."))
	markers8  = slices.Concat(htmlTags8, xml8)
)

// beforeLastByte makes markers count only if a byte follows them.
func beforeLastByte(markers ...marker) []marker {
	for i, m := range markers {
		markers[i].locate = func(window []byte) span { return m.locate(withoutLastByte(window)) }
		markers[i].note += " It may not take up the last byte read."
	}
	return markers
}

func withoutLastByte(window []byte) []byte { return window[:max(len(window)-1, 0)] }

func ownTests8() []ownTest {
	tests := []ownTest{
		{labels: []string{html}, probe: search{markers: htmlTags8, earliest: true}.declare(wine, "own-html", wineMain)},
		{labels: []string{xml}, probe: search{markers: xml8}.declare(wine, "own-xml", wineMain)},
	}
	for i, r := range rows8() {
		if i == 0 || rows8()[i-1].Type != r.Type {
			tests = append(tests, wine.ownSignatures(wineMain, rows8(), r.Type))
		}
	}
	return tests
}

var controlBytes = signature.NewBinary("binary", wine.section("text_plain_filter"), "\t\n\r")

// sparingLastByte keeps the window's last byte from a probe.
type sparingLastByte struct{ rules.Probe }

func (p sparingLastByte) Match(window []byte, rec *record.Recorder) rules.Hit {
	hit := p.Probe.Match(withoutLastByte(window), rec)
	rec.Last().Explain("The last byte read is left out.")
	return hit
}

func markerAheadOfBinary() *search {
	return search{
		markers: markers8, earliest: true,
		stop: func(window []byte) span {
			at := controlBytes.Index(window)
			return span{at, at + 1}
		},
		stopNote:   "This search ends at the first binary byte.",
		sampleTail: "\x01\x02",
	}.declare(wine, "early-marker", wineMain)
}

func readsNoSniff() *rules.Rule {
	return &rules.Rule{
		Step: departing(ieBlog.step("nosniff", trace.TopicNoSniff, "X-Content-Type-Options", "Is nosniff set?", rulingNoSniff),
			"IE 9 also applies nosniff to scripts and style sheets, and refuses those with a wrong type."),
		If: fetch.NoSniff.If,
	}
}

// noSniffKeepsLabel reports whether nosniff is set, and has a label to keep.
func noSniffKeepsLabel(s *rules.State) bool { return s.NoSniff && s.Label != "" }

func seeksMarkers8(s *rules.State) bool { return s.Flags[flagAmbiguous] || isMarkup(s.Label) }

func hasOtherKnownLabel(s *rules.State) bool { return !seeksMarkers8(s) }

func findType8(d *detection) *rules.Flow {
	return rules.NewFlow(slices.Concat(
		[]*rules.Rule{{
			Box:  boxLabel,
			Step: ieBlog.step("keep-label", trace.TopicKeepLabel, "X-Content-Type-Options", "Does nosniff keep the declared type?"),
			Only: func(s *rules.State) bool { return s.NoSniff },
			If:   noSniffKeepsLabel,
			Then: rules.Action{
				Explain: "With nosniff set, {label} is kept and the body is not looked at.",
				Because: "the server sent it as {label} with nosniff, so the body is not looked at",
				Decide:  rules.Label,
			},
			Else: rules.Action{Explain: "nosniff is set, but there is no declared type to keep."},
		}},
		d.labelRules(),
		d.ownTestRules(),
		[]*rules.Rule{
			d.markerRule(),
			{
				Step: wine.step("no-markers", trace.TopicScriptable, wineMain, "May it turn into HTML or XML?"),
				Only: hasOtherKnownLabel,
				If:   func(s *rules.State) bool { return s.MarkLabel(false) },
				Else: rules.Action{Explain: "Markup is looked for only under an ambiguous, HTML or XML type, and this is {label}. IE 7 looked for it here too. " +
					"Wine's tests show the change for `image/pjpeg` only."},
			},
			d.signatureRule(),
			{
				Box: boxBinary, Probe: wine.backs(sparingLastByte{controlBytes}),
				Then: rules.Action{Explain: "So far, the type is {type}.", Because: "the body has no signature but a binary byte at offset {n}", Assume: rules.Found},
				Else: rules.Action{Explain: "So far, the type is {type}.", Because: "the body has neither a signature nor a binary byte", Assume: rules.Fixed(plainText)},
			},
			{
				Only: func(s *rules.State) bool { return s.Type == octetStream && hasOtherKnownLabel(s) }, Probe: markerAheadOfBinary(),
				Then: rules.Action{
					Explain: "Under the declared type {label}, markup ahead of the first binary byte makes the body {type}, and never a page.",
					Because: "markup ahead of that byte makes it text",
					Assume:  rules.Fixed(plainText),
				},
				Else: rules.Action{Explain: "Markup ahead of the first binary byte would have made the body text."},
			},
			{
				Step: wine.step("label-agrees", "", wineMain, "Does the declared type stand all the same?"),
				Only: unflagged(flagAmbiguous),
				If:   func(s *rules.State) bool { return s.MarkLabel(s.Type == octetStream || isMarkup(s.Label)) },
				Then: rules.Action{
					Explain: "Nothing better was found. A declared HTML or XML type then stands, and so does any declared type on a binary body. The type is {label}.",
					Because: "so the declared type stands",
					Decide:  rules.Label,
				},
				Else: rules.Action{
					Explain: "On a body that counts as text, only a declared HTML or XML type stands, so {label} is dropped.",
					Because: "so the declared type is dropped",
				},
			},
			d.extensionRule("find_mime_from_url", func(essence string) bool { return isAmbiguous8(essence) || isKnown8(essence) }),
		},
	)...)
}
