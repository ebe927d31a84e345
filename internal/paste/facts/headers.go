package facts

import (
	"strconv"
	"strings"

	"github.com/mimescope/mimescope/engine/model"
	"github.com/mimescope/mimescope/internal/ascii"
	"github.com/mimescope/mimescope/internal/paste/scan"
)

// side is the part of an exchange that sends a header.
type side int

const (
	ofEither side = iota
	ofRequest
	ofResponse
)

// knownHeader is a header that is looked for. Only one with a name in starts, or any if that is "*", is taken as a fact:
// the others only show whose headers these are.
type knownHeader struct {
	name   string
	side   side
	starts string
}

var knownHeaders = map[string]knownHeader{}

func init() {
	for _, h := range []knownHeader{
		{model.ContentType, ofEither, ""}, {"Content-Length", ofEither, ""}, {"Cache-Control", ofEither, ""}, {"Connection", ofEither, ""},
		{model.ContentTypeOptions, ofResponse, "nosniff"}, {model.ContentDisposition, ofResponse, "attachment inline"},
		{model.ContentEncoding, ofResponse, "gzip br deflate zstd"}, {"Cross-Origin-Resource-Policy", ofResponse, "same cross"},
		{"Content-Security-Policy", ofResponse, "default script sandbox frame img object base style connect upgrade"},
		{"Accept-Ranges", ofResponse, "bytes none"}, {"Content-Range", ofResponse, "bytes"}, {"Server", ofResponse, "*"}, {"X-Powered-By", ofResponse, "*"},
		{"Range", ofRequest, "bytes"}, {"Sec-Fetch-Dest", ofRequest, "*"}, {"Sec-Fetch-Mode", ofRequest, "*"}, {"Sec-Fetch-Site", ofRequest, "*"},
	} {
		knownHeaders[keyOf(h.name)] = h
	}
	for name := range strings.SplitSeq("Date ETag Last-Modified Expires Vary Age Via Set-Cookie Transfer-Encoding X-Frame-Options X-Cache "+
		"Strict-Transport-Security Access-Control-Allow-Origin", " ") {
		knownHeaders[keyOf(name)] = knownHeader{name, ofResponse, ""}
	}
	for name := range strings.SplitSeq("User-Agent Authorization Accept Accept-Encoding Accept-Language Referer Cookie", " ") {
		knownHeaders[keyOf(name)] = knownHeader{name, ofRequest, ""}
	}
}

// keyOf is the same for Content-Type, content_type and ContentType.
func keyOf(name string) string {
	return strings.ReplaceAll(strings.ReplaceAll(ascii.Lower(name), "-", ""), "_", "")
}

// header is a known header's name in a line, with what follows the separator.
type header struct {
	knownHeader
	// at is the place of the name, and from and to are those of the value.
	at, from, to int
}

func isNameByte(b byte) bool { return ascii.IsLetter(b) || b == '-' || b == '_' }

// headersIn finds the known names in a line that a separator follows, however a program prints the pair.
func headersIn(text string) (found []header) {
	for at := 0; at < len(text); at++ {
		size := scan.Run(text[at:], isNameByte)
		if size == 0 {
			continue
		}
		end := at + size
		known, start := nameEnding(text[at:end])
		if gap := separatorAt(text, at, end); known.name != "" && gap > 0 {
			if len(found) > 0 {
				last := &found[len(found)-1]
				last.to = max(last.from, at+start)
			}
			found = append(found, header{known, at + start, end + gap, len(text)})
		}
		at = end
	}
	return found
}

// nameEnding finds the known name that is the word or, where line breaks were lost, the part of it from a capital on.
func nameEnding(word string) (_ knownHeader, start int) {
	const longest = 32
	for start = max(len(word)-longest, 0); start < len(word); start++ {
		isRunOn := start > 0 && word[start] < 'a' && ascii.IsLetter(word[start-1]) && strings.Contains(word[start:], "-")
		if start == 0 || isRunOn {
			if known, found := knownHeaders[keyOf(word[start:])]; found {
				return known, start
			}
		}
	}
	return knownHeader{}, 0
}

// separatorAt is the length of what stands between a name and its value, or 0 if that makes them no pair.
func separatorAt(text string, name, end int) int {
	gap := text[end:][:scan.Run(text[end:], func(b byte) bool { return scan.Among(b, " \t\"'`:=>,[]({|") })]
	isQuoted := name > 0 && scan.Among(text[name-1], `"'[(`)
	if strings.ContainsAny(gap, ":=|\t") || strings.HasPrefix(gap, "  ") && name == 0 || isQuoted && strings.Contains(gap, ",") {
		return len(gap)
	}
	return 0
}

// valueIn is the header's value, if it is of a kind that is taken and looks as it should.
func (h header) valueIn(l line) (string, bool) {
	value := l.text[h.from:h.to]
	// The value ends at its own closing mark, or at that of the pair.
	if lead := strings.TrimRight(l.text[:h.from], " "); scan.Among(lead[len(lead)-1], "\"'`") {
		value = upToQuote(value, lead[len(lead)-1])
	} else if h.at > 0 && scan.Among(l.text[h.at-1], "\"'`[") {
		value = upToQuote(value, strings.ReplaceAll(l.text[h.at-1:h.at], "[", "]")[0])
	}
	value = strings.TrimRight(value, " \t,.|`}")
	if !strings.Contains(h.name, "Content-") || h.name == model.ContentTypeOptions || h.name == model.ContentEncoding {
		value = ascii.Before(value, " ,;)]")
	}
	lower := ascii.Lower(value)
	isUsual := h.starts == "*" || ascii.HasWord(h.starts, lower[:scan.Run(lower, ascii.IsLetter)])
	return value, isUsual && h.starts != "" && scan.All(value, scan.IsPrintable)
}

// upToQuote cuts a value at the quote that closes it, and not at one around a file name or a keyword inside it.
func upToQuote(value string, quote byte) string {
	inner := false
	for i := range len(value) {
		switch {
		case value[i] != quote:
		case inner, i > 0 && scan.Among(value[i-1], "= ") && i+1 < len(value) && !scan.Among(value[i+1], ",]})"):
			inner = !inner
		default:
			return value[:i]
		}
	}
	return value
}

// reasons are the first words of the phrases that follow a status.
const reasons = "ok partial moved found not bad unauthorized forbidden unsupported internal service method error errors"

// statusesIn finds the numbers that a line gives as a status, by the word before or after them.
func statusesIn(l line) (statuses []int) {
	if status, ok := scan.StatusOf(scan.Of(strings.TrimLeft(l.text, "<`'\" "))); ok {
		return []int{status}
	}
	var words []string
	for field := range strings.FieldsSeq(l.lower) {
		if !strings.Contains(field, "/") {
			words = append(words, wordsOf(field)...)
		}
	}
	for i, word := range words {
		status, _ := strconv.Atoi(word)
		if len(word) != 3 || status < 200 || status > 599 {
			continue
		}
		before := strings.Join(words[max(i-2, 0):i], " ")
		if i > 0 && ascii.HasWord("status statuscode aborted response", words[i-1]) || ascii.HasWord("status_code status_of http_error http_code", strings.ReplaceAll(before, " ", "_")) ||
			i+1 < len(words) && ascii.HasWord(reasons, words[i+1]) || strings.HasPrefix(l.text, word+" ") && strings.Contains(l.text, "/") {
			statuses = append(statuses, status)
		}
	}
	return statuses
}
