package response

import (
	"slices"
	"strconv"
	"strings"

	"github.com/mimescope/mimescope/engine/model"
	"github.com/mimescope/mimescope/internal/ascii"
	"github.com/mimescope/mimescope/internal/httpstatus"
	"github.com/mimescope/mimescope/internal/paste/entry"
	"github.com/mimescope/mimescope/internal/paste/scan"
	"github.com/mimescope/mimescope/internal/phrase"
)

// message is a response being read.
type message struct {
	entry entry.Draft
	// exact says that the text is the very bytes that were sent, so no line end was changed and nothing added.
	exact bool
	// unread counts the bytes past the end of the text that a limit cut off.
	unread int64
	// prompt is the shell's prompt, if the paste showed it.
	prompt string
	// command is what fetched the response, as far as the paste shows it.
	command Command
	// elided says that a line such as "..." stands among the headers.
	elided bool
	// crlf says that the header lines end as HTTP wants them to.
	crlf bool
}

// begin gives the entry the address of the command's nth response, if the command shows it.
func (m *message) begin(nth int) {
	if nth < len(m.command.Addresses) {
		m.entry.SetURL(m.command.Addresses[nth])
	}
}

func (m *message) noteSkipped(responses int) {
	if responses > 0 {
		m.entry.Remark("Skipped %s before the final one.", phrase.Count(responses, "response"))
	}
}

// finish reads the body, and returns the whole entry.
func (m *message) finish(body scan.Span) entry.Entry {
	if len(m.command.Headers) > 0 {
		m.entry.SetLoad(entry.LoadOf(m.command.Headers))
	}
	if entry.IsRedirect(m.entry.Case) {
		m.entry.Kind = entry.KindRedirect
	}
	if m.command.filtered || m.elided {
		m.entry.Caveat(entry.CaveatHeadersPartial, "The paste shows only some lines, so the response may have further headers.")
	} else if m.entry.Case.Status == 0 && !m.entry.Case.Headers.Has(model.ContentType) {
		m.entry.Caveat(entry.CaveatHeadersPartial, "These lines do not give the Content-Type. If the response has one, add it; if it has none, put its status line above them.")
	}
	m.entry.Err = m.readBody(body)
	whole := m.entry.Finish()
	m.entry = entry.Draft{}
	return whole
}

// mostRedirects is as many as curl follows. Browsers stop sooner.
const mostRedirects = 50

// readAll reads each final response, and skips the interim ones and redirects that lead to it.
func (m message) readAll(rest scan.Span) ([]entry.Entry, error) {
	var entries []entry.Entry
	m.begin(0)
	for skipped := 0; ; {
		line, body, err := m.readHead(rest)
		if err != nil {
			return withFault(entries, err)
		}
		body, rest = m.cutNext(line, body, len(entries))
		if !rest.Empty() && isInterim(line) {
			if skipped++; skipped > mostRedirects {
				m.entry.SetURL("") // each relative Location could make the address longer, and so slower to follow
			}
			if httpstatus.IsRedirect(m.entry.Case.Status) {
				m.entry.Follow()
			}
			continue
		}
		m.noteSkipped(skipped)
		if entries = append(entries, m.finish(body)); rest.Empty() {
			return entries, nil
		}
		skipped = 0
		m.begin(len(entries))
	}
}

// withFault ends a list of responses at a fault, without losing those before it.
func withFault(entries []entry.Entry, err error) ([]entry.Entry, error) {
	if len(entries) == 0 {
		return nil, err
	}
	return append(entries, entry.Entry{Name: "the rest of the paste", Err: err}), nil
}

// readHead reads the status line, if there is one, and the headers.
func (m *message) readHead(rest scan.Span) (statusLine, body scan.Span, err error) {
	status, hasStatus := scan.StatusOf(rest)
	line, below := rest.CutLine()
	m.crlf = endsInCR(rest)
	if runsTogether(line) && !m.exact {
		return line, below, line.Errorf("several headers stand on this line: put each on a line of its own")
	}
	if !hasStatus {
		below = rest
	}
	headers, body, err := readHeaders(below)
	m.elided = false
	for line := range below.Before(body).Lines() {
		m.elided = m.elided || isElision(line)
	}
	if !m.exact && !m.crlf {
		m.dropComments(headers)
	}
	if at := headers.First(":status"); at >= 0 {
		status, _ = strconv.Atoi(headers[at].Value)
	}
	m.entry.Case.Status = status
	m.entry.Case.Headers = slices.DeleteFunc(headers, func(h model.Header) bool { return h.Name[0] == ':' })
	return line, body, err
}

// dropComments takes off what the author of a report wrote after a header's value.
func (m *message) dropComments(headers model.Headers) {
	for i, h := range headers {
		if value, comment := cutComment(h); comment != "" {
			headers[i].Value = value
			m.entry.Remark("Took %s for a comment, and not for a part of the %s.", phrase.Code(comment), phrase.Code(h.Name))
		}
	}
}

// isInterim reports whether a browser goes on to another response after this status line.
func isInterim(line scan.Span) bool {
	status, ok := scan.StatusOf(line)
	return ok && (status < 200 || httpstatus.IsRedirect(status) || status == 401 || status == 407 ||
		strings.HasSuffix(ascii.Lower(line.Trim().String()), "connection established"))
}

// cutNext splits what follows the headers of the nth response into its body and the next response, if there is one.
func (m *message) cutNext(statusLine, after scan.Span, nth int) (body, next scan.Span) {
	if next = after.TrimLeft(); isInterim(statusLine) && scan.StartsResponse(next) {
		return after.To(0), next
	}
	if length, ok := entry.ContentLength(m.entry.Case.Headers); ok && length <= int64(after.Len()) {
		if next = after.From(int(length)).TrimLeft(); scan.StartsResponse(next) {
			return after.To(int(length)), next
		}
		if next.Empty() && !m.command.headersOnly {
			return after, after.AtEnd()
		}
	}
	status, hasStatus := scan.StatusOf(statusLine)
	// A redirect's body may have lost its line ends, or be in chunks.
	if status/100 == 3 {
		if next, found := findStatusLine(after); found {
			return after.Before(next), next
		}
	}
	if isLast := nth+1 == len(m.command.Addresses); isLast && !m.command.headersOnly || !hasStatus {
		return after, after.AtEnd()
	}
	if next = after.TrimLeft(); scan.StartsResponse(next) {
		return after.To(0), next
	}
	if next, found := findNextHead(after); found && !m.exact {
		m.entry.Caveat(entry.CaveatBodyChanged, "No Content-Length shows where the body ends, so it is taken to end at the next status line.")
		return after.Before(next), next
	}
	return after, after.AtEnd()
}

// findNextHead finds a status line with a header below it. After a body with no final line end, it is in mid-line.
func findNextHead(body scan.Span) (scan.Span, bool) {
	if !strings.Contains(body.String(), "HTTP/") {
		return body, false
	}
	var quoted quotation
	for line, below := range body.Lines() {
		if at := strings.LastIndex(line.String(), "HTTP/"); at >= 0 && scan.StartsResponse(line.From(at)) && startsHeader(below) {
			above := quoted
			if above.pass(line.To(at)); !above.isOpen() && holdsKnownHeader(below) {
				return body.Since(line.From(at)), true
			}
		}
		quoted.pass(line)
	}
	return body, false
}

func holdsKnownHeader(lines scan.Span) bool {
	const mostLines = 12
	for range mostLines {
		if startsKnownHeader(lines) {
			return true
		} else if !startsHeader(lines) {
			break
		}
		_, lines = lines.CutLine()
	}
	return false
}
