package facts

import (
	"strconv"
	"strings"

	"github.com/mimescope/mimescope/engine/internal/content"
	"github.com/mimescope/mimescope/engine/model"
	"github.com/mimescope/mimescope/internal/ascii"
	"github.com/mimescope/mimescope/internal/mediatype"
	"github.com/mimescope/mimescope/internal/phrase"
	"github.com/mimescope/mimescope/internal/pick"
)

// IsStandIn reports whether a page came with a status of success, where something else was asked for.
func (f *Facts) IsStandIn() bool {
	p := f.Purpose
	switch {
	case f.Case.Status >= 400, p.IsPage(), !p.IsStated() && (!p.IsNamed() || f.Case.Untrusted), p.Context.Retired():
		return false
	case f.Content.Kind == content.Unknown:
		return f.DeclaresPage() && p.Basis != BasisFileName // a fallback page names no file
	case f.Content.Kind != content.Page:
		return false
	case p.IsStated(), p.Type == content.JavaScript, p.Type == content.CSS:
		return true
	}
	// A scrap of markup under a picture's name is more likely an upload, and markup in a text file is its content.
	return f.HasDoctype() && f.DeclaresPage()
}

// AnsweredInstead reports whether the server sent a page or an error of its own, so that the Content-Type is not to blame.
func (f *Facts) AnsweredInstead() bool {
	return f.IsStandIn() || f.Case.Status >= 400 && !f.Purpose.IsStated()
}

// Obstacle says why no Content-Type should make the response work, or is "" if one may.
func (f *Facts) Obstacle() string {
	is := "The body is " + string(f.Content.Kind) + ", not " + f.Purpose.Noun
	switch {
	case f.Case.Status >= 400:
		return pick.If(f.BodySuits(), "With", is+": with") + " status " + strconv.Itoa(f.Case.Status) +
			", this is the server's error document. Repair the address or the server; no Content-Type will help."
	case f.isUnbuiltSource():
		return "A " + phrase.Code(f.Extension()) + " file is source code, which browsers cannot use under any Content-Type. " +
			"Build the project, and serve or deploy what the build writes, often a folder named `dist`."
	case f.isAnotherFile():
		return f.anotherFile()
	case f.BodySuits():
		return ""
	case f.Content.Kind == content.Binary && f.Purpose.Context.UsualType() == "":
		return "The body starts like no format of " + f.Purpose.Noun + " that mimescope knows, so it cannot name the right type."
	}
	return is + ". Another Content-Type will not turn it into that: check the address and the file."
}

// isAnotherFile reports whether a script or style sheet is rightly sent as something else, and was asked for wrongly.
// JSON's type on a classic script, or on what is not JSON, is more likely JSONP.
func (f *Facts) isAnotherFile() bool {
	p, sent := f.Purpose, content.FormatOfType(f.Declared)
	if !p.IsStated() || p.Type != content.JavaScript && p.Type != content.CSS || sent == nil || sent.Essence == p.Type || f.ExtensionType() == p.Type {
		return false
	}
	if sent.Essence == content.JSONType {
		return f.Content.Kind == content.JSON || f.Unseen && (p.Context != model.ContextScript || f.ExtensionType() == content.JSONType)
	}
	return sent.Context != model.ContextDocument && (f.Unseen || f.ExtensionType() == sent.Essence)
}

// isUnbuiltSource reports whether a page loads a file that only a build step or a development server makes usable.
func (f *Facts) isUnbuiltSource() bool {
	p := f.Purpose
	return p.IsStated() && (p.Type == content.JavaScript || p.Type == content.CSS) && ascii.HasWord(content.SourceExtensions, f.Extension()) &&
		!mediatype.JavaScript.Has(f.Declared) && f.Declared != content.CSS
}

func (f *Facts) anotherFile() string {
	sent := content.FormatOfType(f.Declared)
	advice := "It is " + f.SentAs() + " because it is most likely " + sent.Noun + ", and another Content-Type will not make it " + f.Purpose.Noun + ". "
	if attribute := map[string]string{content.JSONType: "json", content.CSS: "css"}[sent.Essence]; attribute != "" && f.Purpose.Context == model.ContextModule {
		return advice + "Import it with `with { type: \"" + attribute + "\" }`, or let a bundler handle the import."
	}
	return advice + "Check the address, and the element or call that loads it."
}

// IsUnasked reports whether it is an icon that browsers ask every site for, so that a site may well have none.
func (f *Facts) IsUnasked() bool {
	return f.Path() == "/favicon.ico" || strings.HasPrefix(f.Path(), "/apple-touch-icon")
}

// RefusesMethod reports whether the answer is about the request's method, as to HEAD, and tells nothing of the file.
func (f *Facts) RefusesMethod() bool { return f.Case.Status == 405 && len(f.Case.Body) == 0 }

// TellsNothing reports whether no browser does anything with the file on account of this response.
func (f *Facts) TellsNothing() bool { return f.Bodiless || f.RefusesMethod() }
