package facts

import (
	"bytes"
	"cmp"
	"slices"
	"strings"

	"github.com/mimescope/mimescope/engine"
	"github.com/mimescope/mimescope/engine/internal/content"
	"github.com/mimescope/mimescope/engine/internal/encoding"
	"github.com/mimescope/mimescope/engine/model"
	"github.com/mimescope/mimescope/internal/ascii"
	"github.com/mimescope/mimescope/internal/mediatype"
	"github.com/mimescope/mimescope/internal/panel"
	"github.com/mimescope/mimescope/internal/pick"
)

// Text is a response that browsers show as a page or as text, with all that bears on its encoding.
type Text struct {
	*Facts
	// Shown has the browsers that show it, and Read the encoding that each of them uses.
	Shown        panel.Verdicts
	Read         map[model.ProfileID]model.Encoding
	Essence      string
	Bytes        encoding.Bytes
	Declarations []encoding.Declaration
}

// IsForReading reports whether a type is one that people open and read. Scripts, style sheets and JSON are decoded
// by the rules of whatever loads them.
func IsForReading(essence string) bool {
	return !mediatype.JavaScript.Has(essence) && !mediatype.JSON.Has(essence) && essence != content.CSS && essence != "text/vtt"
}

// AsText looks at the response as one of the given type. It leaves Shown and Read unset.
func (f *Facts) AsText(essence string) *Text {
	t := &Text{Facts: f, Essence: essence}
	if f.Content.Kind != content.Unknown {
		t.Bytes = encoding.Classify(f.Meant.Body, f.Meant.Truncated())
	}
	t.Declarations = encoding.Declarations(f.Case.Headers, t.Body(), essence)
	return t
}

// Body is nil where it is not known.
func (t *Text) Body() []byte { return pick.If(t.Content.Kind == content.Unknown, nil, t.Meant.Body) }

// shownAsText runs the browsers' rules for the encoding. It is nil for a response that they do not bear on.
func (f *Facts) shownAsText() *Text {
	shown := f.Used.Where(panel.Verdict.IsBrowser).Where(panel.Is(model.OutcomeHTML, model.OutcomeXML, model.OutcomeText))
	if shown == nil || !IsForReading(shown[0].Type) || !IsForReading(f.Purpose.Type) || !f.Content.IsText() ||
		f.Content.Kind == content.JSON || f.Content.Kind == content.Empty || f.Packed {
		return nil
	}
	// With no body, only a type that was sent, and that suits the purpose, says that this is text at all.
	if f.Content.Kind == content.Unknown && (f.Declared != shown[0].Type || !content.Identify(f.Meant.Body).IsText()) {
		return nil
	}
	t := f.AsText(shown[0].Type)
	t.Shown, t.Read = shown, map[model.ProfileID]model.Encoding{}
	c := f.Meant
	c.Body, c.BodyMissing = t.Body(), f.Content.Kind == content.Unknown
	for _, v := range shown {
		c.Profile = v.Profile
		t.Read[v.Profile], _ = engine.Encoding(c) // the case is valid
	}
	return t
}

// Where lists the browsers whose encoding passes a test.
func (t *Text) Where(holds func(model.Encoding) bool) panel.Verdicts {
	return t.Shown.Where(func(v panel.Verdict) bool { return holds(t.Read[v.Profile]) })
}

// Guessing lists the browsers that find no declaration, in a body that is known well enough to say so.
func (t *Text) Guessing() panel.Verdicts {
	return t.Where(func(e model.Encoding) bool {
		return e.Source == model.EncodingGuessed && e.Caveat != model.MayBeDeclared
	})
}

// Suits reports whether the body's bytes may be text in an encoding.
func (t *Text) Suits(name string) bool {
	body := t.Body()
	switch {
	case name == encoding.Replacement:
		return false
	case body == nil:
		return true
	case encoding.IsUTF16(name):
		return bytes.IndexByte(body, 0) >= 0 || t.HasMark() && t.Declarations[0].Name == name
	case t.Bytes == encoding.ValidUTF8:
		return name == encoding.UTF8
	}
	return t.Bytes != encoding.NotUTF8 || name != encoding.UTF8
}

// IsLikelyFetched reports whether a script more likely reads the response than a person: it is a piece of a page, or
// has an extension of no document, as templates, shaders and subtitles have.
func (t *Text) IsLikelyFetched() bool {
	// EventSource and fetch() read these, always as UTF-8.
	if ascii.HasWord("text/event-stream text/x-component text/vnd.turbo-stream.html", t.Essence) {
		return true
	}
	if t.Case.TopLevel || t.Body() == nil {
		return false
	}
	if t.Essence == content.HTMLType {
		head := ascii.Lower(string(t.Body()[:min(len(t.Body()), content.HeadSize)]))
		return t.Case.Path != "/" && !slices.ContainsFunc([]string{"<!doctype", "<html", "<head>", "<body", "<title"}, func(tag string) bool { return strings.Contains(head, tag) })
	}
	return !t.Purpose.IsNamed() && t.Extension() != "" && !ascii.HasWord(content.ProgramExtensions, t.Extension())
}

// HasMark reports whether the body starts with a byte order mark.
func (t *Text) HasMark() bool {
	return t.Declarations != nil && t.Declarations[0].Source == model.EncodingFromMark
}

// Charset is the label that the Content-Type should have, or "" if nothing tells which encoding the bytes are in.
func (t *Text) Charset() string {
	// A server's charset is often a default, so the body's own word comes first, unless a user wrote it.
	var candidates []string
	sent := ""
	for _, d := range t.Declarations {
		switch name := cmp.Or(d.Name, encoding.ForMisspeltLabel(d.Label)); {
		case d.Source == model.EncodingFromHeader:
			sent = name
		case !t.Case.Untrusted || t.Bytes == encoding.NotUTF8:
			candidates = append(candidates, name)
		}
	}
	candidates = append(candidates, sent)
	if t.Bytes == encoding.Escaped && !t.Case.Untrusted {
		candidates = append(candidates, encoding.ISO2022JP)
	}
	for _, name := range append(candidates, encoding.UTF8) {
		if name != "" && t.Suits(name) {
			return ascii.Lower(name)
		}
	}
	return ""
}

// CharsetInPlaceOf is the label for a Content-Type that is rewritten for another reason: the one that was sent if it
// suits, and none for a type that seldom has one and needs none.
func (t *Text) CharsetInPlaceOf(sent string) string {
	if name := encoding.ForLabel(sent); name != "" && t.Suits(name) {
		return sent
	}
	return pick.If(sent != "" || t.Essence == content.PlainText || t.Essence == content.HTMLType || t.Bytes != encoding.PlainASCII, t.Charset(), "")
}
