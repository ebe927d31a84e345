// Package har reads HAR files.
package har

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/mimescope/mimescope/engine/casefile"
	"github.com/mimescope/mimescope/internal/paste/entry"
	"github.com/mimescope/mimescope/internal/paste/scan"
	"github.com/mimescope/mimescope/internal/phrase"
	"github.com/mimescope/mimescope/internal/textfile"
)

// Reader reads a HAR file one entry at a time, and holds no more than that in memory.
type Reader struct {
	source *limitedCounter
	// dec is nil until the first entry is asked for, and archive unless the HAR is zipped.
	dec     *json.Decoder
	archive *archive
	entries int
	// workers holds the URLs of the workers so far, by which importScripts() is known.
	workers map[string]bool
	err     error
}

// NewReader reads a HAR in UTF-8 or UTF-16, or zipped with its bodies.
func NewReader(r io.Reader) *Reader {
	return &Reader{source: &limitedCounter{r: r}, workers: map[string]bool{}}
}

// open gets as far as the first entry.
func (h *Reader) open() (err error) {
	buffered := bufio.NewReader(h.source)
	var text io.Reader = buffered
	if head, _ := buffered.Peek(2); string(head) == "PK" {
		if h.archive, err = openArchive(buffered); err != nil {
			return err
		}
		h.source = &limitedCounter{}
		if h.source.r, err = h.archive.har.Open(); err != nil {
			return err
		}
		text = h.source
	}
	h.dec = json.NewDecoder(textfile.NewReader(text))
	if err := h.enter("log", "entries"); err != nil {
		return h.fault(err)
	}
	return nil
}

// BytesRead is how much of the file has been taken, for showing progress.
func (h *Reader) BytesRead() int64 {
	if h.archive != nil {
		return h.source.n * h.archive.size / max(int64(h.archive.har.UncompressedSize64), 1)
	}
	return h.source.n
}

// Next returns the next entry, or io.EOF after the last. An entry with no case has its Err set, and reading
// goes on. Any other error ends the file; the entries before it stay good.
func (h *Reader) Next() (e entry.Entry, _ error) {
	if h.err == nil {
		e, h.err = h.next()
	}
	return e, h.err
}

func (h *Reader) next() (entry.Entry, error) {
	if h.dec == nil {
		if err := h.open(); err != nil {
			return entry.Entry{}, err
		}
	}
	if !h.dec.More() {
		if _, err := h.dec.Token(); err != nil {
			return entry.Entry{}, h.fault(err)
		}
		return entry.Entry{}, io.EOF
	}
	var wire harEntry
	err := h.dec.Decode(&wire)
	wrong, isWrongType := errors.AsType[*json.UnmarshalTypeError](err)
	if err != nil && !isWrongType {
		return entry.Entry{}, h.fault(err)
	}
	h.entries++
	e := wire.entry(h.workers, h.archive)
	if isWrongType {
		e.Kind = entry.KindResponse
		e.Err = fmt.Errorf("the entry is not as HAR defines it: it has a JSON %s at %q", wrong.Value, "."+wrong.Field)
	}
	return e, nil
}

var errNotHAR = errors.New(`this is not a HAR file: it has no list at "log", "entries"`)

// enter walks down the keys to the start of a list.
func (h *Reader) enter(keys ...string) error {
	for _, key := range keys {
		if err := h.expect('{'); err != nil {
			return err
		}
		for {
			name, err := h.dec.Token()
			if err != nil {
				return err
			}
			if name == key {
				break
			}
			if name == json.Delim('}') {
				return errNotHAR
			}
			if err := h.dec.Decode(new(json.RawMessage)); err != nil {
				return err
			}
		}
	}
	return h.expect('[')
}

func (h *Reader) expect(bracket json.Delim) error {
	token, err := h.dec.Token()
	if err == nil && token != bracket {
		return errNotHAR
	}
	return err
}

func (h *Reader) fault(err error) error {
	place := "before its first entry ends"
	if h.entries > 0 {
		place = "after entry " + phrase.Thousands(h.entries)
	}
	if _, isSyntax := errors.AsType[*json.SyntaxError](err); isSyntax {
		return fmt.Errorf("the HAR is not valid JSON %s, past byte %s: %w", place, phrase.Thousands(h.dec.InputOffset()), err)
	} else if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		return errors.New("the HAR stops " + place + ": it may be cut short")
	}
	return err
}

// limitedCounter counts what is read, and fails past the limit.
type limitedCounter struct {
	r io.Reader
	n int64
}

// ErrTooLong refuses a HAR or case file.
var ErrTooLong = errors.New("the file is over the limit of 256 MiB")

func (c *limitedCounter) Read(p []byte) (int, error) {
	n, err := c.r.Read(p)
	if c.n += int64(n); c.n > casefile.MaxSize {
		return 0, ErrTooLong
	}
	return n, err
}

// All reads every entry. A fault after the first becomes a last entry, so that those before it are not lost.
func (h *Reader) All() ([]entry.Entry, error) {
	var entries []entry.Entry
	for {
		e, err := h.Next()
		switch {
		case err == nil:
			entries = append(entries, e)
		case errors.Is(err, io.EOF) && entries == nil:
			return nil, errors.New("the HAR has no entries")
		case errors.Is(err, io.EOF):
			return entries, nil
		case entries == nil, h.source.n > casefile.MaxSize:
			return nil, err
		default:
			return append(entries, entry.Entry{Name: "the rest of the file", Err: err}), nil
		}
	}
}

// Read reads a pasted HAR.
func Read(in scan.Input) ([]entry.Entry, error) {
	return NewReader(strings.NewReader(in.Data.String())).All()
}

// Fit tells a HAR from other JSON.
func Fit(in scan.Input) scan.Fit {
	head := scan.JSONHead(in.Data)
	if !scan.HasKey(head, "log") || !scan.HasKey(head, "creator") && !scan.HasKey(head, "startedDateTime") && !scan.HasKey(head, "response") {
		return scan.Unfit
	}
	// A HAR that is broken or cut short is still one, but not JSON that only holds such keys somewhere.
	h := Reader{dec: json.NewDecoder(strings.NewReader(head))}
	if errors.Is(h.enter("log", "entries"), errNotHAR) {
		return scan.Unfit
	}
	return scan.Likely
}
