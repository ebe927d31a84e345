package engine

import (
	"github.com/mimescope/mimescope/engine/internal/encoding"
	"github.com/mimescope/mimescope/engine/internal/record"
	"github.com/mimescope/mimescope/engine/internal/rules"
	"github.com/mimescope/mimescope/engine/model"
)

// Encoding tells in which character encoding a case that becomes a page or text is read, and what decides that.
// The only errors are those of model.Case.Validate.
func Encoding(c model.Case) (model.Encoding, error) {
	result, err := Sniff(c)
	return encodingOf(c, result, nil), err
}

// SniffWithEncoding is Sniff with the result's Encoding and SavedAs filled in. Those can take a pass over the whole
// body and some memory, which is why Sniff leaves them out.
func SniffWithEncoding(c model.Case) (model.Result, error) {
	profile, err := profileFor(&c)
	if err != nil {
		return model.Result{}, err
	}
	result := profile.RunNamed(c)
	result.Encoding = encodingOf(c, result, nil).Name
	return result, nil
}

// encodingRules gives the rules that follow a result, or nil.
func encodingRules(result model.Result) *rules.Flow {
	if !result.Outcome.IsPage() && result.Outcome != model.OutcomeText {
		return nil
	}
	return encoding.RulesOf(result.Profile)
}

func encodingOf(c model.Case, result model.Result, rec *record.Recorder) model.Encoding {
	flow := encodingRules(result)
	if flow == nil {
		return model.Encoding{}
	}
	c = c.WithDefaults()
	c.Headers = ReceivedHeaders(c)
	rec.StartEncoding()
	return flow.RunEncoding(c, result.Type, rec)
}
