package response

import (
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/mimescope/mimescope/engine/model"
	"github.com/mimescope/mimescope/internal/ascii"
	"github.com/mimescope/mimescope/internal/coding"
	"github.com/mimescope/mimescope/internal/mediatype"
	"github.com/mimescope/mimescope/internal/paste/entry"
	"github.com/mimescope/mimescope/internal/paste/scan"
	"github.com/mimescope/mimescope/internal/paste/signs"
	"github.com/mimescope/mimescope/internal/phrase"
)

// readBody undoes what the copying, the transfer and the content coding did to a body.
func (m *message) readBody(text scan.Span) error {
	headers := m.entry.Case.Headers
	if entry.IsLaterPart(m.entry.Case) && (m.entry.Case.Context == model.ContextMedia || mediatype.AudioOrVideo.Has(entry.EssenceOf(headers))) {
		m.entry.TakeWholeFile()
		return nil
	}
	if why := m.whyNoBody(text); why != "" {
		m.entry.LackBody(why)
		return nil
	}
	if at := strings.Index(text.String(), "\uFFFD"); at >= 0 && !m.exact && utf8.ValidString(text.String()) {
		return text.From(at).Errorf("the character U+FFFD shows that bytes of the body were lost in copying: " +
			"save the response to a file, or paste a hex dump of it")
	}
	var body []byte
	var err error
	if !m.isInChunks(text) {
		body = []byte(m.measure(text))
	} else if body, err = m.joinChunks(text); err != nil {
		return err
	}
	return m.entry.Unpack(body, m.unread, append(coding.Of(headers, model.ContentEncoding), coding.Of(headers, "Transfer-Encoding")...))
}

// standIns are how what tools print in place of a body starts, and the tool.
var standIns = [][2]string{
	{"Warning: Binary output can mess up your terminal", "curl"},
	{"curl: (", "curl"},
	{"+-----------------------------------------+\n| NOTE: binary data not shown", "HTTPie"},
}

// omissions are what people write in place of a body that they leave out, in brackets or not.
var omissions = []string{"", "body", "binary", "binary data", "binary content", "data", "content", "omitted", "snip", "snipped", "truncated"}

// whyNoBody is a clause that says why the text below the headers is not the body, or "" if it is.
func (m *message) whyNoBody(text scan.Span) string {
	const none = "The paste has no body"
	length, hasLength := entry.ContentLength(m.entry.Case.Headers)
	expectsBody := length > 0 && !m.command.headersOnly
	if expectsBody && length == int64(text.Len())+m.unread || m.exact && !text.Empty() {
		return ""
	}
	shown := strings.TrimSpace(m.withoutPrompt(text))
	start := strings.ReplaceAll(shown[:min(len(shown), 100)], "\r", "")
	for _, standIn := range standIns {
		if strings.HasPrefix(start, standIn[0]) {
			return standIn[1] + " did not print the body"
		}
	}
	if _, fits := fitLength(text.String(), length); expectsBody && fits {
		return ""
	}
	if shown == "" {
		return none
	}
	if m.command.headersOnly {
		m.entry.Remark("Left out the text below the headers, since the command prints no body.")
		return none
	}
	if comment, below := text.TrimLeft().CutLine(); !hasLength && isComment(comment) && startsKnownHeader(below) {
		m.entry.Remark("Left out the comment below the headers, and the lines after it.")
		return none
	}
	word := strings.TrimSuffix(strings.Trim(ascii.Lower(start), "[]()<>.… "), " omitted")
	isOmission := word != ascii.Lower(start) && slices.Contains(omissions, word) && !slices.Contains([]string{"[]", "<body>", "<data>"}, start)
	if isOmission || signs.MessageIn(shown, 2) {
		return none
	}
	return ""
}

// isInChunks tells a chunk's size line, which ends as the headers' lines do, from the first line of a joined body that
// happens to be a number.
func (m *message) isInChunks(text scan.Span) bool {
	_, _, sized := chunkSize(text)
	return sized && slices.Contains(coding.Items(m.entry.Case.Headers, "Transfer-Encoding"), "chunked") && (!m.crlf || endsInCR(text))
}

// endsInCR reports whether the first line ends as HTTP wants it to.
func endsInCR(text scan.Span) bool {
	line, _ := text.CutLine()
	return text.From(line.Len()).HasPrefix("\r")
}

