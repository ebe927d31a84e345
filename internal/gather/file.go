package gather

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/mimescope/mimescope/engine/paste"
	"github.com/mimescope/mimescope/engine/review"
	"github.com/mimescope/mimescope/internal/filetype"
	"github.com/mimescope/mimescope/internal/paste/entry"
	"github.com/mimescope/mimescope/internal/paste/scan"
	"github.com/mimescope/mimescope/internal/phrase"
	"github.com/mimescope/mimescope/internal/survey"
	"github.com/mimescope/mimescope/internal/uploadpath"
)

// fromFile gives the responses in one file, each with its name for the output.
func (in *Reader) fromFile(file string) (all []*survey.Response) {
	source := file
	if file == "-" {
		source = "standard input"
	}
	reading, err := in.read(file, source)
	entries, form := reading.Entries, reading.Form
	if err != nil {
		entries = []paste.Entry{{Err: err}}
		if fault, ok := errors.AsType[*paste.Error](err); ok && fault.Doubt != nil {
			entries[0].Caveats = []paste.Caveat{{Kind: paste.CaveatDoubt, Text: fault.Doubt.Text}}
		}
	}
	for i, entry := range entries {
		r := in.response(entry)
		if r.Name = cmp.Or(entry.Name, source); len(entries) > 1 {
			r.Name = strings.TrimSuffix(fmt.Sprintf("%s, entry %d: %s", source, i+1, entry.Name), ": ")
		}
		if all = append(all, r); file != "-" {
			r.File = file
		}
		doubtHeaders(r, in.whyDoubted(file, form, entry))
		r.Private = r.Private && form != paste.Cases || len(scan.CredentialsIn(r.Case.Body)) > 0
	}
	followRedirects(all)
	// A recording that failed must not pass a check.
	if form == paste.HAR && !slices.ContainsFunc(all, func(r *survey.Response) bool { return r.Standing() != survey.SetAside }) {
		all = append(all, &survey.Response{Entry: paste.Entry{Name: source, Err: errors.New("the HAR holds no response that can be judged")}})
	}
	return all
}

// whyDoubted says why the headers that a file's entry is judged under may not be those that are sent, or is "".
func (in *Reader) whyDoubted(file string, form paste.Form, entry paste.Entry) string {
	switch {
	case entry.HasHeaders && in.saysUser() && in.Form == paste.Auto && (file != "-" || in.InputIsFile):
		return "The headers come from the file, which an uploader could have written. " +
			"If you saved it yourself, add --as " + string(form) + ". If it is the upload, give its headers with --type."
	case !entry.HasHeaders && len(in.Given.Headers) > 0 && !in.toldType():
		return "We were not told the Content-Type. Give it with --type, or add --no-headers if none is sent."
	}
	return ""
}

// doubtHeaders keeps headers that are in doubt from proving a response safe. The faults that they show still count,
// but for those of a missing Content-Type, which is then not known to be missing.
func doubtHeaders(r *survey.Response, why string) {
	if why == "" || r.Standing() != survey.Judged {
		return
	}
	if judged, _ := review.Of(r.Case); judged.Safe.Answer == review.Yes { // a case that is not valid is reported later
		r.Case.HeadersPartial = true
		r.Caveats = append(r.Caveats, paste.Caveat{Kind: paste.CaveatHeadersPartial, Text: why})
	}
}

