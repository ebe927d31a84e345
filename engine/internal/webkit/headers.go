package webkit

import (
	"cmp"
	"strings"

	"github.com/mimescope/mimescope/engine/internal/browser"
	"github.com/mimescope/mimescope/engine/internal/fetch"
	"github.com/mimescope/mimescope/engine/internal/rules"
	"github.com/mimescope/mimescope/engine/model"
	"github.com/mimescope/mimescope/engine/trace"
	"github.com/mimescope/mimescope/internal/ascii"
)

// Where a type ends in a Content-Type line: for libsoup, and for WebKit itself.
const (
	soupEnds = ";"
	wordEnds = ";, \t"
)

// The ways in which WebKitGTK reads the Content-Type. Which one counts depends on what the response is loaded as.
var (
	// snifferHeaders is all that libsoup's sniffer reads.
	snifferHeaders = rules.NewFlow(soupType, soupNoSniff, rules.ReadWindow("window", snifferSource).When(hasBody))
	// soupLine is the type after sniffing, where only types count that the sniffer neither gives nor replaces.
	soupLine  = rules.NewFlow(soupType, firstWord, byExtension.When(hasSoupType))
	firstLine = rules.NewFlow(lineType("label.first-line", "first", model.Headers.First), noSniff)
	lastLine  = rules.NewFlow(lastLineType)

	lastLineType = lineType("label.last-line", "last", model.Headers.Last)
)

func hasBody(s *rules.State) bool { return !lacksBody(s) }

// typeIn gives the start of a line's value up to any of the ends, as it is spelled, and its offset. Line -1 has none.
func typeIn(headers model.Headers, line int, ends string) (start int, spelled string) {
	if line < 0 {
		return 0, ""
	}
	value := headers[line].Value
	start, end := ascii.TrimBlanks(value, 0, len(value))
	spelled = ascii.Before(value[start:end], ends)
	if ends == soupEnds && start+len(spelled) < end {
		spelled = strings.TrimRight(spelled, " \t\f")
	}
	return start, spelled
}

// declare makes a part of a line the supplied type.
func declare(s *rules.State, line, start int, spelled string) {
	s.Label = ascii.Lower(spelled)
	s.Flags[capitals] = s.Label != spelled
	if s.LabelCameFrom(line, start, start+len(spelled)); s.Tracing() {
		s.MarkLabel(true)
		s.Step.Answered(trace.Info, rules.TypeValue(s.Label)).Set("supplied type", rules.TypeValue(s.Label))
	}
}

// declareWord makes the first word of a line the supplied type, as WebKit itself does.
func declareWord(s *rules.State, line int) {
	start, spelled := typeIn(s.Case.Headers, line, wordEnds)
	declare(s, line, start, spelled)
}

// explainLines says which line of the Content-Type is read.
func explainLines(s *rules.State, which string) {
	switch headers := s.Case.Headers; {
	case !s.Tracing():
	case !headers.Has(model.ContentType):
		s.Step.Explain("The response has no Content-Type.")
	case headers.First(model.ContentType) != headers.Last(model.ContentType):
		s.Step.Explain("The Content-Type has several lines, and here only the " + which + " counts.")
	}
}

// isSoupType reports whether libsoup takes the text for a type: it has one slash and no space.
func isSoupType(text string) bool {
	return strings.Count(text, "/") == 1 && !strings.Contains(text, " ")
}

func hasSoupType(s *rules.State) bool {
	_, spelled := typeIn(s.Case.Headers, s.Case.Headers.Last(model.ContentType), soupEnds)
	return isSoupType(spelled)
}

var soupType = &rules.Rule{
	Box: headersBox,
	Step: &trace.Decl{
		ID: "label", Topic: trace.TopicLabel, Question: "Find the declared type", Task: true, Section: soupSource("soup-message-headers.c"),
		Departure: "Fetch cuts every line at its commas, and takes the last piece that is a valid type.",
	},
	Do: func(s *rules.State) {
		explainLines(s, "last")
		line := s.Case.Headers.Last(model.ContentType)
		start, spelled := typeIn(s.Case.Headers, line, soupEnds)
		if line >= 0 {
			s.Step.Explain("WebKitGTK's network library, libsoup, takes the text up to the first `;` if it has one slash and no space.")
		}
		if line >= 0 && !isSoupType(spelled) {
			s.Step.MarkHeader(line, start, start+len(spelled), trace.Failed).Explain("This text fails that test, so it counts as no type.")
			spelled = ""
		}
		declare(s, line, start, spelled)
		s.Flags[xmlSuffix] = strings.HasSuffix(spelled, "+xml")
	},
	Then: rules.Action{Assume: rules.Label},
}

