package view

import (
	"strconv"
	"strings"

	m "github.com/mimescope/mimescope/app/markup"
	"github.com/mimescope/mimescope/app/state"
	"github.com/mimescope/mimescope/engine"
	"github.com/mimescope/mimescope/engine/model"
	"github.com/mimescope/mimescope/engine/trace"
	"github.com/mimescope/mimescope/internal/caseoption"
	"github.com/mimescope/mimescope/internal/phrase"
)

// sheetBytes is the most of a body that a sheet shows, which is more than any profile reads.
const sheetBytes = 96 * RowBytes

// caseSheet shows a case that cannot be edited: how it is loaded, its headers and its bytes. It marks the bytes as
// a step saw them, unless the step is nil.
func caseSheet(c model.Case, step *trace.Step) *m.Node {
	if step == nil {
		step = &trace.Step{Window: sheetBytes + 1}
	}
	body := c.Body[:min(len(c.Body), sheetBytes)]
	rows := m.Div("sheet-bytes", byteRows(body, 0, RowCount(body), step, state.Cursor{Offset: state.NoByte})...)
	if RowCount(body) > mostRowsInSight {
		rows.Class("long").Attr("tabindex", "0").Role("group").Label("The body's bytes")
	}
	return m.Div("sheet",
		m.El("p", "hint", m.Text("Loaded as "+c.Context.Noun()+" · Rules: "+engine.Profile(c.Profile).Name),
			m.If(unusualOptions(c) != "", m.Sentence(" · "+unusualOptions(c)))),
		m.Div("sheet-headers",
			m.If(!c.Headers.Has(model.ContentType), m.P("absent", "No Content-Type")),
			m.Map(c.Headers, func(h model.Header) *m.Node {
				return m.El("p", "", m.Span("offset", phrase.Visible(h.Name)+": "), m.Text(phrase.Visible(h.Value)))
			}),
		),
		rows,
		m.If(len(body) == 0, hint(noBytes(c))),
		m.If(int64(len(body)) < c.TrueSize(), hint("This is the start of "+phrase.Count(c.TrueSize(), "byte")+".")),
	).TestID("sheet")
}

// unusualOptions tells those of a case's options that are not at their default.
func unusualOptions(c model.Case) string {
	var told phrase.Parts
	set := c.WithoutDefaults()
	told.AddIf(set.Source != "", "source "+string(c.Source))
	told.AddIf(set.Path != "", "path "+phrase.Code(c.Path))
	told.AddIf(set.Status != 0, "status "+strconv.Itoa(c.Status))
	for _, s := range caseoption.Switches() {
		told.AddIf(s.On(c), s.Phrase)
	}
	told.AddIf(set.IE != nil, "with Windows settings of its own")
	return strings.Join(told, ", ")
}
