package library

import (
	"bytes"
	"cmp"
	"encoding/hex"
	"encoding/json"
	"errors"
	"reflect"
	"slices"
	"strings"

	"github.com/mimescope/mimescope/engine/casefile"
	"github.com/mimescope/mimescope/engine/model"
	"github.com/mimescope/mimescope/internal/lists"
	"github.com/mimescope/mimescope/internal/phrase"
)

// A record is stored as its JSON. The JSON package passes over a text several times, which for a body of 1 MiB would
// stall the page, so the body's hex is spliced in and out. Quotes in a string are escaped, so none can pass for the key.
const bodyKey = `"body_hex":"`

func encode(r casefile.Record) string {
	body := r.Case.Body
	r.Case.Body = nil
	data, _ := r.MarshalJSON() // strings and numbers cannot fail
	before, after, _ := strings.Cut(string(data), bodyKey)
	return before + bodyKey + hex.EncodeToString(body) + after
}

func decode(id, text string) Stored {
	stored := Stored{ID: id, text: text}
	if stored.Gone() {
		return stored
	}
	before, rest, _ := strings.Cut(text, bodyKey)
	digits, after, found := strings.Cut(rest, `"`)
	body, err := hex.DecodeString(digits)
	if found = found && err == nil; found {
		text = before + bodyKey + `"` + after
	}
	stored.Err = stored.Record.UnmarshalJSON([]byte(text))
	if _, broken := errors.AsType[*json.SyntaxError](stored.Err); broken {
		stored.Err = errors.New("it is cut short, or not in a form that mimescope writes")
	}
	if stored.Record.ID = id; found {
		stored.Record.Case.Body = body
	}
	return stored
}

// IsNewer reports whether an error says that a newer mimescope wrote the record. Such a record is never changed.
func IsNewer(err error) bool { return errors.Is(err, casefile.ErrNewer) }

// Title is the record's name, or else a few words about its case.
func Title(r casefile.Record) string {
	if strings.TrimSpace(r.Name) != "" {
		return r.Name
	}
	declared := "no Content-Type"
	if i := r.Case.Headers.Last(model.ContentType); i >= 0 {
		value := r.Case.Headers[i].Value
		declared = "Content-Type: " + phrase.Visible(value[:min(len(value), 60)])
	}
	return phrase.Count(r.Case.TrueSize(), "byte") + ", " + declared
}

// marked gives a record a name that tells it from the one that it came from.
func marked(r casefile.Record, mark string) casefile.Record {
	r.Name = Title(r) + " (" + mark + ")"
	return r
}

// Secrets names what saving takes out of a case, such as "Set-Cookie".
func Secrets(c model.Case) []string {
	scrubbed, names := c.Scrubbed()
	if scrubbed.Path != c.Path {
		names = append(names, "the URL")
	}
	return names
}

// SameResponse reports whether two cases would be saved alike, whatever they expect.
func SameResponse(a, b model.Case) bool {
	options := func(c model.Case) model.Case {
		c, _ = c.WithoutDefaults().Scrubbed()
		c.ID, c.Body, c.Expect = "", nil, model.Expectation{}
		return c
	}
	return bytes.Equal(a.Body, b.Body) && reflect.DeepEqual(options(a), options(b))
}

// field is a part of a record that is edited on its own.
type field struct {
	name string
	same func(a, b *casefile.Record) bool
	copy func(to, from *casefile.Record)
}

var fields = []field{
	{"name", func(a, b *casefile.Record) bool { return a.Name == b.Name }, func(to, from *casefile.Record) { to.Name = from.Name }},
	{"notes", func(a, b *casefile.Record) bool { return a.Notes == b.Notes }, func(to, from *casefile.Record) { to.Notes = from.Notes }},
	{"tags", func(a, b *casefile.Record) bool { return slices.Equal(a.Tags, b.Tags) }, func(to, from *casefile.Record) { to.Tags = from.Tags }},
	{
		"expected result",
		func(a, b *casefile.Record) bool { return reflect.DeepEqual(a.Case.Expect, b.Case.Expect) },
		func(to, from *casefile.Record) { to.Case.Expect = from.Case.Expect },
	},
	{
		"response",
		func(a, b *casefile.Record) bool { return SameResponse(a.Case, b.Case) },
		func(to, from *casefile.Record) {
			response := from.Case
			response.ID, response.Expect = cmp.Or(to.Case.ID, response.ID), to.Case.Expect
			to.Case = response
		},
	},
}

// differences names the fields in which two records differ.
func differences(a, b casefile.Record) []string {
	differing := lists.Filter(fields, func(f field) bool { return !f.same(&a, &b) })
	return lists.Map(differing, func(f field) string { return f.name })
}
