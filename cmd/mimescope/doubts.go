package main

import (
	"strings"

	"github.com/spf13/cobra"

	"github.com/mimescope/mimescope/engine/model"
	"github.com/mimescope/mimescope/engine/paste"
	"github.com/mimescope/mimescope/engine/review"
)

// voiceDoubts says on standard error where a bare body and its flags are probably not what the user means, or
// where the verdict could mislead. The result is still that of the bytes as given.
func voiceDoubts(cmd *cobra.Command, c model.Case) {
	is, resembles := paste.Identify(c.Body[:min(len(c.Body), paste.HeadSize)])
	if is != paste.Text {
		resembles = is
	}
	if resembles == paste.Response || resembles == paste.Dump || resembles == paste.HAR {
		cmd.PrintErrf("The input is taken as the body itself, but it looks like %s. 'mimescope review' and 'mimescope decode' read that.\n", resembles.Label())
	}
	if names := paste.CredentialsIn(c.Body); len(names) > 0 {
		cmd.PrintErrf("The body holds %s, and nothing is taken out of a body: look before you share it.\n", model.List(names, "and"))
	}
	riskier, _ := review.Riskier(c) // the command itself reports a case that is not valid
	caveat, _ := review.Caveat(c)
	for _, sentence := range []string{riskier.Sentence, caveat} {
		if sentence != "" {
			cmd.PrintErrln(sentence)
		}
	}
	for _, h := range c.Headers {
		if name, _, found := strings.Cut(h.Value, ":"); found && h.Is(model.ContentType) && h.Is(strings.TrimSpace(name)) {
			cmd.PrintErrln("The Content-Type's value starts with the header's own name. --type takes only the value.")
		}
	}
}
