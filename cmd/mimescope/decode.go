package main

import (
	"bufio"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/spf13/cobra"

	"github.com/mimescope/mimescope/engine/paste"
	"github.com/mimescope/mimescope/internal/gather"
)

func decodeCommand() *cobra.Command {
	var as string
	cmd := &cobra.Command{
		Use:   "decode [FILE]",
		Short: "Turn a paste into cases, as JSON Lines",
		Long: `Read a paste from FILE or standard input: hex, a dump, a literal, base64, a data: URL, an HTTP
response, the output of curl, HTTPie or wget, a console message or other report, a HAR or a case
file. Write a case for each response as JSON Lines, without cookies or credentials, and say on
standard error how it was read. A request that got no response is left out. The exit code is 2 if
the paste holds no response, or if it or any entry cannot be read; the other entries are still written.`,
		Example: `  curl -si http://127.0.0.1:8080/ | mimescope decode | mimescope batch
  echo cafe | mimescope decode --as hex`,
		Args: cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			form, err := paste.ParseForm(as)
			if err != nil {
				return err
			}
			input, err := openInput(cmd, args)
			if err != nil {
				return err
			}
			defer func() { _ = input.Close() }()
			// A command ahead in a pipe that failed must not pass a check.
			content := bufio.NewReader(input)
			if _, err := content.Peek(1); errors.Is(err, io.EOF) && form != paste.Text {
				return errors.New("the input is empty; for a case with an empty body, add --as text")
			}
			reading, remark, err := gather.Paste(input, content, form)
			if err != nil {
				return err
			}
			cmd.PrintErrln(remark)
			return writeEntries(cmd, reading.Entries)
		},
	}
	cmd.Flags().StringVar(&as, "as", "auto", "read it in this `FORM`: "+gather.FormNames(paste.Forms(), ", "))
	return cmd
}

func writeEntries(cmd *cobra.Command, entries []paste.Entry) error {
	out := bufio.NewWriter(cmd.OutOrStdout())
	lines := json.NewEncoder(escapedJSON{out})
	var status error
	if !slices.ContainsFunc(entries, func(e paste.Entry) bool { return e.Err == nil || e.Kind == paste.KindResponse }) {
		status = errors.New("the input holds no response")
	}
	for i, entry := range entries {
		place := ""
		if len(entries) > 1 {
			place = fmt.Sprintf("entry %d %q: ", i+1, entry.Name)
		}
		if entry.Err != nil && entry.Kind != paste.KindResponse {
			cmd.PrintErrln(place + "Left out. " + entry.Kind.Sentence())
			continue
		} else if entry.Err != nil {
			cmd.PrintErrf("mimescope: %s%v\n", place, entry.Err)
			status = exitStatus(exitBadInput)
			continue
		}
		for _, note := range entry.Remarks {
			cmd.PrintErrln(place + note)
		}
		c := entry.Case.WithoutDefaults()
		c.ID = cmp.Or(c.ID, entry.Name)
		if err := lines.Encode(c); err != nil {
			return err
		}
	}
	return cmp.Or(out.Flush(), status)
}
