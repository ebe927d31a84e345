// Package filetype is the project's one table of file extensions and their MIME types. It is mime-db's, which Express
// and most of npm use, and which gathers those of IANA, Apache and nginx.
package filetype

import (
	_ "embed"
	"iter"
	"slices"
	"strings"

	"github.com/mimescope/mimescope/internal/ascii"
	"github.com/mimescope/mimescope/internal/memo"
)

//go:generate go run ./mimedb

// table has a line for each type: "video/mp4 .mp4 .mp4v ". An extension has a star for its dot where another type has
// the better claim to it. It is searched as it stands, so that nothing is built at start-up.
//
//go:embed table.txt
var table string

// found keeps the rows that have been asked for, as a review of a site asks for the same few at every file.
var found = memo.Cache[string]{Most: 2048, LongestKey: 32}

// ByExtension returns the type for an extension such as ".png", in any letter case, or "" if it has none.
//
// It is what a server would send, not always what a browser needs: ".ts" is a video stream, and ".cjs" application/node.
func ByExtension(extension string) string {
	if !strings.HasPrefix(extension, ".") || strings.Contains(extension, " ") {
		return ""
	}
	extension = ascii.Lower(extension)
	return found.Get(extension, func() (mimeType string) {
		if at := strings.Index(table, " "+extension+" "); at >= 0 {
			mimeType, _, _ = strings.Cut(table[strings.LastIndexByte(table[:at], '\n')+1:], " ")
		}
		return mimeType
	})
}

// Extensions returns the extensions of a type without parameters, each with its dot. The first need not be the usual one.
// Types can share one: both audio/wav and audio/x-wav have ".wav".
func Extensions(mimeType string) []string {
	_, rest, found := strings.Cut(table, "\n"+ascii.Lower(mimeType)+" ")
	if !found || strings.Contains(mimeType, " ") {
		return nil
	}
	line, _, _ := strings.Cut(rest, "\n")
	return strings.Fields(strings.ReplaceAll(line, "*", "."))
}

// All yields each extension once, with the type that [ByExtension] gives it, in the order of the types.
func All() iter.Seq2[string, string] {
	return func(yield func(extension, mimeType string) bool) {
		for line := range strings.Lines(table) {
			mimeType, extensions, _ := strings.Cut(line, " ")
			for extension := range strings.FieldsSeq(extensions) {
				if extension[0] == '.' && !yield(extension, mimeType) {
					return
				}
			}
		}
	}
}

// IsUpload reports whether a file is a body, even if it reads as a saved response, a HAR or a case file. That takes two
// of three signs: headers were given for it, a user is said to have written it, and its name suits no such record.
func IsUpload(name string, hasHeaders, byUser bool) bool {
	records := []string{"", "text/plain", "application/json", "application/zip", "application/octet-stream"}
	return hasHeaders && byUser || (hasHeaders || byUser) && !slices.Contains(records, ByExtension(ExtensionOf(name)))
}
