package proof

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/mimescope/mimescope/engine/model"
	"github.com/mimescope/mimescope/internal/ascii"
	"github.com/mimescope/mimescope/internal/link"
	"github.com/mimescope/mimescope/web/proof/casegen"
)

// Predictor gives a profile's verdict on a case. engine.Sniff is one.
type Predictor func(model.Case) (model.Result, error)

// Miss is the way in which a prediction is wrong. The worst comes first.
type Miss int

// The misses.
const (
	// MissedPage is a document built as HTML or XML, but predicted as something else.
	MissedPage Miss = iota
	MissedOutcome
	// MissedScript is a page whose script ran, or did not, in a way that goes against the prediction.
	MissedScript
	// MissedType is the right outcome with another type than document.contentType.
	MissedType
	// MissedName is a download that is saved under another name.
	MissedName
	NoMiss
)

// String names the miss.
func (m Miss) String() string {
	return [...]string{"PAGE", "outcome", "script", "type", "name", "none"}[m]
}

// Comparison is a record beside the prediction for it.
type Comparison struct {
	Record
	Predicted model.Result
	// Err says why there is no prediction. That counts as a wrong outcome.
	Err error
}

// Compare asks the profile that is named after the record's browser.
func (predict Predictor) Compare(r Record) Comparison {
	result, err := predict(r.asked())
	return Comparison{Record: r, Predicted: result, Err: err}
}

// Doubts reports whether a record differs from the prediction.
func (predict Predictor) Doubts(r Record) bool { return predict.Compare(r).Miss() != NoMiss }

// Miss grades the prediction.
func (c Comparison) Miss() Miss {
	seen, predicted := c.Seen, c.Predicted
	switch {
	case seen.Outcome.IsPage() && !predicted.Outcome.IsPage():
		return MissedPage
	case seen.Outcome != predicted.Outcome:
		return MissedOutcome
	case seen.Sandboxed && predicted.ScriptCanRun, !c.sameWays():
		return MissedScript
	case seen.Type != "" && !sameType(seen.Type, predicted.Type):
		return MissedType
	case seen.SavedAs != "" && seen.SavedAs != predicted.SavedAs:
		return MissedName
	}
	return NoMiss
}

// sameWays reports whether every way in which script ran was predicted, and for a body that tries them all, no other.
func (c Comparison) sameWays() bool {
	ran, predicted := c.Seen.Scripts, c.Predicted.Scripts
	if c.Seen.MarkerRan {
		ran |= model.ScriptInline
	}
	if predicted.Has(model.ScriptInline) {
		predicted |= model.ScriptNonce
	}
	// A policy may allow another site than the one that the body tries, or a nonce that the body lacks.
	const tried = model.AnyScript &^ model.ScriptOtherOrigin
	if string(c.Case.Body) == casegen.EveryWay && (predicted &^ ran).Has(tried) {
		return false
	}
	return ran&^predicted == 0
}

// sameType compares only the ASCII characters, because each browser has its own way to turn other bytes into text.
func sameType(a, b string) bool {
	asciiOnly := func(r rune) rune {
		if r > 0x7F {
			return -1
		}
		return r
	}
	return ascii.EqualFold(strings.Map(asciiOnly, a), strings.Map(asciiOnly, b))
}

// String lists the case, what was seen, what was predicted, and the fragment of a link to the playground.
func (c Comparison) String() string {
	predicted := fmt.Sprintf("%s %q", c.Predicted.Outcome, c.Predicted.Type)
	if c.Predicted.Outcome.IsPage() && !c.Predicted.ScriptCanRun {
		predicted += " (no script)"
	} else if ways := c.Predicted.Scripts; ways != 0 && ways != model.AnyScript {
		predicted += " (" + strings.Join(ways.Names(), ", ") + ")"
	}
	if c.Seen.SavedAs != "" {
		predicted += fmt.Sprintf(" as %+q", c.Predicted.SavedAs)
	}
	if c.Err != nil {
		predicted = "nothing: " + c.Err.Error()
	}
	return fmt.Sprintf("[%s] %s, predicted %s\n  #%s", c.Miss(), c.Record, predicted, link.Link{Case: c.asked()}.Fragment())
}

