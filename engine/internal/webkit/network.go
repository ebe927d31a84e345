package webkit

import (
	"github.com/mimescope/mimescope/engine/internal/browser"
	"github.com/mimescope/mimescope/engine/internal/rules"
	"github.com/mimescope/mimescope/engine/model"
	"github.com/mimescope/mimescope/engine/trace"
	"github.com/mimescope/mimescope/internal/httpstatus"
)

const headersBox = "Read the headers"

// network is the stage in which a response can fail before anything asks for its type.
var network = rules.Once(func() *rules.Flow {
	return rules.NewFlow(
		browser.RejectZeroByte(soupSource("soup-headers.c"), browser.HasZeroByte,
			"WebKitGTK rejects the response", "No header's name or value may hold one. WebKitGTK rejects the whole response.").In(headersBox),
		&rules.Rule{
			Step: &trace.Decl{ID: "network.size", Question: "Are the headers too large?", Section: soupSource("http1/soup-message-io-data.c")},
			Only: func(s *rules.State) bool { return s.Case.Headers.Size() > 64<<10 },
			If: func(s *rules.State) bool {
				s.Step.Explain("Versions differ: over HTTP/1.1 libsoup 3.2.3 rejects headers past 64 KiB, and 3.7.1 past 100 KiB.")
				if s.Case.Headers.Size() <= 100<<10 {
					return false
				}
				browser.Fail(s, "the headers take more than 100 KiB, so WebKitGTK rejects the response")
				return true
			},
			Then: rules.Action{Explain: "These are past both limits.", Block: true},
			Else: rules.Action{Explain: "These lie between, so only the newer version goes on. The rules follow it, as that is the riskier answer."},
		},
		&rules.Rule{
			Step: &trace.Decl{
				ID: "network.empty-location", Question: "Does the redirect have an empty Location?", Section: source("WebKit/NetworkProcess/soup/NetworkDataTaskSoup.cpp"),
				Departure: "Chromium takes that for no redirect, and shows the body.",
			},
			Only: func(s *rules.State) bool {
				at := s.Case.Headers.Last(browser.Location)
				return httpstatus.IsRedirect(s.Case.Status) && at >= 0 && at == s.Case.Headers.First(browser.Location) && s.Case.Headers[at].Trimmed() == ""
			},
			If:   browser.Fails("WebKitGTK fails a response with status {n} and an empty Location"),
			Then: rules.Action{Explain: "WebKitGTK takes it for a redirect that leads nowhere. The load fails, and the body is not read."},
		},
		browser.FinalResponse,
	)
})

// lacksBody reports whether libsoup reads no body. Against Fetch, it does read one after status 205.
func lacksBody(s *rules.State) bool { return s.Case.Status == 204 || s.Case.Status == 304 }

// status is the stage in which a subresource's status is checked: for a body, and then by the given rules.
func status(checks ...*rules.Rule) *rules.Flow {
	return rules.NewFlow(append([]*rules.Rule{browser.HasBody.In("A usable response?").When(lacksBody)}, checks...)...)
}

var subresourceSource = source("WebCore/loader/SubresourceLoader.cpp")

var needsNoError = browser.NeedsStatus("status.no-error", subresourceSource, "below 400", func(status int) bool { return status < 400 })

var notStream = &rules.Rule{
	Step: &trace.Decl{ID: "stream", Question: "Is it sent as a stream of parts?", Section: subresourceSource},
	Only: func(s *rules.State) bool {
		_, spelled := typeIn(s.Case.Headers, s.Case.Headers.Last(model.ContentType), wordEnds)
		return spelled == stream
	},
	If: func(s *rules.State) bool { return s.MarkLabel(true) },
	Then: rules.Action{
		Explain: "WebKitGTK takes `" + stream + "` apart only for a page or an image, and cancels any other load.",
		Because: "WebKitGTK takes a stream of parts only as a page or an image",
		Block:   true,
	},
}
