package record

import (
	"slices"

	"github.com/mimescope/mimescope/engine/trace"
	"github.com/mimescope/mimescope/internal/phrase"
)

// Step is a step that is being filled in. Its methods do nothing on a nil step, which is what a plain run has.
type Step trace.Step

// Answered sets the tone and the answer.
func (s *Step) Answered(tone trace.Tone, answer string) *Step {
	return s.answer(tone, trace.FormWords, answer)
}

func (s *Step) answer(tone trace.Tone, form trace.Form, answer string) *Step {
	if s != nil {
		s.Tone, s.Form, s.Answer = tone, form, answer
	}
	return s
}

// Holds answers yes or no.
func (s *Step) Holds(yes bool) *Step {
	if yes {
		return s.answer(trace.Yes, trace.FormYesOrNo, "yes")
	}
	return s.answer(trace.No, trace.FormYesOrNo, "no")
}

// Matches answers that a signature matches.
func (s *Step) Matches() *Step { return s.answer(trace.Yes, trace.FormMatch, "match") }

// Explain adds a sentence to the explanation.
func (s *Step) Explain(sentence string) *Step {
	if s != nil && sentence != "" {
		if s.Explanation != "" {
			s.Explanation += " "
		}
		s.Explanation += sentence
	}
	return s
}

// Conclude adds the sentence that ends a search which has found nothing.
func (s *Step) Conclude(sentence string) {
	if s != nil {
		s.Explain(sentence).Conclusion = sentence
	}
}

// Mark notes how a range of the body fared. An empty range is dropped.
func (s *Step) Mark(start, end int, fate trace.Fate) *Step {
	return s.MarkHeader(trace.InBody, start, end, fate)
}

// MarkHeader notes how a range of a header's value fared. An empty range is dropped.
func (s *Step) MarkHeader(header, start, end int, fate trace.Fate) *Step {
	if s != nil && start < end {
		s.Marks = append(s.Marks, trace.Mark{Header: header, Start: start, End: end, Fate: fate})
	}
	return s
}

// Set notes a variable's new value.
func (s *Step) Set(name, value string) *Step {
	if s != nil {
		s.Vars = append(s.Vars, trace.Var{Name: name, Value: value})
	}
	return s
}

// SetNumber notes a variable's new value.
func (s *Step) SetNumber(name string, value int64) *Step {
	if s != nil {
		s.Set(name, phrase.Thousands(value))
	}
	return s
}

// Rule tells the reader of rulings that bear on the step in this run only.
func (s *Step) Rule(rulings ...trace.Ruling) *Step {
	if s != nil {
		// The declaration's slice is shared by all runs, so it must not grow in place.
		s.Rulings = append(slices.Clip(s.Rulings), rulings...)
	}
	return s
}
