package review

import (
	"github.com/mimescope/mimescope/engine/internal/content"
	"github.com/mimescope/mimescope/engine/internal/facts"
	"github.com/mimescope/mimescope/engine/model"
	"github.com/mimescope/mimescope/internal/panel"
)

// EncodingSteered is a kind of finding, which Kinds describes.
const EncodingSteered Kind = "encoding-steered"

var encodingSteeredCheck = check{
	KindInfo: KindInfo{
		Kind: EncodingSteered, Question: IsItSafe, Worst: Low,
		Description: "A user's body can choose the character encoding of a page in which script runs.",
		Help:        "Add a charset to the Content-Type.",
	},
	layer: ofText, yieldsTo: []rival{garbling, anyOf(Note, UnknownEncoding, LateEncoding, EncodingGuessed)},
	finders: []finder{inText(steerable)},
}

func steerable(t *facts.Text) *fault {
	open := t.Where(func(e model.Encoding) bool {
		return e.Source != model.EncodingFromHeader && e.Source != model.EncodingFromMark
	})
	if !t.Case.Untrusted || t.Essence != content.HTMLType || !open.Any(panel.Verdict.RunsScript) {
		return nil
	}
	return withCharset(t, &fault{
		grade: Low, shownBy: open, title: "A user's body can choose the page's encoding",
		why: "The Content-Type names no encoding, so a `<meta>` in the body can, and a few escape bytes can steer a guess to ISO-2022-JP. " +
			"In that encoding, quotes and backslashes can vanish, so markup that a filter let through can turn into script.",
	})
}
