// Package inspect takes a Content-Type apart: how each edition of the sniffing rules parses it, and what the draft
// on media types with multiple suffixes makes of its subtype.
//
// All values are text that is fit to be shown. In every sentence, text between backticks is code.
package inspect

import (
	"github.com/mimescope/mimescope/engine"
	"github.com/mimescope/mimescope/engine/model"
	"github.com/mimescope/mimescope/internal/inspection"
)

// Report is all that there is to say of a Content-Type: its Readings, one for each edition, and its Suffixes if it has
// any. Its Text method writes it for a terminal.
type Report = inspection.Report

// ContentType inspects the Content-Type lines of an HTTP response.
func ContentType(headers model.Headers) Report {
	var report Report
	for _, edition := range editions {
		r := noType("the response has no Content-Type")
		if last := headers.Last(model.ContentType); last >= 0 {
			r = edition.read(headers, last)
		}
		r.Profile, r.Edition, r.Method = edition.profile, engine.Profile(edition.profile).Name, edition.method
		report.Readings = append(report.Readings, r)
	}
	// Today's standard takes only tokens, which are shown as they are.
	report.Suffixes = inspection.SuffixesOf(report.Readings[0].Type, report.Readings[0].Subtype)
	return report
}
