package entry

import (
	"cmp"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/mimescope/mimescope/engine/model"
	"github.com/mimescope/mimescope/internal/ascii"
	"github.com/mimescope/mimescope/internal/filetype"
	"github.com/mimescope/mimescope/internal/mediatype"
	"github.com/mimescope/mimescope/internal/scrub"
)

// Load is what a request tells of why it was made.
type Load struct {
	// Destination, mode and site are the values of the Sec-Fetch headers.
	Destination, mode, site string
	// ResourceType is what Chromium's developer tools call the load.
	ResourceType string
	// ByWorker says that a worker made the request.
	ByWorker bool
	// ranged says that the request asked for a part of the file.
	ranged bool
}

// LoadOf reads the headers of a request.
func LoadOf(request model.Headers) Load {
	value := func(name string) string { return ascii.Lower(ValueOf(request, name)) }
	l := Load{Destination: value("Sec-Fetch-Dest"), mode: value("Sec-Fetch-Mode"), site: value("Sec-Fetch-Site"), ranged: request.Has("Range")}
	// Browsers send no Sec-Fetch headers over plain HTTP, but these still tell.
	switch accept := value("Accept"); {
	case l.Destination != "":
	case request.Has("Service-Worker"):
		l.Destination = "serviceworker"
	case strings.HasPrefix(accept, "text/css,"):
		l.Destination = "style"
	case strings.HasPrefix(accept, "image/") && !strings.Contains(accept, "application/"):
		l.Destination = "image"
	}
	return l
}

// SetLoad sets what the response was loaded as.
func (e *Draft) SetLoad(l Load) {
	e.Case.Context = contexts[cmp.Or(l.Destination, l.ResourceType)]
	e.Case.TopLevel, e.Case.RangeRequested = l.Destination == "document", l.ranged
	e.Case.CrossOrigin = !e.Case.TopLevel && l.site == "cross-site"
	switch cors := l.mode == "cors"; {
	case l.Destination == "script" && cors:
		e.Case.Context = model.ContextModule
		if !mediatype.JavaScript.Has(EssenceOf(e.Case.Headers)) {
			e.Caveat(CaveatContextGuessed, "This is taken as a module script. A classic script with the `crossorigin` "+
				"attribute is requested in the same way, and browsers accept more types for that.")
		}
	case l.Destination == "script" && (l.ByWorker || l.ResourceType == "other"):
		e.Case.Context = model.ContextImportScripts
	case l.Destination == "style" && l.ResourceType == "script":
		e.Case.Context = model.ContextCSSModule
	case e.Case.Context == model.ContextWorker && cors:
		e.Case.Context = model.ContextModuleWorker
	}
}

// GuessLoad takes what nosniff has blocked for a script or a style sheet, which are all that it applies to.
func (e *Draft) GuessLoad() {
	byExtension := map[string]model.Context{".css": model.ContextStyle, ".mjs": model.ContextModule}
	e.Case.Context = cmp.Or(byExtension[filetype.ExtensionOf(e.Case.Path)], model.ContextScript)
	e.Caveat(CaveatContextGuessed, "The message does not say how the response was loaded, so it is taken as %s.", e.Case.Context.Noun())
}

// contexts maps a request's destination, or else its resource type, to a context. Any other is a page or frame.
var contexts = map[string]model.Context{
	"image": model.ContextImage, "font": model.ContextFont, "wasm": model.ContextWasm,
	"audio": model.ContextMedia, "video": model.ContextMedia, "media": model.ContextMedia,
	"style": model.ContextStyle, "stylesheet": model.ContextStyle,
	"track": model.ContextTrack, "texttrack": model.ContextTrack,
	"script": model.ContextScript, "json": model.ContextJSONModule,
	"audioworklet": model.ContextModule, "paintworklet": model.ContextModule,
	"worker": model.ContextWorker, "sharedworker": model.ContextWorker, "serviceworker": model.ContextServiceWorker,
}

// EssenceOf is the last Content-Type in lower case, without its parameters.
func EssenceOf(headers model.Headers) string {
	essence, _, _ := strings.Cut(ValueOf(headers, model.ContentType), ";")
	return ascii.Lower(strings.TrimSpace(essence))
}

// LocalScheme is the scheme of a URL that no server answers, or "".
func LocalScheme(address string) string {
	scheme, _, _ := strings.Cut(address, ":")
	scheme = ascii.Lower(scheme)
	if slices.Contains([]string{"data", "blob", "about", "file", "filesystem", "chrome", "resource"}, scheme) && scheme != address ||
		strings.HasSuffix(scheme, "-extension") && !strings.Contains(scheme, "/") {
		return scheme
	}
	return ""
}

// SetURL sets the name, the address and the path.
func (e *Draft) SetURL(address string) {
	if scheme := LocalScheme(address); scheme != "" {
		e.Name, e.Address, e.Case.Path = scheme+": URL", scheme+":", ""
		return
	}
	address = strings.ToValidUTF8(scrub.URL(address), "?")
	e.Name, e.Address, e.Case.Path = address, address, ""
	if before, rest, found := strings.Cut(address, "//"); found && !strings.Contains(before, "/") {
		e.Name, address = rest, strings.TrimLeftFunc(rest, func(r rune) bool { return r != '/' })
	}
	if strings.HasPrefix(address, "/") {
		e.Case.Path = address
	}
}

// Follow moves the entry to where its redirect leads.
func (e *Draft) Follow() {
	location := ValueOf(e.Case.Headers, "Location")
	from, err := url.Parse(e.Address)
	if err == nil && e.Address != "" {
		if to, err := from.Parse(location); err == nil {
			location = to.String()
		}
	}
	e.SetURL(location)
}

// ContentLength is the last Content-Length if that is a size, and else 0.
func ContentLength(headers model.Headers) (int64, bool) {
	length, err := strconv.ParseInt(ValueOf(headers, "Content-Length"), 10, 54)
	if err != nil || length < 0 {
		return 0, false
	}
	return length, true
}

// ValueOf is the trimmed value of the last header with the name, or "".
func ValueOf(headers model.Headers, name string) string {
	if at := headers.Last(name); at >= 0 {
		return headers[at].Trimmed()
	}
	return ""
}
