package review

import (
	"slices"

	"github.com/mimescope/mimescope/engine/internal/facts"
	"github.com/mimescope/mimescope/engine/model"
	"github.com/mimescope/mimescope/internal/panel"
	"github.com/mimescope/mimescope/internal/pick"
)

// repairs joins what should cure the faults of a grade or worse.
func (e examined) repairs(least Grade) []edit {
	var edits []edit
	for _, f := range slices.SortedStableFunc(slices.Values(e.faults), func(a, b *fault) int { return a.of.compare(b.of) }) {
		if f.grade.AtLeast(least) {
			edits = joined(edits, f.repair)
		}
	}
	return edits
}

// loadFixes lists the changes after which browsers do what was meant: one for the faults, and one that also acts on
// the notes. Each is offered only if a new review finds nothing left of what it was to cure.
func (e examined) loadFixes() []Fix {
	var fixes []Fix
	for _, least := range []Grade{Low, Note} {
		edits := e.repairs(least)
		if edits == nil {
			continue
		}
		after := e.after(edits...)
		if e.Case.Untrusted || !after.isCured() || after.repairs(least) != nil || after.has(danger) {
			if edits, after = e.hardened(edits); edits == nil {
				continue
			}
		}
		fixes = append(fixes, e.loadFix(edits, after))
	}
	return fixes
}

// isCured reports whether nothing keeps the response from working, but for bytes in an encoding that we cannot name.
func (e examined) isCured() bool {
	return !e.has(func(f *fault) bool { return flaw(f) && (f.repair != nil || f.of.layer != ofText) })
}

// hardened adds to edits the least that keeps every body from running script, or is nil if the response would then not work.
func (e examined) hardened(edits []edit) ([]edit, examined) {
	for _, guard := range e.guards() {
		all := joined(edits, guard)
		if after := e.after(all...); panel.Closed(after.Case) && after.isCured() {
			return all, after
		}
	}
	return nil, examined{}
}

func (e examined) loadFix(edits []edit, after examined) Fix {
	summary := after.headline()
	if e.failsByAddress() {
		summary = panel.Judge(panel.AsDocument(after.Meant), panel.Browsers()).Told()
	}
	if e.has(func(f *fault) bool { return f.of.layer == ofText }) {
		summary = inTurn(summary, readAs(after.Text))
	}
	fix := e.fix(Loads, edits, summary)
	if !e.Case.Untrusted && after.Running() != nil && !e.DeclaresPage() {
		fix.Summary += " Such a file can run script, so do this only for one that the site wrote."
		// A button and the short report show nothing but the label.
		fix.Label += pick.If(e.Author.Is == UnknownWriter, ", if the site wrote it", "")
	}
	return fix
}

// readAs says in which encoding the browsers read a text, if they agree on one.
func readAs(t *facts.Text) string {
	if t == nil {
		return ""
	}
	name := t.Read[t.Shown[0].Profile].Name
	if name == "" || t.Where(func(e model.Encoding) bool { return e.Name != name }) != nil {
		return ""
	}
	return "It is read as " + name + pick.If(t.Body() == nil, ", which is right if the body is in that encoding.", ".")
}
