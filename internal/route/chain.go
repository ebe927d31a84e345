package route

import (
	"cmp"
	"slices"
	"strings"

	"github.com/mimescope/mimescope/engine/model"
	"github.com/mimescope/mimescope/internal/browsername"
	"github.com/mimescope/mimescope/internal/filetype"
	"github.com/mimescope/mimescope/internal/lists"
	"github.com/mimescope/mimescope/internal/mediatype"
	"github.com/mimescope/mimescope/internal/phrase"
	"github.com/mimescope/mimescope/internal/pick"
)

// StageID names a stage of the chain.
type StageID string

// The stages, in their order.
const (
	StageUpload   StageID = "upload"
	StageCheck    StageID = "check"
	StageStored   StageID = "stored-name"
	StageResponse StageID = "response"
	StageBrowser  StageID = "browser"
)

// Stage is one step of an upload's way to a browser.
type Stage struct {
	ID    StageID `json:"stage"`
	Title string  `json:"title"`
	// Value is what comes out of it, in a word or a line that is safe to print.
	Value    string `json:"value"`
	Sentence string `json:"sentence"`
	// Disagreement is set on one stage of an unsafe route: the first at which the file is no longer what the server meant to accept.
	Disagreement string `json:"disagreement,omitempty"`
}

func (r Route) chain(t trial, unsafe bool) []Stage {
	c := t.served()
	result := sniff(c)
	contentType, sent := contentTypeOf(c)
	browsersDo := t.browsersDo(c)
	if !sent {
		contentType = pick.If(t.hasUnknownType(), "not known", "no Content-Type")
	}
	if t.body == nil && unsafe {
		browsersDo = "What they do depends on the file's bytes."
	}
	found := pick.If(len(r.Checks) == 0, "none", cmp.Or(t.found, "passes"))
	stages := []Stage{
		{ID: StageUpload, Title: "Upload", Value: phrase.Visible(t.name), Sentence: t.described()},
		{ID: StageCheck, Title: "Check", Value: found, Sentence: r.checked(t)},
		{ID: StageStored, Title: "Stored name", Value: phrase.Visible(t.stored), Sentence: r.StoredName.told()},
		{ID: StageResponse, Title: "Response", Value: phrase.Visible(contentType), Sentence: r.ServedType.told() + r.guardsTold()},
		{ID: StageBrowser, Title: "Browser", Value: t.becomes(result, unsafe), Sentence: browsersDo},
	}
	if unsafe {
		id, sentence := r.disagreement(t, c, result)
		stages[slices.IndexFunc(stages, func(s Stage) bool { return s.ID == id })].Disagreement = sentence
	}
	return stages
}

// hasUnknownType reports whether the type comes from bytes of which there is no sample.
func (t trial) hasUnknownType() bool { return t.response.ServerPicks && t.body == nil }

func (t trial) described() string {
	declared := "Declared as " + phrase.Code(t.declared) + ". "
	if t.declared == "" {
		declared = "It has no declared type. "
	}
	isSigned := formatOf(t.passesFor).holding != nil
	switch {
	case t.body == nil:
		return declared + "mimescope has no sample of such a file."
	case isSigned && t.partial:
		return declared + "Its bytes start like " + phrase.Code(t.passesFor) + ", and hold a script."
	case isSigned && slices.Equal(t.runsIn, inScript):
		return declared + "Its bytes are a valid " + phrase.Code(t.passesFor) + " file, and valid JavaScript too."
	case isSigned:
		return declared + "Its bytes are a valid " + phrase.Code(t.passesFor) + " file with a script inside."
	case slices.Equal(t.runsIn, inScript):
		return declared + "Its bytes are JavaScript."
	case slices.Equal(t.runsIn, inMarkup):
		return declared + "Its bytes are an SVG picture with a script inside."
	case t.passesFor != "" && t.passesFor != "text/html" && t.passesFor != octetStream:
		return declared + "Its bytes are text with a script inside."
	}
	return declared + "Its bytes are HTML with a script inside."
}

