package response

import (
	"cmp"
	"slices"
	"strings"

	"github.com/mimescope/mimescope/engine/model"
	"github.com/mimescope/mimescope/internal/ascii"
	"github.com/mimescope/mimescope/internal/mediatype"
	"github.com/mimescope/mimescope/internal/paste/scan"
)

const headersTooLong = "the headers go past their limit of 256 KiB"

// readHeaders reads lines up to a blank one or the end.
func readHeaders(rest scan.Span) (headers model.Headers, body scan.Span, err error) {
	for start := rest.Start; !rest.Empty(); {
		var line scan.Span
		if line, rest = rest.CutLine(); line.Trim().Empty() {
			break
		}
		if line.End-start > model.MaxHeaders {
			return nil, rest, line.Errorf(headersTooLong)
		}
		if _, command, isPrompt := scan.CutPrompt(line.Trim().String()); isPrompt && command == "" && rest.Empty() {
			break
		}
		if len(headers) > 0 && isComment(line) || isElision(line) {
			continue
		}
		text := line.String()
		if text[0] == '\x1b' { // curl prints names in bold
			text = cmp.Or(scan.WithoutColours(text), text)
		}
		for _, mark := range []string{"**", "`", "_"} { // a report's author has stressed the line or its name
			if inside, found := strings.CutPrefix(text, mark); found && strings.Contains(inside, mark) && startsKnownHeader(scan.Of(strings.Replace(inside, mark, "", 1))) {
				text = strings.Replace(inside, mark, "", 1)
			}
		}
		name, value, found := strings.Cut(text[1:], ":") // a name may start with a colon
		// Whitespace before the colon stays, since browsers differ on whether such a line counts.
		if name = text[:1] + name; !found || !isHeaderName(strings.TrimRight(name, " \t")) {
			return headers, rest, line.Errorf("this is not a header: write Name: value, or put a blank line before the body")
		}
		value, rest = unfold(withoutLinkCodes(value), rest)
		headers = append(headers, model.Header{Name: strings.Clone(name), Value: value})
	}
	return headers, rest, nil
}

// isComment reports whether a line is a comment that someone wrote among the headers.
func isComment(line scan.Span) bool { return line.HasAnyPrefix("# ", "// ") }

// cutComment splits a comment or an arrow off the value of a header that sniffing reads.
func cutComment(h model.Header) (value, comment string) {
	marks := []string{" <-", " ←", "  # ", "  // "}
	switch {
	case h.Is(model.ContentType), h.Is(model.ContentTypeOptions):
		marks = append(marks, " # ", " // ")
	case !h.Is(model.ContentDisposition): // a file name may hold " # "
		return h.Value, ""
	}
	for _, mark := range marks {
		if before, _, found := strings.Cut(h.Value, mark); found && strings.Count(before, `"`)%2 == 0 {
			return strings.TrimRight(before, " "), strings.TrimSpace(h.Value[len(before):])
		}
	}
	return h.Value, ""
}

// isElision reports whether a line stands for headers that someone left out.
func isElision(line scan.Span) bool {
	const longest = 16
	return line.Len() < longest && slices.Contains([]string{"...", "....", "…", "snip"}, strings.Trim(line.String(), "[]()<> \t"))
}

// isHeaderName allows for HTTP/2's own fields, which start with a colon.
func isHeaderName(name string) bool { return mediatype.IsToken(strings.TrimPrefix(name, ":")) }

// unfold joins to a header's value the indented lines that continue it.
func unfold(value string, rest scan.Span) (string, scan.Span) {
	joined := []byte(strings.Trim(value, " \t"))
	for rest.HasAnyPrefix(" ", "\t") {
		line, below := rest.CutLine()
		if line.Trim().Empty() {
			break
		}
		joined, rest = append(append(joined, ' '), strings.Trim(line.String(), " \t")...), below
	}
	return strings.TrimLeft(string(joined), " "), rest
}

// withoutLinkCodes drops the codes with which curl makes a Location a link in a terminal.
func withoutLinkCodes(value string) string {
	const open, end = "\x1b]8;;", "\x1b\\"
	for range 2 {
		if before, code, found := strings.Cut(value, open); found {
			_, after, _ := strings.Cut(code, end)
			value = before + after
		}
	}
	return value
}

// tellingHeaders show that lines of the form "Name: value" belong to a response.
var tellingHeaders = []string{
	"content-type", "set-cookie", "x-content-type-options", "content-disposition", ":status", "content-security-policy",
	"content-security-policy-report-only", "content-encoding", "cross-origin-resource-policy", "x-frame-options",
	"access-control-allow-origin", "strict-transport-security", "accept-ranges", "transfer-encoding", "x-powered-by",
}

// knownHeaders has those too that are often in a response, but also in other text.
var knownHeaders = slices.Concat(tellingHeaders, []string{"content-length", "server", "date", "etag", "last-modified", "cache-control", "connection", "location"})

func isAmong(names []string, name string) bool {
	return slices.Contains(names, ascii.Lower(strings.TrimSpace(name)))
}

func belongToResponse(headers model.Headers) bool {
	return slices.ContainsFunc(headers, func(h model.Header) bool { return isAmong(tellingHeaders, h.Name) })
}

// startsKnownHeader reports whether the first line is a header that responses often have.
func startsKnownHeader(s scan.Span) bool {
	const longestName = 64
	name, _, found := strings.Cut(scan.WithoutColours(s.Head(longestName).String()), ":")
	return found && !strings.Contains(name, "\n") && isAmong(knownHeaders, name)
}

// runsTogether reports whether headers stand in the middle of a line, as they do when its line breaks were lost.
func runsTogether(line scan.Span) bool {
	text := ascii.Lower(line.Head(scan.HeadSize).String())
	// A carriage return or a quote before the name is a test of the header's parser, not a slip.
	if strings.Contains(text, "\r") || text == "" {
		return false
	}
	return slices.ContainsFunc(knownHeaders, func(name string) bool {
		before, _, found := strings.Cut(text[1:], name+": ")
		return found && before != "" && !strings.HasSuffix(before, "-") && strings.Count(before, `"`)%2 == 0 &&
			(strings.Contains(before, ":") || scan.StartsResponse(line))
	})
}

// singleSpaced undoes the blank line that a forum or an editor put after each line of a response.
func singleSpaced(s scan.Span) (scan.Span, bool) {
	first, rest := s.CutLine()
	blank, rest := rest.CutLine()
	if !blank.Empty() || !startsKnownHeader(rest) || s.From(first.Len()).HasPrefix("\r\n\r\n") && !isDoubleSpaced(rest) ||
		!scan.StartsResponse(first) && !startsKnownHeader(first) {
		return s, false
	}
	if !isDoubleSpaced(rest) {
		return s.Replaced(first.String() + "\n" + rest.String()), true
	}
	return s.Replaced(strings.NewReplacer("\r\n\r\n", "\r\n", "\n\n", "\n").Replace(s.String())), true
}

func isDoubleSpaced(headers scan.Span) bool {
	_, rest := headers.CutLine()
	blank, rest := rest.CutLine()
	return blank.Empty() && startsHeader(rest)
}
