package scan

import (
	"strconv"
	"strings"

	"github.com/mimescope/mimescope/internal/ascii"
	"github.com/mimescope/mimescope/internal/pick"
)

// Fit is how much a paste looks like a form.
type Fit int

// The degrees of fit.
const (
	Unfit    Fit = iota
	Possible     // offered as another reading
	Likely       // read so, even if that ends in an error
)

// PossibleIf is Possible or Unfit.
func PossibleIf(fits bool) Fit { return pick.If(fits, Possible, Unfit) }

// StatusOf reads the code of a status line at the start of the span.
func StatusOf(s Span) (status int, ok bool) {
	if !ascii.EqualFold(s.Head(len("HTTP/")).String(), "HTTP/") {
		return 0, false
	}
	line, _ := s.CutLine()
	version, rest := line.From(len("HTTP/")).CutWord()
	code, _ := rest.CutWord()
	status, _ = strconv.Atoi(code.String())
	return status, All(version.String(), func(b byte) bool { return ascii.IsDigit(b) || b == '.' }) &&
		code.Len() == 3 && status >= 100
}

// StartsResponse reports whether the span starts with a status line.
func StartsResponse(s Span) bool {
	_, ok := StatusOf(s)
	return ok
}

// IsMarkup reports whether the text opens with a tag.
func IsMarkup(s Span) bool {
	s = s.TrimLeft()
	return s.HasPrefix("<") && !s.HasAnyPrefix("< ", "<anonymous>")
}

// JSONHead is the start of a text that opens like a JSON object or array, or "".
func JSONHead(data Span) string {
	if data = data.TrimLeft(); !data.HasAnyPrefix("{", "[") {
		return ""
	}
	return data.Head(HeadSize).String()
}

// HasKey reports whether the first mention of a key in JSON is one.
func HasKey(text, key string) bool {
	_, after, found := strings.Cut(text, `"`+key+`"`)
	return found && strings.HasPrefix(strings.TrimSpace(after), ":")
}
