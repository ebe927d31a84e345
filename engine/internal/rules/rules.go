// Package rules is the language in which profiles are written, and its interpreter.
//
// A profile is data: for each context a list of stages, each a flow of rules in its source's order. Only a Probe
// sees the body, and it declares every answer that it can give. The flow diagram, the reference pages and the
// question "what can any body do under these headers?" can therefore all be read off the rules.
package rules

import (
	"github.com/mimescope/mimescope/engine/internal/record"
	"github.com/mimescope/mimescope/engine/model"
	"github.com/mimescope/mimescope/engine/trace"
)

// Program is the stages of a run, in order: typically the headers, then the type, then the outcome.
type Program []*Flow

// Flow is a list of rules, tried in order. A flow that runs out of rules hands back to the one that entered it.
type Flow struct {
	Rules []*Rule
	// Afterwards marks a stage that runs even when the outcome is set, to find out more about it. Such stages come
	// last, so they move no earlier step's number.
	Afterwards bool
}

// NewFlow makes a flow of the rules.
func NewFlow(list ...*Rule) *Flow { return &Flow{Rules: list} }

// TakeFound is the action that ends the stage with a probe's type.
var TakeFound = Action{Explain: "The type is {type}.", Decide: Found}

// Sniffs is the rule that takes a probe's type when it hits.
func Sniffs(box string, probe Probe) *Rule { return &Rule{Box: box, Probe: probe, Then: TakeFound} }

// Task marks a step as one whose Question is an instruction, and returns it.
func Task(decl *trace.Decl) *trace.Decl {
	decl.Task = true
	return decl
}

// Rule is one step of a source. At most one of If, Do and Probe is set; a rule with none just takes its Then.
type Rule struct {
	// Box labels the rule in the flow diagram. A rule without one shares the box of the rule before it.
	Box string
	// Step is the step that the rule records. A Probe records its own steps, and needs none here.
	Step *trace.Decl
	// Inner declares the further steps that If or Do may record.
	Inner []*trace.Decl
	// Only passes the rule over in silence, where it does not apply.
	Only func(*State) bool

	// If asks about the headers and the variables. It may add to State.Step.
	If func(*State) bool
	// Do sets variables. It may add to State.Step.
	Do func(*State)
	// Probe asks about the body.
	Probe Probe
	// Key gives a KeyedProbe the text from the headers that it looks for.
	Key func(*State) string
	// Window narrows how much of the body the Probe sees. Zero means the profile's window.
	Window int

	// Then follows a yes or a hit, and Else a no or a miss.
	Then, Else Action
}

// Action is what follows from a rule's answer. The zero Action goes on to the next rule.
//
// In Explain and Because, "{label}" stands for the supplied type, "{type}" for the computed type and "{n}" for the
// latest Hit's N.
type Action struct {
	// Explain is added to the explanation of the rule's last step.
	Explain string
	// Because is a clause for the result's cause. The last rule that gives one is the deciding step.
	Because string
	// Assume sets the computed type and goes on.
	Assume Choice
	// Decide sets the computed type and ends the stage.
	Decide Choice
	// Enter runs another flow.
	Enter *Flow
	// Leave ends the stage.
	Leave bool
	// Block refuses the response on its headers and ends the run. An outcome that the rule has set stays.
	Block bool
	// Outcome ends the run.
	Outcome model.Outcome
	// TakePolicy puts the Policy of the latest hit in force. That only takes script away, and any body can do without
	// it, so Explore passes such a rule over.
	TakePolicy bool
	// Encoding sets the character encoding, in the program that finds it.
	Encoding Settle
}

// Choice picks a type.
type Choice struct {
	from  origin
	fixed string
}

type origin uint8

const (
	fromNowhere origin = iota
	fromLabel
	fromHit
	fromFixed
)

var (
	// Label is the supplied type.
	Label = Choice{from: fromLabel}
	// Found is the type of the latest hit of a Probe.
	Found = Choice{from: fromHit}
)

// Fixed is the given essence.
func Fixed(essence string) Choice { return Choice{from: fromFixed, fixed: essence} }

// Probe is a question about the body alone.
type Probe interface {
	// Match looks at the window, and records its steps unless rec is nil. It must not allocate when rec is nil.
	Match(window []byte, rec *record.Recorder) Hit
	// Samples has a harmless body for every way in which Match can hit.
	Samples() []Sample
	// Steps declares every step that Match may record.
	Steps() []*trace.Decl
}

// KeyedProbe is a Probe that looks in the body for a text from the headers, such as a multipart boundary. The types
// that it can give are the same for every key.
type KeyedProbe interface {
	Probe
	MatchWith(key string, window []byte, rec *record.Recorder) Hit
	SamplesWith(key string) []Sample
}

// Hit is what a Probe found. The zero Hit is a miss. Rules may branch on its Type alone, which Explore relies on.
type Hit struct {
	Type string
	// Because is a clause for the result's cause, as the Text of a cause.Clause with N. It is used when the rule's
	// action takes the Found type and has no Because of its own.
	Because string
	N       int
	// Policy is the Content-Security-Policy that a page declares, for Action.TakePolicy.
	Policy string
}

// Sample is a body on which a Probe hits with the given type.
type Sample struct {
	Name string
	Type string
	Body []byte
}

// In returns a copy of a shared rule that opens the given box.
func (r *Rule) In(box string) *Rule {
	moved := *r
	moved.Box = box
	return &moved
}

// When returns a copy of a shared rule that applies only where the condition holds too.
func (r *Rule) When(condition func(*State) bool) *Rule {
	narrow := *r
	narrow.Only = func(s *State) bool { return (r.Only == nil || r.Only(s)) && condition(s) }
	return &narrow
}
