// Package static embeds the files that are served as they are written, and the compiled page once make has built it.
package static

import "embed"

// Files holds the folders css, js, fonts and built, and the icon.
//
//go:embed css js fonts built icon.svg
var Files embed.FS
