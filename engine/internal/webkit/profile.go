// Package webkit is what WebKitGTK does with a response. Its network library, libsoup, sniffs the type, and WebKit
// picks the document. The rules follow the facts of both sources, and where the browser was seen to do otherwise,
// what was seen. Safari shares WebKit but sniffs with Apple's own code, and is not covered.
package webkit

import (
	"github.com/mimescope/mimescope/engine/internal/browser"
	"github.com/mimescope/mimescope/engine/internal/csp"
	"github.com/mimescope/mimescope/engine/internal/fetch"
	"github.com/mimescope/mimescope/engine/internal/rules"
	"github.com/mimescope/mimescope/engine/model"
	"github.com/mimescope/mimescope/engine/trace"
)

// window is how much of a body libsoup waits for and reads.
const window = 512

// The profile's variables in State.Flags.
const (
	// capitals says that the declared type has an upper-case letter, and after sniffing that the computed type has.
	capitals = iota
	// xmlSuffix says that the declared type ends in "+xml", in just that case.
	xmlSuffix
)

// source cites a file of WebKit's, at the release that was observed.
func source(path string) trace.Section {
	return trace.Section{Label: "WebKit: " + path, URL: "https://github.com/WebKit/WebKit/blob/webkitgtk-2.50.6/Source/" + path}
}

// soupSource cites a file of libsoup's, at the release that was observed.
func soupSource(path string) trace.Section {
	return trace.Section{Label: "libsoup: " + path, URL: "https://gitlab.gnome.org/GNOME/libsoup/-/blob/3.2.3/libsoup/" + path}
}

var (
	snifferSource  = soupSource("content-sniffer/soup-content-sniffer.c")
	responseSource = source("WebCore/platform/network/soup/ResourceResponseSoup.cpp")
	parsersSource  = source("WebCore/platform/network/HTTPParsers.cpp")
	loaderSource   = source("WebCore/loader/DocumentLoader.cpp")
)

// Profile is the rules.
var Profile = &rules.Profile{
	Info: model.ProfileInfo{
		ID: model.WebKit, Name: "WebKitGTK", Kind: model.KindBrowser,
		Summary:  "What WebKitGTK, the base of GNOME Web, was observed to do. Safari sniffs with other code, and is not covered.",
		Revision: "WebKitGTK 2.50.6 with libsoup 3.2.3",
		URL:      snifferSource.URL,
		Window:   window,
		Headers: []string{
			model.ContentType, model.ContentTypeOptions, model.ContentDisposition, csp.Header, csp.ReportOnly, browser.Location,
		},
		Options: []model.Option{model.OptionPath, model.OptionStatus, model.OptionCrossOrigin, model.OptionQuirks},
	},
	Document: func() rules.Program {
		return program(snifferHeaders, sniffer(), documentOutcome(), csp.WebKit.Scripts())
	},
	Others: subresources,
}

func subresources() rules.Programs {
	return rules.Programs{
		model.ContextImage:  program(snifferHeaders, status(), sniffer(), image()),
		model.ContextScript: program(firstLine, status(needsNoError, notStream), fetch.BlockScript, script()),
		model.ContextStyle:  program(firstLine, status(browser.NeedsOK, notStream), fetch.BlockStyle, style()),
		model.ContextWasm:   program(firstLine, status(browser.NeedsOK), rules.NewFlow(browser.Wasm)),
		model.ContextMedia:  program(lastLine, status(needsNoError, notStream), media()),
		model.ContextFont:   program(lastLine, status(needsNoError, notStream), font),
		model.ContextTrack:  program(lastLine, status(needsNoError, notStream), track),

		model.ContextModule:     program(soupLine, status(needsNoError), rules.NewFlow(browser.Module)),
		model.ContextJSONModule: program(soupLine, status(needsNoError), jsonModule()),
		model.ContextCSSModule:  program(soupLine, cssModule()),

		model.ContextWorker:        workerProgram(sameOrigin),
		model.ContextModuleWorker:  program(firstLine, status(sameOrigin, browser.NeedsOK), fetch.BlockScript, moduleWorker()),
		model.ContextServiceWorker: workerProgram(sameOrigin),
		model.ContextImportScripts: workerProgram(),
	}
}

// program puts the checks that every response goes through ahead of a context's own stages.
func program(stages ...*rules.Flow) rules.Program {
	return append(rules.Program{rules.HTTPOnly, network()}, stages...)
}
