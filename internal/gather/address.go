package gather

import (
	"cmp"
	"context"
	"fmt"
	"net/http"
	"net/url"
	"path"
	"slices"
	"strings"

	"github.com/mimescope/mimescope/engine"
	"github.com/mimescope/mimescope/engine/model"
	"github.com/mimescope/mimescope/engine/paste"
	"github.com/mimescope/mimescope/engine/review"
	"github.com/mimescope/mimescope/internal/download"
	"github.com/mimescope/mimescope/internal/evidence"
	"github.com/mimescope/mimescope/internal/httpstatus"
	"github.com/mimescope/mimescope/internal/scrub"
	"github.com/mimescope/mimescope/internal/survey"
	"github.com/mimescope/mimescope/internal/uploadpath"
)

// requestsAtOnce is few enough for a development server, and fewer than a browser makes.
const requestsAtOnce = 4

func (in *Reader) fetchAll(addresses []string) [][]*survey.Response {
	if len(addresses) > 0 && len(in.Given.Headers) > 0 {
		in.Remarks = append(in.Remarks, "A URL has headers of its own, so those of --type, --nosniff and -H are not used for it. To send a header, use --request-header.")
	}
	fetched := make([][]*survey.Response, len(addresses))
	in.Each("Fetching", requestsAtOnce, len(addresses), func(i int) { fetched[i] = in.fromAddress(addresses[i]) })
	return fetched
}

// fromAddress asks for an address as a browser would. Anyone can open it as a page, which a server may answer differently,
// so it asks for that too, unless the flags state another use and nothing suggests that a user wrote the body.
func (in *Reader) fromAddress(address string) []*survey.Response {
	meant, asked := in.Given.Context, ""
	if target, err := url.Parse(address); err == nil {
		asked = target.EscapedPath()
	}
	switch {
	case !in.IsGiven("context") && !in.Given.TopLevel:
		judged, _ := review.Of(model.Case{Path: asked, BodyMissing: true, HeadersPartial: true}) // that case is valid
		meant = cmp.Or(judged.Purpose.Context, meant)
	case !in.saysUser() && !in.IsGiven("untrusted-path") && uploadpath.Root(asked) == "":
		return in.fetch(address, meant)
	}
	asPage := in.fetch(address, model.ContextDocument)
	page := asPage[len(asPage)-1]
	if meant == model.ContextDocument || len(asPage) == 1 && page.Case.Status == 0 {
		return asPage
	}
	asMeant := in.fetch(address, meant)
	if page.Err != nil || isAlike(page.Case, asMeant[len(asMeant)-1].Case) {
		return asMeant
	}
	page.Name, page.Case = page.Name+", opened in a tab", review.Restate(page.Case, model.ContextDocument)
	return append(asMeant, page)
}

// isAlike reports whether two responses have the same status, and the same headers for a browser to decide by.
func isAlike(a, b model.Case) bool {
	deciding := func(c model.Case) model.Headers {
		return slices.DeleteFunc(slices.Clone(c.Headers), func(h model.Header) bool { return !engine.ReadsHeader(h) || h.Is("Content-Length") })
	}
	return a.Status == b.Status && slices.Equal(deciding(a), deciding(b))
}

// fetch gives an address's redirects, and then the last response or the reason for none.
func (in *Reader) fetch(address string, as model.Context) (all []*survey.Response) {
	client := in.Client
	client.Context, client.CrossOrigin = as, in.Given.CrossOrigin
	responses, err := client.Get(context.Background(), address)
	name := scrub.URL(address)
	var paths []string
	for _, response := range responses {
		r := in.response(paste.Entry{Name: response.Address, Address: response.Address, Case: response.Case, HasHeaders: true, Caveats: response.Caveats})
		paths = append(slices.Clip(paths), response.Case.Path)
		r.Paths, r.RedirectsTo = paths, response.Next
		switch status, asked := response.Case.Status, scrub.URL(paths[0]); {
		case response.Next != "":
			r.Kind = paste.KindRedirect
		case err == nil && !in.IsGiven("status") && (status/100 != 2 || httpstatus.RulesOutBody(status)):
			r.Err = notDelivered(status)
		case err == nil && in.IsGiven("status") && status != in.Given.Status:
			r.Err = fmt.Errorf("the server answered with status %d, and --status says %d", status, in.Given.Status)
		case asked != r.Case.Path && (isSameUpload(asked, r.Case.Path) || standsInFor(r.Case, asked)):
			r.Case.Path = asked
		}
		r.Case = evidence.Masked(r.Case, response.Secrets)
		all, name = append(all, r), responses[0].Address
	}
	if err != nil {
		all = append(all, &survey.Response{Entry: paste.Entry{Name: name, Address: name, Err: err}, Paths: paths})
	}
	return all
}

func notDelivered(status int) error {
	advice := ""
	if status == http.StatusUnauthorized || status == http.StatusForbidden {
		advice = " To sign in, send a cookie or a token with --request-header."
	}
	return fmt.Errorf("it was not delivered: the server answered %s.%s To review that answer itself, add --status %d",
		strings.TrimSpace(fmt.Sprint(status, " ", http.StatusText(status))), advice, status)
}

// isSameUpload reports whether a redirect has only led from a folder of uploads to where the file is kept: the
// same name, or a folder that holds no pages. Any other place may be the site's own, as a login page is.
func isSameUpload(asked, reached string) bool {
	return uploadpath.Root(asked) != "" && uploadpath.Root(reached) == "" && (path.Base(asked) == path.Base(reached) || uploadpath.Folder(reached) != "")
}

// followRedirects gives each response of a recording the paths of the earlier redirects that lead to it.
func followRedirects(all []*survey.Response) {
	leadingTo := map[string][]string{}
	for _, r := range all {
		before := leadingTo[r.Address]
		r.Paths = append(slices.Clip(before), r.OwnPath())
		from, err := url.Parse(r.Address)
		if at := r.Case.Headers.First("Location"); r.Kind == paste.KindRedirect && at >= 0 && err == nil {
			if to, err := from.Parse(r.Case.Headers[at].Trimmed()); err == nil {
				next := scrub.URL(to.String())
				leadingTo[next] = append(leadingTo[next], r.Paths[max(len(r.Paths)-download.MaxRedirects, 0):]...)
			}
		} else if len(before) > 0 && isSameUpload(before[0], r.Case.Path) {
			r.Case.Path = before[0]
		}
	}
}

// standsInFor reports whether a redirect has led from a file's path to a page in its place, such as a login page.
func standsInFor(c model.Case, path string) bool {
	c.Path = path
	found, _ := review.Findings(c) // a case that is not valid is reported when it is reviewed
	return slices.ContainsFunc(found, func(f review.Finding) bool { return f.Kind == review.FallbackPage })
}
