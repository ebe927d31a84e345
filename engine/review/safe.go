package review

import (
	"slices"
	"strings"

	"github.com/mimescope/mimescope/engine/internal/content"
	"github.com/mimescope/mimescope/engine/internal/facts"
	"github.com/mimescope/mimescope/engine/model"
	"github.com/mimescope/mimescope/internal/panel"
	"github.com/mimescope/mimescope/internal/pick"
)

// safe answers whether script can run where the site did not mean it to. Where the author is not known, a yes for the
// site's own body stands only if it is a yes for a user's too.
func (e examined) safe() reply {
	r := e.safeForAuthor()
	if r.answer != Yes {
		return r
	}
	switch userMay := e.Author.Is == UnknownWriter && !isClosedToUsers(e.Case); {
	case e.Case.Status >= 400:
		return because(CannotTell, "This is the server's error document, so nothing is known of the file that was asked for.")
	case userMay && panel.ExposureOf(e.Case).NoPages():
		return because(CannotTell, "It is fine if the site wrote it. If a user did, a script element could run it as a script of this site.")
	case userMay && e.DeclaresPage() && (e.Unseen || e.Running() != nil):
		return because(CannotTell, "It is a page that can run script. That is fine if the site wrote it, and stored cross-site scripting (XSS) if a user did.")
	case userMay:
		return because(CannotTell, "This body runs no script, which is fine if the site wrote it. If a user did, another body could run script under the same headers.")
	case slices.ContainsFunc(e.completions(), func(whole model.Case) bool { return examine(whole).has(danger) }):
		return because(CannotTell, "What is known of it is safe, but the rest could change that.")
	}
	return r
}

// safeForAuthor takes an author who is not known to be the site.
func (e examined) safeForAuthor() reply {
	if r, ok := e.settled(IsItSafe); ok {
		return r
	}
	exposure, closed := panel.ExposureOf(e.Case), panel.Closed(e.Case)
	switch undoable := e.Case.HeadersPartial && !closedWhateverType(e.Case); {
	case undoable && panel.LacksType(e.Case):
		return because(CannotTell, "The Content-Type is not known.")
	case undoable && closed:
		return because(CannotTell, "Only some of the headers are known. Under those alone: "+panel.LowerFirst(panel.ClosedClaim(e.Case)))
	case undoable:
		return because(CannotTell, "Only some of the headers are known, and they do not rule out script.")
	case closed:
		return because(Yes, panel.ClosedClaim(e.Case))
	case e.IsOwnPage():
		return because(Yes, "The site wrote this page, so its scripts are meant to run.")
	case exposure.NoPages():
		return because(CannotTell, "It cannot open as a page with script. If a user wrote it, a script element can run it as a script of this site.")
	case exposure.Undecided != nil:
		return because(CannotTell, exposure.Undecided.NotRuledOut())
	case e.Unseen:
		return because(CannotTell, "The body is not known, and some bodies would run script in "+exposure.Pages.InPractice().Names()+".")
	case e.Running() != nil && e.XML().Doubt != "":
		return because(CannotTell, "It opens as a document, and may hold script, as "+e.XML().Doubt+".")
	}
	open := exposure.Pages.InPractice()
	return because(Yes, "This body runs no script as a page in "+panel.BrowserNames()+", though another could"+
		pick.If(len(open) == len(panel.Browsers()), "", " in "+open.Names())+". "+panel.NotSafari)
}

// completions fills what is not known with what is likeliest to bring a danger: a page or a picture, and a page's type.
func (e examined) completions() (all []model.Case) {
	startTells := e.Content.HasSignature() || e.Content.Kind == content.Page || len(e.Case.Body) >= content.HeadSize
	if e.Unseen || e.Cut && !startTells {
		for _, body := range [][]byte{panel.PlainestPage, content.TypicalBody("", model.ContextImage)} {
			whole := e.Given
			whole.Body, whole.Size, whole.BodyMissing = body, 0, false
			all = append(all, whole)
		}
	}
	if whole := e.Given; whole.HeadersPartial {
		whole.Headers = whole.Headers.With(model.ContentType, content.HTMLType)
		all = append(all, whole)
	}
	return all
}

// closedWhateverType reports whether the headers keep every body from running script even under the most dangerous types.
func closedWhateverType(c model.Case) bool {
	for _, essence := range []string{content.HTMLType, content.JavaScript} {
		if c.Headers = c.Headers.With(model.ContentType, essence); !panel.Closed(c) {
			return false
		}
	}
	return true
}

// isClosedToUsers reports whether no user's body could run script. A header that is not known could make it JavaScript.
func isClosedToUsers(c model.Case) bool {
	c.Untrusted = true
	return panel.Closed(c) && !c.HeadersPartial
}

// Author is who wrote a response's body: which writer it Is, whether that is Inferred, whether naming one Matters to an
// answer or a fix, and a Sentence that says so.
type Author = facts.Author

// Writer is the site or one of its users.
type Writer = facts.Writer

// The writers of a body.
const (
	Site          = facts.Site
	User          = facts.User
	UnknownWriter = facts.UnknownWriter
)

// describeAuthor says what hangs on the author.
func (e examined) describeAuthor(safe Assessment, fixes []Fix) Author {
	author := e.Author
	if e.Bodiless || e.Case.Source != model.SourceHTTP {
		return Author{Is: author.Is, Inferred: author.Inferred}
	}
	if author.Is == User && safe.Answer == Yes {
		author.Sentence = strings.TrimSpace(author.Sentence + " The answer holds only while the uploader cannot choose the headers, such as by the file's name or declared type.")
	}
	if author.Is == UnknownWriter || author.Inferred {
		author.Matters = !isClosedToUsers(e.Case) || slices.ContainsFunc(fixes, func(fix Fix) bool { return !isClosedToUsers(fix.Apply(e.Case)) })
	}
	if author.Is == UnknownWriter && author.Matters {
		author.Sentence = "Did the site write this body, or a user? The answers differ."
	}
	return author
}
