package facts

import (
	"bytes"
	"slices"

	"github.com/mimescope/mimescope/engine/internal/content"
	"github.com/mimescope/mimescope/engine/model"
	"github.com/mimescope/mimescope/internal/ascii"
	"github.com/mimescope/mimescope/internal/filetype"
	"github.com/mimescope/mimescope/internal/mediatype"
	"github.com/mimescope/mimescope/internal/phrase"
)

// Purpose is what a response is meant to be. Whether it works is judged against that.
type Purpose struct {
	// Context is how it is meant to be loaded.
	Context model.Context `json:"context"`
	// Type is the essence that suits it, or "" if that is not known.
	Type  string `json:"type,omitempty"`
	Basis Basis  `json:"basis"`
	// Sentence says what was inferred, and from what. It is "" where the case states its context, or nothing tells.
	Sentence string `json:"sentence,omitempty"`
	// Noun names the purpose after "as".
	Noun string `json:"-"`
}

// Basis is what a purpose was taken from.
type Basis string

// The bases, in the order in which they are tried.
const (
	BasisContext     Basis = "context" // the case says that it is loaded as something other than a page
	BasisFileName    Basis = "file-name"
	BasisPath        Basis = "path"
	BasisBody        Basis = "body"
	BasisContentType Basis = "content-type"
	BasisNone        Basis = "none"
)

// IsStated reports whether the case says how the response is loaded.
func (p Purpose) IsStated() bool { return p.Basis == BasisContext }

// IsNamed reports whether the purpose was taken from a name.
func (p Purpose) IsNamed() bool { return p.Basis == BasisPath || p.Basis == BasisFileName }

// IsPage reports whether it is meant to be a page.
func (p Purpose) IsPage() bool { return p.Type == content.HTMLType || p.Type == content.XHTMLType }

// IsActive reports whether serving the purpose means running the body's script.
func (p Purpose) IsActive() bool { return p.IsPage() || p.Context.RunsScript() }

// Saved is the purpose's format if such files are meant to be saved, or nil.
func (p Purpose) Saved() *content.Format { return content.SavedFormat(p.Type) }

func (f *Facts) infer() Purpose {
	if !f.IsDocument() {
		return Purpose{Context: f.Case.Context, Type: f.statedType(), Basis: BasisContext, Noun: f.Case.Context.Noun()}
	}
	extension, basis, where := f.Extension(), BasisPath, "path"
	if named := filetype.ExtensionOf(DispositionOf(f.Case.Headers).FileName); named != "" {
		extension, basis, where = named, BasisFileName, "file name"
	}
	named, held := content.FormatOfExtension(extension), f.bodyFormat()
	if named != nil && !f.outweighsName(named) {
		if held != nil && held.Context == named.Context && named.Context != model.ContextDocument {
			named = held
		} else if named.Context == model.ContextScript && f.Content.Kind == content.Text && isModule(f.Meant.Body) {
			return f.taken(content.FormatOfExtension(".mjs"), basis, "the "+where+" ends in "+phrase.Code(extension)+" and the body imports or exports")
		}
		return f.taken(named, basis, "the "+where+" ends in "+phrase.Code(extension))
	}
	// Under an extension that we do not know, a familiar start may be chance or the wrapping of another format.
	foreign := named == nil && extension != "" && !ascii.HasWord(content.ProgramExtensions, extension)
	if held != nil && (!foreign || f.Content.HasSignature() && f.Declared != content.OctetStream && (f.DeclaresNoFormat() || content.FormatOfType(f.Declared) != nil)) {
		return f.taken(held, BasisBody, "the body starts like one")
	}
	if spelt := content.Respelt(f.Declared); spelt != "" && content.FormatOfType(spelt) != nil {
		return f.taken(content.FormatOfType(spelt), BasisContentType, phrase.Code(f.Declared)+" looks like a slip for "+phrase.Code(spelt))
	}
	if declared := f.declaredFormat(); declared != nil {
		return f.taken(declared, BasisContentType, "it is "+f.SentAs())
	}
	if f.Content.Kind == content.Text && f.DeclaresNothing() && !foreign {
		return f.taken(content.FormatOfType(content.PlainText), BasisBody, "the body reads as text")
	}
	return Purpose{Context: model.ContextDocument, Basis: BasisNone}
}

func (f *Facts) taken(format *content.Format, basis Basis, since string) Purpose {
	p := Purpose{Context: format.Context, Type: format.Essence, Basis: basis, Noun: format.Noun, Sentence: "Taken as " + format.Noun + ", since " + since + "."}
	if f.Case.TopLevel {
		p.Context = model.ContextDocument
	}
	return p
}

