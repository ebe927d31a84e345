package review

import (
	"slices"
	"strconv"

	"github.com/mimescope/mimescope/engine/model"
)

// need is what a context loads.
type need struct {
	// noun follows "not", and essence is the context's one proper type, if it has one.
	noun, essence string
	// kinds is the bodies that may be such a thing.
	kinds []contentKind
}

func needOf(context model.Context) need {
	// Any text may be code, and a script or a style sheet may be empty.
	code := []contentKind{kindText, kindEmpty}
	switch context {
	case model.ContextStyle:
		return need{"CSS", "text/css", code}
	case model.ContextScript, model.ContextModule:
		return need{"JavaScript", "text/javascript", code}
	case model.ContextTrack:
		return need{"a text track", "text/vtt", code}
	case model.ContextWasm:
		return need{"WebAssembly", "application/wasm", []contentKind{kindWasm}}
	case model.ContextImage:
		return need{"an image", "", []contentKind{kindImage, kindSVG}}
	case model.ContextMedia:
		return need{"audio or video", "", []contentKind{kindMedia}}
	case model.ContextFont:
		return need{"a font", "", []contentKind{kindFont}}
	}
	return need{}
}

// obstacle says why no label should make the response load, or is "" if a label may.
func (s *subject) obstacle() string {
	need := needOf(s.c.Context)
	wrong := need.kinds != nil && !s.unseen && !slices.Contains(need.kinds, s.content.kind)
	is := "The body is " + string(s.content.kind) + ", not " + need.noun
	switch {
	case s.c.Status >= 400:
		return pick(wrong, is+": with", "With") + " status " + strconv.Itoa(s.c.Status) +
			", this is the server's error document. Repair the address or the server; no label will help."
	case !wrong:
		return ""
	case s.content.kind == kindPage:
		return is + ". The server probably answered with its error, login or home page: check the address. Another label would only hide that."
	case s.content.kind == kindBinary && need.essence == "":
		return "The body starts like no format of " + need.noun + " that mimescope knows, so it cannot name the right type."
	}
	return is + ". Another label will not turn it into that: check the address."
}

// loadFix finds the change after which the response loads wherever it did not, and reports whether one is needed.
func (s *subject) loadFix() (fix Fix, refused bool) {
	if s.isDocument() {
		return s.showFix(), false
	}
	if !s.loaded.any(is(model.OutcomeRefused)) {
		return Fix{}, false
	}
	refused = s.isRefused()
	essence := pick(needOf(s.c.Context).essence != "", needOf(s.c.Context).essence, s.content.essence)
	if essence == "" || s.obstacle() != "" {
		return Fix{}, refused
	}
	fix = Fix{Goal: Loads, Changes: s.relabel(essence)}
	after := judge(fix.Apply(s.c), panel().current)
	if pick(refused, after.inPractice(), after).any(is(model.OutcomeRefused)) {
		return Fix{}, refused
	}
	fix.Summary = after.told() + pick(safe(fix.Apply(s.c)), "", " Opened on its own, such a file can run script.")
	return fix, refused
}

// showFix finds the change after which text that is labelled as such is not taken for something else.
func (s *subject) showFix() Fix {
	notText := func(v verdict) bool { return v.Outcome != model.OutcomeText }
	if s.label != plainText || !s.content.isText() || !s.loaded.any(notText) {
		return Fix{}
	}
	fix := Fix{Goal: Loads, Changes: []Change{noSniff}}
	after := judge(fix.Apply(s.c), panel().current)
	if after.any(notText) || !safe(fix.Apply(s.c)) {
		return Fix{}
	}
	fix.Summary = "The label is then believed. " + after.told()
	return fix
}
