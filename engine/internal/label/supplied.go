package label

import (
	"fmt"
	"strings"

	"github.com/mimescope/mimescope/engine/internal/record"
	"github.com/mimescope/mimescope/engine/internal/rules"
	"github.com/mimescope/mimescope/engine/model"
	"github.com/mimescope/mimescope/engine/trace"
	"github.com/mimescope/mimescope/internal/ascii"
	"github.com/mimescope/mimescope/internal/mediatype"
	"github.com/mimescope/mimescope/internal/phrase"
)

// mostParamMarks bounds the marks of a hostile header with thousands of parameters.
const mostParamMarks = 200

// Syntax is an edition's way to read one Content-Type line.
type Syntax struct {
	scan func(value string) mediatype.Head
	// describe adds to the step what the syntax makes of a value, beyond its head.
	describe func(step *record.Step, header int, value string, head mediatype.Head)
}

// Tokens is the syntax of the drafts of 2007 and 2010, which give no parser. Their rulings are told where a value
// has no type, and where it has parameters.
func Tokens(invalid, parameters []trace.Ruling) Syntax {
	return Syntax{scan: mediatype.ScanHead, describe: func(step *record.Step, header int, value string, head mediatype.Head) {
		step.Rule(rulingTokens)
		if head.Fault != "" {
			step.Rule(invalid...)
		} else if head.End < len(value) {
			step.Rule(parameters...).MarkHeader(header, head.End, len(value), trace.Skipped).Explain("Parameters are not part of the type.")
		}
	}}
}

// Lenient is the syntax of the standard of 2014.
var Lenient = Syntax{scan: ScanLenient, describe: describeLenient}

var (
	rulingTokens = trace.Ruling{ID: "G-5", Text: "The draft gives no parser. We take the text ahead of the first `;` if it is two HTTP " +
		"tokens around a slash, and any other value as no type. Commas do not split it."}
	rulingLengths = trace.Ruling{ID: "E-2014-6", Text: "The parser lets an empty type and names of 128 bytes through, and the serializer " +
		"refuses them. We refuse them from the start. An empty subtype stays valid."}
	rulingAnyBytes = trace.Ruling{ID: "E-2014-7", Text: "The standard expects some earlier handling of HTTP's syntax, and never says which. " +
		"We do none, so commas, quotes and spaces can be part of a type."}
	rulingNames = trace.Ruling{ID: "E-2014-8", Text: "As written, whitespace inside a parameter's name multiplies. We keep it once, and " +
		"drop it from the name's end. A name still runs across a `;`."}
	rulingOrder = trace.Ruling{ID: "E-2014-10", Text: "The serializer removes names from the list that it is walking. We write the " +
		"names with a value, sorted, and then those without."}
)

func describeLenient(step *record.Step, header int, value string, head mediatype.Head) {
	if head.Fault != "" {
		if head.Fault != mediatype.FaultEmpty && head.Fault != mediatype.FaultNoSlash {
			step.Rule(rulingLengths)
		}
		return
	}
	if strings.HasSuffix(head.Essence, "/") {
		step.Rule(rulingLengths)
	} else if mediatype.ScanHead(head.Essence).Essence != head.Essence {
		step.Rule(rulingAnyBytes).Explain("This parser takes any bytes around a slash, and ends the subtype only at whitespace or `;`.")
	}
	step.MarkHeader(header, head.End, len(value), trace.Skipped)
	count, oddName := 0, false
	for p := range writtenParams(value, head.End) {
		if count++; count <= mostParamMarks {
			step.MarkHeader(header, p.start, p.end, trace.Read)
		}
		oddName = oddName || strings.ContainsAny(value[p.start:ascii.UpTo(value, p.start, "=")], whitespace+";")
	}
	if oddName {
		step.Rule(rulingNames)
	}
	params := LenientParams(value, head)
	if count > 0 {
		step.Explain("Parameters are kept, sorted and quoted, but only the type and subtype are compared with other types.")
	}
	if count > len(params) {
		step.Explain("Of parameters with one name, the last that has a value wins.")
	}
	if len(params) > 1 {
		step.Rule(rulingOrder)
	}
	step.Set("serialization", ascii.Latin1Text(SerializeLenient(head.Essence, params)))
}