// measure holds a body against its Content-Length, and undoes the changes of copying that this confirms.
func (m *message) measure(text scan.Span) string {
	body := text.String()
	headers := m.entry.Case.Headers
	length, hasLength := entry.ContentLength(headers)
	if hasLength && int64(len(body))+m.unread == length {
		return body
	}
	if !m.exact {
		body = m.withoutPrompt(text)
	}
	if !hasLength || headers.Has("Transfer-Encoding") {
		return body
	}
	if fitted, ok := fitLength(body, length); ok && !m.exact {
		return fitted
	}
	if headers.Has(model.ContentEncoding) { // the length may be that of the packed body
		return body
	}
	if !m.exact {
		lf := strings.ReplaceAll(body, "\r\n", "\n")
		for _, changed := range [][2]string{{lf, "LF"}, {strings.ReplaceAll(lf, "\n", "\r\n"), "CRLF"}} {
			if fitted, ok := fitLength(changed[0], length); ok && strings.Contains(fitted, "\n") {
				m.entry.Remark("Put the body's line ends back to %s, as Content-Length shows them to have been.", changed[1])
				return fitted
			}
		}
	} else if length < int64(len(body)) {
		m.entry.Remark("Left out what follows the %s that Content-Length gives.", phrase.Count(length, "byte"))
		m.unread = 0
		return body[:length]
	}
	m.entry.Caveat(entry.CaveatBodyChanged, "Content-Length is %s, but the body has %s; it is taken as it stands.",
		phrase.Thousands(length), phrase.Count(len(body), "byte"))
	return body
}

// fitLength cuts a body to its length, if only line ends follow, or the sign with which zsh marks an open line.
func fitLength(body string, length int64) (string, bool) {
	if int64(len(body)) < length {
		return "", false
	}
	extra := strings.TrimSpace(body[length:])
	_, _, isPrompt := scan.CutPrompt(strings.TrimSpace(strings.TrimPrefix(extra, "%")))
	splitsLineEnd := strings.HasSuffix(body[:length], "\r") && strings.HasPrefix(body[length:], "\n")
	// A body with CRLF that loses its last lines here is more likely one whose line ends were changed.
	changed := strings.Contains(body[:length], "\r\n") && strings.Count(body, "\r\n") == len(body)-int(length)
	return body[:length], (extra == "" || extra == "%" || isPrompt && !strings.Contains(extra, "\n")) &&
		!splitsLineEnd && !changed
}

// withoutPrompt drops an idle prompt from the end of a body.
func (m *message) withoutPrompt(text scan.Span) string {
	shown := text.TrimRight()
	before, last := shown.CutLastLine()
	prompt, command, isPrompt := scan.CutPrompt(last.Trim().String())
	switch {
	case len(m.prompt) > 3 && shown.HasSuffix(m.prompt):
		return strings.TrimSuffix(shown.String(), m.prompt)
	case isPrompt && command == "" && (prompt == m.prompt || len(prompt) > 3 && !strings.HasPrefix(prompt, "<")):
		return before.String()
	}
	return text.String()
}

func chunkSize(s scan.Span) (size int, rest scan.Span, ok bool) {
	line, rest := s.CutLine()
	digits, _, _ := strings.Cut(line.String(), ";")
	value, err := strconv.ParseUint(strings.TrimRight(digits, " \t"), 16, 31)
	return int(value), rest, err == nil && (value == 0 || rest.Start > line.End)
}

func (m *message) joinChunks(rest scan.Span) ([]byte, error) {
	var body []byte
	for chunks := 0; ; chunks++ {
		size, data, ok := chunkSize(rest)
		switch {
		case m.unread > 0 && (!ok || size+2 > data.Len()):
			return append(body, data.To(min(size, data.Len())).String()...), nil
		case !ok && rest.Trim().Empty():
			return nil, rest.Errorf("the chunks stop before the last one, of size 0: the paste may be cut short")
		case !ok:
			return nil, rest.Errorf("a chunk's size, in hex, should stand here")
		case size == 0:
			m.entry.Remark("Joined %s.", phrase.Count(chunks, "chunk"))
			m.unread = 0
			return body, nil
		}
		chunk, after, ok := m.cutChunk(data, size)
		if !ok {
			return nil, rest.Errorf("this chunk should hold %s, and does not: the paste may be cut short or changed",
				phrase.Count(size, "byte"))
		}
		body, rest = append(body, chunk...), after
	}
}

// cutChunk takes size bytes and the line end after them. Copying may have changed every line end to LF, or to CRLF.
func (m *message) cutChunk(data scan.Span, size int) (chunk []byte, rest scan.Span, ok bool) {
	ends := func(at int) bool {
		line, after := data.From(at).CutLine()
		_, _, sized := chunkSize(after)
		rest = after
		return line.Empty() && after.Start > line.End && (sized || after.Trim().Empty() || m.exact)
	}
	if size <= data.Len() && ends(size) {
		return []byte(data.To(size).String()), rest, true
	}
	pasted, sent := "\n", "\r\n"
	if m.crlf {
		pasted, sent = sent, pasted
	}
	at := 0
	for len(chunk) < size && at < data.Len() {
		if data.From(at).HasPrefix(pasted) {
			chunk, at = append(chunk, sent...), at+len(pasted)
		} else {
			chunk, at = append(chunk, data.String()[at]), at+1
		}
	}
	ok = !m.exact && len(chunk) == size && ends(at)
	return chunk, rest, ok
}
