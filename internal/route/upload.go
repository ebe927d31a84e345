package route

import (
	"cmp"
	"slices"

	"github.com/mimescope/mimescope/engine/model"
	"github.com/mimescope/mimescope/internal/filetype"
	"github.com/mimescope/mimescope/internal/hexbytes"
	"github.com/mimescope/mimescope/internal/lists"
	"github.com/mimescope/mimescope/internal/mediatype"
)

// Upload is the three things that an uploader chooses.
type Upload struct {
	Name string `json:"name"`
	// Type is the Content-Type of the file's part of the form. Empty means that it has none.
	Type string         `json:"type"`
	Body hexbytes.Bytes `json:"body_hex"`
}

// attempt is an upload whose body is still open, and stands for all the bodies that pass for one type.
type attempt struct {
	name, declared string
	// passesFor is "" where nothing looks at the bytes.
	passesFor string
}

// passage is what a route makes of an attempt that passes its checks.
type passage struct {
	attempt
	// found is the type that the check found, or "".
	found  string
	stored string
	// response has no body.
	response model.Case
}

const (
	folder = "/uploads/"
	// baseName starts the name of every example, and madeName that of a file which the route names.
	baseName, madeName = "example", "7f3a9c"
)

// receive takes an attempt through the route, unless a check refuses it.
func (r Route) receive(a attempt) (passage, bool) {
	p := passage{attempt: a}
	for _, check := range r.Checks {
		found, passes := r.check(check, a)
		if !passes {
			return p, false
		}
		p.found = cmp.Or(p.found, found)
	}
	switch r.StoredName {
	case NameKept:
		p.stored = a.name
	case NameChecked:
		p.stored = madeName + r.Table.usualExtension(p.found)
	case NameNone:
		p.stored = madeName
	}
	var contentType string
	switch r.ServedType {
	case ServeExtension:
		contentType = r.Table.typeOf(p.stored)
	case ServeDeclared:
		contentType = a.declared
	case ServeChecked:
		contentType = p.found
	case ServeFixed:
		contentType = r.Type
	}
	p.response = model.Case{
		Headers: r.headers(contentType, contentType != "" || r.ServedType == ServeFixed),
		Path:    folder + p.stored, ServerPicks: r.ServedType == ServeGo, Untrusted: true,
	}
	return p, true
}

// check gives the type that one check finds, and whether it lets the attempt pass.
func (r Route) check(check Check, a attempt) (found string, passes bool) {
	switch check {
	case CheckBytes:
		found = a.passesFor
	case CheckExtension:
		found = r.allowedByExtension(filetype.ExtensionOf(a.name))
	case CheckDeclared:
		found = mediatype.ScanHead(a.declared).Essence
	case CheckPrefix:
		found = mediatype.ScanHead(a.declared).Essence
		// A route that uses the type which it found must have parsed it.
		return found, r.hasPrefix(a.declared) && (found != "" || r.Checks[0] != CheckPrefix || !r.usesFound())
	}
	return found, r.allows(found)
}

func (r Route) usesFound() bool { return r.StoredName == NameChecked || r.ServedType == ServeChecked }

func (r Route) allowedByExtension(extension string) string {
	return lists.First(r.Allow, func(essence string) bool { return slices.Contains(r.Table.extensionsOf(essence), extension) })
}
