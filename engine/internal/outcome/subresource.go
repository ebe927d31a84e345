package outcome

import (
	"github.com/mimescope/mimescope/engine/internal/rules"
	"github.com/mimescope/mimescope/engine/mediatype"
	"github.com/mimescope/mimescope/engine/model"
	"github.com/mimescope/mimescope/engine/trace"
)

const notDecoded = "mimescope checks types only: whether the bytes then decode is another matter."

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
		Then: rules.Action{Explain: "The type is {type}, so the bytes go on to be decoded. " + notDecoded, Outcome: model.OutcomeUsed},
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
	If:   func(*rules.State) bool { return true },
	Then: rules.Action{Explain: "No check on its type stands in the way. " + notDecoded, Outcome: model.OutcomeUsed},
}}}

// Style is the last stage for a style sheet, whose type HTML checks once more after Fetch.
var Style = &rules.Flow{Rules: []*rules.Rule{{
	Box: box,
	Step: &trace.Decl{
		ID: "outcome.style", Topic: trace.TopicOutcome, Question: "Does the page accept it as CSS?",
		Section: trace.Section{Label: `HTML: link type "stylesheet"`, URL: "https://html.spec.whatwg.org/multipage/links.html#link-type-stylesheet"},
	},
	If: func(s *rules.State) bool {
		switch {
		case s.MarkLabel(s.Type == "text/css"):
			s.Step.Explain("The type is `text/css`.")
		case s.Type == "":
			s.Step.Explain("With no type given, a style sheet link assumes `text/css`.")
		case s.Case.Quirks && !s.Case.CrossOrigin:
			s.Step.Explain("The type is not `text/css`, but a page in quirks mode overlooks that in a style sheet from its own origin.")
			s.Because(model.Clause{Text: "a page in quirks mode takes any type from its own origin as CSS"})
		default:
			return false
		}
		return true
	},
	Then: rules.Action{Outcome: model.OutcomeUsed},
	Else: rules.Action{
		Explain: "A style sheet labelled {type} is dropped, even without nosniff. Only a page in quirks mode overlooks that, and only for its own origin.",
		Because: "a style sheet must be `text/css`",
		Outcome: model.OutcomeRefused,
	},
}}}
