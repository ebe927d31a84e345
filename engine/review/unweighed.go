package review

import (
	"fmt"
	"slices"

	"github.com/mimescope/mimescope/engine"
	"github.com/mimescope/mimescope/engine/internal/unweighed"
	"github.com/mimescope/mimescope/engine/model"
	"github.com/mimescope/mimescope/internal/lists"
	"github.com/mimescope/mimescope/internal/panel"
	"github.com/mimescope/mimescope/internal/phrase"
	"github.com/mimescope/mimescope/internal/pick"
)

// Unweighed names the headers that the profiles do not weigh, and that can keep a case from being shown or used as its
// verdict says. It is "" if there are none. None of them lets script run.
func Unweighed(c model.Case) (string, error) {
	result, err := engine.Sniff(c)
	if err != nil {
		return "", err
	}
	return unweighedWords(unweighed.Headers(c, result.Outcome)), nil
}

// unweighedSentences have a place for the header's name.
var unweighedSentences = map[unweighed.Kind]string{
	unweighed.ResourcePolicy: "%s blocks it when another site loads it.",
	unweighed.NoCORS:         "Another site must fetch it with CORS, which fails without %s.",
	unweighed.CORSOrigin:     "It loads only for a site that %s names.",
	unweighed.Framing:        "%s can keep it from being shown in a frame.",
	unweighed.Styles:         "%s blocks its inline styles.",
	unweighed.Media:          "%s can keep it from playing.",
	unweighed.Sandbox:        "%s can keep the player or viewer from working.",
}

func unweighedWords(headers []unweighed.Header) string {
	return inTurn(lists.Map(headers, func(h unweighed.Header) string {
		return fmt.Sprintf(unweighedSentences[h.Kind], pick.If(h.Directive == "", h.Header, "The policy's "+phrase.Code(h.Directive)))
	})...)
}

// unweighedIn lists what may yet stop a case that some browser would use or show.
func unweighedIn(c model.Case) []unweighed.Header {
	var all []unweighed.Header
	for _, v := range panel.Judge(c, panel.Browsers()) {
		all = lists.AppendNew(all, unweighed.Headers(c, v.Outcome)...)
	}
	return all
}

func hasUnweighed(all []unweighed.Header, kinds ...unweighed.Kind) bool {
	return slices.ContainsFunc(all, func(o unweighed.Header) bool { return slices.Contains(kinds, o.Kind) })
}
