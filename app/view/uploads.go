package view

import (
	"strconv"

	m "github.com/mimescope/mimescope/app/markup"
	"github.com/mimescope/mimescope/app/state"
	"github.com/mimescope/mimescope/engine/recipe"
	"github.com/mimescope/mimescope/engine/review"
	"github.com/mimescope/mimescope/internal/pick"
	"github.com/mimescope/mimescope/internal/route"
)

// The actions of a route's answer. ApplyRouteFix and CopyRouteFix take a fix's index, and ChooseRouteServer a recipe.Server.
const (
	ShareRoute        m.Action = "share-route"
	DownloadExample   m.Action = "download-example"
	DownloadEvidence  m.Action = "download-evidence"
	ApplyRouteFix     m.Action = "apply-route-fix"
	CopyRouteFix      m.Action = "copy-route-fix"
	ChooseRouteServer m.Action = "choose-route-server"
)

// RouteTakesNoFile answers a file that is dropped on the page.
const RouteTakesNoFile = "A route is answered for every file at once. To look at one file, open the playground."

// RouteVerdictID is the id of a route's verdict.
const RouteVerdictID = "route-verdict"

func uploads(a *state.App) (page, tools *m.Node) {
	u := a.Uploads
	return m.El("main", "page route-page",
		m.Div("route-title",
			m.Plain("h1", "Can an upload run script?"),
			m.P("lead", "An uploader chooses a file's name, its declared type and its bytes. Say what your application does with them."),
		),
		routeVerdict(u),
		routeForm(u),
		m.Div("route-answer", routeChain(a), routeFixes(u), m.Memo(routeLimits{})),
	), button("", "Copy a link", ShareRoute).TestID("share-route")
}

// routeOffer leads from the review of one user's body to that of all that a user could send.
func routeOffer(judged *review.Review, root string) *m.Node {
	return m.If(judged.Author.Is == review.User, m.El("p", "",
		m.If(judged.Safe.Answer == review.Yes, m.Sentence(judged.Author.Sentence+" ")),
		anchor("", "Review the whole upload route", root+string(state.PageUploads)).On("click", LeaveApp).TestID("to-uploads"),
	).TestID("route-offer"))
}

// routeVerdict is always in the page, so that screen readers announce its changes.
func routeVerdict(u *state.Uploads) *m.Node {
	level, headline, sentence := "unknown", "No answer yet", m.Text(capitalized(u.Fault))
	if a := u.Answer; a != nil {
		level, headline, sentence = string(a.Level()), a.Headline(), m.Sentence(a.Safe.Sentence)
	}
	return m.Div("route-verdict "+level, m.Plain("strong", headline).TestID("route-headline"), m.El("p", "", sentence)).
		Hook(RouteVerdictID).Role("status").Attr("tabindex", "-1")
}

func routeChain(app *state.App) *m.Node {
	a := app.Uploads.Answer
	if a == nil || len(a.Chain) == 0 {
		return nil
	}
	title, disagreement := pick.If(a.IsSafe(), "An upload that tries, and fails", "An upload that gets through"), ""
	stages := m.Each(a.Chain, func(i int, s route.Stage) *m.Node {
		disagreement += s.Disagreement
		return m.El("li", "",
			m.Plain("h3", strconv.Itoa(i+1)+". "+s.Title),
			m.El("code", "route-value", m.Text(s.Value)),
			m.Prose("", s.Sentence),
			m.If(s.Disagreement != "", m.El("strong", "route-mark", m.Text("⚠ Server and browser first disagree here"))),
			m.If(s.ID == route.StageBrowser, anchor("", "Step through it", app.Root+"#"+app.Uploads.CaseFragment()).TestID("route-case")),
		).ClassIf(s.Disagreement != "", "disagrees").TestID("stage-" + string(s.ID))
	})
	return card("answer-card "+string(a.Level()), title, nil,
		m.El("ol", "route-chain", stages),
		m.If(disagreement != "", m.Prose("route-disagreement", disagreement).TestID("route-disagreement")),
		m.Map(a.Findings, func(f review.Finding) *m.Node {
			return m.El("p", "", gradeBadge(f), m.Sentence(f.Detail)).TestID("finding")
		}),
		m.If(a.IsSafe(), sentenceList(a.Reasons).TestID("route-reasons")),
		exampleDownloads(a.Upload),
	).TestID("route-chain")
}

func exampleDownloads(example *route.Upload) *m.Node {
	if example == nil || len(example.Body) == 0 {
		return nil
	}
	return m.Div("route-downloads",
		button("", "Download "+example.Name, DownloadExample).TestID("download-example"),
		button("", "Download evidence", DownloadEvidence).TestID("download-evidence"),
		hint("The example's script only sets the page's title. The evidence is a ZIP file with the finding and a Python script that shows it."),
	)
}

func sentenceList(sentences []string) *m.Node {
	return m.El("ul", "route-list", m.Map(sentences, listItem))
}

// routeFixes draws the least change in full and any other folded, or the one that was applied.
func routeFixes(u *state.Uploads) *m.Node {
	fixes := u.Fixes()
	return m.If(len(fixes) > 0, card("answer-card", "The fix", nil, m.Each(fixes, func(i int, fix route.Fix) *m.Node {
		summary, lines := m.Prose("explanation", fix.Summary), routeLines(fix, i, u.Server)
		apply := button("small", "Apply it to this route", ApplyRouteFix).ClassIf(i == 0, "primary").Index(i).TestID("apply-route-fix")
		if u.Applied != nil {
			return offeredFix(true, "✓ Applied: "+lowered(fix.Label), summary, button("small", "Undo", UndoEdit), lines)
		}
		return offeredFix(i == 0, fix.Label, summary, apply, lines)
	})).TestID("fixes"))
}

func routeLines(fix route.Fix, index int, server recipe.Server) *m.Node {
	shown := fix.Snippet(server)
	return m.Div("server-setup",
		m.Div("servers",
			m.Map(fix.Snippets, func(s recipe.Snippet) *m.Node {
				return button("chip", s.Name, ChooseRouteServer).Arg(string(s.Server)).Aria("pressed", s.Server == shown.Server).TestID("server-" + string(s.Server))
			}),
			button("small", "Copy", CopyRouteFix).Index(index).Label("Copy the lines for "+shown.Name).TestID("copy-setup"),
		).Role("group").Label("Server"),
		m.Plain("pre", shown.Text).TestID("server-setup"),
		m.Prose("hint", shown.Note),
	)
}

// routeLimits is the same for every route.
type routeLimits struct{}

func (routeLimits) Render() *m.Node {
	return card("answer-card", "What this does not cover", nil, sentenceList(route.Outside())).TestID("route-limits")
}
