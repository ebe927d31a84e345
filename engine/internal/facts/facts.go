// Package facts gathers what is known of a response: what its case states, what can be inferred and from what, and what
// the profiles do with it. It knows nothing of findings or advice.
package facts

import (
	"slices"
	"strings"
	"sync"

	"github.com/mimescope/mimescope/engine"
	"github.com/mimescope/mimescope/engine/internal/content"
	"github.com/mimescope/mimescope/engine/model"
	"github.com/mimescope/mimescope/internal/ascii"
	"github.com/mimescope/mimescope/internal/filetype"
	"github.com/mimescope/mimescope/internal/panel"
	"github.com/mimescope/mimescope/internal/pick"
)

// Facts is what is known of one response. It must not be changed.
type Facts struct {
	// Given is the case as browsers receive it, and Case the same with only the headers that some profile reads.
	Given, Case model.Case
	// Declared is the DeclaredType of its headers.
	Declared string
	// Bodiless marks a redirect, or a status that has no body to show.
	Bodiless bool
	// Unseen marks a response whose body is not known, so that its being empty proves nothing.
	Unseen bool
	// Cut marks one of whose body a part is not known.
	Cut bool
	// Packed marks gzip bytes that no header announces. The content is then that of the bytes inside.
	Packed  bool
	Content content.Content
	Purpose Purpose
	Author  Author
	// Meant is the case in the context of its purpose, with the body unpacked, or a typical body if it is unseen.
	Meant model.Case
	// Used is the current profiles' verdicts on Meant, and Opened theirs on the response as a document.
	Used, Opened panel.Verdicts
	// Text is nil unless browsers show the response as a page or as text.
	Text *Text
	// XML reads the body for script, once.
	XML func() content.XMLScan
}

// Of gathers the facts of a case that is known to be valid.
func Of(c model.Case) *Facts {
	c = revalidated(panel.ForBrowsers(c))
	f := &Facts{Given: c, Bodiless: panel.IsBodiless(c), Unseen: panel.LacksBody(c), Cut: panel.IsCut(c), Declared: DeclaredType(c.Headers), Author: authorOf(c)}
	c.Headers = slices.DeleteFunc(slices.Clone(c.Headers), func(h model.Header) bool {
		return !engine.ReadsHeader(model.Header{Name: strings.Trim(h.Name, " \t")})
	})
	c.Untrusted = f.Author.Is == User
	f.Case, f.Meant = c, c
	f.unpack()
	if f.Content = content.Identify(f.Meant.Body); f.isBodyUnknown() {
		f.Content = content.Content{Kind: content.Unknown}
	}
	f.Purpose = f.infer()
	if f.Meant.Context = f.Purpose.Context; f.Content.Kind == content.Unknown {
		f.Meant.Body, f.Meant.Size = content.TypicalBody(f.Purpose.Type, f.Purpose.Context), 0
	}
	f.Used, f.Opened = panel.Judge(f.Meant, panel.Current()), panel.Opened(f.Case, panel.Current())
	f.Text, f.XML = f.shownAsText(), sync.OnceValue(func() content.XMLScan { return content.ScanXML(f.Case.Body, f.Cut || f.Case.Truncated()) })
	return f
}

// revalidated turns a 304 that repeats its Content-Type into the response that the browser then takes from its cache.
func revalidated(c model.Case) model.Case {
	if c.Status == 304 && c.Headers.Has(model.ContentType) {
		c.Status, c.BodyMissing, c.RangeRequested = 200, c.TrueSize() == 0, false
	}
	return c
}

// isBodyUnknown reports whether the body tells nothing of the purpose. An empty one does only in a stated context.
func (f *Facts) isBodyUnknown() bool {
	return len(f.Meant.Body) == 0 && (f.Unseen || f.Packed || f.IsDocument())
}

// IsEmpty reports whether the body is known to be empty.
func (f *Facts) IsEmpty() bool { return len(f.Case.Body) == 0 && !f.Unseen }

// HasDoctype reports whether the body is a whole page.
func (f *Facts) HasDoctype() bool {
	return f.Content.Kind == content.Page && strings.Contains(ascii.Lower(string(content.Narrowed(f.Meant.Body[:min(len(f.Meant.Body), content.HeadSize)]))), "<!doctype html")
}

// IsDocument reports whether the case leaves the response to be opened, and states no other use.
func (f *Facts) IsDocument() bool { return f.Case.Context == model.ContextDocument }

// Path is the case's without any query or fragment.
func (f *Facts) Path() string { return ascii.Before(f.Case.Path, "?#") }

// Extension is that of the path.
func (f *Facts) Extension() string { return filetype.ExtensionOf(f.Path()) }

// ExtensionType is the type that the path's extension suggests, or "".
func (f *Facts) ExtensionType() string {
	if format := content.FormatOfExtension(f.Extension()); format != nil {
		return format.Essence
	}
	return pick.If(f.Extension() == ".log", content.PlainText, "")
}

// MeantInFull is the meant case with the headers that no profile reads.
func (f *Facts) MeantInFull() model.Case {
	c := f.Meant
	c.Headers = f.Given.Headers
	return c
}
