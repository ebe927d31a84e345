// Package static embeds the files that are served as they are written, and the compiled page once make has built it.
package static

import "embed"

// Files holds the folders css, js, fonts and built, the icons and the manifest.
//
//go:embed css js fonts built icon.svg icon-*.png manifest.webmanifest
var Files embed.FS
