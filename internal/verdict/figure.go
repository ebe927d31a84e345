package verdict

import (
	"slices"
	"strconv"
	"strings"

	"github.com/mimescope/mimescope/engine"
	"github.com/mimescope/mimescope/engine/model"
	"github.com/mimescope/mimescope/engine/paste"
	"github.com/mimescope/mimescope/engine/trace"
	"github.com/mimescope/mimescope/internal/link"
	"github.com/mimescope/mimescope/internal/markdown"
	"github.com/mimescope/mimescope/internal/phrase"
	"github.com/mimescope/mimescope/internal/scrub"
)

// Figure is a trace cut down to what a static illustration shows, in any format.
type Figure struct {
	Trace *trace.Trace
	// At is the one step that is explained, and whose marks the bytes bear.
	At trace.Position
	// Verdict is the trace's result in words.
	Verdict Verdict
	// Reading is a line of the body as its reader would see it.
	Reading Reading
	// Second is nil unless the link compares two profiles.
	Second *Second
	// HeaderLines are the headers that some profile reads, made visible.
	HeaderLines []string
	// From and To bound the bytes that are shown, and BodyNote says which those are.
	From, To int
	BodyNote string
	// Caption names the rules, and how the response is loaded.
	Caption string
	// Address opens the case in the playground. It is empty if no site was given.
	Address string
}

// NewFigure makes the figure of a link's case at its step. The address of the playground, site, may be empty.
func NewFigure(l link.Link, site string) (*Figure, error) {
	c, _ := l.Case.WithDefaults().Scrubbed()
	t, err := engine.Trace(c)
	if err != nil {
		return nil, err
	}
	f := &Figure{Trace: t, At: t.Deciding, Caption: engine.Profile(c.Profile).Name + ", loaded as " + c.Context.Noun() + Circumstances(c) + "."}
	f.Verdict, f.Reading = Whole(c), NewReading(t)
	if f.Second, err = NewSecond(c, l.Versus); err != nil {
		return nil, err
	}
	if l.Step.Step > 0 {
		f.At = t.Clamp(l.Step)
	}
	if site != "" {
		l.Extent, _ = Fit(c)
		f.Address = scrub.URL(site) + "#" + l.Fragment()
	}
	for _, h := range c.Headers {
		if engine.ReadsHeader(h) {
			f.HeaderLines = append(f.HeaderLines, HeaderLine(h))
		}
	}
	if !c.Headers.Has(model.ContentType) {
		f.HeaderLines = append(f.HeaderLines, NoContentType)
	}
	if f.BodyNote = "The body is not known."; !c.BodyMissing {
		f.chooseBytes(c.TrueSize())
	}
	return f, nil
}

// chooseBytes shows the body's start, unless the step's match or failure lies beyond it.
func (f *Figure) chooseBytes(size int64) {
	const most, row = 64, 16
	for _, mark := range f.Trace.At(f.At).Marks {
		if mark.Header == trace.InBody && (mark.Fate == trace.Matched || mark.Fate == trace.Failed) && mark.End > most {
			f.From = max(min(mark.Start, len(f.Trace.Body))/row-1, 0) * row
		}
	}
	f.To = min(f.From+most, len(f.Trace.Body))
	f.BodyNote = "The body has " + phrase.Count(size, "byte")
	if int64(f.To-f.From) < size && f.To > f.From {
		f.BodyNote += "; these are " + phrase.Thousands(f.From) + " to " + phrase.Thousands(f.To-1)
	}
	f.BodyNote += "."
}

// FirstName names the rules of Verdict if there is a second verdict to tell it from, and is otherwise "".
func (f *Figure) FirstName() string {
	if f.Second == nil {
		return ""
	}
	return engine.Profile(f.Trace.Result.Profile).Name
}

// ReadingSentence tells the Reading, or is "". It holds the user's text, in which a backtick marks no code.
func (f *Figure) ReadingSentence() string {
	r := f.Reading
	if r.Seen == "" {
		return ""
	}
	sentence := "A reader sees"
	if r.Assumed != "" {
		sentence = "With " + r.Assumed + ", a common guess, a reader sees"
	}
	sentence += " “" + markdown.Printable(r.Seen) + "”"
	if r.InUTF8 != "" {
		sentence += " where UTF-8 gives “" + markdown.Printable(r.InUTF8) + "”"
	}
	return sentence + "."
}

// Markdown writes the figure for a place that allows no HTML.
func (f *Figure) Markdown() string {
	blocks := f.Verdict.markdown(f.FirstName())
	if f.Reading.Seen != "" {
		blocks = append(blocks, markdown.Literal(f.ReadingSentence()))
	}
	if f.Second != nil {
		blocks = append(blocks, f.Second.markdown(f.Second.Name)...)
		blocks = append(blocks, markdown.Prose(f.Second.Why))
	}
	lines := f.HeaderLines
	if shown := f.Trace.Body[f.From:f.To]; len(shown) > 0 {
		digits, _ := paste.Format(shown, paste.Hex)
		lines = slices.Concat(lines, []string{""}, strings.Split(digits, "\n"), []string{strconv.QuoteToASCII(string(shown))})
	}
	blocks = append(blocks, markdown.Fenced("text", lines), markdown.Literal(f.BodyNote))
	var items []string
	for i, step := range f.Trace.Steps {
		item := strconv.Itoa(i+1) + ". " + Answered(step.Question, AnswerOf(step))
		if shown := f.Trace.At(f.At); i+1 == f.At.Step {
			if shown != step {
				item += " " + Answered(shown.Question, AnswerOf(shown))
			}
			item += " " + markdown.Prose(shown.Explanation) + " — " + markdown.Anchor(shown.Section.Label, shown.Section.URL)
		}
		items = append(items, item)
	}
	caption := markdown.Literal(f.Caption)
	if f.Address != "" {
		caption += " " + markdown.Anchor("Open in mimescope", f.Address)
	}
	blocks = append(blocks, strings.Join(items, "\n"), caption)
	return strings.Join(blocks, "\n\n") + "\n"
}

// Answered writes a step's question and answer as Markdown.
func Answered(question, answer string) string {
	if answer == "" {
		return markdown.Prose(question) + "."
	}
	return markdown.Prose(question) + " (**" + markdown.Literal(answer) + "**)"
}

// AnswerOf is the answer to show beside a step. A statement such as "3 signatures fail" has none, as "no" would seem to deny it.
func AnswerOf(step *trace.Step) string {
	if step.Task && step.Form == trace.FormYesOrNo && step.Tone == trace.No {
		return ""
	}
	return step.Answer
}

// markdown writes the verdict's paragraphs, after the name of its rules if that is given.
func (v Verdict) markdown(name string) []string {
	if name != "" {
		name = markdown.Literal(name + ": ")
	}
	blocks := []string{"**" + name + markdown.Prose(v.Line()) + "** " + markdown.Prose(v.Cause())}
	for _, aside := range v.Asides {
		blocks = append(blocks, markdown.Prose(aside.Sentence))
	}
	return blocks
}
