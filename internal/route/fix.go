package route

import (
	"slices"
	"strings"

	"github.com/mimescope/mimescope/engine/model"
	"github.com/mimescope/mimescope/engine/recipe"
	"github.com/mimescope/mimescope/engine/review"
	"github.com/mimescope/mimescope/internal/browsername"
	"github.com/mimescope/mimescope/internal/lists"
	"github.com/mimescope/mimescope/internal/phrase"
)

// Fix is a change after which a route is safe, and still shows what it is meant for.
type Fix struct {
	Goal review.Goal `json:"goal"`
	// Label is plain words for a button, and Summary says in sentences what the fix achieves.
	Label   string `json:"label"`
	Summary string `json:"summary"`
	// Changes is the headers that it adds.
	Changes []recipe.Change `json:"changes"`
	// Route is the changed route, which has been searched anew.
	Route Route `json:"route"`
	// Snippets has the fix as lines for Express, Go and Flask.
	Snippets []recipe.Snippet `json:"snippets"`
}

var (
	noSniff = recipe.Change{Name: model.ContentTypeOptions, Value: "nosniff", Only: true}
	// sandbox is a policy of its own, as every policy applies and the others may matter.
	sandbox = recipe.Change{Name: "Content-Security-Policy", Value: "sandbox"}
)

// plan is a fix as the snippets carry it out, at the time when a file is sent.
type plan struct {
	// source is the check that gives the type, or "" where the route's own type stays.
	source Check
	// sent is the allowed types that go out as they are, and pages those of them that need the sandbox.
	sent, pages []string
	// scripts is the allowed types that no header makes safe, which become downloads.
	scripts []string
	table   *Table
}

// fixes lists the least changes that close the route. Each has nosniff, as a review's fixes do.
func (r Route) fixes() []Fix {
	const most = 2
	p := r.sortTypes()
	// A sandbox on every response would keep a PDF or a video from opening.
	if p.pages == nil || !slices.ContainsFunc(r.Allow, r.opensInViewer) {
		if after := r.guarded(p.pages != nil); p.scripts == nil && after.stillShows(r) && after.search().isClosed() {
			return []Fix{r.fix(p, after)}
		}
	}
	fixes := []Fix{}
	for _, p.source = range r.sources() {
		if after, closed := r.typedBy(p); closed && len(fixes) < most {
			fixes = append(fixes, r.fix(p, after))
		}
	}
	return fixes
}

// guarded is the route with nosniff, and if asked for with the sandbox.
func (r Route) guarded(sandboxed bool) Route {
	r.NoSniff, r.Headers = true, r.Headers.Without(model.ContentTypeOptions)
	if sandboxed {
		r.Headers = lists.AppendNew(r.Headers, model.Header{Name: sandbox.Name, Value: sandbox.Value})
	}
	return r
}

// sortTypes finds what each allowed type needs so that no body at all can run script under it. That makes the
// snippets safe for files that were stored before the fix, too.
func (r Route) sortTypes() plan {
	p := plan{table: r.Table}
	for _, essence := range r.Allow {
		switch {
		case closes(model.Case{Headers: r.guarded(false).headers(essence, true)}):
			p.sent = append(p.sent, essence)
		case closes(model.Case{Headers: r.guarded(true).headers(essence, true)}):
			p.sent, p.pages = append(p.sent, essence), append(p.pages, essence)
		default:
			p.scripts = append(p.scripts, essence)
		}
	}
	return p
}

func (r Route) opensInViewer(essence string) bool {
	return slices.ContainsFunc(browsers, func(browser model.ProfileID) bool {
		outcome := sniff(uses[0].of(model.Case{Headers: model.Headers{{Name: model.ContentType, Value: essence}}}, browser)).Outcome
		return outcome == model.OutcomePDF || outcome == model.OutcomeMedia
	})
}

