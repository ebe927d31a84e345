// Package markup is the tree that views return. The page mounts it with go-app; everything written ahead of time
// goes through HTML in this package, because go-app's own writer does not escape attribute values.
package markup

import (
	"strconv"
	"strings"

	"github.com/mimescope/mimescope/internal/pick"
)

// Node is an element, a text, a Part, or a group of nodes with no element of its own. A nil Node shows nothing but
// keeps its place, so that the siblings after it keep their DOM nodes, and with them the focus.
type Node struct {
	Tag      string
	Text     string
	Attrs    []Attr
	Children []*Node
	Part     Part
	// Live is what must be set on the DOM node itself. A node that has it needs an id.
	Live []Property
}

// Attr is an attribute. A Flag is one of HTML's boolean attributes, which has no value.
type Attr struct {
	Name, Value string
	Flag        bool
}

// Property is a control's value or checked state, or a CSS variable. go-app trims values, which would lose the
// leading whitespace that decides sniffing, and the site's policy forbids style attributes.
type Property struct{ Name, Value string }

// Part is a piece of a view that is drawn again only when its fields change. Whatever they point to must not be
// changed in place.
type Part interface{ Render() *Node }

// Action names what the page does on an event. Views only name actions; the shell carries them out.
type Action string

// El makes an element with the given classes.
func El(tag, class string, children ...*Node) *Node {
	return (&Node{Tag: tag, Children: children}).Class(class)
}

// Div makes a div.
func Div(class string, children ...*Node) *Node { return El("div", class, children...) }

// Span makes a span that holds a text.
func Span(class, text string) *Node { return El("span", class, Text(text)) }

// P makes a paragraph that holds a text.
func P(class, text string) *Node { return El("p", class, Text(text)) }

// Prose makes a paragraph that holds a Sentence.
func Prose(class, sentence string) *Node { return El("p", class, Sentence(sentence)) }

// Plain makes an element that has no class, and holds a text.
func Plain(tag, text string) *Node { return El(tag, "", Text(text)) }

// Text makes a text, which is never read as markup.
func Text(text string) *Node { return &Node{Text: text} }

// Group stands for its children.
func Group(children ...*Node) *Node { return &Node{Children: children} }

// Memo wraps a Part.
func Memo(part Part) *Node { return &Node{Part: part} }

// If is the node when the condition holds, and otherwise nothing.
func If(condition bool, node *Node) *Node { return pick.If(condition, node, nil) }

// Each groups one node for each item.
func Each[T any](items []T, render func(i int, item T) *Node) *Node {
	group := &Node{Children: make([]*Node, len(items))}
	for i, item := range items {
		group.Children[i] = render(i, item)
	}
	return group
}

// Map is Each for nodes that do not depend on their place.
func Map[T any](items []T, render func(item T) *Node) *Node {
	return Each(items, func(_ int, item T) *Node { return render(item) })
}

// Sentence shows one of the engine's sentences, in which backticks enclose code.
func Sentence(text string) *Node {
	return Each(strings.Split(text, "`"), func(i int, piece string) *Node {
		if i%2 == 1 {
			return Plain("code", piece)
		}
		return Text(piece)
	})
}

// Add appends children.
func (n *Node) Add(children ...*Node) *Node {
	n.Children = append(n.Children, children...)
	return n
}

// Attr sets an attribute, unless the value is empty.
func (n *Node) Attr(name, value string) *Node {
	if value != "" {
		n.Attrs = append(n.Attrs, Attr{Name: name, Value: value})
	}
	return n
}

// Flag sets a boolean attribute, such as disabled, when on is true.
func (n *Node) Flag(name string, on bool) *Node {
	if on {
		n.Attrs = append(n.Attrs, Attr{Name: name, Value: "true", Flag: true})
	}
	return n
}

// Get returns an attribute's value, or "".
func (n *Node) Get(name string) string {
	for _, a := range n.Attrs {
		if a.Name == name {
			return a.Value
		}
	}
	return ""
}

// Class adds classes.
func (n *Node) Class(class string) *Node {
	for i, a := range n.Attrs {
		if a.Name == "class" && class != "" {
			n.Attrs[i].Value += " " + class
			return n
		}
	}
	return n.Attr("class", class)
}

// ClassIf adds classes when the condition holds.
func (n *Node) ClassIf(condition bool, class string) *Node {
	return n.Class(pick.If(condition, class, ""))
}

// ID sets the id.
func (n *Node) ID(id string) *Node { return n.Attr("id", id) }

// TestID sets the hook by which tests find the element.
func (n *Node) TestID(id string) *Node { return n.Attr("data-testid", id) }

// Hook sets the id and the hook for tests to one name.
func (n *Node) Hook(id string) *Node { return n.ID(id).TestID(id) }

// Role sets the ARIA role.
func (n *Node) Role(role string) *Node { return n.Attr("role", role) }

// Title sets the tooltip.
func (n *Node) Title(text string) *Node { return n.Attr("title", text) }

// Label names the element for assistive technology.
func (n *Node) Label(label string) *Node { return n.Attr("aria-label", label) }

// Aria sets an ARIA state that is true or false.
func (n *Node) Aria(state string, on bool) *Node {
	return n.Attr("aria-"+state, strconv.FormatBool(on))
}

// Current marks the element as the current "page" or "step" when on is true.
func (n *Node) Current(kind string, on bool) *Node {
	return n.Attr("aria-current", pick.If(on, kind, ""))
}

// On names the action for an event on the element or inside it.
func (n *Node) On(event string, action Action) *Node { return n.Attr("data-"+event, string(action)) }

// Arg sets the argument that the element's actions get.
func (n *Node) Arg(arg string) *Node { return n.Attr("data-arg", arg) }

// Index sets a number as that argument.
func (n *Node) Index(index int) *Node { return n.Arg(strconv.Itoa(index)) }

// Value sets a control's value, exactly.
func (n *Node) Value(value string) *Node { return n.live("value", value) }

// Checked sets whether a checkbox is ticked.
func (n *Node) Checked(on bool) *Node { return n.live("checked", pick.If(on, "true", "")) }

// Var sets a CSS variable, such as "--rows". HTML leaves it out, so style sheets give it a default.
func (n *Node) Var(name, value string) *Node { return n.live(name, value) }

func (n *Node) live(name, value string) *Node {
	n.Live = append(n.Live, Property{Name: name, Value: value})
	return n
}

// EachChild visits the children in order, with those of a group in its place.
func (n *Node) EachChild(visit func(*Node)) {
	for _, child := range n.Children {
		if child != nil && child.Tag == "" && child.Children != nil {
			child.EachChild(visit)
		} else {
			visit(child)
		}
	}
}
