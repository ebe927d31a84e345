package rules

import "github.com/mimescope/mimescope/engine/trace"

// Chart draws the program's flow diagram.
func (p Program) Chart() []trace.Box {
	var chart []trace.Box
	for _, stage := range p {
		chart = stage.chart(chart)
	}
	return chart
}

func (f *Flow) chart(chart []trace.Box) []trace.Box {
	for _, rule := range f.Rules {
		if rule.Box != "" && (len(chart) == 0 || chart[len(chart)-1].Label != rule.Box) {
			chart = append(chart, trace.Box{Label: rule.Box})
		}
		box := &chart[len(chart)-1]
		for _, entered := range []*Flow{rule.Then.Enter, rule.Else.Enter} {
			if entered != nil {
				box.Branch = entered.chart(box.Branch)
			}
		}
	}
	return chart
}

// Steps declares every step that the rule may record.
func (r *Rule) Steps() []*trace.Decl {
	var decls []*trace.Decl
	if r.Step != nil {
		decls = append(decls, r.Step)
	}
	if r.Probe != nil {
		decls = append(decls, r.Probe.Steps()...)
	}
	return append(decls, r.Inner...)
}
