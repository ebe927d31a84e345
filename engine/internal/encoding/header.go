package encoding

import (
	"strings"

	"github.com/mimescope/mimescope/engine/internal/fetch"
	"github.com/mimescope/mimescope/engine/internal/label"
	"github.com/mimescope/mimescope/engine/internal/record"
	"github.com/mimescope/mimescope/engine/internal/rules"
	"github.com/mimescope/mimescope/engine/model"
	"github.com/mimescope/mimescope/engine/trace"
	"github.com/mimescope/mimescope/internal/ascii"
	"github.com/mimescope/mimescope/internal/mediatype"
)

// headerSyntax is a way to find the charset parameter of the Content-Type.
type headerSyntax struct {
	charset func(model.Headers) (label string, found bool)
	meaning func(label string) string
}

// names is the If of the rule that asks the Content-Type.
func (syntax headerSyntax) names(s *rules.State) bool {
	headers := s.Case.Headers
	charset, found := syntax.charset(headers)
	s.Hit = rules.Hit{Type: syntax.meaning(charset)}
	if !s.Tracing() {
		return s.Hit.Type != ""
	}
	mentioned := markCharset(s.Step, headers, charset, fateOf(s.Hit.Type))
	switch {
	case found:
		s.Step.Explain(labelWords(charset, s.Hit.Type))
	case mentioned:
		s.Step.Explain("The word `charset` is there, but these rules read no parameter from it. The form that all accept is `; charset=utf-8`.")
	case headers.Has(model.ContentType):
		s.Step.Explain("The Content-Type has no `charset` parameter.")
	default:
		s.Step.Explain("The response has no Content-Type, and so no `charset` parameter.")
	}
	return s.Hit.Type != ""
}

// markCharset marks the label in the last Content-Type line that holds it after the word "charset", or else that
// word. It reports whether any line has the word.
func markCharset(step *record.Step, headers model.Headers, charset string, fate trace.Fate) (mentioned bool) {
	var best trace.Mark
	exact := false
	for i, h := range headers {
		if !h.Is(model.ContentType) {
			continue
		}
		word := strings.Index(ascii.Lower(h.Value), "charset")
		if word < 0 {
			continue
		}
		if at := strings.Index(h.Value[word:], charset); charset != "" && at >= 0 {
			best, exact = trace.Mark{Header: i, Start: word + at, End: word + at + len(charset)}, true
		} else if !exact {
			best = trace.Mark{Header: i, Start: word, End: word + len("charset")}
		}
	}
	if last := headers.Last(model.ContentType); best.End == 0 && last >= 0 {
		step.MarkHeader(last, 0, len(headers[last].Value), trace.Read)
	}
	step.MarkHeader(best.Header, best.Start, best.End, fate)
	return best.End > 0
}

func charsetByFetch(headers model.Headers) (string, bool) {
	supplied, _ := fetch.Extract(headers)
	return supplied.Param("charset")
}

func charsetOf2007(headers model.Headers) (string, bool) {
	if last := headers.Last(model.ContentType); last >= 0 {
		return label.Charset(headers, last, nil)
	}
	return "", false
}

// piece is what one comma-separated part of a Content-Type says. One with no essence is passed over.
type piece struct {
	essence, charset string
	hasCharset       bool
}

// lastPiece gives the last piece that counts, with the latest charset among the pieces of that type that lead up to it.
func lastPiece(value string, read func(text string) piece) (last piece) {
	for start, end := range fetch.Pieces(value) {
		if p := read(value[start:end]); p.essence != "" && (p.essence != last.essence || p.hasCharset) {
			last = p
		}
	}
	return last
}

func charsetInChromium(headers model.Headers) (string, bool) {
	p := lastPiece(fetch.Join(headers, model.ContentType, false).Text, readAsChromium)
	return p.charset, p.hasCharset
}

// readAsChromium takes the first charset that has a value, which whitespace may precede even if it is quoted.
func readAsChromium(text string) (p piece) {
	const spaces = " \t"
	at := ascii.UpTo(text, 0, spaces+";(")
	if !strings.Contains(text[:at], "/") || text == "*/*" {
		return p
	}
	p.essence = ascii.Lower(text[:at])
	for at = ascii.UpTo(text, at, ";"); at < len(text); at = ascii.UpTo(text, at, ";") {
		start := ascii.Skip(text, at+1, spaces)
		if at = ascii.UpTo(text, start, ";="); at == len(text) || text[at] == ';' {
			continue
		}
		name := text[start:at]
		if start = ascii.Skip(text, at+1, spaces); start == len(text) || text[start] == ';' {
			continue
		}
		at = ascii.UpTo(text, start, ";")
		value := text[start:at]
		if text[start] == '"' {
			at = mediatype.QuotedEnd(text, start)
			value = mediatype.Unquote(text[start:at])
		}
		if ascii.EqualFold(name, "charset") {
			p.charset, p.hasCharset = strings.Trim(value, spaces), true
			break
		}
	}
	return p
}

