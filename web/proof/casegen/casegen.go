// Package casegen makes up cases that hunt for differences between a browser and its profile.
//
// It is the program's own part, and not in the Go API: any release may change it.
package casegen

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"net/http"
	"strings"

	"github.com/mimescope/mimescope/engine/model"
	"github.com/mimescope/mimescope/web/repro"
)

// contextCycle deals out the contexts in fixed shares: seventeen in thirty are documents.
var contextCycle = []model.Context{
	model.ContextScript, model.ContextModule, model.ContextStyle, model.ContextImage,
	model.ContextMedia, model.ContextFont, model.ContextWasm, model.ContextWorker, model.ContextModuleWorker,
	model.ContextImportScripts, model.ContextServiceWorker, model.ContextJSONModule, model.ContextCSSModule, 29: "",
}

// Generate returns the case at an index of a seed's endless sequence, and how it is to travel.
func Generate(seed uint64, index int) (model.Case, repro.Delivery) {
	d := dice{rand.New(rand.NewPCG(seed, uint64(index)*0x9E3779B97F4A7C15))}
	c := model.Case{ID: fmt.Sprintf("%d-%d", seed, index), Context: contextCycle[index%len(contextCycle)], Path: d.path()}
	if c.Context == "" {
		c.Context = model.ContextDocument
		d.document(&c)
	} else {
		d.subresource(&c)
	}
	if d.chance(6) {
		d.malformName(c.Headers)
	}
	if d.chance(10) {
		d.status(&c)
	} else if c.Context == model.ContextDocument && d.chance(4) {
		d.redirect(&c)
	}
	how := d.delivery(&c)
	if string(c.Body) == EveryWay && !c.Headers.Has(model.ContentEncoding) && d.chance(30) {
		c.Body = []byte(d.headWithPolicy() + EveryWay)
	}
	return c, how
}

func (d dice) document(c *model.Case) {
	c.TopLevel, c.CrossOrigin = d.chance(12), d.chance(5)
	var fitting []string
	switch roll := d.IntN(100); {
	case roll < 31:
		fitting = pageTypes
	case roll < 66:
		fitting = sniffedTypes
	}
	c.Body = d.documentBody()
	c.Headers = d.headers(fitting, 85)
	switch roll := d.IntN(100); {
	case roll < 14:
		c.Body = []byte(EveryWay)
		c.Headers = append(model.Headers{{Name: model.ContentType, Value: d.pick(pageTypes[:8]...)}}, d.policy()...)
	case roll < 18:
		d.stream(c)
	}
	if d.chance(8) {
		c.Headers = append(c.Headers, d.policy()...)
	}
}

func (d dice) subresource(c *model.Case) {
	c.CrossOrigin = d.chance(45)
	if isWorker(c.Context) {
		c.CrossOrigin = d.chance(5) // It is always refused.
	}
	c.Quirks = d.chance(5) || (c.Context == model.ContextStyle && d.chance(45))
	c.Body = []byte(d.pick(Samples(c.Context)...))
	fitting := fittingTypes[c.Context]
	if bytes.Contains(c.Body, []byte("<svg")) {
		fitting = []string{"image/svg+xml"}
	}
	c.Headers = d.headers(fitting, 50)
	if c.Context == model.ContextWasm {
		// Firefox neither compiles nor rejects a module whose type is not UTF-8, so there is nothing to observe.
		for i, h := range c.Headers {
			c.Headers[i].Value = strings.ToValidUTF8(h.Value, "?")
		}
	}
	if d.chance(2) && !isWorker(c.Context) {
		c.Headers = append(c.Headers, d.policy()...)
	}
}

// isWorker reports whether the response starts a worker of its own.
func isWorker(context model.Context) bool {
	return context == model.ContextWorker || context == model.ContextModuleWorker || context == model.ContextServiceWorker
}

var statuses = []int{201, 202, 203, 204, 205, 206, 299, 300, 302, 400, 401, 403, 404, 404, 404, 410, 418, 500, 500, 503}

func (d dice) status(c *model.Case) {
	c.Status = statuses[d.IntN(len(statuses))]
	switch c.Status {
	case http.StatusNoContent, http.StatusResetContent:
		c.TopLevel = false // A new tab just stays blank, with no event to say so.
	case http.StatusPartialContent:
		if len(c.Body) > 0 {
			c.Headers = c.Headers.With("Content-Range", fmt.Sprintf("bytes 0-%d/%d", len(c.Body)-1, len(c.Body)))
		}
	}
}

var extensions = strings.Fields(`html htm shtml xhtml xht xml svg svgz xsl xslt rss rdf txt text js mjs css json csv md
	pdf png jpg jpeg gif webp avif ico bmp mp3 mp4 m4a wav ogg oga webm flac mkv mov zip gz exe bin crx swf doc xls ppt
	docx php eml mht wasm woff ttf vtt foo`)

func (d dice) path() string {
	if d.chance(60) {
		return "/file"
	}
	extension := d.pick(extensions...)
	if d.chance(30) {
		extension = d.pick("html", "xml", "svg", "xhtml", "pdf")
	}
	if d.chance(10) {
		extension = d.recase(extension)
	}
	if d.chance(85) {
		return "/file." + extension
	}
	shape := d.pick("/file.%s/", "/file.%s/x", "/file.%s.", "/file.txt.%s", "/file.%s.txt", "/.%s", "/file.%s;x", "/file%%2E%s")
	return fmt.Sprintf(shape, extension)
}

// dice makes every random choice of one case.
type dice struct{ *rand.Rand }

func (d dice) chance(percent int) bool { return d.IntN(100) < percent }

func (d dice) pick(from ...string) string { return from[d.IntN(len(from))] }

// recase changes the case of some letters.
func (d dice) recase(text string) string {
	share := 50 + 50*d.IntN(2)
	letters := []byte(text)
	for i, b := range letters {
		if lower := b | 0x20; 'a' <= lower && lower <= 'z' && d.chance(share) {
			letters[i] ^= 0x20
		}
	}
	return string(letters)
}

// insert puts a piece at any place in the text.
func (d dice) insert(text, piece string) string {
	at := d.IntN(len(text) + 1)
	return text[:at] + piece + text[at:]
}
