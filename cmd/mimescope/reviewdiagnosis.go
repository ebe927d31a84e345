package main

import (
	"strconv"

	"github.com/mimescope/mimescope/internal/diagnosis"
)

// writeDiagnosis writes a symptom with its causes. The remedy is left to a review that has a fix of its own.
func (o reviewOutput) writeDiagnosis(out indented, d *diagnosis.Diagnosis, withRemedy bool) {
	out.say(2, d.Title)
	writeCauses(out, d.Causes)
	if d.Remedy == nil || !withRemedy {
		return
	}
	out.say(2, "fix for cause 1:")
	out.changes(d.Remedy.Changes)
	writeSnippet(out, d.Remedy.Snippets, o.Server)
}

func writeCauses(out indented, causes []diagnosis.Cause) {
	if len(causes) > 1 {
		out.say(2, "Causes, the likeliest first:")
	}
	for i, cause := range causes {
		out.say(2, strconv.Itoa(i+1)+". "+cause.Title)
		out.say(5, "How to tell: "+cause.Tell)
		out.say(5, "What to do: "+cause.Do)
	}
}

// listed is a diagnosis as a sentence and a list, for Markdown and SARIF.
func listed(d *diagnosis.Diagnosis) listing {
	l := listing{sentence: d.Title + " Causes, the likeliest first:"}
	for _, cause := range d.Causes {
		l.names = append(l.names, cause.Title+" How to tell: "+cause.Tell+" What to do: "+cause.Do)
	}
	return l
}
