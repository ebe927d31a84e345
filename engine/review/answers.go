package review

import (
	"github.com/mimescope/mimescope/engine/model"
	"github.com/mimescope/mimescope/internal/panel"
	"github.com/mimescope/mimescope/internal/phrase"
	"github.com/mimescope/mimescope/internal/pick"
)

// Answer is the answer to a Question.
type Answer string

// The answers.
const (
	Yes        Answer = "yes"
	No         Answer = "no"
	CannotTell Answer = "cannot-tell"
)

// Words is the answer as a reader sees it.
func (a Answer) Words() string {
	return pick.If(a == Yes, "Yes", pick.If(a == No, "No", "Cannot tell"))
}

// Assessment is an answer with its reason.
type Assessment struct {
	Answer Answer `json:"answer"`
	// Sentence is one or two. Where a finding is the reason, it is that finding's title.
	Sentence string `json:"sentence"`
	// Why is the Sentence for a reader who has been told the review's Browsers and findings. It may be empty.
	Why string `json:"-"`
}

// reply is an answer before it is put into words. Its reason is a fault, or else lead, what the browsers of told do, and why.
type reply struct {
	answer Answer
	fault  *fault
	lead   string
	told   panel.Verdicts
	why    string
}

func because(answer Answer, why string) reply { return reply{answer: answer, why: why} }

func (f *fault) reply() reply { return reply{answer: pick.If(f.unsure, CannotTell, No), fault: f} }

func (e examined) worded(r reply) Assessment {
	if r.fault != nil {
		return Assessment{Answer: r.answer, Sentence: r.fault.title + "."}
	}
	return Assessment{Answer: r.answer, Sentence: inTurn(r.lead, r.told.Told(), r.why), Why: inTurn(r.lead, e.news(r.told), r.why)}
}

// worstOn is the worst fault that bears on a question, or nil.
func (e examined) worstOn(question Question) *fault {
	return e.first(func(f *fault) bool { return f.of.Question == question && !f.aside })
}

// settled is the answer to a question where a fault gives it, or where no browser does anything with the body.
func (e examined) settled(question Question) (reply, bool) {
	switch worst := e.worstOn(question); {
	case worst != nil && worst.grade.AtLeast(Low):
		return worst.reply(), true
	case e.Bodiless:
		return because(CannotTell, "Browsers show no body for a response with this status."), true
	case e.RefusesMethod():
		return because(CannotTell, "The server refused the request's method, so the answer tells nothing of the file."), true
	case e.Case.Source != model.SourceHTTP:
		return because(CannotTell, "What browsers do is known only for HTTP."), true
	}
	return reply{}, false
}

// needsBody says what only the missing body could settle.
func (e examined) needsBody() string {
	if !e.Unseen || e.TellsNothing() {
		return ""
	}
	open := []string{"what it is", "whether it arrives compressed"}
	if e.Purpose.Basis != BasisNone {
		open = []string{"whether it really is " + e.Purpose.Noun}
	}
	if !e.DeclaresPage() && !panel.ExposureOf(e.Case).NoPages() {
		open = append(open, "whether it runs script")
	}
	return "Only the headers were judged. Add the body, as `curl -si` prints it, to settle " + phrase.List(open, "and") + "."
}
