package browser

import (
	"slices"
	"strconv"
	"strings"

	"github.com/mimescope/mimescope/engine/internal/csp"
	"github.com/mimescope/mimescope/engine/internal/fetch"
	"github.com/mimescope/mimescope/engine/internal/record"
	"github.com/mimescope/mimescope/engine/internal/rules"
	"github.com/mimescope/mimescope/engine/model"
	"github.com/mimescope/mimescope/engine/trace"
	"github.com/mimescope/mimescope/internal/ascii"
	"github.com/mimescope/mimescope/internal/cause"
)

// ContentRange says which part of a file a response with status 206 holds.
const ContentRange = "Content-Range"

// HasPaddedName reports whether whitespace stands between a header's name and its colon.
func HasPaddedName(h model.Header) bool {
	return strings.HasSuffix(h.Name, " ") || strings.HasSuffix(h.Name, "\t")
}

// decisiveHeaders are those whose loss belongs in the cause of a result.
var decisiveHeaders = []string{model.ContentType, model.ContentTypeOptions, model.ContentDisposition, csp.Header}

// IgnorePaddedNames is the step that tells why such a line is not read. No rule finds it, since its name is another.
func IgnorePaddedNames(section trace.Section) *rules.Rule {
	return &rules.Rule{
		Box:  "Read the headers",
		Step: &trace.Decl{ID: "network.padded-name", Question: "Does a header with whitespace before its colon count?", Section: section},
		Only: func(s *rules.State) bool { return s.OverHTTP() && slices.ContainsFunc(s.Case.Headers, HasPaddedName) },
		If: func(s *rules.State) bool {
			decisive := ""
			for i, h := range s.Case.Headers {
				if HasPaddedName(h) {
					s.Step.MarkHeader(i, 0, len(h.Value), trace.Skipped)
					if h.Name = strings.TrimRight(h.Name, " \t"); slices.ContainsFunc(decisiveHeaders, h.Is) {
						decisive = h.Name
					}
				}
			}
			if decisive != "" {
				s.BecauseOf(cause.Clause{Text: "the header {label} is ignored for the whitespace before its colon", Label: decisive})
			}
			return false
		},
		Else: rules.Action{Explain: "HTTP allows no whitespace there, so the whole line is ignored. Chromium alone would read it."},
	}
}

// IsPartial is the Only of a rule about status 206.
func IsPartial(s *rules.State) bool { return s.Case.Status == 206 }

// RangeStart reads a Content-Range such as "bytes 0-99/100", and gives the offset of its first byte.
func RangeStart(headers model.Headers, step *record.Step) (first uint64, valid bool) {
	header := headers.First(ContentRange)
	if header < 0 {
		return 0, false
	}
	step.MarkHeader(header, 0, len(headers[header].Value), trace.Read)
	unit, rest, _ := strings.Cut(headers[header].Trimmed(), " ")
	from, rest, _ := strings.Cut(rest, "-")
	to, total, _ := strings.Cut(rest, "/")
	first, hasFirst := number(from)
	last, hasLast := number(to)
	if !ascii.EqualFold(unit, "bytes") || !hasFirst || !hasLast || last < first {
		return 0, false
	}
	if strings.Trim(total, " \t") == "*" {
		return first, true
	}
	size, hasSize := number(total)
	return first, hasSize && last < size
}

func number(text string) (uint64, bool) {
	n, err := strconv.ParseUint(strings.Trim(text, " \t"), 10, 63)
	return n, err == nil
}

// CompareValues counts a header's values, up to the first that is unlike those before it.
func CompareValues(headers model.Headers, name string, commasCut bool, step *record.Step) (count int, differ bool) {
	var first string
	for i, h := range headers {
		if !h.Is(name) {
			continue
		}
		for at := 0; at <= len(h.Value); {
			start, end := ascii.TrimBlanks(h.Value, 0, len(h.Value))
			if commasCut {
				start, end, at = fetch.Piece(h.Value, at)
			} else {
				at = len(h.Value) + 1
			}
			if count++; count == 1 {
				first = h.Value[start:end]
				step.MarkHeader(i, start, end, trace.Read)
			} else if h.Value[start:end] != first {
				step.MarkHeader(i, start, end, trace.Matched)
				return count, true
			}
		}
	}
	return count, false
}

// HasZeroByte reports whether a header's name or value holds a zero byte.
func HasZeroByte(h model.Header) bool {
	return strings.IndexByte(h.Name, 0) >= 0 || strings.IndexByte(h.Value, 0) >= 0
}

// RejectZeroByte fails a response that has a header for which holds is true. The cause ends with result, a clause.
func RejectZeroByte(section trace.Section, holds func(model.Header) bool, result, explain string) *rules.Rule {
	because := "a header holds a zero byte, so " + result
	return &rules.Rule{
		Step: &trace.Decl{ID: "network.zero-byte", Question: "Does a header hold a zero byte?", Section: section},
		Only: func(s *rules.State) bool { return slices.ContainsFunc(s.Case.Headers, holds) },
		If: func(s *rules.State) bool {
			header := slices.IndexFunc(s.Case.Headers, holds)
			if at := strings.IndexByte(s.Case.Headers[header].Value, 0); at >= 0 {
				s.Step.MarkHeader(header, at, at+1, trace.Matched)
			}
			Fail(s, because)
			return true
		},
		Then: rules.Action{Explain: explain, Block: true},
	}
}