func (r Route) checked(t trial) string {
	var passes []string
	for _, check := range r.Checks {
		switch check {
		case CheckBytes:
			passes = append(passes, "its bytes pass for an allowed type")
		case CheckDeclared:
			passes = append(passes, "the declared type is an allowed one")
		case CheckExtension:
			passes = append(passes, "its name ends in "+phrase.Code(filetype.ExtensionOf(t.name)))
		case CheckPrefix:
			passes = append(passes, "the declared type starts with "+phrase.Code(prefixOf(t.declared)))
		}
	}
	if passes == nil {
		return "Every file is accepted."
	}
	return "Accepted, as " + phrase.List(passes, "and") + "."
}

func (n Naming) told() string {
	return map[Naming]string{
		NameKept:    "It keeps the uploader's extension.",
		NameChecked: "It gets the extension of the type that the check found.",
		NameNone:    "It gets a name with no extension.",
	}[n]
}

func (s Serving) told() string {
	return map[Serving]string{
		ServeExtension: "The type comes from the extension",
		ServeDeclared:  "The type is sent as the uploader wrote it",
		ServeChecked:   "The type is the one that the check found",
		ServeGo:        "Go finds the type in the bytes",
		ServeNone:      "No type is sent",
		ServeFixed:     "Every upload gets this type",
	}[s]
}

func (r Route) guardsTold() string {
	var names []string
	for _, h := range r.Headers {
		names = lists.AppendNew(names, phrase.Code(h.Name))
	}
	if r.NoSniff {
		names = slices.Insert(names, 0, "nosniff")
	}
	if names == nil {
		return "."
	}
	return ", with " + phrase.List(names, "and") + "."
}

func (t trial) becomes(result model.Result, unsafe bool) string {
	switch {
	case !unsafe:
		return "no script"
	case !slices.Contains(t.runsIn, result.Outcome) || !isExposed(result):
		return "not ruled out"
	}
	return "script runs"
}

// browsersDo tells what each browser does, with those that agree in one sentence.
func (t trial) browsersDo(c model.Case) string {
	var outcomes []string
	by := map[string][]model.ProfileID{}
	for _, c.Profile = range browsers {
		result := sniff(c)
		outcome := result.Predicate()
		if result.Outcome == model.OutcomeUsed {
			outcome = "is loaded by `<script src>`"
		}
		outcomes, by[outcome] = lists.AppendNew(outcomes, outcome), append(by[outcome], c.Profile)
	}
	for i, outcome := range outcomes {
		outcomes[i] = "In " + browsername.Of(by[outcome]...) + " it " + outcome + "."
	}
	return strings.Join(outcomes, " ")
}

// disagreement finds the first stage whose type is not the one that the check found, or is not allowed.
func (r Route) disagreement(t trial, c model.Case, result model.Result) (StageID, string) {
	contentType, _ := contentTypeOf(c)
	// A server reads the first type of a header.
	first, _, _ := strings.Cut(contentType, ",")
	sent, meant := mediatype.ScanHead(first).Essence, t.found
	if meant == "" && r.Has(CheckPrefix) {
		meant = sent
	}
	saw := "The check saw " + phrase.Code(meant) + ", but "
	switch {
	case t.hasUnknownType():
		return StageResponse, saw + "Go may find another type in the bytes."
	case len(r.Checks) == 0 && !r.allows(sent):
		return StageCheck, "The route is meant for " + codes(r.Allow, "and") + ", but nothing holds a file to that."
	case len(r.Checks) == 0:
		meant, saw = sent, "The server takes it for "+phrase.Code(sent)+", but "
	case !r.allows(meant):
		return StageCheck, "The check lets in " + phrase.Code(meant) + ", which the route is not meant for."
	case sent != meant && r.ServedType == ServeExtension:
		return StageStored, saw + "under this name the file is sent " + sentAs(c) + "."
	case sent != meant:
		return StageResponse, saw + "the file is sent " + sentAs(c) + "."
	}
	switch {
	case result.Type != meant && result.Type != "":
		return StageBrowser, saw + "a browser takes it for " + phrase.Code(result.Type) + "."
	case t.isPage():
		return StageBrowser, "To the server " + phrase.Code(meant) + " is a file like any other, but a browser can build a page from it."
	}
	return StageBrowser, "To the server " + phrase.Code(meant) + " is a file like any other, but a script element accepts it."
}
