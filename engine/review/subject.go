package review

import (
	"slices"
	"strings"

	"github.com/mimescope/mimescope/engine"
	"github.com/mimescope/mimescope/engine/mediatype"
	"github.com/mimescope/mimescope/engine/model"
)

const policyHeader = "Content-Security-Policy"

// subject is a case under review, with what findings and fixes both need to know of it.
type subject struct {
	// c has only the headers that some profile reads.
	c model.Case
	// label is what a simple check sees: the first Content-Type up to its first semicolon or comma, in lower case.
	label   string
	content content
	// bodiless marks a redirect, or a status that has no body to show.
	bodiless bool
	// unseen marks a response whose body was left out, so that its being empty proves nothing.
	unseen bool
	// loaded is today's verdicts in the case's own context, and opened those on it as a document.
	loaded, opened verdicts
}

func newSubject(c model.Case) (*subject, error) {
	if err := c.Validate(); err != nil {
		return nil, err
	}
	c = forBrowsers(c)
	s := &subject{content: identify(c.Body), bodiless: isBodiless(c), unseen: lacksBody(c)}
	c.Headers = slices.DeleteFunc(slices.Clone(c.Headers), func(h model.Header) bool { return !engine.ReadsHeader(h) })
	if i := c.Headers.First(model.ContentType); i >= 0 {
		value := c.Headers[i].Value
		s.label = model.Lower(strings.Trim(value[:strings.IndexAny(value+";", ";,")], " \t"))
	}
	s.c, s.loaded, s.opened = c, judge(c, panel().current), opened(c, panel().current)
	if s.unseen {
		s.loaded = slices.DeleteFunc(s.loaded, refusedForItsBody(c))
	}
	return s, nil
}

// labelledPage reports whether anyone who reads the label expects a page.
func (s *subject) labelledPage() bool {
	return strings.HasPrefix(s.label, "text/html") || strings.HasPrefix(s.label, "application/xhtml+xml")
}

// labelledXML reports whether the label is an XML type, such as SVG's, that few would take for a page.
func (s *subject) labelledXML() bool { return mediatype.XML.Has(s.label) && !s.labelledPage() }

func (s *subject) isDocument() bool { return s.c.Context == model.ContextDocument }

// isRefused reports whether a real browser refuses the subresource, or the standard where no browser has a say.
func (s *subject) isRefused() bool { return s.loaded.inPractice().any(is(model.OutcomeRefused)) }

// extension is that of the path, in lower case and with its dot.
func (s *subject) extension() string {
	path := s.c.Path[:strings.IndexAny(s.c.Path+"?", "?#")]
	name := path[strings.LastIndexByte(path, '/')+1:]
	if at := strings.LastIndexByte(name, '.'); at >= 0 {
		return model.Lower(name[at:])
	}
	return ""
}

// extensionTypes is what an upload filter takes common extensions to mean.
const extensionTypes = " .png image/png .jpg image/jpeg .jpeg image/jpeg .gif image/gif .webp image/webp .avif image/avif" +
	" .bmp image/bmp .ico image/x-icon .pdf application/pdf .mp3 audio/mpeg .mp4 video/mp4 .webm video/webm .wav audio/wav" +
	" .zip application/zip .txt text/plain .log text/plain .csv text/csv .json application/json .css text/css" +
	" .js text/javascript .mjs text/javascript "

// extensionType is the type that the path's extension suggests, or "".
func (s *subject) extensionType() string {
	extension := s.extension()
	if extension == "" || strings.Contains(extension, " ") {
		return ""
	}
	_, rest, _ := strings.Cut(extensionTypes, " "+extension+" ")
	essence, _, _ := strings.Cut(rest, " ")
	return essence
}

// withNoSniff is the case with nosniff added.
func withNoSniff(c model.Case) model.Case { return Fix{Changes: []Change{noSniff}}.Apply(c) }
