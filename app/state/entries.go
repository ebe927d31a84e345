package state

import (
	"bufio"
	"cmp"
	"errors"
	"io"
	"strconv"

	"github.com/mimescope/mimescope/engine/model"
	"github.com/mimescope/mimescope/engine/paste"
	"github.com/mimescope/mimescope/internal/filetype"
	"github.com/mimescope/mimescope/internal/paste/har"
	"github.com/mimescope/mimescope/internal/pick"
)

// File is a file that the user dropped, picked or pasted.
type File struct {
	Name string
	// Type is what the system takes the file for, usually by its name.
	Type string
	Size int64
	// Content waits for the browser, so it must not be read on the UI goroutine. After a reload it may be nil.
	Content io.ReaderAt
	// Resembles is the form that the file would be read in if it were pasted, or paste.Auto.
	Resembles paste.Form
}

// Start reads as much of the file as a case holds.
func (f File) Start() ([]byte, error) {
	start := make([]byte, min(f.Size, model.MaxBody))
	n, err := f.Content.ReadAt(start, 0)
	if errors.Is(err, io.EOF) {
		err = nil
	}
	return start[:n], err
}

// Reader reads the whole file, a piece at a time.
func (f File) Reader() io.Reader {
	return bufio.NewReaderSize(io.NewSectionReader(f.Content, 0, f.Size), 1<<20)
}

// isUpload reports whether what the user has set, and the file's name, say that it is a body whatever it holds. An
// upload must not supply its own headers.
func (f File) isUpload(set model.Case) bool {
	return filetype.IsUpload(f.Name, len(set.Headers) > 0, set.Untrusted)
}

// Identify is paste.Identify, but an upload only resembles a HAR or a case file.
func (f File) Identify(start []byte, set model.Case) (is, resembles paste.Form) {
	if is, resembles = paste.Identify(start); is != paste.Text && f.isUpload(set) {
		return paste.Text, is
	}
	return is, resembles
}

// Entries is a source of responses. It hands each to take, until there are no more or take reports false.
type Entries func(take TakeEntry) error

// TakeEntry is given a response, with how far its source has come, from 0 to 1.
type TakeEntry func(entry paste.Entry, progress float64) (goOn bool)

// Entries reads the responses of a HAR or a case file.
func (f File) Entries(form paste.Form) Entries {
	return func(take TakeEntry) error {
		if f.Size > paste.MaxFile {
			return errors.New("the file is larger than the limit of 256 MiB")
		} else if form == paste.HAR {
			return HAREntries(f.Reader(), f.Size)(take)
		}
		reading, err := paste.Load(f.Reader(), form)
		if err != nil {
			return err
		}
		return ListEntries(reading.Entries)(take)
	}
}

// FileEntries gives an entry for each file, or for each response in it if it is a HAR, a case file or a saved response.
// Under a Content-Type that the user has set, or as a user's, a file that starts like a response is a body.
func FileEntries(files []File, set model.Case) Entries {
	return func(take TakeEntry) error {
		for i, goOn := 0, true; i < len(files) && goOn; i++ {
			takeOfFile := func(entry paste.Entry, progress float64) bool {
				goOn = take(entry, (float64(i)+progress)/float64(len(files)))
				return goOn
			}
			if err := files[i].responses(set, takeOfFile); err != nil {
				takeOfFile(paste.Entry{Name: files[i].Name, Err: err}, 0)
			}
		}
		return nil
	}
}

// responses reads one of several files. Saved responses are named after it.
func (f File) responses(set model.Case, take TakeEntry) error {
	start, err := f.Start()
	if is, resembles := f.Identify(start, set); is != paste.Text {
		return f.Entries(is)(take)
	} else if resembles != paste.Response || f.isUpload(set) || set.Untrusted || set.Headers.Has(model.ContentType) {
		return ListEntries([]paste.Entry{{Name: f.Name, Case: model.Case{Body: start, Size: f.Size}, Err: err}})(take)
	}
	reading, err := paste.Load(f.Reader(), paste.Response)
	if err != nil {
		return err
	}
	for i, entry := range reading.Entries {
		reading.Entries[i].Name = f.Name + pick.If(len(reading.Entries) > 1, ": "+cmp.Or(entry.Name, "response "+strconv.Itoa(i+1)), "")
	}
	return ListEntries(reading.Entries)(take)
}

// HAREntries reads a HAR of a known size, one entry at a time.
func HAREntries(source io.Reader, size int64) Entries {
	return func(take TakeEntry) error {
		reader := har.NewReader(source)
		entry, err := reader.Next()
		for err == nil && take(entry, float64(reader.BytesRead())/float64(size)) {
			entry, err = reader.Next()
		}
		return pick.If(errors.Is(err, io.EOF), nil, err)
	}
}

// ListEntries goes through entries that have been read already.
func ListEntries(list []paste.Entry) Entries {
	return func(take TakeEntry) error {
		for i, entry := range list {
			if !take(entry, float64(i+1)/float64(len(list))) {
				break
			}
		}
		return nil
	}
}
