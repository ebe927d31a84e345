package review

import (
	"slices"
	"strings"

	"github.com/mimescope/mimescope/engine"
	"github.com/mimescope/mimescope/engine/mediatype"
	"github.com/mimescope/mimescope/engine/model"
)

// check is a way in which a server might tell a body's type, with the type that it would see.
type check struct {
	// name follows "going by".
	name, sees string
	// grade is that of the finding if the check sees something harmless where a browser sees a page.
	grade Grade
}

// checkFindings finds that a check on the server would see another type than a browser does.
func (s *subject) checkFindings() []Finding {
	running := s.opened.inPractice().where(verdict.runsScript)
	if running == nil {
		return s.harmlessDifferences()
	}
	fooled := slices.DeleteFunc(s.checks(), func(c check) bool {
		return c.sees == "" || mediatype.HTML.Has(c.sees) || mediatype.XML.Has(c.sees)
	})
	if len(fooled) == 0 {
		return nil
	}
	grade, detail := Note, ""
	for _, c := range fooled {
		grade = pick(c.grade.AtLeast(grade), c.grade, grade)
		detail += "Going by " + c.name + ", it is " + model.Code(c.sees) + ". "
	}
	return finding(CheckDisagrees, grade, running, "A check on the server would see "+model.Code(fooled[0].sees)+", where a browser sees a page",
		detail+running.told()+" "+running[0].why()+" Passing such a check protects nobody."+s.noSniffVerdict())
}

// checks lists what each check says with confidence. One that falls back on plain text or binary data has seen nothing.
func (s *subject) checks() []check {
	var checks []check
	if last := s.c.Headers.Last(model.ContentType); last >= 0 && !s.labelledPage() &&
		(last != s.c.Headers.First(model.ContentType) || strings.Contains(s.c.Headers[last].Value, ",")) {
		checks = append(checks, check{"the first piece of the Content-Type", s.label, High})
	}
	if s.content.hasSignature() {
		checks = append(checks, check{"the body's signature", s.content.essence, High})
		for _, server := range panel().servers {
			if sees := s.serverSees(server); !isFallback(sees) {
				checks = append(checks, check{"the " + server.Name + "'s sniffing", sees, High})
			}
		}
	} else if s.content.kind == kindJSON {
		checks = append(checks, check{"the body's syntax", s.content.essence, Medium})
	}
	// An error page stands in for a file of any name, and so do whole pages that show a file or lead into an app.
	if s.c.Status < 300 {
		ordinary := s.labelledPage() && s.hasDoctype()
		checks = append(checks, check{"the extension " + model.Code(s.extension()), s.extensionType(), pick(ordinary, Note, Medium)})
	}
	return checks
}

func (s *subject) hasDoctype() bool {
	return s.content.kind == kindPage && strings.Contains(model.Lower(string(narrowed(s.c.Body[:min(len(s.c.Body), headSize)]))), "<!doctype html")
}

func (s *subject) serverSees(server model.ProfileInfo) string {
	return sniff(model.Case{Body: s.c.Body}, server).Type
}

func isFallback(essence string) bool {
	return essence == "" || essence == plainText || essence == octetStream
}

// harmlessDifferences notes a check that disagrees with browsers where no script runs.
func (s *subject) harmlessDifferences() []Finding {
	shown := pick(s.isDocument(), s.loaded, s.opened).inPractice()
	if shown == nil {
		return nil
	}
	note := func(title, detail string) []Finding { return finding(CheckDisagrees, Note, shown, title, detail) }
	detected := engine.Detect(s.c.Body)
	switch {
	case detected == htmlType && s.label != "" && !s.labelledPage() && s.isDocument() && !shown.any(is(model.OutcomeHTML)):
		return note("The body looks like a page, but the headers keep it from being one",
			"A server that goes by the body's signature would send it as `text/html`, and then its scripts would run. "+shown.told())
	case s.content.kind == kindImage && mediatype.Image.Has(s.label) && mediatype.IsSupportedImage(s.label) &&
		s.content.essence != s.label && !strings.Contains(s.label, "icon"):
		return note("The label says "+model.Code(s.label)+", but the body is "+model.Code(s.content.essence),
			"A check of the label and a check of the body's signature see different formats. "+s.loaded.inPractice().told())
	case s.label != "" || !s.content.hasSignature():
		return nil
	}
	for _, server := range panel().servers {
		if sees := s.serverSees(server); isFallback(sees) {
			return note("The "+server.Name+" does not know this format",
				"The body starts like "+model.Code(s.content.essence)+", for which the "+server.Name+"'s sniffing has no signature: it gives "+
					model.Code(sees)+". That does not mean that the file is broken.")
		}
	}
	return nil
}
