// Package chromium is what Chromium does with a response. The rules follow the facts of its source, and where the
// browser was seen to do otherwise, what was seen.
package chromium

import (
	"github.com/mimescope/mimescope/engine/internal/browser"
	"github.com/mimescope/mimescope/engine/internal/csp"
	"github.com/mimescope/mimescope/engine/internal/fetch"
	"github.com/mimescope/mimescope/engine/internal/naming"
	"github.com/mimescope/mimescope/engine/internal/rules"
	"github.com/mimescope/mimescope/engine/model"
	"github.com/mimescope/mimescope/engine/trace"
)

// window is the most of a body that Chromium holds back to look at.
const window = 1024

// source cites a file of Chromium's.
func source(path string) trace.Section {
	return trace.Section{Label: "Chromium: " + path, URL: "https://source.chromium.org/chromium/chromium/src/+/main:" + path}
}

var (
	snifferSource = source("net/base/mime_sniffer.cc")
	loaderSource  = source("services/network/url_loader.cc")
)

// Profile is the rules.
var Profile = &rules.Profile{
	Info: model.ProfileInfo{
		ID: model.Chromium, Name: "Chromium", Kind: model.KindBrowser,
		Summary:  "What Chromium, the base of Chrome and Edge, was observed to do.",
		Revision: "Chromium 156.0.8078.159",
		URL:      snifferSource.URL,
		Window:   window,
		Headers: []string{
			model.ContentType, model.ContentTypeOptions, model.ContentDisposition,
			csp.Header, csp.ReportOnly, browser.Location, browser.ContentRange,
		},
		Options: []model.Option{model.OptionPath, model.OptionStatus, model.OptionCrossOrigin, model.OptionTopLevel, model.OptionQuirks},
	},
	Document: func() rules.Program {
		return program(rules.NewFlow(suppliedType, noSniff, readWindow), documentType(), documentOutcome(), csp.Chromium.Scripts(), naming.Chromium(source))
	},
	Others: subresources,
}

func subresources() rules.Programs {
	media := browser.MediaByBody("Chromium", demuxerSource, mediaTable(), imageTable())
	font := browser.FontByBody("Chromium", fontSource, fontTable())
	track := browser.AnyTrack(source("third_party/blink/renderer/core/loader/text_track_loader.cc"))
	all := rules.Programs{
		model.ContextScript: program(labelAndNoSniff, opaqueBlocking(), browser.Status(needsNoError), fetch.BlockScript, script),
		model.ContextStyle:  program(labelAndNoSniff, opaqueBlocking(), browser.Status(needsNoError), fetch.BlockStyle, style),
		model.ContextImage:  program(labelAndNoSniff, opaqueBlocking(), browser.Status(), image()),
		model.ContextMedia:  program(labelAndNoSniff, opaqueBlocking(), browser.Status(needsMediaStatus, needsFirstRange), media),
		// These are fetched with CORS, so opaque response blocking passes them by, and nosniff adds nothing.
		model.ContextWasm:  program(labelAlone, browser.Status(browser.NeedsOK), rules.NewFlow(browser.Wasm)),
		model.ContextFont:  program(labelAlone, browser.Status(needsNoError), font),
		model.ContextTrack: program(labelAlone, browser.Status(), track),
	}
	browser.AddTyped(all, program(labelAlone, browser.Status(browser.NeedsOK)))
	all[model.ContextWorker] = program(labelAndNoSniff, browser.Status(browser.NeedsOK), rules.NewFlow(browser.OwnOrigin), fetch.BlockScript, worker)
	all[model.ContextJSONModule] = program(labelAlone, browser.Status(browser.NeedsOK), browser.WellFormedJSONModule)
	return all
}

var (
	labelAlone      = rules.NewFlow(suppliedType, startFromLabel)
	labelAndNoSniff = rules.NewFlow(suppliedType, noSniff, startFromLabel)
	readWindow      = rules.ReadWindow("window", snifferSource)
)

// program puts the checks that every response goes through ahead of a context's own stages.
func program(stages ...*rules.Flow) rules.Program {
	return append(rules.Program{rules.HTTPOnly, network()}, stages...)
}
