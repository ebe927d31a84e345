// Package response reads HTTP responses as they are sent, and as curl, wget and HTTPie print them.
package response

import (
	"errors"
	"strings"

	"github.com/mimescope/mimescope/engine/model"
	"github.com/mimescope/mimescope/internal/ascii"
	"github.com/mimescope/mimescope/internal/paste/entry"
	"github.com/mimescope/mimescope/internal/paste/scan"
	"github.com/mimescope/mimescope/internal/paste/signs"
	"github.com/mimescope/mimescope/internal/phrase"
)

// TargetOf reads the URL or path of a request line.
func TargetOf(line scan.Span) (target string, ok bool) {
	method, rest := line.CutWord()
	url, rest := rest.CutWord()
	version, rest := rest.CutWord()
	return url.String(), scan.All(method.String(), ascii.IsLetter) && version.HasPrefix("HTTP/") && rest.Trim().Empty()
}

// StartsIn reports whether the bytes that an encoding held start with a status line.
func StartsIn(bytes entry.Entry) bool {
	return scan.StartsResponse(scan.Of(string(bytes.Case.Body[:min(len(bytes.Case.Body), 64)])))
}

// ReadEncoded reads a response from the bytes that a dump or other encoding held.
func ReadEncoded(bytes entry.Entry, label string) ([]entry.Entry, error) {
	m := message{exact: true, unread: bytes.Case.TrueSize() - int64(len(bytes.Case.Body))}
	m.entry.Remark("Decoded the response from %s.", label)
	if m.unread == 0 {
		m.entry.Remarks = append(m.entry.Remarks, bytes.Remarks...)
	}
	entries, err := m.readAll(scan.Of(string(bytes.Case.Body)))
	if fault, ok := errors.AsType[*scan.Error](err); ok && fault.Line > 0 {
		err = errors.New("in line " + phrase.Thousands(fault.Line) + " of the decoded response: " + fault.Cause)
	}
	return entries, err
}

// Fit tells how much a paste looks like a response.
func Fit(in scan.Input) scan.Fit {
	found := fitOutput(in.Open)
	if found == scan.Likely || in.Open.TrimLeft().HasPrefix("<") {
		return found
	}
	// Below a command, later output is more of the same. Below other text, a response may be a quotation.
	for _, later := range splitTranscript(in)[1:] {
		if fitOutput(later.output) == scan.Likely {
			if in.Command != "" || in.Fence != "" || signs.MessageIn(in.Open.String(), longestLead) {
				return scan.Likely
			}
			return max(found, scan.Possible)
		}
	}
	return found
}

// fitOutput tells how much what one command printed looks like a response.
func fitOutput(output scan.Span) scan.Fit {
	start := skipMeter(output)
	line, below := start.TrimLeft().CutLine()
	if runsTogether(line) && (scan.StartsResponse(line) || startsHeader(line)) {
		return scan.Unfit
	}
	if scan.StartsResponse(line) {
		if below.Empty() && strings.Count(line.String(), " ") > 5 {
			return scan.Possible // a sentence about a status line
		}
		return scan.Likely
	}
	if _, isLog := wgetHeaders(start); isLog || isVerbose(start) || isMistypedStatus(line, below) {
		return scan.Likely
	}
	if _, isRequest := TargetOf(line); isRequest {
		headers, _, _ := readHeaders(below)
		if _, found := findStatusLine(below); found || headers.Has("Cookie") || headers.Has("Authorization") {
			return scan.Likely
		}
		return scan.Unfit
	}
	lines, _ := singleSpaced(dedent(start))
	headers, body, err := readHeaders(lines)
	if err != nil || !belongToResponse(headers) {
		return max(fitAfterLead(start), fitTable(start))
	}
	// A mail has such lines too.
	isMail := headers.Has("MIME-Version") || headers.Has("From")
	if headers.Has("Set-Cookie") || !isMail && (len(headers) > 1 || headers[0].Value != "" || body.Trim().Empty()) {
		return scan.Likely
	}
	return scan.Possible
}

func findStatusLine(s scan.Span) (scan.Span, bool) {
	for line := range s.Lines() {
		if scan.StartsResponse(line) {
			return s.Since(line), true
		}
	}
	return s, false
}

