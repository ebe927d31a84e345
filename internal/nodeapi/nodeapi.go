// Package nodeapi answers the calls of the npm package, in JSON.
package nodeapi

import (
	"bytes"
	"encoding/json"
	"fmt"

	"github.com/mimescope/mimescope/engine"
	"github.com/mimescope/mimescope/engine/model"
	"github.com/mimescope/mimescope/engine/review"
	"github.com/mimescope/mimescope/internal/coding"
	"github.com/mimescope/mimescope/internal/fence"
	"github.com/mimescope/mimescope/internal/verdict"
)

// call is the Call of npm/src/engine.js.
type call struct {
	Name string
	Case model.Case
	// Origin is that of a fetched response.
	Origin string
	// Encoded says that the body still has its Content-Encoding.
	Encoded bool
	Fence   fence.Fence
}

type reply struct {
	Value any    `json:"value,omitempty"`
	Error string `json:"error,omitempty"`
}

// Answer carries out a call, and gives its value or its error.
func Answer(request []byte) []byte {
	var r reply
	var err error
	if r.Value, err = valueOf(request); err != nil {
		r = reply{Error: err.Error()}
	}
	answer, _ := json.Marshal(r) // every value marshals
	return answer
}

func valueOf(request []byte) (any, error) {
	var asked call
	if err := json.Unmarshal(request, &asked); err != nil {
		return nil, err
	}
	if asked.Name == "fence" {
		return asked.Fence.Draw()
	}
	c, err := asked.response()
	if err == nil {
		err = verdict.Under(c).Check(c.Expect)
	}
	switch {
	case err != nil:
		return nil, err
	case asked.Name == "review":
		return review.Of(c)
	}
	return sniff(c), nil
}

func (asked call) response() (c model.Case, err error) {
	c, c.Origin = asked.Case, asked.Origin
	if codings := coding.Of(c.Headers, model.ContentEncoding); asked.Encoded && len(codings) > 0 && len(c.Body) > 0 {
		whole := len(c.Body) <= model.MaxBody
		if c.Body, err = coding.Decode(bytes.NewReader(c.Body), codings...); err != nil && (whole || len(c.Body) == 0) {
			return c, fmt.Errorf("the body cannot be decoded as its Content-Encoding says: %w", err)
		}
		c.Decompressed = true
	}
	return c.Cut(model.MaxBody), nil
}

type sniffed struct {
	Result    model.Result `json:"result"`
	Undecided bool         `json:"undecided"`
	Cause     string       `json:"cause"`
	Headline  string       `json:"headline"`
	Caveats   []caveat     `json:"caveats"`
}

type caveat struct {
	Kind verdict.AsideKind `json:"kind"`
	Text string            `json:"text"`
}

func sniff(c model.Case) sniffed {
	v := verdict.Of(c)
	s := sniffed{Result: v.Result, Undecided: v.Gap != "", Cause: v.Cause(), Headline: v.Headline, Caveats: []caveat{}}
	if !s.Undecided {
		s.Result, _ = engine.SniffWithEncoding(c) // the case is valid
	}
	for _, aside := range v.Asides {
		if aside.Level != model.LevelPlain {
			s.Caveats = append(s.Caveats, caveat{aside.Kind, aside.Sentence})
		}
	}
	return s
}
