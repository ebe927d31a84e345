package lookup

import (
	"cmp"
	"slices"

	m "github.com/mimescope/mimescope/app/markup"
	"github.com/mimescope/mimescope/engine"
	"github.com/mimescope/mimescope/engine/model"
	"github.com/mimescope/mimescope/engine/paste"
	"github.com/mimescope/mimescope/internal/link"
	"github.com/mimescope/mimescope/internal/phrase"
)

// Query is what the reader has put into the search, and what the page holds.
type Query struct {
	// Text is read as the playground's box reads it, in the given Form or else in the one that it has.
	Text string     `json:"text"`
	Form paste.Form `json:"form"`
	// AsBytes takes Text for bytes even if it is a type or an extension.
	AsBytes bool `json:"asBytes"`
	// File names a dropped file, which takes the place of Text. Start is its first bytes, and Size its length.
	File  string `json:"file"`
	Start []byte `json:"start"`
	Size  int64  `json:"size"`
	// Settings are the fragments of the cases in which the page's signatures are tried.
	Settings []string `json:"settings"`
	// Root is the address of the site's root.
	Root string `json:"root"`
}

// Answer is the reply to a query.
type Answer struct {
	// HTML says how the query was read, and which type each of the page's profiles gives the bytes.
	HTML    string  `json:"html"`
	Matches []Match `json:"matches"`
	// Unread says that the query cannot be read, for a reason that HTML gives.
	Unread bool `json:"unread"`
	// Named says that the query was taken for a type or an extension, and not for bytes.
	Named bool `json:"named"`
}

// Ask answers a query.
func Ask(q Query) Answer {
	if !q.AsBytes && q.Form == paste.Auto {
		if told := named(q.Text, q.Root); told != nil {
			return Answer{HTML: m.HTML(told), Matches: []Match{}, Named: true}
		}
	}
	body, told, ok := q.read()
	if !ok {
		return Answer{HTML: m.HTML(told), Matches: []Match{}, Unread: true}
	}
	var settings []model.Case
	for _, fragment := range q.Settings {
		if l, err := link.Parse(fragment); err == nil {
			settings = append(settings, l.Case.WithDefaults())
		}
	}
	return Answer{HTML: m.HTML(m.Group(told, types(body, settings, q.Root))), Matches: Find(body, settings)}
}

// read gives the query's bytes, and says how it came by them or why there are none.
func (q Query) read() (body link.Link, told *m.Node, ok bool) {
	if q.File != "" {
		body.Case = model.Case{Body: q.Start, Size: q.Size}.Cut(link.MaxBody)
		return body, m.P("", "The file "+q.File+" has "+phrase.Count(q.Size, "byte")+"."), true
	}
	reading, err := paste.Read(q.Text, q.Form)
	others := m.Map(reading.Others, func(form paste.Form) *m.Node {
		return m.Group(m.Text(" "), m.El("button", "link", m.Text("Read as "+form.Label())).Attr("type", "button").Attr("data-form", string(form)))
	})
	if err != nil {
		return body, m.El("p", "", m.Span("fault", "This cannot be read: "+err.Error()+"."), others), false
	}
	at := slices.IndexFunc(reading.Entries, func(e paste.Entry) bool { return e.Err == nil && !e.Case.BodyMissing })
	if at < 0 {
		return body, m.El("p", "", m.Span("fault", "This holds no body, so there are no bytes to search for."), others), false
	}
	entry := reading.Entries[at]
	body = link.Link{Case: model.Case{Body: entry.Case.Body, Size: entry.Case.Size}.Cut(link.MaxBody), AsText: reading.Form == paste.Text}
	sentence := "Read as " + reading.Form.Label() + ": " + phrase.Count(entry.Case.TrueSize(), "byte") + "."
	if entry.HasHeaders {
		sentence += " The search takes the first body, and leaves the headers out."
	}
	return body, m.El("p", "", m.Text(sentence), others), true
}

// types lists what the settings' profiles make of the bytes when nothing else tells them the type.
func types(body link.Link, settings []model.Case, root string) *m.Node {
	var list linkList
	for _, profile := range engine.Profiles() {
		body.Case.Profile = profile.ID
		result, err := engine.Sniff(body.Case)
		if err != nil || !slices.ContainsFunc(settings, func(c model.Case) bool { return c.Profile == profile.ID }) {
			continue
		}
		list.add(cmp.Or(result.Type, "no type"), m.Plain("a", profile.Name).Attr("href", root+"#"+body.Fragment()).
			Attr("data-profile", string(profile.ID)).Attr("data-type", result.Type))
	}
	return m.Group(m.Plain("h2", "Sent with no Content-Type and opened as a page, these bytes become"), list.node())
}
