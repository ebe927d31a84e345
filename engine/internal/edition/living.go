// Package edition holds the rules that the editions of the standard have in common, each built with its own text's section.
package edition

import (
	"slices"

	"github.com/mimescope/mimescope/engine/internal/outcome"
	"github.com/mimescope/mimescope/engine/internal/rules"
	"github.com/mimescope/mimescope/engine/internal/signature"
	"github.com/mimescope/mimescope/engine/model"
	"github.com/mimescope/mimescope/engine/trace"
)

// RulingShortBOM is told by each row for a byte order mark that needs four bytes of body.
var RulingShortBOM = trace.Ruling{ID: "E-2010-9", Text: "This row wants four bytes, though the mark is shorter, while the check " +
	"for Apache's defaults takes fewer. We follow the text."}

// ScriptableRows is the signatures of HTML, XML and PDF in every text since 2010. Those that may follow whitespace
// tell the ruling when the bytes run out.
func ScriptableRows(whenShort trace.Ruling) []signature.Row {
	rows := append(signature.HTMLOpeners(), signature.XML)
	for i := range rows {
		rows[i].WhenShort = []trace.Ruling{whenShort}
	}
	return append(rows, signature.PDF)
}

// ByteOrderMarks is the rows for UTF-16 and UTF-8, each wanting a body of at least that many bytes.
func ByteOrderMarks(least int, rulings ...trace.Ruling) []signature.Row {
	rows := []signature.Row{signature.UTF16BE, signature.UTF16LE, signature.UTF8}
	for i := range rows {
		rows[i] = rows[i].AtLeast(least)
		rows[i].Rulings = rulings
	}
	return rows
}

// RARWithSpace is the row for RAR as it stood until 2025. Each edition has its own id for the same ruling.
func RARWithSpace(rulingID string) signature.Row {
	row := signature.RAR.Ruled(trace.Ruling{ID: rulingID, Text: "The fourth byte is given as `20`, a space, where real archives " +
		"have `21`, so the row matches none of them. We keep it as written."})
	row.Pattern, row.Departure = signature.Exact("Rar \x1A\x07\x00"), "Since July 2025 the standard has `21` as the fourth byte."
	return row
}

// Living is one state of the WHATWG standard, told by what changed between 2014 and today.
type Living struct {
	// Section names a place in the text.
	Section func(anchor, label string) trace.Section
	// MediaRows and then MediaScans are the signatures of audio and video.
	MediaRows  []signature.Row
	MediaScans []rules.Probe
	FontRows   []signature.Row
	RAR        signature.Row
	// PatternRuling and PluginRuling are the edition's ids for two rulings that hold in both.
	PatternRuling, PluginRuling string
}

// Parts is the rules that a state of the WHATWG standard builds its programs from.
type Parts struct {
	// Images and Media try the signatures of their kind.
	Images, Media []*rules.Rule
	// Unknown identifies a resource with no usable label, and TextOrBinary checks one of Apache's labels.
	Unknown, TextOrBinary *rules.Flow
	// Contexts has the stage that finds the type, for each context but a document.
	Contexts map[model.Context]*rules.Flow
}

const (
	unknownAnchor      = "identifying-a-resource-with-an-unknown-mime-type"
	textOrBinaryAnchor = "sniffing-a-mislabeled-binary-resource"
)

