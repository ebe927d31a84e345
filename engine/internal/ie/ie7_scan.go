package ie

import (
	"bytes"
	"fmt"
	"slices"

	"github.com/mimescope/mimescope/engine/internal/record"
	"github.com/mimescope/mimescope/engine/internal/rules"
	"github.com/mimescope/mimescope/engine/internal/signature"
	"github.com/mimescope/mimescope/engine/trace"
	"github.com/mimescope/mimescope/internal/phrase"
)

const binHexText = "converted with BinHex"

var (
	rss       = tag("rss", "<rss", "application/rss+xml")
	atom      = tag("atom", "<feed", "application/atom+xml")
	scriptlet = tag("scriptlet", "<scriptlet", "text/scriptlet")
	bitmap    = marker{
		key: "xbm", name: "an X bitmap's `_bits`", essence: "image/x-bitmap", locate: locateBitmap,
		note:   "`#define`, `_width` and `_bits` must come in that order, in any letter case.",
		sample: "#define " + signature.Marker + "_width 1\nchar " + signature.Marker + "_bits[] = {0};",
	}
	binHex = marker{
		key: "binhex", name: "`" + binHexText + "`", essence: "application/macbinhex40", locate: locateBinHex,
		note: "Case matters.", sample: binHexText + " " + signature.Marker,
	}
	htmlTags7 = htmlTags("<html", "<head", "<title", "<body", "<script", "<a href", "<pre", "<img", "<plaintext", "<table")
	// markers7 is in order of rank.
	markers7 = slices.Concat(
		[]marker{rss, atom, xmlDeclaration(" \t:", "Case does not matter. A space, a tab or `:` must come next.")},
		htmlTags7, []marker{bitmap, binHex, scriptlet})
)

func search7(id string, markers []marker) *search {
	return search{
		markers: markers, stop: endOfScan,
		stopNote: "It ends at the first `<rss`, `<feed` or `<scriptlet`, at the end of an X bitmap's marker, or at the namespace of an RSS 1.0 feed.",
	}.declare(mediaWiki, id, "sampleData")
}

// findAfter finds text in any case after something that was found.
func findAfter(window []byte, earlier span, text string) span {
	if !earlier.found() {
		return span{}
	}
	return findAnyCase(window, earlier.end, text)
}

func locateBitmap(window []byte) span {
	return findAfter(window, findAfter(window, findAnyCase(window, 0, "#define"), "_width"), "_bits")
}

func locateBinHex(window []byte) span {
	at := bytes.Index(window, []byte(binHexText))
	if at < 0 {
		return span{}
	}
	return span{at, at + len(binHexText)}
}

// locateRSS1 finds the namespace of RSS 1.0 after both the tag and the namespace of RDF. In the account it ends the
// scan, yet never gives a type.
func locateRSS1(window []byte) span {
	rdf := findAnyCase(window, 0, "<rdf:rdf")
	if !rdf.found() {
		return span{}
	}
	if namespace := findAnyCase(window, 0, "http://www.w3.org/1999/02/22-rdf-syntax-ns#"); !namespace.found() || namespace.end > rdf.end {
		rdf = namespace
	}
	return findAfter(window, rdf, "http://purl.org/rss/1.0/")
}

// endOfScan finds what ends IE 7's one pass over the window, in which it both looks for markers and counts bytes.
func endOfScan(window []byte) span {
	var first span
	for _, at := range [...]span{rss.locate(window), atom.locate(window), scriptlet.locate(window), locateBitmap(window), locateRSS1(window)} {
		if at.found() && (!first.found() || at.start < first.start) {
			first = at
		}
	}
	return first
}

// byteCount is the probe that hits when control and high bytes outweigh the ordinary ones.
func byteCount(decl *trace.Decl) *rules.Question {
	return &rules.Question{Decl: decl, Hits: []rules.Sample{{Name: "binary bytes", Type: octetStream, Body: []byte("\x01\x02 " + signature.Marker)}}, Ask: countBytes}
}

// oddByteWeight is how many ordinary bytes it takes to make up for one control or high byte.
const oddByteWeight = 16

func isControl(b byte) bool { return b < 0x20 && b != '\t' && b != '\n' && b != '\f' && b != '\r' }

func countBytes(window []byte, step *record.Step) rules.Hit {
	if end := endOfScan(window); end.found() {
		window = window[:end.start+1]
	}
	step.Mark(0, len(window), trace.Read)
	var control, high, ordinary int
	for at, b := range window {
		switch {
		case b == '\n', b == '\r':
		case isControl(b):
			control++
			step.Mark(at, at+1, trace.Matched)
		case b >= 0x80:
			high++
		default:
			ordinary++
		}
	}
	binary := control > 0 && ordinary < (control+high)*oddByteWeight
	if step != nil {
		step.SetNumber("control", int64(control)).SetNumber("high", int64(high)).SetNumber("ordinary", int64(ordinary)).
			Explain("A body is binary if it has a control byte, and fewer than 16 ordinary bytes for each control or high byte.").
			Explain("Control bytes are those below `20` but tab, form feed and the line breaks; high bytes are those from `80` on; line breaks are not counted.").
			Explain(fmt.Sprintf("This body has %s, %s and %s.",
				phrase.Count(control, "control byte"), phrase.Count(high, "high byte"), phrase.Count(ordinary, "ordinary byte")))
	}
	if !binary {
		return rules.Hit{}
	}
	return rules.Hit{Type: octetStream, Because: "the body looks binary, with no marker or signature"}
}
