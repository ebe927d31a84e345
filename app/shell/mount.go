//go:build js && wasm

package shell

import (
	"strings"

	"github.com/maxence-charriere/go-app/v9/pkg/app"

	"github.com/mimescope/mimescope/app/markup"
)

// part is a markup.Part as a component. go-app compares its exported field, and redraws it only on a change.
type part struct {
	app.Compo
	Part markup.Part
}

// Render implements app.Composer.
func (p *part) Render() app.UI { return mount(p.Part.Render()) }

// mount turns a view's tree into go-app's.
func mount(n *markup.Node) app.UI {
	switch {
	case n == nil:
		return app.Text("")
	case n.Part != nil:
		return &part{Part: n.Part}
	case n.Tag == "":
		return app.Text(n.Text)
	}
	element := app.Elem(n.Tag)
	for _, a := range n.Attrs {
		element.Attr(a.Name, a.Value)
	}
	if len(n.Live) > 0 {
		liveNodes = append(liveNodes, n)
	}
	return element.Body(mountChildren(make([]app.UI, 0, len(n.Children)), n)...)
}

func mountChildren(mounted []app.UI, n *markup.Node) []app.UI {
	for _, child := range n.Children {
		if child.IsGroup() {
			mounted = mountChildren(mounted, child)
		} else {
			mounted = append(mounted, mount(child))
		}
	}
	return mounted
}

// liveNodes is the nodes drawn since the last change that have properties to set on the DOM.
var liveNodes []*markup.Node

func setLiveProperties() {
	for _, n := range liveNodes {
		element := byID(n.Get("id"))
		if !element.Truthy() {
			continue
		}
		for _, p := range n.Live {
			switch {
			case strings.HasPrefix(p.Name, "--"):
				element.Get("style").Call("setProperty", p.Name, p.Value)
			case p.Name == "checked":
				element.Set(p.Name, p.Value != "")
			case element.Get(p.Name).String() != p.Value: // setting an equal value would move the caret
				element.Set(p.Name, p.Value)
			}
		}
	}
	clear(liveNodes)
	liveNodes = liveNodes[:0]
}
