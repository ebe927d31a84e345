package firefox

import (
	"bytes"
	"strings"

	"github.com/mimescope/mimescope/engine/internal/browser"
	"github.com/mimescope/mimescope/engine/internal/fetch"
	"github.com/mimescope/mimescope/engine/internal/record"
	"github.com/mimescope/mimescope/engine/internal/rules"
	"github.com/mimescope/mimescope/engine/internal/signature"
	"github.com/mimescope/mimescope/engine/model"
	"github.com/mimescope/mimescope/engine/trace"
	"github.com/mimescope/mimescope/internal/ascii"
	"github.com/mimescope/mimescope/internal/lists"
)

var streamSource = source("netwerk/streamconv/converters/nsMultiMixedConv.cpp")

func isStream(s *rules.State) bool { return s.Type == stream }

// needsBoundary fails a stream of parts that names no boundary.
var needsBoundary = &rules.Rule{
	Step: &trace.Decl{
		ID: "outcome.parts", Question: "Does it name a boundary between its parts?", Section: streamSource,
		Departure: "The standards take `boundary` from the parameters of the type that wins, wherever it stands and in any letter case.",
	},
	Only: isStream,
	If: func(s *rules.State) bool {
		s.MarkLabel(true)
		s.Step.Explain("Firefox looks for `boundary=`, in lower case, right after the first `;` of the whole Content-Type, whichever type that follows.")
		if boundaryOf(s.Case.Headers, s.Step) != "" {
			return true
		}
		browser.Fail(s, "a stream of parts needs `boundary` as its first parameter")
		return false
	},
	Then: rules.Action{Explain: "Each part of {type} has headers of its own, and in a page or frame it can be HTML whose scripts run."},
	Else: rules.Action{Explain: "{type} is a stream of parts, which Firefox cannot tell apart without one."},
}

func boundaryOf(headers model.Headers, step *record.Step) string {
	list := fetch.Join(headers, model.ContentType, step != nil)
	_, rest, _ := strings.Cut(list.Text, ";")
	rest, named := strings.CutPrefix(strings.TrimLeft(rest, " \t"), "boundary")
	rest, equals := strings.CutPrefix(strings.TrimLeft(rest, " \t"), "=")
	if !named || !equals {
		return ""
	}
	rest = strings.TrimLeft(strings.TrimLeft(rest, " \t"), ` "`)
	boundary, _, _ := strings.Cut(rest, ";")
	boundary = strings.TrimRight(boundary, ` "`)
	start := len(list.Text) - len(rest)
	list.Mark(step, start, start+len(boundary), trace.Matched)
	return boundary
}

// imageStream ends the run for a stream of parts in an image element.
var imageStream = &rules.Rule{
	Only: isStream,
	Then: rules.Action{
		Explain: "An image element shows each part in turn. Enter one part, with its own headers, to see what follows.",
		Because: "each of its parts has a type of its own",
		Outcome: model.OutcomeUnknown,
	},
}

// The rules that replace the type of a stream in a page or frame by that of a part.
var (
	readParts = &rules.Rule{
		Only:  isStream,
		Probe: partsProbe{},
		Key:   func(s *rules.State) string { return boundaryOf(s.Case.Headers, nil) },
		Else: rules.Action{
			Explain: "Enter a part, with its own headers, to see what follows.",
			Because: "each of its parts has a type of its own, which can be HTML",
			Outcome: model.OutcomeUnknown,
		},
	}
	needsPart = &rules.Rule{
		Only: func(s *rules.State) bool { return isStream(s) && s.Hit.Type == noParts },
		Then: rules.Action{Because: "the body does not hold the boundary, so it has no part to show", Outcome: model.OutcomeError},
	}
	takePart = &rules.Rule{Only: isStream, Then: rules.Action{Because: "Firefox shows a part of the stream that is sent as {type}", Assume: rules.Found}}
)

// noParts is the answer for a body that does not hold the boundary.
const noParts = "application/x-no-parts"

// partTypes are the types that are followed inside a stream.
var partTypes = []string{
	"text/html", "application/xhtml+xml", svg, "text/xml", "application/xml", "application/vnd.wap.xhtml+xml",
	"application/mathml+xml", "application/rdf+xml", plainText, "application/json", "image/jpeg", "image/png", "image/gif", "image/webp",
}

