package ie

import (
	"strings"

	"github.com/mimescope/mimescope/engine/internal/outcome"
	"github.com/mimescope/mimescope/engine/internal/record"
	"github.com/mimescope/mimescope/engine/internal/rules"
	"github.com/mimescope/mimescope/engine/model"
	"github.com/mimescope/mimescope/engine/trace"
	"github.com/mimescope/mimescope/internal/iecache"
	"github.com/mimescope/mimescope/internal/mediatype"
	"github.com/mimescope/mimescope/internal/phrase"
)

// usualNames has the usual name of each image, audio and video type that Internet Explorer has its own name for.
var usualNames = map[string]string{
	"image/pjpeg": "image/jpeg", "image/x-png": "image/png",
	"audio/x-aiff": "audio/aiff", "audio/mid": "audio/midi", "video/x-msvideo": "video/avi",
}

const sharedMap = "mimescope's one map from type to outcome, for all the rules that it cannot observe."

// whatFollows finds the outcome, and holds it back for conclusion.
func whatFollows() *rules.Flow {
	return rules.NewFlow(
		&rules.Rule{
			Box:  "What follows",
			Step: article.step("outcome.attachment", trace.TopicAttachment, openingPart, "Is it an attachment?"),
			Only: func(s *rules.State) bool { return s.Case.Headers.Has(model.ContentDisposition) },
			If: func(s *rules.State) bool {
				s.Flags[flagAttachment] = outcome.IsAttachment(s.Case.Headers, s.Step)
				s.HeldOutcome = model.OutcomeDownload
				return s.Flags[flagAttachment]
			},
			Then: rules.Action{
				Explain: "Content-Disposition asks for a download, whatever the type.",
				Because: "Content-Disposition makes it an attachment",
				Leave:   true,
			},
			Else: rules.Action{Explain: "Content-Disposition does not ask for a download, as `attachment` would, so the type decides."},
		},
		&rules.Rule{
			Step: &trace.Decl{ID: "outcome.no-type", Question: "Do the sources say what follows?", Section: rules.Ours, Basis: sharedMap},
			Only: func(s *rules.State) bool { return s.Type == "" },
			If:   rules.No,
			Else: rules.Action{Explain: "They give no type for an empty body with no Content-Type, and mimescope does not guess.", Outcome: model.OutcomeUnknown},
		},
		&rules.Rule{
			Step: &trace.Decl{
				ID: "outcome.document", Topic: trace.TopicOutcome, Question: "What does the type lead to?", Section: rules.Ours, Basis: sharedMap,
			},
			Do: func(s *rules.State) { s.HeldOutcome = outcomeOf(s.Type, s.Step) },
		},
	)
}

var rulingLaterFormats = trace.Ruling{ID: "IE-10", Text: "SVG and XHTML came with IE 9, and no version showed WebP, AVIF or JSON. We count these, " +
	"and every other `+xml` type, as downloads. A plug-in or the feed reader could show some of them, which we do not model."}

// cameLater reports whether the map that all profiles share would show a type that IE 7 and 8 could not.
func cameLater(essence string) bool {
	return strings.HasSuffix(essence, "+xml") || mediatype.JSON.Has(essence) || essence == "image/webp" || essence == "image/avif"
}

func outcomeOf(essence string, step *record.Step) model.Outcome {
	if mediatype.ScanHead(essence).Fault != "" {
		step.Answered(trace.Info, "a download").Set("outcome", string(model.OutcomeDownload)).
			Explain("The declared type is not well formed, so nothing can show the file.")
		return model.OutcomeDownload
	}
	if usual, renamed := usualNames[essence]; renamed {
		if step != nil {
			step.Explain(phrase.Code(essence) + " is another name for " + phrase.Code(usual) + ".")
		}
		essence = usual
	}
	if cameLater(essence) {
		if step != nil {
			step.Answered(trace.Info, "a download").Set("outcome", string(model.OutcomeDownload)).Rule(rulingLaterFormats).
				Explain("Internet Explorer 7 and 8 cannot show " + phrase.Code(essence) + " as a document, so they offer to save the file.")
		}
		return model.OutcomeDownload
	}
	return outcome.Describe(essence, step)
}

// conclusion ends the run with the outcome that was held back. It asks nothing, so it records no step.
func conclusion() *rules.Flow {
	return rules.NewFlow(&rules.Rule{
		Box: boxDownload,
		Do: func(s *rules.State) {
			s.Outcome = s.HeldOutcome
			if s.Outcome != model.OutcomeDownload && s.Cached.Opening != "" && s.Cached.Opening != iecache.OpeningByType {
				s.Outcome = model.OutcomeDownload
				s.Step.Set("outcome", string(s.Outcome)).Explain("So the browser cannot show the file, and it is a download after all.")
				s.Because("the program for {type} does not load it")
			}
		},
	})
}
