package main

import (
	"fmt"
	"slices"
	"strings"

	"github.com/mimescope/mimescope/engine/paste"
	"github.com/mimescope/mimescope/engine/review"
	"github.com/mimescope/mimescope/internal/lists"
	"github.com/mimescope/mimescope/internal/phrase"
	"github.com/mimescope/mimescope/internal/survey"
)

// withEqualFindings groups the responses that are to be told in full. Of several, that leaves out the clean ones.
func (o reviewOutput) withEqualFindings(all []*survey.Response) [][]*survey.Response {
	alone := tallyOf(all).Judged == 1
	return survey.GroupBy(all, func(r *survey.Response) (key string, told bool) {
		if r.Standing() == survey.Judged && (alone || r.Unmet != nil) {
			return fmt.Sprintf("%p", r), true
		}
		for _, f := range r.AtLeast(o.mildest) {
			key += fmt.Sprintln(f.Grade, f.Kind, f.Title)
		}
		if r.Diagnosis != nil {
			key += fmt.Sprint(r.Diagnosis.Symptom, r.Diagnosis.Causes[0].ID)
		}
		return key, key != ""
	})
}

// names lists the first few of a group, or with --full all.
func (o reviewOutput) names(group []*survey.Response) (names []string) {
	const few = 5
	for i, r := range group {
		if i == few && len(group) > few+1 && !o.Full {
			return append(names, "and "+phrase.Thousands(len(group)-few)+" more, which --full lists")
		}
		names = append(names, r.Name)
	}
	return names
}

// listing is a sentence, and the responses that it is about.
type listing struct {
	sentence string
	names    []string
}

func (o reviewOutput) sameAsFirst(group []*survey.Response) listing {
	return listing{phrase.Count(len(group), "response") + " have these findings. The details are those of the first; the others are:", o.names(group[1:])}
}

// redirects tells each redirect that a fetch has followed.
func redirects(all []*survey.Response) (lines []string) {
	for _, r := range all {
		if r.RedirectsTo != "" {
			lines = append(lines, fmt.Sprintf("%s redirects with status %d to %s", r.Name, r.Case.Status, r.RedirectsTo))
		}
	}
	return lines
}

// unknowns says what the input leaves unknown of a response, in sentences.
func unknowns(r *survey.Response) string {
	return strings.Join(lists.Map(r.Caveats, func(c paste.Caveat) string { return c.Text }), " ")
}

// asides names what was not judged, unless that is usual in a recording, and what was judged with a reservation but is not told in full.
func (o reviewOutput) asides(all []*survey.Response) (asides []listing) {
	judged := tallyOf(all).Judged
	for _, group := range survey.GroupBy(all, func(r *survey.Response) (paste.Kind, bool) {
		return r.Kind, r.Standing() == survey.SetAside && r.RedirectsTo == "" && (o.Full || judged == 0 || r.Kind == paste.KindUnrecorded)
	}) {
		asides = append(asides, listing{group[0].Kind.Label() + " (" + phrase.Thousands(len(group)) + "). " + group[0].Kind.Sentence(), o.names(group)})
	}
	for _, r := range all {
		if r.Standing() == survey.Unreadable && r.Caveats != nil {
			asides = append(asides, listing{sentence: r.Name + " was not reviewed. " + unknowns(r)})
		}
	}
	for _, group := range survey.GroupBy(all, func(r *survey.Response) (string, bool) {
		return unknowns(r), judged > 1 && len(r.Caveats) > 0 && r.Standing() == survey.Judged && !r.Grade().AtLeast(o.mildest)
	}) {
		asides = append(asides, listing{"No finding, but not all is known (" + phrase.Thousands(len(group)) + "). " + unknowns(group[0]), o.names(group)})
	}
	return asides
}

func tallyOf(all []*survey.Response) (t survey.Tally) {
	for _, r := range all {
		t.Count(r)
	}
	return t
}

// tally counts the responses by their worst finding. It is empty for a single response with nothing ignored.
func (o reviewOutput) tally(all []*survey.Response) string {
	var parts, sentences phrase.Parts
	count := func(n int, words string) { parts.AddIf(n > 0, phrase.Thousands(n)+" "+words) }
	t, graded, notes := tallyOf(all), map[review.Grade]int{}, "with only notes"
	for _, r := range all {
		graded[r.Grade()]++
	}
	for _, grade := range []review.Grade{review.High, review.Medium, review.Low} {
		count(graded[grade], string(grade))
	}
	if o.mildest != review.Note && t.Judged > 1 {
		notes += " (--full shows them)"
	}
	count(graded[review.Note], notes)
	count(t.Judged-t.Risky-graded[review.Note], "with no finding")
	count(t.SetAside, "with nothing to judge")
	count(t.Unreadable, "unreadable")
	hasAuthor := slices.ContainsFunc(all, func(r *survey.Response) bool { return r.Case.Untrusted || r.Case.Trusted })
	sentences.AddIf(len(all) > 1, phrase.Count(len(all), "response")+": "+strings.Join(parts, ", ")+".")
	sentences.AddIf(t.Accepted > 0, "Ignored "+phrase.Count(t.Accepted, "accepted finding")+".")
	sentences.AddIf(t.Judged > 1 && !hasAuthor, "If users supply some of these bodies, name them with --untrusted-path.")
	return strings.Join(sentences, " ")
}
