package response

import (
	"strings"

	"github.com/mimescope/mimescope/engine/model"
	"github.com/mimescope/mimescope/internal/ascii"
	"github.com/mimescope/mimescope/internal/paste/scan"
	"github.com/mimescope/mimescope/internal/paste/signs"
)

// longestLead is how many lines of other text may stand above a response.
const longestLead = 12

// skipLead finds a response, or curl's log of one, below a few lines of other text. lines is 0 if there is none.
func skipLead(s scan.Span) (response scan.Span, lines int) {
	if headers, _, _ := readHeaders(s); scan.StartsResponse(s) || belongToResponse(headers) {
		return s, 0
	}
	for response = s; lines < longestLead && !response.Empty(); {
		_, response = response.CutLine()
		lines++
		start := skipMeter(response)
		line, below := start.CutLine()
		if scan.StartsResponse(line.TrimLeft()) && startsHeader(below.TrimLeft()) || isVerbose(start) || startsHeaderLines(start) {
			return start, lines
		}
	}
	return s, 0
}

// startsHeaderLines reports whether a response's headers start here, with no status line.
func startsHeaderLines(s scan.Span) bool {
	if line, _ := s.CutLine(); !startsHeader(line.TrimLeft()) {
		return false
	}
	headers, _, err := readHeaders(dedent(s.Head(model.MaxHeaders)))
	return err == nil && belongToResponse(headers)
}

// startsHeader reports whether a line starts with the name of a known header and a colon.
func startsHeader(s scan.Span) bool {
	line, _ := s.CutLine()
	headers, _, _ := readHeaders(line)
	return len(headers) > 0
}

// fitAfterLead takes a response below the command that fetched it, a title or a console message. Below other text
// it may be a quotation.
func fitAfterLead(s scan.Span) scan.Fit {
	response, lines := skipLead(s)
	if lines == 0 {
		return scan.Unfit
	}
	lead := s.Before(response)
	if !lead.HasPrefix("<") && !strings.Contains(lead.String(), "```") &&
		(commandAmong(lead) != "" || isTitle(lead.Trim().String()) || signs.MessageIn(lead.String(), longestLead)) {
		return scan.Likely
	}
	return scan.Possible
}

// isTitle reports whether a text is a few words that announce a response.
func isTitle(text string) bool {
	const mostWords = 8
	text = ascii.Lower(text)
	return len(text) < 100 && len(strings.Fields(text)) <= mostWords && !strings.Contains(text, "\n") &&
		(strings.Contains(text, "response") || scan.Mentions(text, "header", "output") && !strings.Contains(text, "request"))
}

// isMistypedStatus reports whether a line stands above a response's headers and is nearly a status line.
func isMistypedStatus(line, below scan.Span) bool {
	word, _ := line.CutWord()
	name, version, _ := strings.Cut(ascii.Lower(word.String()), "/")
	if name == "" || len(name) > len("https") || strings.Trim(name, "htps") != "" ||
		version == "" && name != "http" || scan.StartsResponse(line) {
		return false
	}
	headers, _, _ := readHeaders(below)
	return belongToResponse(headers)
}

// wgetHeaders gathers the responses in a log of wget -S, which indents them.
func wgetHeaders(s scan.Span) (responses scan.Span, isLog bool) {
	if !s.HasAnyPrefix("--", "Spider mode") || !strings.Contains(s.String(), "\nHTTP request sent, ") {
		return s, false
	}
	var kept strings.Builder
	for line := range s.Lines() {
		text := line.Trim()
		if isLog = isLog || scan.StartsResponse(text); line.HasPrefix("  ") && (scan.StartsResponse(text) || startsHeader(text)) {
			kept.WriteString(text.String())
		}
		kept.WriteByte('\n')
	}
	return s.Replaced(kept.String()).Trim(), isLog
}

// wgetAddresses lists what wget was asked for, without the addresses to which it was redirected.
func wgetAddresses(log scan.Span) []string {
	var addresses []string
	redirected := false
	for line := range log.Lines() {
		if _, address, found := strings.Cut(line.String(), "--  "); found && line.HasPrefix("--") {
			if !redirected {
				addresses = append(addresses, strings.TrimSpace(address))
			}
			redirected = false
		}
		redirected = redirected || line.Trim().HasSuffix("[following]")
	}
	return addresses
}
