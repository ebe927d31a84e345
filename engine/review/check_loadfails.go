package review

import (
	"strings"

	"github.com/mimescope/mimescope/engine/internal/facts"
	"github.com/mimescope/mimescope/engine/model"
	"github.com/mimescope/mimescope/internal/panel"
	"github.com/mimescope/mimescope/internal/pick"
)

// LoadFails is a kind of finding, which Kinds describes.
const LoadFails Kind = "load-fails"

var loadFailsCheck = check{
	KindInfo: KindInfo{
		Kind: LoadFails, Question: DoesItWork, Worst: Medium,
		Description: "A browser rejects the whole response because of a malformed header.",
		Details:     "An unquoted file name with a comma does that in Chrome.",
		Help:        "Correct the header that the finding names.",
	},
	layer: ofTransfer, anyType: true,
	finders: []finder{rejection},
}

func rejection(f *facts.Facts) *fault {
	failing := f.Opened.Where(func(v panel.Verdict) bool { return v.Outcome == model.OutcomeError && v.Blocked && v.Place == "" })
	if failing == nil {
		return nil
	}
	found := &fault{grade: Medium, shownBy: failing, title: "The response is rejected in " + failing.Names(), why: failing[0].Why(), brief: failing[0].Cause.String()}
	d := facts.DispositionOf(f.Case.Headers)
	rewrite := setting(model.ContentDisposition, d.Header(pick.If(d.Attachment, "attachment", "inline")), "rewrite Content-Disposition")
	if panel.Opened(edited(f.Case, rewrite), panel.Browsers()).Any(panel.Is(model.OutcomeError)) {
		found.advice = "Correct the header that the finding names."
		return found
	}
	if found.repair = []edit{rewrite}; strings.Contains(d.FileName, ",") {
		found.title += ", as its file name has a comma and no quotes"
		found.why += " Outside quotes, a comma starts a second value."
	}
	return found
}
