package review

import (
	"cmp"

	"github.com/mimescope/mimescope/engine/internal/content"
	"github.com/mimescope/mimescope/engine/internal/facts"
	"github.com/mimescope/mimescope/engine/model"
	"github.com/mimescope/mimescope/internal/panel"
	"github.com/mimescope/mimescope/internal/pick"
)

// Refused is a kind of finding, which Kinds describes.
const Refused Kind = "refused"

var refusedCheck = check{
	KindInfo: KindInfo{
		Kind: Refused, Question: DoesItWork, Worst: Medium,
		Description: "A browser refuses the response as the script, style sheet, image or other resource that it is meant to be.",
		Details:     "A note if only the standard refuses it, or a browser lacks the feature.",
		Help:        "Send the type that suits the file's use.",
	},
	layer:   ofType,
	finders: []finder{refusal},
}

func refusal(f *facts.Facts) *fault {
	p, refusing := f.Purpose, f.Used.Where(panel.Is(model.OutcomeRefused))
	switch inPractice := f.Used.InPractice().Where(panel.Is(model.OutcomeRefused)); {
	case f.IsStandIn() && isRefusedAsStated(f):
		return standIn(f)
	case refusing == nil, f.AnsweredInstead(), !p.IsStated() && (f.IsChoice() || inPractice == nil):
		return nil
	case f.Declared == content.StreamType && !f.Used.Any(panel.Verdict.IsBrowser):
		return nil // only the standard has a say, and it knows no such streams
	case inPractice == nil:
		return &fault{
			grade: Note, shownBy: refusing, title: "Browsers take it as " + p.Noun + ", though the standard does not",
			told: f.Used, why: refusing[0].Why(), repair: retype(f),
		}
	case !p.IsStated() && !f.BodySuits() && f.Running() != nil:
		return nil // that is a matter of safety, and is told as one
	default:
		return refusalIn(f, inPractice)
	}
}

func refusalIn(f *facts.Facts, refusing panel.Verdicts) *fault {
	p := f.Purpose
	found := &fault{
		grade: Medium, shownBy: refusing, title: "It is refused as " + p.Noun,
		told: f.Used.InPractice(), obstacle: f.Obstacle(),
	}
	found.why, found.brief = cause(f, refusing[0], f.Meant)
	switch {
	case found.obstacle != "":
		// An empty answer to an image request is how beacons work.
		beacon := f.Content.Kind == content.Empty && p.Context == model.ContextImage && f.Case.Status < 400
		found.unsure = beacon || f.IsUnasked() || !p.IsStated() && f.Content.Kind == content.Binary || p.Basis == BasisContentType
		found.grade = pick.If(found.unsure, Note, pick.If(p.IsStated(), Medium, Low))
	case f.IsChoice():
		found.grade, found.advice = Note, "No fix is offered that would run a user's body as script."
		found.title += ", as a user's body should be"
	case p.Type != "" && f.Case.Status == 200 && f.Curable(refusing) == nil:
		found.grade = pick.If(p.IsStated() && p.Context.UsualType() == "", Medium, Note)
		found.title += " in " + refusing.Names() + ", whatever its Content-Type"
		found.advice = "The headers are right: no Content-Type makes it load in " + refusing.Names() + "."
	default:
		found.title += becauseOfType(f)
		found.why, found.repair = inTurn(found.why, withoutNoSniff(f, refusing), slip(f)), retype(f)
		found.brief = cmp.Or(slip(f), found.brief)
	}
	return found
}

// withoutNoSniff names the browsers that would use the response but for nosniff, if they are more than do.
func withoutNoSniff(f *facts.Facts, refusing panel.Verdicts) string {
	lax := f.Meant
	lax.Headers = lax.Headers.Without(model.ContentTypeOptions)
	using := panel.Judge(lax, panel.Browsers()).Where(panel.Is(model.OutcomeUsed))
	return pick.If(len(using) > len(f.Used.InPractice())-len(refusing), "Without nosniff it would load in "+using.Names()+".", "")
}

// becauseOfType ends a title, where the Content-Type is to blame.
func becauseOfType(f *facts.Facts) string {
	switch {
	case retype(f) == nil:
		return ""
	case f.DeclaresSeveral():
		return ", as it is sent with more than one type"
	case f.Declared == f.Purpose.Type:
		return ", as its Content-Type holds more than the type"
	}
	return ", as it is " + f.SentAs()
}
