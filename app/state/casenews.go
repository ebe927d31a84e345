package state

import (
	"strings"

	"github.com/mimescope/mimescope/app/library"
	"github.com/mimescope/mimescope/engine/casefile"
	"github.com/mimescope/mimescope/engine/model"
	"github.com/mimescope/mimescope/internal/phrase"
	"github.com/mimescope/mimescope/internal/pick"
	"github.com/mimescope/mimescope/internal/verdict"
)

// Shortened cuts a text to so many characters.
func Shortened(text string, most int) string {
	for at := range text {
		if most--; most < 0 {
			return text[:at] + "…"
		}
	}
	return text
}

// ShortTitle names a saved case within a line of other text.
func ShortTitle(r casefile.Record) string { return Shortened(library.Title(r), 80) }

// QuotedTitle names a saved case within a sentence.
func QuotedTitle(r casefile.Record) string { return "“" + ShortTitle(r) + "”" }

// EditNews says what became of an edit of a saved case.
func EditNews(edited library.Edited) string {
	name := QuotedTitle(edited.Record)
	switch edited.Fate {
	case library.Forked:
		return "Another tab changed the same case, so both versions are kept. Yours is saved as " + name + "."
	case library.Revived:
		return "Saved " + name + ", which had been deleted meanwhile."
	}
	return "Saved the changes to " + name + "."
}

// UnmetNews says, after a space, if a case does not give the result that is expected of it.
func UnmetNews(c model.Case) string {
	return pick.If(verdict.Under(c).Meets(c.Expect), "", " It does not give its expected result.")
}

// DeletionNews offers to undo the latest deletion. It has no text if there is none.
func (l *Library) DeletionNews() Toast {
	if len(l.Deleted) == 0 {
		return Toast{}
	}
	last := l.Deleted[len(l.Deleted)-1]
	return Toast{Text: "Deleted " + pick.If(last.Readable(), QuotedTitle(last.Record), "the damaged case") + ".", Offer: OfferUndo}
}

// EndImport adds an import's news, or its error, to the notice, so that each of several files is accounted for.
func (l *Library) EndImport(file, news string, err error) {
	if err != nil {
		news = "Nothing was imported from " + file + ": " + err.Error() + "."
	} else {
		l.Search("", false)
	}
	l.Transfer = Progress{}
	l.Notice = Toast{Text: strings.TrimSpace(l.Notice.Text + " " + news), Failed: l.Notice.Failed || err != nil}
}

// EndExport tells how many cases went into which files, and how many could not be read.
func (l *Library) EndExport(files []string, exported, unreadable int, err error) {
	switch l.Transfer = (Progress{}); {
	case err != nil:
		l.Notice = Toast{Text: "The export failed: " + err.Error() + ".", Failed: true}
	case exported == 0:
		l.Notice = Toast{Text: "There are no cases to export.", Failed: true}
	default:
		l.Notice = Toast{Text: "Exported " + phrase.Count(exported, "case") + " to " + phrase.List(files, "and") + "."}
		if unreadable > 0 {
			l.Notice.Text += " Left out: " + phrase.Count(unreadable, "case") + " that cannot be read."
		}
	}
}
