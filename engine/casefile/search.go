package casefile

import (
	"slices"
	"strings"

	"github.com/mimescope/mimescope/engine/model"
)

// Query is a search of a library.
type Query struct{ words []string }

// ParseQuery reads what a user typed into a search box. An empty query matches every record.
func ParseQuery(text string) Query { return Query{strings.Fields(strings.ToLower(text))} }

// Matches reports whether every word of the query is, in any case, part of the record's name, notes, tags,
// Content-Type or expected type, or of the extra texts, such as its computed type. A word "tag:x" matches only a
// record with exactly that tag.
func (q Query) Matches(r Record, extra ...string) bool {
	if len(q.words) == 0 {
		return true
	}
	fields := slices.Concat([]string{r.Name, r.Notes}, r.Tags, extra)
	for _, h := range r.Case.Headers {
		if h.Is(model.ContentType) {
			fields = append(fields, model.Latin1Text(h.Value))
		}
	}
	if r.Case.Expect.Type != nil {
		fields = append(fields, *r.Case.Expect.Type)
	}
	text := strings.ToLower(strings.Join(fields, "\n"))
	for _, word := range q.words {
		tag, isTag := strings.CutPrefix(word, "tag:")
		if isTag && slices.ContainsFunc(r.Tags, func(t string) bool { return strings.EqualFold(t, tag) }) {
			continue
		}
		if !strings.Contains(text, word) {
			return false
		}
	}
	return true
}
