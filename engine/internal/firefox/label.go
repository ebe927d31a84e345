package firefox

import (
	"slices"
	"strings"

	"github.com/mimescope/mimescope/engine/internal/edition"
	"github.com/mimescope/mimescope/engine/internal/fetch"
	"github.com/mimescope/mimescope/engine/internal/rules"
	"github.com/mimescope/mimescope/engine/model"
	"github.com/mimescope/mimescope/engine/trace"
	"github.com/mimescope/mimescope/internal/ascii"
)

// label is the stage that finds the supplied type, and starts from it.
var label = rules.Once(func() *rules.Flow {
	return rules.NewFlow(
		&rules.Rule{
			Box:   headersBox,
			Step:  &trace.Decl{ID: "label", Topic: trace.TopicLabel, Question: "Find the declared type", Task: true, Section: source("dom/base/MimeType.cpp")},
			Inner: fetch.SuppliedType.Inner,
			Do: func(s *rules.State) {
				fetch.SuppliedType.Do(s)
				if s.Type = s.Label; s.Tracing() {
					// Firefox reads the header as Fetch does, so there is nothing to rule on.
					s.Step.Rulings = nil
				}
			},
		},
		&rules.Rule{
			Step: &trace.Decl{
				ID: "label.lenient", Topic: trace.TopicLabel, Question: "Does a looser reading find a type?", Section: source("netwerk/base/nsURLHelper.cpp"),
				Departure: "Under Fetch, a value that is no valid type counts as no type.",
			},
			Only: func(s *rules.State) bool { return s.Label == "" && firstTypeLine(s.Case.Headers) >= 0 },
			If:   readLeniently,
			Then: rules.Action{Explain: "That gives {label}.", Assume: rules.Label},
			Else: rules.Action{Explain: "That finds none either."},
		},
	)
})

func readLeniently(s *rules.State) bool {
	s.Step.Explain("When nothing is a valid type, Firefox reads the last line again. From each piece it takes the text up to " +
		"the first whitespace or `;`. The last such text that holds a slash wins, unless it is `*/*`.")
	header := s.Case.Headers.Last(model.ContentType)
	line := s.Case.Headers[header].Value
	found := lenientWords.Of(line, lenientWord)
	start, end := found[0], found[1]
	s.Step.MarkHeader(header, 0, len(line), trace.Read)
	if start == end {
		return false
	}
	s.Label = ascii.Lower(line[start:end])
	s.LabelCameFrom(header, start, end)
	s.Because("Firefox reads a type out of the malformed Content-Type")
	if s.MarkLabel(true); s.Tracing() {
		s.Step.Answered(trace.Yes, rules.TypeValue(s.Label)).Set("supplied type", rules.TypeValue(s.Label))
	}
	return true
}

var lenientWords rules.Memo[[2]int]

// lenientWord is the range of the last word in a line that passes for a type, which is empty if none does.
func lenientWord(line string) (last [2]int) {
	for start, end := range fetch.Pieces(line) {
		if word := ascii.Before(line[start:end], " \t;"); strings.Contains(word, "/") && word != "*/*" && word != "*/" {
			last = [2]int{start, start + len(word)}
		}
	}
	return last
}

// firstTypeLine is the index of the first Content-Type line that is not empty, or -1.
func firstTypeLine(headers model.Headers) int {
	return slices.IndexFunc(headers, func(h model.Header) bool { return h.Is(model.ContentType) && h.Trimmed() != "" })
}

// soleTypeLine is the index of the line that is the whole Content-Type, or -1. Firefox joins the lines with commas,
// but drops empty ones at the start.
func soleTypeLine(headers model.Headers) int {
	if first := firstTypeLine(headers); first == headers.Last(model.ContentType) {
		return first
	}
	return -1
}

var apacheLabel = &rules.Rule{
	Box:  headersBox,
	Step: &trace.Decl{ID: "apache-label", Topic: trace.TopicApacheLabel, Question: "Is the Content-Type one of Apache's defaults?", Section: decoderSource},
	Only: func(s *rules.State) bool { return s.Label == plainText },
	If: func(s *rules.State) bool {
		header := soleTypeLine(s.Case.Headers)
		if header < 0 {
			s.Step.Explain("Firefox compares all Content-Type lines, joined with commas, and none of Apache's defaults holds a comma.")
			return false
		}
		s.Apache = edition.IsApacheLabel(s.Case.Headers, header, edition.ApacheLabels, s.Step)
		return s.Apache
	},
}

var noSniff = &rules.Rule{
	Box:  headersBox,
	Step: &trace.Decl{ID: "nosniff", Topic: trace.TopicNoSniff, Question: "Is nosniff set?", Section: channelSource},
	If:   fetch.NoSniff.If,
}
