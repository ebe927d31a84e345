package engine

import (
	"slices"

	"github.com/mimescope/mimescope/engine/internal/divergence"
	"github.com/mimescope/mimescope/engine/model"
	"github.com/mimescope/mimescope/engine/trace"
	"github.com/mimescope/mimescope/internal/phrase"
)

// Comparison is one case under two profiles.
type Comparison struct {
	A, B *trace.Trace
	// Differ says that the two results are not alike.
	Differ bool
	// EncodingsDiffer says that the results are alike, but are read in different encodings. AtA, AtB and Why then tell of that.
	EncodingsDiffer bool
	// AtA and AtB are the first decision that bears on the difference, in each trace. If the results are alike,
	// they are the deciding steps.
	AtA, AtB trace.Position
	// Why is one sentence on why the profiles part there, or on what they agree. Text between backticks is code.
	Why string
}

// Compare traces a case under two profiles, whatever its own is, and finds where they diverge. The only errors are
// those of model.Case.Validate.
func Compare(c model.Case, a, b model.ProfileID) (Comparison, error) {
	first, err := sideOf(c, a)
	if err != nil {
		return Comparison{}, err
	}
	second, err := sideOf(c, b)
	if err != nil {
		return Comparison{}, err
	}
	compared := Comparison{A: first.Trace, B: second.Trace, Differ: !first.Trace.Result.Alike(second.Trace.Result)}
	compared.AtA, compared.AtB, compared.Why = divergence.Find(upToOutcome(first), upToOutcome(second))
	if !compared.Differ {
		compared.compareEncodings(first.Name, second.Name)
		compared.compareNames(first.Name, second.Name)
	}
	return compared, nil
}

// compareEncodings turns the comparison to the encodings, if both profiles have an answer and the answers differ.
func (c *Comparison) compareEncodings(nameA, nameB string) {
	a, b := c.A.Encoding, c.B.Encoding
	answers := func(e model.Encoding) bool {
		return e.Name != "" || e.Source == model.EncodingGuessed && e.Caveat != model.MayBeDeclared
	}
	doing := func(name string, e model.Encoding) string {
		if e.Name == "" {
			return name + " finds no declaration and guesses"
		}
		return name + " takes " + e.Name + " from " + e.Origin()
	}
	if c.EncodingsDiffer = a.Name != b.Name && answers(a) && answers(b); c.EncodingsDiffer {
		c.AtA, c.AtB = c.A.EncodingDeciding, c.B.EncodingDeciding
		c.Why = "They agree on the type, but not on the encoding: " + doing(nameA, a) + ", while " + doing(nameB, b) + "."
	}
}

// compareNames turns the comparison to the names of a download, if both profiles have one and they differ.
func (c *Comparison) compareNames(nameA, nameB string) {
	if a, b := c.A.SavedAs, c.B.SavedAs; a != b && a != "" && b != "" {
		c.AtA, c.AtB = trace.Position{Step: namingFrom(c.A) + 1}, trace.Position{Step: namingFrom(c.B) + 1}
		c.Why = "They agree on the type, but not on the file's name: " + nameA + " saves `" + phrase.FileName(a) + "`, while " +
			nameB + " saves `" + phrase.FileName(b) + "`."
	}
}

// namingFrom counts the steps ahead of those that name a download.
func namingFrom(t *trace.Trace) int {
	if at := slices.IndexFunc(t.Steps, func(s *trace.Step) bool { return s.Topic == trace.TopicName }); at >= 0 {
		return at
	}
	return len(t.Steps)
}

func upToOutcome(side divergence.Side) divergence.Side {
	short := *side.Trace.UpToOutcome()
	short.Steps = short.Steps[:namingFrom(&short)]
	side.Trace = &short
	return side
}

func sideOf(c model.Case, id model.ProfileID) (divergence.Side, error) {
	c.Profile = id
	traced, err := Trace(c)
	if err != nil {
		return divergence.Side{}, err
	}
	c.Headers = c.Headers.Without(model.ContentTypeOptions)
	unguarded, err := Sniff(c)
	return divergence.Side{Name: Profile(id).Name, Trace: traced, NoSniffMatters: !unguarded.Alike(traced.Result)}, err
}

// SniffAll gives the result for a case under every profile, in the order of Profiles. It traces nothing.
func SniffAll(c model.Case) ([]model.Result, error) {
	results := make([]model.Result, len(profiles))
	for i, profile := range profiles {
		c.Profile = profile.Info.ID
		var err error
		if results[i], err = Sniff(c); err != nil {
			return nil, err
		}
	}
	return results, nil
}
