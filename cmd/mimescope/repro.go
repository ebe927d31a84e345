package main

import (
	"fmt"
	"os"
	"os/signal"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/mimescope/mimescope/engine/casefile"
	"github.com/mimescope/mimescope/web/repro"
)

func reproCommand() *cobra.Command {
	var number int
	cmd := &cobra.Command{
		Use:   "repro FILE|URL",
		Short: "Serve a case on loopback, and see what your own browser does with it",
		Long: `Serve the headers and body of a case exactly, on a fresh loopback port, and print the
address of a page that loads the case when you click and shows the prediction beside what your
browser did. Anything that had to be mended is listed. Stop it with Ctrl-C.

` + oneCaseHelp,
		Example: `  mimescope repro case.json
  mimescope review response.txt --format json --with-body | mimescope repro -`,
		Args: cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			given, err := readOneCase(cmd, args, number)
			if err != nil {
				return err
			}
			return reproduce(cmd, given.Record)
		},
	}
	cmd.Flags().IntVar(&number, "case", 0, "which case to serve, counted from 1, when FILE holds several")
	return cmd
}

func reproduce(cmd *cobra.Command, record casefile.Record) error {
	ctx, stop := signal.NotifyContext(cmd.Context(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	server, err := repro.Listen()
	if err != nil {
		return err
	}
	defer server.Close()
	page, err := server.Show(record.Name, record.Case)
	if err != nil {
		return err
	}
	for _, mend := range page.Load.Mends {
		cmd.PrintErrln(mend)
	}
	if warning := page.Warning(); warning != "" {
		cmd.PrintErrf("Warning: %s.\n", warning)
	}
	cmd.PrintErrf("The response itself is at %+q.\nOpen this page in your browser, and stop with Ctrl-C:\n", page.Load.URL)
	fmt.Fprintln(cmd.OutOrStdout(), page.URL)
	<-ctx.Done()
	return nil
}
