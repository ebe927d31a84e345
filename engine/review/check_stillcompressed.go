package review

import (
	"strings"

	"github.com/mimescope/mimescope/engine/internal/content"
	"github.com/mimescope/mimescope/engine/internal/facts"
	"github.com/mimescope/mimescope/engine/model"
	"github.com/mimescope/mimescope/internal/filetype"
	"github.com/mimescope/mimescope/internal/phrase"
	"github.com/mimescope/mimescope/internal/pick"
)

// StillCompressed is a kind of finding, which Kinds describes.
const StillCompressed Kind = "still-compressed"

var stillCompressedCheck = check{
	KindInfo: KindInfo{
		Kind: StillCompressed, Question: DoesItWork, Worst: Medium,
		Description: "The body is compressed with gzip, and no Content-Encoding header says so, or it is compressed twice.",
		Details:     "Brotli has no signature, so it is not found.",
		Help:        "Send Content-Encoding: gzip, or store the file uncompressed.",
	},
	layer:   ofTransfer,
	finders: []finder{packedBody, packedName},
}

// packedBody finds gzip bytes that reach the browser as they are.
func packedBody(f *facts.Facts) *fault {
	if !f.Packed || f.AnsweredInstead() {
		return nil
	}
	found := &fault{grade: Medium, shownBy: f.Used.InPractice(), why: "Browsers then take the compressed bytes for the file itself"}
	switch {
	case f.Purpose.Type == "" || f.IsChoice():
		found.grade, found.unsure = Note, true
		found.why += ". That is right for an archive, but as a script they are a syntax error, and as a page or text they are garbage."
	case f.Purpose.Context.RunsScript():
		found.why += ", and as a script they are a syntax error."
	default:
		found.why += ", and cannot use them as " + f.Purpose.Noun + "."
	}
	if f.AnnouncedGzips() > 0 || f.Case.Decompressed && f.Given.Headers.Has(model.ContentEncoding) {
		found.title = "The body is compressed twice, but Content-Encoding covers only the outer layer"
		found.advice = "The server compresses a file that is already gzip. Store the file uncompressed, or turn the server's compression off for it and send " +
			"`Content-Encoding: gzip`."
	} else {
		found.title, found.repair = "The body is compressed with gzip, but no Content-Encoding says so", []edit{gzipEncoding}
	}
	return found
}

// packedName notes a missing body whose name, such as app.js.gz, says that it is a compressed copy of a file for browsers.
func packedName(f *facts.Facts) *fault {
	if !f.Unseen || f.Given.Headers.Has(model.ContentEncoding) || f.Case.HeadersPartial || f.AnsweredInstead() {
		return nil
	}
	name := map[string]string{".gz": "gzip", ".br": "br", ".svgz": "gzip"}[f.Extension()]
	inner := content.FormatOfExtension(pick.If(f.Extension() == ".svgz", ".svg", filetype.ExtensionOf(strings.TrimSuffix(f.Path(), f.Extension()))))
	if name == "" || inner == nil || inner.Context == model.ContextDocument {
		return nil
	}
	return &fault{
		grade: Note, shownBy: f.Used.InPractice(), unsure: true, title: "The name says that it is compressed, but no Content-Encoding does",
		why:    "Browsers unpack a body only if that header tells them to. Without it, they cannot use the file as " + inner.Noun + ".",
		advice: "If a page loads it, send " + phrase.Code("Content-Encoding: "+name) + " and " + phrase.Code("Content-Type: "+inner.Essence) + ".",
	}
}
