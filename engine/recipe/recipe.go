// Package recipe says how each server or host makes a change of headers. It knows nothing of why the change is wanted.
//
// Nobody here has seen the user's configuration, so a recipe must be right in all the usual ones. It changes the place
// where the wrong value was chosen, adds no block or route that takes requests from another, and retypes no handler's
// response by the look of its address. Where no text can do that, it says which headers must go out, and where.
package recipe

import (
	"slices"

	"github.com/mimescope/mimescope/engine/model"
	"github.com/mimescope/mimescope/internal/lists"
)

// Change is one header line to send. Its name and value are printable ASCII.
type Change struct {
	Name  string `json:"name"`
	Value string `json:"value"`
	// Only says that the line replaces all others of its name. Otherwise they stay.
	Only bool `json:"only"`
}

// String writes the header line.
func (c Change) String() string { return c.Name + ": " + c.Value }

// Scope is the responses that a change covers. The zero value is the whole site.
type Scope struct {
	Match ScopeMatch
	// Text is an extension with its dot, or the folder of uploads with both slashes. A folder that is not known is "".
	Text string
}

// ScopeMatch is a kind of scope.
type ScopeMatch int

// The kinds of scope.
const (
	// WholeSite is every response. It is for nosniff, and sets no type.
	WholeSite ScopeMatch = iota
	// Extension is the server's table of types. The changes are a Content-Type, with or without nosniff.
	Extension
	// Uploads is every file that users sent. As the next upload can be anything, the recipe is the same guard for all:
	// nosniff, a sandbox, no JavaScript type, and a forced download if the changes have one.
	Uploads
	// OneFile is the stored file at the response's path.
	OneFile
	// Route is whatever handler made the response.
	Route
)

// Snippet is a fix as one server makes it.
type Snippet struct {
	Server Server `json:"server"`
	// Name is the server's as people write it, and Language names the syntax for a block of code.
	Name     string `json:"name"`
	Language string `json:"language"`
	// Text is printable ASCII, tabs and line feeds. It is empty where the note is all that can be said.
	Text string `json:"text"`
	// Where is, for nginx, the existing block that takes the text: "http", "server" or "location".
	Where string `json:"where,omitempty"`
	// Note says where the text goes, and names the server's trap.
	Note string `json:"note"`
	// Check is the command that shows whether the fix worked.
	Check string `json:"check"`
	// Detected says that the response came from this server.
	Detected bool `json:"detected,omitempty"`
}

var hosts = []*host{
	&nginx, &apache, &caddy, &iis, &express, &goServer, &flask, &django, &pythonServer, &s3, &cloudflare, &netlify, &vercel, &gitHubPages,
}

// Servers lists the servers for which fixes are written.
func Servers() []Server {
	return lists.Map(hosts, func(h *host) Server { return h.server })
}

// For writes the changes to a response for each server, first the one that sent it if that is known.
func For(changes []Change, scope Scope, response model.Case) []Snippet {
	j, sender := newJob(changes, scope, response), sender(response)
	snippets := make([]Snippet, 0, len(hosts))
	for _, h := range hosts {
		if s := h.snippet(j); h.server == sender {
			s.Detected = true
			snippets = slices.Insert(snippets, 0, s)
		} else {
			snippets = append(snippets, s)
		}
	}
	return snippets
}

// Chosen is the snippet for a server or, if that is "", for the one that sent the response. If neither is known there
// is none: show the headers, and ask for the server.
func Chosen(snippets []Snippet, server Server) (Snippet, bool) {
	return lists.Find(snippets, func(s Snippet) bool { return s.Server == server || server == "" && s.Detected })
}
