package web

import (
	"bytes"
	"strings"

	m "github.com/mimescope/mimescope/app/markup"
	"github.com/mimescope/mimescope/app/state"
	"github.com/mimescope/mimescope/app/view"
)

// addEmbed adds the compact view, and the script that other sites load to show it.
func (s *Site) addEmbed() {
	s.addStatic("js/frame.js", "css/embed/*.css")
	root := rootOf(string(state.PageEmbed))
	head := m.Group(s.link(root, "stylesheet", "css/embed/compact.css"), s.script(root, "js/frame.js"), s.appScripts(root))
	// The case is in the fragment, so nothing of it can be written ahead of time.
	s.addPage(string(state.PageEmbed), "MIME sniffing example · mimescope", head,
		m.HTML(m.Group(m.Div("app"), bootNotices("This example needs JavaScript."))))
	// KEYS stands for the attributes that give the case.
	element := withoutComments(staticContent("js/" + view.ElementScript))
	s.add(view.ElementScript, bytes.Replace(element, []byte("KEYS"), []byte(strings.Join(state.EmbedKeys(), " ")), 1))
}

// withoutComments drops a script's indentation, and the lines that hold only a comment.
func withoutComments(script []byte) []byte {
	var kept []byte
	for line := range bytes.Lines(script) {
		line = bytes.TrimSpace(line)
		_, afterComment, _ := bytes.Cut(line, []byte("*/"))
		comment := bytes.HasPrefix(line, []byte("//")) || bytes.HasPrefix(line, []byte("*")) ||
			(bytes.HasPrefix(line, []byte("/*")) && len(afterComment) == 0)
		if len(line) > 0 && !comment {
			kept = append(append(kept, line...), '\n')
		}
	}
	return kept
}
