package browser

import (
	"slices"
	"strings"

	"github.com/mimescope/mimescope/engine/internal/rules"
	"github.com/mimescope/mimescope/engine/model"
	"github.com/mimescope/mimescope/engine/trace"
	"github.com/mimescope/mimescope/internal/httpstatus"
	"github.com/mimescope/mimescope/internal/mediatype"
)

func htmlSection(anchor, label string) trace.Section {
	return trace.Section{Label: "HTML: " + label, URL: "https://html.spec.whatwg.org/multipage/webappapis.html#" + anchor}
}

var (
	moduleSection        = htmlSection("fetch-a-single-module-script", "fetch a single module script")
	workerSection        = htmlSection("fetch-a-classic-worker-script", "fetch a classic worker script")
	serviceWorkerSection = trace.Section{Label: "Service Workers: Update", URL: "https://w3c.github.io/ServiceWorker/#update-algorithm"}
)

// neededType is a kind of type that a context insists on.
type neededType struct {
	// name follows "sent as", and one and example follow "needs".
	name, one, example string
	has                func(essence string) bool
}

var (
	javaScriptType = neededType{"JavaScript", "a JavaScript type", " such as `text/javascript`", mediatype.JavaScript.Has}
	jsonType       = neededType{"JSON", "a JSON type", " such as `application/json`", mediatype.JSON.Has}
	cssType        = neededType{"CSS", "`text/css`", "", func(essence string) bool { return essence == "text/css" }}
)

// The last rules of the contexts that insist on a type. They read the supplied type.
var (
	Module        = javaScriptType.rule(model.ContextModule, moduleSection)
	Worker        = javaScriptType.rule(model.ContextWorker, workerSection)
	ModuleWorker  = javaScriptType.rule(model.ContextModuleWorker, moduleSection)
	ServiceWorker = javaScriptType.rule(model.ContextServiceWorker, serviceWorkerSection)
	ImportScripts = javaScriptType.rule(model.ContextImportScripts,
		htmlSection("fetch-a-classic-worker-imported-script", "fetch a classic worker-imported script"))
	JSONModule = jsonType.rule(model.ContextJSONModule, moduleSection)
	CSSModule  = cssType.rule(model.ContextCSSModule, moduleSection)
)

func (t neededType) rule(context model.Context, section trace.Section) *rules.Rule {
	noun := context.Noun()
	return &rules.Rule{
		Box:  "Sent as " + t.name + "?",
		Step: &trace.Decl{ID: string(context) + ".type", Topic: trace.TopicBlocking, Question: "Is it sent as " + t.name + "?", Section: section},
		If:   rules.LabelIs(t.has),
		Then: rules.Action{
			Explain: "The declared type is {label}. With or without nosniff, " + noun + " needs " + t.one + ".",
			Because: "it is sent as {label}, and " + noun + " needs " + t.one,
			Decide:  rules.Label,
			Outcome: model.OutcomeUsed,
		},
		Else: rules.Action{
			Explain: "With or without nosniff, " + noun + " needs " + t.one + t.example + ". Its body is never sniffed.",
			Because: noun + " needs " + t.one + t.example + ", but the declared type is {label}",
			Decide:  rules.Label,
			Block:   true,
		},
	}
}

// IsMalformed reports whether an essence is anything but two tokens around a slash.
func IsMalformed(essence string) bool {
	kind, subtype, _ := strings.Cut(essence, "/")
	return !mediatype.IsToken(kind) || !mediatype.IsToken(subtype)
}

// WellFormedJSONModule is the last stage of a JSON module in a browser that reads a type out of a malformed Content-Type.
var WellFormedJSONModule = rules.NewFlow(&rules.Rule{
	Box:  JSONModule.Box,
	Step: &trace.Decl{ID: "json-module.malformed", Question: "Is the `+json` type malformed?", Section: moduleSection},
	Only: func(s *rules.State) bool { return mediatype.JSON.Has(s.Label) && IsMalformed(s.Label) },
	If:   func(s *rules.State) bool { return s.MarkLabel(true) },
	Then: rules.Action{
		Explain: "{label} ends in `+json`, but it is not a valid MIME type, so it does not count as JSON.",
		Because: "a JSON module needs a valid JSON type, and {label} is malformed",
		Decide:  rules.Label,
		Block:   true,
	},
}, JSONModule)

// OwnOrigin refuses a worker's script that comes from another site.
var OwnOrigin = &rules.Rule{
	Box:  "From the page's origin?",
	Step: &trace.Decl{ID: "worker.own-origin", Question: "Does it come from the page's own origin?", Section: workerSection},
	Only: func(s *rules.State) bool { return s.Case.CrossOrigin },
	If:   rules.No,
	Else: rules.Action{
		Explain: "A worker's own script must, whatever its type and its CORS headers are. Only what it imports may come from elsewhere.",
		Because: "a worker's script cannot come from another site",
		Decide:  rules.Label,
		Block:   true,
	},
}

// NoRedirect refuses a redirect in the place of a service worker's script. It must come ahead of FinalResponse.
var NoRedirect = &rules.Rule{
	Box:  "Read the headers",
	Step: &trace.Decl{ID: "service-worker.redirect", Question: "Is it a redirect?", Section: serviceWorkerSection},
	Only: func(s *rules.State) bool { return s.OverHTTP() && httpstatus.IsRedirect(s.Case.Status) },
	If:   rules.Yes,
	Then: rules.Action{
		Explain: "A service worker controls the pages below its own address, so the browser follows no redirect for its script.",
		Because: "a service worker's script cannot be redirected",
		Block:   true,
	},
}

// AddTyped adds the programs of modules, workers and importScripts as HTML has them. The stages of lead find the
// supplied type and check the status. A profile then replaces the programs in which it differs.
func AddTyped(programs map[model.Context]rules.Program, lead rules.Program) {
	ending := func(last ...*rules.Rule) rules.Program {
		return append(slices.Clip(lead), rules.NewFlow(last...))
	}
	programs[model.ContextModule] = ending(Module)
	programs[model.ContextJSONModule] = ending(JSONModule)
	programs[model.ContextCSSModule] = ending(CSSModule)
	programs[model.ContextImportScripts] = ending(ImportScripts)
	programs[model.ContextWorker] = ending(OwnOrigin, Worker)
	programs[model.ContextModuleWorker] = ending(OwnOrigin, ModuleWorker)
	programs[model.ContextServiceWorker] = append(rules.Program{rules.NewFlow(NoRedirect)}, ending(OwnOrigin, ServiceWorker)...)
}
