package web

import (
	"cmp"
	"strconv"
	"strings"

	m "github.com/mimescope/mimescope/app/markup"
	"github.com/mimescope/mimescope/app/state"
	"github.com/mimescope/mimescope/app/view"
)

const description = "See which type a browser gives a response and why, step by step and byte by byte."

// rootOf is the relative path from a folder, such as "cases/", up to the site's root.
func rootOf(folder string) string {
	return cmp.Or(strings.Repeat("../", strings.Count(folder, "/")), "./")
}

// addAppPage writes a page as the app will first draw it, so that it can be read before the wasm arrives.
func (s *Site) addAppPage(page state.Page, title string) {
	root := rootOf(string(page))
	app := state.New(page, root)
	if app.UpdateAnswers(); page == state.PageUploads {
		app.Uploads = state.NewUploads()
	}
	// go-app replaces the body's first element, so the notices come after it.
	s.addPage(string(page), title, s.appScripts(root), m.IdleHTML(view.App(app))+m.HTML(bootNotices(firstExample)))
}

// script and link load an asset into a page that lies below the given root.
func (s *Site) script(root, asset string) *m.Node {
	return m.El("script", "").Attr("src", root+s.assets[asset])
}

func (s *Site) link(root, rel, asset string) *m.Node {
	return m.El("link", "").Attr("rel", rel).Attr("href", root+s.assets[asset])
}

func (s *Site) appScripts(root string) *m.Node {
	loader := s.script(root, "js/loader.js").Attr("data-wasm", root+s.assets["app.wasm"]).Attr("data-size", strconv.Itoa(s.wasmSize))
	return m.Group(s.script(root, "wasm_exec.js"), loader)
}

// firstExample is what a page that was drawn ahead of time says without JavaScript.
const firstExample = "This is a first example. Turn on JavaScript to try your own."

func bootNotices(withoutScript string) *m.Node {
	return m.Group(
		m.Div("boot",
			m.El("p", ""),
			m.El("progress", "").Label("Loading"),
			m.El("button", "", m.Text("Reload")).Attr("type", "button"),
		).ID("boot").Attr("role", "status").Flag("hidden", true),
		m.El("noscript", "", m.El("p", "boot failed", m.Text(withoutScript))),
	)
}

// addPage writes a folder's index.html around a body that markup has written.
func (s *Site) addPage(folder, title string, scripts *m.Node, body string) {
	root := rootOf(folder)
	meta := func(name, content string) *m.Node {
		return m.El("meta", "").Attr("name", name).Attr("content", content)
	}
	head := m.El("head", "",
		m.El("meta", "").Attr("charset", "utf-8"),
		// A plain file server sends no policy, so each page carries its own.
		m.El("meta", "").Attr("http-equiv", "Content-Security-Policy").Attr("content", securityPolicy),
		meta("viewport", "width=device-width, initial-scale=1"),
		meta("color-scheme", "light dark"),
		meta("referrer", "no-referrer"),
		meta("description", description),
		m.El("title", "", m.Text(title)),
		s.link(root, "icon", "icon.svg"),
		m.El("link", "").Attr("rel", "manifest").Attr("href", root+manifestName),
		s.link(root, "stylesheet", "style.css"),
		m.Each([]string{"inter-400", "inter-600", "jetbrains-mono-400"}, func(_ int, font string) *m.Node {
			return m.El("link", "").Attr("rel", "preload").Attr("as", "font").Attr("crossorigin", "anonymous").
				Attr("href", root+s.assets["fonts/"+font+".woff2"])
		}),
		scripts,
		m.If(folder != string(state.PageEmbed), s.offlineScript(root)), // the compact view is a guest, and keeps nothing
	)
	s.add(folder+"index.html", []byte(`<!doctype html><html lang="en" data-root="`+root+`">`+m.HTML(head)+"<body>"+body+"</body></html>\n"))
}
