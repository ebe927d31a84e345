package csp

import (
	"bytes"
	"strings"

	"github.com/mimescope/mimescope/engine/internal/encoding"
	"github.com/mimescope/mimescope/engine/internal/record"
	"github.com/mimescope/mimescope/engine/internal/rules"
	"github.com/mimescope/mimescope/engine/internal/signature"
	"github.com/mimescope/mimescope/engine/model"
	"github.com/mimescope/mimescope/engine/trace"
	"github.com/mimescope/mimescope/internal/ascii"
)

// MetaWindow is how far into a page a policy is looked for. A link carries as much, so it gives the same verdict.
const MetaWindow = 8 << 10

// inMeta is the header index of a span that comes from the page, and so lies in no header.
const inMeta = -2

var metaPolicy = &rules.Rule{
	Only: func(s *rules.State) bool {
		// The page in a multipart stream does not start where the body does.
		return mayRunScript(s) && s.Outcome == model.OutcomeHTML && !strings.HasPrefix(s.Label, "multipart/") && !mayHideASCII(s.Case.Headers)
	},
	Probe: metaProbe, Window: MetaWindow,
	Then: rules.Action{
		Explain:    "It comes ahead of all script, so it counts like a header, for this body alone: whoever writes the body can leave it out.",
		TakePolicy: true,
	},
}

// mayHideASCII spares ordinary headers the four readings of their charset.
func mayHideASCII(headers model.Headers) bool {
	for _, h := range headers {
		if _, parameter, found := strings.Cut(h.Value, ";"); found && h.Is(model.ContentType) && !ascii.EqualFold(strings.TrimSpace(parameter), "charset=utf-8") {
			return encoding.MayHideASCII(headers)
		}
	}
	return false
}

const metaHit = "policy"

// metaProbe finds the policies that a page declares ahead of all script.
var metaProbe = &rules.Question{
	Decl: &trace.Decl{
		ID: "policy.meta", Topic: trace.TopicPolicy + ".meta", Question: "Does the page start with a policy of its own?",
		Section: section("meta-element", "the meta element"),
	},
	Hits: []rules.Sample{{
		Name: "a policy in a `<meta>`", Type: metaHit,
		Body: []byte(`<head><meta http-equiv="` + Header + `" content="script-src 'none'"></head>` + signature.Marker),
	}},
	Ask:  findPolicies,
	Rare: true,
}

func findPolicies(window []byte, step *record.Step) rules.Hit {
	if !mentionsPolicy(window) {
		return rules.Hit{}
	}
	var policies []string
	for meta := range encoding.LeadingPragmas(window, Header) {
		// Browsers differ on these in a meta element. Passing a policy over can only overstate what runs.
		if strings.ContainsFunc(meta.Content, func(r rune) bool {
			return r == ',' || r == '&' || r > '~' || r < ' ' && !strings.ContainsRune("\t\n\r", r)
		}) {
			continue
		}
		policies = append(policies, meta.Content)
		step.Mark(meta.Start, meta.End, trace.Matched)
	}
	if policies == nil {
		return rules.Hit{}
	}
	step.Explain("A `<meta http-equiv>` in its head holds a Content-Security-Policy.")
	return rules.Hit{Type: metaHit, Policy: strings.Join(policies, ",")}
}

// mentionsPolicy spares most pages the cost of being cut into tags.
func mentionsPolicy(window []byte) bool {
	const word = "policy"
	for {
		_, window, _ = bytes.Cut(window, []byte("-"))
		if len(window) < len(word) {
			return false
		}
		if bytes.EqualFold(window[:len(word)], []byte(word)) {
			return true
		}
	}
}
