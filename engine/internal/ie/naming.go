package ie

import (
	"fmt"

	"github.com/mimescope/mimescope/engine/internal/record"
	"github.com/mimescope/mimescope/engine/internal/rules"
	"github.com/mimescope/mimescope/engine/model"
	"github.com/mimescope/mimescope/engine/trace"
	"github.com/mimescope/mimescope/internal/cause"
	"github.com/mimescope/mimescope/internal/phrase"
)

var article = account{
	name:  "Handling MIME Types in Internet Explorer",
	url:   "https://learn.microsoft.com/en-us/previous-versions/windows/internet-explorer/ie-developer/platform-apis/ms775148%28v=vs.85%29",
	basis: "Microsoft's article on MIME handling, run against this case's registry.",
}

// The parts of the article.
const (
	namingPart  = "file name extensions"
	openingPart = "executing a downloaded file"
	handlerPart = "updating a MIME handler"
	controlPart = "the WebBrowser control"
)

const (
	boxDownload = "Download handling"
	// unnamed stands in for the name of a file whose URL has none.
	unnamed = "download"
)

var (
	rulingFilename = trace.Ruling{ID: "IE-4", Text: "The article has Content-Disposition give a type, but not how. We let the registry " +
		"translate the extension of its `filename`, where the Content-Type gives no extension. The name itself always comes from the URL."}
	rulingSniff = trace.Ruling{ID: "IE-5", Text: "The article sniffs when Internet Explorer “knows” the Content-Type. We take that to be each " +
		"type that detection checks, and no type at all; we use detection's tests; and we let nosniff stop this sniff too."}
	rulingURL = trace.Ruling{ID: "IE-6", Text: "The article keeps the URL's extension when there are no headers. We also keep it when " +
		"the registry has no extension for their type."}
)

// naming is the stage that gives the cached file its extension.
func naming(d *detection) *rules.Flow {
	return rules.NewFlow(&rules.Rule{
		Box:  boxDownload,
		Step: article.step("cache.url-name", "", namingPart, "Which name does the URL give the file?"),
		Do:   takeURLName,
		Then: rules.Action{Enter: extensionSources(d)},
	})
}

// extensionSources tries each thing that can give the extension.
func extensionSources(d *detection) *rules.Flow {
	return rules.NewFlow(
		&rules.Rule{
			Box:  "Attachment's name",
			Step: article.step("cache.attachment", "", namingPart, "Is that name final?"),
			Only: flagged(flagAttachment),
			If: func(s *rules.State) bool {
				s.Step.Explain("An attachment keeps the name from its URL, whatever its type and its bytes.")
				if line, name := suggestedName(s.Case.Headers); name.found() {
					s.Step.MarkHeader(line, name.start, name.end, trace.Skipped).Rule(rulingFilename).
						Explain("The header suggests a `filename`, which the article does not mention. A real browser may well save and open the file under that name.")
				}
				return true
			},
			Then: rules.Action{Leave: true},
		},
		&rules.Rule{
			Box:  "Extension from headers",
			Step: article.step("cache.label", "", namingPart, "Does the Content-Type give an extension?"),
			Only: func(s *rules.State) bool { return s.Label != "" },
			If:   func(s *rules.State) bool { return s.MarkLabel(rename(s, s.Label)) },
		},
		&rules.Rule{
			Step: article.step("cache.disposition", "", namingPart, "Does Content-Disposition give an extension?", rulingFilename),
			Only: func(s *rules.State) bool { return !s.Flags[flagNamed] && s.Case.Headers.Has(model.ContentDisposition) },
			If: func(s *rules.State) bool {
				line, name := suggestedName(s.Case.Headers)
				_, extension := splitName(s.Case.Headers[line].Value[name.start:name.end])
				essence := byExtension(s, extension).Type
				if essence == "" {
					s.Step.MarkHeader(line, name.start, name.end, trace.Read).Explain("It has no `filename` with an extension that the registry has a type for.")
					return false
				}
				if s.Tracing() {
					s.Step.MarkHeader(line, name.end-len(extension), name.end, trace.Matched).
						Explain("Its `filename` ends in " + phrase.Code(extension) + ", which stands for " + phrase.Code(essence) + ".")
				}
				return rename(s, essence)
			},
		},
		&rules.Rule{
			Box:  "Sniff 200 bytes",
			Step: article.step("cache.sniff", "", namingPart, "May the body change the extension?", rulingSniff),
			If:   maySniff,
			Then: rules.Action{Enter: sniffForName(d)},
		},
		&rules.Rule{
			Box:  "Extension from the URL",
			Step: rules.Task(article.step("cache.url-extension", "", namingPart, "Keep the URL's extension")),
			Only: unflagged(flagNamed),
			Do: func(s *rules.State) {
				if !s.Tracing() {
					return
				}
				s.Step.Answered(trace.Info, s.Cached.Name()).
					Explain("Neither the headers nor the body give an extension, so the file stays " + nameCode(s.Cached.Stem, s.Cached.Extension) + ".")
				if s.Label != "" || s.Case.Headers.Has(model.ContentDisposition) {
					s.Step.Rule(rulingURL)
				}
			},
		},
	)
}

