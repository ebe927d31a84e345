package notation

import (
	"errors"
	"net/url"
	"strings"

	"github.com/mimescope/mimescope/engine/model"
	"github.com/mimescope/mimescope/internal/ascii"
	"github.com/mimescope/mimescope/internal/mediatype"
	"github.com/mimescope/mimescope/internal/paste/entry"
	"github.com/mimescope/mimescope/internal/paste/scan"
	"github.com/mimescope/mimescope/internal/percent"
)

// cutDataScheme returns what follows "data:", without the quotes or url() around the URL.
func cutDataScheme(data scan.Span) (scan.Span, bool) {
	data = data.Trim()
	for _, pair := range [][2]string{{"url(", ")"}, {`"`, `"`}, {"'", "'"}} {
		if data.Len() > 5 && data.HasPrefix(pair[0]) && data.HasSuffix(pair[1]) {
			data = data.To(data.Len() - 1).From(len(pair[0]))
		}
	}
	const scheme = "data:"
	if !ascii.EqualFold(data.Head(len(scheme)).String(), scheme) {
		return data, false
	}
	return data.From(len(scheme)), true
}

// FitDataURL leaves alone YAML and event streams, whose lines also start with "data:".
func FitDataURL(in scan.Input) scan.Fit {
	rest, ok := cutDataScheme(in.Data)
	if !ok {
		return scan.Unfit
	}
	label, _, hasComma := strings.Cut(rest.String(), ",")
	essence, _, hasParameters := strings.Cut(label, ";")
	kind, _, hasSlash := strings.Cut(strings.TrimLeft(essence, " "), "/")
	// In YAML and event streams, a value or a line break follows the colon and its space.
	isField := rest.HasPrefix(" ") && strings.TrimSpace(essence) != "" || strings.ContainsAny(label, "\n{[")
	if hasSlash && mediatype.IsToken(kind) || essence == "" && hasParameters || hasComma && !isField || rest.Empty() {
		return scan.Likely
	}
	return scan.Possible
}

// ReadDataURL follows https://fetch.spec.whatwg.org/#data-url-processor.
func ReadDataURL(in scan.Input) ([]entry.Entry, error) {
	rest, ok := cutDataScheme(in.Data)
	if !ok {
		return nil, rest.Errorf("a data: URL starts with data:")
	}
	if host, found := strings.CutPrefix(rest.String(), "//"); found {
		if _, err := url.Parse("data://" + ascii.Before(host, "/?#")); err != nil {
			return nil, rest.Errorf("after data:// comes a host, and this is none: leave out the slashes")
		}
	}
	var e entry.Draft
	if at := strings.IndexByte(rest.String(), '#'); at >= 0 {
		rest = rest.To(at)
		e.Remark("Left out the # and what follows it, as a browser does; write %%23 for a # in the body.")
	}
	label, encoded, found := strings.Cut(rest.String(), ",")
	if !found {
		return nil, rest.AtEnd().Errorf("a data: URL needs a comma between its type and its body")
	}
	label = strings.Trim(serializeInURL(label), " ")
	body := []byte(percent.Decode(ignoredInURL.Replace(encoded)))
	if at := strings.LastIndexByte(label, ';'); at >= 0 && ascii.EqualFold(strings.TrimLeft(label[at+1:], " "), "base64") {
		label = label[:at]
		var err error
		if body, err = decodeURLBase64(rest.From(rest.Len()-len(encoded)), string(body)); err != nil {
			return nil, err
		}
	}
	if strings.HasPrefix(label, ";") {
		label = "text/plain" + label
	}
	contentType := "text/plain;charset=US-ASCII"
	if parsed, err := mediatype.Parse(label); err == nil {
		contentType = parsed.String()
	}
	e.Case.Headers = model.Headers{{Name: model.ContentType, Value: contentType}}
	e.SetBody(body, 0)
	return []entry.Entry{e.Finish()}, nil
}

// decodeURLBase64 decodes what percent-decoding made of source. Browsers refuse the URL-safe alphabet here, and
// whitespace that is not ASCII.
func decodeURLBase64(source scan.Span, decoded string) ([]byte, error) {
	isForeign := func(r rune) bool { return r == '-' || r == '_' || r == '\v' || r > '~' }
	if at := strings.IndexFunc(source.String(), isForeign); at >= 0 {
		return nil, source.From(at).Errorf("%s is not a base64 character in a data: URL", source.From(at).First())
	}
	if !strings.Contains(source.String(), "%") {
		return DecodeBase64(source)
	}
	body, err := DecodeBase64(scan.Of(decoded))
	if fault, ok := errors.AsType[*scan.Error](err); ok {
		return nil, source.Errorf("%s", fault.Cause)
	}
	return body, err
}

// ignoredInURL drops what a URL parser passes over.
var ignoredInURL = strings.NewReplacer("\t", "", "\r", "", "\n", "")

// serializeInURL is what a URL parser makes of the start of a data: URL.
func serializeInURL(text string) string {
	inQuery := false
	return percent.Encode(ignoredInURL.Replace(text), func(b byte) bool {
		inQuery = inQuery || b == '?'
		return !scan.IsPrintable(b) || inQuery && scan.Among(b, ` "<>`)
	})
}

// FitPercent is never likely, as such text is also a common body in its own right.
func FitPercent(in scan.Input) scan.Fit {
	text := in.Data.Trim().String()
	return scan.PossibleIf(!strings.ContainsAny(text, " \n") && len(percent.Decode(text)) < len(text))
}

// ReadPercent reads percent-encoded text.
func ReadPercent(in scan.Input) ([]byte, error) {
	return []byte(percent.Decode(in.Data.Trim().String())), nil
}
