package review

import (
	"github.com/mimescope/mimescope/engine/internal/facts"
	"github.com/mimescope/mimescope/internal/panel"
	"github.com/mimescope/mimescope/internal/pick"
)

// UploadLoadsAsScript is a kind of finding, which Kinds describes.
const UploadLoadsAsScript Kind = "upload-loads-as-script"

var uploadLoadsAsScriptCheck = check{
	KindInfo: KindInfo{
		Kind: UploadLoadsAsScript, Question: IsItSafe, Worst: High,
		Description: "A script element can load and run a body that a user wrote.",
		Details:     "That defeats `script-src 'self'`. A note if only the path suggests a user. Left out beside a high `script-runs`, whose fix closes it too.",
		Help:        "Send nosniff, and a type that is not JavaScript.",
	},
	layer: ofScript, yieldsTo: []rival{anyOf(High, ScriptRuns)},
	finders: []finder{loadableUpload},
}

func loadableUpload(f *facts.Facts) *fault {
	if !f.Case.Untrusted {
		return nil
	}
	loading := panel.ExposureOf(f.Case).Scripts
	if loading == nil {
		return nil
	}
	why := "Without nosniff, a script element accepts almost any Content-Type."
	if panel.ExposureOf(facts.WithNoSniff(f.Case)).Scripts != nil {
		why = "It is " + f.SentAs() + ", a JavaScript type, so nosniff does not stop that."
	}
	return &fault{
		grade: pick.If(f.Author.Inferred, Note, High), shownBy: loading, title: "A script element can run this user's body", brief: why,
		why: "In " + loading.Names() + ", `<script src>` loads it as a script of this site, which defeats a policy of `script-src 'self'`. " + why +
			" Neither Content-Disposition nor the response's own policy applies to a script.",
	}
}
