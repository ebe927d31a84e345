package view

import (
	m "github.com/mimescope/mimescope/app/markup"
	"github.com/mimescope/mimescope/engine"
	"github.com/mimescope/mimescope/engine/model"
	"github.com/mimescope/mimescope/internal/pick"
)

// MenuKey is a key press on a closed menu whose choices are too weighty to be made in passing.
const MenuKey m.Action = "menu-key"

// deliberate makes the keys that would change a closed menu open it instead, so that nothing is chosen until Enter.
func deliberate(menu *m.Node) *m.Node { return menu.On("keydown", MenuKey) }

// menu is a popover, which the browser itself opens, and closes on Escape or a click elsewhere.
func menu(id string, children ...*m.Node) *m.Node {
	return m.Div("menu", children...).ID(id).Attr("popover", "auto")
}

func menuButton(menuID, label string) *m.Node {
	return button("opens-menu", label, "").Attr("popovertarget", menuID)
}

// menuItem closes its menu as it acts. Its second line says what it is for.
func menuItem(menuID, label, use string, action m.Action) *m.Node {
	return closesMenu(menuID, button("two-lines", label, action).Add(m.Span("hint", use)))
}

func closesMenu(menuID string, item *m.Node) *m.Node {
	return item.Attr("popovertarget", menuID).Attr("popovertargetaction", "hide")
}

func menuGroup(title string, items ...*m.Node) *m.Node {
	return m.Div("menu-group", m.P("menu-title", title).Aria("hidden", true)).Add(items...).Role("group").Label(title)
}

// choiceGroup is a titled part of a menu.
func choiceGroup(title string) *m.Node { return m.El("optgroup", "").Attr("label", title) }

func contextMenu(chosen model.Context) *m.Node {
	content, code, retired := choiceGroup("Pages and resources"), choiceGroup("JavaScript"), choiceGroup("No longer in browsers")
	for _, context := range model.Contexts() {
		group := content
		if context.Retired() {
			group = retired
		} else if context.RunsScript() {
			group = code
		}
		group.Add(optionOf(choice{string(context), capitalized(context.Noun())}))
	}
	return selectOf("context", string(chosen), nil, SetContext).Add(content, code, retired)
}

func profileMenu(chosen model.ProfileID) *m.Node { return profileSelect("profile", chosen, SetProfile) }

func profileSelect(id string, chosen model.ProfileID, action m.Action) *m.Node {
	current, others := choiceGroup(currentRules), choiceGroup(otherRules)
	for _, profile := range engine.Profiles() {
		pick.If(isCurrent(profile), current, others).Add(optionOf(choice{string(profile.ID), profileLabel(profile.ID)}))
	}
	return selectOf(id, string(chosen), nil, action).Add(current, others)
}
