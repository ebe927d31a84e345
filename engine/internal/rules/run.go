package rules

import (
	"cmp"
	"sync"

	"github.com/mimescope/mimescope/engine/internal/record"
	"github.com/mimescope/mimescope/engine/model"
	"github.com/mimescope/mimescope/engine/trace"
	"github.com/mimescope/mimescope/internal/cause"
)

// states spares a plain run its one allocation: a State escapes through the rules' functions.
var states = sync.Pool{New: func() any { return new(State) }}

// Run gives the profile's result for a case whose defaults are filled in, recording its steps unless rec is nil.
func (p *Profile) Run(c model.Case, rec *record.Recorder) model.Result {
	return p.run(c, rec, nil, false)
}

// RunNamed is a plain Run that also names a download, as a traced run does.
func (p *Profile) RunNamed(c model.Case) model.Result { return p.run(c, nil, nil, true) }

func (p *Profile) run(c model.Case, rec *record.Recorder, e *explorer, named bool) model.Result {
	s := states.Get().(*State)
	s.Case, s.Rec, s.body, s.window, s.explorer = c, rec, c.Body, p.Info.Window, e
	s.Case.Body, s.named = nil, named
	for _, stage := range p.Program(c.Context) {
		if s.afterwards = s.Outcome != ""; stage.Afterwards || !s.afterwards {
			s.run(stage, 0)
		}
	}
	result := s.result(p.Info.ID)
	*s = State{}
	states.Put(s)
	return result
}

func (s *State) result(profile model.ProfileID) model.Result {
	var scripts model.Scripts
	if s.Outcome.IsPage() && !s.Sandboxed {
		if scripts = model.AnyScript &^ s.BlockedScripts; s.NonceScripts {
			scripts |= model.ScriptNonce
		}
	}
	return model.Result{
		Profile: profile, Context: s.Case.Context,
		Type: s.Type, Outcome: s.Outcome, Blocked: s.blocked, Cause: s.cause, Cached: s.Cached, SavedAs: s.SavedAs,
		ScriptCanRun: scripts != 0 || (s.Outcome == model.OutcomeUsed && s.Case.Context.RunsScript()),
		Scripts:      scripts, OpaqueOrigin: s.OpaqueOrigin && s.Outcome.IsPage(),
	}
}

// run tries a flow's rules, and reports whether one of them ended the stage.
func (s *State) run(flow *Flow, level int) bool {
	box := ""
	for _, rule := range flow.Rules {
		if rule.Box != "" {
			box = rule.Box
		}
		if rule.Only != nil && !rule.Only(s) || rule.Then.TakePolicy && s.explorer != nil {
			continue
		}
		window := s.window
		if rule.Window != 0 {
			window = rule.Window
		}
		s.Rec.Place(level, box, window)
		s.explorer.place(level, flow, rule, box)
		if s.act(s.ask(rule, window), level) {
			return true
		}
	}
	return false
}

// ask puts a rule's question, and returns the action that its answer selects.
func (s *State) ask(rule *Rule, window int) *Action {
	if rule.Step != nil {
		s.Step = s.Rec.Step(rule.Step)
	}
	yes := true
	switch {
	case rule.Probe != nil:
		var hit Hit
		switch seen := s.body[:min(window, len(s.body))]; {
		case s.explorer != nil:
			hit = s.explorer.answer(s, rule, window)
		case rule.Key != nil:
			hit = rule.Probe.(KeyedProbe).MatchWith(rule.Key(s), seen, s.Rec)
		default:
			hit = rule.Probe.Match(seen, s.Rec)
		}
		s.Step = s.Rec.Last()
		if yes = hit.Type != ""; yes {
			s.Hit = hit
		}
	case rule.If != nil:
		if yes = rule.If(s); s.Step != nil && s.Step.Answer == "" {
			s.Step.Holds(yes)
		}
	case rule.Do != nil:
		rule.Do(s)
	}
	if s.Step != nil && s.Step.Topic == trace.TopicLabel {
		s.Step.Supplied = s.Label
	}
	s.explorer.answered(yes)
	if yes {
		return &rule.Then
	}
	return &rule.Else
}

// act carries out an action, and reports whether the stage is over.
func (s *State) act(a *Action, level int) bool {
	choice, decides := a.Assume, a.Decide.from != fromNowhere
	if decides {
		choice = a.Decide
	}
	switch choice.from {
	case fromLabel:
		s.Type = s.Label
	case fromHit:
		s.Type = s.Hit.Type
	case fromFixed:
		s.Type = choice.fixed
	}
	if s.Tracing() {
		s.describe(a, choice)
	}
	if a.Because != "" {
		s.BecauseOf(cause.Clause{Text: a.Because, Label: s.Label, Type: s.Type, N: s.Hit.N})
	} else if choice.from == fromHit && s.Hit.Because != "" {
		s.BecauseOf(cause.Clause{Text: s.Hit.Because, Type: s.Type, N: s.Hit.N})
	}
	if a.Block {
		s.blocked, s.Outcome = true, cmp.Or(s.Outcome, model.OutcomeRefused)
	} else if a.Outcome != "" {
		s.Outcome = a.Outcome
	}
	if a.TakePolicy {
		s.PagePolicy = s.Hit.Policy
	}
	ended := a.Encoding.Source != "" && s.settle(&a.Encoding)
	if a.Enter != nil {
		s.Rec.Indent(1)
		ended = s.run(a.Enter, level+1)
		s.Rec.Indent(-1)
	}
	return ended || decides || a.Leave || (s.Outcome != "" && !s.afterwards)
}

func (s *State) describe(a *Action, choice Choice) {
	s.Step.Explain(cause.Clause{Text: a.Explain, Label: s.Label, Type: s.Type, N: s.Hit.N}.String())
	if choice.from == fromNowhere {
		return
	}
	s.Step.Set(trace.ComputedType, TypeValue(s.Type))
	if s.Step.Answer == "" {
		s.Step.Answered(trace.Info, TypeValue(s.Type))
	}
}
