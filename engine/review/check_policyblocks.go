package review

import (
	"bytes"
	"slices"
	"strings"

	"github.com/mimescope/mimescope/engine/internal/content"
	"github.com/mimescope/mimescope/engine/internal/facts"
	"github.com/mimescope/mimescope/engine/model"
	"github.com/mimescope/mimescope/internal/ascii"
	"github.com/mimescope/mimescope/internal/lists"
	"github.com/mimescope/mimescope/internal/panel"
	"github.com/mimescope/mimescope/internal/phrase"
	"github.com/mimescope/mimescope/internal/pick"
)

// PolicyBlocks is a kind of finding, which Kinds describes.
const PolicyBlocks Kind = "policy-blocks"

var policyBlocksCheck = check{
	KindInfo: KindInfo{
		Kind: PolicyBlocks, Question: DoesItWork, Worst: Low,
		Description: "The response's own Content-Security-Policy keeps it from playing or from being styled.",
		Details:     "A note for an SVG's inline styles, and for a keyword such as `none` without its quotes.",
		Help:        "Allow in the policy what the file needs.",
	},
	layer: ofPolicy, anyType: true,
	finders: []finder{silencedMedia, unstyledSVG, bareKeyword},
}

func hasSource(words []string, word string) bool {
	return slices.ContainsFunc(words, func(w string) bool { return ascii.EqualFold(w, word) })
}

// sandboxesMedia reports whether the policy puts the browser's player in an origin from which it cannot fetch the file.
func sandboxesMedia(p facts.Policy) bool {
	words := p.Directive("sandbox")
	return words != nil && !hasSource(words, "allow-same-origin")
}

// forbidsMedia reports whether the policy allows no source at all. Whether a host that it lists is the site's is not known.
func forbidsMedia(p facts.Policy) bool {
	words := p.Directive("media-src", "default-src")
	return len(words) == 1 || len(words) == 2 && hasSource(words, "'none'")
}

func forbidsInlineStyle(p facts.Policy) bool {
	words := p.Directive("style-src-elem", "style-src", "default-src")
	return words != nil && !hasSource(words, "'unsafe-inline'")
}

// underPolicies gives a file's own policies, and what browsers do under them when its address is opened.
func underPolicies(f *facts.Facts) ([]facts.Policy, panel.Verdicts) {
	policies := facts.PoliciesOf(f.Case.Headers)
	if policies == nil || !f.IsDocument() || f.AnsweredInstead() {
		return nil, nil
	}
	return policies, panel.Judge(panel.AsDocument(f.Meant), panel.Browsers())
}

func silencedMedia(f *facts.Facts) *fault {
	policies, shown := underPolicies(f)
	playing := shown.Where(panel.Is(model.OutcomeMedia))
	reasons := inTurn(
		pick.If(slices.ContainsFunc(policies, forbidsMedia), "The policy allows no source of media, not even the file itself.", ""),
		pick.If(slices.ContainsFunc(policies, sandboxesMedia), "In Chrome and Edge, `sandbox` alone keeps the player from fetching the file, so it is no harmless protection for media.", ""))
	if playing == nil || reasons == "" {
		return nil
	}
	found := &fault{
		grade: Low, shownBy: playing, byAddress: true, title: "Its Content-Security-Policy keeps it from playing in a tab",
		why: reasons + " An audio or video element in another page is not affected.",
	}
	if value := allowingMedia(policies); strings.ContainsFunc(value, func(r rune) bool { return r < ' ' || r > '~' }) {
		found.advice = "Add `media-src 'self'` to the policy, and `allow-same-origin` to its sandbox."
	} else {
		found.repair = []edit{setting(facts.PolicyHeader, value, "let the policy allow media")}
	}
	return found
}

// allowingMedia writes the policies anew, so that the file can play.
func allowingMedia(policies []facts.Policy) string {
	var written []string
	for _, p := range policies {
		if forbidsMedia(p) {
			p = append(p.Without("media-src"), []string{"media-src", "'self'"})
		}
		// Whatever the sandbox kept from running still must not run.
		if sandboxesMedia(p) {
			p = append(p.Without("sandbox"), slices.Concat(p.Directive("sandbox"), []string{"allow-same-origin"}))
			p[len(p)-1] = slices.DeleteFunc(p[len(p)-1], func(word string) bool { return ascii.EqualFold(word, "allow-scripts") })
		}
		directives := lists.Map(p, func(words []string) string { return strings.Join(words, " ") })
		written = append(written, strings.Join(directives, "; "))
	}
	return strings.Join(written, ", ")
}

func unstyledSVG(f *facts.Facts) *fault {
	policies, shown := underPolicies(f)
	maybeSVG := f.Purpose.Type == content.SVGType && shown.Any(panel.Is(model.OutcomeXML)) || f.Purpose.Basis == BasisNone && f.Declared == "" && len(f.Case.Body) == 0
	if !maybeSVG || !slices.ContainsFunc(policies, forbidsInlineStyle) ||
		f.Content.Kind != content.Unknown && !bytes.Contains(f.Meant.Body, []byte("<style")) && !bytes.Contains(f.Meant.Body, []byte("style=")) {
		return nil
	}
	return &fault{
		grade: Note, shownBy: shown, aside: true, title: "The policy also blocks an SVG's inline styles",
		why: "Opened on its own, an SVG loses its `<style>` elements and `style` attributes. Adding `style-src 'unsafe-inline'` " +
			"brings them back, and allows no script.",
	}
}

// bareKeyword finds a keyword without its quotes in the directive that governs script.
func bareKeyword(f *facts.Facts) *fault {
	for _, p := range facts.PoliciesOf(f.Case.Headers) {
		for _, keyword := range []string{"none", "self", "unsafe-inline", "strict-dynamic"} {
			if hasSource(p.Directive("script-src", "default-src"), keyword) {
				return &fault{
					grade: Note, aside: true, title: "The policy has " + phrase.Code(keyword) + " without its quotes",
					why: "Browsers take it for the name of a host, and allow script files from that host. Write " + phrase.Code("'"+keyword+"'") + ".",
				}
			}
		}
	}
	return nil
}
