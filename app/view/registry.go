package view

import (
	"cmp"
	"strconv"
	"strings"

	m "github.com/mimescope/mimescope/app/markup"
	"github.com/mimescope/mimescope/app/state"
	"github.com/mimescope/mimescope/engine/model"
	"github.com/mimescope/mimescope/internal/iecache"
	"github.com/mimescope/mimescope/internal/lists"
	"github.com/mimescope/mimescope/internal/pick"
)

// The actions of the registry. The first three take a Cell, or the start of one, as their argument.
const (
	SetRegistryCell   m.Action = "registry-cell"
	AddRegistryRow    m.Action = "registry-add"
	RemoveRegistryRow m.Action = "registry-remove"
	ResetRegistry     m.Action = "registry-reset"
)

// Cell names a control of the registry. One with no table is an option.
type Cell struct {
	Table state.RegistryTable
	Row   int
	// Key is the value's key in JSON.
	Key string
}

// ID is the control's id, and the argument of its action.
func (c Cell) ID() string { return "ie-" + string(c.Table) + "-" + strconv.Itoa(c.Row) + "-" + c.Key }

// ParseCell reads what ID wrote.
func ParseCell(id string) Cell {
	parts := strings.Split(id, "-")
	row, _ := strconv.Atoi(parts[2])
	return Cell{state.RegistryTable(parts[1]), row, parts[3]}
}

// in points to the cell's value, which is a text or else a switch.
func (c Cell) in(s *model.IESettings) (text *string, on *bool) {
	switch c.Table {
	case "":
		return nil, ieOptions(s)[c.Row].on
	case state.TableHandlers:
		h := &s.Handlers[c.Row]
		return map[string]*string{keyProgID: &h.ProgID, keyAnswer: (*string)(&h.Answer)}[c.Key],
			map[string]*bool{keyPreferExecute: &h.PreferExecuteOnMismatch, keySecure: &h.Secure}[c.Key]
	}
	a := &(*state.Associations(s, c.Table))[c.Row]
	return map[string]*string{keyType: &a.Type, keyExtension: &a.Extension, keyProgID: &a.ProgID, keyCLSID: &a.CLSID}[c.Key], nil
}

// Set gives the cell a control's text, or whether it is ticked.
func (c Cell) Set(s *model.IESettings, typed string, ticked bool) {
	if text, on := c.in(s); on != nil {
		*on = ticked
	} else {
		*text = typed
	}
}

const (
	keyType          = "type"
	keyExtension     = "extension"
	keyProgID        = "prog_id"
	keyCLSID         = "clsid"
	keyPreferExecute = "prefer_execute_on_mismatch"
	keySecure        = "secure"
	keyAnswer        = "answer"
)

var tableTitles = map[state.RegistryTable]string{
	state.TableTypes: "Content types", state.TableExtensions: "Extensions", state.TableHandlers: "MIME handlers",
}

var columnNames = map[string]string{
	keyType: "Type", keyExtension: "Extension", keyProgID: "ProgID", keyCLSID: "CLSID",
	keyPreferExecute: "PreferExecuteOnMismatch", keySecure: "Secure", keyAnswer: "Given the file, it",
}

var answerLabels = map[model.IEAnswer]string{
	model.IELoads: "loads it", model.IERejects: "rejects it", model.IECannotLoadData: "says INET_E_CANNOT_LOAD_DATA",
}

type ieOption struct {
	key, label string
	on         *bool
}

func ieOptions(s *model.IESettings) []ieOption {
	return []ieOption{
		{"before_sp2", "Windows is older than XP Service Pack 2", &s.BeforeSP2},
		{"mime_handling_off", "FEATURE_MIME_HANDLING is off", &s.MIMEHandlingOff},
		{"mime_filter", "A MIME filter has loaded the file", &s.MIMEFilter},
	}
}

// registryOpener opens the registry, for rules that read it. Under others it only says that the case has its own.
type registryOpener struct{ Option state.Option }

func (r registryOpener) Render() *m.Node {
	o := r.Option
	label := pick.If(o.Set, "Windows registry (edited)", "Windows registry (the sample)")
	return m.Div("field",
		m.If(o.Read, opens(state.DialogRegistry, button("", label, OpenDialog))),
		m.If(o.Read && o.Fault != "", m.P("fault", "Your last edits are not applied, as a row has an error.")),
		m.If(!o.Read, hint("This case has its own Windows registry. "+ignoredHint(o))),
	).Flag("hidden", !o.Shown)
}

