package main

import (
	"bytes"

	"github.com/mimescope/mimescope/engine"
	"github.com/mimescope/mimescope/engine/model"
	"github.com/mimescope/mimescope/engine/paste"
	"github.com/mimescope/mimescope/engine/review"
	"github.com/mimescope/mimescope/internal/diagnosis"
	"github.com/mimescope/mimescope/internal/evidence"
	"github.com/mimescope/mimescope/internal/lists"
	"github.com/mimescope/mimescope/internal/survey"
)

// reviewJSON is one line of output: a review, or in its place an error or the kind of an entry that has none.
type reviewJSON struct {
	Name        string               `json:"name"`
	Address     string               `json:"address,omitempty"`
	Kind        paste.Kind           `json:"kind,omitempty"`
	RedirectsTo string               `json:"redirects_to,omitempty"`
	Diagnosis   *diagnosis.Diagnosis `json:"diagnosis,omitempty"`
	// Verdicts stands for the review's own, whose results would each be written by an encoder of its own and then scanned.
	Verdicts []resultJSON `json:"verdicts,omitempty"`
	*review.Review
	// Case is for repro to read. It is there for the only response, or with --with-body for each that has a fault.
	Case *model.Case `json:"case,omitempty"`
	// Abridged says that the case holds only those bytes of the body that decide.
	Abridged   bool              `json:"abridged,omitempty"`
	Ignored    []review.Finding  `json:"ignored,omitempty"`
	Caveats    []paste.Caveat    `json:"caveats,omitempty"`
	NearMisses []review.NearMiss `json:"near_misses,omitzero"`
	Unmet      bool              `json:"expectation_unmet,omitempty"`
	Error      string            `json:"error,omitempty"`
}

// judgeAsJSON judges a response by a whole review, so that it is read and examined only once, and gives its line.
func (o reviewOutput) judgeAsJSON(r *survey.Response, scope survey.Scope, alone bool) ([]byte, error) {
	var c model.Case
	var judged review.Review
	whole := func(read model.Case) (_ []review.Finding, err error) {
		c = read
		judged, err = review.Of(c)
		return judged.Findings, err
	}
	r.JudgeBy(whole)
	scope.Accept(r)
	// A redirect's review says that it is one. That of any other kind would be a verdict on what no server sent.
	if r.Kind == paste.KindRedirect && r.Err == nil {
		_, r.Err = whole(r.Case)
	}
	line := reviewJSON{
		Name: r.Name, Address: r.Address, Kind: r.Kind, RedirectsTo: r.RedirectsTo, Diagnosis: r.Diagnosis,
		Ignored: r.Ignored, Caveats: r.Caveats, Unmet: r.Unmet != nil,
	}
	if r.Err != nil {
		line.Error = r.Err.Error()
	} else if judged.Verdicts != nil {
		line.Review, line.Verdicts = &judged, lists.Map(judged.Verdicts, newResultJSON)
	}
	if r.Standing() == survey.Judged {
		judged.Findings, judged.Grade = r.Findings, review.Worst(r.Findings)
		// They take a trace, which would double the time for a healthy site.
		if alone || o.Full || judged.Grade.AtLeast(review.Low) {
			t, _ := engine.Trace(c) // the review has accepted the case
			line.NearMisses = review.NearMisses(c, t)
		}
		if alone || o.withBody && judged.Grade.AtLeast(review.Low) {
			if o.optionsFor(r).Private {
				body := c.Body
				c, _ = evidence.Deciding(c)
				line.Abridged = !bytes.Equal(c.Body, body)
			}
			line.Case = new(c.WithoutDefaults())
		}
	}
	var out bytes.Buffer
	err := jsonEncoder(&out).Encode(line)
	return out.Bytes(), err
}
