package response

import (
	"cmp"
	"strings"

	"github.com/mimescope/mimescope/engine/model"
	"github.com/mimescope/mimescope/internal/ascii"
	"github.com/mimescope/mimescope/internal/paste/entry"
	"github.com/mimescope/mimescope/internal/paste/scan"
)

// isMeter reports whether a line is part of curl's progress meter.
func isMeter(line scan.Span) bool {
	line = line.Trim()
	first, _ := line.CutWord()
	return line.HasAnyPrefix("% Total", "Dload  Upload") || scan.All(first.String(), ascii.IsDigit) && scan.Mentions(line.String(), " --:--:-- ", " 0:00:0")
}

// opensMeterRow reports whether the text starts with the CR that opens a row of the meter, as a text box has it: as an LF.
func opensMeterRow(s scan.Span) bool {
	if !s.HasPrefix("\n") || s.HasPrefix("\n\r") {
		return false
	}
	row, _ := s.From(1).CutLine()
	return isMeter(row)
}

// skipMeter skips the progress meter above curl's output. Its first line looks like a prompt, and is gone already.
func skipMeter(s scan.Span) scan.Span {
	for {
		line, rest := s.CutLine()
		if !isMeter(line) && !opensMeterRow(s) {
			return s
		}
		if at := strings.Index(line.String(), "HTTP/"); at >= 0 {
			return s.From(at)
		}
		s = rest
	}
}

// cutVerbose splits a line of curl -v into its mark (one of * > < { }) and its text. The mark is 0 on other lines.
func cutVerbose(line scan.Span) (mark byte, text scan.Span) {
	if isMeter(line) { // the meter leaves its line open
		if at := strings.IndexAny(line.String(), "*><{}"); at >= 0 {
			line = line.From(at)
		}
	}
	if line.Empty() || !scan.Among(line.String()[0], "*><{}") || line.Len() > 1 && line.String()[1] != ' ' {
		return 0, line
	}
	return line.String()[0], line.From(min(2, line.Len()))
}

// isVerbose reports whether the text is a log of curl -v that gets as far as a response.
func isVerbose(s scan.Span) bool {
	s = s.TrimLeft()
	const mostUnmarked = 3
	unmarked := 0
	for line := range s.Lines() {
		mark, text := cutVerbose(line.TrimLeft())
		if mark == '<' {
			return scan.StartsResponse(text)
		}
		if mark == 0 && !isMeter(line) && !line.HasAnyPrefix("Note: ", "Warning: ") && !line.Empty() {
			if unmarked++; line.Start == s.Start || unmarked > mostUnmarked {
				return false
			}
		}
	}
	return false
}

// readVerbose reads the final responses in a log of curl -v.
func (m message) readVerbose(rest scan.Span) ([]entry.Entry, error) {
	var entries []entry.Entry
	var target string
	for skipped := 0; ; {
		line, below := rest.CutLine()
		mark, text := cutVerbose(line)
		if mark == '>' {
			target = cmp.Or(m.takeRequestLine(text), target)
		}
		if rest.Empty() {
			return withFault(entries, rest.Errorf("curl's log has no response"))
		}
		if rest = below; mark != '<' || !scan.StartsResponse(text) {
			continue
		}
		block, after := cutVerboseHeaders(rest)
		body, next := cutVerboseBody(after)
		if (isInterim(text) || !strings.Contains(target, "/") && target != "") && !next.Empty() {
			rest, skipped = after, skipped+1
			continue
		}
		headers, _, err := readHeaders(below.Replaced(block))
		if err != nil {
			return withFault(entries, err)
		}
		m.noteSkipped(skipped)
		if m.begin(len(entries)); target != "" && (skipped > 0 || m.entry.Case.Path == "") {
			m.entry.SetURL(target)
		}
		m.entry.Case.Status, _ = scan.StatusOf(text)
		m.entry.Case.Headers = headers
		if m.entry.Case.Status/100 == 3 && m.entry.Case.Status != 304 && !next.Empty() {
			m.entry.Remark("Browsers stop at status %d, so the responses after it are left out.", m.entry.Case.Status)
			body, next = body.To(0), next.To(0)
		}
		read, err := m.finishVerbose(m.withoutLog(body))
		if err != nil {
			return withFault(entries, err)
		}
		entries = append(entries, read...)
		if rest, skipped = next, 0; rest.Empty() {
			return entries, nil
		}
	}
}

