package view

import (
	m "github.com/mimescope/mimescope/app/markup"
	"github.com/mimescope/mimescope/app/state"
	"github.com/mimescope/mimescope/engine/paste"
	"github.com/mimescope/mimescope/internal/paste/doubt"
)

// CopyCommand copies the command that stands beside the button.
const CopyCommand m.Action = "copy-command"

// doubtfulPaste is the foot of the verdict while the box holds something that is no body: how to get the response,
// and the way to have the text judged all the same.
func doubtfulPaste(d *doubt.Doubt) *m.Node {
	command := func(lead, text, id string) *m.Node {
		return m.If(text != "", m.Div("gist-command",
			m.P("", lead),
			m.Div("command", codeWord(text).TestID(id), button("small", "Copy", CopyCommand).Label("Copy "+text)),
		))
	}
	return m.Div("gist",
		command("This page fetches nothing. To review the address from your own machine, run:", d.Command(doubt.Review), "review-command"),
		command("Or run this, and paste what it prints:", d.Command(doubt.Curl), "curl-command"),
		m.Div("gist-line", m.El("p", "gist-words", m.Text("Is this text itself the body? "),
			button("link", "Judge it as plain bytes", ReadOnceAs).Arg(string(paste.Text)).TestID("read-as-bytes"))),
	).TestID("doubt")
}

// doubtfulFile warns that the verdict is on a file's own bytes, where those look like a record of a response.
func doubtfulFile(in *state.BodyInput) *m.Node {
	const lead = "This verdict is on the file's own bytes"
	switch form := in.File.Resembles; {
	case form != paste.Auto:
		return m.El("p", "file-doubt", m.Text(lead+", but it looks like "+form.Label()+". "), button("link", "Read it as that", DecodeFile).TestID("decode-file"))
	case in.Doubt != nil:
		return m.Prose("file-doubt", lead+". "+in.Doubt.Text).TestID("file-doubt")
	}
	return nil
}
