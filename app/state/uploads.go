package state

import (
	"cmp"
	"errors"
	"slices"
	"strconv"
	"strings"

	"github.com/mimescope/mimescope/engine/model"
	"github.com/mimescope/mimescope/engine/recipe"
	"github.com/mimescope/mimescope/internal/link"
	"github.com/mimescope/mimescope/internal/lists"
	"github.com/mimescope/mimescope/internal/pick"
	"github.com/mimescope/mimescope/internal/route"
)

// PageUploads is where a whole upload route is reviewed.
const PageUploads Page = "uploads/"

// RouteForm is a route as its form holds it, with the texts as they were typed.
type RouteForm struct {
	Allow      string
	Checks     []route.Check
	StoredName route.Naming
	ServedType route.Serving
	Type       string
	NoSniff    bool
	Headers    string
}

// Uploads is the state of the page uploads/.
type Uploads struct {
	Form RouteForm
	// Answer is nil while there is a Fault, so that no verdict stands beside a route that it is not about.
	Answer *route.Answer
	Fault  string
	// Applied is the fix that made the route what it is, or nil.
	Applied *route.Fix
	// Server is the one whose lines a fix shows.
	Server recipe.Server
	// damagedLink stays in the address bar, to be mended, until the form is changed.
	damagedLink string
	timeline[routeStep]
}

// routeStep is what undo brings back.
type routeStep struct {
	form    RouteForm
	applied *route.Fix
}

// NewUploads is the page as it first appears, on the first preset.
func NewUploads() *Uploads {
	u := new(Uploads)
	u.Follow("")
	return u
}

func formOf(r route.Route) RouteForm {
	if settled, err := r.Settled(); err == nil {
		r = settled
	}
	lines := lists.Map(r.Headers, func(h model.Header) string { return h.Name + ": " + h.Value })
	return RouteForm{
		Allow: strings.Join(r.Allow, ", "), Checks: r.Checks, Type: r.Type, NoSniff: r.NoSniff, Headers: strings.Join(lines, "\n"),
		StoredName: cmp.Or(r.StoredName, route.NameKept), ServedType: cmp.Or(r.ServedType, route.ServeExtension),
	}
}

// route reads the form. With an error it still gives all that could be read.
func (f RouteForm) route() (r route.Route, err error) {
	r = route.Route{Allow: route.SplitList(f.Allow), Checks: f.Checks, StoredName: f.StoredName, ServedType: f.ServedType, Type: f.Type, NoSniff: f.NoSniff}
	for i, line := range strings.Split(f.Headers, "\n") {
		if h, fault := model.ParseHeader(strings.TrimRight(line, "\r")); fault == nil {
			r.Headers = append(r.Headers, h)
		} else if err == nil && strings.TrimSpace(line) != "" {
			err = errors.New("line " + strconv.Itoa(i+1) + " of the further headers: " + fault.Error())
		}
	}
	return r, err
}

// show answers for the present step.
func (u *Uploads) show() {
	u.Form, u.Applied, u.Answer, u.Fault, u.damagedLink = u.now().form, u.now().applied, nil, "", ""
	r, err := u.Form.route()
	if err == nil {
		var answer route.Answer
		if answer, err = route.Ask(r); err == nil {
			u.Answer = &answer
			return
		}
	}
	u.Fault = err.Error() + "."
}

// Follow shows the route of a link, or the first preset if the fragment holds none.
func (u *Uploads) Follow(fragment string) {
	if !link.HoldsCase(fragment) {
		fragment = route.Presets()[0].Route.Fragment()
	}
	r, err := route.ParseFragment(fragment)
	u.steps, u.present = []routeStep{{form: formOf(r)}}, 0
	if u.show(); err != nil {
		u.Answer, u.damagedLink = nil, strings.TrimPrefix(fragment, "#")
		u.Fault = "this link cannot be opened. The error is in " + err.Error() + ". Choose a route to start from."
	}
	u.Server = cmp.Or(u.Preset().Server, u.Server)
}

// Fragment is that of the route's link, without cookies and credentials.
func (u *Uploads) Fragment() string {
	r, _ := u.Form.route()
	if u.Answer != nil {
		r = u.Answer.Route
	}
	return cmp.Or(u.damagedLink, r.Fragment())
}

// Preset is the one that the route equals, or the zero Preset.
func (u *Uploads) Preset() route.Preset {
	fragment := u.Fragment()
	return lists.First(route.Presets(), func(p route.Preset) bool { return p.Route.Fragment() == fragment })
}

func (u *Uploads) step(to routeStep) {
	const mostSteps = 500
	u.add(to, false)
	u.trim(mostSteps)
	u.show()
}

// Edit changes the form.
func (u *Uploads) Edit(change func(*RouteForm)) {
	form := u.Form
	change(&form)
	u.step(routeStep{form: form})
}

// SetCheck turns a check on or off.
func (u *Uploads) SetCheck(check route.Check, on bool) {
	u.Edit(func(f *RouteForm) {
		if f.Checks = slices.DeleteFunc(slices.Clone(f.Checks), func(c route.Check) bool { return c == check }); on {
			f.Checks = append(f.Checks, check)
		}
	})
}

// ChoosePreset replaces the whole form.
func (u *Uploads) ChoosePreset(id string) {
	for _, p := range route.Presets() {
		if p.ID == id {
			u.Server = cmp.Or(p.Server, u.Server)
			u.step(routeStep{form: formOf(p.Route)})
		}
	}
}

// Fixes is the one that was applied, or else those on offer.
func (u *Uploads) Fixes() []route.Fix {
	switch {
	case u.Applied != nil:
		return []route.Fix{*u.Applied}
	case u.Answer != nil:
		return u.Answer.Fixes
	}
	return nil
}

// ApplyFix changes the route as the nth fix says.
func (u *Uploads) ApplyFix(n int) {
	if fixes := u.Fixes(); n < len(fixes) {
		u.step(routeStep{formOf(fixes[n].Route), &fixes[n]})
	}
}

// Travel undoes the last change of the route, or redoes the last that was undone.
func (u *Uploads) Travel(back bool) {
	if pick.If(back, u.CanUndo(), u.CanRedo()) {
		u.present += pick.If(back, -1, 1)
		u.show()
	}
}

// CaseFragment opens the response at the chain's end in the playground.
func (u *Uploads) CaseFragment() string { return link.Link{Case: u.Answer.Shown}.Fragment() }
