package engine

import (
	"slices"
	"strings"
	"testing"

	"github.com/mimescope/mimescope/engine/model"
	"github.com/mimescope/mimescope/internal/testkit"
)

func TestIE8GivesWhatWinesTestsAccept(t *testing.T) {
	lines := testkit.Lines(t, testkit.Suite(t, "ie/findmime.jsonl"))
	if len(lines) != 491 {
		t.Fatalf("there are %d lines, want 491", len(lines))
	}
	for _, line := range lines {
		c := testkit.Decode[model.Case](t, line)
		c.Profile = model.IE8
		also := testkit.Decode[struct{ Expect struct{ Also []string } }](t, line).Expect.Also
		if got := checkedTrace(t, c).Result.Type; got != *c.Expect.Type && !slices.Contains(also, got) {
			t.Errorf("%s: got %q, want %q or one of %q", c.ID, got, *c.Expect.Type, also)
		}
	}
}

// inIE makes a case with a path, and with settings unless their JSON is empty.
func inIE(profile model.ProfileID, path, settings string, c model.Case) model.Case {
	c.Profile, c.Path = profile, path
	if settings != "" {
		var err error
		if c.IE, err = model.ParseIESettings(settings); err != nil {
			panic(err)
		}
	}
	return c
}

func labelledFor(label, body string, lines ...string) model.Case {
	return response(body, append([]string{"Content-Type: " + label}, lines...)...)
}

const (
	ieText   = "text/plain"
	ieBinary = "application/octet-stream"
	ieHTML   = "text/html"
	iePNG    = "\x89PNG\r\n\x1A\n\x00"
	ieRSS1   = `<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#" xmlns="http://purl.org/rss/1.0/">`
)

func dots(n int) string { return strings.Repeat(".", n) }

var ieDetections = map[string]struct {
	model.Case
	path, ie7, ie8 string
}{
	"markup in text":            {labelledFor(ieText, "see <HTML>"), "", ieHTML, ieHTML},
	"script alone":              {labelledFor(ieText, "see <script>"), "", ieHTML, ieText},
	"ends at byte 255":          {response(dots(250) + "<html>"), "", ieHTML, ieHTML},
	"ends at byte 256":          {response(dots(251) + "<html>"), "", ieHTML, ieText},
	"ends at byte 257":          {response(dots(252) + "<html>"), "", ieText, ieText},
	"nosniff":                   {labelledFor(ieText, "<html>", noSniff), "", ieHTML, ieText},
	"nosniff with no label":     {response("<html>", noSniff), "", ieHTML, ieHTML},
	"case and parameters":       {labelledFor("TEXT/Plain ; charset=x", "<html>"), "", ieHTML, ieHTML},
	"last line":                 {labelledFor(ieText, "<html>", "Content-Type: a/b"), "", "a/b", "a/b"},
	"empty label":               {labelledFor("", "words"), "", ieText, ieText},
	"unknown label":             {labelledFor("application/json", "<html>"), "", "application/json", "application/json"},
	"multipart":                 {labelledFor("multipart/mixed", "<html>"), "", ieHTML, "multipart/mixed"},
	"empty body":                {labelledFor("image/gif", ""), "", "image/gif", "image/gif"},
	"nothing at all":            {response(""), "", "", ""},
	"image passes its test":     {labelledFor("image/gif", "GIF89a<html>"), "", "image/gif", "image/gif"},
	"PNG keeps its usual name":  {labelledFor("image/png", iePNG+"<html>"), "", "image/png", "image/png"},
	"image fails its test":      {labelledFor("image/gif", "<html>"), "", ieHTML, ieText},
	"BMP has no test in IE 7":   {labelledFor("image/bmp", "BM....\x00\x00\x00\x00<html>"), "", ieHTML, "image/bmp"},
	"marker beats signature":    {response(iePNG + "<html>"), "", ieHTML, ieHTML},
	"rank or place":             {response(`<html><?xml version`), "", "text/xml", ieHTML},
	"HTML label passes":         {labelledFor(ieHTML, `<?xml version?><html>`), "", ieHTML, ieHTML},
	"HTML label fails":          {labelledFor(ieHTML, "%PDF-1"), "", "application/pdf", "application/pdf"},
	"HTML label on binary":      {labelledFor(ieHTML, "\x01\x01"), "", ieHTML, ieHTML},
	"XML label on text":         {labelledFor("text/xml", "words"), "", "text/xml", "text/xml"},
	"XML label on binary":       {labelledFor("text/xml", "\x01\x01"), "", ieBinary, "text/xml"},
	"image label on binary":     {labelledFor("image/gif", "\x01\x01"), "", "image/gif", "image/gif"},
	"markup ahead of binary":    {labelledFor("image/gif", "<body>\x01\x01"), "", ieHTML, ieText},
	"markup behind binary":      {labelledFor("image/gif", "\x01<body>"), "", ieHTML, "image/gif"},
	"feed ends the scan":        {response("<feed><rss>"), "", "application/atom+xml", ieText},
	"feed outranks XML":         {response("<?xml v?><rss>"), "", "application/rss+xml", "text/xml"},
	"scriptlet is no script":    {response("<scriptlet><html>"), "", "text/scriptlet", ieHTML},
	"HTML ahead of scriptlet":   {response("<pre><scriptlet>"), "", ieHTML, ieText},
	"RSS 1.0 ends the scan":     {response(ieRSS1 + "<title>\x01\x01\x01\x01\x01\x01\x01\x01"), "", ieText, ieBinary},
	"bitmap out of order":       {response("#define _bits _width"), "", ieText, ieText},
	"XML with a colon":          {response("<?xmlx <?XML:a"), "", "text/xml", ieText},
	"15 bytes to a control":     {response("\x01" + dots(15)), "", ieBinary, ieBinary},
	"16 bytes to a control":     {response("\x01" + dots(16)), "", ieText, ieBinary},
	"high bytes add weight":     {response("\x01\xE9" + dots(31)), "", ieBinary, ieBinary},
	"high bytes alone":          {response("\xE9\xE9"), "", ieText, ieText},
	"control as the last byte":  {response("a\x00"), "", ieBinary, ieText},
	"too short for Wine":        {response("MZ"), "", "application/x-msdownload", ieText},
	"ART version 2":             {response("JG\x02.\x00."), "", ieBinary, ieBinary},
	"ART version 31":            {response("JG\x1F.\x00."), "", "image/x-jg", ieBinary},
	"ART version 32":            {response("JG\x20.\x00."), "", ieBinary, ieBinary},
	"extension of a known type": {labelledFor(ieText, "words"), "/a.HTML?b.txt", ieHTML, ieText},
	"extension of another type": {response("words"), "/a.hta", "application/hta", "application/hta"},
	"dot in a folder's name":    {response("words"), "/a.hta/b", ieText, ieText},
	"signature beats extension": {response("%PDF-1"), "/a.hta", "application/pdf", "application/pdf"},
}