// String puts the observation in a few words.
func (o Observation) String() string {
	text := string(o.Outcome)
	if o.Type != "" {
		text += fmt.Sprintf(" %q", o.Type)
	}
	if o.MarkerRan {
		text += " (script ran)"
	}
	if o.Scripts != 0 {
		text += " (ran: " + strings.Join(o.Scripts.Names(), ", ") + ")"
	}
	if o.Encoding != "" {
		text += " in " + o.Encoding
	}
	if o.SavedAs != "" {
		text += fmt.Sprintf(" as %+q", o.SavedAs)
	}
	if o.Sandboxed {
		text += " (sandboxed)"
	}
	return text
}

// Tally counts the comparisons of one context, or of all.
type Tally struct {
	Cases int
	// Pages is how many were built as HTML or XML.
	Pages int
	// Named is how many were saved under a name that was observed.
	Named  int
	Misses [NoMiss + 1]int
}

func (t *Tally) add(c Comparison) {
	t.Cases++
	t.Misses[c.Miss()]++
	if c.Seen.Outcome.IsPage() {
		t.Pages++
	}
	if c.Seen.SavedAs != "" {
		t.Named++
	}
}

// Agreed is the number of cases whose outcome was predicted.
func (t Tally) Agreed() int { return t.Cases - t.Misses[MissedPage] - t.Misses[MissedOutcome] }

// Report lists at most limit disagreements, the worst first, then the agreement in each context. It returns the total.
func (predict Predictor) Report(to io.Writer, records []Record, limit int) Tally {
	var total Tally
	var misses []Comparison
	tallies := map[model.Context]Tally{}
	for _, record := range records {
		comparison := predict.Compare(record)
		context := record.Case.WithDefaults().Context
		tally := tallies[context]
		tally.add(comparison)
		tallies[context] = tally
		total.add(comparison)
		if comparison.Miss() != NoMiss {
			misses = append(misses, comparison)
		}
	}
	slices.SortStableFunc(misses, func(a, b Comparison) int { return int(a.Miss() - b.Miss()) })
	for _, miss := range misses[:min(limit, len(misses))] {
		fmt.Fprintln(to, miss)
	}
	if len(misses) > limit {
		fmt.Fprintf(to, "... and %d more\n", len(misses)-limit)
	}
	for _, context := range model.Contexts() {
		tallies[context].print(to, string(context))
	}
	total.print(to, "all")
	fmt.Fprintf(to, "Built as HTML or XML: %d of %d documents. Of those, predicted harmless: %d.\n",
		total.Pages, tallies[model.ContextDocument].Cases, total.Misses[MissedPage])
	fmt.Fprintf(to, "Right outcome, but wrong about script: %d. About the type: %d.\n",
		total.Misses[MissedScript], total.Misses[MissedType])
	if total.Named > 0 {
		fmt.Fprintf(to, "Saved: %d. Of those, under another name than predicted: %d.\n", total.Named, total.Misses[MissedName])
	}
	return total
}

func (t Tally) print(to io.Writer, name string) {
	if t.Cases > 0 {
		fmt.Fprintf(to, "%-14s %5d of %5d outcomes agree  %6.2f%%\n", name, t.Agreed(), t.Cases, 100*float64(t.Agreed())/float64(t.Cases))
	}
}

// Recorded predicts that each case, known by its id, will go as recorded. It checks the harness, or a new version of a
// browser, against an earlier run.
func Recorded(records []Record) Predictor {
	byID := make(map[string]Observation, len(records))
	for _, record := range records {
		byID[record.Case.ID] = record.Seen
	}
	return func(c model.Case) (model.Result, error) {
		seen := byID[c.ID]
		result := model.Result{Outcome: seen.Outcome, Type: seen.Type, Scripts: seen.Scripts, SavedAs: seen.SavedAs}
		if seen.MarkerRan {
			result.Scripts |= model.ScriptInline
		}
		result.ScriptCanRun = seen.Outcome.IsPage() && !seen.Sandboxed
		return result, nil
	}
}
