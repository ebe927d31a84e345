package main

import (
	"encoding/json"

	"github.com/spf13/cobra"

	"github.com/mimescope/mimescope/engine"
	"github.com/mimescope/mimescope/engine/model"
	"github.com/mimescope/mimescope/engine/paste"
	"github.com/mimescope/mimescope/internal/ascii"
	"github.com/mimescope/mimescope/internal/verdict"
)

type batchAnswer struct {
	ID      json.RawMessage `json:"id"`
	Profile model.ProfileID `json:"profile"`
	Type    string          `json:"type"`
	Outcome model.Outcome   `json:"outcome"`
	Blocked bool            `json:"blocked"`
	Caveats []paste.Caveat  `json:"caveats,omitempty"`
}

// fullAnswer is a line of batch --full.
type fullAnswer struct {
	ID json.RawMessage `json:"id"`
	resultJSON
	Caveats []paste.Caveat `json:"caveats,omitempty"`
}

func batchCommand() *cobra.Command {
	var profile model.ProfileID
	var full bool
	cmd := &cobra.Command{
		Use:   "batch [FILE]",
		Short: "Answer many cases, given as JSON Lines",
		Long: `Read cases as JSON Lines from FILE or standard input, and write one line for each, in order.
--profile applies to the lines that name none. The exit code is 1 if a case's "expect" is not met,
and 2 if a line is not a case.`,
		Example: `  echo '{"id": "a", "headers": [["Content-Type", "text/plain"]], "body_hex": "3c703e"}' | mimescope batch`,
		Args:    cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			unmet := false
			judge := func(line caseLine, sniff func(model.Case) (model.Result, error)) (model.Result, []paste.Caveat, error) {
				result, err := sniff(line.Case)
				if err != nil {
					return result, nil, err
				}
				answer := verdict.Under(line.Case)
				if !answer.Meets(line.Case.Expect) {
					unmet = true
					cmd.PrintErrf("mimescope: line %d: %s\n", line.number, notAsExpected(answer))
				}
				return result, doubtsOfGap(line.Case, answer), nil
			}
			var err error
			if full {
				err = answerCases(cmd, args, profile, func(line caseLine) (fullAnswer, error) {
					result, caveats, err := judge(line, engine.SniffWithEncoding)
					return fullAnswer{line.id, newResultJSON(result), caveats}, err
				})
			} else {
				err = answerCases(cmd, args, profile, func(line caseLine) (batchAnswer, error) {
					result, caveats, err := judge(line, engine.Sniff)
					return batchAnswer{line.id, result.Profile, ascii.Latin1Text(result.Type), result.Outcome, result.Blocked, caveats}, err
				})
			}
			if err == nil && unmet {
				return exitStatus(exitFinding)
			}
			return err
		},
	}
	profileFlag(cmd, &profile)
	cmd.Flags().BoolVar(&full, "full", false, "write every key of sniff --json, such as scripts, encoding and cause")
	return cmd
}

func notAsExpected(answer verdict.Answer) string {
	if answer.Gap != "" {
		return "not known to be as expected: " + answer.Headline
	}
	return "not as expected: " + typeText(answer.Result.Type) + ", " + string(answer.Result.Outcome)
}
