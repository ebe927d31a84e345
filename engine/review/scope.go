package review

import (
	"slices"
	"strings"

	"github.com/mimescope/mimescope/engine/internal/content"
	"github.com/mimescope/mimescope/engine/model"
	"github.com/mimescope/mimescope/engine/recipe"
	"github.com/mimescope/mimescope/internal/ascii"
	"github.com/mimescope/mimescope/internal/filetype"
	"github.com/mimescope/mimescope/internal/mediatype"
	"github.com/mimescope/mimescope/internal/uploadpath"
)

// scopeOf widens a fix from one response to its cause: every upload, the whole site, or the type of an extension. The
// path has no query, and isUpload says that a user wrote the body.
func scopeOf(changes []recipe.Change, path string, isUpload bool) recipe.Scope {
	rest := slices.DeleteFunc(slices.Clone(changes), func(c recipe.Change) bool { return c == noSniff.Change })
	extension := filetype.ExtensionOf(path)
	if len(path) <= 1 && len(rest) == 1 {
		extension = usualExtensions[mediatype.ScanHead(rest[0].Value).Essence]
	}
	isProgram := slices.ContainsFunc(strings.Split(path, "/"), func(name string) bool { return ascii.HasWord(content.ProgramExtensions, filetype.ExtensionOf(name)) })
	switch {
	case isUpload && !slices.ContainsFunc(rest, func(c recipe.Change) bool { return !guardsUploads(c) }):
		return recipe.Scope{Match: recipe.Uploads, Text: uploadpath.Folder(path)}
	case len(rest) == 0:
		return recipe.Scope{Match: recipe.WholeSite}
	case isUpload, isProgram, extension == "":
		return recipe.Scope{Match: recipe.Route}
	case len(rest) == 1 && rest[0].Name == model.ContentType && isTypeOf(extension, mediatype.ScanHead(rest[0].Value).Essence):
		return recipe.Scope{Match: recipe.Extension, Text: extension}
	}
	return recipe.Scope{Match: recipe.OneFile}
}

// usualExtensions stand in for a path that is not known, as in a console message. These types nearly always come from files.
var usualExtensions = map[string]string{"text/javascript": ".js", "text/css": ".css", "application/wasm": ".wasm"}

// guardsUploads reports whether the guard for every upload does the work of a change.
func guardsUploads(c recipe.Change) bool {
	return c == sandbox.Change || c.Name == model.ContentType || c.Name == model.ContentDisposition && strings.HasPrefix(c.Value, "attachment")
}

func isTypeOf(extension, essence string) bool {
	f := content.FormatOfExtension(extension)
	return f != nil && f.Essence == essence || filetype.ByExtension(extension) == essence
}
