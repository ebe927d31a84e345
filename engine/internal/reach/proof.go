package reach

import (
	"slices"

	"github.com/mimescope/mimescope/engine/internal/signature"
)

// contradicts reports whether it is certain that no body gives a path's last answer and all the earlier ones. It
// reasons about tables of signatures only, so "no" proves nothing.
func contradicts(path []turn) bool {
	last := path[len(path)-1]
	return slices.ContainsFunc(path[:len(path)-1], func(t turn) bool { return rulesOut(t, last) || rulesOut(last, t) })
}

// rulesOut reports whether one answer is a hit that the other answer cannot go with, whichever row gave it.
func rulesOut(hit, other turn) bool {
	table, isTable := hit.node.Probe.(*signature.Table)
	otherTable, otherIsTable := other.node.Probe.(*signature.Table)
	if !isTable || !otherIsTable || hit.answer.Type == "" {
		return false
	}
	return !anyRow(table, hit.answer.Type, func(row *signature.Row) bool {
		if other.answer.Type != "" {
			return anyRow(otherTable, other.answer.Type, func(second *signature.Row) bool { return !row.Excludes(second) })
		}
		// A table that sees less of the body can miss what the other has found.
		return other.node.Window < hit.node.Window || !anyRow(otherTable, "", row.Implies)
	})
}

// anyRow reports whether something holds of a row with the type, or with "" of any row.
func anyRow(table *signature.Table, essence string, holds func(*signature.Row) bool) bool {
	for i := range table.Rows {
		if row := &table.Rows[i]; (essence == "" || row.Type == essence) && holds(row) {
			return true
		}
	}
	return false
}
