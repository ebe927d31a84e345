package proof

import (
	"bytes"
	"reflect"
	"strings"
	"testing"

	"github.com/mimescope/mimescope/engine/model"
)

// recordFixture must stay readable: recorded observations are kept as test data.
const recordFixture = `{"id":"a","headers":[["Content-Type","text/htmlÿ"]],"body_hex":"3c61","context":"document",` +
	`"path":"/file","status":404,"top_level":true,"browser":"firefox","version":"153.9.0",` +
	`"expect":{"outcome":"html","type":"text/html","marker_ran":true}}` + "\n"

func TestRecordsRoundTrip(t *testing.T) {
	records, err := ReadRecords(strings.NewReader("\n" + recordFixture))
	if err != nil || len(records) != 1 {
		t.Fatal(records, err)
	}
	if want := (Observation{Outcome: model.OutcomeHTML, Type: "text/html", MarkerRan: true}); records[0].Seen != want {
		t.Errorf("read %v, want %v", records[0].Seen, want)
	}
	var written bytes.Buffer
	if err := WriteRecords(&written, records); err != nil || written.String() != recordFixture {
		t.Errorf("wrote %s (%v), want %s", &written, err, recordFixture)
	}
	if _, err := ReadRecords(strings.NewReader(recordFixture + `{"body_hex":"zz"}`)); err == nil || !strings.HasPrefix(err.Error(), "line 2:") {
		t.Errorf("got %v, want an error on line 2", err)
	}
}

func TestReport(t *testing.T) {
	html := Observation{Outcome: model.OutcomeHTML, Type: "text/html"}
	var predicted, observed []Record
	for id, pair := range map[string][2]Observation{
		"same":     {html, html},
		"harmless": {{Outcome: model.OutcomeText}, html},
		"alarmed":  {html, {Outcome: model.OutcomeDownload}},
		"ran":      {{Outcome: model.OutcomeHTML, Sandboxed: true}, {Outcome: model.OutcomeHTML, MarkerRan: true}},
		"held":     {html, {Outcome: model.OutcomeHTML, Sandboxed: true}},
		"type":     {html, {Outcome: model.OutcomeHTML, Type: "text/xsl"}},
	} {
		c := model.Case{ID: id, Body: []byte(strings.Repeat(" ", 511) + "<a\x1b")}
		predicted, observed = append(predicted, Record{Case: c, Seen: pair[0]}), append(observed, Record{Case: c, Seen: pair[1]})
	}
	var report strings.Builder
	total := Recorded(predicted).Report(&report, observed, 1)
	want := Tally{Cases: 6, Pages: 5, Misses: [...]int{MissedPage: 1, MissedOutcome: 1, MissedScript: 2, MissedType: 1, NoMiss: 1}}
	if total != want {
		t.Errorf("the tally is %+v, want %+v", total, want)
	}
	for _, part := range []string{"[PAGE] harmless", `511*" " "<a\x1b"`, "\n  #", "and 4 more", "4 of     6 outcomes", "predicted harmless: 1."} {
		if !strings.Contains(report.String(), part) {
			t.Errorf("the report lacks %q:\n%s", part, &report)
		}
	}
}

func TestDoubtedCaseNeedsTwoLoadsAlike(t *testing.T) {
	doubt := func(r Record) bool { return r.Seen.Outcome != "right" }
	for loads, want := range map[string][]bool{
		"right":             {true},
		"wrong wrong":       {false, true},
		"wrong right right": {false, false, true},
		"wrong right other": {false, false, false},
	} {
		var a attempt
		var got []bool
		for outcome := range strings.FieldsSeq(loads) {
			a.Seen, a.err = Observation{Outcome: model.Outcome(outcome)}, nil
			got = append(got, a.settle(doubt))
		}
		if !reflect.DeepEqual(got, want) {
			t.Errorf("loads %q settle as %v, want %v", loads, got, want)
		}
	}
}
