package main

import (
	"bufio"
	"fmt"
	"io"
	"os"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/mimescope/mimescope/app/view"
	"github.com/mimescope/mimescope/engine/model"
	"github.com/mimescope/mimescope/engine/trace"
	"github.com/mimescope/mimescope/internal/ascii"
	"github.com/mimescope/mimescope/internal/gather"
	"github.com/mimescope/mimescope/internal/link"
	"github.com/mimescope/mimescope/internal/phrase"
	"github.com/mimescope/mimescope/internal/verdict"
)

// figureOptions is the flags of the figure command.
type figureOptions struct {
	caseFlags
	format, step, site, versus string
	number                     int
	body                       bool
}

func figureCommand() *cobra.Command {
	var o figureOptions
	cmd := &cobra.Command{
		Use:   "figure FILE",
		Short: "Write a trace as a static figure, in HTML or Markdown",
		Long: `Write the verdict, the bytes and the steps of one case as a figure to paste into a page. The HTML
needs no script and no other file, and takes its colours from the page around it.

A FILE that starts with { or [ is a case as JSON, or a file of cases from the playground. Any other
is a body, and the flags give its headers as for sniff. - is standard input.`,
		Example: `  mimescope figure case.json > figure.html
  mimescope figure upload.png --type text/plain --vs webkit --format markdown`,
		Args: cobra.ExactArgs(1),
		RunE: o.write,
	}
	o.register(cmd)
	choiceFlag(cmd, "format", &o.format, []string{"html", "markdown"}, "what to write")
	cmd.Flags().StringVar(&o.step, "step", "", "the `number` of the step to explain, in place of the deciding one")
	cmd.Flags().StringVar(&o.site, "site", "", "the `address` of a playground, for a link that opens the case there")
	cmd.Flags().StringVar(&o.versus, "vs", "", "the `name` of a second profile, whose verdict is shown too")
	cmd.Flags().IntVar(&o.number, "case", 0, "which case to draw, counted from 1, when FILE holds several")
	cmd.Flags().BoolVar(&o.body, "body", false, "take FILE as a body even if it starts like JSON")
	return cmd
}

func (o *figureOptions) write(cmd *cobra.Command, args []string) (err error) {
	var l link.Link
	if o.step != "" {
		if l.Step, err = trace.ParsePosition(o.step); err != nil {
			return fmt.Errorf("--step: %w", err)
		}
	}
	l.Versus = model.ProfileID(ascii.Lower(o.versus))
	if l.Case, err = readInput(cmd, args, func(input io.Reader) (model.Case, error) { return o.readCase(cmd, input, args[0]) }); err != nil {
		return err
	}
	f, err := verdict.NewFigure(l, o.site)
	if err != nil {
		return err
	}
	if o.step != "" && f.At != l.Step {
		return fmt.Errorf("--step: there is no step %s; this trace has %s", l.Step, phrase.Count(len(f.Trace.Steps), "step"))
	}
	text := f.Markdown()
	if o.format == "html" {
		text = view.FigureHTML(f)
	}
	_, err = io.WriteString(cmd.OutOrStdout(), text)
	return err
}

func (o *figureOptions) readCase(cmd *cobra.Command, input io.Reader, name string) (model.Case, error) {
	c, err := o.toCase()
	if err != nil {
		return c, err
	}
	content, isJSON := startsLikeJSON(input)
	if isJSON && !o.body {
		return o.caseFromFile(cmd, content, name)
	}
	body, err := gather.Body(content)
	c.Body, c.Size = body.Body, body.Size
	voiceDoubts(cmd, c)
	return c, err
}

// startsLikeJSON looks past whitespace and byte order marks, and returns the input from its start.
func startsLikeJSON(input io.Reader) (io.Reader, bool) {
	buffered := bufio.NewReader(input)
	start, _ := buffered.Peek(buffered.Size()) // a failure comes again with the next read
	at := ascii.Skip(start, 0, " \t\r\n\x00\xEF\xBB\xBF\xFE\xFF")
	isJSON := at < len(start) && (start[at] == '{' || start[at] == '[')
	// Only the file itself can tell its true size.
	if file, ok := input.(*os.File); ok {
		if _, err := file.Seek(0, io.SeekStart); err == nil {
			return file, isJSON
		}
	}
	return buffered, isJSON
}

// caseFromFile lets --profile choose other rules, and refuses the flags that only a body takes.
func (o *figureOptions) caseFromFile(cmd *cobra.Command, input io.Reader, name string) (model.Case, error) {
	var misplaced error
	cmd.Flags().Visit(func(flag *pflag.Flag) {
		switch flag.Name {
		case "format", "step", "site", "case", "body", "profile", "vs":
		default:
			misplaced = fmt.Errorf("--%s describes a body, but %s starts like a case in JSON: add --body if it is a body", flag.Name, name)
		}
	})
	if misplaced != nil {
		return model.Case{}, misplaced
	}
	data, err := readCaseFile(input, name)
	if err != nil {
		return model.Case{}, err
	}
	record, err := oneRecord(cmd, data, name, o.number)
	if err != nil {
		err = fmt.Errorf("%w\nIf the file is a response's body and not a case, add --body", err)
	} else if len(record.Case.Headers) == 0 && record.Case.TrueSize() == 0 {
		cmd.PrintErrf("%s was read as a case with no headers and no body. If it is a response's body, add --body.\n", name)
	}
	if cmd.Flags().Changed("profile") {
		record.Case.Profile = o.options.Profile
	}
	return record.Case, err
}
