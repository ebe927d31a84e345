package chromium

import (
	"slices"
	"strings"

	"github.com/mimescope/mimescope/engine/internal/browser"
	"github.com/mimescope/mimescope/engine/internal/rules"
	"github.com/mimescope/mimescope/engine/model"
	"github.com/mimescope/mimescope/engine/trace"
)

var parserSource = source("net/http/http_stream_parser.cc")

// network is the stage in which a response can fail before anything asks for its type.
var network = rules.Once(func() *rules.Flow {
	return rules.NewFlow(
		&rules.Rule{
			Box: "Read the headers",
			Step: &trace.Decl{
				ID: "network.names", Question: "Trim the header names", Task: true, Section: source("net/http/http_util.cc"),
				Departure: "HTTP allows no whitespace before a header's colon, and the other browsers ignore such a line.",
			},
			Only: func(s *rules.State) bool { return slices.ContainsFunc(s.Case.Headers, browser.HasPaddedName) },
			Do: func(s *rules.State) {
				s.Case.Headers = slices.Clone(s.Case.Headers)
				for i, h := range s.Case.Headers {
					s.Case.Headers[i].Name = strings.TrimRight(h.Name, " \t")
				}
				s.Step.Answered(trace.Info, "trimmed")
			},
			Then: rules.Action{Explain: "Whitespace stands between a header's name and its colon. Chromium drops it and reads the header as usual."},
		},
		browser.RejectZeroByte(source("net/http/http_response_headers.cc"), browser.HasZeroByte,
			"the response is invalid (ERR_INVALID_HTTP_RESPONSE)", "Chromium rejects the whole response."),
		conflict("network.dispositions", model.ContentDisposition, "ERR_RESPONSE_HEADERS_MULTIPLE_CONTENT_DISPOSITION", true),
		conflict("network.locations", browser.Location, "ERR_RESPONSE_HEADERS_MULTIPLE_LOCATION", false),
		browser.FinalResponse,
		&rules.Rule{
			Step: &trace.Decl{ID: "network.proxy", Question: "Is the status meant for a proxy's client?", Section: source("net/http/http_network_transaction.cc")},
			Only: func(s *rules.State) bool { return s.Case.Status == 407 },
			If:   browser.Fails("only a proxy may send status 407 (ERR_UNEXPECTED_PROXY_AUTH)"),
			Then: rules.Action{Explain: "Status 407 asks for a proxy's password. Chromium rejects it from the server itself."},
		},
	)
})

// conflict is the rule that fails a response in which a header has values that differ. Each line is a value, and
// where commas cut, so is each part of a line.
func conflict(id, name, netError string, commasCut bool) *rules.Rule {
	because := name + " has values that differ, so Chromium rejects the response (" + netError + ")"
	explain := "Values that differ can be a sign that someone slipped a header in, so Chromium trusts none of them."
	if commasCut {
		explain += " A comma outside quotes starts a new value, so a file name that holds one must be quoted."
	}
	return &rules.Rule{
		Step: &trace.Decl{
			ID: id, Question: "Do the values of " + name + " differ?", Section: parserSource,
			Departure: "The standards for sniffing have no such check.",
		},
		Only: func(s *rules.State) bool {
			count, _ := browser.CompareValues(s.Case.Headers, name, commasCut, nil)
			return count > 1
		},
		If: func(s *rules.State) bool {
			_, differ := browser.CompareValues(s.Case.Headers, name, commasCut, s.Step)
			if differ {
				browser.Fail(s, because)
			}
			return differ
		},
		Then: rules.Action{Explain: explain, Block: true},
		Else: rules.Action{Explain: "The header has several values, but they are all alike, byte for byte."},
	}
}