// charsetInFirefox reads the header by the standard's parser, and if that finds no type, its last line by a looser one.
func charsetInFirefox(headers model.Headers) (string, bool) {
	p := lastPiece(fetch.Join(headers, model.ContentType, false).Text, readByStandard)
	if last := headers.Last(model.ContentType); p.essence == "" && last >= 0 {
		p = lastPiece(headers[last].Value, readAsOldFirefox)
	}
	return p.charset, p.hasCharset
}

func readByStandard(text string) (p piece) {
	if parsed, err := mediatype.Parse(text); err == nil && parsed.Essence != "*/*" {
		p.essence = parsed.Essence
		p.charset, p.hasCharset = parsed.Param("charset")
	}
	return p
}

// readAsOldFirefox takes the last charset, up to the first whitespace unless it is quoted.
func readAsOldFirefox(text string) (p piece) {
	const spaces, opening = " \t", "charset="
	at := ascii.UpTo(text, 0, spaces+";")
	if !strings.Contains(text[:at], "/") || text[:at] == "*/*" {
		return p
	}
	p.essence = ascii.Lower(text[:at])
	for at = ascii.UpTo(text, at, ";"); at < len(text); {
		start := ascii.Skip(text, at+1, spaces)
		at = mediatype.UpToUnquoted(text, start, ';')
		if param := text[start:at]; ascii.HoldsAnyCase(param, 0, opening) {
			value := strings.TrimLeft(param[len(opening):], spaces)
			if p.charset, p.hasCharset = value[:ascii.UpTo(value, 0, spaces+";")], true; strings.HasPrefix(value, `"`) {
				p.charset = mediatype.Unquote(value)
			}
		}
	}
	return p
}

// charsetInWebKit reads the last line as libsoup passes it on: with no parameters if the type is malformed, and else
// with the first of each name, unquoted.
func charsetInWebKit(headers model.Headers) (string, bool) {
	last := headers.Last(model.ContentType)
	if last < 0 {
		return "", false
	}
	value := headers[last].Trimmed()
	at := ascii.UpTo(value, 0, ";")
	if essence := strings.TrimRight(value[:at], whitespace); strings.Count(essence, "/") != 1 || strings.Contains(essence, " ") {
		return "", false
	}
	if charset, found := charsetInSoup(value[at:]); found {
		return labelFrom(charset, 0), true
	}
	return charsetAnywhere(value)
}

// charsetInSoup finds the charset among parameters that each follow a semicolon. One in the form of RFC 5987 wins.
func charsetInSoup(params string) (charset string, found bool) {
	for at := 0; at < len(params); {
		start := at + 1
		at = mediatype.UpToUnquoted(params, start, ';')
		name, value, _ := strings.Cut(params[start:at], "=")
		name, value = strings.Trim(name, whitespace), strings.Trim(value, whitespace)
		if parts := strings.SplitN(value, "'", 3); ascii.EqualFold(name, "charset*") && len(parts) == 3 {
			return parts[2], true
		}
		if ascii.EqualFold(name, "charset") && !found {
			if charset, found = value, true; strings.HasPrefix(value, `"`) {
				charset = mediatype.Unquote(value[:mediatype.QuotedEnd(value, 0)])
			}
		}
	}
	return charset, found
}

// labelFrom reads a label as WebKit does, which drops quotes of both kinds.
func labelFrom(value string, at int) string {
	at = ascii.Skip(value, at, controls+`"'`)
	return value[at:ascii.UpTo(value, at, controls+`"';`)]
}

// charsetAnywhere takes the first word "charset" that "=" follows, even inside another parameter.
func charsetAnywhere(value string) (string, bool) {
	lower := ascii.Lower(value)
	for at := 0; ; {
		i := strings.Index(lower[at:], "charset")
		if i < 0 || at+i == 0 {
			return "", false
		}
		before := value[at+i-1]
		if at = ascii.Skip(value, at+i+len("charset"), controls); (before <= ' ' || before == ';') && strings.HasPrefix(value[at:], "=") {
			return labelFrom(value, at+1), true
		}
	}
}
