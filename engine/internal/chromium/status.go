package chromium

import (
	"github.com/mimescope/mimescope/engine/internal/browser"
	"github.com/mimescope/mimescope/engine/internal/rules"
	"github.com/mimescope/mimescope/engine/trace"
)

var mediaLoaderSource = source("third_party/blink/renderer/platform/media/resource_multi_buffer_data_provider.cc")

var (
	needsNoError = browser.NeedsStatus("status.error", source("third_party/blink/renderer/platform/loader/fetch/resource_loader.cc"),
		"below 400", func(status int) bool { return status < 400 })
	needsMediaStatus = browser.NeedsStatus("status.media", mediaLoaderSource,
		"200 or 206", func(status int) bool { return status == 200 || status == 206 })
)

var needsFirstRange = &rules.Rule{
	Step: &trace.Decl{ID: "status.range", Question: "Is this part the start of the file?", Section: mediaLoaderSource},
	Only: browser.IsPartial,
	If: func(s *rules.State) bool {
		first, valid := browser.RangeStart(s.Case.Headers, s.Step)
		return valid && first == 0
	},
	Then: rules.Action{Explain: "Status 206 brings a part of the file, and Content-Range says that this one starts at byte 0."},
	Else: rules.Action{
		Explain: "Status 206 brings a part of the file. We take this to be the player's first request, whose answer needs a Content-Range " +
			"that starts at byte 0. To judge a later part, enter the first.",
		Because: "the first part of a file needs a Content-Range that starts at byte 0",
		Block:   true,
	},
}
