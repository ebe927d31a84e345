package library

import (
	"slices"
	"strings"

	"github.com/mimescope/mimescope/engine/casefile"
	"github.com/mimescope/mimescope/engine/model"
	"github.com/mimescope/mimescope/internal/ascii"
	"github.com/mimescope/mimescope/internal/lists"
)

// Query is a search of a library.
type Query struct{ words []string }

// ParseQuery reads what a user typed into a search box. An empty query matches every record.
func ParseQuery(text string) Query { return Query{strings.Fields(strings.ToLower(text))} }

// Terms is a record made ready for searching, so that a search of thousands allocates nothing.
type Terms struct {
	text string
	tags []string
}

// TermsOf gathers the record's name, notes, tags, path, Content-Type, Content-Disposition and expected type, and
// extra texts such as its computed type.
func TermsOf(r casefile.Record, extra ...string) Terms {
	fields := slices.Concat([]string{r.Name, r.Notes, r.Case.Path}, r.Tags, extra)
	for _, h := range r.Case.Headers {
		if h.Is(model.ContentType) || h.Is(model.ContentDisposition) {
			fields = append(fields, ascii.Latin1Text(h.Value))
		}
	}
	if r.Case.Expect.Type != nil {
		fields = append(fields, *r.Case.Expect.Type)
	}
	return Terms{text: strings.ToLower(strings.Join(fields, "\n")), tags: r.Tags}
}

// Matches reports whether every word of the query is, in any case, part of the terms. A word "tag:x" matches a
// record with exactly that tag.
func (q Query) Matches(terms Terms) bool {
	for _, word := range q.words {
		tag, isTag := strings.CutPrefix(word, "tag:")
		if isTag && slices.ContainsFunc(terms.tags, func(t string) bool { return strings.EqualFold(t, tag) }) {
			continue
		}
		if !strings.Contains(terms.text, word) {
			return false
		}
	}
	return true
}

// ParseTags splits what a user typed at commas, and drops empty and repeated tags.
func ParseTags(text string) []string {
	var tags []string
	for tag := range strings.SplitSeq(text, ",") {
		if tag = strings.TrimSpace(tag); tag != "" {
			tags = lists.AppendNew(tags, tag)
		}
	}
	return tags
}