var partsStep = &trace.Decl{ID: "outcome.part", Question: "Can the type of its parts be told?", Section: streamSource}

// partsProbe gives the type of the first part that is a page, or else of the last part. It misses wherever it is
// not sure that no part is a page. Its key is the boundary.
type partsProbe struct{}

const usualBoundary = "b"

func (partsProbe) Steps() []*trace.Decl { return []*trace.Decl{partsStep} }

func (p partsProbe) Samples() []rules.Sample { return p.SamplesWith(usualBoundary) }

func (p partsProbe) Match(window []byte, rec *record.Recorder) rules.Hit {
	return p.MatchWith(usualBoundary, window, rec)
}

func (partsProbe) SamplesWith(boundary string) []rules.Sample {
	var samples []rules.Sample
	for _, essence := range partTypes {
		body := "--" + boundary + "\r\nContent-Type: " + essence + "\r\n\r\n"
		if essence == "text/html" {
			body += "<p>" + signature.Marker + "</p>"
		}
		samples = append(samples, rules.Sample{Name: "a part sent as " + essence, Type: essence, Body: []byte(body + "\r\n--" + boundary + "--\r\n")})
	}
	return append(samples, rules.Sample{Name: "a body with no part", Type: noParts})
}

func (partsProbe) MatchWith(boundary string, window []byte, rec *record.Recorder) rules.Hit {
	step := rec.Step(partsStep).Explain("Firefox shows each part in turn, so one that is a page is enough for script to run.")
	essence := typeOfParts(window, []byte(boundary), step)
	step.Holds(essence != "")
	return rules.Hit{Type: essence}
}

func typeOfParts(window, boundary []byte, step *record.Step) (essence string) {
	at, essence := bytes.Index(window, boundary), noParts
	// The dashes are part of every boundary if the first has them.
	if at >= 2 && string(window[at-2:at]) == "--" {
		at -= 2
		boundary = window[at : at+2+len(boundary)]
	}
	for at >= 0 {
		step.Mark(at, at+len(boundary), trace.Read)
		at += len(boundary)
		if essence != noParts && bytes.HasPrefix(window[at:], []byte("--")) {
			step.Explain("No part is a page, and the last one stays on the screen.")
			return essence
		}
		if essence, at = readPartHead(window, at, step); essence == "" {
			step.Explain("One part has no type, which lets Firefox sniff it, or has headers that mimescope does not follow inside a stream.")
			return ""
		}
		if essence == "text/html" || isXMLDocument(essence) {
			return essence
		}
		next := bytes.Index(window[at:], boundary)
		if next < 0 {
			break
		}
		at += next
	}
	if len(window) == aacWindow {
		step.Explain("The stream goes on past the bytes that are read, and a later part can be a page.")
		return ""
	}
	return essence
}

// readPartHead reads from the end of a boundary to the empty line. It gives the part's type if that is one of
// partTypes and the headers leave no doubt about it.
func readPartHead(window []byte, at int, step *record.Step) (essence string, end int) {
	for first := true; ; first = false {
		line, rest, ended := bytes.Cut(window[at:], []byte("\n"))
		line = bytes.TrimSuffix(line, []byte("\r"))
		name, value, hasColon := bytes.Cut(line, []byte(":"))
		name = bytes.TrimRight(name, " \t")
		switch {
		case ended && len(line) == 0 && !first:
			return essence, len(window) - len(rest)
		case ended && len(line) == 0:
		case !ended, first, !hasColon, len(name) == 0, bytes.ContainsRune(line, '\r'), isWord(name, model.ContentDisposition):
			step.Mark(at, at+len(line), trace.Failed)
			return "", at
		case isWord(name, model.ContentType):
			essence = partType(value)
			step.Mark(at, at+len(line), trace.Matched)
		}
		at = len(window) - len(rest)
	}
}

// partType gives the last of a value's comma-separated types, if it is one of partTypes.
func partType(value []byte) string {
	comma := bytes.LastIndexByte(value, ',')
	if comma >= 0 && bytes.ContainsRune(value, '"') {
		return ""
	}
	word, _, _ := bytes.Cut(value[comma+1:], []byte(";"))
	return lists.First(partTypes, func(essence string) bool { return isWord(bytes.Trim(word, " \t"), essence) })
}

func isWord(text []byte, word string) bool {
	return len(text) == len(word) && ascii.HoldsAnyCase(text, 0, word)
}
