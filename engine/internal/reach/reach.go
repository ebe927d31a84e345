// Package reach settles, for each outcome in the graph of a profile's runs, whether some body really causes it.
package reach

import (
	"slices"

	"github.com/mimescope/mimescope/engine/internal/rules"
	"github.com/mimescope/mimescope/engine/internal/signature"
	"github.com/mimescope/mimescope/engine/model"
)

// Outcome is an outcome that was not proved impossible.
type Outcome struct {
	// Result is that of Body, or if no body was found, an end of the graph.
	Result model.Result
	Body   []byte
	Found  bool
}

// order is how outcomes are listed: the riskiest first.
var order = []model.Outcome{
	model.OutcomeHTML, model.OutcomeXML, model.OutcomePDF, model.OutcomeText, model.OutcomeImage, model.OutcomeMedia,
	model.OutcomeDownload, model.OutcomeError, model.OutcomeUsed, model.OutcomeRefused, model.OutcomeUnknown,
}

// Settle looks for a body for each outcome in a graph, and leaves out only those that no body can cause.
func Settle(profile *rules.Profile, c model.Case, graph *rules.Graph) []Outcome {
	c.Size = 0
	var settled []Outcome
	for _, outcome := range order {
		// An end at which script runs is the one to show, where there is a choice.
		for _, script := range []bool{true, false} {
			s := search{profile: profile, c: c, graph: graph, outcome: outcome, script: script}
			if found, possible := s.run(); possible {
				settled = append(settled, found)
				break
			}
		}
	}
	return settled
}

// Script reports whether Settle would list a page whose scripts run.
func Script(profile *rules.Profile, c model.Case) bool {
	c.Size = 0
	// Where any body does, the plainest page nearly always does, and that spares the graph.
	if plainest := (search{profile: profile, c: c, outcome: model.OutcomeHTML, script: true}); plainest.tryNatural() {
		return true
	}
	graph := Graph(profile, c, false)
	return slices.ContainsFunc([]model.Outcome{model.OutcomeHTML, model.OutcomeXML}, func(outcome model.Outcome) bool {
		s := search{profile: profile, c: c, graph: graph, outcome: outcome, script: true}
		_, possible := s.run()
		return possible
	})
}

// Exposed reports whether the profile leaves open that some body runs script, however the case loads it: anyone can
// send a victim to its address, or put an untrusted body in a script element.
func Exposed(profile *rules.Profile, c model.Case) bool {
	reaches := func(outcome model.Outcome) bool {
		return slices.ContainsFunc(Settle(profile, c, Graph(profile, c, false)), func(o Outcome) bool { return o.Result.Outcome == outcome })
	}
	c.Context, c.CrossOrigin = model.ContextDocument, false
	for _, c.TopLevel = range []bool{false, true} {
		if Script(profile, c) || reaches(model.OutcomeUnknown) {
			return true
		}
	}
	c.Context = model.ContextScript
	return c.Untrusted && profile.Info.Kind == model.KindBrowser && reaches(model.OutcomeUsed)
}

// search is the hunt for a body with one outcome.
type search struct {
	profile *rules.Profile
	c       model.Case
	graph   *rules.Graph
	outcome model.Outcome
	script  bool

	leads map[*rules.Node]bool
	// budget is how many more turns the walk may take. open says that some path was neither taken nor ruled out.
	budget int
	open   bool
	found  Outcome
}

// turn is one answer on a path.
type turn struct {
	node   *rules.Node
	answer rules.Answer
}

const turnBudget = 20000

func (s *search) run() (found Outcome, possible bool) {
	at := slices.IndexFunc(s.graph.Ends, func(end *rules.Node) bool { return s.wants(*end.Result) })
	if at < 0 {
		return Outcome{}, false
	}
	s.leads, s.budget = map[*rules.Node]bool{}, turnBudget
	if s.tryNatural() || s.trySamples() || s.walk(s.graph.Start, nil) {
		return s.found, true
	}
	return Outcome{Result: *s.graph.Ends[at].Result}, s.open
}

func (s *search) wants(r model.Result) bool {
	return r.Outcome == s.outcome && r.ScriptCanRun == s.script
}

// try runs the rules on a body, and keeps it if it gives the outcome.
func (s *search) try(body []byte) bool {
	s.c.Body = body
	result := s.profile.Run(s.c, nil)
	if s.wants(result) {
		s.found = Outcome{Result: result, Body: append([]byte{}, body...), Found: true}
	}
	return s.found.Found
}

// tryNatural tries a body that a reader would expect to see with the outcome.
func (s *search) tryNatural() bool {
	switch s.outcome {
	case model.OutcomeHTML:
		return s.try([]byte("<html><p>" + signature.Marker + "</p>"))
	case model.OutcomeXML:
		return s.try([]byte(`<?xml version="1.0"?><p>` + signature.Marker + "</p>"))
	case model.OutcomePDF:
		return s.try(signature.PDF.Sample())
	case model.OutcomeImage:
		return s.try(signature.PNG.Sample())
	case model.OutcomeMedia:
		return s.try(signature.ID3.Sample())
	case model.OutcomeDownload:
		return s.try([]byte("\x01\x02 " + signature.Marker))
	}
	return s.try([]byte(signature.Marker))
}

// trySamples tries, on its own, the sample of each answer that can lead to the outcome.
func (s *search) trySamples() bool {
	for _, node := range s.graph.Probes {
		for i, answer := range node.Answers {
			if s.leadsThere(node.Next[i]) && slices.ContainsFunc(answer.Samples, func(sample rules.Sample) bool { return s.try(sample.Body) }) {
				return true
			}
		}
	}
	return false
}

func (s *search) leadsThere(node *rules.Node) bool {
	if node.Probe == nil {
		return s.wants(*node.Result)
	}
	leads, known := s.leads[node]
	if !known {
		leads = slices.ContainsFunc(node.Next, s.leadsThere)
		s.leads[node] = leads
	}
	return leads
}

// walk follows each path to the outcome whose answers do not contradict each other, and builds bodies for it.
func (s *search) walk(node *rules.Node, path []turn) bool {
	if node.Probe == nil {
		s.open = true
		return s.build(path)
	}
	for i, next := range node.Next {
		if !s.leadsThere(next) {
			continue
		}
		if s.budget--; s.budget < 0 {
			s.open = true
			return false
		}
		if longer := append(path, turn{node, node.Answers[i]}); !contradicts(longer) && s.walk(next, longer) { //nolint:gocritic // path is a stack
			return true
		}
	}
	return false
}
