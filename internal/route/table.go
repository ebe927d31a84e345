package route

import (
	"cmp"
	"maps"
	"slices"

	"github.com/mimescope/mimescope/internal/filetype"
	"github.com/mimescope/mimescope/internal/lists"
	"github.com/mimescope/mimescope/internal/mediatype"
	"github.com/mimescope/mimescope/internal/memo"
)

// Table is a server's own table of types. A nil Table is mime-db's, with application/octet-stream for all else.
type Table filetype.Table

// typeOf gives the Content-Type for a stored name, or "" if none is sent.
func (t *Table) typeOf(name string) string {
	if t == nil {
		return cmp.Or(filetype.ByExtension(filetype.ExtensionOf(name)), octetStream)
	}
	contentType, _ := filetype.Table(*t).TypeOf(name)
	return contentType
}

// looksPast reports whether the server goes by an earlier extension in a name that ends with this one.
func (t *Table) looksPast(extension string) bool {
	return t != nil && t.Fallback == "" && t.Types[extension] == ""
}

// oneForEachType lists an extension for each Content-Type in a server's own table.
func (t *Table) oneForEachType() []string {
	var extensions []string
	seen := map[string]bool{}
	for _, extension := range slices.Sorted(maps.Keys(t.Types)) {
		if contentType := t.Types[extension]; !seen[contentType] {
			seen[contentType], extensions = true, append(extensions, extension)
		}
	}
	return extensions
}

// extensionsOf lists the extensions that a check takes for a type, the usual one first. The check belongs to the
// application, which may know more than the server does.
func (t *Table) extensionsOf(essence string) []string {
	extensions := listed.Get(essence, func() []string { return slices.Clip(filetype.Extensions(essence)) })
	if usual := formatOf(essence).extension; usual != "" {
		extensions = lists.AppendNew([]string{usual}, extensions...)
	}
	if t != nil {
		for _, extension := range slices.Sorted(maps.Keys(t.Types)) {
			if mediatype.ScanHead(t.Types[extension]).Essence == essence {
				extensions = lists.AppendNew(extensions, extension)
			}
		}
	}
	return extensions
}

// listed keeps the rows of mime-db that were asked for, as finding one takes a pass over the table.
var listed = memo.Cache[[]string]{Most: 1024, LongestKey: 128}

// usualExtension is "" for a type that has none.
func (t *Table) usualExtension(essence string) string {
	if extensions := t.extensionsOf(essence); len(extensions) > 0 {
		return extensions[0]
	}
	return ""
}
