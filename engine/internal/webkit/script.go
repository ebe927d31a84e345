package webkit

import (
	"bytes"

	"github.com/mimescope/mimescope/engine/internal/browser"
	"github.com/mimescope/mimescope/engine/internal/fetch"
	"github.com/mimescope/mimescope/engine/internal/record"
	"github.com/mimescope/mimescope/engine/internal/rules"
	"github.com/mimescope/mimescope/engine/internal/signature"
	"github.com/mimescope/mimescope/engine/model"
	"github.com/mimescope/mimescope/engine/trace"
	"github.com/mimescope/mimescope/internal/ascii"
	"github.com/mimescope/mimescope/internal/mediatype"
)

var (
	moduleSource = source("WebCore/bindings/js/ScriptModuleLoader.cpp")
	workerSource = source("WebCore/workers/WorkerScriptLoader.cpp")
)

func script() *rules.Flow {
	return rules.NewFlow(
		&rules.Rule{
			Box: "Does it parse?", Probe: commentBeforeColon(),
			// Under another encoding the bytes would be other characters.
			Only: func(s *rules.State) bool { return !s.Case.BodyMissing && !namesUTF16(s.Case.Headers) },
			Then: rules.Action{
				Explain: "The type checks have passed, but WebKit's JavaScript parser takes this for a syntax error. Other browsers run it.",
				Because: "WebKitGTK cannot parse a script that starts with a name, a comment and a colon",
				Outcome: model.OutcomeRefused,
			},
		},
		browser.RunScript(source("WebCore/dom/LoadableClassicScript.cpp")),
	)
}

// namesUTF16 reports whether the Content-Type holds a word that every label of UTF-16 has one of.
func namesUTF16(headers model.Headers) bool {
	line := headers.Last(model.ContentType)
	for at := 0; line >= 0 && at < len(headers[line].Value); at++ {
		for _, word := range [...]string{"utf-16", "unicode", "ucs-2"} {
			if ascii.HoldsAnyCase(headers[line].Value, at, word) {
				return true
			}
		}
	}
	return false
}

var nameBytes = signature.NewByteSet("ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789_$")

// commentBeforeColon finds the way in which a file passes for both an image or a sound and a script: its signature is
// a statement's label, and its binary data a comment.
func commentBeforeColon() *rules.Question {
	return &rules.Question{
		Decl: &trace.Decl{
			ID: "script.polyglot", Question: "Does it start with a name, a comment and a colon?", Section: source("JavaScriptCore/parser/Lexer.cpp"),
			Departure: "JavaScript allows a comment there.",
		},
		Hits: []rules.Sample{{Name: "a script that starts like a GIF", Type: "image/gif", Body: []byte("GIF89a/* " + signature.Marker + " */:0")}},
		Ask: func(window []byte, step *record.Step) rules.Hit {
			step.Explain("A file that is made to pass for both an image and a script can start so, as in `GIF89a/*…*/:`.")
			name := nameBytes.Skip(window, 0)
			if step.Mark(0, min(name+1, len(window)), trace.Read); name == 0 || !ascii.Holds(window, name, "/*") {
				return rules.Hit{}
			}
			_, rest, _ := bytes.Cut(window[name+len("/*"):], []byte("*/"))
			colon := signature.Whitespace.Skip(window, len(window)-len(rest))
			if !ascii.Holds(window, colon, ":") {
				return rules.Hit{}
			}
			step.Mark(0, colon+1, trace.Matched)
			return rules.Hit{Type: "image/gif"}
		},
	}
}

func jsonModule() *rules.Flow {
	return rules.NewFlow(&rules.Rule{
		Box:  "A JSON type?",
		Step: &trace.Decl{ID: "json-module.type", Topic: trace.TopicBlocking, Question: "Is it sent as JSON?", Section: moduleSource},
		If:   rules.LabelIs(isJSON),
		Then: rules.Action{
			Explain: "{label} is a JSON type, which a JSON module must have with or without nosniff.",
			Because: "the declared type {label} is a JSON type, as a JSON module needs",
			Outcome: model.OutcomeUsed,
		},
		Else: rules.Action{
			Explain: "A JSON module must be sent as `application/json`, `text/json` or a type that ends in `+json`, with or without nosniff.",
			Because: "a JSON module needs a JSON type such as `application/json`, but the declared type is {label}",
			Block:   true,
		},
	})
}

func cssModule() *rules.Flow {
	return rules.NewFlow(&rules.Rule{
		Box: "What follows",
		Step: &trace.Decl{
			ID: "css-module.support", Topic: trace.TopicOutcome, Question: "Does the browser import CSS modules?", Section: moduleSource,
			Departure: "HTML lets a script import a style sheet that is sent as `text/css`.",
		},
		If: rules.No,
		Else: rules.Action{
			Explain: "WebKitGTK 2.50 imports only JavaScript and JSON. No header changes that, but a `<link>` element can load the same file.",
			Because: "WebKitGTK does not support CSS modules, whatever the headers are",
			Outcome: model.OutcomeRefused,
		},
	})
}

// workerProgram is the rules for a worker's script. WebKit checks nosniff against the Content-Type's first line, and
// then wants a JavaScript type on the last.
func workerProgram(checks ...*rules.Rule) rules.Program {
	return program(firstLine, status(append(checks, browser.NeedsOK)...), workerNoSniff, workerType())
}

func moduleWorker() *rules.Flow {
	return rules.NewFlow(&rules.Rule{
		Box: "What follows",
		Step: &trace.Decl{
			ID: "module-worker.type", Topic: trace.TopicOutcome, Question: "Does it run?", Section: workerSource,
			Departure: "HTML wants a JavaScript type for every module.",
		},
		If: rules.Yes,
		Then: rules.Action{
			Explain: "WebKitGTK checks the first file of a module worker as loosely as a classic script, and no such check stands in the way.",
			Because: "WebKitGTK checks a module worker only as it checks a classic script",
			Outcome: model.OutcomeUsed,
		},
	})
}

var sameOrigin = &rules.Rule{
	Step: &trace.Decl{ID: "worker.origin", Question: "Does it come from the page's own origin?", Section: workerSource},
	Only: func(s *rules.State) bool { return s.Case.CrossOrigin },
	If:   rules.No,
	Else: rules.Action{
		Explain: "A page can start a worker only from its own origin. No header of the response changes that.",
		Because: "a worker must come from the page's own origin",
		Block:   true,
	},
}

var workerNoSniff = rules.NewFlow(fetch.BlockScript.Rules[len(fetch.BlockScript.Rules)-1])

var workerType = rules.Once(func() *rules.Flow {
	return rules.NewFlow(
		lastLineType.In("A JavaScript type?").When(func(s *rules.State) bool {
			return s.Case.Headers.First(model.ContentType) != s.Case.Headers.Last(model.ContentType)
		}),
		byExtension,
		&rules.Rule{
			Step: &trace.Decl{ID: "worker.type", Topic: trace.TopicBlocking, Question: "Is it a JavaScript type?", Section: workerSource},
			If:   rules.LabelIs(mediatype.JavaScript.Has),
			Then: rules.Action{
				Explain: "{label} is one of the JavaScript types, which the script of any worker must have. The body is never sniffed.",
				Because: "{label} is a JavaScript type, as a worker needs",
				Outcome: model.OutcomeUsed,
			},
			Else: rules.Action{
				Explain: "The script of any worker must have a JavaScript type, with or without nosniff. The body is never sniffed.",
				Because: "a worker needs a JavaScript type such as `text/javascript`, not {label}",
				Block:   true,
			},
		},
	)
})
