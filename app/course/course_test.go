package course

import (
	"os"
	"strings"
	"testing"

	"github.com/mimescope/mimescope/engine/model"
)

func TestProgressOfVersion1IsReadAndWritten(t *testing.T) {
	fixture, err := os.ReadFile("testdata/progress-v1.json")
	if err != nil {
		t.Fatal(err)
	}
	stored := strings.TrimSpace(string(fixture))
	if got := DoneIn(stored, "nosniff"); got != (Done{Answered: true}) {
		t.Errorf("read %+v", got)
	}
	written := Record("", "why-browsers-sniff", Done{Solved: true})
	written = Record(written, "nosniff", Done{Answered: true})
	if written = Record(written, "why-browsers-sniff", Done{Answered: true}); written != stored {
		t.Errorf("wrote %s, want %s", written, stored)
	}
}

func TestDamagedProgressIsReplacedAndNewerIsKept(t *testing.T) {
	for _, damaged := range []string{"{", "null", "[]", `{"version":1,"lessons":7}`} {
		if !DoneIn(Record(damaged, "a", Done{Solved: true}), "a").Solved {
			t.Errorf("nothing was recorded over %s", damaged)
		}
	}
	const newer = `{"version":2,"lessons":["a"]}`
	if got := Record(newer, "a", Done{Solved: true}); got != newer {
		t.Errorf("newer progress became %s", got)
	}
}

func TestATaskTakesAnyAnswerWithinItsLimit(t *testing.T) {
	text := []Goal{{Expect: Expect{Expectation: model.Expectation{Outcome: model.OutcomeText}}}}
	oneByte := Task{Start: "text=<html>", May: []Control{Body}, MaxEdits: 1, Goals: text}
	typeOnly := Task{Start: "text=<html>&nosniff=1&type=text/html", May: []Control{Type}, Goals: text}
	for _, c := range []struct {
		task   Task
		answer Fragment
		want   bool
	}{
		{oneByte, "text=<xtml>", true},
		{oneByte, "text=x<html>", true},
		{oneByte, "text=<html", true},
		{oneByte, "text=<hTml>", false},
		{oneByte, "text=<xxml>", false},
		{oneByte, "text=<html>&type=text/plain", false},
		{oneByte, "text=<html>&nosniff=1", false},
		{oneByte, "text=x<html>&profile=ietf-2010", false},
		{typeOnly, "text=<html>&type=text/css&nosniff=1", true},
		{typeOnly, "text=<html>&nosniff=1", true},
		{typeOnly, "text=<html>&type=text/plain", false},
		{typeOnly, "text=html&type=text/plain&nosniff=1", false},
	} {
		if checks, got := c.task.Check(c.answer.Link().Case); got != c.want {
			t.Errorf("from %s to %s: passed is %v: %+v", c.task.Start, c.answer, got, checks)
		}
	}
}

func TestAGoalMustHoldUnderAllItsRules(t *testing.T) {
	never, c := false, Fragment("text=hello&type=text/plain").Link().Case
	goal := Goal{AnyBodyScript: &never, Under: []model.ProfileID{model.WHATWG}}
	if !goal.MetBy(c) {
		t.Error("text/plain is not safe under today's standard")
	}
	if goal.Under = append(goal.Under, model.IE7); goal.MetBy(c) {
		t.Error("text/plain is safe in Internet Explorer 7")
	}
}
