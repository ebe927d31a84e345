package review

import (
	"bytes"
	"cmp"
	"strings"

	"github.com/mimescope/mimescope/engine/internal/content"
	"github.com/mimescope/mimescope/engine/internal/facts"
	"github.com/mimescope/mimescope/engine/model"
	"github.com/mimescope/mimescope/internal/diagnosis"
	"github.com/mimescope/mimescope/internal/panel"
	"github.com/mimescope/mimescope/internal/pick"
)

// NotShown is a kind of finding, which Kinds describes.
const NotShown Kind = "not-shown"

var notShownCheck = check{
	KindInfo: KindInfo{
		Kind: NotShown, Question: DoesItWork, Worst: Medium,
		Description: "A file that is meant to be shown is downloaded, or is shown as something else.",
		Details:     "Or PHP source is sent in place of its output. Medium for a page or PDF, else low. A note for `application/octet-stream` where nothing says what was meant.",
		Help:        "Send the file's own type.",
	},
	layer: ofType, yieldsTo: []rival{anyOf(Note, FallbackPage, Refused)},
	finders: []finder{notShown},
}

func notShown(f *facts.Facts) *fault {
	found := misshowing(f)
	if isDisagreement(f, found) {
		return nil
	}
	return cmp.Or(found, phpSource(f), askedDownload(f), archiveAsText(f), defaultDownload(f), sourceOfPage(f))
}

const runPHP = "Have the server run `.php` files, through PHP-FPM or mod_php. Another Content-Type would only show the source."

// isOwnDocument reports whether the response is to be opened, and nothing says that it should not be shown.
func isOwnDocument(f *facts.Facts) bool {
	return f.IsDocument() && f.Case.Status < 400 && !f.IsChoice() && !f.Case.Untrusted
}

func phpSource(f *facts.Facts) *fault {
	typed := strings.HasPrefix(f.Declared, "application/x-httpd-php") && !strings.HasSuffix(f.Declared, "source")
	if !isOwnDocument(f) || !typed && (f.Extension() != ".php" || !bytes.HasPrefix(f.Case.Body, []byte("<?php"))) {
		return nil
	}
	return &fault{
		grade: Medium, shownBy: f.ByAddress(), byAddress: true, title: "The server sent a PHP file's source, and did not run it",
		told: f.ByAddress(), why: "Anyone can read the source that way, with any password in it.", advice: runPHP,
	}
}

// askedDownload tells how to show a file that is sent as an attachment. It does not for one that could run script,
// where the attachment may be all that protects the site.
func askedDownload(f *facts.Facts) *fault {
	p, d := f.Purpose, facts.DispositionOf(f.Case.Headers)
	if !d.Attachment || !f.IsForShowing() || p.IsPage() || p.Type == content.SVGType || p.Type == content.XMLType || f.Case.Untrusted {
		return nil
	}
	inline := setting(model.ContentDisposition, d.Header("inline"), "show it inline")
	shown := edited(f.Meant, inline)
	found := &fault{
		grade: Note, shownBy: f.Opened.InPractice(), byAddress: true, unsure: true, repair: append(showingEdits(f, shown), inline),
		title: "It is downloaded, as Content-Disposition asks",
		lead:  "`attachment` makes a browser save the file, whatever its type.", why: "That is right if it is meant to be saved.",
	}
	if f.Misshown(shown) != nil {
		found.title = "It is downloaded, for two reasons"
		found.lead += " It is also " + f.SentAs() + ", under which it would not open as " + p.Noun + " either."
	}
	return found
}

// archiveAsText finds a file for saving whose type makes browsers show it.
func archiveAsText(f *facts.Facts) *fault {
	saved, shown := f.Purpose.Saved(), f.Used.InPractice()
	if saved == nil || !saved.IsZip() || f.AnsweredInstead() || retype(f) == nil || f.Case.ServerPicks || f.DeclaresNothing() ||
		!shown.Any(panel.Is(model.OutcomeText, model.OutcomeHTML, model.OutcomeXML)) {
		return nil
	}
	return &fault{
		grade: Medium, shownBy: shown, byAddress: true, title: "It is " + f.SentAs() + ", though it is " + f.Purpose.Noun,
		told: shown, why: "Its bytes are not text, so it shows as garbage.", repair: retype(f),
	}
}

// defaultDownload notes that a response of no known purpose has a server's default type, which is the commonest reason
// why something is downloaded that should not be.
func defaultDownload(f *facts.Facts) *fault {
	if !isOwnDocument(f) || f.Purpose.Basis != BasisNone || !f.Unseen || !strings.HasSuffix(f.Declared, "/octet-stream") || f.ListedType() != "" {
		return nil
	}
	return &fault{
		grade: Note, shownBy: f.Used.InPractice(), byAddress: true, unsure: true, yieldsTo: []rival{anyOf(Note, LoadFails, StillCompressed)},
		title: "It is downloaded, as it is " + f.SentAs(),
		why:   "Servers send that type for a file whose real type they do not know. That is right if it is meant to be saved.",
		advice: pick.If(f.Extension() == ".php", "If it should be a page, the server is sending the PHP source. "+runPHP,
			"If it should be shown, send its real type, such as `text/html` for a page. Give its path or its body to get the exact fix."),
	}
}

// sourceOfPage notes plain text, with its body not known, at an address that looks like a page's.
func sourceOfPage(f *facts.Facts) *fault {
	isAddress := f.Path() != "/" || f.Case.Origin != ""
	if !isOwnDocument(f) || !f.Unseen || f.Declared != content.PlainText || !isAddress || f.Extension() != "" || f.Purpose.IsNamed() {
		return nil
	}
	return &fault{
		grade: Note, shownBy: f.Used.InPractice(), unsure: true, title: "If this is a page, browsers show its source",
		why:    "Its address has no extension, so the server may have had nothing to choose a type by. That is right if it is meant as text.",
		advice: "If it is a page, send `text/html`.", causes: diagnosis.Causes(diagnosis.SourceShown, f.Case),
	}
}
