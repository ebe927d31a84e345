package filetype

import (
	"path"

	"github.com/mimescope/mimescope/internal/ascii"
)

// Table is a server's own table of types.
type Table struct {
	// Types has the Content-Type of each extension, which is in lower case and has its dot.
	Types map[string]string
	// Fallback is sent where no extension is known. Without one the server is taken for Apache, which then sends no
	// Content-Type, and which goes by an earlier extension where it does not know the last: page.html.bak is a page.
	Fallback string
}

// TypeOf gives the Content-Type for a file's name, and whether the table has its extension.
func (t Table) TypeOf(name string) (contentType string, known bool) {
	for extension := ExtensionOf(name); extension != ""; extension = ExtensionOf(name) {
		if contentType, known = t.Types[extension]; known {
			return contentType, true
		}
		if name = name[:len(name)-len(extension)]; t.Fallback != "" {
			break
		}
	}
	return t.Fallback, false
}

// ExtensionOf is the last dot of a file's name or path and what follows it, in lower case, or "" if the name has no dot.
func ExtensionOf(name string) string { return ascii.Lower(path.Ext(name)) }
