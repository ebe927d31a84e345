// Package staticsite reads a folder as a static web server would send it.
package staticsite

import (
	"errors"
	"fmt"
	"path"
	"strings"

	"github.com/mimescope/mimescope/internal/filetype"
	"github.com/mimescope/mimescope/internal/mediatype"
)

// Types gives a file's Content-Type by its extension.
type Types struct {
	filetype.Table
	// File names the table, unless it is the built-in one.
	File string
}

func newTypes(fallback string) Types {
	return Types{Table: filetype.Table{Types: map[string]string{}, Fallback: fallback}}
}

// unknownType is the default_type of the configuration that nginx ships with, and what most static hosts send.
const unknownType = "application/octet-stream"

// ParseTypes reads a mime.types file in nginx's form, or in that of Apache and /etc/mime.types. As in both servers,
// the last row for an extension wins. Apache sends no Content-Type where no row fits.
func ParseTypes(text string) (Types, error) {
	types := newTypes("")
	separate := strings.NewReplacer(";", " ; ", "{", " { ", "}", " } ")
	essence, isNginx, inBlock := "", false, false
	for number, line := range strings.Split(text, "\n") {
		line, _, _ = strings.Cut(line, "#")
		if !inBlock {
			essence = ""
		}
		for _, word := range splitWords(line, separate) {
			switch {
			case word == "types" && essence == "":
				isNginx = true
			case word == "{" && isNginx, word == "}" && isNginx, word == ";":
				essence, inBlock = "", word == "{" || inBlock && word == ";"
			case essence != "":
				types.Types["."+strings.ToLower(strings.TrimPrefix(word, "."))] = essence
			case !isType(word):
				return Types{}, fmt.Errorf("line %d: %.40q is not a MIME type; a row is a type and then its extensions, as in: text/css css", number+1, word)
			default:
				essence = word
			}
		}
	}
	if len(types.Types) == 0 {
		return Types{}, errors.New("it gives no extension a type; a row is a type and then its extensions, as in: text/css css")
	}
	if isNginx {
		types.Fallback = unknownType
	}
	return types, nil
}

// splitWords keeps a quoted word whole, as nginx does with "text/html; charset=utf-8".
func splitWords(line string, separate *strings.Replacer) (words []string) {
	for i, piece := range strings.Split(strings.ReplaceAll(line, "'", `"`), `"`) {
		if i%2 == 1 {
			words = append(words, piece)
		} else {
			words = append(words, strings.Fields(separate.Replace(piece))...)
		}
	}
	return words
}

func isType(word string) bool {
	_, err := mediatype.Parse(word)
	return err == nil
}

// For gives the Content-Type for a file's path, and whether the table has its extension.
func (t Types) For(name string) (contentType string, known bool) {
	return t.TypeOf(strings.ToLower(path.Base(name)))
}
