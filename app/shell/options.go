//go:build js && wasm

package shell

import (
	"github.com/mimescope/mimescope/app/view"
	"github.com/mimescope/mimescope/engine/model"
)

func (s *shell) optionActions() actions {
	b := s.bench
	return actions{
		view.SetSource: func(e event) { b.SetSource(model.Source(e.value())) },
		view.SetPath:   func(e event) { b.SetPath(e.value()) },
		view.SetStatus: func(e event) { b.SetStatus(e.value()) },
		view.SetSwitch: func(e event) { b.SetSwitch(model.Option(e.arg()), e.checked()) },
		view.SetRegistryCell: func(e event) {
			b.EditRegistry(func(settings *model.IESettings) {
				view.ParseCell(e.arg()).Set(settings, e.value(), e.element.Get("checked").Truthy())
			})
		},
		view.AddRegistryRow: func(e event) {
			cell := view.ParseCell(e.arg())
			cell.Row, cell.Key = b.AddRegistryRow(cell.Table), ""
			s.focus(`input[id^="` + cell.ID() + `"]`)
		},
		view.RemoveRegistryRow: func(e event) {
			cell := view.ParseCell(e.arg())
			b.RemoveRegistryRow(cell.Table, cell.Row)
			// The next row's button takes this one's place. After the last row there is only "Add a row".
			s.focus(`[data-arg="` + cell.ID() + `"], [data-arg="` + view.Cell{Table: cell.Table, Key: "add"}.ID() + `"]`)
		},
		view.ResetRegistry: func(event) { b.ResetRegistry() },
	}
}
