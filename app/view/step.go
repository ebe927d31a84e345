package view

import (
	"cmp"
	"strconv"
	"strings"

	m "github.com/mimescope/mimescope/app/markup"
	"github.com/mimescope/mimescope/engine/trace"
	"github.com/mimescope/mimescope/internal/verdict"
)

// StepDetailID is the id of the element that shows the current step.
const StepDetailID = "step-detail"

// ChooseStep goes to the position that is a menu's value.
const ChooseStep m.Action = "choose-step"

// stepDetail is one step, with its question, its marks and its notes.
type stepDetail struct {
	Trace  *trace.Trace
	At     trace.Position
	Layout stepLayout
}

type stepLayout int

const (
	inFull stepLayout = iota
	masksFolded
	// compact is for where height is scarce, as in an embed or on a slide. Its parts are a menu, and its notes open on demand.
	compact
)

func (d stepDetail) Render() *m.Node { return d.content().Hook(StepDetailID) }

func (d stepDetail) content() *m.Node {
	step := d.Trace.At(d.At)
	words := m.Div("",
		m.El("h3", "", m.Sentence(stepTitle(step)), m.If(d.At == d.Trace.Deciding, m.Span("tag", "decides"))).TestID("step-question"),
		m.El("p", "explanation", m.Sentence(step.Explanation+" "), m.El("span", "section", outLink(step.Section.URL, step.Section.Label))),
	).Attr("aria-live", "polite").Aria("atomic", true)
	table := comparison(step.Columns)
	if d.Layout == masksFolded { // every step has the fold, so that one which was opened is still open at the next signature
		table = m.El("details", "masks", m.Plain("summary", "Show the comparison, byte by byte").TestID("show-masks"), table, maskNote(step.Columns)).
			Flag("hidden", len(step.Columns) == 0)
	}
	detail := m.Div("step-detail", words, markedHeaders(d.Trace.Headers, step), table).Attr("tabindex", "0").Role("group").Label("The current step")
	if d.Layout == compact {
		return detail.Class("compact").Add(m.Div("step-more", d.partMenu(), variables(step.Vars), foldedNotes(&step.Decl)))
	}
	return detail.Add(foldedParts(step, d.At), variables(step.Vars), stepNotes(&step.Decl))
}

// stepTitle is a step's question with its answer.
func stepTitle(step *trace.Step) string {
	isQuestion := !step.Task
	switch {
	case isQuestion && step.Form == trace.FormMatch:
		return step.Question + " Yes."
	case isQuestion && step.Tone != trace.Info:
		return step.Question + " " + capitalized(step.Answer) + "."
	case isQuestion:
		return step.Question + " " + answerAsText(step)
	case verdict.AnswerOf(step) == "":
		return step.Question
	}
	return step.Question + ": " + answerAsText(step)
}

// answerAsText keeps a backtick in a user's type from opening a code span.
func answerAsText(step *trace.Step) string { return strings.ReplaceAll(step.Answer, "`", `\x60`) }

func plain(sentence string) string { return strings.ReplaceAll(sentence, "`", "") }

func foldedParts(step *trace.Step, at trace.Position) *m.Node {
	if len(step.Parts) == 0 {
		return nil
	}
	return m.Div("parts", m.Each(step.Parts, func(i int, part *trace.Step) *m.Node {
		label := cmp.Or(part.Subject, strings.TrimSuffix(part.Question, "?"))
		return buttonOf("chip", GoToStep, toneSign(part.Tone), m.Sentence(label)).Arg(trace.Position{Step: at.Step, Part: i + 1}.String())
	})).Role("group").Label("The steps folded into this one")
}

var toneSigns = map[trace.Tone]string{trace.Yes: "✓", trace.No: "✗"}

func toneSign(tone trace.Tone) *m.Node {
	return m.Span("sign "+string(tone), toneSigns[tone]).Aria("hidden", true)
}

func variables(vars []trace.Var) *m.Node {
	return m.If(len(vars) > 0, m.El("dl", "variables", m.Map(vars, func(v trace.Var) *m.Node {
		return m.Div("", m.Plain("dt", v.Name), m.Plain("dd", v.Value))
	})).TestID("variables"))
}

// stepNotes tells what a reader should know before quoting the step.
func stepNotes(decl *trace.Decl) *m.Node {
	note := func(label, text string) *m.Node {
		return m.If(text != "", m.El("p", "note", m.Plain("strong", label+" "), m.Sentence(text)))
	}
	return m.Div("step-notes",
		note("A difference.", decl.Departure),
		m.If(decl.Unobserved, note("Never observed.", "This rule comes from the browser's source, and no test has seen it at work.")),
		note("Based on:", decl.Basis),
		m.Map(decl.Rulings, func(r trace.Ruling) *m.Node { return note("Our ruling "+r.ID+".", r.Text) }),
	)
}

// partMenu offers the parts of a folded step.
func (d stepDetail) partMenu() *m.Node {
	whole := trace.Position{Step: d.At.Step}
	parts := d.Trace.At(whole).Parts
	if len(parts) == 0 {
		return nil
	}
	choices := []choice{{whole.String(), "Look at one of these " + strconv.Itoa(len(parts)) + " tests"}}
	for i, part := range parts {
		choices = append(choices, choice{trace.Position{Step: d.At.Step, Part: i + 1}.String(), plain(stepTitle(part))})
	}
	return selectOf("step-part", d.At.String(), choices, ChooseStep).Class("parts").Label("The tests folded into this step")
}

func foldedNotes(decl *trace.Decl) *m.Node {
	summary := "Notes on this step"
	switch {
	case decl.Unobserved:
		summary = "Never observed in the browser"
	case decl.Departure != "":
		summary = "How this differs"
	case decl.Basis == "" && len(decl.Rulings) == 0:
		return nil
	}
	return details("", summary, stepNotes(decl))
}
