package view

import (
	"slices"
	"strconv"
	"strings"

	m "github.com/mimescope/mimescope/app/markup"
	"github.com/mimescope/mimescope/app/state"
	"github.com/mimescope/mimescope/engine"
	"github.com/mimescope/mimescope/engine/model"
	"github.com/mimescope/mimescope/internal/browsername"
	"github.com/mimescope/mimescope/internal/caseoption"
	"github.com/mimescope/mimescope/internal/lists"
	"github.com/mimescope/mimescope/internal/phrase"
)

// The actions of a case's options. SetSwitch's argument is a model.Option.
const (
	SetSource m.Action = "source"
	SetPath   m.Action = "path"
	SetStatus m.Action = "status"
	SetSwitch m.Action = "switch"
)

// moreOptions are the options under "More headers and options".
var moreOptions = func() []model.Option {
	options := []model.Option{model.OptionPath, model.OptionStatus, model.OptionSource}
	for _, s := range caseoption.Switches() {
		if !s.OwnControl {
			options = append(options, s.Option)
		}
	}
	return options
}()

var sourceLabels = map[model.Source]string{model.SourceHTTP: "HTTP", model.SourceFile: "The file system", model.SourceFTP: "FTP"}

// moreSettings is the folded part of the form. While it is closed, it still names all that is set in it.
func moreSettings(b *state.Bench) *m.Node {
	form := &b.Headers
	input := codeInput("textarea", "more-headers", form.MoreText, SetMoreHeaders).Attr("rows", "3").
		Attr("placeholder", "Content-Disposition: inline").Aria("invalid", form.Fault != "")
	return m.El("details", "more",
		m.El("summary", "", m.Text("More headers and options"), m.Span("in-use", settingsInUse(b)).TestID("in-use")),
		field("Further headers", input,
			fault("headers-fault", form.Fault),
			m.If(form.MoreRemark != "", m.Prose("hint", form.MoreRemark).TestID("headers-remark")),
		),
		m.Map(moreOptions, func(key model.Option) *m.Node { return m.Memo(optionControl{b.Option(key)}) }),
		m.Div("field option-switch", check(checkInput("omit-type", !form.TypeSent, OmitType), "Leave the Content-Type out"), m.Memo(newServerPicks(b))),
	).ID(MoreID)
}

// settingsInUse lists the folded headers and options that are set, the headers that some rules read first.
func settingsInUse(b *state.Bench) string {
	const most = 6
	var set phrase.Parts
	c, unread := b.Case.WithoutDefaults(), 0
	for _, h := range b.Headers.More() {
		if name := phrase.Visible(state.Shortened(h.Name, 40)); !engine.ReadsHeader(h) || len(set) == most {
			unread++
		} else {
			set = lists.AppendNew(set, name)
		}
	}
	set.AddIf(unread > 0, phrase.Count(unread, "other header"))
	set.AddIf(c.Path != "", state.Shortened(phrase.Visible(c.Path), 60))
	set.AddIf(c.Status != 0, "status "+strconv.Itoa(c.Status))
	set.AddIf(c.Source != "", "from "+string(c.Source))
	for _, s := range caseoption.Switches() {
		set.AddIf(s.On(c) && (!s.OwnControl || s.Option == model.OptionServerPicks), s.Phrase)
	}
	return strings.Join(set, " · ")
}

// optionControl is the control for one option, or nothing if it is not shown.
type optionControl struct{ Option state.Option }

func (c optionControl) Render() *m.Node {
	o := c.Option
	if !o.Shown {
		return m.Div("").Flag("hidden", true)
	}
	id, ignored := string(o.Key), hint(ignoredHint(o))
	switch o.Key {
	case model.OptionPath:
		return field("URL or path", codeInput("input", id, o.Text, SetPath).Attr("placeholder", "/files/report.html"),
			m.If(o.Text != o.Value && o.Text != "", m.El("p", "hint", m.Text("Read as the path "), codeWord(o.Value))), ignored)
	case model.OptionStatus:
		input := codeInput("input", id, o.Text, SetStatus).Attr("inputmode", "numeric").Attr("placeholder", "200").Aria("invalid", o.Fault != "")
		return field("Status code", input, fault("status-fault", o.Fault), ignored)
	case model.OptionSource:
		sources := lists.Map(model.Sources(), func(source model.Source) choice { return choice{string(source), sourceLabels[source]} })
		return field("Fetched from", selectOf(id, o.Text, sources, SetSource),
			m.If(o.Set, hint("The Content-Type stands for the type that the system gives, if any.")), ignored)
	}
	return m.Div("field option-switch", optionSwitch(o), ignored)
}

func optionSwitch(o state.Option) *m.Node {
	row, _ := caseoption.SwitchOf(o.Key)
	return check(checkInput(string(o.Key), o.Set, SetSwitch).Arg(string(o.Key)), row.Statement)
}

// ignoredHint names the profiles that read an option, if the rules in use do not.
func ignoredHint(o state.Option) string {
	if o.Read {
		return ""
	}
	return "This matters only to other rules: " + readersOf(o.Key) + "."
}

func readersOf(key model.Option) string {
	var ids []model.ProfileID
	var others []string
	for _, profile := range engine.Profiles() {
		switch {
		case !slices.Contains(profile.Options, key):
		case profile.Kind == model.KindBrowser:
			ids = append(ids, profile.ID)
		default:
			others = append(others, profile.Name)
		}
	}
	return phrase.List(append(browsername.Each(ids), others...), "and")
}

// serverPicks is the switch that lets the server fill in a missing Content-Type, with what comes of it.
type serverPicks struct {
	Option state.Option
	// Picked is the type that the server adds, if it adds one.
	Picked   string
	TypeSent bool
}

func newServerPicks(b *state.Bench) serverPicks {
	s := serverPicks{Option: b.Option(model.OptionServerPicks), TypeSent: b.Case.Headers.Has(model.ContentType)}
	if at := b.Trace.Headers.Last(model.ContentType); at >= 0 && !s.TypeSent {
		s.Picked = b.Trace.Headers[at].Value
	}
	return s
}

func (s serverPicks) Render() *m.Node {
	effect := "The server adds no type to this response."
	switch {
	case s.TypeSent:
		effect = "The server picks only when no Content-Type is set."
	case s.Picked != "":
		effect = "Go's net/http sniffs first, and sends " + phrase.Code(s.Picked) + "."
	}
	return m.Div("", optionSwitch(s.Option),
		m.If(s.Option.Set, m.Prose("hint", effect).TestID("server-pick")),
	).Flag("hidden", !s.Option.Shown)
}

// profileNote says what the selected rules rest on.
type profileNote struct{ Profile model.ProfileID }

func (n profileNote) Render() *m.Node {
	info := engine.Profile(n.Profile)
	before, after := "Checked against ", "."
	switch info.Kind {
	case model.KindStandard:
		before = "Follows the text of "
	case model.KindModel:
		before = "Only a model, never checked against the real browser. It is based on "
	}
	if info.Historical && info.Kind != model.KindModel {
		after += " No browser follows it today."
	}
	return m.El("p", "hint profile-note", m.Text(before), outLink(info.URL, info.Revision), m.Text(after)).
		Title(info.Summary).TestID("profile-note")
}
