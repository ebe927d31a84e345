package response

import (
	"cmp"
	"slices"
	"strings"

	"github.com/mimescope/mimescope/internal/ascii"
	"github.com/mimescope/mimescope/internal/paste/entry"
	"github.com/mimescope/mimescope/internal/paste/scan"
	"github.com/mimescope/mimescope/internal/pick"
)

// part is what one command printed, or what one code block holds.
type part struct {
	command string
	output  scan.Span
}

// splitTranscript splits a paste at each further command and code fence. There is always at least one part.
func splitTranscript(in scan.Input) []part {
	parts := []part{{in.Command, in.Open}}
	if fillsItsLength(in.Open) || in.Command == "" && in.Open.Len() > scan.HeadSize && !mayHoldBorder(in.Open.String()) {
		return parts
	}
	fence, headersOnly := in.Fence, ParseCommand(in.Command).headersOnly
	inResponse := fitOutput(in.Open) == scan.Likely
	var quoted quotation
	for rest := in.Open; !rest.Empty(); {
		line, below := rest.CutLine()
		output, command, isBorder := cutCommand(line, below, in.Prompt, headersOnly, quoted)
		if isBorder {
			var more string
			more, below = scan.CutContinuation(line, below)
			command += more
		} else if mark := scan.FenceMark(line.Trim().String()); mark != "" && (mark == fence || fence == "" && !inResponse) {
			output, isBorder, fence = line.To(0), true, pick.If(fence == "", mark, "")
			if last := parts[len(parts)-1]; last.output.Before(line).Trim().Empty() {
				command = last.command
			}
		} else {
			quoted.pass(line)
		}
		if rest = below; isBorder {
			last := &parts[len(parts)-1]
			last.output.End = max(output.End, last.output.Start)
			rest = skipBlankLines(below)
			parts = append(parts, part{command, rest})
			headersOnly, inResponse, quoted = ParseCommand(command).headersOnly, scan.StartsResponse(rest), quotation{}
		}
	}
	return parts
}

// mayHoldBorder spares a long body the search line by line: without a prompt, only a fence or a fetcher starts a part.
func mayHoldBorder(text string) bool {
	return scan.Mentions(text, "```", "~~~") || slices.ContainsFunc(fetchers, func(f fetcher) bool {
		return slices.ContainsFunc(f.names, func(name string) bool { return scan.Mentions(text, name+" ", name+".exe") })
	})
}

// cutCommand splits a line into the end of one command's output and the next command. A body may hold commands too,
// so it takes only one that follows the paste's own prompt, or that a response follows.
func cutCommand(line, below scan.Span, prompt string, headersOnly bool, quoted quotation) (output scan.Span, command string, found bool) {
	if at := strings.LastIndex(line.String(), prompt); len(prompt) > 3 && at >= 0 {
		command = line.From(at + len(prompt)).Trim().String()
		return line.To(at), command, command != ""
	}
	_, typed, isPrompt := scan.CutPrompt(line.Trim().String())
	if isPrompt && typed != "" && headersOnly {
		return line.To(0), typed, true
	}
	before, fetch, isFetch := CutFetch(line)
	if !isFetch {
		return line, "", false
	}
	quoted.pass(before)
	// The limit keeps a paste that is all continued lines from being read many times over.
	_, next := scan.CutContinuation(line, below.Head(8<<10))
	if next = skipMeter(skipBlankLines(next)); quoted.isOpen() || !startsOutput(next) {
		return line, "", false
	}
	if output = before.TrimRight(); isPrompt || prompt == "" && len(strings.Fields(output.String())) < 8 && !strings.Contains(output.String(), "<") {
		return line.To(0), fetch.String(), true
	}
	return output.To(len(strings.TrimSuffix(output.String(), cmp.Or(prompt, "$")))), fetch.String(), true
}

// startsOutput reports whether the text starts as the output of a fetcher does.
func startsOutput(s scan.Span) bool {
	return scan.StartsResponse(s.TrimLeft()) || startsKnownHeader(s) || isVerbose(s) || s.HasAnyPrefix("curl: (", "--2", "Spider mode", "  % Total")
}

func skipBlankLines(s scan.Span) scan.Span {
	for line := range s.Lines() {
		if !line.Trim().Empty() {
			return s.Since(line)
		}
	}
	return s.AtEnd()
}

// fillsItsLength reports whether the text is one response, whose Content-Length accounts for all of it.
func fillsItsLength(s scan.Span) bool {
	_, below := s.CutLine()
	headers, body, _ := readHeaders(below)
	length, _ := entry.ContentLength(headers)
	return scan.StartsResponse(s) && length > 0 && length <= int64(body.Len()) && body.From(int(length)).Trim().Empty()
}

// quotation follows whether a body is inside an element or a code block in which it may quote a response.
type quotation struct {
	elements int
	fenced   bool
}

var quotingElements = []string{"pre", "code", "textarea", "script", "html", "svg"}

func (q quotation) isOpen() bool { return q.elements > 0 || q.fenced }

func (q *quotation) pass(line scan.Span) {
	if scan.FenceMark(line.Trim().String()) != "" {
		q.fenced = !q.fenced
	}
	for _, tag, found := strings.Cut(line.String(), "<"); found; _, tag, found = strings.Cut(tag, "<") {
		name, closes := strings.CutPrefix(tag, "/")
		for _, quoting := range quotingElements {
			if len(name) >= len(quoting) && name[0]|0x20 == quoting[0] && ascii.EqualFold(name[:len(quoting)], quoting) {
				q.elements += pick.If(closes, -1, 1)
			}
		}
	}
}
