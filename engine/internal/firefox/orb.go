package firefox

import (
	"slices"

	"github.com/mimescope/mimescope/engine/internal/browser"
	"github.com/mimescope/mimescope/engine/internal/rules"
	"github.com/mimescope/mimescope/engine/model"
	"github.com/mimescope/mimescope/engine/trace"
)

var orbSource = source("netwerk/protocol/http/OpaqueResponseUtils.cpp")

// opaqueBlocking is the stage in which a response from another site may be kept from the page that asked for it.
var opaqueBlocking = rules.Once(func() *rules.Flow {
	return browser.OpaqueBlocking(orbSource, rules.NewFlow(slices.Concat(labelChecks(), signatureChecks(), lastChecks())...))
})

func orbStep(id, question string) *trace.Decl {
	return &trace.Decl{ID: "orb." + id, Question: question, Section: orbSource}
}

// blocks is the action of a check that stops the response. The reason follows "it comes from another site and".
func blocks(explain, reason string) rules.Action {
	return rules.Action{
		Explain: explain + " Firefox's console says that it was blocked by OpaqueResponseBlocking.",
		Because: "it comes from another site and " + reason + ", so opaque response blocking stops it",
		Block:   true,
	}
}

const letThrough = " ORB lets it through."

func isMedia(s *rules.State) bool { return s.Case.Context == model.ContextMedia }

func labelChecks() []*rules.Rule {
	return []*rules.Rule{
		{
			Box: "A type for embedding?", Step: orbStep("safe-label", "Is it sent as script, CSS, SVG or streamed audio?"),
			If:   rules.LabelIs(isEmbeddable),
			Then: rules.Action{Explain: "{label} is a type that sites publish for others to embed." + letThrough, Leave: true},
			Else: rules.Action{Explain: "Such a type would get through with no look at the body. The declared type is {label}."},
		},
		{
			Step: orbStep("plain-nosniff", "Is it plain text with nosniff?"),
			Only: func(s *rules.State) bool { return s.Label == plainText },
			If:   func(s *rules.State) bool { return s.MarkLabel(s.NoSniff) },
			Then: rules.Action{Explain: "The proposal would block this, but Firefox makes an exception." + letThrough, Leave: true},
			Else: rules.Action{Explain: "Firefox would let that through with no look at the body."},
		},
		{
			Box: "A type never embedded?", Step: orbStep("never-label", "Is it sent as PDF, CSV, an archive or the like?"),
			If:   rules.LabelIs(browser.IsNeverEmbedded),
			Then: blocks("No script, style sheet, image or video is served as {label}, so the body is not even looked at.", "is sent as {label}"),
			Else: rules.Action{Explain: "Such a type would be blocked with no look at the body."},
		},
		{
			Box: "Page or data, nosniff?", Step: orbStep("nosniff", "Is it sent as HTML, XML or JSON, with nosniff?"),
			If:   func(s *rules.State) bool { return s.MarkLabel(s.NoSniff && isPageOrData(s.Label)) },
			Then: blocks("With nosniff the server says that this really is {label}, and not a script or image with the wrong Content-Type.", "is sent as {label} with nosniff"),
			Else: rules.Action{Explain: "Both are needed. Many scripts and images are sent with such a type by mistake, so the type alone is not enough."},
		},
		{
			Box: "Part of a file?", Step: orbStep("partial-label", "Is it a part of an HTML, XML or JSON file?"),
			Only: browser.IsPartial,
			If:   rules.LabelIs(isPageOrData),
			Then: blocks("Status 206 brings a part of a file, and no page has a need to embed a part of {label}.", "is a part of a file sent as {label}"),
			Else: rules.Action{Explain: "Status 206 brings a part of a file, but the declared type is none of those."},
		},
		{
			Step: orbStep("range", "Is this part the start of the file?"),
			Only: browser.IsPartial,
			If: func(s *rules.State) bool {
				first, valid := browser.RangeStart(s.Case.Headers, s.Step)
				return valid && first == 0
			},
			Then: rules.Action{Explain: "Content-Range says that it starts at byte 0."},
			Else: blocks("Only a part whose Content-Range starts at byte 0 has a signature to check, and we take this to be the first request.",
				"is not the first part of its file"),
		},
	}
}

// signatureChecks let audio, video and images through, under the type that their signature gives.
func signatureChecks() []*rules.Rule {
	found := rules.Action{Explain: "The type is {type}.", Assume: rules.Found, Enter: rules.NewFlow(&rules.Rule{
		Box: "Let it through", Step: orbStep("sniffed", "Does that get it through?"),
		If: func(s *rules.State) bool {
			s.Flags[sniffed] = true
			return !isMedia(s) || s.Case.Status == 200 || s.Case.Status == 206
		},
		Then: rules.Action{Explain: "The body is of a kind that is meant for embedding." + letThrough, Leave: true},
		Else: blocks("Audio and video must come with status 200 or 206.", "is audio or video with a status other than 200 or 206"),
	})}
	checks := mediaSniffing(found).Rules
	checks[0].Box = "Image, audio or video?"
	return append(checks, &rules.Rule{Probe: imageTable(), Window: window, Then: found})
}

func lastChecks() []*rules.Rule {
	return []*rules.Rule{
		{
			Box: "Could it be a script?", Step: orbStep("media", "Is it loaded as audio or video?"),
			Only: isMedia, If: isMedia,
			Then: blocks("Audio or video from another site must show a signature.", "has no audio or video signature"),
		},
		{
			Step: orbStep("late-nosniff", "Does nosniff rule out a script with the wrong type?"),
			If:   func(s *rules.State) bool { return s.NoSniff },
			Then: blocks("What is left could only be a script with the wrong Content-Type, and nosniff says that it is not.", "has nosniff but no image or media signature"),
			Else: rules.Action{Explain: "nosniff is not set, so this may yet be a script with the wrong Content-Type."},
		},
		{
			Step: orbStep("status", "Is the status one of success?"),
			Only: browser.UnusualStatus,
			If:   func(s *rules.State) bool { return browser.IsOK(s.Case.Status) },
			Then: rules.Action{Explain: "It lies from 200 to 299."},
			Else: blocks("A script would come with a status from 200 to 299.", "has neither a status of success nor an image or media signature"),
		},
		{
			Step: orbStep("no-label", "Is the type missing?"),
			If:   rules.LabelEquals(""),
			Then: rules.Action{Explain: "A response with no type is not checked further." + letThrough, Leave: true},
			Else: rules.Action{Explain: "The declared type is {label}, so the checks go on."},
		},
		{
			Step: orbStep("media-label", "Is it sent as an image, audio or video?"),
			If:   rules.LabelIs(isImageOrMedia),
			Then: blocks("The Content-Type says {label}, but the body has no signature to confirm that.", "is sent as {label} but has no such signature"),
			Else: rules.Action{Explain: "Last, Firefox parses the whole body, and lets it through only if it is JavaScript."},
		},
		{
			Step: orbStep("not-script", "Is it loaded as something other than a script?"),
			Only: func(s *rules.State) bool { return s.Case.Context != model.ContextScript },
			If:   rules.Yes,
			Then: blocks("An image or a style sheet is not JavaScript. If this body were, it would be refused all the same.",
				"has neither a fitting Content-Type nor an image or media signature"),
		},
		{
			Probe: notScript(),
			Then:  blocks("Such a body is data that the page has no right to.", "is JSON or markup, not JavaScript"),
			Else:  rules.Action{Explain: "mimescope has no JavaScript parser, and takes any other body to be valid." + letThrough},
		},
	}
}
