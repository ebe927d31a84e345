package state

import (
	"errors"
	"slices"
	"strings"

	"github.com/mimescope/mimescope/engine/model"
	"github.com/mimescope/mimescope/internal/ietable"
	"github.com/mimescope/mimescope/internal/phrase"
	"github.com/mimescope/mimescope/internal/pick"
)

// RegistryTable names a table of the Windows registry. Its value is the table's key in JSON.
type RegistryTable string

// The tables.
const (
	TableTypes      RegistryTable = "content_types"
	TableExtensions RegistryTable = "extensions"
	TableHandlers   RegistryTable = "handlers"
)

// RegistryForm is the registry as it is being edited. The case keeps the last state of it that had no fault.
type RegistryForm struct {
	// Fault names the row that keeps the form from being applied, and FaultIn its table.
	Fault   string
	FaultIn RegistryTable
	// The draft stands for as long as the case has the settings that the last edit left there.
	draft, left *model.IESettings
}

func (b *Bench) dropStaleRegistry() {
	if b.Registry.left != b.Case.IE {
		b.Registry = RegistryForm{}
	}
}

// Settings is what the registry's controls show. Its tables must not be changed.
func (b *Bench) Settings() model.IESettings {
	if b.Registry.draft != nil {
		return *b.Registry.draft
	}
	return b.Case.IE.Effective()
}

// EditRegistry changes a copy of the form, and makes it the case's registry unless it has a fault.
func (b *Bench) EditRegistry(change func(*model.IESettings)) {
	shown := b.Settings()
	draft := shown.Clone()
	change(draft)
	err := b.Edit(func(c *model.Case) { c.IE = tidied(draft) })
	b.Registry = RegistryForm{draft: draft, left: b.Case.IE}
	if fault, ok := errors.AsType[*ietable.Error](err); ok {
		b.Registry.FaultIn = RegistryTable(fault.Table)
		b.Registry.Fault = strings.NewReplacer("prog_id", "ProgID", "clsid", "CLSID").Replace(fault.Err.Error())
		if fault.Row > 0 {
			b.Registry.Fault = "row " + phrase.Thousands(fault.Row) + ": " + b.Registry.Fault
		}
	}
}

// AddRegistryRow appends an empty row, which counts once something is typed into it. It returns the row's index.
func (b *Bench) AddRegistryRow(table RegistryTable) (row int) {
	b.EditRegistry(func(s *model.IESettings) {
		if table == TableHandlers {
			row, s.Handlers = len(s.Handlers), append(s.Handlers, model.IEHandler{})
		} else {
			rows := Associations(s, table)
			row, *rows = len(*rows), append(*rows, model.IEAssociation{})
		}
	})
	return row
}

// RemoveRegistryRow removes a row.
func (b *Bench) RemoveRegistryRow(table RegistryTable, row int) {
	b.EditRegistry(func(s *model.IESettings) {
		if table == TableHandlers {
			s.Handlers = slices.Delete(s.Handlers, row, row+1)
		} else {
			rows := Associations(s, table)
			*rows = slices.Delete(*rows, row, row+1)
		}
	})
}

// ResetRegistry goes back to the sample registry and the default options.
func (b *Bench) ResetRegistry() {
	b.Case.IE, b.Registry = nil, RegistryForm{}
	b.run()
}

// Associations points to the table of types or to that of extensions.
func Associations(s *model.IESettings, table RegistryTable) *[]model.IEAssociation {
	return pick.If(table == TableExtensions, &s.Extensions, &s.ContentTypes)
}

// tidied is the settings without spaces around values, and without the empty rows that end a table.
func tidied(draft *model.IESettings) *model.IESettings {
	s, trim := draft.Clone(), strings.TrimSpace
	for _, rows := range []*[]model.IEAssociation{&s.ContentTypes, &s.Extensions} {
		for i, a := range *rows {
			(*rows)[i] = model.IEAssociation{Type: trim(a.Type), Extension: trim(a.Extension), ProgID: trim(a.ProgID), CLSID: trim(a.CLSID)}
		}
		*rows = withoutEmptyEnd(*rows)
	}
	for i := range s.Handlers {
		s.Handlers[i].ProgID = trim(s.Handlers[i].ProgID)
	}
	s.Handlers = withoutEmptyEnd(s.Handlers)
	return s
}

func withoutEmptyEnd[Row comparable](rows []Row) []Row {
	var empty Row
	for len(rows) > 0 && rows[len(rows)-1] == empty {
		rows = rows[:len(rows)-1]
	}
	return rows
}
