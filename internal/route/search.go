package route

import (
	"slices"

	"github.com/mimescope/mimescope/engine"
	"github.com/mimescope/mimescope/engine/model"
	"github.com/mimescope/mimescope/internal/browsername"
	"github.com/mimescope/mimescope/internal/filetype"
	"github.com/mimescope/mimescope/internal/lists"
	"github.com/mimescope/mimescope/internal/mediatype"
)

var browsers = browsername.All

// use is a way in which someone can be led to load an upload.
type use struct {
	context  model.Context
	topLevel bool
}

var uses = []use{{model.ContextDocument, true}, {model.ContextDocument, false}, {model.ContextScript, false}}

func (u use) of(c model.Case, browser model.ProfileID) model.Case {
	c.Context, c.TopLevel, c.Profile = u.context, u.topLevel, browser
	return c
}

// trial is one body in one use.
type trial struct {
	passage
	sample
	use
	// by has the browsers in which the marker runs, or in which script is not ruled out, and result is the first one's.
	by     []model.ProfileID
	result model.Result
}

func (t trial) isPage() bool { return t.context == model.ContextDocument }

// rank is higher for a trial that is more certain, then for one that does more harm.
func (t *trial) rank() int {
	if t == nil {
		return 0
	}
	rank := 0
	for _, merit := range []bool{!t.partial, !t.result.OpaqueOrigin, t.isPage()} {
		if rank *= 2; merit {
			rank++
		}
	}
	return rank*len(browsers) + len(t.by)
}

var topRank = (&trial{use: uses[0], by: browsers}).rank()

// search tries a route's attempts.
type search struct {
	Route
	// page and script are the best trials in which the marker runs, in each use.
	page, script *trial
	// open is the first trial in which it does not, though some other body might.
	open *trial
	// passed has the first passage to each response.
	passed []passage
	seen   map[string]bool
}

func (r Route) search() *search {
	s := &search{Route: r, seen: map[string]bool{}}
	for a := range r.attempts() {
		if s.try(a); s.page.rank() == topRank {
			break
		}
	}
	return s
}

// isClosed reports whether nothing that was tried can run script.
func (s *search) isClosed() bool { return s.page == nil && s.script == nil && s.open == nil }

func (s *search) try(a attempt) {
	p, passes := s.receive(a)
	if !passes || s.repeats(p) {
		return
	}
	s.passed = append(s.passed, p)
	samples := samplesOf(a.passesFor, model.AnyScript)
	for _, u := range uses {
		ran := false
		for i := range samples {
			ran = s.run(p, u, samples[i], i) || ran
		}
		if !ran {
			s.reach(p, u)
		}
	}
}

// repeats reports whether an earlier passage had the same response and bodies.
func (s *search) repeats(p passage) bool {
	contentType, _ := contentTypeOf(p.response)
	key := p.passesFor + "\n" + contentType + "\n" + tellingPath(p.response)
	seen := s.seen[key]
	s.seen[key] = true
	return seen
}

// tellingPath is as much of the path as can bear on script. Browsers go by the extension only where they find no type.
func tellingPath(c model.Case) string {
	if contentType, _ := contentTypeOf(c); c.ServerPicks || mediatype.ScanHead(contentType).Essence != "" {
		return folder + madeName
	}
	return folder + madeName + filetype.ExtensionOf(c.Path)
}

func contentTypeOf(c model.Case) (value string, sent bool) {
	if at := c.Headers.First(model.ContentType); at >= 0 {
		return c.Headers[at].Value, true
	}
	return "", false
}

func sniff(c model.Case) model.Result {
	result, _ := engine.Sniff(c) // Settled has accepted the headers
	return result
}

// isExposed reports whether script that a user wrote can run. A user does not know a policy's nonce.
func isExposed(r model.Result) bool {
	return r.Outcome == model.OutcomeUsed || r.Outcome.IsPage() && r.Scripts.Has(model.AnyScript)
}

// runs puts a sample before each browser, and keeps those in which its marker can run.
func runs(p passage, u use, body sample) trial {
	t := trial{passage: p, sample: body, use: u}
	p.response.Body = body.body
	for _, browser := range browsers {
		if result := sniff(u.of(p.response, browser)); isExposed(result) && slices.Contains(body.runsIn, result.Outcome) {
			if t.by = append(t.by, browser); len(t.by) == 1 {
				t.result = result
			}
		}
	}
	return t
}

// run tries the nth sample of a passage, and writes it anew if a policy rules out inline script.
func (s *search) run(p passage, u use, body sample, n int) bool {
	t := runs(p, u, body)
	if t.by != nil && t.isPage() && !t.result.Scripts.Has(model.ScriptInline) {
		t = runs(p, u, samplesOf(p.passesFor, t.result.Scripts)[n])
	}
	return s.keep(t)
}

func (s *search) keep(t trial) bool {
	best := &s.script
	if t.isPage() {
		best = &s.page
	}
	if t.by != nil && t.rank() > (*best).rank() {
		*best = &t
	}
	return t.by != nil
}

// reach asks about every other body that passes. One that Reach finds gets the marker and is tried like a sample.
func (s *search) reach(p passage, u use) {
	f := formatOf(p.passesFor)
	takesAnyBody := p.passesFor == "" || p.passesFor == octetStream
	// Once the route is known not to be safe, all that is left to find is a page.
	if s.page != nil || !s.isClosed() && (u.context == model.ContextScript || !takesAnyBody) {
		return
	}
	open := trial{passage: p, use: u}
	for _, browser := range browsers {
		c := u.of(p.response, browser)
		if f.rulesOutScript(c) {
			continue
		}
		reachable, _ := engine.Reach(c) // Settled has accepted the headers
		for _, example := range reachable.Examples {
			result := example.Result
			if result.Outcome.IsPage() && result.ScriptCanRun {
				result.Scripts |= reachable.Scripts
			}
			if !isExposed(result) && result.Outcome != model.OutcomeUnknown {
				continue
			}
			html, _ := markup(result.Scripts)
			if takesAnyBody && s.keep(runs(p, u, sample{slices.Concat(example.Body, []byte(html)), inHTML, false})) {
				return
			}
			if open.by = lists.AppendNew(open.by, browser); len(open.by) == 1 {
				open.result = result
			}
		}
	}
	if s.open == nil && open.by != nil {
		s.open = &open
	}
}
