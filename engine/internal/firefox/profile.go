// Package firefox is what Firefox does with a response. The rules follow the facts of its source, and where the
// browser was seen to do otherwise, what was seen.
package firefox

import (
	"github.com/mimescope/mimescope/engine/internal/browser"
	"github.com/mimescope/mimescope/engine/internal/csp"
	"github.com/mimescope/mimescope/engine/internal/fetch"
	"github.com/mimescope/mimescope/engine/internal/naming"
	"github.com/mimescope/mimescope/engine/internal/rules"
	"github.com/mimescope/mimescope/engine/model"
	"github.com/mimescope/mimescope/engine/trace"
)

const (
	// window is how much of a body most of Firefox's checks read.
	window = 512
	// mp3Window and aacWindow leave room for a whole frame and the start of the next.
	mp3Window = 1445
	aacWindow = 8096
)

// source cites a file of Firefox's.
func source(path string) trace.Section {
	return trace.Section{Label: "Firefox: " + path, URL: "https://searchfox.org/firefox-main/source/" + path}
}

var (
	decoderSource = source("netwerk/streamconv/converters/nsUnknownDecoder.cpp")
	channelSource = source("netwerk/protocol/http/HttpBaseChannel.cpp")
	mediaSource   = source("toolkit/components/mediasniffer/nsMediaSniffer.cpp")
	imageSource   = source("image/imgLoader.cpp")
	loaderSource  = source("uriloader/base/nsURILoader.cpp")
)

// Profile is the rules.
var Profile = &rules.Profile{
	Info: model.ProfileInfo{
		ID: model.Firefox, Name: "Firefox", Kind: model.KindBrowser,
		Summary:  "What Firefox was observed to do.",
		Revision: "Firefox 153.9.0esr",
		URL:      decoderSource.URL,
		Window:   aacWindow,
		Headers: []string{
			model.ContentType, model.ContentTypeOptions, model.ContentDisposition, model.ContentEncoding,
			csp.Header, csp.ReportOnly, browser.Location, browser.ContentRange,
		},
		Options: []model.Option{model.OptionPath, model.OptionStatus, model.OptionCrossOrigin, model.OptionTopLevel, model.OptionQuirks},
	},
	Document: func() rules.Program {
		return program(rules.NewFlow(apacheLabel, noSniff), documentType(), documentOutcome(), csp.Firefox.Scripts(), naming.Firefox(source))
	},
	Others: subresources,
}

func subresources() rules.Programs {
	all := rules.Programs{
		model.ContextScript: program(rules.NewFlow(noSniff), blockScript, opaqueBlocking(), browser.Status(browser.NeedsOK), script),
		model.ContextStyle:  program(rules.NewFlow(noSniff), fetch.BlockStyle, opaqueBlocking(), browser.Status(browser.NeedsOK), style),
		model.ContextImage:  program(rules.NewFlow(noSniff), opaqueBlocking(), browser.Status(), image()),
		model.ContextMedia:  program(rules.NewFlow(noSniff), opaqueBlocking(), browser.Status(browser.NeedsOK, needsValidRange()), media()),
		// These are fetched with CORS, so opaque response blocking passes them by, and nosniff adds nothing.
		model.ContextWasm: program(browser.Status(browser.NeedsOK), rules.NewFlow(wasm)),
		model.ContextFont: program(browser.Status(browser.NeedsOK), font()),
	}
	browser.AddTyped(all, program(browser.Status(browser.NeedsOK)))
	all[model.ContextJSONModule] = program(browser.Status(browser.NeedsOK), browser.WellFormedJSONModule)
	return all
}

// program puts the checks that every response goes through, and the label, ahead of a context's own stages.
func program(stages ...*rules.Flow) rules.Program {
	return append(rules.Program{rules.HTTPOnly, network(), label()}, stages...)
}

// sniffs is the rule that takes a probe's type when it hits within the usual window.
func sniffs(box string, probe rules.Probe) *rules.Rule {
	return &rules.Rule{Box: box, Probe: probe, Window: window, Then: rules.TakeFound}
}
