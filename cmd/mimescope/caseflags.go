package main

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/mimescope/mimescope/engine"
	"github.com/mimescope/mimescope/engine/model"
	"github.com/mimescope/mimescope/internal/ascii"
	"github.com/mimescope/mimescope/internal/caseoption"
	"github.com/mimescope/mimescope/internal/lists"
)

// caseFlags is the flags that describe everything about a response but its body.
type caseFlags struct {
	options     model.Case
	contentType []string
	noSniff     bool
	headers     []string
	ie          string
}

func (f *caseFlags) register(cmd *cobra.Command) {
	flags, c := cmd.Flags(), &f.options
	flags.StringArrayVar(&f.contentType, "type", nil, "the Content-Type `value`; --type '' sends an empty one")
	flags.BoolVar(&f.noSniff, "nosniff", false, "send X-Content-Type-Options: nosniff")
	flags.StringArrayVarP(&f.headers, "header", "H", nil, "a further header `line`, as 'Name: value'; may be repeated")
	profileFlag(cmd, &c.Profile)
	choiceFlag(cmd, "context", &c.Context, model.Contexts(), "what the response is loaded as")
	choiceFlag(cmd, "source", &c.Source, model.Sources(), "how it was fetched")
	flags.StringVar(&c.Path, "path", "/", "the `path` of its URL")
	flags.IntVar(&c.Status, "status", 200, "the HTTP status `code`")
	for _, s := range caseoption.Switches() {
		flags.BoolVar(s.In(c), s.Flag(), false, ascii.Lower(s.Statement[:1])+s.Statement[1:])
		rareFlags.add(cmd, s.Flag())
	}
	flags.StringVar(&f.ie, "ie", "", "Internet Explorer's registry and options, as `JSON` such as '{\"before_sp2\": true}'")
	rareFlags.add(cmd, "source", "ie", "profile")
	responseFlags.add(cmd, "type", "nosniff", "header", "context", "path", "status", "trusted", "untrusted", "top-level", "cross-origin")
}

// toCase makes the case that the flags describe, with no body.
func (f *caseFlags) toCase() (model.Case, error) {
	c := f.options
	for _, value := range f.contentType {
		c.Headers = append(c.Headers, model.Header{Name: model.ContentType, Value: value})
	}
	if f.noSniff {
		c.Headers = append(c.Headers, model.Header{Name: model.ContentTypeOptions, Value: "nosniff"})
	}
	further, err := parseHeaders(f.headers)
	if err != nil {
		return c, err
	}
	c.Headers = append(c.Headers, further...)
	if f.ie != "" {
		if c.IE, err = model.ParseIESettings(f.ie); err != nil {
			return c, fmt.Errorf("--ie: %w", err)
		}
	}
	return c, c.Validate()
}

// parseHeaders reads the values of -H.
func parseHeaders(lines []string) (headers model.Headers, err error) {
	for _, line := range lines {
		header, err := model.ParseHeader(strings.TrimRight(line, "\r\n"))
		if err != nil {
			return nil, fmt.Errorf("-H: %w", err)
		}
		headers = append(headers, header)
	}
	return headers, nil
}

func profileFlag(cmd *cobra.Command, profile *model.ProfileID) {
	ids := lists.Map(engine.Profiles(), func(info model.ProfileInfo) model.ProfileID { return info.ID })
	choiceFlag(cmd, "profile", profile, ids, "whose rules to follow; whatwg is today's standard, and chromium is Chrome and Edge")
}

// choiceFlag adds a flag that takes one of the choices, of which the first is the default.
func choiceFlag[T ~string](cmd *cobra.Command, name string, value *T, choices []T, usage string) {
	*value = choices[0]
	flag := choice[T]{value, lists.Strings(choices)}
	cmd.Flags().Var(flag, name, usage+": "+strings.Join(flag.names, ", "))
	cobra.CheckErr(cmd.RegisterFlagCompletionFunc(name, cobra.FixedCompletions(flag.names, cobra.ShellCompDirectiveNoFileComp)))
}

// choice is a pflag.Value that takes only certain names.
type choice[T ~string] struct {
	value *T
	names []string
}

func (c choice[T]) String() string { return string(*c.value) }

func (c choice[T]) Type() string { return "name" }

func (c choice[T]) Set(name string) error {
	for _, known := range c.names {
		if strings.EqualFold(name, known) {
			*c.value = T(known)
			return nil
		}
	}
	return fmt.Errorf("use one of %s", strings.Join(c.names, ", "))
}
