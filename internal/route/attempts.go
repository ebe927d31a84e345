package route

import (
	"cmp"
	"iter"
	"slices"

	"github.com/mimescope/mimescope/internal/filetype"
	"github.com/mimescope/mimescope/internal/lists"
)

// An uploader has endless names and types to choose from, but a route makes few responses of them. Each choice below
// has one value for each response that can follow, with those that say what they are after at the front.

// wanted has a type for each language in which script can be written, and for each under which browsers may guess.
var wanted = []string{"text/html", "image/svg+xml", "text/javascript", "application/xhtml+xml", "application/xml", "text/plain", octetStream}

// unlisted has the types that browsers treat apart, though no extension has them.
var unlisted = []string{
	"application/javascript", "text/xml", "text/xsl", "multipart/x-mixed-replace", "unknown/unknown", "application/unknown",
	"application/x-unknown-content-type",
}

// attempts yields what to try. mime-db's other types are left out: a test shows that none can do more than these.
func (r Route) attempts() iter.Seq[attempt] {
	return func(yield func(attempt) bool) {
		names, declared := r.names(), r.declaredTypes()
		for _, passesFor := range r.bodyTypes() {
			for _, name := range names {
				for _, value := range declared {
					if !yield(r.filledIn(attempt{name, value, passesFor})) {
						return
					}
				}
			}
		}
	}
}

// ordinary stands for a name or a declared type that only has to pass the checks.
const ordinary = "(ordinary)"

// filledIn makes the ordinary parts of an attempt agree with the others, as those of an honest upload would.
func (r Route) filledIn(a attempt) attempt {
	essence := cmp.Or(a.passesFor, r.allowedByExtension(filetype.ExtensionOf(a.name)), r.Allow[0])
	if a.passesFor == "" && a.name == ordinary && (r.allows(a.declared) || !r.Has(CheckExtension) && r.Table.usualExtension(a.declared) != "") {
		essence = a.declared
	}
	if a.declared == ordinary {
		a.declared = essence
	}
	if a.name == ordinary {
		a.name = baseName + r.Table.usualExtension(essence)
		if a.name == baseName && r.Has(CheckExtension) {
			a.name += cmp.Or(r.allowedExtensions()...)
		}
	}
	return a
}

func (r Route) bodyTypes() []string {
	if r.Has(CheckBytes) {
		return r.Allow
	}
	return []string{""}
}

func (r Route) allowedExtensions() []string {
	var all []string
	for _, essence := range r.Allow {
		all = lists.AppendNew(all, r.Table.extensionsOf(essence)...)
	}
	return all
}

func (r Route) names() []string {
	var endings []string
	byName := r.StoredName == NameKept && r.ServedType == ServeExtension
	// A browser that is left with no type may go by the address.
	byAddress := r.StoredName == NameKept && (r.ServedType == ServeNone || r.ServedType == ServeFixed)
	switch {
	case r.Has(CheckExtension) && (byName || byAddress || r.Checks[0] == CheckExtension && r.usesFound()):
		endings = r.allowedExtensions()
		for _, last := range slices.Clone(endings) {
			if byName && r.Table.looksPast(last) {
				for _, earlier := range r.freeExtensions() {
					endings = append(endings, earlier+last)
				}
			}
		}
	case byName:
		endings = r.freeExtensions()
	case byAddress:
		return []string{ordinary, baseName + ".html", baseName + ".js"}
	default:
		return []string{ordinary}
	}
	return lists.Map(endings, func(ending string) string { return baseName + ending })
}

// freeExtensions ends with no extension at all, which gets what every unknown one does.
func (r Route) freeExtensions() []string {
	extensions := lists.Map(wanted, r.Table.usualExtension)
	if r.Table != nil {
		extensions = append(extensions, r.Table.oneForEachType()...)
	}
	return append(extensions, "")
}

func (r Route) declaredTypes() []string {
	switch {
	case r.ServedType == ServeDeclared:
		return r.echoedTypes()
	case !r.usesFound(), r.Checks[0] == CheckBytes, r.Checks[0] == CheckExtension:
		return []string{ordinary}
	case r.Checks[0] == CheckDeclared:
		return r.Allow
	}
	types := slices.Concat(wanted, r.Allow, unlisted)
	for _, prefix := range r.Prefixes() {
		types = append(types, prefix+"x-example", prefix+"x-example+xml", prefix+"x-example+json")
	}
	return types
}

// echoedTypes has the plainest spelling of each wanted type first.
func (r Route) echoedTypes() []string {
	var types []string
	for n := range spellings("", "") {
		for _, essence := range wanted {
			types = append(types, spellings(r.Allow[0], essence)[n])
		}
	}
	return slices.Concat(types, r.Allow, []string{""})
}

// spellings writes a type alone, and behind an allowed one in each place where a header has room for it: after the
// type, and in a parameter. The checks and the browsers then read these with their own parsers.
func spellings(allowed, essence string) []string {
	return []string{essence, allowed + ", " + essence, allowed + "; x=y, " + essence}
}
