// Package download fetches the addresses that a user names, and keeps each response as it was sent.
package download

import (
	"cmp"
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"net/url"
	"strings"
	"time"

	"github.com/mimescope/mimescope/engine/model"
	"github.com/mimescope/mimescope/engine/paste"
	"github.com/mimescope/mimescope/internal/httpstatus"
	"github.com/mimescope/mimescope/internal/paste/entry"
)

// MaxRedirects is the limit that the Fetch Standard sets for browsers.
const MaxRedirects = 20

// Client holds what all requests share.
type Client struct {
	// Headers are sent to the origin of the address that is asked for, and to no other.
	Headers http.Header
	// Context is what the response is asked for as, and CrossOrigin says that another site asks.
	Context     model.Context
	CrossOrigin bool
	// Timeout is the time for one address, with its redirects and its body.
	Timeout time.Duration
	// TLS is nil for the system's certificates.
	TLS *tls.Config
}

// Response is one answer of a server.
type Response struct {
	// Address is where it came from, scrubbed and with none of the client's secrets.
	Address string
	// Case is as it was sent, with its whole path. It may hold cookies, and repeat the Secrets.
	Case model.Case
	// Secrets are the parts of the request's headers that must reach no output, the longest first.
	Secrets []string
	// Next is the scrubbed address to which it redirects, or "".
	Next string
	// Caveats say what is not known of it.
	Caveats []paste.Caveat
}

// The caveats that only a fetched response can have.
const (
	CaveatBodyCut     entry.CaveatKind = "body-cut"
	CaveatOtherOrigin entry.CaveatKind = "other-origin"
)

func (r *Response) caveat(kind entry.CaveatKind, text string) {
	r.Caveats = append(r.Caveats, paste.Caveat{Kind: kind, Text: text})
}

// IsAddress reports whether an argument is meant as an address and not as the name of a file.
func IsAddress(argument string) bool {
	scheme, _, found := strings.Cut(argument, "://")
	return found && (strings.EqualFold(scheme, "http") || strings.EqualFold(scheme, "https"))
}

// Origin is the scheme, host and port of an address, or "" if it cannot be read.
func Origin(address string) string {
	target, err := parse(nil, address)
	if err != nil {
		return ""
	}
	return origin(target)
}

// Get fetches an address and follows its redirects. It returns every response that came, even with an error, whose
// text is a clause that names the cause.
func (c Client) Get(ctx context.Context, address string) ([]Response, error) {
	first, err := parse(nil, address)
	if err != nil {
		return nil, err
	}
	ctx, cancel := context.WithTimeout(ctx, c.Timeout)
	defer cancel()
	trusted := c.headersFor(first)
	hidden := secretsOf(trusted)
	var responses []Response
	visited := map[string]bool{}
	for target := first; ; {
		visited[target.String()] = true
		var headers http.Header
		if isSameSite(first, target) {
			headers = trusted
		}
		response, err := c.exchange(ctx, target, headers)
		if err != nil {
			if len(responses) > 0 {
				err = fmt.Errorf("it redirects to %s, where %w", hidden.address(target), err)
			}
			return responses, errors.New(hidden.mask(err.Error()))
		}
		if headers == nil && len(trusted) > 0 {
			response.caveat(CaveatOtherOrigin, "This is another origin, so your request headers were not sent to it.")
		}
		next, err := nextAddress(target, response.Case)
		response.Address, response.Secrets = hidden.address(target), hidden
		if next != nil {
			response.Next = hidden.address(next)
		}
		responses = append(responses, response)
		switch {
		case next == nil:
			return responses, err
		case visited[next.String()]:
			return responses, fmt.Errorf("its redirects run in a loop, back to %s; if the site needs a cookie, give it as a request header", response.Next)
		case len(responses) > MaxRedirects:
			return responses, fmt.Errorf("it redirects more than %d times, where a browser gives up too", MaxRedirects)
		}
		target = next
	}
}

// headersFor is the client's headers, with the user name and password that the address holds.
func (c Client) headersFor(target *url.URL) http.Header {
	request := http.Request{Header: http.Header{}}
	if target.User != nil {
		password, _ := target.User.Password()
		request.SetBasicAuth(target.User.Username(), password)
	}
	maps.Copy(request.Header, c.Headers)
	return request.Header
}

// nextAddress is where a response redirects to, or nil.
func nextAddress(from *url.URL, c model.Case) (*url.URL, error) {
	if !isRedirect(c) {
		return nil, nil
	}
	next, err := parse(from, c.Headers[c.Headers.First("Location")].Trimmed())
	if err != nil {
		return nil, fmt.Errorf("its Location header cannot be followed: %w", err)
	}
	return next, nil
}

func isRedirect(c model.Case) bool {
	at := c.Headers.First("Location")
	return httpstatus.IsRedirect(c.Status) && at >= 0 && c.Headers[at].Trimmed() != ""
}

// parse reads an address, against a base if it has one. Its errors do not repeat the address, which may hold a secret.
func parse(base *url.URL, address string) (*url.URL, error) {
	target, err := url.Parse(address)
	if err != nil {
		return nil, errors.New("it is not a valid URL; check its port, and write a percent sign as %25")
	}
	if base != nil {
		target = base.ResolveReference(target)
	}
	if target.Scheme != "http" && target.Scheme != "https" || target.Hostname() == "" {
		return nil, errors.New("it is not an http or https URL with a host")
	}
	target.Fragment, target.RawFragment = "", ""
	target.RawQuery = strings.ReplaceAll(target.RawQuery, " ", "%20")
	target.Path = cmp.Or(target.Path, "/")
	return target, nil
}

func port(target *url.URL) string {
	switch {
	case target.Port() != "":
		return target.Port()
	case target.Scheme == "https":
		return "443"
	}
	return "80"
}

func origin(target *url.URL) string {
	return target.Scheme + "://" + strings.ToLower(target.Hostname()) + ":" + port(target)
}

// isSameSite reports whether an address has the first one's origin, or only moves it from HTTP to HTTPS.
func isSameSite(first, target *url.URL) bool {
	upgraded := first.Scheme == "http" && port(first) == "80" && target.Scheme == "https" && port(target) == "443"
	return origin(first) == origin(target) || upgraded && strings.EqualFold(first.Hostname(), target.Hostname())
}
