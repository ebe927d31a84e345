// Package evidence takes out of a case what is private and decides nothing, so that a report can be shared. Each
// change is kept only if a new review of the case says the same.
package evidence

import (
	"bytes"
	"fmt"
	"slices"
	"strings"

	"github.com/mimescope/mimescope/engine"
	"github.com/mimescope/mimescope/engine/model"
	"github.com/mimescope/mimescope/engine/review"
	"github.com/mimescope/mimescope/internal/panel"
)

// filler stands in for a byte of which only the place matters.
const filler = "x"

// mostTrials bounds the time for one body. The usual one takes a few dozen.
const mostTrials = 1000

// Deciding gives the case with only those bytes of its body that decide, in their order. Each other byte is left out,
// or where a length matters is replaced by an x. If they cannot all be found, same is false, and the case has less.
func Deciding(c model.Case) (standIn model.Case, same bool) {
	want := answers(c)
	// Findings are far cheaper than answers, and nearly always need the same bytes.
	for _, judge := range []func(model.Case) string{findings, answers} {
		r := reduction{c: c, judge: judge, want: judge(c), isMarkup: bytes.HasPrefix(bytes.TrimLeft(c.Body, "\uFEFF \t\r\n"), []byte("<"))}
		r.shorten()
		r.reduce()
		if standIn = r.c; answers(standIn) == want {
			return standIn, true
		}
	}
	return standIn, false
}

// reduction is a search for fewer bytes that are judged alike.
type reduction struct {
	c        model.Case
	judge    func(model.Case) string
	want     string
	isMarkup bool
	trials   int
}

// shorten keeps a start of the body that is enough.
func (r *reduction) shorten() {
	for end := 16; end < len(r.c.Body); end *= 4 {
		r.replace(end, len(r.c.Body), nil)
	}
}

// reduce tries all long pieces before any of their halves, so that most trials are of a short body.
func (r *reduction) reduce() {
	type span struct{ from, to int }
	for open := []span{{0, len(r.c.Body)}}; len(open) > 0; {
		var halves []span
		lost := 0
		for _, s := range open {
			from, to := s.from-lost, s.to-lost
			switch piece := r.c.Body[from:to]; {
			case len(piece) == 0:
			case r.mayLose(piece) && r.replace(from, to, nil):
				lost += len(piece)
			case r.mayLose(piece) && len(piece) < len(r.c.Body) && r.replace(from, to, bytes.Repeat([]byte(filler), len(piece))):
			case len(piece) > 1:
				middle := from + splitOf(piece)
				halves = append(halves, span{from, middle}, span{middle, to})
			}
		}
		open = halves
	}
}

// mayLose keeps markup readable: its punctuation goes only with a whole tag or attribute.
func (r *reduction) mayLose(piece []byte) bool {
	count := func(mark string) int { return bytes.Count(piece, []byte(mark)) }
	isTags := piece[0] == '<' && count("<") == count(">")
	isAttributes := piece[0] == ' ' && piece[len(piece)-1] == '"' && count(`"`)%2 == 0 && !bytes.ContainsAny(piece, "<>")
	return !r.isMarkup || isTags || isAttributes || !bytes.ContainsAny(piece, `<>="`)
}

// splitOf is a place near the middle, where possible at the edge of a tag or a word.
func splitOf(piece []byte) int {
	middle := len(piece) / 2
	for _, edge := range []byte("<> ") {
		if at := bytes.IndexByte(piece[middle:], edge); at >= 0 {
			return middle + at
		}
		if at := bytes.LastIndexByte(piece[:middle], edge); at > 0 {
			return at
		}
	}
	return middle
}

// replace makes a change if it alters no judgement. With no trials left it makes any, since a leak is the worse fault.
func (r *reduction) replace(from, to int, with []byte) bool {
	changed := r.c
	changed.Body = slices.Concat(r.c.Body[:from], with, r.c.Body[to:])
	if !panel.IsCut(r.c) {
		changed.Size, changed.Headers = 0, r.c.Headers.Without("Content-Length")
	}
	if r.trials++; r.trials <= mostTrials && (len(changed.Body) == 0 || r.judge(changed) != r.want) {
		return false
	}
	r.c = changed
	return true
}

// Masked writes an x for each byte of a secret that the case repeats. A value without which the case would be judged
// otherwise, such as the name of its type, is no secret and stays.
func Masked(c model.Case, secrets []string) model.Case {
	for _, secret := range secrets {
		mask := func(text string) string { return strings.ReplaceAll(text, secret, strings.Repeat(filler, len(secret))) }
		masked := c
		masked.Path, masked.Body, masked.Headers = mask(c.Path), []byte(mask(string(c.Body))), slices.Clone(c.Headers)
		for i, h := range c.Headers {
			masked.Headers[i].Value = mask(h.Value)
		}
		repeats := masked.Path != c.Path || !bytes.Equal(masked.Body, c.Body) || !slices.Equal(masked.Headers, c.Headers)
		if repeats && outcomes(masked) == outcomes(c) {
			c = masked
		}
	}
	return c
}

// outcomes is a review without its words, which may quote the case.
func outcomes(c model.Case) string {
	judged, _ := review.Of(c) // a case that is not valid has the empty review
	text := fmt.Sprint(judged.Works.Answer, judged.Safe.Answer, judged.Purpose.Context, judged.Purpose.Basis)
	for _, f := range judged.Findings {
		text += fmt.Sprint(f.Kind, f.Grade, f.Profiles)
	}
	for _, result := range judged.Verdicts {
		text += fmt.Sprint(result.Outcome, result.Scripts)
	}
	return text
}

func answers(c model.Case) string { return findings(c) + outcomes(c) }

func findings(c model.Case) string {
	var text strings.Builder
	found, _ := review.Findings(c) // a case that is not valid has neither findings nor results
	for _, f := range found {
		fmt.Fprintln(&text, f.Kind, f.Grade, f.Title, f.Profiles)
	}
	fmt.Fprintln(&text, engine.Detect(c.Body)) // a page stays one for whoever reads the report
	results, _ := engine.SniffAll(c)
	for _, result := range results {
		fmt.Fprintln(&text, result.Type, result.Outcome, result.ScriptCanRun)
	}
	return text.String()
}
