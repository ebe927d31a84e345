// Package goserver is the sniffing that Go's net/http does on the server, when a handler sets no type.
package goserver

import (
	"slices"
	"strings"

	"github.com/mimescope/mimescope/engine/internal/csp"
	"github.com/mimescope/mimescope/engine/internal/fetch"
	"github.com/mimescope/mimescope/engine/internal/outcome"
	"github.com/mimescope/mimescope/engine/internal/rules"
	"github.com/mimescope/mimescope/engine/model"
	"github.com/mimescope/mimescope/engine/trace"
)

var info = model.ProfileInfo{
	ID: model.GoServer, Name: "Go server", Kind: model.KindServer,
	Summary:  "The Content-Type that Go's net/http sends when a handler sets none.",
	Revision: "Go 1.26",
	URL:      detectSection.URL,
	Window:   window,
	Headers:  []string{model.ContentType, model.ContentTypeOptions, model.ContentDisposition, model.ContentEncoding, transferEncoding, csp.Header, csp.ReportOnly},
	Options:  []model.Option{model.OptionStatus},
}

// Profile is the server on its own. It picks the same type in every context, since it cannot know the context.
var Profile = &rules.Profile{Info: info, Document: document, Others: subresources}

func document() rules.Program {
	untyped := func(s *rules.State) bool { return s.Type == "" }
	return rules.Program{httpOnly, alone(), sent(), rules.NewFlow(upToBrowser(untyped)), outcome.Sandbox, outcome.Document, outcome.Scripts}
}

func subresources() rules.Programs {
	all := rules.Programs{}
	for _, context := range model.Contexts() {
		all[context] = rules.Program{httpOnly, alone(), sent(), rules.NewFlow(upToBrowser(nil))}
	}
	return all
}

var (
	httpOnly = rules.NewFlow(rules.HTTPOnly.Rules[0].In(gateBox))
	alone    = rules.Once(func() *rules.Flow { return sniffing("") })
)

const sendBox = "Send the header"

var sendStep = &trace.Decl{ID: "server.send", Question: "Add the header", Task: true, Section: writeSection}

// sent is the stage that finds the essence of what the server sends.
var sent = rules.Once(func() *rules.Flow {
	return rules.NewFlow(
		&rules.Rule{
			Box: sendBox, Step: sendStep, Only: picked,
			Do: func(s *rules.State) {
				describeSending(s)
				s.Type, _, _ = strings.Cut(s.Type, ";")
			},
			Then: rules.Action{Leave: true},
		},
		&rules.Rule{
			Step: fetch.SuppliedType.Step, Inner: fetch.SuppliedType.Inner, Do: fetch.SuppliedType.Do,
			Only: func(s *rules.State) bool { return s.Case.Status != 304 && s.Case.Headers.Has(model.ContentType) },
			Then: rules.Action{Decide: rules.Label},
		},
	)
})

func picked(s *rules.State) bool { return s.Type != "" }

func describeSending(s *rules.State) {
	if s.Tracing() {
		s.Step.Answered(trace.Info, s.Type).Set(model.ContentType, s.Type).
			MarkHeader(len(s.Case.Headers), 0, len(s.Type), trace.Matched).
			Explain("The server sends `Content-Type: " + s.Type + "`. A browser cannot tell this guess from a type that someone chose.")
	}
}

var upToBrowserStep = &trace.Decl{ID: "server.outcome", Topic: trace.TopicOutcome, Question: "Does the server settle what follows?", Section: rules.Ours}

func upToBrowser(only func(*rules.State) bool) *rules.Rule {
	return &rules.Rule{
		Box: "What follows", Step: upToBrowserStep, Only: only,
		If: rules.No,
		Else: rules.Action{
			Explain: "With no usable type, or outside a page or frame, each browser has rules of its own. Choose a browser and let the server pick the type.",
			Outcome: model.OutcomeUnknown,
		},
	}
}

const leadBox = "The server (Go)"

// Lead is the stages that run ahead of a browser's, and hand it the header that the server adds.
func Lead() rules.Program {
	return rules.Program{
		rules.NewFlow(&rules.Rule{
			Box:  leadBox,
			Step: &trace.Decl{ID: "server", Question: "Who sees the body first?", Section: writeSection},
			Do:   func(s *rules.State) { s.Step.Answered(trace.Info, "the server") },
			Then: rules.Action{
				Explain: "The response passes through Go's net/http, which fills in a missing Content-Type before any browser sees it.",
				Enter:   sniffing("Go's server sniffed the body and sent {type}"),
			},
		}),
		rules.NewFlow(&rules.Rule{
			Box: leadBox, Step: sendStep, Only: picked,
			Do: func(s *rules.State) {
				describeSending(s)
				s.Case.Headers = withType(s.Case.Headers, s.Type)
				s.Type, s.Hit = "", rules.Hit{}
			},
			Then: rules.Action{Explain: "From here on, the steps are the browser's."},
		}),
	}
}

// picker is a profile whose result has the whole value of the added header as its type.
var picker = &rules.Profile{Info: info, Document: func() rules.Program { return rules.Program{httpOnly, alone()} }}

// Headers gives the headers of a case, whose defaults are filled in, with the Content-Type that the server adds.
func Headers(c model.Case) model.Headers {
	c.Context = model.ContextDocument
	if value := picker.Run(c, nil).Type; value != "" {
		return withType(c.Headers, value)
	}
	return c.Headers
}

func withType(headers model.Headers, value string) model.Headers {
	return append(slices.Clip(headers), model.Header{Name: model.ContentType, Value: value})
}
