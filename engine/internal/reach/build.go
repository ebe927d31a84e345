package reach

import (
	"bytes"
	"slices"
	"strings"

	"github.com/mimescope/mimescope/engine/internal/signature"
)

// tails follow the samples, to tip a scan for text or binary either way.
var tails = []string{"", " " + signature.Marker, "\x01", strings.Repeat("\x01", 64), strings.Repeat(" "+signature.Marker, 200)}

// leads go ahead of the samples, to part rules that skip whitespace, or read further, from those that do not.
var leads = []string{"", " ", strings.Repeat(" ", 300), strings.Repeat(" ", 600)}

// build tries bodies made of one sample for each hit on a path.
func (s *search) build(path []turn) bool {
	hits := slices.DeleteFunc(slices.Clone(path), func(t turn) bool { return t.answer.Type == "" })
	return s.choose(hits, nil)
}

func (s *search) choose(hits []turn, parts [][]byte) bool {
	if len(hits) == 0 {
		return s.combine(parts)
	}
	for _, sample := range hits[0].answer.Samples {
		if s.budget--; s.budget >= 0 && s.choose(hits[1:], append(parts, sample.Body)) {
			return true
		}
	}
	return false
}

// combine puts each part at the start in turn, with the others behind it.
func (s *search) combine(parts [][]byte) bool {
	for first := range max(len(parts), 1) {
		body := bytes.Join(slices.Concat(parts[first:], parts[:first]), nil)
		for _, lead := range leads {
			for _, tail := range tails {
				if s.budget--; s.try(slices.Concat([]byte(lead), body, []byte(tail))) {
					return true
				}
			}
		}
	}
	return false
}
