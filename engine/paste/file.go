package paste

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"errors"
	"io"
	"unicode/utf16"
	"unicode/utf8"
)

// HeadSize is how much of a file's start Identify looks at.
const HeadSize = 64 << 10

// Identify tells from a file's first bytes what it is: HAR, Cases, or Text for a file that is its own bytes. For
// the last, resembles is the form that the same text would be read in if pasted, to be offered, or else Auto.
func Identify(head []byte) (is, resembles Form) {
	text := DecodeText(head[:min(len(head), HeadSize)])
	in := unwrap(text)
	for _, r := range readers {
		switch fit := r.fit(in); {
		case fit == possible && r.form == Cases: // a case may leave its body out
			return Text, Cases
		case fit != likely:
		case r.form == HAR || r.form == Cases:
			return r.form, Auto
		case r.form != Text:
			return Text, r.form
		}
	}
	return Text, Auto
}

// Load reads a paste from a file or a pipe, as Read does. It takes text as Windows saves it, and a HAR or case file
// up to MaxFile. What is read as Text is the very bytes of the source.
func Load(source io.Reader, as Form) (Reading, error) {
	buffered := bufio.NewReaderSize(source, HeadSize)
	head, err := buffered.Peek(HeadSize)
	if err != nil && !errors.Is(err, io.EOF) {
		return Reading{Form: Text}, asError(err, Auto)
	}
	limit, tooLong := MaxPaste, errors.New(pasteTooLong)
	if is, _ := Identify(head); as == Auto && is != Text && len(head) == HeadSize {
		as = is
	}
	if as == HAR && len(head) == HeadSize {
		return Reading{Form: HAR}.with(NewHARReader(buffered).all())
	}
	if as == Cases {
		limit, tooLong = MaxFile, errFileTooLong
	}
	data, err := io.ReadAll(io.LimitReader(buffered, int64(limit)+1))
	if err == nil && len(data) > limit {
		err = tooLong
	}
	if err != nil {
		return Reading{Form: Text}, asError(err, Auto)
	}
	in := unwrap(DecodeText(data))
	if len(data) > MaxPaste {
		return Reading{Form: Cases}.with(readCases(in))
	}
	in.original = string(data)
	return read(in, as)
}

// DecodeText turns a text file into UTF-8 with no byte order mark. It knows UTF-16 in either order, with a mark or,
// if it starts with ASCII, without. Line ends and all other bytes stay as they are.
func DecodeText(data []byte) string {
	text, _ := io.ReadAll(NewTextReader(bytes.NewReader(data))) // reading from memory cannot fail
	return string(text)
}

// NewTextReader does for a stream what DecodeText does. It hands on a line without waiting for the next.
func NewTextReader(r io.Reader) io.Reader { return &textReader{source: bufio.NewReader(r)} }

type textReader struct {
	source  *bufio.Reader
	started bool
	// order is nil unless the text is UTF-16.
	order   binary.ByteOrder
	pending []byte
}

func (t *textReader) start() {
	t.started = true
	head, _ := t.source.Peek(2) // an error comes back at the next read
	if bytes.IndexByte(head, 0) >= 0 || bytes.HasPrefix(head, []byte(byteOrderMark[:1])) {
		head, _ = t.source.Peek(4)
	}
	mark := 0
	switch {
	case bytes.HasPrefix(head, []byte(byteOrderMark)):
		mark = len(byteOrderMark)
	case bytes.HasPrefix(head, []byte("\xff\xfe")):
		t.order, mark = binary.LittleEndian, 2
	case bytes.HasPrefix(head, []byte("\xfe\xff")):
		t.order, mark = binary.BigEndian, 2
	case len(head) == 4 && head[0] != 0 && head[1] == 0 && head[2] != 0 && head[3] == 0:
		t.order = binary.LittleEndian
	case len(head) == 4 && head[0] == 0 && head[1] != 0 && head[2] == 0 && head[3] != 0:
		t.order = binary.BigEndian
	}
	_, _ = t.source.Discard(mark) // it was peeked
}

func (t *textReader) Read(p []byte) (int, error) {
	if !t.started {
		t.start()
	}
	if t.order == nil {
		return t.source.Read(p)
	}
	for len(t.pending) == 0 || len(t.pending) < len(p) && t.source.Buffered() >= 2 {
		units, err := t.source.Peek(2)
		if len(units) < 2 {
			if len(t.pending) == 0 {
				return 0, err
			}
			break
		}
		r, size := rune(t.order.Uint16(units)), 2
		if utf16.IsSurrogate(r) {
			units, _ = t.source.Peek(4)
		}
		if len(units) == 4 {
			if pair := utf16.DecodeRune(r, rune(t.order.Uint16(units[2:]))); pair != utf8.RuneError {
				r, size = pair, 4
			}
		}
		t.pending = utf8.AppendRune(t.pending, r)
		_, _ = t.source.Discard(size) // it was peeked
	}
	n := copy(p, t.pending)
	t.pending = t.pending[:copy(t.pending, t.pending[n:])]
	return n, nil
}
