package proof

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/mimescope/mimescope/engine/model"
	"github.com/mimescope/mimescope/internal/caseoption"
	"github.com/mimescope/mimescope/web/repro"
)

// describeCase puts a case on a few lines of ASCII: its options, each header, and the body.
func describeCase(c model.Case) string {
	c = c.WithDefaults()
	var text strings.Builder
	fmt.Fprintf(&text, "%s %s %+q status=%d", quoteIfOdd(c.ID), c.Context, c.Path, c.Status)
	for _, s := range caseoption.Switches() {
		if s.On(c) {
			text.WriteString(" " + string(s.Option))
		}
	}
	for _, h := range c.Headers {
		fmt.Fprintf(&text, "\n  %s: %+q", quoteIfOdd(h.Name), h.Value)
	}
	fmt.Fprintf(&text, "\n  body (%d): %s", len(c.Body), describeBody(string(c.Body)))
	return text.String()
}

func quoteIfOdd(text string) string {
	if quoted := strconv.QuoteToASCII(text); len(quoted) != len(text)+2 {
		return quoted
	}
	return text
}

// describeBody writes a long run of one byte as a count, so that what lies at the edge of a window stays in view.
func describeBody(body string) string {
	const shortestRun, longest = 12, 160
	var parts []string
	start := 0
	literal := func(end int) {
		if end > start {
			parts = append(parts, strconv.QuoteToASCII(body[start:end]))
		}
	}
	for at := 0; at < len(body); {
		run := 1
		for at+run < len(body) && body[at+run] == body[at] {
			run++
		}
		if run >= shortestRun {
			literal(at)
			parts = append(parts, fmt.Sprintf("%d*%+q", run, body[at:at+1]))
			start = at + run
		}
		at += run
	}
	literal(len(body))
	text := strings.Join(parts, " ")
	if len(text) > longest {
		return text[:longest] + "..."
	}
	return text
}

// String lists the case and what was seen.
func (r Record) String() string {
	text := describeCase(r.Case)
	if r.Delivery != (repro.Delivery{}) {
		text += fmt.Sprintf("\n  delivery %+v", r.Delivery)
	}
	return text + "\n  observed " + r.Seen.String()
}