func takeURLName(s *rules.State) {
	s.Cached.Stem, s.Cached.Extension = urlFileName(s.Case.Path)
	if line, name := suggestedName(s.Case.Headers); name.found() {
		s.Cached.Suggested = s.Case.Headers[line].Value[name.start:name.end]
	}
	s.Step.Explain("Internet Explorer keeps every response as a file in its cache. Windows picks a program by a file's extension, " +
		"so the extension is checked first, and may be replaced.")
	if s.Cached.Stem == "" && s.Cached.Extension == "" {
		s.Cached.Stem = unnamed
		s.Step.Explain("This URL's path names no file, so `" + unnamed + "` stands in for the name.")
	}
	if s.Tracing() {
		s.Step.Answered(trace.Info, s.Cached.Name()).Set("cached name", s.Cached.Name())
	}
}

// rename gives the cached file the extension that the registry has for a type, if it has one.
func rename(s *rules.State, essence string) bool {
	extension := byType(s, essence).Extension
	if extension != "" {
		s.Cached.Extension, s.Flags[flagNamed] = extension, true
	}
	switch {
	case !s.Tracing():
	case extension == "":
		s.Step.Explain("The registry has no extension for " + phrase.Code(essence) + ".")
	default:
		s.Step.Set("cached name", s.Cached.Name()).Explain(fmt.Sprintf("The registry has %s for %s, so the file is named %s.",
			phrase.Code(extension), phrase.Code(essence), nameCode(s.Cached.Stem, extension)))
	}
	return extension != ""
}

func maySniff(s *rules.State) bool {
	switch {
	case s.Case.Headers.Has(model.ContentDisposition):
		s.Step.Explain("A response with a Content-Disposition is not sniffed for its name.")
	case noSniffKeepsLabel(s):
		s.Step.Explain("nosniff is set, so the body is not looked at.")
	case !s.MarkLabel(s.Flags[flagKnown]):
		s.Step.Explain("The declared type is not one that Internet Explorer checks, so the body is not looked at.")
	default:
		s.Step.Explain("There is no Content-Disposition, and no declared type that is taken on trust. So the tests run once more, on only the first 200 bytes.")
		return true
	}
	return false
}

// sniffForName runs a version's tests in the narrower window. The first that hits names the file.
func sniffForName(d *detection) *rules.Flow {
	found := rules.Action{Enter: nameFromSniff()}
	test := func(box string, only func(*rules.State) bool, decl *trace.Decl, probe rules.Probe) *rules.Rule {
		return &rules.Rule{Box: box, Only: only, Probe: summary{Probe: probe, decl: decl}, Window: namingWindow, Then: found}
	}
	own := article.step("cache.own-test", "", namingPart, "Do 200 bytes pass the declared type's own test?")
	sniff := rules.NewFlow()
	for _, t := range d.ownTests {
		sniff.Rules = append(sniff.Rules, test("The type's own test", t.applies, own, t.probe))
	}
	sniff.Rules = append(sniff.Rules,
		test("Markers anywhere", d.seeksMarkers, article.step("cache.marker", "", namingPart, "Do 200 bytes hold a marker?"), d.markers),
		test("Leading signatures", nil, article.step("cache.signature", "", namingPart, "Do 200 bytes start with a signature?"), d.signatures))
	return sniff
}

func nameFromSniff() *rules.Flow {
	return rules.NewFlow(
		&rules.Rule{
			Box:  "Rename, unless filtered",
			Step: article.step("cache.filter", "", namingPart, "Has a MIME filter loaded the file already?"),
			If: func(s *rules.State) bool {
				filtered := s.Case.IE.Effective().MIMEFilter
				if s.Step.Explain("A MIME filter is an add-on that gets a response ahead of the browser."); filtered && s.Tracing() {
					s.Step.Explain("The sniffed type cannot rename a file that a filter has loaded, so it stays " + nameCode(s.Cached.Stem, s.Cached.Extension) + ".")
				}
				return filtered
			},
			Then: rules.Action{Leave: true},
			Else: rules.Action{Explain: "This case has none."},
		},
		&rules.Rule{
			Step: article.step("cache.sniffed", "", namingPart, "Does the sniffed type give an extension?"),
			If:   func(s *rules.State) bool { return rename(s, s.Hit.Type) },
			Then: rules.Action{Leave: true},
			Else: rules.Action{Explain: "The name stays as it is.", Leave: true},
		},
	)
}

// summary is a probe that the reader has already seen at work, told in one step.
type summary struct {
	rules.Probe
	decl *trace.Decl
}

func (p summary) Match(window []byte, rec *record.Recorder) rules.Hit {
	if rec == nil {
		return p.Probe.Match(window, nil)
	}
	var inner record.Recorder
	hit := p.Probe.Match(window, &inner)
	step := rec.Step(p.decl).Holds(hit.Type != "")
	step.Marks, step.Columns = inner.Last().Marks, inner.Last().Columns
	if hit.Type == "" {
		step.Explain(fmt.Sprintf("The test finds nothing in the %s read.", phrase.Count(len(window), "byte")))
		return hit
	}
	step.Set("sniffed type", hit.Type).Explain(cause.Clause{Text: "The sniff gives {type}, as " + hit.Because + ".", Type: hit.Type, N: hit.N}.String())
	return hit
}

func (p summary) Steps() []*trace.Decl { return []*trace.Decl{p.decl} }
