package state

import (
	"strings"
	"testing"
)

func TestAnEmbedsControls(t *testing.T) {
	for fragment, want := range map[string]string{
		"#hex=00": "type,nosniff,steps", "#controls=none": "none", "#controls=&hex=00": "none", "#text=controls=all": "type,nosniff,steps",
		"#hex=00&controls=Body%2C%20type": "type,body", "#controls=all": AllControls().String(),
	} {
		a := New(PagePlayground, "/")
		if a.OpenEmbed(fragment); a.Embed.Controls.String() != want || a.Embed.Fault != "" {
			t.Errorf("%s gives %+v, want %s", fragment, a.Embed, want)
		}
	}
	a := New(PagePlayground, "/")
	if a.OpenEmbed("#controls=tpye"); !strings.Contains(a.Embed.Fault, `"tpye" is not one`) {
		t.Errorf("a misspelt control gives %q", a.Embed.Fault)
	}
}
