package paste

import (
	"cmp"
	"errors"
	"slices"
	"strconv"
	"strings"

	"github.com/mimescope/mimescope/engine/mediatype"
	"github.com/mimescope/mimescope/engine/model"
)

// statusOf reads the code of a status line at the start of the span.
func statusOf(s span) (status int, ok bool) {
	if !model.EqualFold(s.to(min(len("HTTP/"), s.len())).String(), "HTTP/") {
		return 0, false
	}
	line, _ := s.cutLine()
	version, rest := line.from(len("HTTP/")).cutWord()
	code, _ := rest.cutWord()
	status, _ = strconv.Atoi(code.String())
	return status, all(version.String(), func(b byte) bool { return isDigit(b) || b == '.' }) &&
		code.len() == 3 && status >= 100
}

func startsResponse(s span) bool {
	_, ok := statusOf(s)
	return ok
}

// targetOf reads the URL or path of a request line.
func targetOf(line span) (target string, ok bool) {
	method, rest := line.cutWord()
	url, rest := rest.cutWord()
	version, rest := rest.cutWord()
	return url.String(), all(method.String(), isLetter) && version.hasPrefix("HTTP/") && rest.trim().empty()
}

func holdsResponse(bytes Entry) bool {
	return startsResponse(spanOf(string(bytes.Case.Body[:min(len(bytes.Case.Body), 64)])))
}

// readEncodedResponse reads a response from the bytes that a dump or other encoding held.
func readEncodedResponse(bytes Entry, label string) ([]Entry, error) {
	m := message{exact: true, unread: bytes.Case.TrueSize() - int64(len(bytes.Case.Body))}
	m.entry.note("Decoded the response from %s.", label)
	if m.unread == 0 {
		m.entry.Notes = append(m.entry.Notes, bytes.Notes...)
	}
	entries, err := m.readAll(spanOf(string(bytes.Case.Body)))
	if fault, ok := errors.AsType[*Error](err); ok && fault.Line > 0 {
		err = errors.New("in line " + model.Thousands(fault.Line) + " of the decoded response: " + fault.Cause)
	}
	return entries, err
}

// responseHeaders show that lines of the form "Name: value" belong to a response.
var responseHeaders = []string{"content-type", "set-cookie", "x-content-type-options", "content-disposition", ":status"}

func fitResponse(in input) fit {
	start := skipMeter(in.open)
	line, below := start.trimLeft().cutLine()
	if startsResponse(line) {
		if below.empty() && strings.Count(line.String(), " ") > 5 {
			return possible // a sentence about a status line
		}
		return likely
	}
	if isVerbose(start) || isMistypedStatus(line, below) {
		return likely
	}
	if _, isLog := wgetHeaders(start); isLog {
		return likely
	}
	if _, isRequest := targetOf(line); isRequest {
		headers, _, _ := readHeaders(below)
		if _, found := findStatusLine(below); found || headers.Has("Cookie") || headers.Has("Authorization") {
			return likely
		}
		return unfit
	}
	headers, _, err := readHeaders(dedent(start))
	if err != nil || !slices.ContainsFunc(responseHeaders, headers.Has) {
		return max(fitAfterLead(start), fitTable(start))
	}
	// A mail has such lines too.
	if headers.Has("Set-Cookie") || len(headers) > 1 && !headers.Has("MIME-Version") && !headers.Has("From") {
		return likely
	}
	return possible
}

func findStatusLine(s span) (span, bool) {
	for line := range s.lines() {
		if startsResponse(line) {
			return s.from(line.start - s.start), true
		}
	}
	return s, false
}

// dedent takes the indentation of the first line off every line that has it.
func dedent(s span) span {
	indent := s.whole[s.start:s.trimLeft().start]
	if indent == "" {
		return s
	}
	return s.replaced(strings.ReplaceAll(s.trimLeft().String(), "\n"+indent, "\n"))
}

// replaced is other text that starts on the same line as the span.
func (s span) replaced(text string) span {
	above := strings.Count(s.whole[:s.start], "\n")
	return spanOf(strings.Repeat("\n", above) + text).from(above)
}

func readResponse(in input) ([]Entry, error) {
	m := message{prompt: in.prompt}
	rest := dedent(skipMeter(in.open))
	line, below := rest.cutLine()
	if strings.Contains(line.String(), "\u00a0") {
		rest = rest.replaced(strings.ReplaceAll(rest.String(), "\u00a0", " "))
		line, below = rest.cutLine()
		m.entry.note("Took the non-breaking spaces as spaces.")
	}
	if isVerbose(rest) {
		return m.readVerbose(rest)
	}
	if isMistypedStatus(line, below) {
		return nil, line.errorf("this is not a status line, which looks like HTTP/1.1 200 OK")
	}
	if headers, isLog := wgetHeaders(rest); isLog {
		m.entry.note("Took the headers from wget's log, which has no body.")
		return m.readAll(headers)
	}
	if _, _, err := readHeaders(rest); err != nil && fitTable(rest) > fitAfterLead(rest) {
		return m.readTable(rest)
	}
	if target, isRequest := targetOf(line); isRequest {
		headers, _, _ := readHeaders(below)
		m.entry.setRequest(target, headers)
		var found bool
		if rest, found = findStatusLine(below); !found {
			return nil, line.errorf("this is a request, and it is the response that a browser sniffs: paste that")
		}
	} else if response, lines := skipLead(rest); lines > 0 {
		m.entry.note("Skipped %s above the response.", model.Count(lines, "line"))
		if rest = response; isVerbose(rest) {
			return m.readVerbose(rest)
		}
	}
	return m.readAll(rest)
}