// dedent takes the indentation of the first line off every line that has it.
func dedent(s scan.Span) scan.Span {
	indent := s.Before(s.TrimLeft()).String()
	if indent == "" {
		return s
	}
	return s.Replaced(strings.ReplaceAll(s.TrimLeft().String(), "\n"+indent, "\n"))
}

// Read reads every final response in a paste.
func Read(in scan.Input) ([]entry.Entry, error) {
	parts := splitTranscript(in)
	var entries []entry.Entry
	var leftOut bool
	for _, part := range parts {
		m := message{prompt: in.Prompt, command: ParseCommand(part.command)}
		if len(parts) > 1 && fitOutput(part.output) != scan.Likely && len(m.command.Addresses) == 0 {
			leftOut = leftOut || !part.output.Trim().Empty()
			continue
		}
		read, err := m.readOutput(part.output)
		if err != nil && len(parts) == 1 {
			return nil, err
		} else if err != nil {
			m.begin(0)
			m.entry.Err = err
			read = []entry.Entry{m.entry.Entry}
		}
		entries = append(entries, read...)
	}
	if len(entries) == 0 {
		return nil, in.Open.Errorf("there is no response here, which starts with a line such as HTTP/1.1 200 OK")
	}
	if leftOut {
		entries[0].Remarks = append(entries[0].Remarks, "Left out the text that is not part of a response.")
	}
	return entries, nil
}

// damagedSpacesEnd tells how far copying from a web page has turned spaces into non-breaking ones: all the way if the
// first line shows it, and through the headers if one stands after a header's colon.
func damagedSpacesEnd(response scan.Span) int {
	if line, _ := response.CutLine(); strings.Contains(line.String(), "\u00a0") {
		return response.Len()
	}
	end := 0
	for line := range response.Head(model.MaxHeaders).Lines() {
		if line.Trim().Empty() {
			break
		}
		if strings.Contains(line.String(), ":\u00a0") {
			end = line.End - response.Start
		}
	}
	return end
}

// readOutput reads the responses that one command printed.
func (m message) readOutput(output scan.Span) ([]entry.Entry, error) {
	rest := dedent(skipMeter(output))
	if end := damagedSpacesEnd(rest); end > 0 {
		rest = rest.Replaced(strings.ReplaceAll(rest.To(end).String(), "\u00a0", " ") + rest.From(end).String())
		m.entry.Remark("Took the non-breaking spaces as spaces.")
	}
	if _, _, err := readHeaders(rest); err != nil && fitTable(rest) > fitAfterLead(rest) {
		return m.readTable(rest)
	}
	if headers, isLog := wgetHeaders(rest); isLog {
		m.entry.Remark("Took the headers from wget's log.")
		m.command.Addresses, m.command.headersOnly = wgetAddresses(rest), true
		return m.readAll(headers)
	}
	line, below := rest.CutLine()
	if isMistypedStatus(line, below) {
		return nil, line.Errorf("this is not a status line, which looks like HTTP/1.1 200 OK")
	}
	if line.HasPrefix("curl: (") {
		return nil, line.Errorf("curl got no response: mend what it reports, and run it again")
	}
	if target, isRequest := TargetOf(line); isRequest {
		m.command.Addresses = []string{target}
		m.command.Headers, _, _ = readHeaders(below)
		var found bool
		if rest, found = findStatusLine(below); !found {
			return nil, line.Errorf("this is a request, and it is the response that a browser sniffs: paste that")
		}
	} else if response, lines := skipLead(rest); lines > 0 && !isVerbose(rest) {
		m.entry.Remark("Skipped %s above the response.", phrase.Count(lines, "line"))
		if command := commandAmong(rest.Before(response)); command != "" {
			m.command = ParseCommand(command)
		}
		rest = dedent(response)
	}
	if isVerbose(rest) {
		return m.readVerbose(rest)
	}
	if status, headers := rest.CutLine(); scan.StartsResponse(status) && !startsHeader(headers) && startsKnownHeader(headers) {
		rest = rest.Replaced(status.String() + "\n" + dedent(headers).String())
	}
	if single, wasDouble := singleSpaced(rest); wasDouble {
		m.entry.Remark("Left out the blank lines among the headers.")
		rest = single
	}
	return m.readAll(rest)
}
