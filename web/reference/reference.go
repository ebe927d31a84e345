// Package reference draws the reference pages from the engine's rule data.
package reference

import (
	"slices"
	"strings"
	"sync"

	m "github.com/mimescope/mimescope/app/markup"
	"github.com/mimescope/mimescope/engine"
	"github.com/mimescope/mimescope/engine/model"
	"github.com/mimescope/mimescope/internal/phrase"
	"github.com/mimescope/mimescope/internal/rulebook"
)

// Page is one page's content.
type Page struct {
	// Folder is its path below that of the reference.
	Folder, Title string
	Main          *m.Node
}

var books = sync.OnceValue(engine.Rulebooks)

// Pages draws the overview and a page for each profile.
func Pages() []Page {
	pages := []Page{{"", "Reference", overview(books())}}
	for _, book := range books() {
		pages = append(pages, Page{folderOf(book), book.Info.Name + " · Reference", profilePage(book)})
	}
	return pages
}

func folderOf(book rulebook.Book) string { return string(book.Info.ID) + "/" }

func anchor(class, address string, content ...*m.Node) *m.Node {
	return m.El("a", class, content...).Attr("href", address)
}

func heading(tag, id, text string) *m.Node { return m.El(tag, "", m.Sentence(text)).ID(id) }

func kindOf(info model.ProfileInfo) string {
	kind := map[model.Kind]string{
		model.KindStandard: "Standard", model.KindBrowser: "Browser, observed", model.KindModel: "Model", model.KindServer: "Server",
	}[info.Kind]
	if info.Historical {
		kind += " · historical"
	}
	return kind
}

func profilePage(book rulebook.Book) *m.Node {
	info := book.Info
	fact := func(name string, value *m.Node) *m.Node {
		return m.Div("", m.El("dt", "", m.Text(name)), m.El("dd", "", value))
	}
	return m.El("main", "page reference",
		m.El("nav", "profile-tabs", anchor("", "../", m.Text("Overview")), m.Each(books(), func(_ int, other rulebook.Book) *m.Node {
			tab := anchor("", "../"+folderOf(other), m.Text(other.Info.Name))
			if other.Info.ID == info.ID {
				tab.Attr("aria-current", "page")
			}
			return tab
		})).Label("Rules"),
		m.El("h1", "", m.Text(info.Name)),
		m.El("p", "lead", m.Sentence(info.Summary)),
		m.El("dl", "card facts",
			fact("Kind", m.Text(kindOf(info))),
			fact("Source", source(info.URL, info.Revision)),
			fact("Reads at most", m.Text(phrase.Count(info.Window, "byte"))),
			fact("Headers read", m.Text(strings.Join(info.Headers, ", "))),
			fact("In links and commands", m.El("code", "", m.Text(string(info.ID)))),
		),
		searchBox(book),
		m.El("section", "flows",
			heading("h2", "flow", "Flow"),
			m.El("p", "lead", m.Text("Read from the top. If an answer is not listed, the next rule follows. Once a rule has settled the type, "+
				"the other rules for finding it are skipped. "+
				"A rule marked * is asked only where it applies. "),
				anchor("", "#signatures", m.Text("Skip to the signatures"))),
			m.Each(book.Flows, func(i int, flow rulebook.Flow) *m.Node { return flowDiagram(flow).Flag("open", i == 0) }),
			uncovered(book),
		),
		m.El("section", "",
			heading("h2", "signatures", "Signatures"),
			m.El("p", "lead", m.Sentence("A row matches when each byte of the body, ANDed with the mask, equals the pattern. "+
				"A mask that is not shown is all `FF`. Rows are tried in order. Each name opens an example that matches its row.")),
			m.Each(book.Tables, func(_ int, table rulebook.Table) *m.Node { return signatureTable(table) }),
		),
	)
}

func uncovered(book rulebook.Book) *m.Node {
	var nouns []string
	for _, context := range model.Contexts() {
		if !slices.ContainsFunc(book.Flows, func(f rulebook.Flow) bool { return f.Context == context }) {
			nouns = append(nouns, context.Noun())
		}
	}
	if len(nouns) == 0 {
		return nil
	}
	return m.El("p", "hint", m.Text("These rules say nothing about loading as "+phrase.List(nouns, "or")+"."))
}

// source leads to another site, if there is a page to lead to.
func source(address, label string) *m.Node {
	if address == "" {
		return m.Text(label)
	}
	return anchor("", address, m.Text(label)).Attr("rel", "noreferrer")
}
