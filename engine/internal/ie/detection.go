package ie

import (
	"slices"
	"strings"

	"github.com/mimescope/mimescope/engine/internal/record"
	"github.com/mimescope/mimescope/engine/internal/rules"
	"github.com/mimescope/mimescope/engine/internal/signature"
	"github.com/mimescope/mimescope/engine/model"
	"github.com/mimescope/mimescope/engine/trace"
	"github.com/mimescope/mimescope/internal/ascii"
	"github.com/mimescope/mimescope/internal/cause"
	"github.com/mimescope/mimescope/internal/phrase"
)

var (
	rulingLabel = trace.Ruling{ID: "IE-1", Text: "The sources start from one Content-Type and compare it as it is written. " +
		"We take the last Content-Type line, without whitespace around it, and ignore case."}
	rulingWindow = trace.Ruling{ID: "IE-2", Text: "The sources give 200 bytes, 256, 255 of 256, or no limit. We detect the type in 256 " +
		"bytes, and keep 200 for the sniff that names the cached file."}
)

const (
	boxHeaders   = "Read the headers"
	boxLabel     = "Is the type checked?"
	boxBinary    = "Text or binary"
	boxExtension = "The URL's extension"

	neverSniffsText = "In standards mode, IE 9 never sniffs `text/plain` into another type."
)

// detection is one version's tests of the body, which serve both to find the type and to name the cached file.
type detection struct {
	source account
	// main is the function of the source that holds the order of the tests.
	main    string
	noSniff *rules.Rule
	// ambiguous and known test a label.
	ambiguous, known func(essence string) bool
	ownTests         []ownTest
	markers          rules.Probe
	// seeksMarkers says under which labels markers are looked for. Nil means all.
	seeksMarkers func(*rules.State) bool
	signatures   rules.Probe
}

// ownTest is the test that a body must pass for one of the labels to stand at once.
type ownTest struct {
	labels []string
	probe  rules.Probe
}

func (t ownTest) applies(s *rules.State) bool { return slices.Contains(t.labels, s.Label) }

// ownSignatures is the own test made of the rows that give a type. Aliases are further labels for that type.
func (a account) ownSignatures(place string, rows []signature.Row, essence string, aliases ...string) ownTest {
	own := slices.DeleteFunc(slices.Clone(rows), func(row signature.Row) bool { return row.Type != essence })
	return ownTest{labels: append(aliases, essence), probe: a.table("own-"+own[0].Key, place, own)}
}

// headers is the stage that reads the label, nosniff and the window.
func (d *detection) headers() *rules.Flow {
	window := rules.ReadWindow("window", d.source.section(d.main), rulingWindow)
	window.Step.Basis = "Phil Ringnalda's summary, in 2004, of Microsoft's article on type detection, and MediaWiki's model."
	return rules.NewFlow(&rules.Rule{
		Box:  boxHeaders,
		Step: rules.Task(d.source.step("label", trace.TopicLabel, d.main, "Find the declared type", rulingLabel)),
		Do: func(s *rules.State) {
			readLabel(s)
			s.Flags[flagAmbiguous] = d.ambiguous(s.Label)
			s.Flags[flagKnown] = s.Flags[flagAmbiguous] || d.known(s.Label)
		},
	}, d.noSniff, window)
}

func readLabel(s *rules.State) {
	headers := s.Case.Headers
	line := headers.Last(model.ContentType)
	if line < 0 {
		s.Step.Answered(trace.Info, "none").Set("supplied type", "undefined").
			Explain("The response has no Content-Type header, so it declares no type.")
		return
	}
	value, _, hasParams := strings.Cut(headers[line].Value, ";")
	start, end := ascii.TrimBlanks(value, 0, len(value))
	s.Label = ascii.Lower(value[start:end])
	if !s.Tracing() {
		return
	}
	s.LabelCameFrom(line, start, end)
	s.Step.Set("supplied type", rules.TypeValue(s.Label))
	if s.MarkLabel(s.Label != "") {
		s.Step.Answered(trace.Info, rules.TypeValue(s.Label)).Explain("The server sends the body as " + phrase.Code(s.Label) + ".")
	} else {
		s.Step.Answered(trace.Info, "none").Explain("The Content-Type names no type, which counts as no Content-Type.")
	}
	if hasParams {
		s.Step.MarkHeader(line, len(value), len(headers[line].Value), trace.Skipped).Explain("Everything from the first `;` on is cut off.")
	}
	if headers.First(model.ContentType) != line {
		s.Step.Explain("Of several Content-Type lines, the last counts.")
	}
}

