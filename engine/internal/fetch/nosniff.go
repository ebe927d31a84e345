package fetch

import (
	"strings"

	"github.com/mimescope/mimescope/engine/internal/record"
	"github.com/mimescope/mimescope/engine/internal/rules"
	"github.com/mimescope/mimescope/engine/model"
	"github.com/mimescope/mimescope/engine/trace"
	"github.com/mimescope/mimescope/internal/ascii"
	"github.com/mimescope/mimescope/internal/mediatype"
	"github.com/mimescope/mimescope/internal/phrase"
)

var rulingNoSniff = trace.Ruling{ID: "E-NOW-3", Text: "The MIME Sniffing standard has a no-sniff flag but ties it to no header. " +
	"We set it as Fetch determines nosniff."}

// NoSniff is the rule that sets the no-sniff flag.
var NoSniff = &rules.Rule{
	Step: &trace.Decl{
		ID: "nosniff", Topic: trace.TopicNoSniff, Question: "Is nosniff set?",
		Section: Section("determine-nosniff", "determine nosniff"), Rulings: []trace.Ruling{rulingNoSniff},
	},
	Only: (*rules.State).OverHTTP,
	If: func(s *rules.State) bool {
		s.NoSniff = DetermineNoSniff(s.Case.Headers, s.Step)
		return s.NoSniff
	},
}

// DetermineNoSniff reports whether the first item of X-Content-Type-Options is nosniff, and tells why in the step.
//
// https://fetch.spec.whatwg.org/#determine-nosniff
func DetermineNoSniff(headers model.Headers, step *record.Step) bool {
	list := Join(headers, model.ContentTypeOptions, step != nil)
	start, end, next := Piece(list.Text, 0)
	set := ascii.EqualFold(list.Text[start:end], "nosniff")
	switch {
	case step == nil:
		return set
	case list.Lines == 0:
		step.Explain("The response has no X-Content-Type-Options header, with which a server can ask the browser to trust its Content-Type.")
	case set:
		list.Mark(step, start, end, trace.Matched)
		step.Set("no-sniff flag", "set").Explain("X-Content-Type-Options says `nosniff`: the server asks the browser to trust its Content-Type.")
	default:
		list.Mark(step, start, end, trace.Failed)
		step.Explain("X-Content-Type-Options starts with " + phrase.Code(list.Text[start:end]) + ", which is not `nosniff`.")
	}
	if next <= len(list.Text) {
		list.Mark(step, next, len(list.Text), trace.Skipped)
		step.Explain("Only the first comma-separated item counts.")
	}
	return set
}

var noSniffBlocking = Section("should-response-to-request-be-blocked-due-to-nosniff?", "blocked due to nosniff?")

// BlockScript is the stage in which Fetch may stop a script.
var BlockScript = &rules.Flow{Rules: []*rules.Rule{
	{
		Box: "Never a script's type?",
		Step: &trace.Decl{
			ID: "block.script-type", Topic: trace.TopicBlocking, Question: "Is it sent as an image, audio, video or CSV?",
			Section: Section("should-response-to-request-be-blocked-due-to-mime-type?", "blocked due to its MIME type?"),
		},
		If: rules.LabelIs(IsNeverScript),
		Then: rules.Action{
			Explain: "Such files are often private and can happen to parse as script, so they are blocked even without nosniff.",
			Because: "a response sent as {label} is never run as a script",
			Block:   true,
		},
		Else: rules.Action{Explain: "Only those types block a script without nosniff."},
	},
	blockUnderNoSniff("block.script-nosniff", "a JavaScript type", mediatype.JavaScript.Has),
}}

// BlockStyle is the stage in which Fetch may stop a style sheet.
var BlockStyle = &rules.Flow{Rules: []*rules.Rule{
	blockUnderNoSniff("block.style-nosniff", "`text/css`", func(essence string) bool { return essence == "text/css" }),
}}

// IsNeverScript reports whether a label blocks a script even without nosniff.
func IsNeverScript(essence string) bool {
	return strings.HasPrefix(essence, "audio/") || strings.HasPrefix(essence, "image/") ||
		strings.HasPrefix(essence, "video/") || essence == "text/csv"
}

func blockUnderNoSniff(id, needed string, fits func(essence string) bool) *rules.Rule {
	return &rules.Rule{
		Box:  "Blocked by nosniff?",
		Step: &trace.Decl{ID: id, Topic: trace.TopicBlocking, Question: "Does nosniff block it?", Section: noSniffBlocking},
		If: func(s *rules.State) bool {
			switch {
			case !s.NoSniff:
				s.Step.Explain("nosniff is not set, so this check lets any type through.")
			case s.MarkLabel(fits(s.Label)):
				s.Step.Explain("nosniff is set, and the declared type is one that it accepts here.")
			default:
				return true
			}
			return false
		},
		Then: rules.Action{
			Explain: "Under nosniff the declared type must be " + needed + ", and it is {label}.",
			Because: "nosniff requires " + needed + ", but the declared type is {label}",
			Block:   true,
		},
	}
}
