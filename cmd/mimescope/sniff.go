package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/spf13/cobra"

	"github.com/mimescope/mimescope/engine"
	"github.com/mimescope/mimescope/engine/inspect"
	"github.com/mimescope/mimescope/engine/model"
	"github.com/mimescope/mimescope/engine/paste"
	"github.com/mimescope/mimescope/engine/trace"
	"github.com/mimescope/mimescope/internal/ascii"
	"github.com/mimescope/mimescope/internal/gather"
	"github.com/mimescope/mimescope/internal/phrase"
	"github.com/mimescope/mimescope/internal/verdict"
)

func sniffCommand() *cobra.Command {
	var flags caseFlags
	var output sniffOutput
	cmd := &cobra.Command{
		Use:   "sniff [FILE]",
		Short: "Tell what a browser does with one response",
		Long: `Tell which type a browser gives a response, and what it then does, by today's standard or the
rules that --profile names. The body is FILE, or standard input, of which the first 1 MiB is read.
The flags give all of the headers, so without --type none is sent. For an address, or a whole
response as curl prints it, use review.`,
		Example: `  mimescope sniff upload.png
  mimescope sniff notes.txt --type text/plain --nosniff --context script
  printf '\n<p>hi' | mimescope sniff --trace`,
		Args: cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			c, err := flags.toCase()
			if err != nil {
				return err
			}
			if !c.BodyMissing {
				read, err := readInput(cmd, args, gather.Body)
				if err != nil {
					return err
				}
				c.Body, c.Size = read.Body, read.Size
			} else if len(args) > 0 {
				return errors.New("--body-missing says that there is no body to read: leave out either it or the file")
			}
			output.caveats = doubtsAbout(c)
			if screen, ok := cmd.OutOrStdout().(*os.File); ok && isTerminal(screen) {
				voiceDoubts(cmd, c, output.caveats...)
			} else {
				voiceDoubts(cmd, c)
			}
			return output.write(cmd.OutOrStdout(), c)
		},
	}
	flags.register(cmd)
	cmd.Flags().BoolVar(&output.trace, "trace", false, "show every step")
	cmd.Flags().BoolVar(&output.unfold, "unfold", false, "show every step, also each signature that does not match")
	cmd.Flags().BoolVar(&output.json, "json", false, "write JSON")
	return cmd
}

// sniffOutput is the flags that choose what sniff writes, and the caveats that go with the result.
type sniffOutput struct {
	trace, unfold, json bool
	caveats             []paste.Caveat
}

// resultFields is a result without its MarshalJSON, which would stand for all of sniffJSON.
type resultFields model.Result

// resultJSON has the keys and values that a model.Result writes, in a form that other structs can embed.
type resultJSON struct {
	resultFields
	Scripts *model.Scripts `json:"scripts,omitempty"`
}

func newResultJSON(r model.Result) resultJSON {
	out := resultJSON{resultFields: resultFields(r)}
	out.Type = ascii.Latin1Text(r.Type)
	if r.Outcome.IsPage() {
		out.Scripts = &r.Scripts
	}
	return out
}

// sniffJSON is the result, and with --trace its steps and the Content-Type taken apart.
type sniffJSON struct {
	resultJSON
	Caveats     []paste.Caveat  `json:"caveats,omitempty"`
	Deciding    trace.Position  `json:"deciding,omitzero"`
	Steps       []*trace.Step   `json:"steps,omitempty"`
	ContentType *inspect.Report `json:"content_type,omitempty"`
}

func (o sniffOutput) write(w io.Writer, c model.Case) error {
	t, err := engine.Trace(c)
	if err != nil {
		return err
	}
	traced := o.trace || o.unfold
	var inspected *inspect.Report
	if traced && t.Headers.Has(model.ContentType) {
		inspected = new(inspect.ContentType(t.Headers))
	}
	if o.json {
		out := sniffJSON{resultJSON: newResultJSON(t.Result), Caveats: o.caveats, ContentType: inspected}
		out.Encoding, out.SavedAs = t.Encoding.Name, t.SavedAs
		if traced {
			out.Deciding, out.Steps = t.Deciding, t.Steps
		}
		return jsonEncoder(w).Encode(out)
	}
	outcome := paletteFor(w).paint(t.Result.Level(), string(t.Result.Outcome))
	text := fmt.Sprintf("%s\n%s: %s.\n%s\n", typeText(t.Result.Type), outcome, t.Result.Headline(), t.Result.Cause)
	if names := verdict.SavedAs(c); names != "" {
		text += names + "\n"
	}
	for _, caveat := range o.caveats {
		text += "Caveat: " + caveat.Text + "\n"
	}
	if traced {
		text += "\n" + t.Text(o.unfold)
	}
	if inspected != nil {
		text += "\n" + inspected.Text()
	}
	_, err = io.WriteString(w, text)
	return err
}

func typeText(essence string) string { return cmp.Or(phrase.Visible(essence), "(no type)") }