func (in *Reader) read(file, source string) (paste.Reading, error) {
	input, err := in.Open(file)
	if err != nil {
		return paste.Reading{}, err
	}
	defer func() { _ = input.Close() }()
	head, err := io.ReadAll(io.LimitReader(input, paste.HeadSize))
	if err != nil {
		return paste.Reading{}, err
	}
	form, whole := in.formOf(file, head), io.MultiReader(bytes.NewReader(head), input)
	// A command ahead in a pipe that failed must not pass a check. An empty body has to be asked for.
	if len(head) == 0 && in.Form != paste.Text && (form != paste.Text || !in.toldHeaders()) {
		return paste.Reading{}, errors.New("it is empty; to review an empty body, give its headers and --as text")
	}
	if form == paste.Text {
		entries, err := readBareFile(whole, file)
		if doubt := DoubtAboutBody(head); doubt != nil && in.Form == paste.Auto && err == nil {
			entries[0].Caveats = []paste.Caveat{*doubt}
		} else if _, resembles := paste.Identify(head); resembles != paste.Auto && in.Form == paste.Auto {
			in.Tell(source + ": Taken as its own bytes (it can also be read with --as " + string(resembles) + ").")
		}
		return paste.Reading{Form: form, Entries: entries}, err
	}
	reading, remark, err := Paste(input, whole, form)
	if err != nil || len(reading.Entries) == 0 {
		return reading, err
	}
	// These forms are told by words that nothing else has, so there was no doubt.
	if !slices.Contains([]paste.Form{paste.Response, paste.Console, paste.Report, paste.HAR, paste.Cases}, reading.Form) && in.Form == paste.Auto {
		in.Tell(source + ": " + remark)
	}
	if reading.Form == paste.Report {
		in.correct(reading.Entries)
		return reading, nil
	}
	for _, remark := range reading.Remarks {
		// A caveat is part of the result.
		if !slices.ContainsFunc(reading.Entries[0].Caveats, func(c paste.Caveat) bool { return c.Text == remark }) {
			in.Tell(source + ": " + remark)
		}
	}
	if len(in.Given.Headers) > 0 && reading.Entries[0].HasHeaders {
		in.Tell(source + ": It has headers of its own, so those of the flags are not used.")
	}
	return reading, nil
}

// correct lets the flags' headers replace those that were found in a report, and puts the facts into the result.
func (in *Reader) correct(entries []paste.Entry) {
	for i := range entries {
		e := &entries[i]
		taken := slices.DeleteFunc(slices.Clone(e.Remarks), func(remark string) bool {
			return slices.ContainsFunc(e.Caveats, func(c paste.Caveat) bool { return c.Text == remark })
		})
		for _, h := range in.Given.Headers {
			e.Case.Headers, taken = e.Case.Headers.With(h.Name, h.Value), append(taken, "The flags give "+phrase.Code(h.Name+": "+h.Value)+".")
		}
		if len(taken) > 0 {
			text := strings.Join(taken, " ") + " (To correct that, add --as report with --type, --path, --context or --status.)"
			e.Caveats = slices.Insert(e.Caveats, 0, paste.Caveat{Kind: entry.CaveatInferred, Text: text})
		}
	}
}

// formOf is the form in which to read a file, and Text for one that is its own bytes. A file that is given headers
// is that, unless it is plainly something else: an upload may well look like hex or a list of numbers.
func (in *Reader) formOf(file string, head []byte) paste.Form {
	is, resembles := paste.Identify(head)
	switch {
	case in.Form != paste.Auto:
		return in.Form
	case in.isUpload(file) && resembles == paste.Dump && (file == "-" || !in.Given.Untrusted):
		return paste.Dump // as the form is given, its bytes are a body even if they spell a response
	case in.isUpload(file):
		return paste.Text
	case strings.EqualFold(filepath.Ext(file), ".har") && is != paste.Cases:
		return paste.HAR
	case is != paste.Text, resembles == paste.Response, resembles == paste.Dump:
		return paste.Auto
	case in.toldHeaders(), resembles == paste.Auto && paste.DoubtAbout(head) == nil:
		return paste.Text
	}
	return paste.Auto
}

// isUpload reports whether a file must be a body whatever it holds. Otherwise one that starts like a response, a HAR
// or a case would choose the headers under which it is judged.
func (in *Reader) isUpload(file string) bool {
	return in.toldType() || filetype.IsUpload(file, in.toldHeaders(), in.saysUser()) || uploadpath.Root(pathOf(file)) != "" && !in.Given.Trusted
}

// pathOf is the path that a file is taken to have: its name, or all of its relative path if that leads through a
// folder of uploads.
func pathOf(file string) string {
	if whole := "/" + filepath.ToSlash(filepath.Clean(file)); filepath.IsLocal(file) && uploadpath.Root(whole) != "" {
		return whole
	}
	return "/" + filepath.Base(file)
}

// readBareFile makes an entry of a body, whose path is the file's name.
func readBareFile(input io.Reader, file string) ([]paste.Entry, error) {
	c, err := Body(input)
	if err != nil {
		return nil, err
	}
	if info, err := os.Stat(file); file != "-" && err == nil && info.Mode().IsRegular() {
		c.Path = pathOf(file)
		if c.Truncated() {
			c.Size = info.Size()
		}
	}
	return []paste.Entry{{Case: c}}, nil
}
