package verdict

import (
	"slices"

	"github.com/mimescope/mimescope/engine/model"
	"github.com/mimescope/mimescope/engine/review"
	"github.com/mimescope/mimescope/internal/link"
	"github.com/mimescope/mimescope/internal/phrase"
)

// Lacks is how the answers on a link differ from those on its case. It is zero if they are the same.
type Lacks struct {
	// Findings is those of the case that the link does not show.
	Findings []review.Finding
	// Verdict says that the link has another verdict, or findings of its own, and Encoding that it has another encoding.
	Verdict, Encoding bool
}

// Fit finds the least that a link must carry to give the same answers as its case. Where no link can, it gives the
// nearest, and what that lacks.
func Fit(c model.Case) (link.Extent, Lacks) {
	long, least := len(c.Body) > link.MaxBody, link.Extent{}.Carried(c)
	if !long && len(least.Headers) == len(c.Headers) && least.Path == c.Path {
		return link.Extent{}, Lacks{}
	}
	whole := answersOn(c)
	best, lacks := link.Extent{}, whole.lackedBy(least)
	for _, extent := range []link.Extent{{AllHeaders: true}, {LongBody: true}, {LongBody: true, AllHeaders: true}} {
		if lacks.count() == 0 || extent.LongBody && !long {
			break
		}
		if fewer := whole.lackedBy(extent.Carried(c)); fewer.count() < lacks.count() {
			best, lacks = extent, fewer
		}
	}
	return best, lacks
}

type answers struct {
	Verdict
	findings []review.Finding
	sound    bool
}

func answersOn(c model.Case) answers {
	findings, _ := review.Findings(c)
	sound, _ := review.IsSound(c)
	return answers{Whole(c), findings, sound}
}

func (whole answers) lackedBy(part model.Case) Lacks {
	linked := answersOn(part)
	absentFrom := func(others, these []review.Finding) []review.Finding {
		return slices.DeleteFunc(slices.Clone(these), func(f review.Finding) bool {
			return slices.ContainsFunc(others, func(other review.Finding) bool { return other.Kind == f.Kind && other.Grade == f.Grade })
		})
	}
	lacks := Lacks{Findings: absentFrom(linked.findings, whole.findings), Encoding: linked.Result.Encoding != whole.Result.Encoding}
	lacks.Verdict = !linked.Result.Alike(whole.Result) || linked.Level != whole.Level ||
		len(lacks.Findings) == 0 && (linked.sound && !whole.sound || review.Worst(linked.findings) != review.Worst(whole.findings))
	return lacks
}

func (l Lacks) count() int { return len(l.parts()) }

func (l Lacks) parts() (parts phrase.Parts) {
	parts.AddIf(l.Verdict, "the verdict")
	parts.AddIf(l.Encoding, "the encoding")
	for _, f := range l.Findings {
		parts = append(parts, "the finding “"+f.Title+"” ("+string(f.Grade)+")")
	}
	return parts
}

// Sentence names what the link lacks, or is "".
func (l Lacks) Sentence() string {
	if l.count() == 0 {
		return ""
	}
	return "A link cannot carry what decides " + phrase.List(l.parts(), "and") + ", so pass on the case as JSON instead."
}
