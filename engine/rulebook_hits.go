package engine

import (
	"slices"

	"github.com/mimescope/mimescope/engine/internal/rules"
	"github.com/mimescope/mimescope/engine/model"
	"github.com/mimescope/mimescope/engine/trace"
	"github.com/mimescope/mimescope/internal/rulebook"
)

// hitFinder looks for the plainest case in which a probe's sample is what a profile matches.
type hitFinder struct {
	profile *rules.Profile
	// asked holds the probes that any body can meet in a setting.
	asked map[setting][]rules.Probe
}

// setting is a case without its body.
type setting struct {
	context                        model.Context
	label, path                    string
	status                         int
	crossOrigin, topLevel, noSniff bool
}

// The labels and paths that some rules treat specially, beside the type of the row itself.
var (
	gateLabels = []string{
		"text/plain", "text/html", "application/octet-stream", "text/xml", "application/xml", "application/json", "image/gif", "application/msword",
		"video/mp4", "multipart/x-mixed-replace; boundary=part",
	}
	gatePaths = []string{"/file.doc", "/file.xls", "/file.ppt", "/file.docx", "/file.xlsx", "/file.pptx", "/file.crx"}
	// sampleTails tip a scan for text or binary either way.
	sampleTails = []string{"", "\x00"}
)

func (s setting) with(profile model.ProfileID, body []byte) model.Case {
	c := model.Case{Profile: profile, Context: s.context, Path: s.path, Status: s.status, CrossOrigin: s.crossOrigin, TopLevel: s.topLevel, Body: body}
	if s.label != "" {
		c.Headers = c.Headers.With(model.ContentType, s.label)
	}
	if s.noSniff {
		c.Headers = c.Headers.With(model.ContentTypeOptions, "nosniff")
	}
	return c.WithDefaults()
}

// settings lists what to try, the plainest first.
func (f *hitFinder) settings(context model.Context, essence string) []setting {
	variants := []setting{{}, {noSniff: true}, {status: 404, topLevel: true}}
	if slices.Contains(f.profile.Info.Options, model.OptionCrossOrigin) {
		variants = append(variants, setting{crossOrigin: true}, setting{crossOrigin: true, noSniff: true})
	}
	for _, path := range gatePaths {
		variants = append(variants, setting{path: path})
	}
	var settings []setting
	for _, s := range variants {
		for _, label := range slices.Concat([]string{""}, gateLabels, []string{essence}) {
			s.context, s.label = context, label
			settings = append(settings, s)
		}
	}
	return settings
}

func (f *hitFinder) asks(s setting, probe rules.Probe) bool {
	probes, known := f.asked[s]
	if !known {
		for _, node := range f.profile.Explore(s.with(f.profile.Info.ID, nil), false).Probes {
			probes = append(probes, node.Probe)
		}
		f.asked[s] = probes
	}
	return slices.ContainsFunc(probes, func(p rules.Probe) bool { return p.Steps()[0] == probe.Steps()[0] })
}

// find returns a case in which the step says yes to the sample, or nil.
func (f *hitFinder) find(context model.Context, rule *rules.Rule, stepID string, sample rules.Sample) *rulebook.Hit {
	for _, s := range f.settings(context, sample.Type) {
		if !f.asks(s, rule.Probe) {
			continue
		}
		for _, tail := range sampleTails {
			c := s.with(f.profile.Info.ID, append(slices.Clip(sample.Body), tail...))
			if at, ok := matchedAt(c, stepID); ok && rule.Probe.Match(c.Body, nil).Type == sample.Type {
				return &rulebook.Hit{Case: c, Step: at}
			}
		}
	}
	return nil
}

func matchedAt(c model.Case, stepID string) (trace.Position, bool) {
	if t, err := Trace(c); err == nil {
		for at, step := range t.All() {
			if step.ID == stepID && step.Tone == trace.Yes {
				return at, true
			}
		}
	}
	return trace.Position{}, false
}