// outweighsName reports whether the Content-Type tells more than the extension: when the body agrees with it, or when a
// page is opened in a tab, as one that shows a file is.
func (f *Facts) outweighsName(named *content.Format) bool {
	if f.DeclaresPage() {
		return f.Case.TopLevel && (f.Content.Kind == content.Page || f.Unseen) && named.Essence != content.HTMLType && named.Essence != content.XHTMLType
	}
	return f.Declared == f.Content.Essence && !named.IsZip() && f.Declared != named.Essence &&
		(f.Content.HasSignature() || f.Content.Kind == content.JSON && (named.Essence == content.JavaScript || named.Context == model.ContextDocument))
}

// bodyFormat is the format that the body's start shows, if it shows one and the Content-Type names no variant of it.
func (f *Facts) bodyFormat() *content.Format {
	switch kind := f.Content.Kind; {
	case kind == content.Page && f.Declared == content.XHTMLType:
		return content.FormatOfType(content.XHTMLType)
	case kind == content.Page, kind == content.SVG, f.Content.HasSignature():
		return content.FormatOfType(f.Content.Essence)
	}
	return nil
}

// declaredFormat is the format that the Content-Type names. A malformed one names none, or a fix would offer it again.
func (f *Facts) declaredFormat() *content.Format {
	if mediatype.ScanHead(f.Declared).Essence != f.Declared {
		return nil
	}
	return content.FormatOfType(f.Declared)
}

// statedType is the type that suits a context that the case states.
func (f *Facts) statedType() string {
	if usual := f.Case.Context.UsualType(); usual != "" {
		return usual
	}
	for _, format := range []*content.Format{f.bodyFormat(), content.FormatOfExtension(f.Extension()), content.FormatOfType(content.Respelt(f.Declared)), f.declaredFormat()} {
		if format != nil && format.Context == f.Case.Context {
			return format.Essence
		}
	}
	return ""
}

// isModule reports whether JavaScript starts with an import, or has an import or export at the start of a line or,
// as a minifier leaves it, at its end.
func isModule(body []byte) bool {
	starts := []string{"import ", "import{", "import*", `import"`, "export ", "export{"}
	for line := range bytes.Lines(body[:min(len(body), content.HeadSize)]) {
		if slices.ContainsFunc(starts, func(start string) bool { return bytes.HasPrefix(line, []byte(start)) }) {
			return true
		}
	}
	tail := body[max(len(body)-content.HeadSize, 0):]
	return bytes.Contains(tail, []byte(";export{")) || bytes.Contains(tail, []byte("}export{")) || bytes.Contains(tail, []byte("\nexport "))
}

// suitableKinds is the bodies that may serve the purpose, or nil if any may.
func (p Purpose) suitableKinds() []content.Kind {
	switch f := content.FormatOfType(p.Type); {
	case p.Context == model.ContextImage, f != nil && f.Context == model.ContextImage:
		return []content.Kind{content.Image, content.SVG}
	case p.Context == model.ContextMedia, f != nil && f.Context == model.ContextMedia:
		return []content.Kind{content.Media}
	case p.Context == model.ContextFont, f != nil && f.Context == model.ContextFont:
		return []content.Kind{content.Font}
	case p.Type == content.WasmType:
		return []content.Kind{content.Wasm}
	case p.Saved() != nil && p.Saved().IsZip():
		return []content.Kind{content.File, content.Binary}
	case p.Type == content.PDFType:
		return []content.Kind{content.PDF, content.Binary}
	case p.Type == content.JSONType:
		return []content.Kind{content.JSON, content.Text}
	case p.Type == content.JavaScript, p.Type == content.CSS, p.Type == "text/vtt":
		return []content.Kind{content.Text, content.Empty}
	case p.Type != "":
		return []content.Kind{content.Text, content.Empty, content.Page, content.Markup, content.SVG, content.JSON}
	}
	return nil
}

// BodySuits reports whether the body may be what it is meant to be.
func (f *Facts) BodySuits() bool {
	kinds := f.Purpose.suitableKinds()
	return kinds == nil || f.Content.Kind == content.Unknown || slices.Contains(kinds, f.Content.Kind) ||
		f.Purpose.Type == content.SVGType && f.Content.Kind == content.Markup
}

// IsChoice reports whether the headers show that the file is not meant to be used as its name or content suggests: it
// is an attachment, or source code shown as text, or a user wrote it and it must not run.
func (f *Facts) IsChoice() bool {
	if f.Case.Untrusted && f.Purpose.IsActive() {
		return true
	}
	return !f.Purpose.IsStated() && (DispositionOf(f.Case.Headers).Attachment || f.ShowsSource())
}

// ShowsSource reports whether the headers ask for a file's source to be shown.
func (f *Facts) ShowsSource() bool {
	return f.Declared == content.PlainText && f.HasNoSniff() && f.Purpose.Type != content.PlainText && content.Identify(f.Meant.Body).IsText()
}
