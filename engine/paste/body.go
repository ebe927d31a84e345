package paste

import (
	"bytes"
	"compress/flate"
	"compress/gzip"
	"compress/zlib"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/mimescope/mimescope/engine/model"
)

// readBody undoes what the copying, the transfer and the content coding did to a body.
func (m *message) readBody(text span) error {
	headers := m.entry.Case.Headers
	if at := strings.Index(text.String(), "\uFFFD"); at >= 0 && !m.exact && utf8.ValidString(text.String()) {
		return text.from(at).errorf("the character U+FFFD shows that bytes of the body were lost in copying: " +
			"save the response to a file, or paste a hex dump of it")
	}
	transfer := codings(headers, "Transfer-Encoding")
	var body []byte
	if _, _, sized := chunkSize(text); sized && slices.Contains(transfer, "chunked") && m.endsLikeHeaders(text) {
		var err error
		if body, err = m.joinChunks(text); err != nil {
			return err
		}
	} else {
		body = []byte(m.measure(text))
	}
	return m.entry.unpack(body, m.unread, append(codings(headers, model.ContentEncoding), transfer...))
}

// endsLikeHeaders tells a chunk's size line from the first line of a joined body that happens to be a number.
func (m *message) endsLikeHeaders(text span) bool {
	line, _ := text.cutLine()
	return !m.crlf || text.from(line.len()).hasPrefix("\r")
}

func codings(headers model.Headers, name string) []string {
	var all []string
	for _, h := range headers {
		if h.Is(name) {
			all = append(all, strings.Fields(strings.ReplaceAll(model.Lower(h.Value), ",", " "))...)
		}
	}
	return all
}

// measure holds a body against its Content-Length, and undoes the changes of copying that this confirms.
func (m *message) measure(text span) string {
	body := text.String()
	headers := m.entry.Case.Headers
	length, hasLength := contentLength(headers)
	if hasLength && int64(len(body))+m.unread == length {
		return body
	}
	if !m.exact {
		body = m.withoutPrompt(text)
	}
	if !hasLength || headers.Has("Transfer-Encoding") {
		if body == "" {
			m.entry.note("The paste has no body.")
		}
		return body
	}
	if body == "" {
		m.entry.note("The paste has no body, though Content-Length is %s.", model.Thousands(length))
		return body
	}
	if m.exact && length < int64(len(body)) && !headers.Has(model.ContentEncoding) {
		m.entry.note("Left out what follows the %s that Content-Length gives.", model.Count(length, "byte"))
		m.unread = 0
		return body[:length]
	}
	if !m.exact {
		if fitted, ok := fitLength(body, length); ok {
			return fitted
		}
		lf := strings.ReplaceAll(body, "\r\n", "\n")
		for _, changed := range [][2]string{{lf, "LF"}, {strings.ReplaceAll(lf, "\n", "\r\n"), "CRLF"}} {
			if fitted, ok := fitLength(changed[0], length); ok && strings.Contains(fitted, "\n") &&
				!headers.Has(model.ContentEncoding) {
				m.entry.note("Put the body's line ends back to %s, as Content-Length shows them to have been.", changed[1])
				return fitted
			}
		}
	}
	if !headers.Has(model.ContentEncoding) {
		m.entry.note("Content-Length is %s, but the body has %s; it is taken as it stands.",
			model.Thousands(length), model.Count(len(body), "byte"))
	}
	return body
}

// fitLength cuts a body to its length, if only line ends follow, or the sign with which zsh marks an open line.
func fitLength(body string, length int64) (string, bool) {
	if int64(len(body)) < length {
		return "", false
	}
	extra := strings.TrimSpace(body[length:])
	_, _, isPrompt := cutPrompt(strings.TrimSpace(strings.TrimPrefix(extra, "%")))
	splitsLineEnd := strings.HasSuffix(body[:length], "\r") && strings.HasPrefix(body[length:], "\n")
	// A body with CRLF that loses its last lines here is more likely one whose line ends were changed.
	changed := strings.Contains(body[:length], "\r\n") && strings.Count(body, "\r\n") == len(body)-int(length)
	return body[:length], (extra == "" || extra == "%" || isPrompt && !strings.Contains(extra, "\n")) &&
		!splitsLineEnd && !changed
}

// withoutPrompt drops an idle prompt from the end of a body.
func (m *message) withoutPrompt(text span) string {
	shown := text.trimRight()
	before, last := shown.cutLastLine()
	prompt, command, isPrompt := cutPrompt(last.trim().String())
	switch {
	case len(m.prompt) > 3 && shown.hasSuffix(m.prompt):
		return strings.TrimSuffix(shown.String(), m.prompt)
	case isPrompt && command == "" && (prompt == m.prompt || len(prompt) > 3 && !strings.HasPrefix(prompt, "<")):
		return before.String()
	}
	return text.String()
}

func chunkSize(s span) (size int, rest span, ok bool) {
	line, rest := s.cutLine()
	digits, _, _ := strings.Cut(line.String(), ";")
	value, err := strconv.ParseUint(strings.TrimRight(digits, " \t"), 16, 31)
	return int(value), rest, err == nil && (value == 0 || rest.start > line.end)
}

