// Package naming finds the name under which Chromium and Firefox save a download on Linux, in a folder that does not
// yet hold a file of that name.
package naming

import (
	"encoding/base64"
	"encoding/hex"
	"strings"
	"unicode/utf8"

	"github.com/mimescope/mimescope/engine/internal/encoding"
	"github.com/mimescope/mimescope/engine/internal/record"
	"github.com/mimescope/mimescope/engine/internal/rules"
	"github.com/mimescope/mimescope/engine/model"
	"github.com/mimescope/mimescope/engine/trace"
	"github.com/mimescope/mimescope/internal/decode"
	"github.com/mimescope/mimescope/internal/percent"
	"github.com/mimescope/mimescope/internal/phrase"
)

// stage hangs the rules under one box. It follows the outcome, and only a run that asks for the name pays for it.
func stage(section trace.Section, list ...*rules.Rule) *rules.Flow {
	return &rules.Flow{Afterwards: true, Rules: []*rules.Rule{{
		Box:  "Saved under which name?",
		Step: step("name", "Does it need a file name?", section),
		Only: func(s *rules.State) bool { return s.WantsName() && s.Outcome == model.OutcomeDownload },
		Do:   func(s *rules.State) { s.Step.Holds(true) },
		Then: rules.Action{
			Explain: "The name decides which program opens the saved file. These rules were observed on Linux, and other systems differ.",
			Enter:   rules.NewFlow(list...),
		},
	}}}
}

func step(id, question string, section trace.Section) *trace.Decl {
	return &trace.Decl{ID: id, Topic: trace.TopicName, Question: question, Section: section}
}

// rename sets the name so far, and reports whether that changed it.
func rename(s *rules.State, name string) bool {
	if name == s.SavedAs {
		return false
	}
	s.SavedAs = name
	s.Step.Set("file name", phrase.FileName(name))
	return true
}

// parameter is a name that Content-Disposition offers, with its range in the header's value.
type parameter struct {
	key, name  string
	start, end int
}

// fromHeader is the rule that takes the name which read finds in Content-Disposition. Several lines are alike by now.
func fromHeader(section trace.Section, read func(value string) (taken parameter, others []parameter), method string) *rules.Rule {
	return &rules.Rule{
		Box: "Named by the header?", Step: step("name.header", "Does Content-Disposition name the file?", section),
		If: func(s *rules.State) bool {
			header := s.Case.Headers.First(model.ContentDisposition)
			if header < 0 {
				s.Step.Explain("The response has no such header.")
				return false
			}
			taken, others := read(s.Case.Headers[header].Value)
			describeChoice(s.Step.Explain(method), header, taken, others)
			s.NamedByHeader = rename(s, taken.name)
			return s.NamedByHeader
		},
	}
}

func describeChoice(step *record.Step, header int, taken parameter, others []parameter) {
	if step == nil {
		return
	}
	for _, p := range others {
		if p.start != taken.start {
			step.MarkHeader(header, p.start, p.end, trace.Skipped)
		}
	}
	if taken.name == "" {
		step.Explain("It finds no name here that it can read.")
		return
	}
	step.MarkHeader(header, taken.start, taken.end, trace.Matched).Explain(phrase.Code(taken.key) + " gives `" + phrase.FileName(taken.name) + "`.")
}

// fromAddress is the rule that takes the name from the last segment of the URL's path.
func fromAddress(section trace.Section, read func(segment string) string, without string) *rules.Rule {
	return &rules.Rule{
		Box: "Named by the address?", Step: step("name.address", "Does the address end in a name?", section),
		Only: func(s *rules.State) bool { return !s.NamedByHeader },
		If:   func(s *rules.State) bool { return rename(s, read(addressOf(s).segment)) },
		Then: rules.Action{Explain: "The last part of the path is the name, with its `%` escapes decoded."},
		Else: rules.Action{Explain: without},
	}
}

// address is the parts of a URL that bear on a name.
type address struct {
	segment, query string
	hasQuery       bool
}

// addressOf reads the case's path as a URL parser would.
func addressOf(s *rules.State) (a address) {
	path := strings.NewReplacer("\t", "", "\n", "", "\r", "").Replace(strings.TrimRightFunc(s.Case.Path, func(r rune) bool { return r <= ' ' }))
	path, _, _ = strings.Cut(path, "#")
	path, a.query, a.hasQuery = strings.Cut(path, "?")
	if a.segment = path[strings.LastIndexAny(path, `/\`)+1:]; percent.Decode(a.segment) == "." || percent.Decode(a.segment) == ".." {
		a.segment = ""
	}
	return a
}

// inCharset decodes bytes in the encoding of a label. It fails on an unknown label, and on bytes that are not of it.
func inCharset(label, bytes string) (text string, ok bool) {
	switch name := encoding.ForLabel(label); name {
	case "", encoding.Replacement:
		return "", false
	case encoding.UTF8:
		return bytes, utf8.ValidString(bytes)
	default:
		text = decode.Text(name, []byte(bytes), false)
		return text, !strings.ContainsRune(text, utf8.RuneError)
	}
}

// wordBytes undoes the Q or B encoding of mail headers (RFC 2047).
func wordBytes(method, text string, alphabet *base64.Encoding) (string, bool) {
	if strings.EqualFold(method, "b") {
		bytes, err := alphabet.DecodeString(text)
		return string(bytes), err == nil
	}
	var out []byte
	for at := 0; at < len(text); at++ {
		b := text[at]
		switch b {
		case '_':
			b = ' '
		case '=':
			escaped, err := hex.DecodeString(text[at+1 : min(at+3, len(text))])
			if err != nil || len(escaped) == 0 {
				return "", false
			}
			b, at = escaped[0], at+2
		}
		out = append(out, b)
	}
	return string(out), true
}

// extensionsIn gives the extensions of a type in a table of lines such as "image/jpeg jpeg jpg". It is searched as it
// stands, so that nothing is built at start-up.
func extensionsIn(table, essence string) []string {
	_, rest, _ := strings.Cut(table, "\n"+essence+" ")
	line, _, _ := strings.Cut(rest, "\n")
	return strings.Fields(line)
}

// cutExtension parts a name at its last dot.
func cutExtension(name string) (stem, extension string) {
	if dot := strings.LastIndexByte(name, '.'); dot >= 0 {
		return name[:dot], name[dot+1:]
	}
	return name, ""
}
