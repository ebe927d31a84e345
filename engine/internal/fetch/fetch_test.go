package fetch_test

import (
	"strings"
	"testing"

	"github.com/mimescope/mimescope/engine"
	"github.com/mimescope/mimescope/engine/internal/fetch"
	"github.com/mimescope/mimescope/engine/model"
	"github.com/mimescope/mimescope/internal/testkit"
)

func contentTypes(values ...string) model.Headers {
	var headers model.Headers
	for _, value := range values {
		headers = append(headers, model.Header{Name: "content-type", Value: value})
	}
	return headers
}

func TestExtract(t *testing.T) {
	for _, c := range []struct {
		lines []string
		want  string
	}{
		{[]string{"image/png, text/html"}, "text/html"},
		{[]string{"text/html;charset=gbk;a=b", "text/html;x=y"}, "text/html;x=y;charset=gbk"},
		{[]string{"text/html;charset=gbk", "x/x", "text/html"}, "text/html"},
		{[]string{"text/html", "*/*", "nonsense", ""}, "text/html"},
		{[]string{`text/plain;x="`, "text/html"}, `text/plain;x=", text/html"`},
		{[]string{"*/*"}, ""},
		{nil, ""},
	} {
		if got, ok := fetch.Extract(contentTypes(c.lines...)); got.String() != c.want || ok != (c.want != "") {
			t.Errorf("%q gives %q, %v; want %q", c.lines, got, ok, c.want)
		}
	}
}

func TestWPTContentTypes(t *testing.T) {
	type wptCase struct {
		ContentType                   []string
		MIMEType, DocumentContentType string
	}
	for _, c := range testkit.WPT[wptCase](t, "content-types.json", 20) {
		for _, headers := range []model.Headers{contentTypes(c.ContentType...), contentTypes(strings.Join(c.ContentType, ", "))} {
			if got, _ := fetch.Extract(headers); got.String() != c.MIMEType {
				t.Errorf("%q gives %q, want %q", headers, got, c.MIMEType)
			}
			if got, _ := engine.Sniff(model.Case{Headers: headers, Body: []byte("<b>hi</b>")}); got.Type != c.DocumentContentType {
				t.Errorf("%q opens as %q, want %q", headers, got.Type, c.DocumentContentType)
			}
		}
	}
}

func TestWPTScriptContentTypes(t *testing.T) {
	type wptCase struct {
		ContentType []string
		Executes    bool
	}
	for _, c := range testkit.WPT[wptCase](t, "script-content-types.json", 18) {
		headers := contentTypes(c.ContentType...).With(model.ContentTypeOptions, "nosniff")
		if got, _ := engine.Sniff(model.Case{Headers: headers, Context: model.ContextScript}); got.Blocked == c.Executes || got.ScriptCanRun != c.Executes {
			t.Errorf("%q: %+v, want it to run: %v", c.ContentType, got, c.Executes)
		}
	}
}

func TestWPTNoSniff(t *testing.T) {
	type wptCase struct {
		Input   string
		NoSniff bool
	}
	for _, c := range testkit.WPT[wptCase](t, "x-content-type-options.json", 15) {
		var headers model.Headers
		for line := range strings.SplitSeq(c.Input, "\r\n") {
			header, err := model.ParseHeader(line)
			if err != nil {
				t.Fatal(err)
			}
			headers = append(headers, header)
		}
		if got := fetch.DetermineNoSniff(headers, nil); got != c.NoSniff {
			t.Errorf("%q: nosniff is %v", c.Input, got)
		}
	}
}
