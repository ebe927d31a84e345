package whatwg

import (
	"slices"

	"github.com/mimescope/mimescope/engine/internal/rules"
	"github.com/mimescope/mimescope/engine/mediatype"
	"github.com/mimescope/mimescope/engine/trace"
)

var (
	imageContext = SignatureContext("image", "image", section("sniffing-in-an-image-context", "§8.2"), imageRules...)
	mediaContext = SignatureContext("media", "audio or video", section("sniffing-in-an-audio-or-video-context", "§8.3"), mediaRules...)
	fontContext  = SignatureContext("font", "font", section("sniffing-in-a-font-context", "§8.7"), Sniffs("Font signatures", fontTable))

	pluginContext = PluginContext(section("sniffing-in-a-plugin-context", "§8.4"), "E-NOW-14")
	styleContext  = LabelContext("style", section("sniffing-in-a-style-context", "§8.5"))
	scriptContext = LabelContext("script", section("sniffing-in-a-script-context", "§8.6"))

	trackContext    = FixedContext("track", "text/vtt", section("sniffing-in-a-text-track-context", "§8.8"))
	manifestContext = FixedContext("manifest", "text/cache-manifest", section("sniffing-in-a-cache-manifest-context", "§8.9"))
)

// SignatureContext is the stage for a context that tries the signatures of its own kind under any label but XML.
func SignatureContext(id, kind string, section trace.Section, signatures ...*rules.Rule) *rules.Flow {
	xml := &rules.Rule{
		Box:  "XML label?",
		Step: &trace.Decl{ID: id + "-context.xml", Topic: trace.TopicMarkupLabel, Question: "Is it labelled as XML?", Section: section},
		If:   rules.LabelIs(mediatype.XML.Has),
		Then: rules.Action{
			Explain: "An XML label such as {label} is always believed.",
			Because: "the label {label} is believed, like every XML type",
			Decide:  rules.Label,
		},
		Else: rules.Action{Explain: "Under any other label, or none, the " + kind + " signatures are tried. nosniff makes no difference here."},
	}
	stands := &rules.Rule{
		Box:  "Keep the label",
		Step: &trace.Decl{ID: id + "-context.label", Question: "Keep the label", Section: section},
		Then: rules.Action{
			Explain: "The body matches no " + kind + " signature, so the type is the supplied one: {label}.",
			Because: "no " + kind + " signature matches, so the type stays {label}",
			Decide:  rules.Label,
		},
	}
	return flow(slices.Concat([]*rules.Rule{xml}, signatures, []*rules.Rule{stands})...)
}

// PluginContext is the stage for plugin content. Each edition has its own id for the same ruling.
func PluginContext(section trace.Section, rulingID string) *rules.Flow {
	return flow(&rules.Rule{
		Box: "Type missing?",
		Step: &trace.Decl{
			ID: "plugin-context", Topic: trace.TopicUnknownLabel, Question: "Is the type missing?", Section: section,
			Rulings: []trace.Ruling{{ID: rulingID, Text: "As written, the step for a missing type does not stop, so the next would undo it. We stop there."}},
		},
		If: rules.LabelIs(func(essence string) bool { return essence == "" }),
		Then: rules.Action{
			Explain: "Plugin content is never sniffed, and without a label it is {type}.",
			Because: "plugin content without a label is {type}",
			Decide:  rules.Fixed("application/octet-stream"),
		},
		Else: rules.Action{Explain: "Plugin content is never sniffed, so {label} stands.", Because: "plugin content keeps its label", Decide: rules.Label},
	})
}

// LabelContext is the stage for a context in which the body is never looked at.
func LabelContext(id string, section trace.Section) *rules.Flow {
	unfinished := trace.Ruling{ID: "E-2014-11", Text: "The standard leaves the step for a missing type unfinished. We leave the type undefined."}
	return flow(&rules.Rule{
		Box:  "Keep the label",
		Step: &trace.Decl{ID: id + "-context", Question: "Keep the label", Section: section},
		Do: func(s *rules.State) {
			if s.MarkLabel(false); s.Label == "" {
				s.Step.Rule(unfinished)
			}
		},
		Then: rules.Action{
			Explain: "The body of a " + id + " is never sniffed, so the type is the supplied one: {label}.",
			Because: "a " + id + " is never sniffed",
			Decide:  rules.Label,
		},
	})
}

// FixedContext is the stage for a context that has one type, whatever the response says.
func FixedContext(id, essence string, section trace.Section) *rules.Flow {
	return flow(&rules.Rule{
		Box:  "Always " + essence,
		Step: &trace.Decl{ID: id + "-context", Question: "Take the one type of this context", Section: section},
		Then: rules.Action{
			Explain: "Neither the headers nor the body are looked at: the type is always {type}.",
			Because: "whatever is loaded this way is taken as {type}",
			Decide:  rules.Fixed(essence),
		},
	})
}
