package view

import (
	m "github.com/mimescope/mimescope/app/markup"
	"github.com/mimescope/mimescope/app/state"
)

// Share copies a link to the case.
const Share m.Action = "share"

// ShareMenuID is the id of the menu of all ways to pass a case on.
const ShareMenuID = "more-tools"

func shareMenu() *m.Node {
	return m.Group(menuButton(ShareMenuID, "Share").TestID(ShareMenuID), menu(ShareMenuID, m.Memo(shareItems{})).Class("share-menu"))
}

// shareItems are the same for every case.
type shareItems struct{}

func (shareItems) Render() *m.Node {
	return m.Div("menu-columns",
		menuGroup("Pass it on",
			menuItem(ShareMenuID, "Copy a link", "opens this case at this step", Share).TestID("share"),
			menuItem(ShareMenuID, "Copy a link as a question", "hides the verdict until the reader answers", ShareQuestion).TestID("share-question"),
			menuItem(ShareMenuID, "Add to a lesson…", "as a case, a question or a task", AddToLesson).TestID("add-to-lesson"),
			opens(state.DialogEmbed, menuItem(ShareMenuID, "Embed in a page…", "live, or as a static figure", OpenDialog)),
			opens(state.DialogReproduce, menuItem(ShareMenuID, "Reproduce in your browser…", "see what it really does", OpenDialog)),
			menuItem(ShareMenuID, "Download evidence", "the finding, with a script that shows it", DownloadEvidence).TestID("download-evidence"),
		),
		menuGroup("Copy as", copyItems(ShareMenuID, "")),
	)
}
