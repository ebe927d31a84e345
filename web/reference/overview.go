package reference

import (
	"slices"
	"strings"

	m "github.com/mimescope/mimescope/app/markup"
	"github.com/mimescope/mimescope/engine/model"
	"github.com/mimescope/mimescope/engine/rulebook"
	"github.com/mimescope/mimescope/engine/trace"
)

func overview(books []rulebook.Book) *m.Node {
	return m.El("main", "page reference",
		m.El("h1", "", m.Text("Reference")),
		m.El("p", "lead", m.Text("Every rule and signature that mimescope knows, written out from the same data that the engine runs.")),
		searchBox(),
		m.El("ul", "profiles", m.Each(books, func(_ int, book rulebook.Book) *m.Node {
			return m.El("li", "", anchor("card", folderOf(book),
				m.El("strong", "", m.Text(book.Info.Name)), m.Span("hint", kindOf(book.Info)), m.El("span", "lead", m.Sentence(book.Info.Summary))))
		})),
		m.El("section", "",
			heading("h2", "signatures", "Who knows which signature"),
			m.El("p", "lead", m.Text("Each dot opens a case that hits the signature under those rules. Its bytes, its type and "+
				"the context in which it is tried can differ: each set of rules has its own tables. Where there is no dot, a shorter "+
				"signature or a test of another kind may still match.")),
			m.Div("card signatures scrolls", matrix(books)).Attr("tabindex", "0").Attr("role", "group").Label("Signatures by rules"),
		),
	)
}

// shared is one signature in all the profiles that have it.
type shared struct {
	first rulebook.Row
	rows  map[model.ProfileID]rulebook.Row
}

// sharedSignatures lines up the rows that have the same topic and that some case hits.
func sharedSignatures(books []rulebook.Book) []*shared {
	var list []*shared
	byTopic := map[trace.Topic]*shared{}
	for _, book := range books {
		for _, table := range book.Tables {
			for _, row := range table.Rows {
				topic := row.Step.Topic
				if row.Hit == nil || row.Type == "" || !strings.HasPrefix(string(topic), "signature.") {
					continue
				}
				if byTopic[topic] == nil {
					byTopic[topic] = &shared{first: row, rows: map[model.ProfileID]rulebook.Row{}}
					list = append(list, byTopic[topic])
				}
				if _, known := byTopic[topic].rows[book.Info.ID]; !known {
					byTopic[topic].rows[book.Info.ID] = row
				}
			}
		}
	}
	return list
}

func matrix(books []rulebook.Book) *m.Node {
	head := m.El("tr", "", headCell("Signature"), m.Each(books, func(_ int, book rulebook.Book) *m.Node { return headCell(book.Info.Name) }))
	rows := m.Each(sharedSignatures(books), func(_ int, s *shared) *m.Node {
		var types []string
		cells := m.Each(books, func(_ int, book rulebook.Book) *m.Node {
			row, known := s.rows[book.Info.ID]
			if !known {
				return m.El("td", "")
			}
			types = append(types, row.Type)
			told := book.Info.Name + ": " + row.Type + ", loaded as " + row.Hit.Case.Context.Noun()
			return m.El("td", "", anchor("dot", caseAddress("../", row.Hit), m.Text("●")).Label(told).Attr("title", told))
		})
		name := m.El("th", "", m.El("span", "", rowName(s.first)), m.Span("gives", s.first.Type)).Attr("scope", "row")
		return searchable(m.El("tr", "", name, cells), s.first, slices.Compact(types)...)
	})
	return m.El("table", "matrix", m.El("thead", "", head), m.El("tbody", "", rows))
}
