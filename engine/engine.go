package engine

import (
	"fmt"
	"sync"

	"github.com/mimescope/mimescope/engine/internal/goserver"
	"github.com/mimescope/mimescope/engine/internal/record"
	"github.com/mimescope/mimescope/engine/internal/rules"
	"github.com/mimescope/mimescope/engine/internal/whatwg"
	"github.com/mimescope/mimescope/engine/model"
	"github.com/mimescope/mimescope/engine/trace"
)

// Sniff gives the result for a case. The only errors are those of model.Case.Validate.
func Sniff(c model.Case) (model.Result, error) {
	profile, err := profileFor(&c)
	if err != nil {
		return model.Result{}, err
	}
	return profile.Run(c, nil), nil
}

// Trace gives the result for a case with the steps that reached it.
func Trace(c model.Case) (*trace.Trace, error) {
	profile, err := profileFor(&c)
	if err != nil {
		return nil, err
	}
	rec := new(record.Recorder)
	t := &trace.Trace{
		Result:  profile.Run(c, rec),
		Headers: ReceivedHeaders(c), Body: c.Body, Window: profile.Info.Window,
		Chart: profile.Program(c.Context).Chart(),
	}
	t.SavedAs, t.Result.SavedAs = t.Result.SavedAs, ""
	if serverPicks(c) {
		t.Window = max(t.Window, goserver.Profile.Info.Window)
	}
	// The steps about the encoding come last, so those before them keep their numbers.
	if flow := encodingRules(t.Result); flow != nil {
		t.Encoding = encodingOf(c, t.Result, rec)
		t.Chart = append(t.Chart, rules.Program{flow}.Chart()...)
	}
	rec.Finish(t)
	// A page's own policy can stand past the bytes that give its type.
	for _, step := range t.UpToOutcome().Steps {
		t.Window = max(t.Window, step.Window)
	}
	return t, nil
}

// Detect gives the essence that today's standard finds for a body that comes with no headers. It reads at most
// 1,445 bytes, and allocates only in its first call.
func Detect(body []byte) string {
	flatten.Do(func() { headerless = whatwg.Profile.Flatten(model.Case{}.WithDefaults()) })
	return headerless.Type(body)
}

var (
	headerless *rules.Flat
	flatten    sync.Once
)

// profileFor fills in the defaults of a case, validates it, and gives the rules that run it.
func profileFor(c *model.Case) (*rules.Profile, error) {
	*c = c.WithDefaults()
	if err := c.Validate(); err != nil {
		return nil, err
	}
	for _, profile := range profiles {
		if profile.Info.ID != c.Profile {
			continue
		}
		if serverPicks(*c) {
			return behindServer()[profile], nil
		}
		return profile, nil
	}
	return nil, fmt.Errorf("this build has no profile %q", c.Profile)
}
