package main

import (
	"fmt"
	"io"
	"os"

	"github.com/spf13/cobra"

	"github.com/mimescope/mimescope/internal/gather"
	"github.com/mimescope/mimescope/internal/staticsite"
	"github.com/mimescope/mimescope/internal/textfile"
)

// openInput opens the file that args names, or standard input if they name none or "-".
func openInput(cmd *cobra.Command, args []string) (io.ReadCloser, error) {
	if len(args) == 0 || args[0] == "-" {
		if isTerminal(os.Stdin) {
			cmd.PrintErrln("Reading standard input; end it with Ctrl-D, or on Windows Ctrl-Z.")
		}
		return io.NopCloser(cmd.InOrStdin()), nil
	}
	file, err := os.Open(args[0])
	if err != nil {
		return nil, fmt.Errorf("cannot read %s: %w", args[0], gather.WithoutPath(err))
	}
	return file, nil
}

// readInput gives what read makes of that input.
func readInput[T any](cmd *cobra.Command, args []string, read func(io.Reader) (T, error)) (made T, err error) {
	input, err := openInput(cmd, args)
	if err != nil {
		return made, err
	}
	defer func() { _ = input.Close() }()
	return read(input)
}

// readTypes reads the table that --mime-types names.
func readTypes(file string) (types staticsite.Types, err error) {
	text, err := readTextFile(file)
	if err == nil {
		types, err = staticsite.ParseTypes(text)
	}
	if types.File = file; err != nil {
		err = fmt.Errorf("--mime-types %s: %w", file, err)
	}
	return types, err
}

// readTextFile reads a small file of settings, however its editor saved it.
func readTextFile(name string) (string, error) {
	data, err := os.ReadFile(name)
	return textfile.Decode(data), gather.WithoutPath(err)
}
