package verdict

import (
	"slices"

	"github.com/mimescope/mimescope/engine"
	"github.com/mimescope/mimescope/engine/model"
	"github.com/mimescope/mimescope/engine/review"
	"github.com/mimescope/mimescope/internal/browsername"
	"github.com/mimescope/mimescope/internal/panel"
	"github.com/mimescope/mimescope/internal/savedname"
	"github.com/mimescope/mimescope/internal/uploadpath"
)

// Verdict is an answer with all that a reader must be told beside it. A warning raises its Level.
type Verdict struct {
	Answer
	Asides []Aside
}

// Aside is a sentence that qualifies a verdict.
type Aside struct {
	Kind AsideKind
	// Level is danger for a browser that does worse, caution for a caveat, and plain for a mere fact.
	Level    model.Level
	Sentence string
}

// AsideKind says what an aside is about. A verdict has at most one aside of each kind.
type AsideKind string

// The kinds of aside.
const (
	AsideRiskier   AsideKind = "riskier"   // a real browser does something more dangerous
	AsideOtherwise AsideKind = "otherwise" // a real browser does something else, and nothing worse
	AsideUnweighed AsideKind = "unweighed" // a header that the rules do not weigh can change the answer
	AsideRuling    AsideKind = "ruling"    // a model leaves out something that the real browser would use
	AsideCaveat    AsideKind = "caveat"    // the verdict tells less than it seems to
	AsideSavedAs   AsideKind = "saved-as"  // the names under which real browsers save a download
	AsideEncoding  AsideKind = "encoding"  // the character encoding of a page or text, and what decided it
)

// Of gives the verdict on a case under its own profile, held against the real browsers.
func Of(c model.Case) Verdict {
	v := Verdict{Answer: Under(c)}
	if v.Gap != "" {
		if v.Gap == GapBody && len(c.Body) == 0 {
			v.aside(AsideCaveat, model.LevelCaution, "The body is not known, so the steps follow an empty one.")
		}
		return v
	}
	if other, _ := review.Otherwise(c); other.Harmless {
		v.aside(AsideOtherwise, model.LevelPlain, other.Sentence)
	} else {
		v.aside(AsideRiskier, model.LevelDanger, other.Sentence)
	}
	unweighed, _ := review.Unweighed(c)
	v.aside(AsideUnweighed, model.LevelCaution, unweighed)
	v.aside(AsideSavedAs, model.LevelPlain, SavedAs(c))
	v.aside(AsideRuling, model.LevelCaution, v.Result.Cached.Caveat())
	v.aside(AsideCaveat, model.LevelCaution, v.caveat(c))
	return v
}

// SavedAs tells under which names real browsers save a case that today's rules download. It is "" for any other.
func SavedAs(c model.Case) string {
	if result, _ := engine.Sniff(c); result.Outcome != model.OutcomeDownload || engine.Profile(c.Profile).Historical {
		return ""
	}
	return savedname.Sentence(savedname.Of(c))
}

func (v Verdict) caveat(c model.Case) string {
	if sentence, _ := review.Caveat(c); sentence != "" {
		return sentence
	}
	if c.HeadersPartial && v.Result.Outcome != model.OutcomeRefused {
		return "Only some of the headers are known, and the others could change this."
	}
	for _, c.Profile = range browsername.All {
		if panel.IsCut(c) && Under(c).Gap == GapBody {
			return "Only the start of the body is known, and in some browsers the rest could make it a page."
		}
	}
	return ""
}

// LongHeaders is the size from which headers can make a review take seconds. Real responses stay well below it.
const LongHeaders = 32 << 10

// Whole is the verdict for a surface that shows one case. It is Of with the character encoding, and is the only verdict
// that can be calm, which takes a review.
func Whole(c model.Case) Verdict {
	v := Of(c)
	if encoding, _ := engine.Encoding(c); v.Gap == "" {
		v.aside(AsideEncoding, model.LevelPlain, encoding.Sentence())
		v.Result.Encoding = encoding.Name
	}
	if v.Level == model.LevelPlain && c.Headers.Size() <= LongHeaders {
		if sound, _ := review.IsSound(c); sound {
			v.Level = model.LevelCalm
		}
	}
	return v
}

// aside adds a sentence, unless it is empty.
func (v *Verdict) aside(kind AsideKind, level model.Level, sentence string) {
	if sentence == "" {
		return
	}
	if v.Asides = append(v.Asides, Aside{kind, level, sentence}); level != model.LevelPlain && v.Level == model.LevelPlain {
		v.Level = model.LevelCaution
	}
}

// Second is the verdict of the profile that a case is compared with.
type Second struct {
	// Name is that profile's.
	Name string
	Verdict
	// Why says where the two profiles part, or on what they agree.
	Why string
}

// CannotCompare stands in for the sentence on where two profiles part, if either answer has a gap.
const CannotCompare = "From what is known of this response, we cannot tell whether the two agree."

// NewSecond words the result of a case under another profile. It is nil if other is empty, or is the case's own.
// It leaves out the asides that the first verdict has too.
func NewSecond(c model.Case, other model.ProfileID) (*Second, error) {
	if c = c.WithDefaults(); other == "" || other == c.Profile {
		return nil, nil
	}
	compared, err := engine.Compare(c, c.Profile, other)
	if err != nil {
		return nil, err
	}
	first := Whole(c)
	c.Profile = other
	second := Whole(c)
	second.Asides = slices.DeleteFunc(second.Asides, func(aside Aside) bool { return slices.Contains(first.Asides, aside) })
	if first.Gap != "" || second.Gap != "" {
		compared.Why = CannotCompare
	}
	return &Second{Name: engine.Profile(other).Name, Verdict: second, Why: compared.Why}, nil
}

// Listed is the answer for a line of a list, which has no review beside it. A user's body that is harmless as it is
// loaded may still be a fault to serve, and then calls for caution.
func Listed(c model.Case) Answer {
	a := Of(c).Answer
	if a.Level == model.LevelPlain && (c.Untrusted || uploadpath.Root(c.Path) != "") {
		if findings, _ := review.Findings(c); review.Worst(findings).AtLeast(review.Low) {
			a.Level = model.LevelCaution
		}
	}
	return a
}
