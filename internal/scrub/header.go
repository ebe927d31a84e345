// Package scrub takes cookies, credentials and tokens out of headers and URLs.
package scrub

import (
	"strings"

	"github.com/mimescope/mimescope/internal/ascii"
	"github.com/mimescope/mimescope/internal/pick"
)

// Header names in lower case. A name that ends in "-" stands for all that start so.
const (
	// plainHeaders describe the response and are kept as they are. Every header that a profile reads is here or
	// among urlHeaders.
	plainHeaders = " content-type content-disposition content-encoding content-length content-range content-language" +
		" content-transfer-encoding x-content-type-options x-download-options x-frame-options x-xss-protection" +
		" x-ua-compatible x-permitted-cross-domain-policies cross-origin- access-control- transfer-encoding trailer" +
		" accept-ranges accept-ch age allow alt-svc cache-control connection date etag expires keep-alive" +
		" last-modified origin-agent-cluster permissions-policy pragma referrer-policy retry-after server" +
		" strict-transport-security timing-allow-origin upgrade vary via x-powered-by "
	// urlHeaders hold URLs, which are kept without their secrets.
	urlHeaders = " location content-location referer refresh link sourcemap x-sourcemap content-security-policy" +
		" content-security-policy-report-only x-content-security-policy service-worker-allowed "
	// secretWords mark the name of a header that is never kept.
	secretWords = "cookie auth token key secret session sess sid pass pwd cred csrf xsrf jwt sig bearer nonce otp" +
		" user login mail ticket saml access code pin"
)

// Headers scrubs the lines of one response, in order. It remembers the first Location, as sent and as scrubbed.
type Headers struct{ sent, scrubbed string }

// Next gives a line's value without its secrets, and whether the line may stay at all.
func (first *Headers) Next(name, value string) (scrubbed string, keep bool) {
	// Some browsers obey a header with whitespace before its colon.
	name = ascii.Lower(strings.TrimSpace(name))
	if scrubbed, keep = header(name, value); name != "location" {
		return scrubbed, keep
	}
	sent, trimmed := strings.Trim(value, " \t"), strings.Trim(scrubbed, " \t")
	if first.sent == "" {
		*first = Headers{sent, trimmed}
	}
	// Browsers refuse a response whose Location headers differ, even if only in what was removed.
	if sent != first.sent && trimmed == first.scrubbed {
		scrubbed = trimmed + "#" + redacted
	}
	return scrubbed, keep
}

func header(name, value string) (scrubbed string, keep bool) {
	switch {
	case listed(plainHeaders, name):
		return value, true
	case name == "link":
		return scrubLinks(value), true
	case listed(urlHeaders, name) && strings.Contains(name, "policy"):
		return scrubPolicy(value), true
	case name == "refresh":
		at := strings.IndexByte(value, ';') + 1
		return value[:at] + URL(value[at:]), true
	case listed(urlHeaders, name):
		if url := URL(value); strings.TrimSpace(url) != "" || strings.Trim(value, " \t") == "" {
			return url, true
		}
		return "?", true // an empty Location would end a redirect
	}
	return value, !suggestsSecret(name) && isSmallTalk(value)
}

func suggestsSecret(name string) bool { return holdsWordOf(secretWords, name) }

func holdsWordOf(words, text string) bool {
	for word := range strings.FieldsSeq(words) {
		if strings.Contains(text, word) {
			return true
		}
	}
	return false
}

func listed(list, name string) bool {
	if strings.Contains(name, " ") {
		return false
	}
	for at := range len(name) {
		if name[at] == '-' && strings.Contains(list, " "+name[:at+1]+" ") {
			return true
		}
	}
	return strings.Contains(list, " "+name+" ")
}

// isSmallTalk reports whether a value is too plain to be a token: short, with no word that is long or mixes
// letters and digits.
func isSmallTalk(value string) bool {
	if len(value) > 32 || strings.ContainsAny(value, "=?@#:%") {
		return false
	}
	for word := range strings.FieldsSeq(value) {
		if len(word) > 10 || len(word) > 5 && strings.ContainsAny(word, "0123456789") && hasLetter(word) {
			return false
		}
	}
	return true
}

func hasLetter(text string) bool { return strings.ToUpper(text) != strings.ToLower(text) }

// scrubLinks scrubs each URL in a Link header.
func scrubLinks(list string) string {
	var out strings.Builder
	for list != "" {
		end := ascii.UpTo(list, 0, pick.If(list[0] == '<', ">", " \t;,"))
		next := min(end+1, len(list))
		out.WriteString(URL(list[:end]) + list[end:next])
		list = list[next:]
	}
	return out.String()
}

// scrubPolicy takes the secrets out of a Content-Security-Policy. It writes "redacted" in their place and keeps the
// punctuation, since a word that browsers reject must not become one that they accept.
func scrubPolicy(policy string) string {
	return mapRuns(policy, func(b byte) bool { return ' ' < b && b <= '~' && b != ';' && b != ',' }, func(word string) string {
		const nonce = "'nonce-"
		switch {
		case strings.HasPrefix(ascii.Lower(word), nonce):
			return word[:len(nonce)] + mapRuns(word[len(nonce):], isBase64, func(string) string { return redacted })
		case word[0] == '\'', !strings.ContainsAny(word, "/="):
			return word
		}
		url, tail := word, ""
		if at := strings.IndexAny(word, "?#"); at >= 0 {
			url, tail = word[:at], word[at:at+1]+redacted
		}
		parts := strings.Split(URL(url), "/")
		if given := strings.Split(url, "/"); len(given) > 2 && given[1] == "" && strings.Contains(given[2], "@") {
			parts[2] = redactUser(given[2][:strings.LastIndexByte(given[2], '@')]) + "@" + parts[2]
		}
		return strings.Join(parts, "/") + tail
	})
}

// redactUser keeps the shape of "user:password", as a policy's source takes what stands before a colon for its host.
func redactUser(credentials string) string {
	user, _, hasPassword := strings.Cut(credentials, ":")
	if user = mapRuns(user, ascii.IsAlphanumeric, func(string) string { return redacted }); hasPassword {
		return user + ":" + redacted
	}
	return user
}

func isBase64(b byte) bool { return ascii.IsAlphanumeric(b) || strings.IndexByte("+/-_", b) >= 0 }

// mapRuns changes each longest run of bytes that pass the test.
func mapRuns(text string, test func(byte) bool, change func(string) string) string {
	var out strings.Builder
	for start := 0; start < len(text); {
		end := start
		for end < len(text) && test(text[end]) {
			end++
		}
		if end > start {
			out.WriteString(change(text[start:end]))
		} else {
			end++
			out.WriteByte(text[start])
		}
		start = end
	}
	return out.String()
}
