package view

import (
	m "github.com/mimescope/mimescope/app/markup"
	"github.com/mimescope/mimescope/app/state"
	"github.com/mimescope/mimescope/engine/inspect"
	"github.com/mimescope/mimescope/engine/model"
	"github.com/mimescope/mimescope/engine/trace"
	"github.com/mimescope/mimescope/internal/inspection"
	"github.com/mimescope/mimescope/internal/mediatype"
	"github.com/mimescope/mimescope/internal/phrase"
	"github.com/mimescope/mimescope/internal/pick"
)

func inspectorDialog(b *state.Bench) *m.Node {
	form, sent := &b.Headers, b.Trace.Headers.Has(model.ContentType)
	input := codeInput("input", "inspected-type", form.TypeText, SetType).Attr("placeholder", "not sent").ClassIf(!form.TypeSent, "unsent")
	about := form.TypeHint()
	switch {
	case form.TypeSent:
	case !sent:
		about = "This response has no Content-Type, so there is nothing to inspect. Type one above."
	case form.More().Has(model.ContentType):
		about = "This field is left out. What follows is about the Content-Type among the further headers."
	default:
		about = "This field is left out. What follows is about the type that the server picks."
	}
	return modal("wide", "Content-Type inspector",
		field("Content-Type", input,
			check(checkInput("inspected-omit-type", !form.TypeSent, OmitType), "Leave the header out").Class("hint"),
			hint(about), fault("inspected-fault", form.Fault)),
		m.If(sent, m.Memo(typeReport{b.Trace.Headers})),
	)
}

// typeReport takes the Content-Type apart.
type typeReport struct{ Headers model.Headers }

func (t typeReport) Render() *m.Node {
	report := inspect.ContentType(t.Headers)
	return m.Div("type-report",
		m.Plain("h3", "How each version of the sniffing rules reads it"),
		m.Div("readings", m.Map(report.Readings, editionReading)),
		m.El("h3", "", m.Text("Its suffixes"), m.Span("tag", "by a draft")),
		suffixReport(report.Suffixes),
	).TestID("type-report")
}

func editionReading(r inspection.Reading) *m.Node {
	facts := m.El("dl", "facts")
	fact := func(has bool, name string, value *m.Node) {
		if has {
			facts.Add(m.Plain("dt", name), m.El("dd", "", value))
		}
	}
	fact(r.Fault == "", "Type", codeWord(r.Type))
	fact(r.Fault == "", "Subtype", codeWord(r.Subtype))
	fact(len(r.Parameters) > 0, "Parameters", m.Map(r.Parameters, func(p inspection.Parameter) *m.Node {
		if p.Value == nil {
			return m.Div("", codeWord(p.Name), m.Text(" (no value)"))
		}
		return m.Div("", codeWord(p.Name+"="+*p.Value))
	}))
	if r.Charset != nil {
		fact(true, "Charset", m.Group(codeWord(*r.Charset), m.If(*r.Charset == "", m.Text("empty"))))
	}
	fact(len(r.Groups) > 0, "Groups", m.Map(r.Groups, func(g mediatype.Group) *m.Node { return m.Div("", m.Text(string(g))) }))
	fact(r.Serialization != "" && r.Serialization != r.Type+"/"+r.Subtype, "Written as", codeWord(r.Serialization))
	return m.Div("edition-reading",
		m.Plain("h4", r.Edition),
		m.If(r.Fault != "", m.Prose("", r.Fault)),
		m.If(len(facts.Children) > 0, facts),
		m.Prose("hint", r.Method),
	).TestID("reading-" + string(r.Profile))
}

func suffixReport(s *inspection.Suffixes) *m.Node {
	if s == nil {
		return m.Prose("lead", "There are none. A suffix starts at a `+` in the subtype, as in `image/svg+xml` or `application/did+ld+json`.")
	}
	notes := m.Group(
		m.Map(s.Notes, func(note string) *m.Node { return m.Prose("note", note) }),
		sourceLine(s.Draft),
	)
	if s.Fault != "" {
		return m.Div("suffix-report", m.Prose("", s.Fault), notes)
	}
	part := func(label, text string) *m.Node { return m.El("li", "", codeWord(text), m.Span("hint", label)) }
	return m.Div("suffix-report",
		m.El("ol", "subtype-parts", part("base name", s.Base), m.Each(s.Ordered, func(i int, suffix string) *m.Node {
			return part("suffix "+phrase.Thousands(i+1), suffix)
		})).TestID("subtype-parts"),
		notes,
		m.Div("suffix-topics",
			suffixTopic("Ways to process it", "suffix-models", suffixFindings(s.Models, trace.Yes), suffixFindings(s.OutOfOrder, trace.No)),
			suffixTopic("In IANA's registry", "suffix-registry",
				m.Map(s.Registrations, func(r inspection.Registration) *m.Node {
					return suffixFinding(r.Finding, pick.If(r.Registered, trace.Yes, trace.No))
				}),
				m.Prose("", s.RegistrableWhy), sourceLine(s.Registry)),
			suffixTopic("Whose rules a fragment follows", "suffix-fragments", suffixFindings(s.Fragments, trace.Info)),
			suffixTopic("Security warnings", "suffix-warnings", m.El("ul", "", m.Map(s.Warnings, func(w inspection.Warning) *m.Node {
				return m.El("li", "", m.Sentence(w.Text)).ClassIf(w.Kind == inspection.WarnUnpacking || w.Kind == inspection.WarnMacros, "pressing")
			}))),
		),
	)
}

func suffixTopic(title, testID string, children ...*m.Node) *m.Node {
	return m.Div("suffix-topic", m.Plain("h4", title)).Add(children...).TestID(testID)
}

func suffixFindings(findings []inspection.Finding, tone trace.Tone) *m.Node {
	return m.Map(findings, func(f inspection.Finding) *m.Node { return suffixFinding(f, tone) })
}

func suffixFinding(f inspection.Finding, tone trace.Tone) *m.Node {
	return m.Div("",
		m.El("p", "", toneSign(tone), codeWord(f.Name)),
		m.Prose("lead", f.Text),
	)
}

func sourceLine(s inspection.Source) *m.Node {
	return m.El("p", "hint", m.Text("Source: "), outLink(s.URL, s.Title), m.Text(", as of "+s.Date+"."))
}
