// Package nearmiss answers "why not?": it finds what almost happened in a trace, and the bytes that stopped it.
package nearmiss

import (
	"bytes"
	"slices"
	"strings"

	"github.com/mimescope/mimescope/engine"
	"github.com/mimescope/mimescope/engine/internal/content"
	"github.com/mimescope/mimescope/engine/internal/signature"
	"github.com/mimescope/mimescope/engine/model"
	"github.com/mimescope/mimescope/engine/trace"
	"github.com/mimescope/mimescope/internal/ascii"
	"github.com/mimescope/mimescope/internal/lists"
	"github.com/mimescope/mimescope/internal/panel"
	"github.com/mimescope/mimescope/internal/phrase"
	"github.com/mimescope/mimescope/internal/pick"
)

// Miss is something that almost happened, and what stopped it.
type Miss struct {
	// Title is a line with no full stop, and Detail a few sentences.
	Title  string `json:"title"`
	Detail string `json:"detail"`
	// At is the step of the trace at which it was stopped.
	At trace.Position `json:"at"`
	// Stop is the bytes of the body or of a header that stopped it. It is nil where none did, as when the body ends early.
	Stop *trace.Mark `json:"stop,omitempty"`
}

// Find answers "why not?" for a case and its trace. Most cases have none, and none has more than a few.
func Find(c model.Case, t *trace.Trace) []Miss {
	c = c.WithDefaults().Cut(t.Window)
	w := whyNot{c: c, t: t}
	w.matchAt, w.match = matchOf(t)
	misses := []Miss{}
	for _, find := range []func() (Miss, bool){w.almostText, w.untried, w.displaced, w.unlisted, w.almost, w.apache} {
		if miss, ok := find(); ok {
			misses = append(misses, miss)
		}
	}
	return misses
}

type whyNot struct {
	c model.Case
	t *trace.Trace
	// match is the signature that matched, if any did.
	match   *trace.Step
	matchAt trace.Position
}

func isSignature(step *trace.Step) bool { return step.Signature != "" }

// matchOf finds the last signature that matched. A byte order mark does not count, as it names no format.
func matchOf(t *trace.Trace) (found trace.Position, match *trace.Step) {
	for at, step := range t.All() {
		if isSignature(step) && step.Tone == trace.Yes && !strings.HasPrefix(string(step.Topic), "signature.utf") {
			found, match = at, step
		}
	}
	return found, match
}

// find gives the first step with the topic.
func find(t *trace.Trace, topic trace.Topic) (trace.Position, *trace.Step) {
	for at, step := range t.All() {
		if step.Topic == topic {
			return at, step
		}
	}
	return trace.Position{}, nil
}

// otherwise traces a variant of the case, if it ends otherwise and through a signature.
func (w *whyNot) otherwise(variant model.Case) (*trace.Trace, *trace.Step) {
	if result, err := engine.Sniff(variant); err != nil || result.Outcome == w.t.Result.Outcome || result.Outcome == model.OutcomeUnknown {
		return nil, nil
	}
	other, _ := engine.Trace(variant)
	_, match := matchOf(other)
	return other, match
}

func wouldBe(r model.Result) string {
	if r.Type == "" {
		return "it " + r.Predicate()
	}
	return "it is " + phrase.Code(r.Type) + " and " + r.Predicate()
}

// untried finds a signature that the body has, and that nosniff or the Content-Type kept from being tried.
func (w *whyNot) untried() (Miss, bool) {
	variant := w.c
	for _, header := range []string{model.ContentTypeOptions, model.ContentType} {
		line := variant.Headers.Last(header)
		if line < 0 {
			continue
		}
		variant.Headers = variant.Headers.Without(header)
		other, match := w.otherwise(variant)
		if match == nil || (telling(other, match) < 3 && content.Identify(w.c.Body).Kind == content.Text) ||
			other.Result.Outcome == model.OutcomeDownload || other.Result.Outcome == model.OutcomeRefused {
			continue
		}
		if _, tried := find(w.t, match.Topic); tried != nil {
			continue
		}
		culprit, without := "nosniff", "Without nosniff"
		if header == model.ContentType {
			culprit, without = "The Content-Type", pick.If(w.c.Headers.Has(model.ContentTypeOptions), "With neither a Content-Type nor nosniff", "With no Content-Type")
		}
		line = w.c.Headers.Last(header)
		name := match.Signature
		return Miss{
			Title:  culprit + " kept " + name + " from being tried",
			Detail: "The body matches " + name + ", but under these headers no rule looks for that. " + without + ", " + wouldBe(other.Result) + ".",
			At:     w.t.Deciding, Stop: stopAt(line, 0, len(w.c.Headers[line].Value)),
		}, true
	}
	return Miss{}, false
}

func stopAt(header, start, end int) *trace.Mark {
	if start >= end {
		return nil
	}
	return &trace.Mark{Header: header, Start: start, End: end, Fate: trace.Failed}
}