// Parts builds the rules.
func (l Living) Parts() Parts {
	p := Parts{
		Images: []*rules.Rule{rules.Sniffs("Image signatures", signature.NewTable("image", "image signature", l.Section("matching-an-image-type-pattern", "§6.1"),
			signature.Icon, signature.Cursor, signature.BMP, signature.GIF87, signature.GIF89, signature.WebP, signature.PNG, signature.JPEG))},
		Media: []*rules.Rule{rules.Sniffs("Audio and video", signature.NewTable("media", "audio or video signature",
			l.Section("matching-an-audio-or-video-type-pattern", "§6.2"), l.MediaRows...))},
		TextOrBinary: rules.NewFlow(
			rules.Sniffs("Byte order marks", signature.NewTable("bom", "byte order mark", l.Section(textOrBinaryAnchor, "§7.2, steps 2 and 3"), ByteOrderMarks(0)...)),
			ReallyText(signature.NewBinary("apache.binary", l.Section(textOrBinaryAnchor, "§7.2, steps 4 and 5"), signature.TextControls)),
		),
	}
	for _, scan := range l.MediaScans {
		p.Media = append(p.Media, rules.Sniffs("", scan))
	}
	p.Unknown = l.unknown(slices.Concat(p.Images, p.Media))
	fonts := signature.NewTable("font", "font signature", l.Section("matching-a-font-type-pattern", "§6.3"), l.FontRows...)
	p.Contexts = map[model.Context]*rules.Flow{
		model.ContextImage:    signatureContext("image", "image", l.Section("sniffing-in-an-image-context", "§8.2"), p.Images...),
		model.ContextMedia:    signatureContext("media", "audio or video", l.Section("sniffing-in-an-audio-or-video-context", "§8.3"), p.Media...),
		model.ContextPlugin:   pluginContext(l.Section("sniffing-in-a-plugin-context", "§8.4"), l.PluginRuling),
		model.ContextStyle:    labelContext("style", l.Section("sniffing-in-a-style-context", "§8.5")),
		model.ContextScript:   labelContext("script", l.Section("sniffing-in-a-script-context", "§8.6")),
		model.ContextFont:     signatureContext("font", "font", l.Section("sniffing-in-a-font-context", "§8.7"), rules.Sniffs("Font signatures", fonts)),
		model.ContextTrack:    fixedContext("track", "text/vtt", l.Section("sniffing-in-a-text-track-context", "§8.8")),
		model.ContextManifest: fixedContext("manifest", "text/cache-manifest", l.Section("sniffing-in-a-cache-manifest-context", "§8.9")),
	}
	return p
}

// Programs gives the program of each context but a document, with the edition's rules for reading the label and the
// start of the body.
func (p Parts) Programs(window *rules.Rule, label ...*rules.Rule) map[model.Context]rules.Program {
	labelOnly, labelAndWindow := rules.NewFlow(label...), rules.NewFlow(append(slices.Clip(label), window)...)
	return map[model.Context]rules.Program{
		model.ContextImage:    {labelAndWindow, p.Contexts[model.ContextImage], outcome.Image},
		model.ContextMedia:    {labelAndWindow, p.Contexts[model.ContextMedia], outcome.Media},
		model.ContextFont:     {labelAndWindow, p.Contexts[model.ContextFont], outcome.Font},
		model.ContextPlugin:   {labelOnly, p.Contexts[model.ContextPlugin], outcome.Used},
		model.ContextStyle:    {labelOnly, p.Contexts[model.ContextStyle], outcome.Style},
		model.ContextScript:   {labelOnly, p.Contexts[model.ContextScript], outcome.Used},
		model.ContextTrack:    {p.Contexts[model.ContextTrack], outcome.Used},
		model.ContextManifest: {p.Contexts[model.ContextManifest], outcome.Used},
	}
}

func (l Living) unknown(imagesAndMedia []*rules.Rule) *rules.Flow {
	mayScript := func(s *rules.State) bool { return !s.NoSniff }
	gate := &rules.Rule{
		Box: "Scriptable signatures",
		Step: &trace.Decl{
			ID: "sniff-scriptable", Topic: trace.TopicScriptable, Question: "May scriptable types be sniffed?",
			Section: l.Section(unknownAnchor, "§7.1, step 1"),
		},
		If:   mayScript,
		Then: rules.Action{Explain: "nosniff is not set, so the signatures of HTML, XML and PDF are tried first."},
		Else: rules.Action{
			Explain: "nosniff is set, so the signatures of HTML, XML and PDF are left out. As there is no declared type to keep, the others are still tried.",
			Because: "nosniff rules out HTML, XML and PDF",
		},
	}
	scriptable := rules.Sniffs("", signature.NewTable("scriptable", "scriptable signature", gate.Step.Section, ScriptableRows(trace.Ruling{
		ID: l.PatternRuling, Text: "The standard checks the length before it skips whitespace, so it can read past the end. We take running out as no match.",
	})...))
	scriptable.Only = mayScript
	plain := signature.NewTable("plain", "text signature", l.Section(unknownAnchor, "§7.1, step 2"),
		append([]signature.Row{signature.PostScript}, ByteOrderMarks(4, RulingShortBOM)...)...)
	archives := signature.NewTable("archive", "archive signature", l.Section("matching-an-archive-type-pattern", "§6.4"), signature.Gzip, signature.ZIP, l.RAR)
	binary := signature.NewBinary("binary", l.Section(unknownAnchor, "§7.1, steps 9 and 10"), signature.TextControls)
	return rules.NewFlow(slices.Concat(
		[]*rules.Rule{gate, scriptable, rules.Sniffs("Text signatures", plain)},
		imagesAndMedia,
		[]*rules.Rule{rules.Sniffs("Archives", archives), Unmatched(binary)},
	)...)
}
