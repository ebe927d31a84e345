package view

import (
	"slices"

	m "github.com/mimescope/mimescope/app/markup"
	"github.com/mimescope/mimescope/engine/recipe"
)

// The actions of a server's configuration. ChooseServer takes a recipe.Server.
const (
	ChooseServer m.Action = "choose-server"
	CopySetup    m.Action = "copy-setup"
)

// usualServers are in sight, and the others folded.
var usualServers = []recipe.Server{recipe.Nginx, recipe.Apache, recipe.Caddy, recipe.Express, recipe.Go}

// serverSetup shows a fix as configuration for the chosen server, or else for the one that sent the response. With
// neither, it asks.
func serverSetup(snippets []recipe.Snippet, server recipe.Server) *m.Node {
	if len(snippets) == 0 {
		return nil
	}
	shown, known := recipe.Chosen(snippets, server)
	if !known {
		return m.Div("server-setup", hint("Which server or host sends it? Choose it to see what to change there.").TestID("server-setup"),
			serverChoice(snippets, "", nil))
	}
	return m.Div("server-setup",
		serverChoice(snippets, shown.Server,
			m.If(shown.Text != "", button("small", "Copy", CopySetup).Label("Copy the configuration for "+shown.Name).TestID("copy-setup"))),
		m.If(shown.Text != "", m.Plain("pre", shown.Text).TestID("server-setup")),
		m.El("p", "hint", m.If(shown.Detected, m.Text("The response seems to come from "+shown.Name+". ")), m.Sentence(shown.Note)).TestID("server-note"),
		m.If(shown.Check != "", m.El("p", "hint", m.Text("Then check it with "), codeWord(shown.Check)).TestID("server-check")),
	)
}

func serverChoice(snippets []recipe.Snippet, chosen recipe.Server, action *m.Node) *m.Node {
	usual, others, summary := m.Div("servers"), m.Div("servers"), "Another server or host"
	for _, server := range recipe.Servers() {
		s, offered := recipe.Chosen(snippets, server)
		if !offered {
			continue
		}
		chip := button("chip", s.Name, ChooseServer).Arg(string(server)).Aria("pressed", server == chosen).TestID("server-" + string(server))
		if slices.Contains(usualServers, server) {
			usual.Add(chip)
			continue
		}
		others.Add(chip)
		if server == chosen {
			summary += ": " + s.Name
		}
	}
	return m.Div("", usual.Add(action),
		m.If(len(others.Children) > 0, m.El("details", "folded", m.Plain("summary", summary).TestID("other-servers"), others)),
	).Role("group").Label("Server")
}
