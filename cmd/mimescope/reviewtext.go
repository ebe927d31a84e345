package main

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/mimescope/mimescope/engine"
	"github.com/mimescope/mimescope/engine/model"
	"github.com/mimescope/mimescope/engine/paste"
	"github.com/mimescope/mimescope/engine/recipe"
	"github.com/mimescope/mimescope/engine/review"
	"github.com/mimescope/mimescope/internal/browsername"
	"github.com/mimescope/mimescope/internal/diagnosis"
	"github.com/mimescope/mimescope/internal/markdown"
	"github.com/mimescope/mimescope/internal/paste/entry"
	"github.com/mimescope/mimescope/internal/survey"
	"github.com/mimescope/mimescope/internal/verdict"
)

// indented writes lines that no byte of a user's can break or steer.
type indented struct{ w io.Writer }

// say writes a line, unless the text is empty.
func (out indented) say(indent int, text string) {
	if text != "" {
		fmt.Fprintln(out.w, strings.Repeat(" ", indent)+markdown.Printable(text))
	}
}

func (out indented) list(indent int, l listing) {
	out.say(indent, l.sentence)
	for _, name := range l.names {
		out.say(indent+4, name)
	}
}

func (out indented) changes(changes []recipe.Change) {
	for _, change := range changes {
		out.say(6, change.String())
	}
}

var gradeLevels = map[review.Grade]model.Level{review.High: model.LevelDanger, review.Medium: model.LevelCaution}

// writeText writes the review of a group's first response, whose case is c.
func (o reviewOutput) writeText(w io.Writer, group []*survey.Response, c model.Case) error {
	judged, err := review.Of(c)
	if err != nil {
		return err
	}
	judged.Browsers = strings.TrimSpace(judged.Browsers + " " + verdict.SavedAs(c))
	first, out := group[0], indented{w}
	grade := first.Grade()
	judged.Findings, judged.Grade = slices.Clone(first.Findings), review.Worst(first.Findings)
	if o.mildest != review.Note {
		if judged.Findings = slices.DeleteFunc(judged.Findings, func(f review.Finding) bool { return f.Historical }); first.Diagnosis == nil {
			grade = review.Worst(judged.Findings)
		}
	}
	level := gradeLevels[grade]
	if grade == review.None && judged.Works.Answer == review.Yes && judged.Safe.Answer == review.Yes {
		level = model.LevelCalm
	}
	fmt.Fprintln(w, o.colours.paint(level, fmt.Sprintf("%-7s", grade)), markdown.Printable(first.Name))
	d := first.Diagnosis
	saysAll := d != nil && (d.Alone || !o.Full && !judged.Grade.AtLeast(review.Low))
	if d != nil {
		o.writeDiagnosis(out, d, saysAll || len(judged.Fixes) == 0)
	}
	switch {
	case saysAll:
		out.labelled("caveat", unknowns(first))
	case o.Full:
		out.say(2, unknowns(first))
		o.writeFull(out, c, judged)
	default:
		o.writeBrief(out, first, judged)
	}
	if len(group) > 1 {
		out.list(2, o.sameAsFirst(group))
	}
	fmt.Fprintln(w)
	return nil
}

// writeBrief says the verdict, the cause and the fix once each. The verdict is the worst fault, or else what browsers do.
func (o reviewOutput) writeBrief(out indented, r *survey.Response, judged review.Review) {
	others := judged.Findings
	if len(others) > 0 && others[0].Grade.AtLeast(review.Low) {
		writeFault(out, judged, r.Diagnosis)
		others = others[1:]
	} else {
		writeAnswers(out, judged)
	}
	for _, f := range others {
		if f.Grade.AtLeast(o.mildest) || !judged.Grade.AtLeast(review.Low) {
			out.say(2, findingLine(f))
		}
	}
	switch {
	case r.Clues.Reports() && r.Case.HeadersPartial && !judged.Grade.AtLeast(review.Low):
		out.labelled("help", diagnosis.None)
	case len(judged.Fixes) > 0:
		o.writeFix(out, judged.Fixes[0])
	case r.Diagnosis != nil:
	case (judged.Grade.AtLeast(review.Low) || judged.Works.Answer == review.No) && (len(judged.Findings) == 0 || judged.Findings[0].Causes == nil):
		out.labelled("help", judged.Advice)
	}
	for _, result := range judged.Verdicts {
		if result.Profile == r.Case.Profile && result.Profile != model.WHATWG {
			out.say(2, resultLine(result))
		}
	}
	out.labelled("assumed", assumed(judged))
	out.labelled("caveat", caveats(r, judged))
}

