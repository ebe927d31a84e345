package facts

import (
	"cmp"
	"strings"

	"github.com/mimescope/mimescope/engine/internal/content"
	"github.com/mimescope/mimescope/engine/model"
	"github.com/mimescope/mimescope/internal/ascii"
	"github.com/mimescope/mimescope/internal/filetype"
	"github.com/mimescope/mimescope/internal/mediatype"
	"github.com/mimescope/mimescope/internal/phrase"
	"github.com/mimescope/mimescope/internal/pick"
)

// DeclaredType is what a simple check sees: the first Content-Type up to its first semicolon or comma, in lower case.
func DeclaredType(headers model.Headers) string {
	i := headers.First(model.ContentType)
	if i < 0 {
		return ""
	}
	value := headers[i].Value
	return ascii.Lower(strings.Trim(ascii.Before(value, ";,"), " \t"))
}

// DeclaresPage reports whether anyone who reads the Content-Type expects a page.
func (f *Facts) DeclaresPage() bool {
	return strings.HasPrefix(f.Declared, content.HTMLType) || strings.HasPrefix(f.Declared, content.XHTMLType)
}

// DeclaresXML reports whether the Content-Type is an XML type, such as SVG's, that few would take for a page.
func (f *Facts) DeclaresXML() bool { return mediatype.XML.Has(f.Declared) && !f.DeclaresPage() }

// DeclaresNothing reports whether the Content-Type is missing, or is one of those that mean "not known".
func (f *Facts) DeclaresNothing() bool {
	return f.Declared == "" || f.Declared == "*/*" || strings.Contains(f.Declared, "unknown")
}

// DeclaresNoFormat reports whether the Content-Type is one that servers send when nobody has chosen one, or a slip.
func (f *Facts) DeclaresNoFormat() bool {
	return f.DeclaresNothing() || f.Declared == content.PlainText || strings.HasSuffix(f.Declared, "/octet-stream") || content.Respelt(f.Declared) != ""
}

// DeclaresSeveral reports whether more than one type is sent.
func (f *Facts) DeclaresSeveral() bool {
	first := f.Case.Headers.First(model.ContentType)
	return first >= 0 && (first != f.Case.Headers.Last(model.ContentType) || strings.Contains(f.Case.Headers[first].Value, ","))
}

// SentAs follows "it is".
func (f *Facts) SentAs() string {
	if f.Declared == "" {
		return "sent with no Content-Type"
	}
	return "sent as " + phrase.Code(f.Declared)
}

// HasNoSniff reports whether nosniff is sent, plainly and once.
func (f *Facts) HasNoSniff() bool {
	i := f.Case.Headers.First(model.ContentTypeOptions)
	return i >= 0 && i == f.Case.Headers.Last(model.ContentTypeOptions) && f.Case.Headers[i].Trimmed() == "nosniff"
}

// WithNoSniff is the case with nosniff added.
func WithNoSniff(c model.Case) model.Case {
	c.Headers = c.Headers.With(model.ContentTypeOptions, "nosniff")
	return c
}

// ListedType is the type that the table of extensions gives a file whose use the review does not know, such as a playlist
// or a Matroska video. It is "" for a type that can run script, and for one that the body contradicts.
func (f *Facts) ListedType() string {
	extension := cmp.Or(filetype.ExtensionOf(DispositionOf(f.Case.Headers).FileName), f.Extension())
	if f.Purpose.IsNamed() || f.Purpose.IsStated() && f.Purpose.Type != "" || ascii.HasWord(content.SourceExtensions, extension) {
		return ""
	}
	essence := filetype.ByExtension(extension)
	isText := strings.HasPrefix(essence, "text/") || mediatype.JSON.Has(essence) || strings.HasSuffix(essence, "mpegurl")
	switch kind := f.Content.Kind; {
	case essence == content.OctetStream, mediatype.HTML.Has(essence), mediatype.XML.Has(essence), mediatype.JavaScript.Has(essence):
	case kind == content.Unknown, isText && (kind == content.Text || kind == content.JSON):
		return pick.If(ascii.HasWord(content.ProgramExtensions, extension), "", essence)
	case !isText && (kind == content.Binary || kind == content.File || f.Content.Essence == essence):
		return essence
	}
	return ""
}
