package main

import (
	"fmt"
	"io"
	"strings"

	"github.com/mimescope/mimescope/engine"
	"github.com/mimescope/mimescope/engine/casefile"
	"github.com/mimescope/mimescope/engine/model"
	"github.com/mimescope/mimescope/engine/report"
	"github.com/mimescope/mimescope/engine/review"
)

// reviewOutput is the flags that choose what review writes.
type reviewOutput struct {
	format, site string
	colours      palette
}

var gradeLevels = map[review.Grade]model.Level{review.High: model.LevelDanger, review.Medium: model.LevelCaution, review.None: model.LevelCalm}

// reviewJSON is one line of output: a review, or an error in its place.
type reviewJSON struct {
	Name string `json:"name"`
	*review.Review
	NearMisses []review.NearMiss `json:"near_misses,omitzero"`
	Unmet      bool              `json:"expectation_unmet,omitempty"`
	Error      string            `json:"error,omitempty"`
}

func (o reviewOutput) write(w io.Writer, all []reviewed) error {
	for _, r := range all {
		var err error
		// Among many responses, only those with a fault are told in full.
		inFull := len(all) == 1 || r.unmet || review.Worst(r.findings).AtLeast(review.Low)
		switch {
		case o.format == "json":
			err = writeReviewJSON(w, r)
		case r.err != nil:
		case o.format == "text":
			err = o.writeText(w, r, inFull)
		case inFull:
			var text string
			text, err = report.Markdown(casefile.Record{Name: r.name, Case: r.c}, o.site)
			fmt.Fprintln(w, text)
		}
		if err != nil {
			return err
		}
	}
	if o.format != "json" && len(all) > 1 {
		fmt.Fprintln(w, tally(all))
	}
	return nil
}

func writeReviewJSON(w io.Writer, r reviewed) error {
	line := reviewJSON{Name: r.name, Unmet: r.unmet}
	if r.err != nil {
		line.Error = r.err.Error()
		return jsonEncoder(w).Encode(line)
	}
	judged, err := review.Of(r.c)
	if err != nil {
		return err
	}
	t, _ := engine.Trace(r.c)
	line.Review, line.NearMisses = &judged, review.NearMisses(r.c, t)
	return jsonEncoder(w).Encode(line)
}

func (o reviewOutput) writeText(w io.Writer, r reviewed, inFull bool) error {
	say := func(indent int, text string) { fmt.Fprintln(w, strings.Repeat(" ", indent)+report.Printable(text)) }
	worst := review.Worst(r.findings)
	fmt.Fprintln(w, o.colours.paint(gradeLevels[worst], fmt.Sprintf("%-7s", worst)), report.Printable(r.name))
	if !inFull {
		for _, f := range r.findings {
			say(8, f.Title+".")
		}
		return nil
	}
	t, err := engine.Trace(r.c)
	if err != nil {
		return err
	}
	say(2, engine.Profile(t.Result.Profile).Name+": "+typeText(t.Result.Type)+". "+t.Result.Headline()+".")
	say(4, t.Result.Cause.String())
	if caveat, _ := review.Caveat(r.c); caveat != "" {
		say(4, caveat)
	}
	for _, f := range r.findings {
		say(2, string(f.Grade)+": "+f.Title+".")
		say(4, f.Detail)
	}
	for _, miss := range review.NearMisses(r.c, t) {
		say(2, "near miss: "+miss.Title+".")
		say(4, miss.Detail)
	}
	remedy, _ := review.Fixes(r.c)
	if remedy.Advice != "" {
		say(2, remedy.Advice)
	}
	for i, fix := range remedy.Fixes {
		say(2, []string{"fix: ", "or: "}[min(i, 1)]+fix.Label+".")
		for _, change := range fix.Changes {
			say(6, change.String())
		}
		say(4, fix.Summary)
	}
	say(0, "")
	return nil
}

// tally counts the responses by their worst finding.
func tally(all []reviewed) string {
	counts := map[string]int{}
	for _, r := range all {
		if r.err != nil {
			counts["unreadable"]++
		} else {
			counts[string(review.Worst(r.findings))]++
		}
	}
	var parts []string
	for _, grade := range []review.Grade{review.High, review.Medium, review.Low, review.Note, review.None, "unreadable"} {
		if n := counts[string(grade)]; n > 0 {
			parts = append(parts, model.Thousands(n)+" "+strings.Replace(string(grade), string(review.None), "with no finding", 1))
		}
	}
	return model.Count(len(all), "response") + ": " + strings.Join(parts, ", ") + "."
}