func (out indented) labelled(label, text string) {
	if text != "" {
		out.say(2, label+": "+text)
	}
}

func writeFault(out indented, judged review.Review, said *diagnosis.Diagnosis) {
	fault, where := judged.Findings[0], ""
	if names := browsername.Of(fault.Profiles...); names != "" {
		where = "That is so in " + names + ". "
	}
	answers := browsername.NoSafari + ". Does it work? " + judged.Works.Answer.Words() + ". Is it safe? " + judged.Safe.Answer.Words() + "."
	// A diagnosis has told of the fault already, if both are about the same question.
	if said != nil && (fault.Kind.Question() == review.IsItSafe) == (said.Symptom == diagnosis.UploadRuns) {
		if where != "" {
			answers = "The fault shows in " + browsername.Of(fault.Profiles...) + ". " + answers
		}
		out.say(2, answers+" ("+string(fault.Kind)+")")
		return
	}
	out.say(2, fault.Title+". ("+string(fault.Kind)+")")
	out.say(2, where+answers)
	if fault.Causes == nil {
		out.labelled("cause", fault.Brief)
	} else {
		writeCauses(out, fault.Causes)
	}
}

// writeAnswers gives a reason for each answer but a yes.
func writeAnswers(out indented, judged review.Review) {
	out.say(2, strings.TrimSpace(judged.Browsers+" "+browsername.NoSafari+"."))
	words := func(a review.Assessment) string {
		if a.Answer == review.Yes {
			return "Yes."
		}
		return strings.TrimSpace(a.Answer.Words() + ". " + a.Why)
	}
	if works, safe := words(judged.Works), words(judged.Safe); works == safe {
		out.say(2, "Does it work, and is it safe? "+works)
	} else {
		out.say(2, "Does it work? "+works)
		out.say(2, "Is it safe? "+safe)
	}
}

func findingLine(f review.Finding) string {
	return string(f.Grade) + ": " + f.Title + ". (" + string(f.Kind) + ")"
}

func resultLine(result model.Result) string {
	return engine.Profile(result.Profile).Name + ": " + typeText(result.Type) + ". " + result.Headline() + ". " + result.Cause.String()
}

// writeFix gives a fix as the server's configuration where that is known, and else as header lines. A run asks
// only once which server it is.
func (o reviewOutput) writeFix(out indented, fix review.Fix) {
	out.labelled("fix", fix.Label+".")
	snippet, known := recipe.Chosen(fix.Snippets, o.Server)
	if snippet.Text == "" {
		out.changes(fix.Changes)
	}
	if known || !*o.askedForServer {
		writeSnippet(out, fix.Snippets, o.Server)
	}
	*o.askedForServer = *o.askedForServer || !known
}

// assumed is each inference on which a fault rests, with the flag that corrects it.
func assumed(judged review.Review) string {
	var sentences []string
	if judged.Works.Answer == review.No && judged.Safe.Answer != review.No && judged.Purpose.Context != model.ContextDocument && judged.Purpose.Sentence != "" {
		sentences = append(sentences, judged.Purpose.Sentence+" If not, give --context.")
	}
	if judged.Author.Is == review.User {
		sentences = append(sentences, judged.Author.Sentence, routePointer(judged))
	}
	if judged.Author.Inferred && judged.Author.Matters {
		sentences = append(sentences, "If the site wrote it, give --trusted or --trusted-path.")
	}
	return strings.Join(slices.DeleteFunc(sentences, func(s string) bool { return s == "" }), " ")
}

// caveats says what is not known. Where the reader has said that a part is missing, the review need not.
func caveats(r *survey.Response, judged review.Review) string {
	said := func(kind entry.CaveatKind) bool {
		return slices.ContainsFunc(r.Caveats, func(c paste.Caveat) bool { return c.Kind == kind })
	}
	text := unknowns(r)
	if !said(paste.CaveatBodyMissing) && !said(paste.CaveatHeadersPartial) {
		text += " " + cmp.Or(judged.NeedsBody, judged.Caveat)
	}
	if judged.Author.Is == review.UnknownWriter && judged.Author.Matters && !judged.Grade.AtLeast(review.Low) && !r.Case.HeadersPartial {
		text += " Who wrote the body is not known: give --trusted for the site, or --untrusted for a user."
	}
	return strings.TrimSpace(text)
}
