package main

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net/http"
	"os"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/mimescope/mimescope/engine/model"
	"github.com/mimescope/mimescope/engine/paste"
	"github.com/mimescope/mimescope/internal/download"
	"github.com/mimescope/mimescope/internal/gather"
	"github.com/mimescope/mimescope/internal/markdown"
	"github.com/mimescope/mimescope/internal/pathglob"
	"github.com/mimescope/mimescope/internal/staticsite"
	"github.com/mimescope/mimescope/internal/survey"
)

// reviewFlags is the flags that say how review reads its arguments, and which findings count.
type reviewFlags struct {
	caseFlags
	as, mimeTypes, ignoreFile                   string
	requestHeaders, untrusted, trusted, ignored []string
	noHeaders                                   bool
	timeout                                     time.Duration
}

func (f *reviewFlags) register(cmd *cobra.Command) {
	f.caseFlags.register(cmd)
	flags := cmd.Flags()
	flags.StringVar(&f.as, "as", "auto", "read each FILE in this `FORM`: "+gather.FormNames(paste.Forms(), ", "))
	flags.StringVar(&f.mimeTypes, "mime-types", "", "type the files of a DIR by this `file`, the mime.types of nginx or Apache")
	flags.StringArrayVar(&f.requestHeaders, "request-header", nil, "send this header `line` to a URL's own origin, as 'Cookie: id=1'; may be repeated")
	flags.DurationVar(&f.timeout, "timeout", 10*time.Second, "the `time` for each URL, with its redirects and its body")
	flags.StringArrayVar(&f.untrusted, "untrusted-path", nil, "users supply the bodies whose path matches this `glob`, as '/uploads/**'; may be repeated")
	flags.StringArrayVar(&f.trusted, "trusted-path", nil, "the site wrote the bodies whose path matches this `glob`; may be repeated")
	flags.BoolVar(&f.noHeaders, "no-headers", false, "a bare body is sent with no Content-Type, and no other header that matters")
	flags.StringArrayVar(&f.ignored, "ignore", nil, "accept the findings of a kind, on every path or on some, as `KIND[:GLOB]`; may be repeated")
	flags.StringVar(&f.ignoreFile, "ignore-file", ".mimescope-ignore", "a `file` of accepted findings, with a kind and a glob on each line; '' reads none")
	responseFlags.add(cmd, "no-headers", "untrusted-path", "trusted-path", "mime-types")
}

func (f *reviewFlags) reader(cmd *cobra.Command, args []string) (*gather.Reader, error) {
	in := &gather.Reader{
		IsGiven: cmd.Flags().Changed, NoHeaders: f.noHeaders, Each: eachWithProgress,
		Open: func(name string) (io.ReadCloser, error) { return openInput(cmd, []string{name}) },
		Tell: func(remark string) { cmd.PrintErrln(markdown.Printable(remark)) },
	}
	if info, err := os.Stdin.Stat(); err == nil {
		in.InputIsFile = info.Mode().IsRegular()
	}
	var errs [4]error
	in.Form, errs[0] = paste.ParseForm(f.as)
	in.Given, errs[1] = f.toCase()
	if f.mimeTypes == "" {
		in.Types = staticsite.BuiltInTypes()
	} else {
		in.Types, errs[2] = readTypes(f.mimeTypes)
	}
	in.Client, errs[3] = f.client(args)
	return in, errors.Join(errs[:]...)
}

// client checks the flags against the addresses. No message repeats a header, which may hold a password.
func (f *reviewFlags) client(addresses []string) (download.Client, error) {
	c := download.Client{Headers: http.Header{}, Timeout: f.timeout}
	if f.timeout <= 0 {
		return c, errors.New("--timeout must be more than zero, as in 30s")
	}
	for i, line := range f.requestHeaders {
		header, err := model.ParseHeader(strings.TrimRight(line, "\r\n"))
		if err != nil || strings.ContainsAny(header.Name, " \t") || strings.ContainsAny(header.Name+header.Value, "\r\n\x00") {
			return c, fmt.Errorf("--request-header number %d is not one line of the form 'Name: value'", i+1)
		}
		c.Headers.Add(header.Name, header.Value)
	}
	origins := map[string]bool{}
	for _, address := range addresses {
		origins[download.Origin(address)] = true
	}
	if delete(origins, ""); len(origins) > 1 && len(c.Headers) > 0 {
		return c, fmt.Errorf("--request-header is for one origin, and the URLs have %d: review each origin in a run of its own", len(origins))
	}
	return c, nil
}

func (f *reviewFlags) scope(cmd *cobra.Command) (scope survey.Scope, err error) {
	if scope.Untrusted, err = parseGlobs("--untrusted-path", f.untrusted); err != nil {
		return scope, err
	}
	if scope.Trusted, err = parseGlobs("--trusted-path", f.trusted); err != nil {
		return scope, err
	}
	for _, rule := range f.ignored {
		if err := scope.Ignore(rule, "--ignore "+rule); err != nil {
			return scope, err
		}
	}
	text, err := readTextFile(f.ignoreFile)
	if err != nil && f.ignoreFile != "" && (cmd.Flags().Changed("ignore-file") || !errors.Is(err, fs.ErrNotExist)) {
		return scope, fmt.Errorf("cannot read %s: %w", f.ignoreFile, err)
	}
	err = scope.ReadIgnoreFile(text, f.ignoreFile)
	return scope, err
}

func parseGlobs(flag string, patterns []string) (globs []pathglob.Glob, err error) {
	for _, pattern := range patterns {
		glob, err := pathglob.Parse(pattern)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", flag, err)
		}
		globs = append(globs, glob)
	}
	return globs, nil
}
