package verdict

import (
	"strings"
	"testing"

	"github.com/mimescope/mimescope/engine/model"
	"github.com/mimescope/mimescope/internal/link"
	"github.com/mimescope/mimescope/internal/lists"
)

func parsed(t *testing.T, fragment string) link.Link {
	t.Helper()
	l, err := link.Parse(fragment)
	if err != nil {
		t.Fatal(err)
	}
	return l
}

func TestAVerdictIsNotCalmWhereABrowserRunsScript(t *testing.T) {
	if v := Of(parsed(t, "text=%3Ca").Case); v.Level != model.LevelCaution || !strings.Contains(lists.First(v.Asides, func(a Aside) bool { return a.Kind == AsideRiskier }).Sentence, "Chrom") {
		t.Errorf("the verdict is %+v", v)
	}
}

func TestWhatIsNotKnownIsNotAssumed(t *testing.T) {
	for fragment, gap := range map[string]Gap{
		"body_missing=1": GapBody, "h=Content-Length:12": GapBody, "text=%20%3Cht&size=900": GapBody,
		"body_missing=1&type=text/html": "", "text=": "", "text=%3Chtml%3E&size=900": "",
		"text=a&headers_partial=1": GapType, "text=a&status=204": GapStatus, "text=a&status=302&h=Location:/b": GapStatus, "text=a&status=302": "",
	} {
		v := Of(parsed(t, fragment).Case)
		if v.Gap != gap || (gap != "") != (v.Level == model.LevelUnknown) || (gap != "") == v.Meets(model.Expectation{Type: &v.Result.Type}) {
			t.Errorf("%s: the verdict is %+v", fragment, v)
		}
	}
}

func TestBytesThatAreNoImageAreNotShownAsOne(t *testing.T) {
	for fragment, broken := range map[string]bool{"text=%3Chtml%3E&type=image/png&nosniff=1": true, "text=GIF89a&type=image/png": false} {
		if a := Under(parsed(t, fragment).Case); strings.Contains(a.Headline, "broken image") != broken {
			t.Errorf("%s: %s", fragment, a.Headline)
		}
	}
}

func TestAFigureWithoutTheBodyClaimsNoTypeAndNoAgreement(t *testing.T) {
	f, err := NewFigure(parsed(t, "body_missing=1&vs=firefox"), "")
	if err != nil {
		t.Fatal(err)
	}
	for _, want := range []string{"Firefox: Cannot tell", "cannot tell whether the two agree", "\nThe body is not known.\n"} {
		if !strings.Contains(f.Markdown(), want) {
			t.Errorf("no %q in\n%s", want, f.Markdown())
		}
	}
}

func TestAFigureOfAComparisonKeepsBothVerdicts(t *testing.T) {
	f, err := NewFigure(parsed(t, "text=%3Ca&vs=chromium"), "")
	if err != nil {
		t.Fatal(err)
	}
	for _, want := range []string{f.FirstName() + ": `text/plain`. Shown as", f.Second.Name + ": `text/html`. Opens as a page"} {
		if !strings.Contains(f.Markdown(), want) {
			t.Errorf("no %q in\n%s", want, f.Markdown())
		}
	}
}

func TestALinkCarriesTheHeaderThatShowsItsBodyToBeAPart(t *testing.T) {
	c := parsed(t, "text=%3Csvg%2F%3E&type=image/svg%2Bxml&trusted=1&h=Content-Length:9000").Case
	if extent, lacks := Fit(c); !extent.AllHeaders || lacks.Sentence() != "" {
		t.Errorf("got %+v and %+v", extent, lacks)
	}
}
