package state

import (
	"errors"

	"github.com/mimescope/mimescope/app/library"
	"github.com/mimescope/mimescope/engine/casefile"
	"github.com/mimescope/mimescope/internal/phrase"
	"github.com/mimescope/mimescope/internal/textfile"
)

// Records reads the file as a case file, and tells how many of its bytes it has read.
func (f File) Records(progress func(done, total int)) ([]casefile.Record, error) {
	if f.Size > casefile.MaxSize {
		return nil, errors.New("the file is " + phrase.Count(f.Size, "byte") + " long, and the limit is 256 MiB")
	}
	data := make([]byte, f.Size)
	if _, err := f.Content.ReadAt(data, 0); err != nil {
		return nil, err
	}
	data = []byte(textfile.Decode(data))
	return casefile.ReadWithProgress(data, func(read int) { progress(read, len(data)) })
}

// Import is a file whose cases are ready to be saved.
type Import struct {
	File string
	Plan *library.Plan
}

// News says what the import has done.
func (i Import) News(choice library.Choice) string {
	var parts phrase.Parts
	count := func(n int, what string) { parts.AddIf(n > 0, phrase.Count(n, "case")+" "+what) }
	fates := map[library.Choice]string{
		library.KeepBoth: "added beside yours", library.TakeFiles: "replaced", library.KeepMine: "skipped in favour of yours",
	}
	count(len(i.Plan.New), "added")
	count(len(i.Plan.Conflicts), fates[choice])
	count(i.Plan.Identical, "here already")
	if parts == nil {
		return i.File + " holds no cases."
	}
	news := "Imported " + i.File + ": " + phrase.List(parts, "and") + "."
	if i.Plan.Scrubbed > 0 {
		news += " Cookies and possible credentials were left out of " + phrase.Count(i.Plan.Scrubbed, "case") + "."
	}
	return news
}
