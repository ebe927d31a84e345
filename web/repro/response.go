package repro

import (
	"bytes"
	"fmt"
	"net/http"
	"slices"
	"strconv"
	"strings"

	"github.com/mimescope/mimescope/engine/model"
)

const (
	contentLength    = "Content-Length"
	transferEncoding = "Transfer-Encoding"
	allowOrigin      = "Access-Control-Allow-Origin"
)

// head is the status line and the header lines of a response, byte for byte as they are sent.
func head(c model.Case) []byte {
	status := c.WithDefaults().Status
	var wire bytes.Buffer
	fmt.Fprintf(&wire, "HTTP/1.1 %d %s\r\n", status, http.StatusText(status))
	for _, h := range c.Headers {
		wire.WriteString(h.Name + ": " + h.Value + "\r\n")
	}
	wire.WriteString("\r\n")
	return wire.Bytes()
}

// checkServable says why a case cannot be put in front of a browser, if it cannot.
func checkServable(c model.Case) error {
	if err := c.Validate(); err != nil {
		return err
	}
	switch {
	case c.Source != model.SourceHTTP:
		return fmt.Errorf("the case's source is %s, and only an HTTP response can be served", c.Source)
	case c.Context == model.ContextPlugin, c.Context == model.ContextManifest:
		return fmt.Errorf("browsers no longer load %s: choose another context", c.Context.Noun())
	case c.Status < http.StatusOK:
		return fmt.Errorf("status %d only announces a later response: use 200 or above", c.Status)
	}
	for i, h := range c.Headers {
		if reason := whyNotOneLine(h); reason != "" {
			return fmt.Errorf("header %d (%.40q) cannot be sent as one line: %s", i+1, model.Latin1Text(h.Name), reason)
		}
	}
	return nil
}

func whyNotOneLine(h model.Header) string {
	switch {
	case h.Name == "":
		return "it has no name"
	case strings.ContainsAny(h.Name, "\r\n"):
		return "its name holds a line break"
	case strings.Contains(h.Name, ":"):
		return "its name holds a colon, which would end the name early"
	case h.Name[0] == ' ' || h.Name[0] == '\t':
		return "its name starts with a blank, which would join it to the line above"
	case strings.ContainsAny(h.Value, "\r\n"):
		return fmt.Sprintf("byte %d of its value is a line break, which would start another header",
			strings.IndexAny(h.Value, "\r\n")+1)
	}
	return ""
}

// mend returns the case as it can be sent, and a sentence for each change.
func mend(c model.Case) (model.Case, []string) {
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
	if !m.ServerPicks || m.Headers.Has(model.ContentType) || len(m.Body) == 0 {
		return
	}
	if at := m.Headers.First(model.ContentEncoding); at >= 0 && m.Headers[at].Value != "" {
		return
	}
	picked := http.DetectContentType(m.Body)
	m.Headers = m.Headers.With(model.ContentType, picked)
	m.note("Added Content-Type: %s, which Go's net/http picks for this body.", picked)
}

// mendEncoding keeps each Content-Encoding line in place, because Firefox sniffs less when there is one.
func (m *mender) mendEncoding() {
	for i, h := range m.Headers {
		if h.Is(model.ContentEncoding) && h.Trimmed() != "" && !model.EqualFold(h.Trimmed(), "identity") {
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
			model.Count(len(m.Body), "byte"), model.Thousands(m.Size))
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
	needsCORS := m.Context == model.ContextModule || m.Context == model.ContextFont ||
		m.Context == model.ContextWasm || m.Context == model.ContextTrack
	if m.CrossOrigin && needsCORS && !m.Headers.Has(allowOrigin) {
		m.Headers = m.Headers.With(allowOrigin, "*")
		m.note("Added %s: *, without which no other site can load %s.", allowOrigin, m.Context.Noun())
	}
}
