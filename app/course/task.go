package course

import (
	"bytes"
	"cmp"
	"slices"
	"strings"

	"github.com/mimescope/mimescope/engine"
	"github.com/mimescope/mimescope/engine/model"
	"github.com/mimescope/mimescope/internal/ascii"
	"github.com/mimescope/mimescope/internal/link"
	"github.com/mimescope/mimescope/internal/lists"
	"github.com/mimescope/mimescope/internal/phrase"
	"github.com/mimescope/mimescope/internal/pick"
)

// Control is a part of a case that a task may let the reader change.
type Control string

// The controls.
const (
	Body    Control = "body"
	Type    Control = "type"
	NoSniff Control = "nosniff"
	// More is the headers besides those two.
	More    Control = "more"
	Context Control = "context"
)

// Controls lists them all.
func Controls() []Control { return []Control{Type, NoSniff, More, Body, Context} }

// Name is the control in words that follow "change", or empty if there is no such control.
func (c Control) Name() string {
	return map[Control]string{
		Body: "the body", Type: "the Content-Type", NoSniff: "nosniff", More: "further headers", Context: "how it is loaded",
	}[c]
}

// Task is a case to change until it meets every goal. Any such case passes, not only the Solution.
type Task struct {
	Start Fragment  `json:"start"`
	May   []Control `json:"may"`
	// MaxEdits, if set, is how many bytes of the body may be changed, added or removed.
	MaxEdits int      `json:"max_edits,omitempty"`
	Goals    []Goal   `json:"goals"`
	Hint     string   `json:"hint,omitempty"`
	Solution Fragment `json:"solution,omitempty"`
	Why      string   `json:"why,omitempty"`
}

// Goal is a condition on a case. A part that is unset is not checked.
type Goal struct {
	Says string `json:"says"`
	// Under lists the rules that must all give the result. Empty means the case's own.
	Under []model.ProfileID `json:"under,omitempty"`
	// As is the context in which to load the case. Empty means its own.
	As model.Context `json:"as,omitempty"`
	Expect
	// AnyBodyScript is whether any body at all, under the case's headers, can become a page that runs script.
	AnyBodyScript *bool `json:"any_body_script,omitempty"`
	// NoSniff asks for the nosniff header, which every safe set of headers has.
	NoSniff bool `json:"nosniff,omitempty"`
	// Ways is all the ways in which the page can run script.
	Ways       *model.Scripts `json:"ways,omitempty"`
	BodyHolds  string         `json:"body_holds,omitempty"`
	TypeStarts string         `json:"type_starts,omitempty"`
}

// MetBy reports whether the case meets the goal.
func (g Goal) MetBy(c model.Case) bool {
	if !bytes.Contains(c.Body, []byte(g.BodyHolds)) || !strings.HasPrefix(firstValue(c.Headers, model.ContentType), g.TypeStarts) ||
		g.NoSniff && firstValue(c.Headers, model.ContentTypeOptions) != "nosniff" {
		return false
	}
	c.Context = cmp.Or(g.As, c.Context)
	if len(g.Under) == 0 {
		return g.holds(c)
	}
	return !slices.ContainsFunc(g.Under, func(id model.ProfileID) bool {
		c.Profile = id
		return !g.holds(c)
	})
}

// firstValue is that of a header's first line in lower case, or "".
func firstValue(headers model.Headers, name string) string {
	return ascii.Lower(lists.First(headers, func(h model.Header) bool { return h.Is(name) }).Trimmed())
}

func (g Goal) holds(c model.Case) bool {
	if result := resultOf(c); !g.Expect.MetBy(result) || g.Ways != nil && *g.Ways != result.Scripts {
		return false
	}
	if g.AnyBodyScript == nil {
		return true
	}
	runs, err := engine.AnyBodyRunsScript(c.WithDefaults())
	return err == nil && runs == *g.AnyBodyScript
}

// Check is one condition of a task, and whether a case meets it.
type Check struct {
	Says string
	Met  bool
}

// Allows reports whether the reader may change the control.
func (t *Task) Allows(control Control) bool { return slices.Contains(t.May, control) }

// Check holds a case against each goal, and last against the limit on what may change.
func (t *Task) Check(c model.Case) (checks []Check, passed bool) {
	for _, goal := range t.Goals {
		checks = append(checks, Check{goal.Says, goal.MetBy(c)})
	}
	checks = append(checks, Check{t.limit(), t.allowsChange(t.Start.Link().Case, c)})
	return checks, !slices.ContainsFunc(checks, func(c Check) bool { return !c.Met })
}

func (t *Task) allowsChange(start, c model.Case) bool {
	return t.fixedPart(c) == t.fixedPart(start) && (t.MaxEdits == 0 || withinEdits(start.Body, c.Body, t.MaxEdits))
}

func (t *Task) limit() string {
	if len(t.May) == 0 {
		return "You change nothing"
	}
	names := lists.Map(t.May, func(control Control) string {
		return pick.If(control == Body && t.MaxEdits > 0, phrase.Count(t.MaxEdits, "byte")+" of the body", control.Name())
	})
	return "You change nothing but " + phrase.List(names, "and")
}

// fixedPart writes all of a case that the reader may not change.
func (t *Task) fixedPart(c model.Case) string {
	if t.Allows(Body) {
		c.Body, c.Size = nil, 0
	}
	if t.Allows(Context) {
		c.Context = ""
	}
	c.Headers = slices.DeleteFunc(slices.Clone(c.Headers), func(h model.Header) bool { return t.Allows(controlOf(h)) })
	// The form lists headers in an order of its own.
	slices.SortStableFunc(c.Headers, func(a, b model.Header) int { return cmp.Compare(controlOf(a), controlOf(b)) })
	return link.Link{Case: c}.Fragment()
}

func controlOf(h model.Header) Control {
	switch {
	case h.Is(model.ContentType):
		return Type
	case h.Is(model.ContentTypeOptions):
		return NoSniff
	}
	return More
}

// withinEdits reports whether changing, adding or removing at most n bytes turns a into b. This is Ukkonen's method,
// which takes n passes over the bytes at worst.
func withinEdits(a, b []byte, n int) bool {
	// reached[k] is how much of a the edits so far can turn into a start of b that is k bytes longer.
	reached := map[int]int{}
	for edits := 0; edits <= n; edits++ {
		next := map[int]int{}
		for k := max(-edits, -len(a)); k <= min(edits, len(b)); k++ {
			i := max(0, -k)
			for from, gain := range map[int]int{k - 1: 0, k: 1, k + 1: 1} {
				if before, ok := reached[from]; ok {
					i = max(i, before+gain)
				}
			}
			for i = min(i, len(a), len(b)-k); i < len(a) && i+k < len(b) && a[i] == b[i+k]; {
				i++
			}
			if next[k] = i; i == len(a) && i+k == len(b) {
				return true
			}
		}
		reached = next
	}
	return false
}
