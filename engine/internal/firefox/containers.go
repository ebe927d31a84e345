package firefox

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"math/bits"

	"github.com/mimescope/mimescope/engine/internal/record"
	"github.com/mimescope/mimescope/engine/internal/rules"
	"github.com/mimescope/mimescope/engine/internal/signature"
	"github.com/mimescope/mimescope/engine/trace"
	"github.com/mimescope/mimescope/internal/phrase"
)

func sample(name, essence, start string) rules.Sample {
	return rules.Sample{Name: name, Type: essence, Body: []byte(start + " " + signature.Marker)}
}

// brands is the starts of the brands that Firefox knows, in its order.
var brands = []struct{ start, essence string }{
	{"mp4", "video/mp4"}, {"avc", "video/mp4"}, {"3gp4", "video/mp4"}, {"3gp", "video/3gpp"}, {"M4V", "video/mp4"},
	{"M4A", "audio/mp4"}, {"M4P", "audio/mp4"}, {"qt", "video/quicktime"}, {"crx", octetStream}, {"iso", "video/mp4"},
	{"mmp4", "video/mp4"}, {"avif", "image/avif"},
}

var ftyp = rules.Once(func() *rules.Question {
	return &rules.Question{
		Decl: &trace.Decl{
			ID: "mp4", Topic: "signature.mp4", Signature: "an MP4, AVIF or similar file",
			Question: "Is it an MP4, AVIF or similar file?", Section: mediaSource,
			Departure: "The standard knows only brands that start with `mp4`, and has no signature for AVIF.",
		},
		Hits: brandSamples(),
		Ask:  findBrand,
	}
})

func brandSamples() []rules.Sample {
	samples := make([]rules.Sample, len(brands))
	for i, brand := range brands {
		samples[i] = sample("the brand `"+brand.start+"`", brand.essence, "\x00\x00\x00\x10ftyp"+(brand.start + "  ")[:4]+"\x00\x00\x00\x00")
	}
	return samples
}

func findBrand(window []byte, step *record.Step) rules.Hit {
	const name, mainBrand, otherBrands, length = 4, 8, 16, 4
	step.Explain("Such a file opens with a box named `ftyp`, which lists its brands: the formats that it claims to follow.")
	if len(window) <= mainBrand+length {
		step.Mark(0, len(window), trace.Failed).Explain("Firefox wants 13 bytes at least, and the body is shorter.")
		return rules.Hit{}
	}
	if string(window[name:mainBrand]) != "ftyp" {
		step.Mark(name, mainBrand, trace.Failed).Explain("This body has no such box.")
		return rules.Hit{}
	}
	size := int64(binary.BigEndian.Uint32(window))
	step.Mark(0, mainBrand, trace.Matched).SetNumber("box-size", size)
	if size%length != 0 || size > int64(len(window)) {
		step.Mark(0, name, trace.Failed).Explain("The box's size must be a multiple of 4 and lie within the bytes read, and this one does not.")
		return rules.Hit{}
	}
	for at := mainBrand; at == mainBrand || at < int(size); at = max(at+length, otherBrands) {
		for _, brand := range brands {
			if string(window[at:at+len(brand.start)]) != brand.start {
				continue
			}
			if step != nil {
				step.Mark(at, at+len(brand.start), trace.Matched).
					Explain(fmt.Sprintf("The first that Firefox knows is %s, at offset %d.", phrase.Code(string(window[at:at+length])), at))
			}
			return rules.Hit{Type: brand.essence, Because: "the body's `ftyp` box has a brand that Firefox takes for {type}"}
		}
		step.Mark(at, at+length, trace.Failed)
	}
	step.Explain("Firefox knows none of these. For example, it has no entry for HEIC.")
	return rules.Hit{}
}

var ebml = rules.Once(func() *rules.Question {
	return &rules.Question{
		Decl: &trace.Decl{
			ID: "webm", Topic: "signature.webm", Signature: "a WebM or Matroska file",
			Question: "Is it a WebM or Matroska file?", Section: source("media/libnestegg/src/nestegg.c"),
			Departure: "The standard searches the first 38 bytes for `webm`. Firefox reads the header element by element, and knows Matroska too.",
		},
		Hits: []rules.Sample{
			sample("a WebM file", "video/webm", signature.EBMLMagic+"\x87\x42\x82\x84webm"),
			sample("a Matroska file", "video/matroska", signature.EBMLMagic+"\x8B\x42\x82\x88matroska"),
		},
		Ask: findDocType,
	}
})

// The ids of the elements that bear on the search.
const (
	idHeader  = 0x1A45DFA3
	idSegment = 0x18538067
	idDocType = 0x4282
)

