package servable

import (
	"bytes"
	"fmt"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/mimescope/mimescope/engine"
	"github.com/mimescope/mimescope/engine/model"
	"github.com/mimescope/mimescope/internal/ascii"
	"github.com/mimescope/mimescope/internal/phrase"
)

const (
	contentLength    = "Content-Length"
	transferEncoding = "Transfer-Encoding"
	allowOrigin      = "Access-Control-Allow-Origin"
)

// reasons has the usual words of a status line. Browsers ignore them, and net/http's table is not in the page.
var reasons = map[int]string{200: "OK", 206: "Partial Content", 302: "Found", 404: "Not Found", 500: "Internal Server Error"}

// Head is the status line and the header lines of a response, byte for byte as they are sent.
func Head(c model.Case) []byte {
	status := c.WithDefaults().Status
	var wire bytes.Buffer
	fmt.Fprintf(&wire, "HTTP/1.1 %d %s\r\n", status, reasons[status])
	for _, h := range c.Headers {
		wire.WriteString(h.Name + ": " + h.Value + "\r\n")
	}
	wire.WriteString("\r\n")
	return wire.Bytes()
}

// Mend returns the case as it can be sent, and a sentence for each change.
func Mend(c model.Case) (model.Case, []string) {
	m := mender{Case: c}
	m.Headers = slices.Clone(c.Headers)
	m.pickType()
	m.mendEncoding()
	m.mendLength()
	m.allowCrossOrigin()
	return m.Case, m.notes
}

type mender struct {
	model.Case
	notes []string
}

func (m *mender) note(format string, values ...any) {
	m.notes = append(m.notes, fmt.Sprintf(format, values...))
}

// pickType does what net/http does for a handler that sets no type.
func (m *mender) pickType() {
	if received := engine.ReceivedHeaders(m.Case); len(received) > len(m.Headers) {
		m.Headers = received
		m.note("Added Content-Type: %s, which Go's net/http picks for this body.", received[received.Last(model.ContentType)].Value)
	}
}

// mendEncoding keeps each Content-Encoding line in place, because Firefox sniffs less when there is one.
func (m *mender) mendEncoding() {
	for i, h := range m.Headers {
		if h.Is(model.ContentEncoding) && h.Trimmed() != "" && !ascii.EqualFold(h.Trimmed(), "identity") {
			m.Headers[i].Value = "identity"
			m.note("Changed Content-Encoding from %.40q to identity: the case holds the decoded body.", h.Trimmed())
		}
	}
	if m.Headers.Has(transferEncoding) {
		m.Headers = m.Headers.Without(transferEncoding)
		m.note("Left out Transfer-Encoding: the body is sent in one piece.")
	}
}

func (m *mender) mendLength() {
	if m.Truncated() {
		m.note("The case holds only the first %s of %s, and only those are sent.",
			phrase.Count(len(m.Body), "byte"), phrase.Thousands(m.Size))
		m.Size = 0
	}
	length := strconv.Itoa(len(m.Body))
	if !m.Headers.Has(contentLength) {
		m.Headers = m.Headers.With(contentLength, length)
		m.note("Added Content-Length: %s.", length)
	}
	for i, h := range m.Headers {
		if h.Is(contentLength) && h.Trimmed() != length {
			m.Headers[i].Value = length
			m.note("Changed Content-Length from %.40q to %s, the length of the body.", h.Trimmed(), length)
		}
	}
}

// allowCrossOrigin keeps CORS, which is no check on types, from being the reason for a refusal.
func (m *mender) allowCrossOrigin() {
	if m.CrossOrigin && m.Context.NeedsCORS() && !m.Headers.Has(allowOrigin) {
		m.Headers = m.Headers.With(allowOrigin, "*")
		m.note("Added %s: *, without which no other site can load %s.", allowOrigin, m.Context.Noun())
	}
}

// URLPath resolves the dot segments of a path as a browser would, so that they cannot climb out of the case's address.
func URLPath(raw string) string {
	path := ascii.Before(raw, "?#")
	var kept []string
	for segment := range strings.SplitSeq(strings.TrimPrefix(strings.ReplaceAll(path, `\`, "/"), "/"), "/") {
		if plain, _ := url.PathUnescape(segment); plain != ".." {
			kept = append(kept, segment)
		} else if len(kept) > 0 {
			kept = kept[:len(kept)-1]
		}
	}
	return "/" + strings.Join(kept, "/") + raw[len(path):]
}