// labelRules decide whether the body is looked at at all.
func (d *detection) labelRules() []*rules.Rule {
	return []*rules.Rule{
		{
			Box:  boxLabel,
			Step: departing(d.source.step("ambiguous-label", trace.TopicUnknownLabel, d.main, "Is the declared type missing or ambiguous?"), neverSniffsText),
			If:   isAmbiguous,
			Then: rules.Action{Explain: "Servers send `text/plain` and `application/octet-stream` for files that they know nothing about, " +
				"so Internet Explorer treats those types like no Content-Type at all, and lets the body decide."},
			Else: rules.Action{Explain: "{label} says more than `text/plain` or `application/octet-stream`, which count as no Content-Type."},
		},
		{
			Step: d.source.step("known-label", "", d.main, "Is it a type that Internet Explorer checks?"),
			Only: unflagged(flagAmbiguous),
			If:   func(s *rules.State) bool { return s.MarkLabel(s.Flags[flagKnown]) },
			Then: rules.Action{
				Explain: "{label} is on its built-in list, so the body may overrule the declared type.",
				Because: "the declared type {label} is checked",
			},
			Else: rules.Action{
				Explain: "{label} is not on its built-in list, so the declared type stands and the body is not looked at.",
				Because: "the declared type {label} stands, as it is not a type that Internet Explorer checks",
				Decide:  rules.Label,
			},
		},
		{
			Probe: emptyBody(d.source.step("empty-body", "", d.main, "Is the body empty?")),
			Then: rules.Action{
				Explain: "With no bytes to test, the declared type is kept, which is {label}.",
				Because: "the body is empty, so the type stays {label}",
				Decide:  rules.Label,
			},
			Else: rules.Action{Explain: "There are bytes to test."},
		},
	}
}

func isAmbiguous(s *rules.State) bool {
	switch {
	case !s.Flags[flagAmbiguous]:
		return s.MarkLabel(false)
	case s.Label != "":
		s.Because("the declared type {label} counts as none")
	case s.Case.Headers.Has(model.ContentType):
		s.Because("the Content-Type names no type")
	default:
		s.Because("no Content-Type was sent")
	}
	return s.MarkLabel(true)
}

// emptyBody is the probe that hits on a body with no bytes. Its step marks none.
func emptyBody(decl *trace.Decl) *rules.Question {
	probe := rules.IsEmpty(decl)
	ask := probe.Ask
	probe.Ask = func(window []byte, _ *record.Step) rules.Hit { return ask(window, nil) }
	return probe
}

// ownTestRules let a label stand if the body passes that label's own test.
func (d *detection) ownTestRules() []*rules.Rule {
	var list []*rules.Rule
	for _, test := range d.ownTests {
		list = append(list, &rules.Rule{
			Box: "The type's own test", Only: test.applies, Probe: test.probe,
			Then: rules.Action{
				Explain: "That is the test for {label}, so the declared type stands and nothing else is looked for.",
				Because: "the body passes its test",
				Decide:  rules.Label,
			},
			Else: rules.Action{Explain: "So the body fails the test for {label}, and other types are tried."},
		})
	}
	return list
}

// markerRule and signatureRule take the type that the body shows.
func (d *detection) markerRule() *rules.Rule {
	return &rules.Rule{Box: "Markers anywhere", Only: d.seeksMarkers, Probe: d.markers, Then: rules.TakeFound}
}

func (d *detection) signatureRule() *rules.Rule {
	return rules.Sniffs("Leading signatures", d.signatures)
}

// extensionRule ends detection with the type that the registry has for the URL's extension, unless that is barred.
func (d *detection) extensionRule(place string, barred func(essence string) bool) *rules.Rule {
	return &rules.Rule{
		Box:  boxExtension,
		Step: d.source.step("extension", "", place, "Does the URL's extension give a type?"),
		If: func(s *rules.State) bool {
			_, extension := urlFileName(s.Case.Path)
			entry := byExtension(s, extension)
			essence := ascii.Lower(entry.Type)
			taken := essence != "" && (barred == nil || !barred(essence))
			if taken {
				s.Type = essence
				s.BecauseOf(cause.Clause{Text: "the registry gives the URL's extension {label} the type {type}", Label: entry.Extension, Type: essence})
			}
			if s.Tracing() {
				describeExtension(s, extension, essence, taken)
			}
			return taken
		},
		Then: rules.Action{Explain: "The type is {type}."},
		Else: rules.Action{Explain: "The type stays {type}."},
	}
}

func describeExtension(s *rules.State, extension, essence string, taken bool) {
	s.Step.Explain("The body has shown no type of its own, so the last resort is the file's name.")
	switch {
	case extension == "":
		s.Step.Explain("The URL's path has no extension.")
	case essence == "":
		s.Step.Explain("The registry has no type for " + nameCode("", extension) + ".")
	case !taken:
		s.Step.Explain("The registry has " + phrase.Code(essence) + " for " + nameCode("", extension) +
			", but Internet Explorer has its own test for that type, and a name cannot stand in for the test.")
	default:
		s.Step.Set(trace.ComputedType, essence).Explain("The registry has " + phrase.Code(essence) + " for " + nameCode("", extension) + ".")
	}
}
