package main

import (
	"cmp"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/mimescope/mimescope/engine/model"
	"github.com/mimescope/mimescope/engine/paste"
	"github.com/mimescope/mimescope/engine/review"
	"github.com/mimescope/mimescope/internal/gather"
	"github.com/mimescope/mimescope/internal/paste/entry"
	"github.com/mimescope/mimescope/internal/paste/scan"
	"github.com/mimescope/mimescope/internal/phrase"
	"github.com/mimescope/mimescope/internal/verdict"
)

// doubtsAbout lists what a verdict on the case must not be quoted without.
func doubtsAbout(c model.Case) (caveats []paste.Caveat) {
	if doubt := gather.DoubtAboutBody(c.Body); doubt != nil {
		caveats = append(caveats, *doubt)
	}
	return append(caveats, doubtsOfGap(c, verdict.Under(c))...)
}

var gapCaveats = map[verdict.Gap]entry.CaveatKind{
	verdict.GapBody: paste.CaveatBodyMissing, verdict.GapType: paste.CaveatHeadersPartial, verdict.GapStatus: paste.CaveatDoubt,
}

// doubtsOfGap says so if a part of the case that is not known could change its result.
func doubtsOfGap(c model.Case, answer verdict.Answer) []paste.Caveat {
	if !c.BodyMissing && answer.Gap == "" {
		return nil
	}
	sentence, _ := review.Caveat(c) // the case is valid
	if sentence == "" && answer.Gap != "" {
		sentence = answer.Line() + " " + answer.Cause()
	}
	if sentence == "" {
		return nil
	}
	return []paste.Caveat{{Kind: cmp.Or(gapCaveats[answer.Gap], paste.CaveatBodyMissing), Text: sentence}}
}

// voiceDoubts says on standard error where a bare body and its flags are probably not what the user means, or
// where the verdict could mislead. The result is still that of the bytes as given. It does not repeat the caveats
// that are on the screen already.
func voiceDoubts(cmd *cobra.Command, c model.Case, shown ...paste.Caveat) {
	say := func(sentence string) {
		if sentence != "" && !slices.ContainsFunc(shown, func(c paste.Caveat) bool { return c.Text == sentence }) {
			cmd.PrintErrln(sentence)
		}
	}
	if doubt := gather.DoubtAboutBody(c.Body); doubt != nil {
		say(doubt.Text)
	}
	if names := scan.CredentialsIn(c.Body); len(names) > 0 {
		cmd.PrintErrf("The body holds %s, and nothing is taken out of a body: look before you share it.\n", phrase.List(names, "and"))
	}
	other, _ := review.Otherwise(c) // the command itself reports a case that is not valid
	caveat, _ := review.Caveat(c)
	if !other.Harmless {
		say(other.Sentence)
	}
	say(caveat)
	for _, h := range c.Headers {
		if name, _, found := strings.Cut(h.Value, ":"); found && h.Is(model.ContentType) && h.Is(strings.TrimSpace(name)) {
			cmd.PrintErrln("The Content-Type's value starts with the header's own name. --type takes only the value.")
		}
	}
}
