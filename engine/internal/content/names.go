package content

import (
	"cmp"

	"github.com/mimescope/mimescope/engine/model"
	"github.com/mimescope/mimescope/internal/filetype"
)

// SourceExtensions name files that a build step must turn into JavaScript or CSS.
const SourceExtensions = ".ts .tsx .mts .jsx .vue .svelte .coffee .scss .sass .less .styl"

// DataExtensions name files that only a program reads, under any Content-Type.
const DataExtensions = ".map .webmanifest .m3u8 .mpd .m4s .glb .gltf"

// ProgramExtensions name a program on the server, and so say nothing of its response.
const ProgramExtensions = ".php .asp .aspx .ashx .jsp .cgi .do .action .cfm"

// browsersNames has the types that browsers need, where the table of extensions gives another.
var browsersNames = map[string]string{".cjs": JavaScript, ".ico": "image/x-icon"}

// FormatOfExtension is the format that an extension names, or nil.
func FormatOfExtension(extension string) *Format {
	essence := cmp.Or(browsersNames[extension], filetype.ByExtension(extension))
	switch {
	case extension == ".mjs":
		return UsualFormat(model.ContextModule)
	case essence == PlainText && extension != ".txt", essence == JSONType && extension != ".json", essence == XMLType && extension != ".xml":
		return nil // logs, source maps, schemas and the like are for programs, not for a browser's window
	}
	return cmp.Or(rowOf(formats, essence), SavedFormat(essence))
}
