package browser

import (
	"encoding/binary"
	"fmt"

	"github.com/mimescope/mimescope/engine/internal/record"
	"github.com/mimescope/mimescope/engine/internal/rules"
	"github.com/mimescope/mimescope/engine/internal/signature"
	"github.com/mimescope/mimescope/engine/trace"
	"github.com/mimescope/mimescope/internal/ascii"
)

// AVIF is the probe of an AVIF decoder, for a still image or an animation.
func AVIF(section trace.Section) *rules.Question {
	return &rules.Question{
		Decl: &trace.Decl{
			ID: "avif", Topic: "signature.avif", Signature: "an AVIF file", Question: "Is it an AVIF file?", Section: section,
			Departure: "The standard has no signature for AVIF.",
		},
		Hits: []rules.Sample{{Name: "an AVIF file", Type: "image/avif", Body: []byte("\x00\x00\x00\x14ftypavif\x00\x00\x00\x00mif1 " + signature.Marker)}},
		Ask:  findAVIFBrand,
	}
}

func findAVIFBrand(window []byte, step *record.Step) rules.Hit {
	const mainBrand, version, brandLength = 8, 12, 4
	step.Explain("An AVIF file opens with a box named `ftyp` that lists the brand `avif` or `avis`.")
	if !ascii.Holds(window, 4, "ftyp") {
		step.Mark(min(4, len(window)), min(mainBrand, len(window)), trace.Failed).Explain("This body has no such box.")
		return rules.Hit{}
	}
	end := int(min(int64(binary.BigEndian.Uint32(window)), int64(len(window))))
	step.Mark(0, end, trace.Read).Mark(4, mainBrand, trace.Matched)
	for at := mainBrand; at+brandLength <= end; at += brandLength {
		if at != version && (ascii.Holds(window, at, "avif") || ascii.Holds(window, at, "avis")) {
			if step != nil {
				step.Mark(at, at+brandLength, trace.Matched).Explain(fmt.Sprintf("This one does, at offset %d.", at))
			}
			return rules.Hit{Type: "image/avif", Because: "the body starts like an AVIF file"}
		}
	}
	step.Explain("This body's box lists neither.")
	return rules.Hit{}
}
