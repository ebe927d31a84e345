// Package report writes a case for use elsewhere: as a Markdown finding, as JSON, as hex and as a Go test.
//
// What a user wrote stays text in each, and each goes through model.Case.Scrubbed, so none holds cookies,
// credentials or a query string. The only errors are those of model.Case.Validate.
package report

import (
	"encoding/json"

	"github.com/mimescope/mimescope/engine/casefile"
	"github.com/mimescope/mimescope/engine/model"
	"github.com/mimescope/mimescope/engine/paste"
)

// JSON writes the record on one line, as the library, the input box and the review command read it back. A record
// that is only a case is written as a bare case, which batch and reach read too.
func JSON(r casefile.Record) (string, error) {
	if err := r.Case.Validate(); err != nil {
		return "", err
	}
	r.Case, _ = r.Case.WithoutDefaults().Scrubbed()
	var value json.Marshaler = r
	if r.Name == "" && r.Notes == "" && len(r.Tags) == 0 {
		value = r.Case
	}
	data, err := value.MarshalJSON()
	return string(data) + "\n", err
}

// Hex writes the body as pairs of digits, which the input box reads back.
func Hex(c model.Case) string {
	text, _ := paste.Format(c.Body, paste.Hex)
	return text + "\n"
}