// message is a response being read.
type message struct {
	entry Entry
	// exact says that the text is the very bytes that were sent, so no line end was changed and nothing added.
	exact bool
	// unread counts the bytes past the end of the text that a limit cut off.
	unread int64
	// prompt is the shell's prompt, if the paste showed it.
	prompt string
	// crlf says that the header lines end as HTTP wants them to.
	crlf bool
}

// readAll reads each final response, and skips the interim ones and redirects that lead to it.
func (m message) readAll(rest span) ([]Entry, error) {
	var entries []Entry
	for skipped := 0; ; {
		status, hasStatus := statusOf(rest)
		line, below := rest.cutLine()
		m.crlf = rest.from(line.len()).hasPrefix("\r")
		if !hasStatus {
			below = rest
		}
		headers, body, err := readHeaders(below)
		if err != nil {
			return nil, err
		}
		if at := headers.First(":status"); at >= 0 {
			status, _ = strconv.Atoi(headers[at].Value)
		}
		m.entry.Case.Status = status
		m.entry.Case.Headers = slices.DeleteFunc(headers, func(h model.Header) bool { return h.Name[0] == ':' })
		body, rest = m.cutNext(line, body)
		if !rest.empty() && isInterim(line) {
			if skipped++; model.IsRedirect(status) {
				m.entry.follow()
			}
			continue
		}
		if skipped > 0 {
			m.entry.note("Skipped %s before the final one.", model.Count(skipped, "response"))
		}
		if err := m.readBody(body); err != nil {
			return nil, err
		}
		m.entry.finish()
		if entries = append(entries, m.entry); rest.empty() {
			return entries, nil
		}
		m.entry, skipped = Entry{}, 0
	}
}

// isInterim reports whether a browser goes on to another response after this status line.
func isInterim(line span) bool {
	status, ok := statusOf(line)
	return ok && (status < 200 || model.IsRedirect(status) || status == 401 || status == 407 ||
		strings.HasSuffix(model.Lower(line.trim().String()), "connection established"))
}

// cutNext splits what follows the headers into this response's body and the next response, if there is one.
func (m message) cutNext(statusLine, after span) (body, next span) {
	if next = after.trimLeft(); isInterim(statusLine) && startsResponse(next) {
		return after.to(0), next
	}
	if length, ok := contentLength(m.entry.Case.Headers); ok && length < int64(after.len()) {
		if next = after.from(int(length)).trimLeft(); startsResponse(next) {
			return after.to(int(length)), next
		}
	}
	// A redirect's body may have lost its line ends, or be in chunks.
	if status, _ := statusOf(statusLine); status/100 == 3 {
		if next, found := findStatusLine(after); found {
			return after.to(next.start - after.start), next
		}
	}
	return after, after.from(after.len())
}

func contentLength(headers model.Headers) (int64, bool) {
	length, err := strconv.ParseInt(valueOf(headers, "Content-Length"), 10, 54)
	return length, err == nil && length >= 0
}

func valueOf(headers model.Headers, name string) string {
	if at := headers.Last(name); at >= 0 {
		return headers[at].Trimmed()
	}
	return ""
}

const headersTooLong = "the headers go past their limit of 256 KiB"

// readHeaders reads lines up to a blank one or the end.
func readHeaders(rest span) (headers model.Headers, body span, err error) {
	for start := rest.start; !rest.empty(); {
		var line span
		if line, rest = rest.cutLine(); line.trim().empty() {
			break
		}
		if line.end-start > model.MaxHeaders {
			return nil, rest, line.errorf(headersTooLong)
		}
		if _, command, isPrompt := cutPrompt(line.trim().String()); isPrompt && command == "" && rest.empty() {
			break
		}
		text := line.String()
		if text[0] == '\x1b' { // curl prints names in bold
			text = cmp.Or(withoutColours(text), text)
		}
		name, value, found := strings.Cut(text[1:], ":") // a name may start with a colon
		name = strings.TrimRight(text[:1]+name, " \t")
		if !found || !isHeaderName(name) {
			return headers, rest, line.errorf("this is not a header: write Name: value, or put a blank line before the body")
		}
		value, rest = unfold(value, rest)
		headers = append(headers, model.Header{Name: strings.Clone(name), Value: value})
	}
	return headers, rest, nil
}

// isHeaderName allows for HTTP/2's own fields, which start with a colon.
func isHeaderName(name string) bool { return mediatype.IsToken(strings.TrimPrefix(name, ":")) }

// unfold joins to a header's value the indented lines that continue it.
func unfold(value string, rest span) (string, span) {
	joined := []byte(strings.Trim(value, " \t"))
	for rest.hasPrefix(" ") || rest.hasPrefix("\t") {
		line, below := rest.cutLine()
		if line.trim().empty() {
			break
		}
		joined, rest = append(append(joined, ' '), strings.Trim(line.String(), " \t")...), below
	}
	return strings.TrimLeft(string(joined), " "), rest
}
