package review

import (
	"bytes"
	"slices"
	"strings"

	"github.com/mimescope/mimescope/engine/mediatype"
	"github.com/mimescope/mimescope/engine/model"
)

// keepLabel stands among purposes for the Content-Type as it is.
const keepLabel = "(as sent)"

// scriptFixes lists the changes after which no body can run script, each on top of the fix that makes the response load.
func (s *subject) scriptFixes(loading Fix) []Fix {
	const most = 2
	loaded := loading.Apply(s.c)
	if safe(loaded) {
		return nil
	}
	var fixes []Fix
	for _, purpose := range s.purposes(loading) {
		fix, ok := s.secure(purpose, loaded)
		if ok && len(fixes) < most && !slices.ContainsFunc(fixes, func(f Fix) bool { return slices.Equal(f.Changes, fix.Changes) }) {
			fixes = append(fixes, fix)
		}
	}
	if last := (Fix{Goal: NoScript, Changes: []Change{s.attachment()}}); loading.Changes == nil && safe(last.Apply(s.c)) {
		last.Summary = "The last choice: whatever the body holds, opening it saves a file and shows nothing. Once saved, it can still be opened."
		fixes = append(fixes, last)
	}
	return fixes
}

// purposes lists the types as which the response may have been meant, the likeliest first.
func (s *subject) purposes(loading Fix) []string {
	if loading.Changes != nil && loading.Changes[0].Name == model.ContentType {
		return []string{mediatype.ScanHead(loading.Changes[0].Value).Essence}
	}
	var purposes []string
	if need := needOf(s.c.Context); need.essence != "" && (s.obstacle() == "" || !s.isRefused()) {
		purposes = append(purposes, need.essence)
	}
	// The first piece of a label is what its author's checks have let through.
	if mediatype.ScanHead(s.label).Essence == s.label && s.label != "" && !s.labelledPage() && !s.saysNothing() {
		purposes = append(purposes, s.label)
	}
	return append(purposes, s.bodyPurposes()...)
}

// saysNothing reports whether the label leaves the type to the body in some browser.
func (s *subject) saysNothing() bool {
	c := model.Case{Headers: model.Headers{{Name: model.ContentType, Value: s.label}}, Body: []byte("words")}.WithDefaults()
	return !s.labelledXML() && (!safe(c) || undecided(s.c) != nil)
}

func (s *subject) bodyPurposes() []string {
	text := plainText
	if essence := s.extensionType(); essence == "text/css" || essence == "text/javascript" {
		text = essence
	}
	markup := s.labelledPage() || s.labelledXML()
	switch kind := s.content.kind; {
	case s.content.hasSignature(), kind == kindJSON, kind == kindSVG:
		return []string{s.content.essence}
	case kind == kindBinary && markup:
		return []string{keepLabel, octetStream}
	case kind == kindBinary:
		return []string{octetStream}
	case markup && (kind == kindEmpty || bytes.ContainsRune(s.c.Body, '<')):
		return []string{s.label, keepLabel, plainText}
	case markup:
		return []string{text, keepLabel}
	case s.hasDoctype():
		return []string{htmlType, plainText}
	case kind == kindPage, kind == kindMarkup && s.content.essence != "":
		return []string{plainText, s.content.essence}
	case kind == kindEmpty:
		return []string{text, keepLabel}
	}
	return []string{text}
}

// secure finds the fewest changes that serve a purpose and leave no way for script. Of those that do, it prefers one
// under which the response is still shown, and takes none that stops it from loading.
func (s *subject) secure(purpose string, loaded model.Case) (best Fix, ok bool) {
	var relabel []Change
	if purpose != keepLabel {
		if mediatype.ScanHead(purpose).Essence != purpose {
			return Fix{}, false
		}
		relabel = s.relabel(purpose)
	}
	refusing := func(c model.Case) int {
		return len(judge(c, panel().current).inPractice().where(is(model.OutcomeRefused)))
	}
	refusals := refusing(loaded)
	for _, extra := range [][]Change{nil, {noSniff}, {sandbox}} {
		fix := Fix{Goal: NoScript, Changes: slices.Concat(relabel, extra)}
		fixed := fix.Apply(s.c)
		// A sandbox is for what must stay a page, and no way to have something shown.
		if ok && slices.Contains(extra, sandbox) {
			break
		}
		if !safe(fixed) || (refusals == 0 && refusing(fixed) > 0) {
			continue
		}
		after := opened(fixed, panel().current)
		fix.Summary = s.secured(fixed, after)
		if !after.any(is(model.OutcomeDownload, model.OutcomeError)) {
			return fix, true
		}
		// Keeping the label has a point only while the response is shown.
		if !ok && (purpose != keepLabel || slices.Contains(extra, sandbox)) {
			best, ok = fix, true
		}
	}
	return best, ok
}

func (s *subject) secured(fixed model.Case, after verdicts) string {
	summary := "No body at all can then become a page with script. "
	if !s.isDocument() {
		return summary + judge(fixed, panel().current).told()
	}
	if after.any(is(model.OutcomeHTML)) {
		return summary + after.told() + " A page of your own that needs its scripts must do without the sandbox."
	}
	return summary + after.told()
}

// attachment is the change that forces a download. It keeps a plain file name.
func (s *subject) attachment() Change {
	change := Change{Name: model.ContentDisposition, Value: "attachment", Only: true}
	if i := s.c.Headers.First(model.ContentDisposition); i >= 0 {
		_, params, found := strings.Cut(s.c.Headers[i].Value, ";")
		if found && !strings.ContainsFunc(params, func(r rune) bool { return r < ' ' || r > '~' || r == ',' }) {
			change.Value += ";" + params
		}
	}
	return change
}
