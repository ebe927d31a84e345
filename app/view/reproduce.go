package view

import (
	"strings"

	m "github.com/mimescope/mimescope/app/markup"
	"github.com/mimescope/mimescope/app/state"
	"github.com/mimescope/mimescope/internal/phrase"
)

// The actions of the Reproduce dialog.
const (
	DownloadCase     m.Action = "download-case"
	CopyReproCommand m.Action = "copy-repro-command"
)

func reproduceDialog(b *state.Bench) *m.Node {
	const title = "Reproduce this in your own browser"
	if obstacle := b.ReproObstacle(); obstacle != "" {
		return modal("", title, fault("repro-fault", "This case cannot be reproduced: "+strings.TrimSuffix(obstacle, ".")+"."))
	}
	_, scrubbed := b.Case.Scrubbed()
	return modal("", title,
		m.P("", "This site never serves or runs your bytes. The mimescope command can, on your own machine and for you alone."),
		m.El("ol", "repro-steps",
			m.El("li", "",
				m.P("", "Save the case as a file."),
				button("primary", "Download "+b.ReproFileName(), DownloadCase).TestID("download-case"),
				m.If(len(scrubbed) > 0, hint("Left out or shortened, as they may hold credentials: "+phrase.Visible(phrase.List(scrubbed, "and"))+".")),
				m.If(b.Case.Truncated(), hint("The file holds only the first "+phrase.Count(len(b.Case.Body), "byte")+" of the body.")),
			),
			m.El("li", "",
				m.P("", "Run this in the folder where the file was saved."),
				m.Div("command", codeWord(b.ReproCommand()).TestID("repro-command"),
					button("small", "Copy", CopyReproCommand).Label("Copy the command").TestID("copy-repro-command")),
				m.Prose("hint", "No `mimescope` yet? In a clone of the project, `make build` writes it to `bin/`."),
			),
			m.El("li", "",
				m.P("", "Open the address that it prints. After a click, that page loads the response as "+b.Case.Context.Noun()+
					" and shows the prediction beside what your browser did. It warns you first if script would run."),
			),
		),
	)
}
