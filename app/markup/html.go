package markup

import (
	"slices"
	"strings"
)

// escaper serves text and double-quoted attribute values alike. A parser would turn a bare CR into a line feed.
var escaper = strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;", `"`, "&quot;", "\r", "&#13;", "\x00", "\uFFFD")

var (
	voidTags    = []string{"br", "hr", "img", "input", "link", "meta", "wbr"}
	controlTags = []string{"button", "input", "select", "textarea"}
)

// HTML writes the tree, with every text and attribute value escaped. Tags and attribute names come from our code alone.
func HTML(n *Node) string {
	var w writer
	w.node(n)
	return w.String()
}

// IdleHTML is HTML with every control disabled, for a page whose program has yet to start.
func IdleHTML(n *Node) string {
	w := writer{idle: true}
	w.node(n)
	return w.String()
}

type writer struct {
	strings.Builder
	idle bool
	// chosen is the value of the select being written.
	chosen string
}

func (w *writer) node(n *Node) {
	switch {
	case n == nil:
	case n.Part != nil:
		w.node(n.Part.Render())
	case n.Tag == "":
		w.WriteString(escaper.Replace(n.Text))
		w.children(n)
	default:
		w.element(n)
	}
}

func (w *writer) children(n *Node) {
	for _, child := range n.Children {
		w.node(child)
	}
}

func (w *writer) element(n *Node) {
	w.WriteString("<" + n.Tag)
	for _, a := range n.Attrs {
		w.attr(a)
	}
	content := ""
	for _, p := range n.Live {
		switch {
		case p.Name == "checked" && p.Value != "":
			w.attr(Attr{Name: p.Name, Flag: true})
		case p.Name != "value":
		case n.Tag == "textarea":
			content = "\n" + p.Value // a parser drops the first line feed
		case n.Tag == "select":
			w.chosen = p.Value
		default:
			w.attr(Attr{Name: p.Name, Value: p.Value})
		}
	}
	if n.Tag == "option" && w.chosen != "" && n.Get("value") == w.chosen {
		w.attr(Attr{Name: "selected", Flag: true})
	}
	if w.idle && slices.Contains(controlTags, n.Tag) && n.Get("disabled") == "" {
		w.attr(Attr{Name: "disabled", Flag: true})
	}
	w.WriteString(">" + escaper.Replace(content))
	if !slices.Contains(voidTags, n.Tag) {
		w.children(n)
		w.WriteString("</" + n.Tag + ">")
	}
	if n.Tag == "select" {
		w.chosen = ""
	}
}

func (w *writer) attr(a Attr) {
	w.WriteString(" " + a.Name)
	if !a.Flag {
		w.WriteString(`="` + escaper.Replace(a.Value) + `"`)
	}
}
