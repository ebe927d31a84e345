package engine

import (
	"maps"
	"slices"
	"strings"

	"pgregory.net/rapid"

	"github.com/mimescope/mimescope/engine/model"
	"github.com/mimescope/mimescope/internal/caseoption"
)

// sampleBodies has a body for every way in which any profile's probes can hit.
func sampleBodies() [][]byte {
	found := map[string]bool{"": true, "plain words": true}
	for _, profile := range profiles {
		for _, program := range programsOf(profile) {
			for _, rule := range rulesOf(program...) {
				if rule.Probe == nil {
					continue
				}
				for _, sample := range rule.Probe.Samples() {
					found[string(sample.Body)] = true
				}
			}
		}
	}
	var bodies [][]byte
	for _, body := range slices.Sorted(maps.Keys(found)) {
		bodies = append(bodies, []byte(body))
	}
	return bodies
}

// bodies draws a sample, and damages it in the ways that matter: padding, cutting, and changed bytes.
func bodies() *rapid.Generator[[]byte] {
	samples := rapid.SampledFrom(sampleBodies())
	return rapid.Custom(func(t *rapid.T) []byte {
		lead := rapid.SampledFrom([]string{"", "", "", "", " ", "\t\r\n\f", "\v", "\xEF\xBB\xBF", strings.Repeat(" ", 508), strings.Repeat("\n", 1441)}).Draw(t, "lead")
		body := slices.Concat([]byte(lead), samples.Draw(t, "sample"), rapid.SliceOfN(rapid.Byte(), 0, 3).Draw(t, "tail"))
		if len(body) > 0 && rapid.Bool().Draw(t, "change") {
			body[rapid.IntRange(0, len(body)-1).Draw(t, "at")] = rapid.Byte().Draw(t, "byte")
		}
		if rapid.IntRange(0, 3).Draw(t, "cut") == 3 {
			body = body[:rapid.IntRange(0, len(body)).Draw(t, "length")]
		}
		return body
	})
}

func headerValues(words ...string) *rapid.Generator[string] {
	glue := []string{",", ", ", ";", "; charset=UTF-8", `"`, `\`, " ", "\t", "\r", "=", "/", "(", "`", "{type}", "\xE9", "\x00"}
	word := rapid.SampledFrom(words)
	return rapid.OneOf(word, rapid.Map(rapid.SliceOfN(rapid.OneOf(word, rapid.SampledFrom(glue)), 0, 6),
		func(parts []string) string { return strings.Join(parts, "") }))
}

func headerLines(name string, most int, words ...string) *rapid.Generator[[]model.Header] {
	line := rapid.Map(headerValues(words...), func(value string) model.Header { return model.Header{Name: name, Value: value} })
	return rapid.SliceOfN(line, 0, most)
}

// cases draws any case of any profile.
func cases() *rapid.Generator[model.Case] {
	body, infos := bodies(), Profiles()
	types := headerLines("content-Type", 2, "text/plain", "TEXT/Plain", "text/html", "image/png", "image/svg+xml", "audio/mpeg", "video/mp4",
		"application/octet-stream", "unknown/unknown", "*/*", "text/css", "text/javascript", "application/json", "application/xml", "x/y")
	options := headerLines(model.ContentTypeOptions, 2, "nosniff", "NoSniff", "no")
	dispositions := headerLines(model.ContentDisposition, 1, "inline", "attachment", "filename=a.html")
	policies := headerLines("Content-Security-Policy", 2, "sandbox", "sandbox allow-scripts", "default-src 'none'", "script-src 'self' data:",
		"script-src-attr 'unsafe-inline'", "script-src 'unsafe-inline' 'nonce-a'", "script-src-elem https: 'strict-dynamic'", "'self'")
	return rapid.Custom(func(t *rapid.T) model.Case {
		c := model.Case{
			Headers: slices.Concat(types.Draw(t, "types"), options.Draw(t, "options"), dispositions.Draw(t, "dispositions"), policies.Draw(t, "policies")),
			Body:    body.Draw(t, "body"),
			Profile: rapid.SampledFrom(infos).Draw(t, "profile").ID,
			Context: rapid.OneOf(rapid.Just(model.ContextDocument), rapid.SampledFrom(model.Contexts())).Draw(t, "context"),
			Source:  rapid.SampledFrom([]model.Source{"", "", "", "", model.SourceFile, model.SourceFTP}).Draw(t, "source"),
			Path:    rapid.SampledFrom([]string{"", "/a.html", "/a.png", "/a.pdf", "/a.txt"}).Draw(t, "path"),
			Status:  rapid.SampledFrom([]int{0, 0, 0, 204, 206, 404}).Draw(t, "status"),
		}
		for _, s := range caseoption.Switches() {
			// With no body, most rules would never be asked.
			*s.In(&c) = s.Option != model.OptionBodyMissing && rapid.Bool().Draw(t, string(s.Option))
		}
		c.Trusted = c.Trusted && !c.Untrusted
		return c
	})
}
