package view

import (
	"strings"
	"testing"

	m "github.com/mimescope/mimescope/app/markup"
	"github.com/mimescope/mimescope/app/state"
	"github.com/mimescope/mimescope/engine/paste"
)

func TestCredentialsLeftInTheBodyAreToldOf(t *testing.T) {
	const response = "HTTP/2 200\nset-cookie: a=b\n\n<p>"
	var b state.Bench
	warns := func() bool {
		return strings.Contains(m.HTML(newBodyInput(&b).Render()), "body itself holds Set-Cookie")
	}
	if b.SetText(response); warns() {
		t.Error("a warning, though the cookie was left out")
	}
	if b.ChooseForm(paste.Text); !warns() {
		t.Error("no warning for a response read as text")
	}
	if b.OpenFile(state.File{Name: "a.txt"}, []byte(response), 0); !warns() {
		t.Error("no warning for a file that holds a response")
	}
}
