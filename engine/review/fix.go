package review

import (
	"slices"
	"strings"

	"github.com/mimescope/mimescope/engine"
	"github.com/mimescope/mimescope/engine/mediatype"
	"github.com/mimescope/mimescope/engine/model"
)

// Remedy is what to do about a case.
type Remedy struct {
	// Fixes has the best first. Each is whole on its own, and has been rerun.
	Fixes []Fix `json:"fixes"`
	// Advice says why no change of headers is needed, or why none would help. It is set whenever there is no fix.
	Advice string `json:"advice,omitempty"`
}

// Goal is what a fix achieves.
type Goal string

// The goals.
const (
	// NoScript: no body at all can become an HTML or XML document with script, in today's browsers or standard.
	NoScript Goal = "no-script"
	// Loads: a refused subresource loads, or text that was downloaded is shown.
	Loads Goal = "loads"
)

// Fix is a change of headers.
type Fix struct {
	Goal Goal `json:"goal"`
	// Label is plain words for a button, and Summary says in sentences what the fix achieves.
	Label   string   `json:"label"`
	Summary string   `json:"summary"`
	Changes []Change `json:"changes"`
	// Effects has an entry for each profile, in the order of engine.Profiles.
	Effects []Effect `json:"effects"`
}

// Change is one header line to send. Its name and value are printable ASCII.
type Change struct {
	Name  string `json:"name"`
	Value string `json:"value"`
	// Only says that the line replaces all others of its name. Otherwise they stay.
	Only bool `json:"only"`
}

// String writes the header line.
func (c Change) String() string { return c.Name + ": " + c.Value }

// Effect compares one profile's results before and after a fix.
type Effect struct {
	Before model.Result `json:"before"`
	After  model.Result `json:"after"`
	// ExposedBefore and ExposedAfter say whether any body at all could open as a page with script, in a frame or a tab.
	ExposedBefore bool `json:"exposed_before"`
	ExposedAfter  bool `json:"exposed_after"`
}

// String tells the effect in a sentence or two.
func (e Effect) String() string {
	before, after := e.Before.Predicate(), e.After.Predicate()
	text := pick(before == after, "As before, it "+after+".", "Before, it "+before+". After, it "+after+".")
	if e.ExposedAfter && e.After.Level() != model.LevelDanger {
		text += " Some body could still open as a page with script."
	}
	return text
}

// Fixes gives the changes of headers that repair a case.
func Fixes(c model.Case) (Remedy, error) {
	s, err := newSubject(c)
	if err != nil {
		return Remedy{}, err
	}
	return s.remedy(), nil
}

// Apply returns the case with the fix's changes made.
func (f Fix) Apply(c model.Case) model.Case {
	for _, change := range f.Changes {
		if change.Only {
			c.Headers = c.Headers.With(change.Name, change.Value)
		} else {
			c.Headers = append(slices.Clip(c.Headers), model.Header{Name: change.Name, Value: change.Value})
		}
	}
	return c
}

var (
	noSniff = Change{Name: model.ContentTypeOptions, Value: "nosniff", Only: true}
	// sandbox is a policy of its own, as every policy applies and the others may matter.
	sandbox = Change{Name: policyHeader, Value: "sandbox"}
)

func (s *subject) remedy() Remedy {
	r := Remedy{Fixes: []Fix{}}
	switch {
	case s.bodiless:
		r.Advice = "A response with this status shows no body, so there is nothing to fix."
		return r
	case s.c.Source != model.SourceHTTP:
		r.Advice = "Only HTTP has headers to change. Choose HTTP as the source to get a fix."
		return r
	}
	loading, refused := s.loadFix()
	if loading.Changes != nil {
		r.Fixes = append(r.Fixes, loading)
	} else if refused {
		r.Advice = s.obstacle()
		if r.Advice == "" {
			r.Advice = "No Content-Type was found under which it loads as " + s.c.Context.Noun() + "."
		}
	}
	// A body that has no place where it was asked for, and is honest about being a page, needs no sandbox.
	if r.Advice == "" || !s.labelledPage() {
		r.Fixes = append(r.Fixes, s.scriptFixes(loading)...)
	}
	if len(r.Fixes) == 0 && r.Advice == "" {
		r.Advice = pick(safe(s.c), "There is nothing to fix: in today's browsers and standard, no body at all can become a page with script under these headers.",
			"No change of headers was found that keeps every body from running script.")
	}
	s.compare(r.Fixes)
	return r
}

// compare fills in the fixes' labels and effects, and says where only old rules are left at risk.
func (s *subject) compare(fixes []Fix) {
	for i := range fixes {
		fixes[i].Label = label(fixes[i].Changes)
	}
	if len(fixes) == 0 {
		return
	}
	for _, profile := range engine.Profiles() {
		effect := Effect{Before: sniff(s.c, profile), ExposedBefore: exposed(s.c, profile)}
		for i := range fixes {
			after := fixes[i].Apply(s.c)
			effect.After, effect.ExposedAfter = sniff(after, profile), exposed(after, profile)
			fixes[i].Effects = append(fixes[i].Effects, effect)
		}
	}
	for i, fix := range fixes {
		if old := opened(fix.Apply(s.c), panel().historical).where(verdict.runsScript); old != nil && fix.Goal == NoScript {
			fixes[i].Summary += " Historical: " + old.names() + " would run script in this body all the same."
		}
	}
}

func label(changes []Change) string {
	var sends string
	var adds []string
	for _, change := range changes {
		switch change.Name {
		case model.ContentDisposition:
			return "Force a download"
		case model.ContentType:
			sends = "Send " + mediatype.ScanHead(change.Value).Essence
		default:
			adds = append(adds, pick(change == sandbox, "a CSP sandbox", change.Value))
		}
	}
	switch {
	case adds == nil:
		return sends + " as the only type"
	case sends == "":
		return "Add " + model.List(adds, "and")
	}
	return sends + " with " + model.List(adds, "and")
}

// relabel is the change that makes the essence the only type, or none if it is that already.
func (s *subject) relabel(essence string) []Change {
	value, charset := essence, ""
	first := s.c.Headers.First(model.ContentType)
	if first >= 0 {
		sent := s.c.Headers[first].Value
		parsed, err := mediatype.Parse(sent)
		if err == nil && parsed.Essence == essence && first == s.c.Headers.Last(model.ContentType) && !strings.Contains(sent, ",") {
			return nil
		}
		charset, _ = parsed.Param("charset")
	}
	if head := s.c.Body[:min(len(s.c.Body), headSize)]; !isCharsetName(charset) {
		charset = pick(isUTF8(head) && (essence == plainText || essence == htmlType), "utf-8", "")
	}
	if charset != "" && strings.HasPrefix(essence, "text/") {
		value += "; charset=" + charset
	}
	return []Change{{Name: model.ContentType, Value: value, Only: true}}
}

func isCharsetName(name string) bool {
	return name != "" && strings.Trim(model.Lower(name), "abcdefghijklmnopqrstuvwxyz0123456789-_.") == ""
}
