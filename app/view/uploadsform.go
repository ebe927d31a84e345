package view

import (
	"cmp"
	"slices"

	m "github.com/mimescope/mimescope/app/markup"
	"github.com/mimescope/mimescope/app/state"
	"github.com/mimescope/mimescope/internal/phrase"
	"github.com/mimescope/mimescope/internal/route"
)

// The actions of a route's form. SetRouteCheck takes a route.Check.
const (
	ChoosePreset    m.Action = "route-preset"
	SetRouteAllow   m.Action = "route-allow"
	SetRouteCheck   m.Action = "route-check"
	SetRouteName    m.Action = "route-name"
	SetRouteServing m.Action = "route-serving"
	SetRouteType    m.Action = "route-type"
	SetRouteNoSniff m.Action = "route-nosniff"
	SetRouteHeaders m.Action = "route-headers"
)

var (
	routeNames = []choice{
		{string(route.NameKept), "The uploader's name or extension"},
		{string(route.NameChecked), "The extension that the check found"},
		{string(route.NameNone), "A name with no extension"},
	}
	routeServings = []choice{
		{string(route.ServeExtension), "By the stored name's extension"},
		{string(route.ServeDeclared), "As the uploader wrote it"},
		{string(route.ServeChecked), "The type that the check found"},
		{string(route.ServeGo), "Go's net/http sniffs the bytes"},
		{string(route.ServeNone), "None"},
		{string(route.ServeFixed), "Always the same"},
	}
)

const ownRoute = "The declared type is the Content-Type that comes with the file in the form. The uploader can write anything there."

func routeChecks(a *route.Answer) []choice {
	prefixes := []string{"image/"}
	if a != nil {
		prefixes = a.Route.Prefixes()
	}
	return []choice{
		{string(route.CheckExtension), "The name has an allowed extension"},
		{string(route.CheckDeclared), "The declared type is an allowed one"},
		{string(route.CheckPrefix), "The declared type starts with " + phrase.List(prefixes, "or")},
		{string(route.CheckBytes), "The bytes are of an allowed type"},
	}
}

func routeForm(u *state.Uploads) *m.Node {
	f, preset := u.Form, u.Preset()
	presets := []choice{{"own", "Your own route"}}
	for _, p := range route.Presets() {
		presets = append(presets, choice{p.ID, p.Name})
	}
	presetMenu := selectOf("route-preset", cmp.Or(preset.ID, presets[0].Value), presets, ChoosePreset)
	presetMenu.Children[0].Children[0].Flag("disabled", true)
	return card("route-form", "Your route", button("link", "Undo", UndoEdit).Aria("disabled", !u.CanUndo()).TestID("route-undo"),
		field("Start from", presetMenu, m.Prose("hint route-about", cmp.Or(preset.About, ownRoute))),
		field("It is meant to allow", codeInput("textarea", "route-allow", f.Allow, SetRouteAllow).Attr("rows", "2").
			Attr("placeholder", "image/png, image/jpeg, image/gif, image/webp")),
		fieldset("", "It checks that", m.Map(routeChecks(u.Answer), func(c choice) *m.Node {
			box := checkInput("route-check-"+c.Value, slices.Contains(f.Checks, route.Check(c.Value)), SetRouteCheck).Arg(c.Value)
			return check(box, c.Label)
		})),
		field("It stores the file under", selectOf("route-name", string(f.StoredName), routeNames, SetRouteName)),
		field("It sends the Content-Type", selectOf("route-serving", string(f.ServedType), routeServings, SetRouteServing),
			m.If(f.ServedType == route.ServeFixed, codeInput("input", "route-type", f.Type, SetRouteType).Label("The Content-Type of every upload").
				Attr("placeholder", "application/octet-stream"))),
		check(checkInput("route-nosniff", f.NoSniff, SetRouteNoSniff), "X-Content-Type-Options: nosniff"),
		field("Further headers", codeInput("textarea", "route-headers", f.Headers, SetRouteHeaders).Attr("rows", "2").
			Attr("placeholder", "Content-Disposition: attachment")),
	)
}
