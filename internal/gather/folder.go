package gather

import (
	"cmp"
	"errors"
	"maps"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/mimescope/mimescope/engine/model"
	"github.com/mimescope/mimescope/engine/paste"
	"github.com/mimescope/mimescope/internal/filetype"
	"github.com/mimescope/mimescope/internal/phrase"
	"github.com/mimescope/mimescope/internal/staticsite"
	"github.com/mimescope/mimescope/internal/survey"
	"github.com/mimescope/mimescope/internal/uploadpath"
)

// fromFolder gives each file of a folder as a static server would send it.
func (in *Reader) fromFolder(folder string) (all []*survey.Response) {
	listing := staticsite.List(folder)
	files := listing.Files
	in.remarkOn(listing.Outside, "Not read, as they link to something outside the folder")
	in.remarkOn(listing.Nested, "Not followed, as they link to a folder from behind another link")
	// A build that failed must not pass a check.
	if len(files) == 0 {
		return []*survey.Response{{Entry: paste.Entry{Name: folder, Err: errors.New("the folder holds no file")}, File: folder}}
	}
	lacking, nginx := map[string]int{}, staticsite.NginxTypes()
	typedByFlag := in.toldType()
	// A folder that is itself named for uploads keeps its name in the paths, which then tell who wrote its files.
	root := strings.TrimSuffix(uploadpath.Root("/"+filepath.Base(folder)+"/file"), "/")
	for _, file := range files {
		inner := (&url.URL{Path: file.Path}).EscapedPath()
		c := model.Case{Path: root + inner, Headers: in.Given.Headers}
		contentType, known := in.Types.For(file.Path)
		if !typedByFlag && contentType != "" {
			c.Headers = slices.Concat(model.Headers{{Name: model.ContentType, Value: contentType}}, c.Headers)
		}
		if !typedByFlag && !known && file.Err == nil {
			lacking[filetype.ExtensionOf(file.Path)]++
		}
		r := in.response(paste.Entry{Name: file.Name, Case: c, HasHeaders: true, Err: WithoutPath(file.Err)})
		r.File, r.Paths = file.Target, []string{inner}
		r.Load = func(c model.Case) (model.Case, error) { return withBodyOf(file.Name, c) }
		all = append(all, r)
		if stock, _ := nginx.For(file.Path); !typedByFlag && in.Types.File == "" && stock != contentType {
			in.addTwin(r, stock, strings.HasPrefix(contentType, stock+";"))
		}
	}
	in.Remarks = append(in.Remarks, folder+": "+in.describeTable(typedByFlag)+in.describeLacking(lacking))
	return all
}

// remarkOn names the first few of some files, if there are any.
func (in *Reader) remarkOn(names []string, sentence string) {
	const few = 5
	if len(names) > few+1 {
		names = append(names[:few:few], "and "+phrase.Thousands(len(names)-few)+" more")
	}
	if len(names) > 0 {
		in.Remarks = append(in.Remarks, sentence+": "+strings.Join(names, ", ")+".")
	}
}

func (in *Reader) describeTable(typedByFlag bool) string {
	switch {
	case in.NoHeaders && !in.Given.Headers.Has(model.ContentType):
		return "Every file is sent with no Content-Type, as --no-headers says."
	case typedByFlag:
		return "The flags give every file its Content-Type."
	case in.Types.File != "":
		return "Types come from the table in " + in.Types.File + "."
	}
	return "Types come from the built-in table, with charset=utf-8 for text; give your server's with --mime-types."
}

// describeLacking lists the extensions that the table lacks, the commonest first.
func (in *Reader) describeLacking(counts map[string]int) string {
	if len(counts) == 0 {
		return ""
	}
	extensions := slices.SortedFunc(maps.Keys(counts), func(a, b string) int { return cmp.Or(counts[b]-counts[a], strings.Compare(a, b)) })
	const most = 12
	var listed []string
	for _, extension := range extensions[:min(len(extensions), most)] {
		listed = append(listed, cmp.Or(extension, "no extension")+" ("+phrase.Count(counts[extension], "file")+")")
	}
	if len(extensions) > most {
		listed = append(listed, "and "+phrase.Count(len(extensions)-most, "other extension"))
	}
	return " The table lacks these, so they are sent with " + cmp.Or(in.Types.Fallback, "no Content-Type") + ": " + strings.Join(listed, ", ") + "."
}

// withBodyOf reads the start of a file into a case.
func withBodyOf(name string, c model.Case) (model.Case, error) {
	file, err := os.Open(name)
	if err != nil {
		return c, WithoutPath(err)
	}
	defer func() { _ = file.Close() }()
	read, err := Body(file)
	c.Body, c.Size = read.Body, read.Size
	return c, WithoutPath(err)
}

// WithoutPath leaves out of an error the file's name, which its message is about to give.
func WithoutPath(err error) error {
	if failed, ok := errors.AsType[*os.PathError](err); ok {
		return failed.Err
	}
	return err
}
