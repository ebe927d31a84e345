package view

import (
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	m "github.com/mimescope/mimescope/app/markup"
	"github.com/mimescope/mimescope/app/state"
	"github.com/mimescope/mimescope/engine/trace"
	"github.com/mimescope/mimescope/internal/link"
	"github.com/mimescope/mimescope/internal/pick"
	"github.com/mimescope/mimescope/internal/verdict"
)

// ElementScript is the path below the site's root of the script that defines <mime-scope>. Other sites name it.
const ElementScript = "embed.js"

// Snippet is the code that puts the bench's case into another page, in the chosen form.
func Snippet(a *state.App) string {
	l := a.Bench.Link()
	l.VersusStep = trace.Position{} // an embed shows only one side's steps
	controls := pick.If(slices.Equal(a.Snippet.Controls, state.DefaultControls()), "", a.Snippet.Controls.String())
	switch a.Snippet.Form {
	case state.SnippetFigure:
		return FigureHTML(benchFigure(a))
	case state.SnippetMarkdown:
		return benchFigure(a).Markdown()
	case state.SnippetFrame:
		return PortableHTML(frameFor(a, controls)) + "\n"
	}
	fallback := anchor("", "See this example in mimescope", a.Root+"#"+l.Fragment())
	element := elementFor(l).Attr("controls", controls).Attr("theme", string(a.Snippet.Theme)).Add(fallback)
	if height, known := a.SnippetHeight(); known {
		// The styles hold the room until the script has arrived.
		element.Attr("height", height.CSS()).Attr("style", "display:block;margin-block:1em;"+containerStyle)
		fallback.Attr("style", "display:block;height:"+height.CSS())
	}
	return PortableHTML(m.El("script", "").Attr("src", a.Root+ElementScript).Flag("async", true)) + "\n" + PortableHTML(element) + "\n"
}

// containerStyle lets a height inside an element depend on that element's width.
const containerStyle = "container-type:inline-size"

// frameFor has a height attribute that suits the narrowest column, for a page that allows no styles.
func frameFor(a *state.App, controls string) *m.Node {
	const usualHeight = 760
	address := a.Root + string(state.PageEmbed) + "#" + a.Bench.Link().Fragment()
	if controls != "" {
		address += "&controls=" + controls
	}
	if a.Snippet.Theme != "" {
		address += "&theme=" + string(a.Snippet.Theme)
	}
	height, known := a.SnippetHeight()
	if !known {
		height = state.EmbedHeight{Least: usualHeight, Most: usualHeight}
	}
	return m.Div("", m.El("iframe", "").Attr("src", address).Attr("title", "MIME sniffing example").
		Attr("width", "100%").Attr("height", strconv.Itoa(height.Most)).Attr("style", "display:block;height:"+height.CSS()).
		Attr("frameborder", "0").Attr("loading", "lazy")).Attr("style", containerStyle)
}

func benchFigure(a *state.App) *verdict.Figure {
	f, _ := verdict.NewFigure(a.Bench.Link(), a.Root) // the bench holds only valid cases
	f.Reading = a.Bench.Reading
	return f
}

// elementFor gives each key of the link an attribute, unless one has bytes that HTML would not keep.
func elementFor(l link.Link) *m.Node {
	element := m.El("mime-scope", "")
	var headers []string
	for _, p := range l.Pairs() {
		switch {
		case !fitsAttribute(p):
			return m.El("mime-scope", "").Attr("link", "#"+l.Fragment())
		case p.Key == "h":
			headers = append(headers, p.Value)
		case p.Key == "nosniff", p.Key == "type" && p.Value == "":
			element.Flag(p.Key, true)
		default:
			element.Attr(p.Key, p.Value)
		}
	}
	return element.Attr("headers", strings.Join(headers, "\n"))
}

// fitsAttribute rules out the C1 controls because HTML reads references to them as Windows-1252.
func fitsAttribute(p link.Pair) bool {
	return utf8.ValidString(p.Value) && !strings.ContainsFunc(p.Value, func(r rune) bool {
		return r == 0 || (0x80 <= r && r <= 0x9F) || (p.Key == "h" && (r == '\n' || r == '\r'))
	})
}
