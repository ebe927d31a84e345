package paste

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/mimescope/mimescope/engine/model"
)

// harEntry has the fields of a HAR entry that bear on sniffing. Cookies and posted data are never decoded.
// The content's mimeType is left out too: it is what the browser concluded, not what the server said.
type harEntry struct {
	ResourceType string `json:"_resourceType"`
	Request      struct {
		Method  string     `json:"method"`
		URL     string     `json:"url"`
		Headers harHeaders `json:"headers"`
	} `json:"request"`
	Response struct {
		Status  harNumber  `json:"status"`
		Headers harHeaders `json:"headers"`
		Content struct {
			Size     harNumber `json:"size"`
			Text     string    `json:"text"`
			Encoding string    `json:"encoding"`
		} `json:"content"`
	} `json:"response"`
}

// harNumber is a whole number, which some tools write as 200.0 or "200". Anything else counts as unknown, or 0.
type harNumber int64

func (n *harNumber) UnmarshalJSON(data []byte) error {
	digits := strings.TrimSuffix(strings.Trim(string(data), `"`), ".0")
	if value, err := strconv.ParseUint(digits, 10, 53); err == nil {
		*n = harNumber(value)
	}
	return nil
}

type harHeaders []struct {
	Name  string `json:"name"`
	Value string `json:"value"`
}

func (list harHeaders) headers() model.Headers {
	headers := make(model.Headers, 0, len(list))
	for _, h := range list {
		if h.Name == "" || h.Name[0] == ':' {
			continue
		}
		// Some browsers join repeated headers with line breaks.
		for line := range strings.SplitSeq(h.Value, "\n") {
			value, _ := model.Latin1Bytes(strings.Trim(line, " \t\r"))
			headers = append(headers, model.Header{Name: h.Name, Value: value})
		}
	}
	return headers
}

func (h *harEntry) entry() Entry {
	var e Entry
	request := h.Request.Headers.headers()
	e.setRequest(h.Request.URL, request)
	if !request.Has("Sec-Fetch-Dest") {
		e.Case.Context = contextOf(h.ResourceType)
	}
	e.Case.Status, e.Case.Headers = int(h.Response.Status), h.Response.Headers.headers()
	switch {
	case e.Case.Status == 0 && len(e.Case.Headers) == 0:
		e.Err = errors.New("the request got no response: it was blocked, cancelled or failed")
	case isRevalidation(request, e.Case):
		e.Err = errors.New("the browser used its cached copy, whose headers the HAR lacks: record with the cache off")
	default:
		e.Err = h.setBody(&e)
	}
	e.finish()
	return e
}

// isRevalidation reports whether a response has only the headers of a 304. Some recorders give those the status 200.
func isRevalidation(request model.Headers, response model.Case) bool {
	asked := request.Has("If-None-Match") || request.Has("If-Modified-Since")
	framed := response.Headers.Has("Content-Length") || response.Headers.Has("Transfer-Encoding")
	return !response.Headers.Has(model.ContentType) && (response.Status == 304 || response.Status == 200 && asked && !framed)
}

func (h *harEntry) setBody(e *Entry) error {
	content := h.Response.Content
	stated := int64(content.Size)
	length, hasLength := contentLength(e.Case.Headers)
	if content.Text == "" {
		mayHaveBody := !model.EqualFold(h.Request.Method, "HEAD") && e.Case.Status/100 != 3 && e.Case.Status != 204
		switch isMissing := mayHaveBody && (stated > 0 || length > 0 && !e.Case.Headers.Has(model.ContentEncoding)); {
		case isMissing && e.Case.Status >= 400 && e.Case.Context != "":
			e.note("The HAR does not hold the body, as browsers drop that of a failed load.")
		case isMissing:
			return fmt.Errorf("the HAR does not hold the body, which had %s: export it with content",
				model.Count(max(stated, length), "byte"))
		}
		return nil
	}
	var body []byte
	switch content.Encoding {
	case "base64":
		var err error
		if body, err = decodeBase64(spanOf(content.Text)); err != nil {
			return errors.New("the body's base64 is broken: " + asError(err, HAR).Cause)
		}
	case "", "utf-8", "utf8":
		body = []byte(content.Text)
	default:
		return fmt.Errorf("the body is stored as %.20q, and only text and base64 are known", content.Encoding)
	}
	size := int64(len(body))
	// Firefox keeps only the first mebibyte. A smaller loss is a byte order mark or a change of encoding.
	const firefoxKeeps = 1 << 20
	switch {
	case stated == 0:
		e.note("The HAR gives no size, so nothing confirms that these are the bytes that were sent.")
	case stated > size+3 && firefoxKeeps-4 <= size && size <= firefoxKeeps:
	case stated != size:
		return fmt.Errorf("the body had %s, but the HAR holds %s: the browser stored it as decoded text, "+
			"which can drop a byte order mark, so the bytes that were sent are not known",
			model.Count(stated, "byte"), model.Thousands(size))
	}
	// Browsers store the body unpacked, but some proxies store it as it was sent.
	if isGzip(body) && (!hasLength || length == size) {
		return e.unpack(body, 0, codings(e.Case.Headers, model.ContentEncoding))
	}
	e.setBody(body, stated)
	return nil
}
