package outcome

import (
	"github.com/mimescope/mimescope/engine/internal/rules"
	"github.com/mimescope/mimescope/engine/model"
	"github.com/mimescope/mimescope/engine/trace"
	"github.com/mimescope/mimescope/internal/mediatype"
)

// NotDecoded is what a step says when it hands a body to a decoder.
const NotDecoded = "mimescope checks only the type, and not whether the bytes can then be decoded."

// The last stages of the contexts that want a type of their own kind.
var (
	Image = needs("outcome.image", "an image type that browsers show", mediatype.IsSupportedImage)
	Media = needs("outcome.media", "an audio or video type that browsers play", mediatype.IsSupportedMedia)
	Font  = needs("outcome.font", "a font type", mediatype.Font.Has)
)

func needs(id, kind string, fits func(essence string) bool) *rules.Flow {
	return &rules.Flow{Rules: []*rules.Rule{{
		Box:  box,
		Step: &trace.Decl{ID: id, Topic: trace.TopicOutcome, Question: "Is it " + kind + "?", Section: rules.Ours},
		If:   func(s *rules.State) bool { return fits(s.Type) },
		Then: rules.Action{Explain: "The type is {type}, so the bytes go on to be decoded. " + NotDecoded, Outcome: model.OutcomeUsed},
		Else: rules.Action{
			Explain: "The type is {type}, so the element has nothing that it can use.",
			Because: "that is not " + kind,
			Outcome: model.OutcomeRefused,
		},
	}}}
}

// Used is the last stage of a context that takes any type that was not blocked.
var Used = &rules.Flow{Rules: []*rules.Rule{{
	Box:  box,
	Step: &trace.Decl{ID: "outcome.used", Topic: trace.TopicOutcome, Question: "Is it used?", Section: rules.Ours},
	If:   rules.Yes,
	Then: rules.Action{Explain: "No check on its type stands in the way. " + NotDecoded, Outcome: model.OutcomeUsed},
}}}

// Style is the last stage for a style sheet, whose type HTML checks once more after Fetch.
var Style = rules.NewFlow(StyleCheck{Section: trace.Section{
	Label: `HTML: link type "stylesheet"`, URL: "https://html.spec.whatwg.org/multipage/links.html#link-type-stylesheet",
}}.Rule())

// StyleCheck is the details in which the standards and the browsers check a style sheet's type differently.
type StyleCheck struct {
	Section trace.Section
	// AlsoCSS is a further type that passes for CSS, if there is one.
	AlsoCSS string
	// Blocks counts a refusal as a block on the headers.
	Blocks bool
}

// Rule is the last rule for a style sheet. It reads the computed type.
func (c StyleCheck) Rule() *rules.Rule {
	return &rules.Rule{
		Box:  box,
		Step: &trace.Decl{ID: "outcome.style", Topic: trace.TopicOutcome, Question: "Does the page accept it as CSS?", Section: c.Section},
		If: func(s *rules.State) bool {
			var because string
			switch {
			case s.MarkLabel(s.Type == "text/css"):
				because = "`text/css` is the type that a style sheet needs"
			case s.Type == "":
				because = "a style sheet with no usable type is taken as CSS"
			case s.Type == c.AlsoCSS:
				because = "the browser takes a style sheet sent as {label} for CSS"
			case s.Case.Quirks && !s.Case.CrossOrigin:
				because = "a page in quirks mode takes any type from its own origin as CSS"
			default:
				return false
			}
			s.Because(because)
			return true
		},
		Then: rules.Action{
			Explain: "A style sheet is applied if it is sent as `text/css` or with no type. A page in quirks mode also takes any other type from its own origin.",
			Outcome: model.OutcomeUsed,
		},
		Else: rules.Action{
			Explain: "A style sheet of type {type} is dropped, even without nosniff. Only a page in quirks mode overlooks that, and only for its own origin.",
			Because: "a style sheet must be `text/css`, not {type}, unless a page in quirks mode loads it from its own origin",
			Block:   c.Blocks,
			Outcome: model.OutcomeRefused,
		},
	}
}