// displaced finds a signature that would match but for the bytes ahead of it.
func (w *whyNot) displaced() (Miss, bool) {
	body := w.c.Body
	if w.match != nil {
		return Miss{}, false
	}
	blank := len(body) - len(bytes.TrimLeftFunc(body, func(r rune) bool { return r <= ' ' || r == '\uFEFF' }))
	for _, skip := range []int{blank, 1, 2, 3, 4, bytes.IndexByte(body, '<'), bytes.Index(body, []byte(signature.PDF.Pattern.Bytes))} {
		if skip <= 0 || skip >= len(body) {
			continue
		}
		variant := w.c
		variant.Body = body[skip:]
		other, match := w.otherwise(variant)
		// Two or three bytes turn up anywhere by chance, unless they are a tag.
		if match == nil || (telling(other, match) < 4 && body[skip] != '<') {
			continue
		}
		at, tried := find(w.t, match.Topic)
		ahead := "the " + phrase.Count(skip, "byte")
		if string(body[:skip]) == content.UTF8Mark {
			ahead = "the byte order mark"
		}
		name := match.Signature
		return Miss{
			Title: "Without " + ahead + " at its start, it would match " + name,
			Detail: "The body has " + name + " at offset " + phrase.Thousands(skip) + ", and these rules do not look past what stands ahead of it: `" +
				signature.Hex(body[:min(skip, 8)]) + pick.If(skip > 8, " …", "") + "`. Without that, " + wouldBe(other.Result) + ".",
			At: pick.If(tried != nil, at, w.t.Deciding), Stop: stopAt(trace.InBody, 0, skip),
		}, true
	}
	return Miss{}, false
}

// telling counts the bytes that a step matched, leaving out zeros, which every binary format is full of.
func telling(t *trace.Trace, step *trace.Step) int {
	count := 0
	for _, m := range step.Marks {
		if m.Header == trace.InBody && m.Fate == trace.Matched {
			count += m.End - m.Start - bytes.Count(t.Body[m.Start:m.End], []byte{0})
		}
	}
	return count
}

// unlisted finds a signature that the body has and that another profile of today knows, but this one does not.
func (w *whyNot) unlisted() (Miss, bool) {
	if w.match != nil || !slices.ContainsFunc(w.t.Steps, isSignatureSearch) {
		return Miss{}, false
	}
	variant := w.c
	for _, profile := range slices.Concat(panel.Current(), panel.Servers()) {
		variant.Profile = profile.ID
		other, match := w.otherwise(variant)
		if match == nil {
			continue
		}
		if _, tried := find(w.t, match.Topic); tried == nil {
			return Miss{
				Title: "These rules do not look for " + match.Signature,
				Detail: "The body is not at fault: it matches a signature that is not among those tried here. In " + profile.Name + " " +
					wouldBe(other.Result) + "." + lastLook(match),
				At: w.t.Deciding,
			}, true
		}
	}
	return Miss{}, false
}

func isSignatureSearch(step *trace.Step) bool {
	return isSignature(step) || slices.ContainsFunc(step.Parts, isSignature)
}

// lastLook tells where the last step of a scan matched, if that is well into the body.
func lastLook(step *trace.Step) string {
	m, ok := matchedBytes(step)
	if !ok || m.Start <= 8 {
		return ""
	}
	return " What settles it there is the question “" + step.Question + "”, asked at offset " + phrase.Thousands(m.Start) + "."
}

// matchedBytes is the first range of the body that a step matched.
func matchedBytes(step *trace.Step) (trace.Mark, bool) {
	return lists.Find(step.Marks, func(m trace.Mark) bool { return m.Header == trace.InBody && m.Fate == trace.Matched })
}

// almostText finds text that was taken for something else on the strength of a byte or two.
func (w *whyNot) almostText() (Miss, bool) {
	result := w.t.Result
	if result.Context != model.ContextDocument || result.Outcome == model.OutcomeText || result.Outcome.IsPage() || !content.Identify(w.c.Body).IsText() {
		return Miss{}, false
	}
	at, step := w.matchAt, w.match
	for place, other := range w.t.All() {
		if step == nil && other.Topic == trace.TopicBinary && other.Tone == trace.Yes {
			at, step = place, other
		}
	}
	if step == nil {
		return Miss{}, false
	}
	m, ok := matchedBytes(step)
	if !ok {
		return Miss{}, false
	}
	miss := Miss{Title: "Almost text", At: at, Stop: stopAt(trace.InBody, m.Start, m.End)}
	if step == w.match {
		miss.Detail = "The body reads as text, but happens to start with " + step.Signature + ". Those " +
			phrase.Count(m.End-m.Start, "byte") + " are all that the rules ask for, so " + wouldBe(result) + "."
	} else {
		miss.Detail = "The body reads as text, but the byte at offset " + phrase.Thousands(m.Start) + " is " + signature.ByteWords(w.t.Body[m.Start]) +
			", a control character that counts as binary. So " + wouldBe(result) + "."
	}
	return miss, true
}

// apache finds a text/plain Content-Type that is not quite one of those which Apache sent for any file, where that matters.
func (w *whyNot) apache() (Miss, bool) {
	at, step := find(w.t, trace.TopicApacheLabel)
	if step == nil || step.Tone != trace.No || len(step.Marks) == 0 {
		return Miss{}, false
	}
	m := step.Marks[len(step.Marks)-1]
	if m.Header == trace.InBody || !strings.HasPrefix(ascii.Lower(w.t.Headers[m.Header].Trimmed()), content.PlainText) {
		return Miss{}, false
	}
	variant := w.c
	variant.Headers = variant.Headers.With(model.ContentType, content.PlainText)
	result, err := engine.Sniff(variant)
	if err != nil || result.Outcome == w.t.Result.Outcome {
		return Miss{}, false
	}
	miss := Miss{Title: "Almost one of Apache's default types", Detail: step.Explanation + " Under one of them, " + wouldBe(result) + ".", At: at}
	if m.Fate == trace.Failed {
		miss.Stop = stopAt(m.Header, m.Start, m.End)
	}
	return miss, true
}
