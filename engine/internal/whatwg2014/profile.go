// Package whatwg2014 is the WHATWG MIME Sniffing standard as it stood on 17 January 2014.
package whatwg2014

import (
	"github.com/mimescope/mimescope/engine/internal/edition"
	"github.com/mimescope/mimescope/engine/internal/label"
	"github.com/mimescope/mimescope/engine/internal/outcome"
	"github.com/mimescope/mimescope/engine/internal/rules"
	"github.com/mimescope/mimescope/engine/internal/signature"
	"github.com/mimescope/mimescope/engine/model"
	"github.com/mimescope/mimescope/engine/trace"
)

// address is the commit of that day. Its page has no anchors to link to.
const address = "https://github.com/whatwg/mimesniff/tree/d7bafc16ee480a5dea4c27d60dd5272388e022ce"

func section(label string) trace.Section {
	return trace.Section{Label: "MIME Sniffing (2014) " + label, URL: address}
}

// Profile is the rules.
var Profile = &rules.Profile{
	Info: model.ProfileInfo{
		ID: model.WHATWG2014, Name: "WHATWG 2014", Kind: model.KindStandard, Historical: true,
		Summary:  "The MIME Sniffing standard of 2014, which had nosniff and contexts, still looked for feeds, and blocked nothing.",
		Revision: "17 January 2014",
		URL:      address,
		Window:   512,
		Headers:  []string{model.ContentType, model.ContentTypeOptions, model.ContentDisposition},
		Options:  []model.Option{model.OptionSource, model.OptionCrossOrigin, model.OptionQuirks},
	},
	Document: func() rules.Program { return programs()[model.ContextDocument] },
	Others:   programs,
}

var programs = rules.Once(func() rules.Programs {
	metadata := section("§5.1")
	supplied, system := label.Lenient.LastLine(metadata), label.Lenient.System(metadata, true)
	window := rules.ReadWindow("window", section("§5.2"), trace.Ruling{ID: "E-2014-12", Text: "The standard lets a browser read " +
		"more than 512 bytes, or give up sooner. We read exactly 512."})
	all := parts().Programs(window, supplied, system)
	all[model.ContextDocument] = rules.Program{
		rules.NewFlow(supplied, system, edition.ApacheLabel(metadata, edition.ApacheLabels), noSniff(), window), document(), outcome.Document,
	}
	return all
})

var parts = rules.Once(func() edition.Parts {
	return edition.Living{
		Section: func(_, label string) trace.Section { return section(label) },
		MediaRows: []signature.Row{
			{
				Key: "webm", Name: "the WebM signature", Pattern: signature.Exact(signature.EBMLMagic), Type: "video/webm",
				Departure: "Today the file must also name `webm` as its DocType, so other Matroska files no longer match.",
			},
			{Key: "au", Name: "the AU signature `.snd`", Pattern: signature.Exact(".snd"), Type: "audio/basic", Departure: "The standard dropped this row in September 2021."},
			signature.AIFF, signature.ID3, signature.Ogg, signature.MIDI, signature.AVI, signature.WAVE,
		},
		MediaScans: []rules.Probe{signature.NewMP4("mp4", section("§6.2.1"))},
		FontRows: []signature.Row{
			signature.EOT, unnamed(signature.TrueType), unnamed(signature.OpenType), unnamed(signature.Collection), signature.WOFF.As("application/font-woff"),
		},
		RAR:           edition.RARWithSpace("E-2014-3"),
		PatternRuling: "E-2014-2", PluginRuling: "E-2014-5",
	}.Parts()
})

func unnamed(row signature.Row) signature.Row {
	return row.As("application/font-sfnt").Ruled(trace.Ruling{ID: "E-2014-4", Text: "This row has a placeholder where its type " +
		"should be. We give `application/font-sfnt`, which is in that edition's font group."})
}

// document is the MIME type sniffing algorithm.
func document() *rules.Flow {
	step := func(number string) trace.Section { return section("§7, step " + number) }
	feed := signature.NewFeed("feed", section("§7.3"), signature.FeedOptions{
		SkipBOM: true, Spaces: signature.Whitespace,
		Namespaces: []trace.Ruling{{ID: "E-2014-1", Text: "Where RDF's namespace comes first, the standard swaps the lengths " +
			"of the two, so it would never match. We use each one's own length."}},
	})
	markup := edition.XMLLabel(step("4"))
	markup.Box = "Sent as XML or HTML?"
	return rules.NewFlow(
		edition.UnknownLabel(step("1"), parts().Unknown),
		edition.NoSniffKeeps(step("2")),
		edition.ApacheGuess(step("3"), parts().TextOrBinary),
		markup,
		edition.HTMLLabel("", step("5"), feed),
		edition.ImageLabel(step("6"), step("10, after step 6"), parts().Images...),
		edition.MediaLabel(step("8"), step("10, after step 8"), parts().Media...),
		edition.LabelStands(step("10")),
	)
}
