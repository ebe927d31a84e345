package browser

import (
	"github.com/mimescope/mimescope/engine/internal/fetch"
	"github.com/mimescope/mimescope/engine/internal/rules"
	"github.com/mimescope/mimescope/engine/model"
	"github.com/mimescope/mimescope/engine/trace"
	"github.com/mimescope/mimescope/internal/ascii"
	"github.com/mimescope/mimescope/internal/cause"
)

const wasmType = "application/wasm"

// Wasm is the last rule for streamed WebAssembly. It reads the Content-Type itself, and takes the supplied type as the result's.
var Wasm = &rules.Rule{
	Box: "Exactly the wasm type?",
	Step: &trace.Decl{
		ID: "wasm.type", Topic: trace.TopicBlocking, Question: "Is the whole Content-Type `application/wasm`?",
		Section: trace.Section{
			Label: "WebAssembly Web API: compile a potential WebAssembly response",
			URL:   "https://webassembly.github.io/spec/web-api/#compile-a-potential-webassembly-response",
		},
	},
	If: isExactlyWasm,
	Then: rules.Action{
		Explain: "That is the one value that streaming compilation takes.",
		Because: "the Content-Type is exactly `application/wasm`, as streaming compilation needs",
		Decide:  rules.Label,
		Outcome: model.OutcomeUsed,
	},
	Else: rules.Action{
		Explain: "Streaming compilation compares the whole header, ignoring letter case, so even a parameter or a second line makes it fail. " +
			"The body is never sniffed. `WebAssembly.compile`, which is given the bytes, checks no type.",
		Decide: rules.Label,
		Block:  true,
	},
}

func isExactlyWasm(s *rules.State) bool {
	const needs = "streaming compilation needs a Content-Type of exactly `application/wasm`, but "
	list := fetch.Join(s.Case.Headers, model.ContentType, s.Tracing())
	switch {
	case ascii.EqualFold(list.Text, wasmType):
		list.Mark(s.Step, 0, len(list.Text), trace.Matched)
		return true
	case list.Text == "":
		s.Because(needs + "none was given")
	default:
		list.Mark(s.Step, 0, len(list.Text), trace.Failed)
		s.BecauseOf(cause.Clause{Text: needs + "it is {label}", Label: list.Text})
	}
	return false
}
