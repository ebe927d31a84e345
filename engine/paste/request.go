package paste

import (
	"strings"

	"github.com/mimescope/mimescope/engine/model"
)

// setRequest takes from a request what bears on its response: the path, and what it was loaded as.
func (e *Entry) setRequest(url string, headers model.Headers) {
	e.setURL(url)
	destination := model.Lower(valueOf(headers, "Sec-Fetch-Dest"))
	e.Case.Context = contextOf(destination)
	e.Case.TopLevel = destination == "document"
	e.Case.CrossOrigin = !e.Case.TopLevel && valueOf(headers, "Sec-Fetch-Site") == "cross-site"
	if destination == "script" && valueOf(headers, "Sec-Fetch-Mode") == "cors" {
		e.note("This is taken as a classic script, but a module is requested in the same way, and needs a JavaScript type.")
	}
}

func (e *Entry) setURL(url string) {
	scheme, _, _ := strings.Cut(url, ":")
	if scheme = model.Lower(scheme); scheme == "data" || scheme == "blob" {
		e.Name, e.Case.Path = scheme+": URL", ""
		return
	}
	url = strings.ToValidUTF8(model.ScrubURL(url), "?")
	e.Name, e.Case.Path = url, ""
	if before, rest, found := strings.Cut(url, "//"); found && !strings.Contains(before, "/") {
		e.Name, url = rest, strings.TrimLeftFunc(rest, func(r rune) bool { return r != '/' })
	}
	if strings.HasPrefix(url, "/") {
		e.Case.Path = url
	}
}

// follow moves the entry to where its redirect leads, if that has a whole path.
func (e *Entry) follow() {
	e.setURL(valueOf(e.Case.Headers, "Location"))
}

// contextOf maps a request's destination, or a HAR's resource type, to a context. It is unset for the default.
func contextOf(destination string) model.Context {
	switch destination {
	case "image":
		return model.ContextImage
	case "audio", "video", "media":
		return model.ContextMedia
	case "font":
		return model.ContextFont
	case "style", "stylesheet":
		return model.ContextStyle
	case "script", "worker", "sharedworker", "serviceworker":
		return model.ContextScript
	case "track", "texttrack":
		return model.ContextTrack
	case "wasm":
		return model.ContextWasm
	}
	return ""
}
