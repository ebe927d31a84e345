package proof

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"time"

	"github.com/mimescope/mimescope/engine/model"
	"github.com/mimescope/mimescope/internal/pick"
	"github.com/mimescope/mimescope/web/proof/browser"
	"github.com/mimescope/mimescope/web/proof/casegen"
	"github.com/mimescope/mimescope/web/repro"
)

const (
	// patience is how long one case may take. Past it the case has no outcome at all.
	patience = 40 * time.Second
	// glance is the pause between two looks at something that is not ready. It bears on speed only.
	glance = 50 * time.Millisecond
)

var errStalled = errors.New("the browser reached no outcome")

// The two answers of the probe that take the browser's own help to resolve.
const (
	sightedNothing model.Outcome = "nothing"
	sightedSealed  model.Outcome = "sealed"
)

// session is one browser process with the probe page open.
type session struct {
	server  *repro.Server
	browser *browser.Browser
	// names says that every case is a download, whose name is wanted.
	names bool
}

func startSession(ctx context.Context, o Observer) (*session, error) {
	server, err := repro.Listen()
	if err != nil {
		return nil, err
	}
	server.Offer(casegen.SameOriginScript, "text/javascript", "way_same=1")
	server.Offer(casegen.OtherOriginScript, "text/javascript", "way_other=1")
	server.Offer(casegen.RedirectTarget, "text/plain", "The browser followed the redirect.")
	s := &session{server: server, names: o.Names}
	start := pick.If(o.Names, browser.StartSaving, browser.Start)
	if s.browser, err = start(ctx, o.Browser, server.Addr()); err != nil {
		server.Close()
		return nil, err
	}
	if err := s.openProbe(ctx); err != nil {
		s.close()
		return nil, fmt.Errorf("cannot open the probe in %s: %w", o.Browser, err)
	}
	return s, nil
}

// openProbe also readies the probe's function describe, for lookInside.
func (s *session) openProbe(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, 4*patience)
	defer cancel()
	if err := s.browser.Open(ctx, s.server.ProbeURL()); err != nil {
		return err
	}
	var describe string
	if err := s.browser.Evaluate(ctx, "String(probe.describe)", &describe); err != nil {
		return err
	}
	return s.browser.Prepare(ctx, "("+describe+")(window)")
}

func (s *session) close() {
	s.browser.Close()
	s.server.Close()
}

// observe loads one case. A download ends the wait whatever the probe is doing.
func (s *session) observe(ctx context.Context, c model.Case, how repro.Delivery) (Observation, error) {
	load, err := s.server.Deliver(c, how)
	if err != nil {
		return Observation{}, err
	}
	defer s.release(ctx, load)
	ctx, cancel := context.WithTimeoutCause(ctx, patience, errStalled)
	defer cancel()
	downloaded, stop := s.browser.WatchDownload(load.Key)
	defer stop()
	if s.names {
		return s.save(ctx, load, downloaded)
	}
	go func() {
		_, _ = await(ctx, downloaded)
		cancel()
	}()

	seen, err := s.look(ctx, load)
	select {
	case <-downloaded:
		return Observation{Outcome: model.OutcomeDownload}, nil
	default:
		return seen, err
	}
}

// save loads a case and waits for its file.
func (s *session) save(ctx context.Context, load repro.Load, saved <-chan string) (Observation, error) {
	if seen, err := s.probe(ctx, load); err != nil || seen.Outcome != sightedNothing {
		return seen, err
	}
	name, err := await(ctx, saved)
	return Observation{Outcome: model.OutcomeDownload, SavedAs: name}, err
}

func (s *session) look(ctx context.Context, load repro.Load) (Observation, error) {
	seen, err := s.probe(ctx, load)
	switch {
	case err != nil:
		return seen, err
	case seen.Outcome == sightedNothing:
		return Observation{Outcome: model.OutcomeError}, s.flushDownloads(ctx)
	case seen.Outcome == sightedSealed && load.Context == model.ContextDocument:
		return s.lookInside(ctx, load)
	case seen.Outcome == sightedSealed:
		return seen, fmt.Errorf("a worker must hold %s, and a style sheet from another site %s", repro.WorkerMarker, repro.StyleMarker)
	}
	return seen, nil
}

func (s *session) probe(ctx context.Context, load repro.Load) (seen Observation, err error) {
	argument, err := json.Marshal(load)
	if err == nil {
		err = s.browser.Evaluate(ctx, "probe.observe("+string(argument)+")", &seen)
	}
	return seen, err
}

func (s *session) release(ctx context.Context, load repro.Load) {
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	// If the browser is past answering, the next case finds out.
	_ = s.browser.Evaluate(ctx, fmt.Sprintf("probe.release(%q)", load.Key), new(struct{}))
}

// flushDownloads starts a download and waits to hear of it. By then the browser has announced any that began
// earlier, which is how "no download" is known without a timeout.
func (s *session) flushDownloads(ctx context.Context) error {
	// Most often the case's own download is about to be announced, and saves the trouble.
	if _, err := await(ctx, time.After(6*glance)); err != nil {
		return err
	}
	load, err := s.server.Add(model.Case{Path: "/flush", Body: []byte{0}, Headers: model.Headers{
		{Name: model.ContentType, Value: "application/octet-stream"},
		{Name: model.ContentDisposition, Value: "attachment"},
	}})
	if err != nil {
		return err
	}
	defer s.release(context.WithoutCancel(ctx), load)
	flushed, stop := s.browser.WatchDownload(load.Key)
	defer stop()
	if _, err := s.probe(ctx, load); err != nil {
		return err
	}
	_, err = await(ctx, flushed)
	return err
}

// lookInside describes a document that the probe may not read: one that is sandboxed, from another site, or one of
// the browser's own. An error means only that the document is still changing, so it tries again.
func (s *session) lookInside(ctx context.Context, load repro.Load) (Observation, error) {
	for {
		var seen *Observation
		err := s.browser.EvaluateIn(ctx, load.Key, &seen)
		if errors.Is(err, browser.ErrErrorPage) {
			return Observation{Outcome: model.OutcomeError}, nil
		}
		if err == nil && seen != nil {
			return *seen, nil
		}
		if _, stop := await(ctx, time.After(glance)); stop != nil {
			return Observation{}, errors.Join(stop, err)
		}
	}
}

// await receives from a channel, unless the context ends first.
func await[T any](ctx context.Context, from <-chan T) (value T, err error) {
	select {
	case value = <-from:
		return value, nil
	case <-ctx.Done():
		return value, context.Cause(ctx)
	}
}