func (m *message) joinChunks(rest span) ([]byte, error) {
	var body []byte
	for chunks := 0; ; chunks++ {
		size, data, ok := chunkSize(rest)
		switch {
		case m.unread > 0 && (!ok || size+2 > data.len()):
			return append(body, data.to(min(size, data.len())).String()...), nil
		case !ok && rest.trim().empty():
			return nil, rest.errorf("the chunks stop before the last one, of size 0: the paste may be cut short")
		case !ok:
			return nil, rest.errorf("a chunk's size, in hex, should stand here")
		case size == 0:
			m.entry.note("Joined %s.", model.Count(chunks, "chunk"))
			m.unread = 0
			return body, nil
		}
		chunk, after, ok := m.cutChunk(data, size)
		if !ok {
			return nil, rest.errorf("this chunk should hold %s, and does not: the paste may be cut short or changed",
				model.Count(size, "byte"))
		}
		body, rest = append(body, chunk...), after
	}
}

// cutChunk takes size bytes and the line end after them. Copying may have changed every line end to LF, or to CRLF.
func (m *message) cutChunk(data span, size int) (chunk []byte, rest span, ok bool) {
	ends := func(at int) bool {
		line, after := data.from(at).cutLine()
		_, _, sized := chunkSize(after)
		rest = after
		return line.empty() && after.start > line.end && (sized || after.trim().empty() || m.exact)
	}
	if size <= data.len() && ends(size) {
		return []byte(data.to(size).String()), rest, true
	}
	pasted, sent := "\n", "\r\n"
	if m.crlf {
		pasted, sent = sent, pasted
	}
	at := 0
	for len(chunk) < size && at < data.len() {
		if data.from(at).hasPrefix(pasted) {
			chunk, at = append(chunk, sent...), at+len(pasted)
		} else {
			chunk, at = append(chunk, data.String()[at]), at+1
		}
	}
	ok = !m.exact && len(chunk) == size && ends(at)
	return chunk, rest, ok
}

// unpack sets the body, undoing its codings from the last to the first. Tools often print a coding's header above
// a body that they have unpacked, so only a body that looks packed is unpacked.
func (e *Entry) unpack(body []byte, unread int64, codings []string) error {
	const mostCodings = 4
	codings = slices.DeleteFunc(codings, func(c string) bool { return c == "chunked" || c == "identity" })
	if len(codings) > mostCodings {
		return errors.New("the body is packed " + model.Count(len(codings), "time") + ", and the limit is 4")
	}
	size := int64(len(body)) + unread
	for _, coding := range slices.Backward(codings) {
		if len(body) == 0 {
			break
		}
		packed, err := e.unpacker(coding, body)
		if err != nil {
			return err
		}
		if packed == nil {
			e.note("The headers say that the body is packed with %s, but it is not; it is taken as it stands.",
				model.Code(coding))
			continue
		}
		plain, err := io.ReadAll(io.LimitReader(packed, model.MaxBody+1))
		cut := size > int64(len(body))
		if err != nil && (!cut || !errors.Is(err, io.ErrUnexpectedEOF)) {
			return fmt.Errorf("the %s body is damaged or cut short (%w)", coding, err)
		}
		e.note("Unpacked %s.", coding)
		if size = int64(len(plain)); cut || size > model.MaxBody {
			size++
			if !cut && isGzip(body) { // its last four bytes give the size
				size = max(size, int64(binary.LittleEndian.Uint32(body[len(body)-4:])))
			} else {
				e.note("Unpacking stopped early, so the true size may be greater.")
			}
		}
		body = plain
	}
	e.setBody(body, size)
	return nil
}

func isGzip(body []byte) bool { return bytes.HasPrefix(body, []byte("\x1f\x8b")) }

// unpacker reads the body through its coding. It is nil if the body is not packed.
func (e *Entry) unpacker(coding string, body []byte) (io.Reader, error) {
	source := bytes.NewReader(body)
	isText := utf8.Valid(body) && !bytes.ContainsFunc(body, func(r rune) bool { return r < '\t' })
	length, hasLength := contentLength(e.Case.Headers)
	// A body of another length than was sent has been unpacked. Brotli has no mark of its own to go by.
	asSent := !isText && (!hasLength || length == int64(len(body)))
	switch {
	case (coding == "gzip" || coding == "x-gzip") && isGzip(body):
		packed, err := gzip.NewReader(source)
		if err != nil {
			return nil, fmt.Errorf("the gzip body is damaged or cut short (%w)", err)
		}
		packed.Multistream(false) // what follows a whole stream is not part of the body
		return packed, nil
	case coding == "deflate" && !isText:
		if packed, err := zlib.NewReader(source); err == nil {
			return packed, nil
		}
		if asSent {
			return flate.NewReader(bytes.NewReader(body)), nil
		}
	case coding == "zstd" && bytes.HasPrefix(body, []byte("\x28\xb5\x2f\xfd")),
		asSent && slices.Contains([]string{"br", "compress", "dcb", "dcz"}, coding):
		return nil, fmt.Errorf("the body is packed with %s, which mimescope cannot unpack: "+
			"fetch it again with curl --compressed, or with Accept-Encoding: gzip", coding)
	}
	return nil, nil
}
