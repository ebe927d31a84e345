package main

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/mimescope/mimescope/engine/model"
	"github.com/mimescope/mimescope/engine/recipe"
	"github.com/mimescope/mimescope/internal/lists"
	"github.com/mimescope/mimescope/internal/route"
	"github.com/mimescope/mimescope/internal/staticsite"
)

func routeCommand() *cobra.Command {
	var flags routeFlags
	var format, example string
	var asJSON bool
	var server recipe.Server
	cmd := &cobra.Command{
		Use:   "route",
		Short: "Tell whether anything that a user uploads can run script",
		Long: `Say how an application checks, names and serves an upload. The answer is an example upload that
passes the checks and runs script, with a fix, or the reasons why none can. Nothing is sent anywhere.

Checks:        extension        the name's last extension is of an allowed type
               declared         the declared type parses to an allowed type
               declared-prefix  the declared type starts with image/ or the like
               bytes            the body has the signature of an allowed type
Stored name:   kept, checked (the extension of the type that the check found), none
Served type:   extension, declared (as the uploader wrote it), checked, go (net/http sniffs), none

Flags replace the parts of a preset. The exit code is 1 unless the route is known to be safe.`,
		Example: `  mimescope route --preset multer --example .
  mimescope route --check bytes --served-type declared --nosniff
  mimescope route --allow png,svg --check extension --mime-types /etc/nginx/mime.types`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			r, err := flags.toRoute(cmd)
			if err != nil {
				return err
			}
			answer, err := route.Ask(r)
			if err != nil {
				return err
			}
			if !cmd.Flags().Changed("server") {
				server = cmp.Or(flags.chosenPreset().Server, server)
			}
			out := bufio.NewWriter(cmd.OutOrStdout())
			if asJSON || format == "json" {
				err = jsonEncoder(out).Encode(answer)
			} else {
				routeText{indented{out}, paletteFor(cmd.OutOrStdout()), server}.write(answer, example == "")
			}
			if err = cmp.Or(err, out.Flush(), saveExample(cmd, answer, example)); err == nil && !answer.IsSafe() {
				return exitStatus(exitFinding)
			}
			return err
		},
	}
	flags.register(cmd)
	choiceFlag(cmd, "format", &format, []string{"text", "json"}, "what to write")
	cmd.Flags().BoolVar(&asJSON, "json", false, "the same as --format json")
	choiceFlag(cmd, "server", &server, route.Servers(), "whose lines to show for the fix")
	cmd.Flags().StringVar(&example, "example", "", "save the example upload in this `folder`, under its own name")
	return cmd
}

// routeFlags is the flags that describe a route.
type routeFlags struct {
	preset, mimeTypes      string
	allow, checks, headers []string
	given                  route.Route
}

func (f *routeFlags) register(cmd *cobra.Command) {
	flags := cmd.Flags()
	presets := lists.Map(route.Presets(), func(p route.Preset) string { return p.ID })
	choiceFlag(cmd, "preset", &f.preset, append([]string{"none"}, presets...), "a common route to start from")
	flags.StringArrayVar(&f.allow, "allow", nil, "the `types` or extensions that it is meant to accept (default PNG, JPEG, GIF and WebP)")
	flags.StringArrayVar(&f.checks, "check", nil, "the `checks` that an upload must pass, with commas between them (default none)")
	choiceFlag(cmd, "stored-name", &f.given.StoredName, route.Namings(), "how the file is named")
	choiceFlag(cmd, "served-type", &f.given.ServedType, route.Servings(), "where its Content-Type comes from")
	flags.StringVar(&f.given.Type, "type", "", "send every upload with this Content-Type `value`")
	flags.StringVar(&f.mimeTypes, "mime-types", "", "type extensions by this `file`, the mime.types of nginx or Apache (default Express's table)")
	flags.BoolVar(&f.given.NoSniff, "nosniff", false, "send X-Content-Type-Options: nosniff")
	flags.StringArrayVarP(&f.headers, "header", "H", nil, "a further header `line`, as 'Name: value'; may be repeated")
}

func (f *routeFlags) chosenPreset() route.Preset {
	return lists.First(route.Presets(), func(p route.Preset) bool { return p.ID == f.preset })
}

func (f *routeFlags) toRoute(cmd *cobra.Command) (route.Route, error) {
	r, changed := f.chosenPreset().Route, cmd.Flags().Changed
	if changed("allow") {
		r.Allow = route.SplitList(strings.Join(f.allow, ","))
	}
	if changed("check") {
		r.Checks = lists.Map(route.SplitList(strings.ToLower(strings.Join(f.checks, ","))), func(name string) route.Check { return route.Check(name) })
		r.Checks = slices.DeleteFunc(r.Checks, func(c route.Check) bool { return c == "none" })
	}
	if changed("stored-name") {
		r.StoredName = f.given.StoredName
	}
	if changed("served-type") {
		r.ServedType = f.given.ServedType
	}
	r.NoSniff = f.given.NoSniff
	headers, err := parseHeaders(f.headers)
	if err != nil {
		return r, err
	}
	if changed("type") {
		headers = append(headers, model.Header{Name: model.ContentType, Value: f.given.Type})
	}
	fixed := lists.Filter(headers, func(h model.Header) bool { return h.Is(model.ContentType) })
	r.Headers = append(r.Headers, headers.Without(model.ContentType)...)
	switch isFixed := r.ServedType == route.ServeFixed; {
	case len(fixed) > 1, len(fixed) == 1 && changed("served-type") && !isFixed:
		return r, errors.New("the Content-Type is given twice: use one of --served-type, --type and -H for it")
	case len(fixed) == 1:
		r.ServedType, r.Type = route.ServeFixed, fixed[0].Value
	case isFixed:
		return r, errors.New("--served-type fixed needs the type: give it with --type")
	}
	if f.mimeTypes != "" {
		var types staticsite.Types
		types, err = readTypes(f.mimeTypes)
		r.Table = new(route.Table(types.Table))
	}
	return r, err
}

// saveExample never replaces a file, nor leaves the folder, as the extension may come from a server's table.
func saveExample(cmd *cobra.Command, answer route.Answer, folder string) error {
	if folder == "" || answer.Upload == nil {
		return nil
	}
	if len(answer.Upload.Body) == 0 {
		cmd.PrintErrln("No example was saved, as mimescope has no sample of such a file.")
		return nil
	}
	root, err := os.OpenRoot(folder)
	if err != nil {
		return fmt.Errorf("--example: %w", err)
	}
	defer func() { _ = root.Close() }()
	name := answer.Upload.Name
	if there, err := root.ReadFile(name); err == nil && !slices.Equal(there, answer.Upload.Body) {
		return fmt.Errorf("--example: %s already holds another %s: move it, or name another folder", folder, name)
	}
	if err := root.WriteFile(name, answer.Upload.Body, 0o644); err != nil {
		return fmt.Errorf("--example: %w", err)
	}
	cmd.PrintErrf("Saved %s.\n", filepath.Join(folder, name))
	return nil
}
