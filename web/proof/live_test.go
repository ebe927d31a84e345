package proof_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/mimescope/mimescope/engine"
	"github.com/mimescope/mimescope/engine/model"
	"github.com/mimescope/mimescope/web/proof"
	"github.com/mimescope/mimescope/web/proof/casegen"
	"github.com/mimescope/mimescope/web/proof/livetest"
	"github.com/mimescope/mimescope/web/repro"
)

const (
	markedPage = `<script xmlns="http://www.w3.org/1999/xhtml">` + repro.ScriptMarker + `</script>`
	nosniff    = "X-Content-Type-Options: nosniff"
	policy     = "Content-Security-Policy: "
)

// settled is behaviour that standards or the web's existing pages hold in place, so that an update of a browser is
// unlikely to change it. It covers each outcome and each way in which the harness observes one.
func settled(t *testing.T, name model.ProfileID) []proof.Record {
	webkit := name == model.WebKit
	var records []proof.Record
	add := func(c model.Case, body string, seen proof.Observation, lines ...string) {
		c.ID, c.Body = fmt.Sprint(len(records)), []byte(body)
		for _, line := range lines {
			h, err := model.ParseHeader(line)
			if err != nil {
				t.Fatal(err)
			}
			c.Headers = append(c.Headers, h)
		}
		records = append(records, proof.Record{Case: c, Seen: seen})
	}
	type seen = proof.Observation
	const html = "Content-Type: text/html"
	ran := seen{Outcome: model.OutcomeHTML, Type: "text/html", MarkerRan: true}
	for _, c := range []model.Case{{}, {TopLevel: true}, {CrossOrigin: true}} {
		add(c, markedPage, ran)
		add(c, markedPage, seen{Outcome: model.OutcomeXML, Type: "image/svg+xml", MarkerRan: true}, "Content-Type: image/svg+xml")
		add(c, markedPage, seen{Outcome: model.OutcomeText, Type: "text/plain"}, "Content-Type: text/plain", nosniff)
		add(c, markedPage, seen{Outcome: model.OutcomeText, Type: "application/json"}, "Content-Type: application/json")
		add(c, "GIF89a", seen{Outcome: model.OutcomeImage, Type: "image/gif"})
		add(c, "x", seen{Outcome: model.OutcomeMedia, Type: "video/webm"}, "Content-Type: video/webm")
		add(c, "%PDF-1.4", seen{Outcome: model.OutcomePDF}, "Content-Type: application/pdf")
		add(c, markedPage, seen{Outcome: model.OutcomeDownload}, html, "Content-Disposition: attachment")
		add(c, markedPage, seen{Outcome: model.OutcomeError}, html, "X-Zero: \x00")
		add(c, markedPage, seen{Outcome: model.OutcomeHTML, Type: "text/html", Sandboxed: true}, html, policy+"sandbox")
		add(c, markedPage, ran, html, policy+"sandbox allow-scripts")
	}
	add(model.Case{}, casegen.EveryWay, seen{Outcome: model.OutcomeHTML, Type: "text/html", Scripts: model.AnyScript}, html)
	add(model.Case{}, casegen.EveryWay, seen{Outcome: model.OutcomeHTML, Type: "text/html", Scripts: model.ScriptSameOrigin}, html, policy+"script-src 'self'")
	add(model.Case{Status: 302}, markedPage, seen{Outcome: model.OutcomeUnknown}, html, "Location: "+casegen.RedirectTarget)
	add(model.Case{}, "<html>"+markedPage, ran, "Content-Encoding: gzip")
	records[len(records)-1].Delivery = repro.Delivery{Gzip: true, Split: 3, Redirect: 302}
	if webkit {
		// This is not settled, but it is why every fix has nosniff, so a change should be noticed.
		add(model.Case{}, "<html>"+markedPage+"\x00", ran, "Content-Type: text/plain")
	}
	add(model.Case{Status: 404}, markedPage, ran, html)
	add(model.Case{Status: 204}, "", seen{Outcome: model.OutcomeError}, html)
	add(model.Case{ServerPicks: true}, markedPage, ran, nosniff)

	used, refused := seen{Outcome: model.OutcomeUsed}, seen{Outcome: model.OutcomeRefused}
	for context, fitting := range map[model.Context]string{
		model.ContextScript: "text/javascript", model.ContextModule: "text/javascript", model.ContextStyle: "text/css",
		model.ContextImage: "image/png", model.ContextMedia: "video/webm", model.ContextFont: "font/woff",
		model.ContextWasm: "application/wasm", model.ContextJSONModule: "application/json",
		model.ContextWorker: "text/javascript", model.ContextModuleWorker: "text/javascript",
		model.ContextImportScripts: "text/javascript", model.ContextServiceWorker: "text/javascript",
	} {
		// That each sample is used shows that a refusal of a generated case is never about its body.
		for _, body := range casegen.Samples(context) {
			contentType := fitting
			if strings.Contains(body, "<svg") {
				contentType = "image/svg+xml"
			}
			add(model.Case{Context: context}, body, used, "Content-Type: "+contentType)
		}
	}
	add(model.Case{Context: model.ContextModule, CrossOrigin: true}, repro.ScriptMarker, used, "Content-Type: text/javascript")
	add(model.Case{Context: model.ContextTrack}, "WEBVTT\n", used, "Content-Type: text/vtt")
	add(model.Case{Context: model.ContextModule}, repro.ScriptMarker, refused, html)
	add(model.Case{Context: model.ContextScript}, repro.ScriptMarker, refused, html, nosniff)
	add(model.Case{Context: model.ContextStyle}, repro.StyleMarker, refused, html)
	add(model.Case{Context: model.ContextStyle, Quirks: true}, repro.StyleMarker, used, html)
	add(model.Case{Context: model.ContextStyle, Quirks: true, CrossOrigin: true}, repro.StyleMarker, refused, html)
	add(model.Case{Context: model.ContextWasm}, casegen.Samples(model.ContextWasm)[0], refused, html)
	for _, context := range []model.Context{
		model.ContextWorker, model.ContextModuleWorker, model.ContextImportScripts, model.ContextServiceWorker,
		model.ContextJSONModule, model.ContextCSSModule,
	} {
		add(model.Case{Context: context}, casegen.Samples(context)[0], refused, "Content-Type: image/png")
	}
	if webkit {
		return records // It has neither CSS modules nor opaque response blocking.
	}
	add(model.Case{Context: model.ContextCSSModule}, repro.StyleMarker, used, "Content-Type: text/css")
	for _, context := range []model.Context{model.ContextImage, model.ContextMedia} {
		add(model.Case{Context: context, CrossOrigin: true}, casegen.Samples(context)[0], refused, "Content-Type: application/zip")
	}
	return records
}

func TestLiveSample(t *testing.T) {
	livetest.Each(t, func(t *testing.T, name model.ProfileID) {
		want := settled(t, name)
		run, err := proof.Observer{Browser: name}.Observe(t.Context(), want, proof.Recorded(want).Doubts)
		if err != nil || len(run.Unobserved) > 0 {
			t.Fatal(err, run.Unobserved)
		}
		for i, record := range run.Records {
			seen := record.Seen
			seen.Encoding = "" // These bodies leave it to the browser to guess.
			if seen.Outcome == model.OutcomePDF {
				seen.Type = "" // Firefox's viewer has none.
			}
			if seen != want[i].Seen {
				t.Errorf("%s, want %s", record, want[i].Seen)
			}
			comparison := proof.Predictor(engine.Sniff).Compare(record)
			noRules := record.Case.Context == model.ContextTrack && comparison.Predicted.Outcome == model.OutcomeUnknown
			if comparison.Miss() != proof.NoMiss && !noRules {
				t.Error(comparison)
			}
		}
	})
}
