package review

import (
	"slices"
	"strings"
	"testing"

	"github.com/mimescope/mimescope/engine/internal/content"
	"github.com/mimescope/mimescope/engine/model"
)

func TestFallbackPage(t *testing.T) {
	failsFor(t, FallbackPage, named("/a.js", headersOnly(content.HTMLType, "nosniff")), "")
	failsFor(t, FallbackPage, as(model.ContextScript, response(doctype, content.HTMLType)), "")
	failsFor(t, FallbackPage, named("/a.json", response(doctype, content.HTMLType)), "")
}

func TestAPagesTypeWithNoBodyHasTwoCauses(t *testing.T) {
	for _, c := range []model.Case{named("/logo.svg", headersOnly("text/html")), as(model.ContextWorker, named("/w.js", headersOnly("text/html")))} {
		r, _ := Of(c)
		var ids []string
		for _, cause := range r.Findings[0].Causes {
			ids = append(ids, cause.ID)
		}
		if !slices.Contains(ids, "missing-file") || !slices.Contains(ids, "wrong-label") || strings.Contains(r.Advice, "only hide") ||
			!strings.Contains(r.Advice, r.Purpose.Type) {
			t.Errorf("%s: got %v and %q", c.Path, ids, r.Advice)
		}
	}
}

func TestAnErrorTellsNothingOfTheFile(t *testing.T) {
	for _, test := range []struct {
		c     model.Case
		grade Grade
		works Answer
	}{
		{as(model.ContextScript, at("/a.js", 405, headersOnly("text/html"))), None, CannotTell},
		{as(model.ContextImage, at("/favicon.ico", 404, response(doctype, utf8Page))), Note, CannotTell},
		{as(model.ContextImage, at("/logo.png", 404, response(doctype, utf8Page))), Medium, No},
		{at("/report", 500, response("failed", "text/plain", "nosniff")), None, No},
	} {
		if r, _ := Of(own(test.c)); r.Grade != test.grade || r.Works.Answer != test.works || r.Safe.Answer != CannotTell {
			t.Errorf("%s: got %s, %+v, %+v", test.c.Path, r.Grade, r.Works, r.Safe)
		}
	}
}
