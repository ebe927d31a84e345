// Package gather turns the arguments of the command into responses: addresses, folders, and files of any form.
package gather

import (
	"io"
	"net/url"
	"os"
	"slices"

	"github.com/mimescope/mimescope/engine/model"
	"github.com/mimescope/mimescope/engine/paste"
	"github.com/mimescope/mimescope/internal/caseoption"
	"github.com/mimescope/mimescope/internal/download"
	"github.com/mimescope/mimescope/internal/lists"
	"github.com/mimescope/mimescope/internal/staticsite"
	"github.com/mimescope/mimescope/internal/survey"
	"github.com/mimescope/mimescope/internal/uploadpath"
)

// Reader holds how the arguments are read.
type Reader struct {
	// Given is what the flags say of every response, and IsGiven whether the user has set a flag.
	Given   model.Case
	IsGiven func(flag string) bool
	// NoHeaders says that a bare body is known to be sent with no headers.
	NoHeaders bool
	// InputIsFile says that standard input is a file, and not what another program writes.
	InputIsFile bool
	// Form is that of the files, Types the table for the folders, and Client fetches the addresses.
	Form   paste.Form
	Types  staticsite.Types
	Client download.Client
	// Open opens a file, or standard input for "-". Tell takes a remark on how that was read.
	Open func(name string) (io.ReadCloser, error)
	Tell func(remark string)
	// Each calls work for each number below count, with so many calls under way at a time.
	Each func(verb string, atOnce, count int, work func(i int))

	// Remarks are the sentences on how the input was read that belong in the result.
	Remarks    []string
	underNginx []*twins
}

// All gives every response of the arguments. A bad argument is one more response, with an Err.
func (in *Reader) All(args []string) (all []*survey.Response) {
	fetched := in.fetchAll(lists.Filter(args, download.IsAddress))
	for _, arg := range args {
		if download.IsAddress(arg) {
			all, fetched = append(all, fetched[0]...), fetched[1:]
		} else if info, err := os.Stat(arg); err == nil && info.IsDir() {
			all = append(all, in.fromFolder(arg)...)
		} else {
			all = append(all, in.fromFile(arg)...)
		}
	}
	return all
}

const notTold = "We were not told what is sent with this body. Review its address, or give its headers with --type, -H or --no-headers."

// toldHeaders reports whether the flags say which headers go with a bare body. Only HTTP has any.
func (in *Reader) toldHeaders() bool {
	return len(in.Given.Headers) > 0 || in.toldType() || in.Given.WithDefaults().Source != model.SourceHTTP
}

// toldType reports whether the flags say which Content-Type is sent, or that none is.
func (in *Reader) toldType() bool {
	return in.Given.Headers.Has(model.ContentType) || in.NoHeaders || in.Given.ServerPicks
}

// saysUser reports whether the flags say or suggest that a user wrote the bodies.
func (in *Reader) saysUser() bool {
	return in.Given.Untrusted || !in.Given.Trusted && uploadpath.Root(in.Given.Path) != ""
}

// response is an entry with the flags' headers if it has none, and each option that a flag sets.
func (in *Reader) response(entry paste.Entry) *survey.Response {
	c, given := entry.Case, in.Given
	if !entry.HasHeaders {
		if c.Headers = given.Headers; !in.toldHeaders() && entry.Err == nil {
			c.HeadersPartial = true
			entry.Caveats = append(entry.Caveats, paste.Caveat{Kind: paste.CaveatHeadersPartial, Text: notTold})
		}
	}
	if given.Trusted || given.Untrusted {
		c.Trusted, c.Untrusted = given.Trusted, given.Untrusted
	}
	if address, err := url.Parse(entry.Address); err == nil && address.Scheme != "" && address.Host != "" {
		c.Origin = address.Scheme + "://" + address.Host
	}
	override(in.IsGiven("profile"), &c.Profile, given.Profile)
	override(in.IsGiven("context"), &c.Context, given.Context)
	override(in.IsGiven("source"), &c.Source, given.Source)
	override(in.IsGiven("path"), &c.Path, given.Path)
	override(in.IsGiven("status"), &c.Status, given.Status)
	for _, s := range caseoption.Switches() {
		override(in.IsGiven(s.Flag()), s.In(&c), s.On(given))
	}
	override(given.IE != nil, &c.IE, given.IE)
	if in.IsGiven("context") {
		entry.Caveats = slices.DeleteFunc(entry.Caveats, func(c paste.Caveat) bool { return c.Kind == paste.CaveatContextGuessed })
	}
	entry.Case, _ = c.Scrubbed()
	return &survey.Response{Entry: entry, Private: entry.HasHeaders}
}

func override[T any](isSet bool, field *T, value T) {
	if isSet {
		*field = value
	}
}