// takeRequestLine notes a line of a request, and gives its target if it is the first.
func (m *message) takeRequestLine(text scan.Span) string {
	if target, isFirst := TargetOf(text); isFirst {
		m.command.Headers, m.command.headersOnly = nil, text.HasPrefix("HEAD ")
		return target
	}
	if header, err := model.ParseHeader(text.String()); err == nil {
		m.command.Headers = append(m.command.Headers, header)
	}
	return ""
}

// finishVerbose reads what curl printed below a response's log: its body, or with -i the whole response again.
func (m *message) finishVerbose(body scan.Span) ([]entry.Entry, error) {
	if length, _ := entry.ContentLength(m.entry.Case.Headers); scan.StartsResponse(body) && length != int64(body.Len()) {
		m.command.Addresses = []string{m.entry.Address}
		whole, err := m.readAll(body)
		m.entry = entry.Draft{}
		return whole, err
	}
	return []entry.Entry{m.finish(body)}, nil
}

// cutVerboseBody splits what follows a response's headers at the log of the next request, if that has a response.
func cutVerboseBody(s scan.Span) (body, next scan.Span) {
	inLog, inRequest := false, false
	for line := range s.Lines() {
		mark, text := cutVerbose(line)
		if mark != 0 && !inLog {
			next, inLog = s.Since(line), true
		}
		switch {
		case mark == '<' && scan.StartsResponse(text):
			return s.Before(next), next
		case mark == '>':
			inRequest = true
		case mark == 0 && !inRequest && !line.Empty():
			inLog = false
		}
	}
	return s, s.AtEnd()
}

// cutVerboseHeaders gathers the header lines that follow a status line. With -i, curl prints each one twice.
func cutVerboseHeaders(start scan.Span) (block string, rest scan.Span) {
	var lines strings.Builder
	doubled := scan.StartsResponse(start)
	for rest = start; !rest.Empty(); {
		line, below := rest.CutLine()
		mark, text := cutVerbose(line)
		if mark == '>' || mark == '<' && scan.StartsResponse(text) || mark == 0 && !doubled && !isMeter(line) {
			break
		}
		if rest = below; mark != '<' {
			continue
		}
		if text.Trim().Empty() {
			if next, after := rest.CutLine(); doubled && next.Empty() {
				rest = after
			}
			break
		}
		lines.WriteString(text.String() + "\n")
	}
	return lines.String(), rest
}

// logLines start the lines that curl prints while a body arrives and after it.
var logLines = []string{
	"* Connection #", "* Closing connection", "* closing connection", "* shutting down connection", "* TLSv1.",
	"* (304) (", "* Leftovers after chunking", "* Excess found", "* HTTP 1.0, assume close", "* no chunk, no close",
	"* Ignoring the response-body", "* old SSL session ID", "* Curl_http_done", "* Added cookie ", "* Replaced cookie ",
	"* Failure writing output", "* Failed writing body", "* client returned ERROR on write", "* stopped the pause stream",
}

// withoutLog takes curl's own lines out of a body. In a terminal they can stand anywhere, even in mid-line.
func (m message) withoutLog(body scan.Span) scan.Span {
	length, hasLength := entry.ContentLength(m.entry.Case.Headers)
	without := func(anyStar bool) string {
		var kept strings.Builder
		for line, below := range body.Lines() {
			mark, text := cutVerbose(line)
			switch rest, star := body.Since(line), strings.LastIndex(line.String(), "* "); {
			case mark == '*' && anyStar, isMeter(line), opensMeterRow(rest), scan.Among(mark, "{}") && text.HasSuffix("bytes data]"):
			case star >= 0 && line.From(star).HasAnyPrefix(logLines...):
				kept.WriteString(line.To(star).String())
			default:
				kept.WriteString(rest.Before(below).String())
			}
		}
		return kept.String()
	}
	known := without(false)
	if strings.TrimSpace(without(true)) == "" && int64(len(known)) != length {
		return body.To(0) // only the log, as with -o or -I
	}
	if hasLength && int64(len(known)) != length {
		for _, other := range []string{body.String(), without(true)} {
			if int64(len(other)) == length {
				return body.Replaced(other)
			}
		}
	}
	return body.Replaced(known)
}
