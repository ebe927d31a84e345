package engine

import (
	"slices"

	"github.com/mimescope/mimescope/engine/internal/encoding"
	"github.com/mimescope/mimescope/engine/internal/record"
	"github.com/mimescope/mimescope/engine/internal/rules"
	"github.com/mimescope/mimescope/engine/internal/signature"
	"github.com/mimescope/mimescope/engine/model"
	"github.com/mimescope/mimescope/internal/lists"
	"github.com/mimescope/mimescope/internal/rulebook"
)

// Rulebooks gives every profile's rules as plain data, with a case for each signature that some case can hit.
func Rulebooks() []rulebook.Book {
	books := make([]rulebook.Book, len(profiles))
	for i, profile := range profiles {
		w := bookWriter{book: rulebook.Book{Info: infoOf(profile)}, finder: hitFinder{profile, map[setting][]rules.Probe{}}}
		for _, context := range model.Contexts() {
			if program := profile.Known(context); program != nil {
				w.addFlow(context, program)
			}
		}
		books[i] = w.book
	}
	return books
}

type bookWriter struct {
	book    rulebook.Book
	finder  hitFinder
	context model.Context
	// nextStage names the start of the stage after the one being written.
	nextStage string
	// inEncoding is set for the rules of the encoding, whose probes give no type and so have no table of signatures.
	inEncoding bool
}

func (w *bookWriter) addFlow(context model.Context, program rules.Program) {
	w.context = context
	flow := rulebook.Flow{Context: context}
	for i, stage := range program {
		w.nextStage = startOfNext(program, i)
		flow.Boxes = w.boxes(flow.Boxes, stage)
	}
	if second := encoding.RulesOf(w.book.Info.ID); second != nil && context == model.ContextDocument {
		w.nextStage, w.inEncoding = "", true
		flow.Boxes = w.boxes(flow.Boxes, second)
		w.inEncoding = false
	}
	w.book.Flows = append(w.book.Flows, flow)
}

// startOfNext names where the stage after the given one starts: its box, or its question if it shares that box.
func startOfNext(program rules.Program, stage int) string {
	if stage+1 == len(program) {
		return ""
	}
	first, before := program[stage+1].Rules[0], program[:stage+1].Chart()
	if first.Step != nil && (first.Box == "" || first.Box == before[len(before)-1].Label) {
		return first.Step.Question
	}
	return first.Box
}

// boxes adds a flow's rules to a column, in the boxes of Program.Chart.
func (w *bookWriter) boxes(column []rulebook.Box, flow *rules.Flow) []rulebook.Box {
	for _, rule := range flow.Rules {
		if len(column) == 0 || (rule.Box != "" && column[len(column)-1].Label != rule.Box) {
			column = append(column, rulebook.Box{Label: rule.Box})
		}
		if entry, ok := w.rule(rule); ok {
			box := &column[len(column)-1]
			box.Rules = append(box.Rules, entry)
		}
	}
	return slices.DeleteFunc(column, func(b rulebook.Box) bool { return len(b.Rules) == 0 })
}

// rule describes a rule, unless it is bookkeeping that neither shows in a trace nor leads anywhere.
func (w *bookWriter) rule(rule *rules.Rule) (entry rulebook.Rule, shown bool) {
	entry.Sometimes = rule.Only != nil
	if steps := rule.Steps(); len(steps) > 0 {
		entry.Step = *steps[0]
	}
	yes, no := "", ""
	if rule.Probe != nil && !w.inEncoding && !rule.Then.TakePolicy {
		entry.Table, yes, no = w.table(rule), "match", "no match"
	}
	if rule.If != nil || (rule.Probe != nil && !entry.Step.Task) {
		yes, no = "yes", "no"
	}
	for i, action := range []*rules.Action{&rule.Then, &rule.Else} {
		exit := rulebook.Exit{When: []string{yes, no}[i], Does: rule.Words(action, w.nextStage)}
		if action.Enter != nil {
			exit.Branch = w.boxes(nil, action.Enter)
		}
		if exit.Does != "" || len(exit.Branch) > 0 {
			entry.Exits = append(entry.Exits, exit)
		}
	}
	return entry, entry.Step.ID != "" || len(entry.Exits) > 0
}

// table adds the rule's probe to the book's tables, once, and returns its id.
func (w *bookWriter) table(rule *rules.Rule) string {
	first := rule.Probe.Steps()[0]
	at := slices.IndexFunc(w.book.Tables, func(t rulebook.Table) bool { return t.Step.ID == first.ID })
	if at < 0 {
		at = len(w.book.Tables)
		w.book.Tables = append(w.book.Tables, rulebook.Table{Step: *first, Rows: rowsOf(rule)})
	}
	table := &w.book.Tables[at]
	table.Contexts = lists.AppendNew(table.Contexts, w.context)
	for i, sample := range rule.Probe.Samples() {
		if row := &table.Rows[i]; row.Hit == nil {
			row.Hit = w.finder.find(w.context, rule, row.Step.ID, sample)
		}
	}
	return first.ID
}

// rowsOf has one row for each of the probe's samples.
func rowsOf(rule *rules.Rule) []rulebook.Row {
	samples, decls := rule.Probe.Samples(), rule.Probe.Steps()
	rows := make([]rulebook.Row, len(samples))
	table, isTable := rule.Probe.(*signature.Table)
	for i, sample := range samples {
		row := &rows[i]
		row.Name = sample.Name
		// Some probes only answer yes, and their type is no more than a token for that.
		if isTable || rule.Then.Decide == rules.Found || rule.Then.Assume == rules.Found {
			row.Type = sample.Type
		}
		if !isTable {
			rec := new(record.Recorder)
			rule.Probe.Match(sample.Body, rec)
			row.Step = rec.Last().Decl
			continue
		}
		source := &table.Rows[i]
		row.Step = *decls[len(decls)-len(rows)+i]
		row.Pattern, row.Mask, row.Ends = []byte(source.Pattern.Bytes), []byte(source.Pattern.Mask), []byte(source.Ends)
		row.Security = string(source.Security)
		for b := range 256 {
			if source.Skip != nil && source.Skip[b] {
				row.Skips = append(row.Skips, byte(b))
			}
		}
	}
	return rows
}
