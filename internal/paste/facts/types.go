package facts

import (
	"slices"
	"strings"

	"github.com/mimescope/mimescope/engine/model"
	"github.com/mimescope/mimescope/internal/ascii"
	"github.com/mimescope/mimescope/internal/filetype"
	"github.com/mimescope/mimescope/internal/lists"
	"github.com/mimescope/mimescope/internal/mediatype"
	"github.com/mimescope/mimescope/internal/paste/scan"
)

// mention is a MIME type in a text.
type mention struct {
	value, essence string
	line           int
	// isStated says that it is given as the value of a Content-Type, and isWished that it is wanted rather than seen.
	isStated, isWished bool
	// isPrinted says that it is stated as tools do, with little but headers on its line.
	isPrinted bool
}

const topLevelTypes = "application audio binary font image model multipart text video"

func isSubtypeByte(b byte) bool { return scan.IsNameByte(b) || scan.Among(b, ".+-") }

// typesIn finds the types in the nth line. In a table, the name of the first may stand on the line above.
func typesIn(lines []line, n int) (found []mention) {
	l := lines[n]
	values := map[int]bool{0: n > 0 && keyOf(strings.Trim(lines[n-1].text, `:"'[]=> `)) == keyOf(model.ContentType)}
	headers := l.headers
	for _, h := range headers {
		values[h.from] = h.name == model.ContentType
	}
	for from, last := 0, 0; ; {
		slash := strings.IndexByte(l.lower[from:], '/')
		if slash < 0 {
			return found
		}
		slash += from
		start := slash
		for start > from && ascii.IsLetter(l.lower[start-1]) {
			start--
		}
		for len(headers) > 0 && headers[0].at <= slash {
			headers = headers[1:]
		}
		limit := len(l.text)
		if len(headers) > 0 {
			limit = headers[0].at
		}
		essence := strings.TrimRight(l.lower[start:slash+1+scan.Run(l.lower[slash+1:limit], isSubtypeByte)], ".-_")
		end := start + len(essence)
		from = max(end, slash+1)
		if start == slash || end == slash+1 || !values[start] && !isType(l.lower[:start], essence, l.lower[end:]) {
			continue
		}
		from += parametersAt(l.text[end:limit])
		isWish := l.role == roleWish || isWished(l.lower[last:start]) || strings.HasPrefix(strings.TrimLeft(l.lower[from:], "\"'`) "), "is expected")
		switch gap := strings.Join(wordsOf(l.lower[last:start]), " "); {
		case len(found) == 0 && isMessage(l): // in any language, a browser first names the type that it got
			isWish = strings.Contains(l.lower[:start], "expected")
		case len(found) == 0:
		case gap == "or", gap == "" && strings.Contains(l.lower[last:start], ","): // a list goes on
			isWish = found[len(found)-1].isWished
		case gap == "not", gap == "instead of", gap == "rather than":
			isWish = l.role == roleWish || !found[len(found)-1].isWished
		}
		m := mention{value: l.text[start:from], essence: essence, line: n, isStated: values[start], isWished: isWish}
		m.isPrinted = m.isStated && (len(values) > 2 || isAlone(l, m))
		found, last = append(found, m), from
	}
}

// isType tells a type from a path, from a pair such as audio/video, and from the type that an element or a request asks for.
func isType(before, essence, after string) bool {
	kind, subtype, _ := strings.Cut(essence, "/")
	if before != "" && scan.Among(before[len(before)-1], "/.-@") || strings.HasPrefix(after, "/") || !ascii.HasWord(topLevelTypes, kind) {
		return false
	}
	lead := strings.TrimRight(before[max(len(before)-24, 0):], "\"' ")
	if strings.HasSuffix(lead, " type=") || strings.HasSuffix(lead, "data:") || scan.Mentions(lead, "accept:", "accept=") {
		return false
	}
	return len(filetype.Extensions(essence)) > 0 || mediatype.JavaScript.Has(essence) || strings.HasPrefix(subtype, "x-") || strings.HasPrefix(subtype, "vnd.") ||
		strings.Contains(subtype, "+") || ascii.HasWord("octet-stream event-stream form-data json svg jpg js mp3 grpc unknown force-download cdfv2 typescript font-woff", subtype)
}

// parametersAt is the length of the parameters at the start of a text.
func parametersAt(text string) (size int) {
	for {
		rest, found := strings.CutPrefix(text[size:], ";")
		rest = strings.TrimLeft(rest, " ")
		name := scan.Run(rest, isNameByte)
		if !found || name == 0 || !strings.HasPrefix(rest[name:], "=") {
			return size
		}
		value := rest[name+1:]
		length := len(strings.TrimRight(value[:scan.Run(value, isSubtypeByte)], "."))
		if inside, _, isClosed := strings.Cut(strings.TrimPrefix(value, `"`), `"`); length == 0 && isClosed && scan.All(inside, scan.IsPrintable) {
			length = min(len(inside)+2, len(value))
		}
		size = len(text) - len(value) + length
	}
}

// chooseType picks the type that was sent, and the one that is expected. Where the text leaves a choice, it picks none.
// suits is the type that the file is known to need, or "".
func chooseType(mentions []mention, suits string) (sent mention, expected string) {
	var seen []mention
	for _, m := range mentions {
		if m.isWished && expected == "" {
			expected = m.essence
		} else if !m.isWished && !slices.ContainsFunc(seen, func(s mention) bool {
			return s.essence == m.essence && (s.isStated || !m.isStated) && (s.isPrinted || !m.isPrinted)
		}) {
			seen = append(seen, m)
		}
		if len(seen) > mostTypes {
			return mention{}, expected
		}
	}
	isWrong := func(m mention) bool {
		return m.essence != suits && (!mediatype.JavaScript.Has(suits) || !mediatype.JavaScript.Has(m.essence))
	}
	for _, isLikelier := range []func(mention) bool{
		func(m mention) bool { return m.isPrinted },
		func(m mention) bool { return strings.HasSuffix(m.essence, "/octet-stream") }, // people name it when they get it
		func(m mention) bool { return m.isStated },
		isWrong,
	} {
		if likelier := lists.Filter(seen, isLikelier); len(likelier) > 0 {
			seen = likelier
		}
	}
	if len(seen) > 0 && !slices.ContainsFunc(seen, func(m mention) bool { return m.essence != seen[0].essence }) {
		sent = seen[0]
	}
	return sent, expected
}

// mostTypes is how many types one account of a response can name. More are a table.
const mostTypes = 8
