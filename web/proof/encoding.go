package proof

import (
	"cmp"
	"fmt"
	"io"
	"slices"

	"github.com/mimescope/mimescope/engine"
	"github.com/mimescope/mimescope/engine/model"
	"github.com/mimescope/mimescope/internal/link"
)

// expectedEncoding gives the document.characterSet that the record's profile predicts, which is empty where it
// predicts no page or text. A guess can be foreseen only for plain ASCII that inherits nothing: the browsers here
// run in English, on a site with no country's domain.
func expectedEncoding(r Record) (name string, foreseeable bool) {
	c := r.asked()
	predicted, _ := engine.Encoding(c) // without a prediction the name is empty, and counts as wrong
	if predicted.Source != model.EncodingGuessed {
		return predicted.Name, true
	}
	const escape = 0x1B
	plain := !slices.ContainsFunc(c.Body, func(b byte) bool { return b >= 0x80 || b == escape })
	return "windows-1252", plain && (c.TopLevel || c.CrossOrigin)
}

// DoubtsEncoding reports whether a record's document.characterSet differs from the prediction.
func DoubtsEncoding(r Record) bool {
	name, foreseeable := expectedEncoding(r)
	return foreseeable && name != r.Seen.Encoding
}

// ReportEncodings lists at most limit records whose encoding differs from the prediction, then the agreement among
// those that have an encoding or should have one. It returns the number that differ.
func ReportEncodings(to io.Writer, records []Record, limit int) (missed int) {
	compared := 0
	for _, r := range records {
		name, foreseeable := expectedEncoding(r)
		if !foreseeable || name == "" && r.Seen.Encoding == "" {
			continue
		}
		if compared++; name == r.Seen.Encoding {
			continue
		}
		if missed++; missed <= limit {
			fmt.Fprintf(to, "[encoding] %s, predicted %s\n  #%s\n", r, cmp.Or(name, "none"), link.Link{Case: r.asked()}.Fragment())
		}
	}
	fmt.Fprintf(to, "%d of %d encodings agree  %.2f%%\n", compared-missed, compared, 100*float64(compared-missed)/float64(max(compared, 1)))
	return missed
}
