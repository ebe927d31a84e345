package chromium

import (
	"github.com/mimescope/mimescope/engine/internal/browser"
	"github.com/mimescope/mimescope/engine/internal/rules"
	"github.com/mimescope/mimescope/engine/trace"
)

var orbSource = source("services/network/orb/orb_impl.cc")

// opaqueBlocking is the stage in which a response from another site may be kept from the page that asked for it.
var opaqueBlocking = rules.Once(func() *rules.Flow { return browser.OpaqueBlocking(orbSource, orbChecks()) })

func orbStep(id, question string) *trace.Decl {
	return &trace.Decl{ID: "orb." + id, Question: question, Section: orbSource}
}

// blocks is the action of a check that raises the error. The reason follows "it comes from another site and".
func blocks(explain, reason string) rules.Action {
	return rules.Action{
		Explain: explain + " The load fails with ERR_BLOCKED_BY_ORB.",
		Because: "it comes from another site and " + reason + ", so opaque response blocking stops it (ERR_BLOCKED_BY_ORB)",
		Block:   true,
	}
}

const letThrough = " ORB lets it through."

func orbChecks() *rules.Flow {
	return rules.NewFlow(
		&rules.Rule{
			Box: "A type for embedding?", Step: orbStep("safe-label", "Is it sent as CSS, SVG, audio or video?"),
			If:   rules.LabelIs(isEmbeddable),
			Then: rules.Action{Explain: "{label} is a type that sites publish for others to embed." + letThrough, Leave: true},
			Else: rules.Action{Explain: "Such a type would get through with no look at the body. The declared type is {label}."},
		},
		&rules.Rule{
			Box: "A type never embedded?", Step: orbStep("never-label", "Is it sent as PDF, CSV, an archive or the like?"),
			If:   rules.LabelIs(isNeverLoaded),
			Then: blocks("No script, style sheet, image or video is served as {label}, so the body is not even looked at.", "is sent as {label}"),
			Else: rules.Action{Explain: "Such a type would be blocked with no look at the body."},
		},
		&rules.Rule{
			Box: "Page or data, nosniff?", Step: orbStep("nosniff", "Is it sent as HTML, XML, JSON or plain text, with nosniff?"),
			If:   func(s *rules.State) bool { return s.MarkLabel(s.NoSniff && isPageOrData(s.Label)) },
			Then: blocks("With nosniff the server says that this really is {label}, and not a script or image with the wrong Content-Type.", "is sent as {label} with nosniff"),
			Else: rules.Action{Explain: "Both are needed. Many scripts and images are sent with such a type by mistake, so the type alone is not enough."},
		},
		&rules.Rule{
			Box: "Part of a file?", Step: orbStep("range", "Is it a part from the middle of a file?"),
			Only: browser.IsPartial,
			If: func(s *rules.State) bool {
				first, valid := browser.RangeStart(s.Case.Headers, s.Step)
				return valid && first > 0
			},
			Then: blocks("Such a part has no signature to check. It gets through only after the file's start was seen to be audio or video, "+
				"and we take this to be the first request.", "is a part from the middle of a file"),
			Else: rules.Action{Explain: "Content-Range names no later start than byte 0."},
		},
		&rules.Rule{
			Box: "Image, audio or video?", Probe: embeddableTable(),
			Then: rules.Action{Explain: "The body is of a kind that is meant for embedding." + letThrough, Leave: true},
		},
		&rules.Rule{
			Box: "No Content-Type?", Step: orbStep("no-label", "Is the type missing?"),
			If:   rules.LabelEquals(""),
			Then: rules.Action{Explain: "A response with no type is not checked further." + letThrough, Leave: true},
			Else: rules.Action{Explain: "The declared type is {label}, so the body is checked for what cannot be a script."},
		},
		&rules.Rule{Box: "HTML, XML or JSON?", Probe: htmlProbe, Then: blocks("No script starts that way.", "its body starts like HTML")},
		&rules.Rule{Probe: xmlProbe, Then: blocks("No script starts that way.", "its body starts like XML")},
		&rules.Rule{Probe: guardProbe, Then: blocks("This is private data.", "its body starts with a guard against being run as script")},
		&rules.Rule{
			Probe: jsonProbe, Then: blocks("No script starts that way. The status plays no part.", "its body starts like a JSON object"),
			Else: rules.Action{Explain: "The body might be a script." + letThrough},
		},
	)
}
