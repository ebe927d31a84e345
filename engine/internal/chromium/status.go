package chromium

import (
	"strconv"
	"strings"

	"github.com/mimescope/mimescope/engine/internal/browser"
	"github.com/mimescope/mimescope/engine/internal/rules"
	"github.com/mimescope/mimescope/engine/model"
	"github.com/mimescope/mimescope/engine/trace"
)

const contentRange = "Content-Range"

// status is the stage in which a subresource's status is checked: for a body, and then by the given rules.
func status(checks ...*rules.Rule) *rules.Flow {
	hasBody := *browser.HasBody
	hasBody.Box = "A usable status?"
	return flow(append([]*rules.Rule{&hasBody}, checks...)...)
}

var mediaLoaderSource = source("third_party/blink/renderer/platform/media/resource_multi_buffer_data_provider.cc")

var (
	needsNoError = browser.NeedsStatus("status.error", source("third_party/blink/renderer/platform/loader/fetch/resource_loader.cc"),
		"below 400", func(status int) bool { return status < 400 })
	needsMediaStatus = browser.NeedsStatus("status.media", mediaLoaderSource,
		"200 or 206", func(status int) bool { return status == 200 || status == 206 })
)

var needsFirstRange = &rules.Rule{
	Step: &trace.Decl{ID: "status.range", Question: "Is this part the start of the file?", Section: mediaLoaderSource},
	Only: isPartial,
	If: func(s *rules.State) bool {
		first, valid := rangeStart(s.Case.Headers, s.Step)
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

func isPartial(s *rules.State) bool { return s.Case.Status == 206 }

// rangeStart reads a Content-Range such as "bytes 0-99/100", and gives the offset of its first byte.
func rangeStart(headers model.Headers, step *trace.Step) (first uint64, valid bool) {
	header := headers.First(contentRange)
	if header < 0 {
		return 0, false
	}
	step.MarkHeader(header, 0, len(headers[header].Value), trace.Read)
	unit, rest, _ := strings.Cut(headers[header].Trimmed(), " ")
	from, rest, _ := strings.Cut(rest, "-")
	to, total, _ := strings.Cut(rest, "/")
	first, hasFirst := number(from)
	last, hasLast := number(to)
	if !model.EqualFold(unit, "bytes") || !hasFirst || !hasLast || last < first {
		return 0, false
	}
	if strings.Trim(total, " \t") == "*" {
		return first, true
	}
	size, hasSize := number(total)
	return first, hasSize && last < size
}

func number(text string) (uint64, bool) {
	n, err := strconv.ParseUint(strings.Trim(text, " \t"), 10, 63)
	return n, err == nil
}