// lineType is the rule that reads the first word of one line, as WebKit does where libsoup's sniffer plays no part.
func lineType(id, which string, find func(model.Headers, string) int) *rules.Rule {
	return &rules.Rule{
		Box: headersBox,
		Step: &trace.Decl{
			ID: id, Topic: trace.TopicLabel, Question: "Find the declared type", Task: true, Section: parsersSource,
			Departure: "Fetch cuts every line at its commas, and takes the last piece that is a valid type.",
		},
		Do: func(s *rules.State) {
			explainLines(s, which)
			line := find(s.Case.Headers, model.ContentType)
			if line >= 0 {
				s.Step.Explain("WebKitGTK takes the text up to the first comma, `;` or whitespace, whatever it is.")
			}
			declareWord(s, line)
		},
		Then: rules.Action{Assume: rules.Label},
	}
}

// firstWord is how WebKit reads a type that libsoup has left as it was sent.
var firstWord = &rules.Rule{
	Step: &trace.Decl{
		ID: "label.first-word", Question: "Cut the type at its first comma or tab", Task: true, Section: responseSource,
		Departure: "Fetch takes the last piece between commas, not the first.",
	},
	Only: func(s *rules.State) bool { return strings.ContainsAny(s.Label, wordEnds) },
	Do:   func(s *rules.State) { declareWord(s, s.Case.Headers.Last(model.ContentType)) },
	Then: rules.Action{
		Explain: "WebKit reads what libsoup hands it once more, and stops there.",
		Because: "WebKitGTK cuts the type at its first comma or tab",
		Assume:  rules.Label,
	},
}

// byExtension finds a type for a response that is left with none.
var byExtension = &rules.Rule{
	Step: &trace.Decl{
		ID: "label.extension", Question: "Take the type from the extension in the URL", Task: true, Section: responseSource,
		Departure: "The standard never looks at a name.",
	},
	Only: func(s *rules.State) bool { return s.Label == "" },
	Do: func(s *rules.State) {
		s.Step.Explain("Where no type is left, WebKitGTK looks the extension up in the system's list of file types.")
		path := browser.Path(s)
		extension := ""
		if dot := strings.LastIndexByte(path, '.'); dot >= 0 {
			extension = ascii.Lower(path[dot+1:])
		}
		essence := cmp.Or(extensions[extension], octetStream)
		if extension != "" && extensions[extension] == "" {
			s.Step.Explain("mimescope holds only the common entries of that list, and all that make a page or a script. This extension is not among them.")
		}
		s.Type, s.Flags[capitals] = essence, false
		s.Because("no type is left, so WebKitGTK goes by the extension in the URL, which gives {type}")
		if s.Label = essence; s.Tracing() {
			s.Step.Answered(trace.Info, essence).Set(trace.ComputedType, essence)
		}
	},
}

// soupNoSniff is nosniff as the sniffer reads it.
var soupNoSniff = &rules.Rule{
	Step: &trace.Decl{
		ID: "nosniff", Topic: trace.TopicNoSniff, Question: "Is nosniff set?", Section: snifferSource,
		Departure: "Fetch takes the first item of the first line, in any letter case.",
	},
	If: func(s *rules.State) bool {
		line := s.Case.Headers.Last(model.ContentTypeOptions)
		if line < 0 {
			s.Step.Explain("The response has no X-Content-Type-Options header, with which a server can ask the browser to trust its Content-Type.")
			return false
		}
		value := s.Case.Headers[line].Value
		start, end := ascii.TrimBlanks(value, 0, len(value))
		if s.NoSniff = value[start:end] == "nosniff"; s.NoSniff {
			s.Step.MarkHeader(line, start, end, trace.Matched).Set("no-sniff flag", "set").
				Explain("X-Content-Type-Options says `nosniff`: the server asks the browser to trust its Content-Type.")
			return true
		}
		s.Step.MarkHeader(line, start, end, trace.Failed).
			Explain("The last line of X-Content-Type-Options must be `nosniff` and nothing else, in lower case. `NoSniff` and `nosniff, nosniff` do not count.")
		if fetch.DetermineNoSniff(s.Case.Headers, nil) {
			s.Because("WebKitGTK ignores this spelling of nosniff")
		}
		return false
	},
}

// noSniff is nosniff as the checks on scripts and style sheets read it.
var noSniff = &rules.Rule{
	Step: &trace.Decl{ID: "nosniff.checks", Topic: trace.TopicNoSniff, Question: "Is nosniff set?", Section: parsersSource},
	If:   fetch.NoSniff.If,
}