func registryDialog(b *state.Bench) *m.Node {
	settings := b.Settings()
	return modal("wide", "Windows registry and options",
		registryVerdict(b),
		m.P("lead", "The registry tells Internet Explorer which extension a cached file gets and which program opens it. "+
			"This small sample is no copy of a real one. Your edits apply at once, and are part of the case and its link."),
		m.Div("registry-options",
			m.Each(ieOptions(&settings), func(i int, o ieOption) *m.Node {
				return check(cellControl(&settings, Cell{Row: i, Key: o.key}), o.label)
			}),
			button("small", "Reset to the sample", ResetRegistry).TestID("reset-registry"),
		),
		registryTable(b, state.TableTypes, "Each type's extension, and its MIME handler.",
			keyType, keyExtension, keyProgID, keyCLSID),
		registryTable(b, state.TableExtensions, "Each extension's type, and the program that Windows starts for it.",
			keyExtension, keyType, keyProgID, keyCLSID),
		registryTable(b, state.TableHandlers, "A handler that is not listed has no flag set, and loads the file.",
			keyProgID, keyPreferExecute, keySecure, keyAnswer),
	)
}

// registryVerdict keeps the effect of an edit, or its fault, in sight, since the dialog covers the playground's verdict.
func registryVerdict(b *state.Bench) *m.Node {
	answer := b.Worded.Answer
	if answer.Result.Cached == (iecache.File{}) && b.Comparing() {
		answer = b.Versus.Sides[1].Answer
	}
	result, words := answer.Result, answer.Headline
	if name := result.Cached.Name(); name != "" && result.Cached.Opening == "" {
		words += ". Cached as “" + name + "”"
	}
	verdict := briefVerdict(answer.Level, answer.Type(), words, "registry-type").TestID("registry-verdict")
	if form := b.Registry; form.Fault != "" {
		verdict = m.Div("side-verdict danger", m.El("p", "side-headline",
			m.Text(tableTitles[form.FaultIn]+", "+form.Fault+". Until that is corrected, no edit is applied."))).TestID("registry-fault")
	}
	return m.Div("pinned", verdict).Role("status")
}

func registryTable(b *state.Bench, table state.RegistryTable, about string, keys ...string) *m.Node {
	settings, title, body := b.Settings(), tableTitles[table], m.El("tbody", "")
	rows := len(settings.Handlers)
	if table != state.TableHandlers {
		rows = len(*state.Associations(&settings, table))
	}
	for row := range rows {
		number := strconv.Itoa(row + 1)
		body.Add(m.El("tr", "",
			rowHead(number),
			m.Map(keys, func(key string) *m.Node {
				return m.El("td", "", cellControl(&settings, Cell{table, row, key}).Label(title+", row "+number+": "+columnNames[key]))
			}),
			m.El("td", "", cellButton("close", "×", RemoveRegistryRow, Cell{table, row, "remove"}).Label(title+": remove row "+number)),
		))
	}
	head := m.El("tr", "",
		m.El("th", "", m.Span("unseen", "Row")),
		m.Map(keys, func(key string) *m.Node { return columnHead(columnNames[key]) }),
		m.El("th", "", m.Span("unseen", "Remove")),
	)
	return m.Div("registry-table",
		m.Div("", m.Plain("h3", title), hint(about)),
		m.Div("scrolls", m.El("table", "", m.El("thead", "", head), body).Label(title)),
		cellButton("small", "Add a row", AddRegistryRow, Cell{Table: table, Key: "add"}).Label("Add a row to "+title),
	)
}

func cellControl(s *model.IESettings, c Cell) *m.Node {
	text, on := c.in(s)
	switch {
	case on != nil:
		return checkInput(c.ID(), *on, SetRegistryCell).Arg(c.ID())
	case c.Key == keyAnswer:
		answers := lists.Map(model.IEAnswers(), func(answer model.IEAnswer) choice { return choice{string(answer), answerLabels[answer]} })
		return selectOf(c.ID(), cmp.Or(*text, string(model.IELoads)), answers, SetRegistryCell).Arg(c.ID())
	}
	return codeInput("input", c.ID(), *text, SetRegistryCell).Arg(c.ID())
}

func cellButton(class, label string, action m.Action, c Cell) *m.Node {
	return button(class, label, action).Arg(c.ID()).TestID(c.ID())
}
