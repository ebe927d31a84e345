// Package whatwg is today's WHATWG MIME Sniffing standard, with the parts of Fetch that feed it.
package whatwg

import (
	"github.com/mimescope/mimescope/engine/internal/browser"
	"github.com/mimescope/mimescope/engine/internal/fetch"
	"github.com/mimescope/mimescope/engine/internal/outcome"
	"github.com/mimescope/mimescope/engine/internal/rules"
	"github.com/mimescope/mimescope/engine/model"
	"github.com/mimescope/mimescope/engine/trace"
)

const address = "https://mimesniff.spec.whatwg.org/"

func section(anchor, label string) trace.Section {
	return trace.Section{Label: "MIME Sniffing " + label, URL: address + "#" + anchor}
}

// Profile is the rules.
var Profile = &rules.Profile{
	Info: model.ProfileInfo{
		ID: model.WHATWG, Name: "WHATWG today", Kind: model.KindStandard,
		Summary:  "The MIME Sniffing standard, with Fetch's rules for headers and blocking.",
		Revision: "MIME Sniffing of 20 January 2026, Fetch of 2 July 2026",
		URL:      address,
		Window:   1445,
		Headers:  []string{model.ContentType, model.ContentTypeOptions, model.ContentDisposition, browser.ContentSecurityPolicy},
		Options:  []model.Option{model.OptionSource, model.OptionCrossOrigin, model.OptionQuirks},
	},
	Programs: map[model.Context]rules.Program{
		model.ContextDocument: {flow(fetch.SuppliedType, systemType, apacheLabel, fetch.NoSniff, readWindow), document, flow(sandbox), outcome.Document},
		model.ContextImage:    {labelAndWindow, imageContext, outcome.Image},
		model.ContextMedia:    {labelAndWindow, mediaContext, outcome.Media},
		model.ContextFont:     {labelAndWindow, fontContext, outcome.Font},
		model.ContextPlugin:   {flow(fetch.SuppliedType, systemType), pluginContext, outcome.Used},
		model.ContextStyle:    {labelAndNoSniff, styleContext, fetch.BlockStyle, outcome.Style},
		model.ContextScript:   {labelAndNoSniff, scriptContext, fetch.BlockScript, outcome.Used},
		model.ContextTrack:    {trackContext, outcome.Used},
		model.ContextManifest: {manifestContext, outcome.Used},
	},
}

var (
	labelAndWindow  = flow(fetch.SuppliedType, systemType, readWindow)
	labelAndNoSniff = flow(fetch.SuppliedType, systemType, fetch.NoSniff)
	readWindow      = rules.ReadWindow("window", section("reading-the-resource-header", "§5.2"))
)

// sandbox is asked only of what is about to open as a page. The standard drops a directive that is not ASCII.
var sandbox = func() *rules.Rule {
	rule := browser.Sandbox(browser.PolicySyntax{Blanks: "\t\n\f\r ", Spoils: func(b byte) bool { return b >= 0x80 }})
	hasPolicy := rule.Only
	rule.Box, rule.Only = "What follows", func(s *rules.State) bool {
		return s.OverHTTP() && hasPolicy(s) && outcome.OfType(s.Type).IsPage() && !outcome.IsAttachment(s.Case.Headers, nil)
	}
	return rule
}()

func flow(list ...*rules.Rule) *rules.Flow { return &rules.Flow{Rules: list} }
