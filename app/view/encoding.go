package view

import (
	m "github.com/mimescope/mimescope/app/markup"
	"github.com/mimescope/mimescope/engine/trace"
	"github.com/mimescope/mimescope/internal/pick"
	"github.com/mimescope/mimescope/internal/verdict"
)

// ShowStep goes to a step, and brings it into sight.
const ShowStep m.Action = "show-step"

// toEncoding leads from the verdict's line on the encoding to the step that decides it.
func toEncoding(t *trace.Trace) *m.Node {
	return m.Group(m.Text(" "), button("link to-encoding", "See the steps", ShowStep).Arg(t.EncodingDeciding.String()).
		Label("See the steps that find the encoding").TestID("show-encoding"))
}

// reading shows a line of the body as its reader would see it.
func reading(r verdict.Reading) *m.Node {
	if r.Seen == "" {
		return nil
	}
	// bdi keeps the user's text from turning the direction of ours.
	sample := func(text, id string) *m.Node { return m.El("bdi", "sample", m.Text(text)).TestID(id) }
	lead := pick.If(r.Assumed != "", "With "+r.Assumed+", a common guess, a reader sees ", "A reader sees ")
	return m.El("span", "", m.Text(" "+lead), sample(r.Seen, "reading-seen"),
		m.If(r.InUTF8 != "", m.Group(m.Text(" where UTF-8 gives "), sample(r.InUTF8, "reading-utf-8"))))
}
