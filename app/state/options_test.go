package state

import (
	"testing"

	"github.com/mimescope/mimescope/engine/model"
)

func TestAnOptionIsShownIfItIsReadOrSet(t *testing.T) {
	for fragment, want := range map[string]Option{
		"text=a":                   {},
		"text=a&strict=1":          {Shown: true, Set: true},
		"text=a&profile=ietf-2010": {Shown: true, Read: true},
		"text=a&vs=ietf-2010":      {Shown: true, Read: true},
	} {
		want.Key = model.OptionStrict
		if got := opened(t, fragment).Option(want.Key); got != want {
			t.Errorf("%s: got %+v", fragment, got)
		}
	}
	b := opened(t, "text=a&strict=1")
	if b.SetSwitch(model.OptionStrict, false); !b.Option(model.OptionStrict).Shown {
		t.Error("the switch vanished under the user's hand")
	}
}

func TestTheURLFieldTakesWhatPeopleType(t *testing.T) {
	b := opened(t, "text=a")
	for text, want := range map[string]string{
		"": "/", "  a.html  ": "/a.html", "/x/a.html?b=c.txt": "/x/a.html", "https://example.com": "/",
		"https://user:pass@example.com/a.html#b": "/a.html", "/web/https://example.com/a": "/web/https://example.com/a",
	} {
		if b.SetPath(text); b.Case.Path != want || b.Option(model.OptionPath).Text != text {
			t.Errorf("%q gives %+v", text, b.Option(model.OptionPath))
		}
	}
}

func TestABadStatusWithholdsTheVerdict(t *testing.T) {
	b := opened(t, "text=a&status=301")
	for _, text := range []string{"40", "0", "1000", "OK", "-200"} {
		if b.SetStatus(text); b.Fault() == "" || b.Case.Status != 301 {
			t.Errorf("%q gives status %d and the fault %q", text, b.Case.Status, b.Fault())
		}
	}
	for text, want := range map[string]int{"404 Not Found": 404, "": 200} {
		if b.SetStatus(text); b.Fault() != "" || b.Case.Status != want {
			t.Errorf("%q gives status %d and the fault %q", text, b.Case.Status, b.Fault())
		}
	}
}

func TestARegistryWithAFaultIsKeptButNotApplied(t *testing.T) {
	b := opened(t, "text=a&profile=ie8")
	row := b.AddRegistryRow(TableExtensions)
	if o := b.Option(model.OptionIE); o.Set || o.Fault != "" {
		t.Errorf("an empty row gives %+v", o)
	}
	b.EditRegistry(func(s *model.IESettings) { s.Extensions[row].Extension = "log" })
	if b.Registry.FaultIn != TableExtensions || b.Option(model.OptionIE).Set || b.Settings().Extensions[row].Extension != "log" {
		t.Errorf("a bad row gives %+v", b.Registry)
	}
	b.EditRegistry(func(s *model.IESettings) { s.Extensions[row].Extension = ".log " })
	if b.Registry.Fault != "" || b.Case.IE.Extensions[row].Extension != ".log" {
		t.Errorf("the mended row gives %+v", b.Registry)
	}
	if b.SetText(`{"body_hex": "00"}`); len(b.Settings().Extensions) != row {
		t.Error("the form outlived the case that it was for")
	}
	for range b.Settings().Handlers {
		b.RemoveRegistryRow(TableHandlers, 0)
	}
	if left := opened(t, b.Link().Fragment()).Settings().Handlers; len(left) > 0 {
		t.Errorf("an emptied table comes back from its link as %v", left)
	}
}
