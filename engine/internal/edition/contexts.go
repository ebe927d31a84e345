package edition

import (
	"slices"

	"github.com/mimescope/mimescope/engine/internal/rules"
	"github.com/mimescope/mimescope/engine/model"
	"github.com/mimescope/mimescope/engine/trace"
)

// signatureContext is the stage for a context that tries the signatures of its own kind under any label but XML.
func signatureContext(id, kind string, section trace.Section, signatures ...*rules.Rule) *rules.Flow {
	xml := xmlLabel(id+"-context.xml", section, "Under any other Content-Type, or none, the "+kind+" signatures are tried. nosniff makes no difference here.")
	stands := Keep(id+"-context.label", section, "The body matches no "+kind+" signature, so the declared type is kept, which is {label}.",
		"no "+kind+" signature matches, so the type stays {label}")
	return rules.NewFlow(slices.Concat([]*rules.Rule{xml}, signatures, []*rules.Rule{stands})...)
}

// pluginContext is the stage for plugin content. Each edition has its own id for the same ruling.
func pluginContext(section trace.Section, rulingID string) *rules.Flow {
	return rules.NewFlow(&rules.Rule{
		Box: "Type missing?",
		Step: &trace.Decl{
			ID: "plugin-context", Topic: trace.TopicUnknownLabel, Question: "Is the type missing?", Section: section,
			Rulings: []trace.Ruling{{ID: rulingID, Text: "As written, the step for a missing type does not stop, so the next would undo it. We stop there."}},
		},
		If: rules.LabelEquals(""),
		Then: rules.Action{
			Explain: "Plugin content is never sniffed, and without a Content-Type it is {type}.",
			Because: "plugin content without a Content-Type is {type}",
			Decide:  rules.Fixed("application/octet-stream"),
		},
		Else: rules.Action{Explain: "Plugin content is never sniffed, so {label} is kept.", Because: "plugin content keeps its declared type", Decide: rules.Label},
	})
}

// labelContext is the stage for a context in which the body is never looked at.
func labelContext(id string, section trace.Section) *rules.Flow {
	noun := model.Context(id).Noun()
	unfinished := trace.Ruling{ID: "E-2014-11", Text: "The standard leaves the step for a missing type unfinished. We leave the type undefined."}
	return rules.NewFlow(&rules.Rule{
		Box:  "Keep the declared type",
		Step: &trace.Decl{ID: id + "-context", Question: "Keep the declared type", Task: true, Section: section},
		Do: func(s *rules.State) {
			if s.MarkLabel(false); s.Label == "" {
				s.Step.Rule(unfinished)
			}
		},
		Then: rules.Action{
			Explain: "The body of " + noun + " is never sniffed, so the declared type is kept, which is {label}.",
			Because: noun + " is never sniffed",
			Decide:  rules.Label,
		},
	})
}

// fixedContext is the stage for a context that has one type, whatever the response says.
func fixedContext(id, essence string, section trace.Section) *rules.Flow {
	return rules.NewFlow(&rules.Rule{
		Box:  "One fixed type",
		Step: &trace.Decl{ID: id + "-context", Question: "Take the one type of this context", Task: true, Section: section},
		Then: rules.Action{
			Explain: "Neither the headers nor the body are looked at: the type is always {type}.",
			Because: "whatever is loaded this way is taken as {type}",
			Decide:  rules.Fixed(essence),
		},
	})
}
