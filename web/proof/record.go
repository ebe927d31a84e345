// Package proof observes what real browsers do with cases, and compares that with what the profiles predict.
//
// It is the program's own part, and not in the Go API: any release may change it.
package proof

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"io"

	"github.com/mimescope/mimescope/engine/model"
	"github.com/mimescope/mimescope/web/repro"
)

// Observation is what a browser did with a case.
type Observation struct {
	Outcome model.Outcome `json:"outcome"`
	// Type is document.contentType, where a document was built.
	Type string `json:"type,omitempty"`
	// MarkerRan says that a document's script set the marker.
	MarkerRan bool `json:"marker_ran,omitempty"`
	// Sandboxed says that scripting was switched off in an HTML or XML document.
	Sandboxed bool `json:"sandboxed,omitempty"`
	// Encoding is document.characterSet, for a page or text.
	Encoding string `json:"encoding,omitempty"`
	// Scripts are the ways in which a page ran script, of those that casegen.EveryWay tries.
	Scripts model.Scripts `json:"scripts,omitzero"`
	// SavedAs is the name of a download on disk, if the Observer asked for names.
	SavedAs string `json:"saved_as,omitempty"`
}

// Record is a case and what a browser did with it. As JSON it is a case whose expectation is the observation.
type Record struct {
	Case    model.Case
	Browser model.ProfileID
	Version string
	Seen    Observation
	// Delivery is how the response travelled.
	Delivery repro.Delivery
}

// asked is the case under the profile that is named after the record's browser.
func (r Record) asked() model.Case {
	r.Case.Profile = r.Browser
	return r.Case
}

// recordKeys are the keys that a record adds to a case.
type recordKeys struct {
	Delivery repro.Delivery  `json:"delivery,omitzero"`
	Browser  model.ProfileID `json:"browser"`
	Version  string          `json:"version"`
	Seen     Observation     `json:"expect"`
}

// MarshalJSON writes the keys of the case, then those of the observation.
func (r Record) MarshalJSON() ([]byte, error) {
	r.Case.Expect, r.Case.Profile = model.Expectation{}, ""
	first, err := json.Marshal(r.Case)
	if err != nil {
		return nil, err
	}
	second, err := json.Marshal(recordKeys{r.Delivery, r.Browser, r.Version, r.Seen})
	if err != nil {
		return nil, err
	}
	return append(append(first[:len(first)-1], ','), second[1:]...), nil
}

// UnmarshalJSON reads a record, or a bare case.
func (r *Record) UnmarshalJSON(data []byte) error {
	if err := json.Unmarshal(data, &r.Case); err != nil {
		return err
	}
	var keys recordKeys
	err := json.Unmarshal(data, &keys)
	r.Delivery, r.Browser, r.Version, r.Seen = keys.Delivery, keys.Browser, keys.Version, keys.Seen
	return err
}

// ReadRecords reads JSON Lines. An error names its line.
func ReadRecords(from io.Reader) ([]Record, error) {
	var records []Record
	lines := bufio.NewScanner(from)
	lines.Buffer(nil, 4*model.MaxBody)
	for number := 1; lines.Scan(); number++ {
		if len(bytes.TrimSpace(lines.Bytes())) == 0 {
			continue
		}
		var record Record
		if err := json.Unmarshal(lines.Bytes(), &record); err != nil {
			return nil, fmt.Errorf("line %d: %w", number, err)
		}
		record.Case.ID = cmp.Or(record.Case.ID, fmt.Sprintf("line-%d", number))
		records = append(records, record)
	}
	return records, lines.Err()
}

// WriteRecords writes JSON Lines.
func WriteRecords(to io.Writer, records []Record) error {
	lines := json.NewEncoder(to)
	lines.SetEscapeHTML(false)
	for _, record := range records {
		if err := lines.Encode(record); err != nil {
			return err
		}
	}
	return nil
}
