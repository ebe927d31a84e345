package paste

import (
	"slices"
	"strings"

	"github.com/mimescope/mimescope/engine/model"
)

// longestLead is how many lines of other text may stand above a response.
const longestLead = 12

// skipLead finds a response, or curl's log of one, below a few lines of other text. lines is 0 if there is none.
func skipLead(s span) (response span, lines int) {
	if headers, _, _ := readHeaders(s); startsResponse(s) || slices.ContainsFunc(responseHeaders, headers.Has) {
		return s, 0
	}
	for response = s; lines < longestLead && !response.empty(); {
		_, response = response.cutLine()
		lines++
		start := skipMeter(response)
		if line, below := start.cutLine(); startsResponse(line) && startsHeader(below) || isVerbose(start) {
			return start, lines
		}
	}
	return s, 0
}

func startsHeader(s span) bool {
	line, _ := s.cutLine()
	headers, _, _ := readHeaders(line)
	return len(headers) > 0
}

// fitAfterLead takes a response below the command that fetched it. Below other text it may be a quotation.
func fitAfterLead(s span) fit {
	response, lines := skipLead(s)
	if lines == 0 {
		return unfit
	}
	lead := s.to(response.start - s.start).String()
	if !strings.HasPrefix(lead, "<") && !strings.Contains(lead, "```") && slices.ContainsFunc(strings.Split(lead, "\n"), runsCurl) {
		return likely
	}
	return possible
}

// runsCurl reports whether a line is a curl command, alone or after a prompt of a kind that we do not know.
func runsCurl(line string) bool {
	before, _, found := strings.Cut(strings.Replace(line, "curl.exe ", "curl ", 1), "curl ")
	before = strings.TrimSpace(before)
	return found && (before == "" || among(before[len(before)-1], "$%>") || before[len(before)-1] > '~')
}

// isMistypedStatus reports whether a line stands above a response's headers and is nearly a status line.
func isMistypedStatus(line, below span) bool {
	word, _ := line.cutWord()
	name, version, _ := strings.Cut(model.Lower(word.String()), "/")
	if name == "" || len(name) > len("https") || !all(name, func(b byte) bool { return among(b, "htps") }) ||
		version == "" && name != "http" || startsResponse(line) {
		return false
	}
	headers, _, _ := readHeaders(below)
	return slices.ContainsFunc(responseHeaders, headers.Has)
}

// wgetHeaders gathers the responses in a log of wget -S, which indents them.
func wgetHeaders(s span) (responses span, isLog bool) {
	if !s.hasPrefix("--") || !strings.Contains(s.String(), "\nHTTP request sent, ") {
		return s, false
	}
	var kept strings.Builder
	for line := range s.lines() {
		text := line.trim()
		if isLog = isLog || startsResponse(text); line.hasPrefix("  ") && (startsResponse(text) || startsHeader(text)) {
			kept.WriteString(text.String())
		}
		kept.WriteByte('\n')
	}
	return s.replaced(kept.String()).trim(), isLog
}
