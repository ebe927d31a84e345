package firefox

import (
	"slices"
	"strings"

	"github.com/mimescope/mimescope/engine/internal/browser"
	"github.com/mimescope/mimescope/engine/internal/rules"
	"github.com/mimescope/mimescope/engine/model"
	"github.com/mimescope/mimescope/engine/trace"
	"github.com/mimescope/mimescope/internal/ascii"
	"github.com/mimescope/mimescope/internal/httpstatus"
	"github.com/mimescope/mimescope/internal/mediatype"
)

const headersBox = "Read the headers"

var headSource = source("netwerk/protocol/http/nsHttpResponseHead.cpp")

// network is the stage in which a response can fail before anything asks for its type.
var network = rules.Once(func() *rules.Flow {
	return rules.NewFlow(
		browser.IgnorePaddedNames(source("netwerk/protocol/http/nsHttpHeaderArray.cpp")),
		browser.RejectZeroByte(headSource, hasZeroByte,
			"Firefox rejects the response", "No header's value may hold one. Firefox rejects the whole response.").In(headersBox),
		conflict("network.dispositions", model.ContentDisposition),
		conflict("network.locations", browser.Location),
		&rules.Rule{
			Step: &trace.Decl{
				ID: "network.empty-location", Question: "Does the redirect have an empty Location?", Section: source("netwerk/protocol/http/nsHttpChannel.cpp"),
				Departure: "Chromium takes that for no redirect, and shows the body.",
			},
			Only: func(s *rules.State) bool {
				at := s.Case.Headers.First(browser.Location)
				return httpstatus.IsRedirect(s.Case.Status) && at >= 0 && s.Case.Headers[at].Trimmed() == ""
			},
			If:   browser.Fails("status {n} with an empty Location redirects to itself until Firefox gives up"),
			Then: rules.Action{Explain: "An empty URL stands for the same address, so Firefox asks for it again and again, and never reads the body."},
		},
		browser.FinalResponse,
	)
})

// hasZeroByte passes over a line whose name is no token, which Firefox drops unread.
func hasZeroByte(h model.Header) bool {
	return strings.IndexByte(h.Value, 0) >= 0 && mediatype.IsToken(h.Name)
}

// conflict is the rule that fails a response in which two lines of a header differ.
func conflict(id, name string) *rules.Rule {
	because := name + " has lines that differ, so Firefox rejects the response as corrupted"
	return &rules.Rule{
		Step: &trace.Decl{
			ID: id, Question: "Do the lines of " + name + " differ?", Section: source("netwerk/protocol/http/nsHttpHeaderArray.cpp"),
			Departure: "The standards for sniffing have no such check.",
		},
		Only: func(s *rules.State) bool { return s.Case.Headers.First(name) != s.Case.Headers.Last(name) },
		If: func(s *rules.State) bool {
			_, differ := browser.CompareValues(s.Case.Headers, name, false, s.Step)
			if differ {
				browser.Fail(s, because)
			}
			return differ
		},
		Then: rules.Action{Explain: "Lines that differ can be a sign that someone slipped a header in, so Firefox trusts none of them.", Block: true},
		Else: rules.Action{Explain: "The header has several lines, but they are all alike, byte for byte."},
	}
}

// encodingLine is the index of the first Content-Encoding line that says anything, or -1.
func encodingLine(s *rules.State) int {
	return slices.IndexFunc(s.Case.Headers, func(h model.Header) bool { return h.Is(model.ContentEncoding) && h.Trimmed() != "" })
}

// isCompressed reports whether the bytes on the wire differ from the case's body, which is the unpacked one.
func isCompressed(s *rules.State) bool {
	for i, h := range s.Case.Headers {
		if !h.Is(model.ContentEncoding) {
			continue
		}
		for coding := range strings.SplitSeq(h.Value, ",") {
			switch ascii.Lower(strings.Trim(coding, " \t")) {
			case "gzip", "x-gzip", "deflate", "br", "zstd", "dcb", "dcz":
				s.Step.MarkHeader(i, 0, len(h.Value), trace.Read)
				return true
			}
		}
	}
	return false
}
