package main

import (
	"cmp"
	"strings"

	"github.com/mimescope/mimescope/engine"
	"github.com/mimescope/mimescope/engine/model"
	"github.com/mimescope/mimescope/engine/review"
	"github.com/mimescope/mimescope/internal/verdict"
)

// writeFull writes all of a review: each finding and fix with its reasons, every profile's verdict, and the near misses.
func (o reviewOutput) writeFull(out indented, c model.Case, judged review.Review) {
	if judged.Purpose.Basis != review.BasisContentType && judged.Purpose.Sentence != "" {
		out.say(2, judged.Purpose.Sentence+" (If not, give --context, or --top-level for a page.)")
	}
	if judged.Author.Matters {
		judged.Author.Sentence += " Say who wrote it with --trusted or --untrusted."
	}
	out.say(2, strings.TrimSpace(judged.Author.Sentence+" "+routePointer(judged)))
	out.say(2, judged.Browsers)
	for _, answer := range verdict.Replies(judged) {
		out.say(2, answer.Question+" "+answer.Text)
	}
	out.say(2, cmp.Or(judged.NeedsBody, judged.Caveat))
	for _, f := range judged.Findings {
		out.say(2, findingLine(f))
		out.say(4, f.Why)
		writeCauses(out, f.Causes)
	}
	out.say(2, judged.Advice)
	for i, fix := range judged.Fixes {
		out.labelled([]string{"fix", "or"}[min(i, 1)], fix.Label+".")
		out.changes(fix.Changes)
		out.say(4, fix.Summary)
		writeSnippet(out, fix.Snippets, o.Server)
	}
	for _, result := range judged.Verdicts {
		if result.Outcome != model.OutcomeUnknown {
			out.say(2, resultLine(result))
		}
	}
	t, _ := engine.Trace(c) // the review has accepted the case
	for _, miss := range review.NearMisses(c, t) {
		out.labelled("near miss", miss.Title+".")
		out.say(4, miss.Detail)
	}
}
