// Package route answers whether anything that a user uploads to an application can run script. The uploader chooses a
// file's name, its declared type and its bytes; a Route is what the application does with them.
//
// In every sentence, text between backticks is code.
package route

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/mimescope/mimescope/engine/model"
	"github.com/mimescope/mimescope/internal/ascii"
	"github.com/mimescope/mimescope/internal/filetype"
	"github.com/mimescope/mimescope/internal/lists"
	"github.com/mimescope/mimescope/internal/mediatype"
	"github.com/mimescope/mimescope/internal/phrase"
	"github.com/mimescope/mimescope/internal/servable"
)

// Check is a test that an upload must pass.
type Check string

// The checks.
const (
	CheckBytes     Check = "bytes"           // the body has the signature of an allowed type
	CheckDeclared  Check = "declared"        // the declared type parses to an allowed type
	CheckExtension Check = "extension"       // the name's last extension is of an allowed type
	CheckPrefix    Check = "declared-prefix" // the declared type starts as an allowed one does, up to the slash
)

// Checks lists the checks. Where a route has several, the type that "the check" found is that of the first.
func Checks() []Check { return []Check{CheckBytes, CheckDeclared, CheckExtension, CheckPrefix} }

// Naming is how the stored file gets its name.
type Naming string

// The ways to name a file.
const (
	NameKept    Naming = "kept"    // the uploader's name, or at least its extension
	NameChecked Naming = "checked" // the extension of the type that the check found
	NameNone    Naming = "none"    // no extension
)

// Namings lists the ways to name a file, the default first.
func Namings() []Naming { return []Naming{NameKept, NameChecked, NameNone} }

// Serving is where the response's Content-Type comes from.
type Serving string

// The sources of a Content-Type.
const (
	ServeExtension Serving = "extension" // the stored name's extension
	ServeDeclared  Serving = "declared"  // the declared type, as the uploader wrote it
	ServeChecked   Serving = "checked"   // the type that the check found
	ServeGo        Serving = "go"        // Go's net/http sniffs the body
	ServeNone      Serving = "none"      // no Content-Type
	ServeFixed     Serving = "fixed"     // Route.Type
)

// Servings lists the sources of a Content-Type, the default first.
func Servings() []Serving {
	return []Serving{ServeExtension, ServeDeclared, ServeChecked, ServeGo, ServeNone, ServeFixed}
}

// Route is how an application checks, names and serves an upload. The zero value is meant for the usual pictures,
// checks nothing, and serves the uploader's file name by its extension.
type Route struct {
	// Allow is the types that it is meant to accept. An extension stands for its type.
	Allow      []string
	Checks     []Check
	StoredName Naming
	ServedType Serving
	// Type is the Content-Type of every response, with ServeFixed.
	Type    string
	NoSniff bool
	// Headers are further headers of every response.
	Headers model.Headers
	// Table gives the types of extensions. Nil is mime-db's.
	Table *Table
}

// MaxAllowed is the most types that a route may be meant for.
const MaxAllowed = 64

const octetStream = "application/octet-stream"

func usualPictures() []string { return []string{"image/png", "image/jpeg", "image/gif", "image/webp"} }

// SplitList reads the items of a list that has commas or whitespace between them.
func SplitList(text string) []string { return strings.Fields(strings.ReplaceAll(text, ",", " ")) }

// Settled returns the route with its defaults filled in and one spelling for each part, or says what has no meaning.
func (r Route) Settled() (Route, error) {
	var err error
	if r.Allow, err = allowedTypes(r.Allow); err != nil {
		return r, err
	}
	for _, check := range r.Checks {
		err = cmp.Or(err, oneOf("check", check, Checks()))
	}
	r.Checks = slices.DeleteFunc(Checks(), func(c Check) bool { return !r.Has(c) })
	r.StoredName, r.ServedType = cmp.Or(r.StoredName, NameKept), cmp.Or(r.ServedType, ServeExtension)
	err = cmp.Or(err, oneOf("stored name", r.StoredName, Namings()), oneOf("served type", r.ServedType, Servings()))
	switch {
	case err != nil:
		return r, err
	case len(r.Checks) == 0 && r.StoredName == NameChecked:
		return r, errors.New("the stored name comes from the check, but nothing is checked: choose a check")
	case len(r.Checks) == 0 && r.ServedType == ServeChecked:
		return r, errors.New("the served type comes from the check, but nothing is checked: choose a check")
	case r.Headers.Has(model.ContentType):
		return r, errors.New("Content-Type is among the further headers: give it as the fixed type")
	case r.ServedType != ServeFixed:
		r.Type = ""
	}
	return r, servable.Check(model.Case{Headers: r.headers(r.Type, true)})
}

func allowedTypes(given []string) ([]string, error) {
	var types []string
	for _, item := range given {
		essence := mediatype.ScanHead(item).Essence
		if !strings.Contains(item, "/") {
			essence = filetype.ByExtension("." + strings.TrimLeft(item, "*."))
		}
		switch {
		case essence == "":
			return nil, fmt.Errorf("%.40q is neither a type such as image/png nor a known extension", item)
		case strings.HasSuffix(essence, "/*"):
			return nil, fmt.Errorf("%.40q is no single type: list those that are meant. If the application accepts any "+
				"type that starts like that, also choose the check on the start of the declared type (%s)", item, CheckPrefix)
		case len(types) == MaxAllowed:
			return nil, fmt.Errorf("more than %d types are allowed, which is the limit", MaxAllowed)
		case !slices.Contains(types, essence):
			types = append(types, essence)
		}
	}
	if types == nil {
		return usualPictures(), nil
	}
	return types, nil
}

func oneOf[T ~string](what string, value T, known []T) error {
	if slices.Contains(known, value) {
		return nil
	}
	return fmt.Errorf("unknown %s %.40q: use %s", what, string(value), phrase.List(lists.Strings(known), "or"))
}

// Has reports whether the route makes a check.
func (r Route) Has(check Check) bool { return slices.Contains(r.Checks, check) }

func (r Route) allows(essence string) bool { return slices.Contains(r.Allow, essence) }

// Prefixes lists what the allowed types start with, such as "image/".
func (r Route) Prefixes() []string {
	var all []string
	for _, essence := range r.Allow {
		all = lists.AppendNew(all, prefixOf(essence))
	}
	return all
}

func prefixOf(mimeType string) string { return mimeType[:strings.IndexByte(mimeType, '/')+1] }

func (r Route) hasPrefix(declared string) bool {
	return slices.ContainsFunc(r.Prefixes(), func(prefix string) bool { return strings.HasPrefix(ascii.Lower(declared), prefix) })
}

// headers is those of a response, with the Content-Type if one is sent.
func (r Route) headers(contentType string, sent bool) model.Headers {
	var all model.Headers
	if sent {
		all = append(all, model.Header{Name: model.ContentType, Value: contentType})
	}
	if r.NoSniff {
		all = append(all, model.Header{Name: model.ContentTypeOptions, Value: "nosniff"})
	}
	return append(all, r.Headers...)
}

// codes lists values as code, and only counts those past the first few.
func codes(values []string, conjunction string) string {
	const most = 6
	words := lists.Map(values[:min(len(values), most)], phrase.Code)
	if len(values) > most {
		words = append(words, phrase.Count(len(values)-most, "other"))
	}
	return phrase.List(words, conjunction)
}
