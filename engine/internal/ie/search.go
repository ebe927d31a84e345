package ie

import (
	"fmt"
	"strings"

	"github.com/mimescope/mimescope/engine/internal/record"
	"github.com/mimescope/mimescope/engine/internal/rules"
	"github.com/mimescope/mimescope/engine/internal/signature"
	"github.com/mimescope/mimescope/engine/trace"
	"github.com/mimescope/mimescope/internal/ascii"
	"github.com/mimescope/mimescope/internal/lists"
	"github.com/mimescope/mimescope/internal/phrase"
)

// span is a range of the body. The zero span means that nothing was found.
type span struct{ start, end int }

func (s span) found() bool { return s.end > 0 }

// marker is text that gives a type wherever it stands in the window.
type marker struct {
	// key is the same as that of the signature row for the same text, where there is one.
	key, name, essence string
	// locate finds the first place where the marker is complete.
	locate func(window []byte) span
	// note is a sentence on what counts as the marker.
	note   string
	sample string
}

// findAnyCase finds lower-case ASCII text in either case, from offset at on.
func findAnyCase(window []byte, at int, text string) span {
	for ; at+len(text) <= len(window); at++ {
		if ascii.LowerByte(window[at]) == text[0] && ascii.HoldsAnyCase(window, at, text) {
			return span{at, at + len(text)}
		}
	}
	return span{}
}

// tag is the marker for lower-case text in any case, whatever follows it.
func tag(key, text, essence string) marker {
	return marker{
		key: key, name: "`" + text + "`", essence: essence, note: "Case does not matter, nor what follows.",
		locate: func(window []byte) span { return findAnyCase(window, 0, text) },
		sample: text + "> " + signature.Marker,
	}
}

func htmlTags(texts ...string) []marker {
	return lists.Map(texts, func(text string) marker { return tag(signature.Opener(text).Key, text, html) })
}

// xmlDeclaration is the marker for "<?xml" followed by one of the bytes.
func xmlDeclaration(follows, note string) marker {
	return marker{
		key: signature.XML.Key, name: "`<?xml`", essence: xml, note: note, sample: `<?xml version="1.0"?><` + signature.Marker + "/>",
		locate: func(window []byte) span {
			for at := findAnyCase(window, 0, "<?xml"); at.found() && at.end < len(window); at = findAnyCase(window, at.end, "<?xml") {
				if strings.IndexByte(follows, window[at.end]) >= 0 {
					return span{at.start, at.end + 1}
				}
			}
			return span{}
		},
	}
}

// search is a rules.Probe that looks for markers anywhere in the window.
type search struct {
	markers []marker
	// earliest lets the marker that comes first in the body win, and not the first in the list.
	earliest bool
	// stop, if set, finds what ends the search. A marker counts if it starts ahead of that, or is that very thing.
	stop func(window []byte) span
	// stopNote says what ends the search.
	stopNote string
	// sampleTail ends every sample.
	sampleTail string

	fold     *trace.Decl
	decls    []*trace.Decl
	becauses []string
}

// declare gives the search its steps.
func (s search) declare(source account, id, place string) *search {
	s.fold = rules.Task(source.step(id, "", place, "Look for each marker"))
	for _, m := range s.markers {
		decl := source.step(id+"."+m.key, trace.Topic("signature."+m.key), place, "Does it hold "+m.name+"?")
		decl.Signature = m.name
		s.decls = append(s.decls, decl)
		s.becauses = append(s.becauses, "the body has "+m.name+" at offset {n}")
	}
	return &s
}

func counts(at, stop span) bool {
	return at.found() && (!stop.found() || at.start < stop.start || at == stop)
}

// Match implements rules.Probe.
func (s *search) Match(window []byte, rec *record.Recorder) rules.Hit {
	var stop, best span
	if s.stop != nil {
		stop = s.stop(window)
	}
	winner := -1
	for i := range s.markers {
		if at := s.markers[i].locate(window); counts(at, stop) && (winner < 0 || at.start < best.start) {
			if winner, best = i, at; !s.earliest {
				break
			}
		}
	}
	if rec != nil {
		s.describe(rec, window, stop, winner)
	}
	if winner < 0 {
		return rules.Hit{}
	}
	return rules.Hit{Type: s.markers[winner].essence, Because: s.becauses[winner], N: best.start}
}

func (s *search) describe(rec *record.Recorder, window []byte, stop span, winner int) {
	firstStep := rec.Len()
	for i := range s.markers {
		if i == winner && !s.earliest {
			break
		}
		if i != winner {
			s.describeMiss(rec.Step(s.decls[i]), &s.markers[i], window, stop)
		}
	}
	if fold := rec.Fold(firstStep, s.fold); fold != nil {
		fold.Holds(false).Question = phrase.Count(len(fold.Parts), "marker") + " fail"
		fold.Explain("A marker need not stand at the start: all the bytes read are searched for each. None of these settles the type.")
	}
	if winner < 0 {
		return
	}
	m := &s.markers[winner]
	at := m.locate(window)
	step := rec.Step(s.decls[winner]).Matches().Mark(0, at.start, trace.Skipped).Mark(at.start, at.end, trace.Matched).
		Explain(fmt.Sprintf("It stands at offset %d.", at.start)).Explain(m.note)
	if at.start > 0 {
		step.Explain("The bytes ahead of it do not matter, whereas the standards skip nothing but whitespace.")
	}
}

func (s *search) describeMiss(step *record.Step, m *marker, window []byte, stop span) {
	step.Holds(false)
	switch at := m.locate(window); {
	case !at.found():
		step.Mark(0, len(window), trace.Read).Explain(fmt.Sprintf("It is nowhere in the %s read.", phrase.Count(len(window), "byte"))).Explain(m.note)
	case counts(at, stop):
		step.Mark(at.start, at.end, trace.Skipped).Explain(fmt.Sprintf("It stands at offset %d, but the earliest marker wins.", at.start))
	default:
		step.Mark(at.start, at.end, trace.Skipped).Mark(stop.start, stop.end, trace.Failed).
			Explain(fmt.Sprintf("It stands at offset %d, but the search has ended at offset %d.", at.start, stop.start)).Explain(s.stopNote)
	}
}

// Samples implements rules.Probe.
func (s *search) Samples() []rules.Sample {
	samples := make([]rules.Sample, len(s.markers))
	for i, m := range s.markers {
		samples[i] = rules.Sample{Name: m.name, Type: m.essence, Body: []byte(m.sample + s.sampleTail)}
	}
	return samples
}

// Steps implements rules.Probe.
func (s *search) Steps() []*trace.Decl {
	if len(s.decls) < 2 {
		return s.decls
	}
	return append([]*trace.Decl{s.fold}, s.decls...)
}
