package mediatype

import "strings"

// whitespace is HTTP's, which has no form feed.
const whitespace = " \t\r\n"

var tokenBytes = func() (set [256]bool) {
	for _, b := range []byte("!#$%&'*+-.^_`|~0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz") {
		set[b] = true
	}
	return set
}()

// IsToken reports whether the bytes form an HTTP token, which is never empty.
func IsToken(bytes string) bool {
	return bytes != "" && skipToken(bytes, 0, len(bytes)) == len(bytes)
}

// QuotedEnd returns the index just past the quoted string that opens at index open. An unclosed one runs to the end.
//
// https://fetch.spec.whatwg.org/#collect-an-http-quoted-string
func QuotedEnd(value string, open int) int {
	for at := open + 1; at < len(value); at++ {
		switch value[at] {
		case '\\':
			at++
		case '"':
			return at + 1
		}
	}
	return len(value)
}

// UpToUnquoted returns the index of the first separator from at on that stands in no quoted string, or the end.
func UpToUnquoted(value string, at int, separator byte) int {
	for at < len(value) && value[at] != separator {
		if value[at] == '"' {
			at = QuotedEnd(value, at)
		} else {
			at++
		}
	}
	return at
}

// Quote writes bytes as a quoted string.
func Quote(bytes string) string {
	return `"` + strings.ReplaceAll(strings.ReplaceAll(bytes, `\`, `\\`), `"`, `\"`) + `"`
}

// Unquote returns what a quoted string holds. A backslash at the very end stands for itself.
func Unquote(quoted string) string {
	var out []byte
	for at := 1; at < len(quoted) && quoted[at] != '"'; at++ {
		if quoted[at] == '\\' && at+1 < len(quoted) {
			at++
		}
		out = append(out, quoted[at])
	}
	return string(out)
}

func isControl(r rune) bool { return r < 0x20 && r != '\t' || r == 0x7F }

func isWhitespace(b byte) bool { return b == ' ' || b == '\t' || b == '\r' || b == '\n' }

func skipToken(value string, at, end int) int {
	for at < end && tokenBytes[value[at]] {
		at++
	}
	return at
}

// find returns the index of the first b in [at, end), or end.
func find(value string, at, end int, b byte) int {
	if i := strings.IndexByte(value[at:end], b); i >= 0 {
		return at + i
	}
	return end
}

func trim(value string, start, end int) (int, int) {
	for start < end && isWhitespace(value[start]) {
		start++
	}
	for start < end && isWhitespace(value[end-1]) {
		end--
	}
	return start, end
}