func findDocType(window []byte, step *record.Step) rules.Hit {
	step.Explain("Such a file opens with `1A 45 DF A3`, and then an element named DocType says which of the two it is.")
	if lead := min(len(signature.EBMLMagic), len(window)); string(window[:lead]) != signature.EBMLMagic {
		step.Mark(0, lead, trace.Failed).Explain("This body opens otherwise.")
		return rules.Hit{}
	}
	for at := 0; ; {
		id, _, sizeAt := readNumber(window, at)
		_, size, start := readNumber(window, sizeAt)
		if start > len(window) {
			break
		}
		if id == idHeader {
			step.Mark(at, start, trace.Matched)
			at = start
			continue
		}
		if id == idSegment || size > uint64(len(window)-start) || (isHeaderNumber(id) && size > 8) {
			step.Mark(at, start, trace.Failed)
			break
		}
		end := start + int(size)
		if id == idDocType {
			step.Mark(at, start, trace.Matched)
			return docType(window, start, end, step)
		}
		step.Mark(at, end, trace.Skipped)
		at = end
	}
	step.Explain("Firefox steps from element to element, and comes to no whole DocType in the bytes read.")
	return rules.Hit{}
}

// isHeaderNumber reports whether an element holds one of the header's versions or limits.
func isHeaderNumber(id uint64) bool {
	return id == 0x4285 || id == 0x4286 || id == 0x4287 || id == 0x42F2 || id == 0x42F3 || id == 0x42F7
}

// readNumber reads a number whose first set bit tells its length. It gives the number with that bit and without, and
// the offset after it, which lies past the window if the number does not fit.
func readNumber(window []byte, at int) (raw, value uint64, end int) {
	if at >= len(window) {
		return 0, 0, len(window) + 1
	}
	length := min(bits.LeadingZeros8(window[at])+1, 8)
	for _, b := range window[at:min(at+length, len(window))] {
		raw = raw<<8 | uint64(b)
	}
	return raw, raw &^ (1 << (7 * length)), at + length
}

func docType(window []byte, start, end int, step *record.Step) rules.Hit {
	name, _, _ := bytes.Cut(window[start:end], []byte{0})
	if step != nil {
		step.Mark(start, end, trace.Matched).Explain("Here it holds " + phrase.Code(string(name)) + ".")
	}
	switch string(name) {
	case "webm":
		return rules.Hit{Type: "video/webm", Because: "the body starts like a WebM file"}
	case "matroska":
		return rules.Hit{Type: "video/matroska", Because: "the body starts like a Matroska file"}
	}
	step.Mark(start, end, trace.Failed)
	return rules.Hit{}
}

// aacFrame is a frame of nothing but its header.
const aacFrame = "\xFF\xF1\x50\x40\x00\xFF\xFC"

var aac = &rules.Question{
	Decl: &trace.Decl{
		ID: "aac", Topic: "signature.aac", Signature: "bare AAC audio",
		Question: "Is it bare AAC audio?", Section: source("dom/media/ADTSDemuxer.cpp"),
		Departure: signature.NotInStandard,
	},
	Hits: []rules.Sample{sample("two AAC frames", "audio/aac", aacFrame+aacFrame)},
	Ask:  findAACFrames,
}

func findAACFrames(window []byte, step *record.Step) rules.Hit {
	const headerLength, sampleRates = len(aacFrame), 13
	step.Explain("An AAC frame starts with `FF` and then `F0`, `F1`, `F8` or `F9`. Firefox wants two frames in a row.")
	if !startsAACFrame(window, 0) {
		step.Mark(0, min(2, len(window)), trace.Failed).Explain("The body starts otherwise.")
		return rules.Hit{}
	}
	// Only the first frame with a valid sample rate counts.
	for at := 0; at+headerLength < len(window); at++ {
		header := window[at:]
		if !startsAACFrame(window, at) || header[2]>>2&15 >= sampleRates {
			continue
		}
		next := at + (int(header[3]&3)<<11 | int(header[4])<<3 | int(header[5]>>5))
		step.Mark(at, at+headerLength, trace.Matched).SetNumber("next frame", int64(next))
		if !startsAACFrame(window, next) {
			step.Mark(next, min(next+2, len(window)), trace.Failed).Explain("None starts where the first one says that it ends.")
			return rules.Hit{}
		}
		step.Mark(next, next+2, trace.Matched).Explain("A second starts where the first one says that it ends.")
		return rules.Hit{Type: "audio/aac", Because: "the body starts with two AAC frames"}
	}
	step.Mark(0, len(window), trace.Read).Explain("The body has no whole frame header with a valid sample rate.")
	return rules.Hit{}
}

func startsAACFrame(window []byte, at int) bool {
	return at+2 <= len(window) && window[at] == 0xFF && window[at+1]&0xF6 == 0xF0
}
