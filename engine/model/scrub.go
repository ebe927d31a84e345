package model

import (
	"slices"
	"strings"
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
		" content-security-policy-report-only x-content-security-policy "
	// secretWords mark the name of a header that is never kept.
	secretWords = "cookie auth token key secret session sess sid pass pwd cred csrf xsrf jwt sig bearer nonce otp" +
		" user login mail ticket saml access code pin"
)

// Scrubbed returns the case without cookies and credentials, and the names of the headers that were dropped or
// changed. Whatever leaves the page or is stored goes through it. It never changes a verdict, nor the body.
//
// Headers known to be harmless stay. URLs in headers, and the path, lose what ScrubURL removes. Any other header
// stays only if its name suggests no secret and its value is a few short words or numbers.
func (c Case) Scrubbed() (Case, []string) {
	var kept Headers
	var touched []string
	for _, h := range c.Headers {
		value, keep := scrubHeader(h)
		if keep {
			kept = append(kept, Header{Name: h.Name, Value: value})
		}
		if !keep || value != h.Value {
			touched = append(touched, h.Name)
		}
	}
	slices.Sort(touched)
	c.Headers, c.Path = kept, ScrubURL(c.Path)
	return c, slices.Compact(touched)
}

func scrubHeader(h Header) (value string, keep bool) {
	name := Lower(h.Name)
	switch {
	case listed(plainHeaders, name):
		return h.Value, true
	case name == "link", listed(urlHeaders, name) && strings.Contains(name, "policy"):
		return scrubURLs(h.Value), true
	case name == "refresh":
		at := strings.IndexByte(h.Value, ';') + 1
		return h.Value[:at] + ScrubURL(h.Value[at:]), true
	case listed(urlHeaders, name):
		if url := ScrubURL(h.Value); strings.TrimSpace(url) != "" || h.Trimmed() == "" {
			return url, true
		}
		return "?", true // an empty Location would end a redirect
	}
	for word := range strings.FieldsSeq(secretWords) {
		if strings.Contains(name, word) {
			return "", false
		}
	}
	return h.Value, isSmallTalk(h.Value)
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

// scrubURLs scrubs each URL in a list such as a policy or a Link header.
func scrubURLs(list string) string {
	var out strings.Builder
	for list != "" {
		ends := " \t;,"
		if list[0] == '<' {
			ends = ">"
		}
		end := strings.IndexAny(list, ends)
		if end < 0 {
			end = len(list)
		}
		if item := list[:end]; strings.HasPrefix(item, "'") { // a keyword or a hash
			out.WriteString(item)
		} else {
			out.WriteString(ScrubURL(item))
		}
		next := min(end+1, len(list))
		out.WriteString(list[end:next])
		list = list[next:]
	}
	return out.String()
}

// ScrubURL removes from a URL or a path its user name and password, query, fragment and ";name=value" parameters,
// and writes "redacted" for each part that looks like a token. A file's extension stays.
func ScrubURL(url string) string {
	if end := strings.IndexAny(url, "?#"); end >= 0 {
		url = url[:end]
	}
	parts := strings.Split(url, "/")
	for i, part := range parts {
		if i == 2 && parts[1] == "" { // the host
			parts[i] = part[strings.LastIndexByte(part, '@')+1:]
			continue
		}
		if name, parameters, _ := strings.Cut(part, ";"); strings.Contains(parameters, "=") {
			part = name
		}
		parts[i] = redactTokens(part)
	}
	return strings.Join(parts, "/")
}

func redactTokens(segment string) string {
	const tokenLength = 24
	if len(segment) < tokenLength {
		return segment
	}
	pieces := strings.Split(segment, ".")
	for i, piece := range pieces {
		// Words joined by hyphens have few digits, and letters of one case.
		digits := 0
		for _, r := range piece {
			if '0' <= r && r <= '9' {
				digits++
			}
		}
		mixedCase := piece != strings.ToLower(piece) && piece != strings.ToUpper(piece)
		random := hasLetter(piece) && (digits*3 >= len(piece) || digits > 0 && !strings.ContainsAny(piece, "-_%") ||
			mixedCase && strings.Count(piece, "-")+strings.Count(piece, "_")+strings.Count(piece, "%") < 3)
		if strings.HasPrefix(piece, "eyJ") || len(piece) >= tokenLength && random {
			pieces[i] = "redacted"
		}
	}
	return strings.Join(pieces, ".")
}