// LastLine is the rule that takes the supplied type of an HTTP response from its last Content-Type line.
// The rulings are told when there are several.
func (syntax Syntax) LastLine(section trace.Section, several ...trace.Ruling) *rules.Rule {
	return &rules.Rule{
		Box:  "Read the headers",
		Step: &trace.Decl{ID: "label", Topic: trace.TopicLabel, Question: "Find the declared type", Task: true, Section: section},
		Only: (*rules.State).OverHTTP,
		Do: func(s *rules.State) {
			last := s.Case.Headers.Last(model.ContentType)
			if last < 0 {
				s.Step.Explain("The response has no Content-Type header, so it declares no type.")
			} else if s.Case.Headers.First(model.ContentType) != last {
				s.Because("only the last Content-Type line counts")
				skipEarlierLines(s, last, several)
			}
			syntax.read(s, last, "The Content-Type says that the body is ")
		},
	}
}

func skipEarlierLines(s *rules.State, last int, rulings []trace.Ruling) {
	s.Step.Explain("Of several Content-Type lines, only the last counts, even if it holds no type.").Rule(rulings...)
	for i, h := range s.Case.Headers[:last] {
		if h.Is(model.ContentType) {
			s.Step.MarkHeader(i, 0, len(h.Value), trace.Skipped)
		}
	}
}

// System is the rule that takes the supplied type of a resource that does not come over HTTP. Unless typedFTP is set,
// only a file can have one.
func (syntax Syntax) System(section trace.Section, typedFTP bool) *rules.Rule {
	return &rules.Rule{
		Step: &trace.Decl{ID: "label.system", Topic: trace.TopicLabel, Question: "Which type does the system or protocol give?", Section: section},
		Only: func(s *rules.State) bool { return !s.OverHTTP() },
		Do: func(s *rules.State) {
			s.Step.Explain("Away from HTTP there are no headers, and so none of the rules that depend on one.")
			last := s.Case.Headers.Last(model.ContentType)
			switch {
			case s.Case.Source == model.SourceFile:
				s.Step.Explain("The case's Content-Type, if it has one, stands for the type that the system gives the file, as by its extension.")
			case typedFTP:
				s.Step.Explain("The case's Content-Type, if it has one, stands for the type that the protocol gives.")
			default:
				last = -1
				s.Step.Explain("For these rules FTP carries no type at all, so the case's Content-Type is ignored.")
			}
			syntax.read(s, last, "The type is ")
		},
	}
}

// Current is today's syntax for a type that stands alone, as one from the file system does.
var Current = Syntax{scan: mediatype.ScanHead, describe: func(*record.Step, int, string, mediatype.Head) {}}

// read sets the supplied type from a header line, or leaves it undefined if header is -1.
func (syntax Syntax) read(s *rules.State, header int, opening string) {
	s.Step.Answered(trace.Info, "none")
	if header >= 0 {
		value := s.Case.Headers[header].Value
		_, end := ascii.TrimBlanks(value, 0, len(value))
		head := syntax.scan(value[:end])
		if s.Label = head.Essence; !s.Tracing() {
			return
		}
		switch head.Fault {
		case "":
			s.LabelCameFrom(header, head.Start, head.End)
			s.MarkLabel(true)
			s.Step.Answered(trace.Info, rules.TypeValue(s.Label)).Explain(opening + phrase.Code(s.Label) + ".")
		case mediatype.FaultEmpty:
			s.Step.Explain("The value is empty, which counts as no type.")
		default:
			s.Step.MarkHeader(header, head.Start, head.End, trace.Failed).
				Explain(fmt.Sprintf("%s is not a MIME type, and counts as none: %s.", phrase.Code(s.Case.Headers[header].Trimmed()), head.Fault))
		}
		syntax.describe(s.Step, header, value[:end], head)
	}
	s.Step.Set("supplied type", rules.TypeValue(s.Label))
}
