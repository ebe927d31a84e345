package proof

import (
	"context"
	"fmt"
	"slices"
	"sync"

	"github.com/mimescope/mimescope/engine/model"
	"github.com/mimescope/mimescope/internal/lists"
)

const (
	// lanes is how many cases are loaded at once. Browsers open six connections to a host.
	lanes = 6
	// sessionLength is how many cases one browser process loads, since browsers slow down as frames come and go.
	sessionLength = 750
)

// Observer loads cases in a real browser.
type Observer struct {
	Browser model.ProfileID
	// Names has the browser save each case, which must be a download, and observes the file's name.
	Names bool
	// Progress, if set, is told how many of how many loads are done.
	Progress func(done, total int)
}

// Run is what an Observer saw.
type Run struct {
	// Records are in the order of the cases.
	Records []Record
	// Unobserved has an error for each case that reached no outcome, or no two outcomes alike.
	Unobserved []error
}

// attempt gathers the loads of one case.
type attempt struct {
	Record
	earlier []Observation
	settled bool
	err     error
}

// Observe loads the case of each record, which travels as the record says. When doubt is true of what was seen, the
// case is loaded again in a new browser process, and kept only once two loads agree.
func (o Observer) Observe(ctx context.Context, given []Record, doubt func(Record) bool) (Run, error) {
	attempts := lists.Map(given, func(r Record) *attempt {
		return &attempt{Record: Record{Case: r.Case, Delivery: r.Delivery, Browser: o.Browser}}
	})
	const rounds = 3
	open := slices.Clone(attempts)
	for range rounds {
		if err := o.loadAll(ctx, open); err != nil {
			return Run{}, err
		}
		open = slices.DeleteFunc(open, func(a *attempt) bool { return a.settle(doubt) })
	}
	var run Run
	for _, a := range attempts {
		if a.settled {
			run.Records = append(run.Records, a.Record)
		} else {
			run.Unobserved = append(run.Unobserved, fmt.Errorf("%s\n  %w", describeCase(a.Case), a.err))
		}
	}
	return run, nil
}

// settle reports whether the latest load can stand. A load that overturns an earlier one needs a second too, or
// else doubt would pick whichever outcome suits it.
func (a *attempt) settle(doubt func(Record) bool) bool {
	if a.err != nil {
		return false
	}
	a.settled = slices.Contains(a.earlier, a.Seen) || (len(a.earlier) == 0 && !doubt(a.Record))
	a.earlier = append(a.earlier, a.Seen)
	if !a.settled {
		a.err = fmt.Errorf("no two loads agree: %v", a.earlier)
	}
	return a.settled
}

func (o Observer) loadAll(ctx context.Context, attempts []*attempt) error {
	// Tabs come last: they take the foreground, and a browser puts off loading media behind them.
	var frames, tabs []*attempt
	for _, a := range attempts {
		if a.Case.TopLevel && a.Case.WithDefaults().Context == model.ContextDocument {
			tabs = append(tabs, a)
		} else {
			frames = append(frames, a)
		}
	}
	var mu sync.Mutex
	done := 0
	tick := func() {
		mu.Lock()
		defer mu.Unlock()
		if done++; o.Progress != nil {
			o.Progress(done, len(attempts))
		}
	}
	for batch := range slices.Chunk(slices.Concat(frames, tabs), sessionLength) {
		s, err := startSession(ctx, o)
		if err != nil && ctx.Err() == nil {
			// A start can fail on a busy machine, and should not cost a long run.
			s, err = startSession(ctx, o)
		}
		if err != nil {
			return err
		}
		split := min(max(len(frames)-done, 0), len(batch))
		s.loadConcurrently(ctx, batch[:split], tick)
		s.loadConcurrently(ctx, batch[split:], tick)
		s.close()
	}
	return ctx.Err()
}

func (s *session) loadConcurrently(ctx context.Context, attempts []*attempt, tick func()) {
	queue := make(chan *attempt)
	var workers sync.WaitGroup
	for range lanes {
		workers.Go(func() {
			for a := range queue {
				a.Version = s.browser.Version
				a.Seen, a.err = s.observe(ctx, a.Case, a.Delivery)
				tick()
			}
		})
	}
	for _, a := range attempts {
		if ctx.Err() == nil {
			queue <- a
		}
	}
	close(queue)
	workers.Wait()
}