// stillShows reports whether each browser does with an honest upload of each type what it did before.
func (r Route) stillShows(before Route) bool {
	for _, essence := range r.Allow {
		honest := r.filledIn(attempt{ordinary, essence, essence})
		was, _ := before.receive(honest)
		now, _ := r.receive(honest)
		was.response.Body = []byte("words")
		if f := formatOf(essence); f.holding != nil {
			was.response.Body = f.holding("")
		}
		now.response.Body = was.response.Body
		for _, browser := range browsers {
			for _, u := range []use{uses[0], {context: model.ContextImage}} {
				if (u == uses[0] || strings.HasPrefix(essence, "image/")) && sniff(u.of(was.response, browser)).Outcome != sniff(u.of(now.response, browser)).Outcome {
					return false
				}
			}
		}
	}
	return true
}

// sources lists the checks from which the type could come, first those that change least in the application.
func (r Route) sources() []Check {
	var all []Check
	if r.ServedType == ServeExtension {
		all = append(all, CheckExtension)
	}
	all = lists.AppendNew(all, r.Checks...)
	switch r.ServedType {
	case ServeDeclared, ServeChecked:
		all = lists.AppendNew(all, CheckDeclared)
	case ServeGo:
		all = lists.AppendNew(all, CheckBytes)
	}
	// An extension tells the type only where the file has one, and where each type has one.
	named := r.StoredName != NameNone && !slices.ContainsFunc(r.Allow, func(essence string) bool { return r.Table.usualExtension(essence) == "" })
	unfit := func(c Check) bool { return c == CheckPrefix || c == CheckExtension && !named }
	if all = slices.DeleteFunc(all, unfit); len(all) > 0 {
		return all
	}
	return slices.DeleteFunc([]Check{CheckExtension, CheckBytes}, unfit)[:1]
}

// typedBy is the route after a plan that takes the type from a check, and whether that is closed.
func (r Route) typedBy(p plan) (Route, bool) {
	after := r.guarded(p.pages != nil)
	if p.sent == nil {
		after.ServedType, after.Type = ServeFixed, octetStream
		return after, after.search().isClosed()
	}
	after.Allow = p.sent
	after.Checks = slices.DeleteFunc(Checks(), func(c Check) bool { return c != p.source && !r.Has(c) })
	if p.source == CheckExtension && r.ServedType == ServeExtension && r.Table == nil && after.search().isClosed() {
		return after, true
	}
	after.ServedType, after.Type = ServeChecked, ""
	return after, after.search().isClosed()
}

func (r Route) fix(p plan, after Route) Fix {
	f := Fix{Goal: review.NoScript, Changes: []recipe.Change{noSniff}, Route: after, Snippets: p.snippets()}
	var steps, adds []string
	if !r.NoSniff && !r.Headers.Has(model.ContentTypeOptions) || p.source == "" && p.pages == nil {
		adds = append(adds, "nosniff")
	}
	if p.pages != nil {
		f.Changes, adds = append(f.Changes, sandbox), append(adds, "a sandbox")
	}
	f.Summary = "In " + browsername.Of(browsers...) + ", no upload can then run script."
	switch {
	case p.source == "":
	case p.sent == nil:
		steps = append(steps, "send every upload as a download")
	case !r.Has(p.source):
		steps = append(steps, "check "+p.source.subject()+" against the list, and send only those types")
	case len(r.Checks) > 1:
		steps = append(steps, "take the type from the check of "+p.source.subject())
	default:
		steps = append(steps, "take the type from the check")
	}
	if p.source != "" && p.sent != nil {
		f.Summary += " The lines check a file as it is sent, so they also cover those that are already stored: " +
			"one that is not on the list becomes a download, so list every type that you mean to show."
	}
	if p.scripts != nil {
		f.Summary += " No header makes " + codes(p.scripts, "or") + " safe, so such a file is sent as a download."
	}
	if adds != nil {
		steps = append(steps, "add "+phrase.List(adds, "and"))
	}
	label := strings.Join(steps, "; ")
	f.Label = strings.ToUpper(label[:1]) + label[1:]
	return f
}

func (c Check) subject() string {
	return map[Check]string{CheckBytes: "the bytes", CheckExtension: "the extension", CheckDeclared: "the declared type"}[c]
}
