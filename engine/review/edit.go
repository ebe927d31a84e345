package review

import (
	"slices"
	"strings"

	"github.com/mimescope/mimescope/engine/internal/content"
	"github.com/mimescope/mimescope/engine/internal/facts"
	"github.com/mimescope/mimescope/engine/model"
	"github.com/mimescope/mimescope/engine/recipe"
	"github.com/mimescope/mimescope/internal/ascii"
	"github.com/mimescope/mimescope/internal/lists"
	"github.com/mimescope/mimescope/internal/mediatype"
	"github.com/mimescope/mimescope/internal/phrase"
	"github.com/mimescope/mimescope/internal/pick"
)

// edit is a change of one header, with how a fix's label tells of it.
type edit struct {
	recipe.Change
	verb  verb
	words string
}

// verb is how a label leads into an edit's words.
type verb int

const (
	does  verb = iota // the words are a whole clause
	sends             // a type
	adds
)

var (
	noSniff = edit{recipe.Change{Name: model.ContentTypeOptions, Value: "nosniff", Only: true}, adds, "nosniff"}
	// sandbox is a policy of its own, as every policy applies and the others may matter.
	sandbox      = edit{recipe.Change{Name: facts.PolicyHeader, Value: "sandbox"}, adds, "a CSP sandbox"}
	gzipEncoding = edit{recipe.Change{Name: model.ContentEncoding, Value: "gzip", Only: true}, adds, "Content-Encoding: gzip"}
)

// setting makes a value the only one of its header. The clause says what that does.
func setting(name, value, clause string) edit {
	return edit{recipe.Change{Name: name, Value: value, Only: true}, does, clause}
}

// sending makes a type the only one, with a charset unless that is "".
func sending(f *facts.Facts, essence, charset string) edit {
	e := setting(model.ContentType, essence+pick.If(charset == "", "", "; charset="+charset), essence)
	switch e.verb = sends; {
	case essence == content.WasmType && f.Declared == essence:
		e.words += " with no parameters"
	case !isOnlyType(f, essence):
	case f.Case.Headers[f.Case.Headers.First(model.ContentType)].Trimmed() == essence:
		e.verb, e.words = adds, "charset="+charset
	default:
		e.words = e.Value
	}
	return e
}

// isOnlyType reports whether the essence is sent, and no other.
func isOnlyType(f *facts.Facts, essence string) bool {
	first := f.Case.Headers.First(model.ContentType)
	if first < 0 || f.DeclaresSeveral() {
		return false
	}
	sent := f.Case.Headers[first]
	if essence == content.WasmType { // which allows no parameters
		return ascii.EqualFold(sent.Trimmed(), essence)
	}
	parsed, err := mediatype.Parse(sent.Value)
	return err == nil && parsed.Essence == essence
}

// declare is the edit that makes the essence the only type, or none if it is that already.
func declare(f *facts.Facts, essence string) []edit {
	if isOnlyType(f, essence) {
		return nil
	}
	charset := ""
	if first := f.Case.Headers.First(model.ContentType); first >= 0 {
		parsed, _ := mediatype.Parse(f.Case.Headers[first].Value)
		charset, _ = parsed.Param("charset")
	}
	isText := strings.HasPrefix(essence, "text/")
	if isText && facts.IsForReading(essence) {
		charset = f.AsText(essence).CharsetInPlaceOf(charset)
	}
	isName := strings.Trim(ascii.Lower(charset), "abcdefghijklmnopqrstuvwxyz0123456789-_.") == ""
	return []edit{sending(f, essence, pick.If(isText && isName, charset, ""))}
}

// retype is the edit to the purpose's type, if that is known, may help, and is not sent already.
func retype(f *facts.Facts) []edit {
	if f.Purpose.Type == "" || f.Obstacle() != "" {
		return nil
	}
	return declare(f, f.Purpose.Type)
}

// joined is several lists as one, with only the first edit of each header.
func joined(each ...[]edit) []edit {
	var all []edit
	for _, e := range slices.Concat(each...) {
		if !slices.ContainsFunc(all, func(earlier edit) bool { return earlier.Name == e.Name && earlier.Only == e.Only }) {
			all = append(all, e)
		}
	}
	return all
}

func changesIn(edits []edit) []recipe.Change {
	return lists.Map(edits, func(e edit) recipe.Change { return e.Change })
}

func edited(c model.Case, edits ...edit) model.Case { return Fix{Changes: changesIn(edits)}.Apply(c) }

// label names edits in plain words, for a button.
func label(f *facts.Facts, edits []edit) string {
	words := map[verb][]string{}
	for _, e := range edits {
		if e != noSniff || !f.HasNoSniff() || len(edits) == 1 {
			words[e.verb] = append(words[e.verb], e.words)
		}
	}
	clauses, added := words[does], phrase.List(words[adds], "and")
	switch only := pick.If(f.DeclaresSeveral(), " as the only type", ""); {
	case words[sends] != nil && added != "":
		clauses = slices.Insert(clauses, 0, "send "+words[sends][0]+only+pick.If(only == "", " with ", ", with ")+added)
	case words[sends] != nil:
		clauses = slices.Insert(clauses, 0, "send "+words[sends][0]+pick.If(clauses == nil, only, ""))
	case added != "":
		clauses = slices.Insert(clauses, 0, "add "+added)
	}
	text := strings.Join(clauses, ", and ")
	return strings.ToUpper(text[:1]) + text[1:]
}
