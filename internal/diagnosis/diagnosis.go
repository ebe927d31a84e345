// Package diagnosis ranks the likely causes of a symptom, each with how to tell and what to do.
//
// A review judges a response that is known. A diagnosis is for what people have before that: a message, or a few facts.
// It therefore names causes to look for, and claims none.
package diagnosis

import (
	"slices"

	"github.com/mimescope/mimescope/engine/model"
	"github.com/mimescope/mimescope/internal/lists"
)

// Diagnosis is a symptom with its causes, the likeliest first. Its texts are whole sentences, with code in backticks.
type Diagnosis struct {
	Symptom Symptom `json:"symptom"`
	Title   string  `json:"title"`
	Causes  []Cause `json:"causes"`
	Remedy  *Remedy `json:"remedy,omitempty"`
	// Alone says that the Content-Type is not known, so that a verdict would add nothing.
	Alone bool `json:"-"`
}

// Cause is one explanation of a symptom.
type Cause struct {
	ID    string `json:"id"`
	Title string `json:"title"`
	// Tell says how to tell whether this is the cause, and Do what to do if it is.
	Tell string `json:"tell"`
	Do   string `json:"do"`
}

// Clues are what a text tells beside the facts of a response.
type Clues struct {
	// Reported says that the text is a message or a report, so that someone has met a fault.
	Reported bool   `json:"reported,omitempty"`
	Signs    []Sign `json:"signs,omitempty"`
	// NoStatus says that the text gives none.
	NoStatus bool `json:"no_status,omitempty"`
	// Expected is the type that the text asks for, and Guessed the one that a library gave.
	Expected string `json:"expected,omitempty"`
	Guessed  string `json:"guessed,omitempty"`
	// Hearsay says that only a person's words tell of the response. The type that they name may be an expectation or
	// another response's, so it is in Said and is no header of the case.
	Hearsay bool   `json:"hearsay,omitempty"`
	Said    string `json:"said,omitempty"`
	// Start is the body's first bytes, where a message gives them away.
	Start []byte `json:"start,omitempty"`
}

// Reports reports whether there are clues, and they tell of a fault.
func (c *Clues) Reports() bool { return c != nil && c.Reported }

// None answers a report in which no fault is found. A fix for some lesser matter would be taken for its answer.
const None = "Cannot tell from this whether anything is wrong. Bring the whole response, as `curl -si ADDRESS` prints it, or the console's message."

// Of diagnoses what is known of a response. It returns nil if there are no clues, or if they show no symptom.
func Of(c model.Case, clues *Clues) *Diagnosis {
	if clues == nil {
		return nil
	}
	isAlone := c.HeadersPartial && !c.Headers.Has(model.ContentType)
	if isAlone && clues.Said != "" {
		c.Headers = slices.Concat(c.Headers, model.Headers{{Name: model.ContentType, Value: clues.Said}})
	}
	e := evidenceOf(c, *clues)
	for _, s := range symptoms() {
		if !s.holds(e) {
			continue
		}
		switch ranked := s.rank(e); {
		case len(ranked) == 0:
		case isAlone && clues.Hearsay:
			return &Diagnosis{s.symptom, "Cannot tell from a description alone, but it suggests this. " + e.fill(s.title), lists.Map(ranked, e.worded), nil, true}
		default:
			return &Diagnosis{s.symptom, e.fill(s.title), lists.Map(ranked, e.worded), e.remedy(ranked[0]), isAlone}
		}
	}
	return nil
}

// Causes ranks the causes of a symptom that a response is known to have.
func Causes(symptom Symptom, c model.Case) []Cause {
	for _, s := range slices.Backward(symptoms()) { // a symptom's last row is the one that needs no message
		if s.symptom == symptom {
			e := evidenceOf(c, Clues{})
			return lists.Map(s.rank(e), e.worded)
		}
	}
	return nil
}

// symptomRow is a symptom, with its causes in their usual order.
type symptomRow struct {
	symptom Symptom
	holds   condition
	title   string
	causes  []candidate
}

// candidate is a cause that is listed only if one condition holds, and comes first if another does. Either may be nil.
type candidate struct {
	cause       *Cause
	only, first condition
}

// mostCauses is as many as a reader will try.
const mostCauses = 4

func (s symptomRow) rank(e evidence) []*Cause {
	var first, rest []*Cause
	for _, c := range s.causes {
		switch {
		case c.only != nil && !c.only(e):
		case c.first != nil && c.first(e):
			first = append(first, c.cause)
		default:
			rest = append(rest, c.cause)
		}
	}
	ranked := slices.Concat(first, rest)
	return ranked[:min(len(ranked), mostCauses)]
}

func (e evidence) worded(c *Cause) Cause {
	return Cause{c.ID, e.fill(c.Title), e.fill(c.Tell), e.fill(c.Do)}
}
