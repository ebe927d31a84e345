// Package ie models Internet Explorer 7 and 8 from others' accounts: how they detect a type, then how they name and
// open the cached file. Neither can be observed here, so each step says what it rests on.
package ie

import (
	"github.com/mimescope/mimescope/engine/internal/rules"
	"github.com/mimescope/mimescope/engine/internal/signature"
	"github.com/mimescope/mimescope/engine/model"
	"github.com/mimescope/mimescope/engine/trace"
)

// How much of the body content detection reads, and how much the sniff that names the cached file.
const (
	detectionWindow = 256
	namingWindow    = 200
)

const (
	html        = "text/html"
	xml         = "text/xml"
	plainText   = "text/plain"
	octetStream = "application/octet-stream"
)

// Indexes into State.Flags.
const (
	flagAmbiguous  = iota // the label says too little to go by
	flagKnown             // the label is ambiguous, or a type that detection knows
	flagAttachment        // Content-Disposition asks for a download
	flagNamed             // a header or the sniff has given the cached file its extension
	flagSP2               // the checks of Windows XP SP2 are in force
	flagMatch             // the type and the extension belong to the same program
)

// account is a source that tells what Internet Explorer does.
type account struct{ name, url, basis string }

func (a account) section(place string) trace.Section {
	return trace.Section{Label: a.name + ": " + place, URL: a.url}
}

func (a account) step(id string, topic trace.Topic, place, question string, rulings ...trace.Ruling) *trace.Decl {
	return &trace.Decl{ID: id, Topic: topic, Question: question, Section: a.section(place), Basis: a.basis, Rulings: rulings}
}

// backs makes the account the basis of all a probe's steps.
func (a account) backs(probe rules.Probe) rules.Probe {
	for _, decl := range probe.Steps() {
		decl.Basis = a.basis
	}
	return probe
}

func (a account) table(id, place string, rows []signature.Row) rules.Probe {
	return a.backs(signature.NewTable(id, "signature", a.section(place), rows...))
}

func departing(decl *trace.Decl, departure string) *trace.Decl {
	decl.Departure = departure
	return decl
}

// newProfile puts a version's content detection between what all versions share.
func newProfile(info model.ProfileInfo, source account, detect func() *detection, findType func(*detection) *rules.Flow) *rules.Profile {
	info.Kind, info.Historical, info.URL, info.Window = model.KindModel, true, source.url, detectionWindow
	info.Headers = append(info.Headers, model.ContentType, model.ContentDisposition)
	info.Options = []model.Option{model.OptionPath, model.OptionIE}
	return &rules.Profile{Info: info, Document: func() rules.Program {
		d := detect()
		return rules.Program{rules.HTTPOnly, d.headers(), findType(d), whatFollows(), naming(d), opening(), conclusion()}
	}}
}

func flagged(flag int) func(*rules.State) bool {
	return func(s *rules.State) bool { return s.Flags[flag] }
}

func unflagged(flag int) func(*rules.State) bool {
	return func(s *rules.State) bool { return !s.Flags[flag] }
}
