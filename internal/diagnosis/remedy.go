package diagnosis

import (
	"cmp"
	"slices"

	"github.com/mimescope/mimescope/engine/model"
	"github.com/mimescope/mimescope/engine/recipe"
	"github.com/mimescope/mimescope/internal/filetype"
	"github.com/mimescope/mimescope/internal/uploadpath"
)

// Remedy is the change of headers that mends the likeliest cause, with how each server makes it.
type Remedy struct {
	Changes  []recipe.Change  `json:"changes"`
	Snippets []recipe.Snippet `json:"snippets"`
}

// remedy is nil unless a header mends the cause, and its value is known.
func (e evidence) remedy(cause *Cause) *Remedy {
	send := func(scope recipe.Scope, changes ...recipe.Change) *Remedy {
		return &Remedy{changes, recipe.For(changes, scope, e.Case)}
	}
	typed := func(value string) recipe.Change {
		return recipe.Change{Name: model.ContentType, Value: value, Only: true}
	}
	nosniff := recipe.Change{Name: model.ContentTypeOptions, Value: "nosniff", Only: true}
	switch cause {
	case nosniffUnset:
		return send(recipe.Scope{Match: recipe.WholeSite}, nosniff)
	case activeUpload:
		return send(recipe.Scope{Match: recipe.Uploads, Text: uploadpath.Folder(e.Path)}, nosniff, recipe.Change{Name: "Content-Security-Policy", Value: "sandbox"})
	case sourceToRead: // not by extension, as a site's .ts files may be video too
		return send(recipe.Scope{Match: recipe.OneFile}, typed("text/plain; charset=utf-8"))
	case iisMapping:
		if e.extension != "" && !isProgram(e) {
			return send(recipe.Scope{Match: recipe.Extension, Text: e.extension}, typed(cmp.Or(filetype.ByExtension(e.extension), "application/octet-stream")))
		}
	case wrongLabel, notInTable, neverLabelled, registry, storedType:
		extensions := filetype.Extensions(e.wanted)
		if e.Path == "" && isLoaded(e) && len(extensions) > 0 {
			return send(recipe.Scope{Match: recipe.Extension, Text: extensions[0]}, typed(e.wanted))
		} else if slices.Contains(extensions, e.extension) && !e.Untrusted {
			return send(recipe.Scope{Match: recipe.Extension, Text: e.extension}, typed(e.wanted))
		}
	}
	return nil
}