func TestIEDetection(t *testing.T) {
	for name, c := range ieDetections {
		for profile, want := range map[model.ProfileID]string{model.IE7: c.ie7, model.IE8: c.ie8} {
			if got := checkedTrace(t, inIE(profile, c.path, "", c.Case)).Result.Type; got != want {
				t.Errorf("%s, %s: got %q, want %q", name, profile, got, want)
			}
		}
	}
}

func TestIEOutcomes(t *testing.T) {
	for _, c := range []struct {
		model.Case
		want model.Outcome
	}{
		{response("\xFF\xD8\xFF"), model.OutcomeImage},
		{response(iePNG), model.OutcomeImage},
		{response("MThd\x00"), model.OutcomeMedia},
		{response("%PDF-1"), model.OutcomePDF},
		{response("<html>"), model.OutcomeHTML},
		{response("<html>", "Content-Disposition: attachment"), model.OutcomeDownload},
		{response("<html>", "Content-Disposition: inline"), model.OutcomeHTML},
		{labelledFor("a/b, image/svg+xml", "words"), model.OutcomeDownload},
		{response(""), model.OutcomeUnknown},
		{loadedAs(model.ContextScript, response("n=1")), model.OutcomeUnknown},
	} {
		if got := checkedTrace(t, inIE(model.IE7, "", "", c.Case)).Result; got.Outcome != c.want {
			t.Errorf("%q under %q: got %s, want %s", c.Body, c.Headers, got.Outcome, c.want)
		}
	}
}

func TestEveryIEStepSaysWhatItRestsOn(t *testing.T) {
	for _, profile := range profiles {
		for _, rule := range rulesOf(profile.Program(model.ContextDocument)...) {
			for _, decl := range rule.Steps() {
				if profile.Info.Kind == model.KindModel && decl.Basis == "" && decl.ID != "http-only" {
					t.Errorf("%s: %s has no basis", profile.Info.ID, decl.ID)
				}
			}
		}
	}
}

func TestAPlainIERunAllocatesNothing(t *testing.T) {
	for _, c := range ieDownloadCases() {
		if allocations := testing.AllocsPerRun(20, func() { _, _ = Sniff(c) }); allocations > 0 {
			t.Errorf("%+v: %v allocations", c, allocations)
		}
	}
}
