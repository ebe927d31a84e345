package handover

import (
	"slices"
	"strconv"
	"strings"

	"github.com/mimescope/mimescope/engine"
	"github.com/mimescope/mimescope/engine/casefile"
	"github.com/mimescope/mimescope/engine/model"
	"github.com/mimescope/mimescope/engine/report"
	"github.com/mimescope/mimescope/engine/review"
	"github.com/mimescope/mimescope/internal/browsername"
	"github.com/mimescope/mimescope/internal/markdown"
	"github.com/mimescope/mimescope/internal/phrase"
	"github.com/mimescope/mimescope/internal/pick"
	"github.com/mimescope/mimescope/internal/route"
	"github.com/mimescope/mimescope/internal/servable"
	"github.com/mimescope/mimescope/internal/verdict"
)

// document is Markdown blocks, each of which is already escaped.
type document []string

func (d document) bytes() []byte { return []byte(strings.Join(d, "\n\n") + "\n") }

func (d *document) add(blocks ...string) { *d = append(*d, blocks...) }

// list writes sentences under a heading, numbered or not, and nothing if there are none.
func (d *document) list(heading string, numbered bool, sentences []string) {
	var items []string
	for i, sentence := range sentences {
		marker := pick.If(numbered, strconv.Itoa(i+1)+". ", "- ")
		items = append(items, marker+markdown.Prose(sentence))
	}
	if items != nil {
		d.add("### "+heading, strings.Join(items, "\n"))
	}
}

func caseFinding(r casefile.Record) (document, error) {
	judged, err := review.Of(r.Case)
	if err != nil {
		return nil, err
	}
	text, err := report.Markdown(r, "")
	d := document{strings.TrimSpace(text)}
	d.list("Steps to reproduce", true, localSteps(r.Case, bodyFile))
	d.browsers(r.Case)
	d.weaknesses(judged.Findings, false)
	return d, err
}

func routeFinding(a route.Answer, c model.Case, sample string) document {
	d := document{"## " + markdown.Prose(strings.TrimSuffix(a.Safe.Sentence, "."))}
	for _, f := range a.Findings {
		d.add("**" + markdown.Literal(string(f.Grade)) + ":** " + markdown.Prose(f.Detail))
	}
	d.add("This was derived from a description of the route, and no site was contacted:", markdown.Fenced("sh", []string{a.Route.Command()}))
	var chain []string
	for _, stage := range a.Chain {
		chain = append(chain, strings.TrimSpace(stage.Title+": `"+stage.Value+"`. "+stage.Sentence+" "+stage.Disagreement))
	}
	d.list("How it gets through", true, chain)

	load := "Open the stored file's address in a tab."
	if c.Context == model.ContextScript {
		load = "Load the stored file's address with `<script src>`, from a page of the same site."
	}
	d.list("Steps to reproduce on the site", true, []string{
		"Upload " + phrase.Code(sample) + " under the name " + phrase.Code(a.Upload.Name) + ", with " + phrase.Code(a.Upload.Type) +
			" as the Content-Type of its part of the form.",
		load,
		"If its script runs, the title becomes " + phrase.Code(route.MarkerTitle) + ". It also sets the variable `ran`, and does nothing else.",
	})
	d.list("Steps to reproduce without the site", true, localSteps(c, sample))
	d.browsers(c)
	d.weaknesses(a.Findings, true)
	for _, fix := range a.Fixes[:min(len(a.Fixes), 1)] {
		d.add("### Fix", "**"+markdown.Literal(fix.Label)+".** "+markdown.Prose(fix.Summary))
		for _, s := range fix.Snippets {
			d.add("For "+markdown.Literal(s.Name)+": "+markdown.Prose(s.Note), markdown.Fenced(s.Language, strings.Split(s.Text, "\n")))
		}
	}
	d.list("Not covered", false, a.Outside)
	return d
}

func localSteps(c model.Case, sample string) []string {
	_, mends := servable.Mend(c)
	if c.BodyMissing {
		mends = append(mends, "The body is not known, so an empty one is sent.")
	}
	return []string{
		strings.TrimSpace("Unpack this archive, and run `python3 serve.py` there. It needs Python 3.8 or later and nothing else, and serves the headers with " +
			phrase.Code(sample) + " to this machine alone. " + strings.Join(mends, " ")),
		"Open the address that it prints, and press the button. That loads the response as " + c.Context.Noun() + ".",
		"Compare what your browser does with the list below.",
	}
}

func (d *document) browsers(c model.Case) {
	var items []string
	for _, id := range browsername.All {
		c.Profile = id
		answer := verdict.Under(c)
		items = append(items, engine.Profile(id).Revision+": "+pick.If(answer.Level == model.LevelUnknown, answer.Headline, "it "+answer.Result.Predicate())+".")
	}
	d.list("Browsers and versions", false, append(items, "These are predictions, by rules that were checked against those versions on Linux. "+browsername.NoSafari+"."))
}

type weakness struct {
	id   int
	name string
}

var (
	crossSiteScripting = weakness{79, "Improper Neutralization of Input During Web Page Generation ('Cross-site Scripting')"}
	dangerousUpload    = weakness{434, "Unrestricted Upload of File with Dangerous Type"}
	conflict           = weakness{436, "Interpretation Conflict"}
	wrongEncoding      = weakness{838, "Inappropriate Encoding for Output Context"}

	weaknesses = map[review.Kind]weakness{
		review.ScriptRuns: crossSiteScripting, review.ScriptCouldRun: crossSiteScripting, review.UploadLoadsAsScript: crossSiteScripting,
		review.CheckDisagrees: conflict, review.EncodingSteered: wrongEncoding,
	}
)

func (d *document) weaknesses(findings []review.Finding, isUpload bool) {
	var found []weakness
	for _, f := range findings {
		if w, known := weaknesses[f.Kind]; known && !f.Historical && f.Grade.AtLeast(review.Low) && !slices.Contains(found, w) {
			found = append(found, w)
		}
	}
	if isUpload {
		found = append(found, dangerousUpload)
	}
	var items []string
	for _, w := range found {
		id := strconv.Itoa(w.id)
		items = append(items, "- "+markdown.Anchor("CWE-"+id, "https://cwe.mitre.org/data/definitions/"+id+".html")+": "+w.name)
	}
	if items == nil {
		items = []string{"None applies, as no finding is about script."}
	}
	d.add("### CWE", strings.Join(items, "\n"))
}
