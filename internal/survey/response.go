// Package survey reviews many responses at once, for the command and for the page's table: whose bodies they are,
// which findings are accepted, and how they are ranked, grouped and counted.
package survey

import (
	"github.com/mimescope/mimescope/engine/model"
	"github.com/mimescope/mimescope/engine/paste"
	"github.com/mimescope/mimescope/engine/review"
	"github.com/mimescope/mimescope/internal/diagnosis"
	"github.com/mimescope/mimescope/internal/lists"
	"github.com/mimescope/mimescope/internal/verdict"
)

// Response is one of many, with its findings or the reason why it has none.
type Response struct {
	paste.Entry
	// File is the file that holds it, if there is one, with any symbolic link resolved.
	File string
	// Private says that it was fetched, recorded or found, so that its body may hold what nobody means to share.
	Private bool
	// Paths are those of the redirects that led to it, and then its own. They may not be scrubbed, and reach no output.
	Paths []string
	// RedirectsTo is where a fetch went next.
	RedirectsTo string
	// Load, if set, adds the body, which stays on the disk so that a large folder is never all in memory.
	Load func(model.Case) (model.Case, error)

	// Findings has the worst first, and none of the accepted ones, which are in Ignored.
	Findings, Ignored []review.Finding
	// Diagnosis has the likely causes of what a pasted text reports.
	Diagnosis *diagnosis.Diagnosis
	// Unmet is the answer, if that is not known to be what the case expects.
	Unmet *verdict.Answer
}

// Standing says whether there is a response to judge.
type Standing int

// The standings.
const (
	Judged     Standing = iota
	Unreadable          // the input is at fault
	SetAside            // it is no response that a browser would show, as with a redirect or a cancelled request
)

// Standing is that of the response.
func (r *Response) Standing() Standing {
	switch {
	case r.Kind != paste.KindResponse:
		return SetAside
	case r.Err != nil:
		return Unreadable
	}
	return Judged
}

// Whole is the case with its body.
func (r *Response) Whole() (model.Case, error) {
	if r.Load != nil {
		return r.Load(r.Case)
	}
	return r.Case, nil
}

// Judge finds what is wrong with the response. One that turns out to be unreadable gets an Err.
func (r *Response) Judge() { r.JudgeBy(review.Findings) }

// JudgeBy is Judge for a caller that wants more of the review than its findings.
func (r *Response) JudgeBy(find func(model.Case) ([]review.Finding, error)) {
	if r.Standing() != Judged {
		return
	}
	var c model.Case
	if c, r.Err = r.Whole(); r.Err == nil {
		r.Findings, r.Err = find(c)
		r.Diagnosis = diagnosis.Of(c, r.Clues)
	}
	if r.Err == nil && !c.Expect.IsZero() {
		if answer := verdict.Under(c); !answer.Meets(c.Expect) {
			r.Unmet = &answer
		}
	}
}

// Grade is that of the worst finding. A diagnosis counts as medium, like anything else that does not work.
func (r *Response) Grade() review.Grade {
	worst := review.Worst(r.Findings)
	if r.Diagnosis != nil && !worst.AtLeast(review.Medium) {
		return review.Medium
	}
	return worst
}

// AtLeast is the findings of a grade or worse.
func (r *Response) AtLeast(grade review.Grade) []review.Finding {
	return lists.Filter(r.Findings, func(f review.Finding) bool { return f.Grade.AtLeast(grade) })
}

// Rank is higher for a riskier response. One of which nothing is known stands above those known to be harmless.
func (r *Response) Rank() int {
	switch {
	case r.Standing() == Unreadable, r.Kind == paste.KindUnrecorded:
		return review.Rank([]review.Finding{{Grade: review.Low}})
	case r.Standing() == SetAside:
		return -1
	case r.Diagnosis != nil:
		return max(review.Rank(r.Findings), review.Rank([]review.Finding{{Grade: review.Medium}}))
	}
	return review.Rank(r.Findings)
}

// Tally counts responses by their standing. Risky counts those with a finding that is a fault, and Accepted counts findings.
type Tally struct{ Judged, Unreadable, SetAside, Risky, Accepted int }

// Count adds a response.
func (t *Tally) Count(r *Response) {
	*[]*int{Judged: &t.Judged, Unreadable: &t.Unreadable, SetAside: &t.SetAside}[r.Standing()]++
	if t.Accepted += len(r.Ignored); r.Grade().AtLeast(review.Low) {
		t.Risky++
	}
}

// GroupBy collects the items that have equal keys, in the order of their first. It leaves out those that key refuses.
func GroupBy[T any, K comparable](all []T, key func(T) (K, bool)) (groups [][]T) {
	places := map[K]int{}
	for _, item := range all {
		k, keep := key(item)
		if !keep {
			continue
		}
		if _, known := places[k]; !known {
			places[k], groups = len(groups), append(groups, nil)
		}
		groups[places[k]] = append(groups[places[k]], item)
	}
	return groups
}
