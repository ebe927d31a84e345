package goserver

import (
	"cmp"
	"slices"

	"github.com/mimescope/mimescope/engine/internal/fetch"
	"github.com/mimescope/mimescope/engine/internal/rules"
	"github.com/mimescope/mimescope/engine/model"
	"github.com/mimescope/mimescope/engine/trace"
)

const (
	window           = 512
	transferEncoding = "Transfer-Encoding"
	gateBox          = "May the server sniff?"
)

var writeSection = trace.Section{Label: "Go: net/http.ResponseWriter", URL: "https://pkg.go.dev/net/http#ResponseWriter"}

// gates are the reasons for which net/http does not sniff, in its order.
func gates() []*rules.Rule {
	return []*rules.Rule{
		{
			Box:  gateBox,
			Step: &trace.Decl{ID: "server.status", Question: "Does the status forbid a body?", Section: writeSection},
			Only: func(s *rules.State) bool { return s.Case.Status != 200 },
			If:   func(s *rules.State) bool { return s.Case.Status < 200 || s.Case.Status == 204 || s.Case.Status == 304 },
			Then: rules.Action{
				Explain: "A response with status 1xx, 204 or 304 has no body, so there is nothing to sniff. A 304 even loses a type that the handler set.",
				Because: "Go's server sends no body with this status",
				Leave:   true,
			},
			Else: rules.Action{Explain: "Only 1xx, 204 and 304 do. An error page is sniffed like any other."},
		},
		{
			Step: &trace.Decl{ID: "server.has-type", Topic: trace.TopicUnknownLabel, Question: "Did the handler leave the type unset?", Section: writeSection},
			If:   func(s *rules.State) bool { return !s.MarkFirst(model.ContentType, trace.Read) },
			Then: rules.Action{Explain: "The handler, which is the program's own code, set no Content-Type. Go's server will work one out from the body."},
			Else: rules.Action{
				Explain: "The handler set a Content-Type. Go's server sends that as it is, even an empty or wrong one, and does not look at the body.",
				Because: "the handler set a Content-Type, so Go's server does not sniff",
				Leave:   true,
			},
		},
		stoppedBy("server.content-encoding", model.ContentEncoding, "The bytes that the handler writes are then compressed, and say nothing about the type."),
		{
			Step: &trace.Decl{
				ID: "server.transfer-encoding", Question: "Does a Transfer-Encoding stop the server?", Section: writeSection,
				Departure: "Over HTTP/1 it does, if the handler set it. The server then sends no type, and the browser's own rules decide.",
			},
			Only: func(s *rules.State) bool { return s.Case.Headers.Has(transferEncoding) },
			If:   func(s *rules.State) bool { return !s.MarkFirst(transferEncoding, trace.Read) },
			Else: rules.Action{Explain: "Over HTTP/2 the server drops that header and sniffs all the same. Go's server offers HTTP/2 wherever it has TLS, " +
				"so mimescope follows that."},
		},
		{
			Step: &trace.Decl{ID: "server.nosniff", Topic: trace.TopicKeepLabel, Question: "Does nosniff stop the server?", Section: writeSection},
			Only: func(s *rules.State) bool { return fetch.DetermineNoSniff(s.Case.Headers, nil) },
			If:   func(s *rules.State) bool { return !s.MarkFirst(model.ContentTypeOptions, trace.Read) },
			Else: rules.Action{Explain: "nosniff is a message to the browser. Go's server sniffs all the same, and the browser then trusts its guess."},
		},
		{
			Probe:  rules.IsEmpty(&trace.Decl{ID: "server.body", Question: "Is the body empty?", Section: writeSection}),
			Window: window,
			Then: rules.Action{
				Explain: "For an empty body the server sends no Content-Type, though `DetectContentType` itself would say `" + plainText + "`.",
				Because: "the body is empty, so Go's server sets no type",
				Leave:   true,
			},
			Else: rules.Action{Explain: "The server sniffs what the handler has written by the time the headers go out. We assume that it does not flush early."},
		},
	}
}

// stoppedBy is the rule for a header that keeps the server from sniffing, unless its first line is empty.
func stoppedBy(id, name, why string) *rules.Rule {
	return &rules.Rule{
		Step: &trace.Decl{ID: id, Question: "Did the handler set a " + name + "?", Section: writeSection},
		Only: func(s *rules.State) bool { return s.Case.Headers.Has(name) },
		If: func(s *rules.State) bool {
			return s.MarkFirst(name, trace.Read) && s.Case.Headers[s.Case.Headers.First(name)].Trimmed() != ""
		},
		Then: rules.Action{Explain: why, Because: "the handler set a " + name + ", so Go's server sets no type", Leave: true},
		Else: rules.Action{Explain: "An empty value counts as none."},
	}
}

// sniffing is the flow that leaves the whole value of the header to add in State.Type, or "" if there is none. Its
// clause of cause is because, or if that is empty, the one of the signature that matched.
func sniffing(because string) *rules.Flow {
	readWindow := rules.ReadWindow("server.window", detectSection)
	readWindow.Step.Departure, readWindow.Window = "The standard reads 1,445 bytes.", window
	found := rules.Action{Explain: "The server picks {type}.", Because: because, Decide: rules.Found}
	tests := signatures()
	for _, test := range tests {
		test.Window, test.Then = window, found
	}
	last := tests[len(tests)-1]
	last.Then.Because = cmp.Or(because, "Go's server finds no signature but a binary byte at offset {n}")
	last.Else = rules.Action{
		Explain: found.Explain,
		Because: cmp.Or(because, "Go's server finds neither a signature nor a binary byte"),
		Decide:  rules.Fixed(plainText),
	}
	return rules.NewFlow(slices.Concat(gates(), []*rules.Rule{readWindow}, tests)...)
}
