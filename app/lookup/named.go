package lookup

import (
	"slices"
	"strings"

	m "github.com/mimescope/mimescope/app/markup"
	"github.com/mimescope/mimescope/engine"
	"github.com/mimescope/mimescope/engine/model"
	"github.com/mimescope/mimescope/internal/browsername"
	"github.com/mimescope/mimescope/internal/filetype"
	"github.com/mimescope/mimescope/internal/link"
	"github.com/mimescope/mimescope/internal/mediatype"
	"github.com/mimescope/mimescope/internal/phrase"
	"github.com/mimescope/mimescope/internal/pick"
)

// named answers a query that is a MIME type or a file's extension. For any other it gives nil.
func named(text, root string) *m.Node {
	text = strings.TrimSpace(text)
	declared, lead := text, ""
	if name, value, _ := strings.Cut(text, ":"); strings.EqualFold(name, model.ContentType) {
		declared = strings.TrimSpace(value)
	}
	extension := "." + strings.TrimLeft(text, "*.")
	if usual := filetype.ByExtension(extension); usual != "" {
		declared, lead = usual, "Servers usually send a "+phrase.Code(extension)+" file as "+phrase.Code(usual)+". "
	} else if !isType(declared) {
		return nil
	}
	c := model.Case{Headers: model.Headers{{Name: model.ContentType, Value: declared}}}
	if c.Validate() != nil {
		return nil
	}
	return m.Group(
		m.Prose("", lead+"No signature on this page has that name or type. "+acceptedAs(c)),
		m.El("h2", "", m.Sentence("Sent as "+phrase.Code(declared)+" and opened as a page")),
		outcomes(c, root),
		m.P("hint", "Each link opens that case in the playground. "+browsername.NoSafari+"."),
	)
}

// isType wants a top-level type that is registered, since "GIF89a/x" or "%PDF/1" could be a file's first bytes.
func isType(text string) bool {
	_, err := mediatype.Parse(text)
	top, _, _ := strings.Cut(strings.ToLower(text), "/")
	return err == nil && slices.Contains(strings.Fields("application audio binary font image message model multipart text video"), top)
}

// outcomes lists what each browser makes of an ordinary body under the case's headers, and all else that a body can come to.
func outcomes(c model.Case, root string) *m.Node {
	var usual, rare linkList
	opener := func(l link.Link, qualifier string) *m.Node {
		return m.Plain("a", browsername.Of(l.Case.Profile)+qualifier).Attr("href", root+"#"+l.Fragment())
	}
	for _, c.Profile = range browsername.All {
		c.Body = []byte("hello")
		ordinary, _ := engine.Sniff(c)
		usual.add(ordinary.Headline(), opener(link.Link{Case: c, AsText: true}, ""))
		reachable, _ := engine.Reach(c)
		for _, example := range reachable.Examples {
			if c.Body = example.Body; example.Unsettled || example.Result.Outcome != ordinary.Outcome {
				rare.add(example.Result.Headline(), opener(link.Link{Case: c}, pick.If(example.Unsettled, " (not ruled out)", "")))
			}
		}
	}
	return m.Group(usual.node().Class("outcomes"),
		m.If(rare.terms != nil, m.Group(m.Plain("h2", "If the body starts with certain bytes"), rare.node().Class("outcomes"))))
}

// linkList gathers links under terms, in the order in which each term first came.
type linkList struct {
	terms []string
	links []*m.Node
}

func (l *linkList) add(term string, link *m.Node) {
	at := slices.Index(l.terms, term)
	if at < 0 {
		at, l.terms, l.links = len(l.terms), append(l.terms, term), append(l.links, m.El("dd", ""))
	}
	l.links[at].Add(link)
}

func (l *linkList) node() *m.Node {
	return m.El("dl", "sniffed", m.Each(l.terms, func(i int, term string) *m.Node { return m.Group(m.El("dt", "", m.Sentence(term)), l.links[i]) }))
}

// acceptedAs names the contexts that go by the type alone and in which every browser takes this one, even with nosniff.
func acceptedAs(c model.Case) string {
	c.Headers = append(slices.Clone(c.Headers), model.Header{Name: model.ContentTypeOptions, Value: "nosniff"})
	var nouns []string
	for _, c.Context = range []model.Context{model.ContextScript, model.ContextModule, model.ContextStyle, model.ContextWasm, model.ContextJSONModule} {
		if !slices.ContainsFunc(browsername.All, func(id model.ProfileID) bool {
			c.Profile = id
			result, _ := engine.Sniff(c)
			return result.Outcome != model.OutcomeUsed
		}) {
			nouns = append(nouns, c.Context.Noun())
		}
	}
	if nouns == nil {
		return ""
	}
	return "It is a right type for " + phrase.List(nouns, "and") + "."
}
