//go:build js && wasm

package shell

import (
	"github.com/mimescope/mimescope/app/state"
	"github.com/mimescope/mimescope/app/view"
	"github.com/mimescope/mimescope/engine/recipe"
	"github.com/mimescope/mimescope/internal/route"
)

func (s *shell) uploadActions() actions {
	edit := func(change func(*state.RouteForm, event)) func(event) {
		return func(e event) { s.state.Uploads.Edit(func(f *state.RouteForm) { change(f, e) }) }
	}
	return actions{
		view.SetRouteAllow:   edit(func(f *state.RouteForm, e event) { f.Allow = e.value() }),
		view.SetRouteName:    edit(func(f *state.RouteForm, e event) { f.StoredName = route.Naming(e.value()) }),
		view.SetRouteServing: edit(func(f *state.RouteForm, e event) { f.ServedType = route.Serving(e.value()) }),
		view.SetRouteType:    edit(func(f *state.RouteForm, e event) { f.Type = e.value() }),
		view.SetRouteNoSniff: edit(func(f *state.RouteForm, e event) { f.NoSniff = e.checked() }),
		view.SetRouteHeaders: edit(func(f *state.RouteForm, e event) { f.Headers = e.value() }),
		view.SetRouteCheck:   func(e event) { s.state.Uploads.SetCheck(route.Check(e.arg()), e.checked()) },
		view.ChoosePreset:    func(e event) { s.state.Uploads.ChoosePreset(e.value()) },
		view.ApplyRouteFix: func(e event) {
			s.state.Uploads.ApplyFix(number(e.arg()))
			s.focus("#" + view.RouteVerdictID)
		},
		view.ChooseRouteServer: func(e event) { s.state.Uploads.Server = recipe.Server(e.arg()) },
		view.CopyRouteFix: func(e event) {
			u := s.state.Uploads
			s.copy(u.Fixes()[number(e.arg())].Snippet(u.Server).Text+"\n", "Lines copied.", "Select the lines and copy them yourself.")
		},
		view.ShareRoute:      func(event) { s.copy(s.currentAddress(), "Link copied.", "The link is in the address bar.") },
		view.DownloadExample: func(event) { download(s.state.Uploads.Answer.Upload.Name, s.state.Uploads.Answer.Upload.Body) },
		view.DownloadEvidence: func(event) {
			if archive, err := s.state.Evidence(); !s.failed("No evidence can be written", err) {
				download(archive.Name, archive.Content)
				s.tell(state.Toast{Text: "Saved as " + archive.Name + ". It holds the body as it is, and no cookies or credentials."})
			}
		},
	}
}

// followRoute shows the route that the address holds, and reports whether this is the page for one.
func (s *shell) followRoute(fragment string) bool {
	if !s.isAt(state.PageUploads) {
		return false
	}
	if s.state.Uploads == nil {
		s.state.Page, s.state.Uploads = state.PageUploads, new(state.Uploads)
	}
	s.state.Uploads.Follow(fragment)
	return true
}
