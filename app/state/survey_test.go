package state

import (
	"strings"
	"testing"

	"github.com/mimescope/mimescope/engine/model"
	"github.com/mimescope/mimescope/engine/paste"
)

func TestFilesCanBeJudgedAgainUnderOtherHeaders(t *testing.T) {
	file := paste.Entry{Name: "a.txt", Case: model.Case{Body: []byte("<p>")}}
	a := App{Bench: *opened(t, "type=text/plain"), Survey: &Survey{}}
	a.Survey.Add([]*SurveyRow{Assess(file, paste.HAR, a.Bench.Case)})
	a.OpenRow(0)
	a.Bench.SetType("text/html")
	if row := Assess(a.Survey.Entries()[0], paste.HAR, a.Bench.Case); row.Answer.Result.Type != "text/html" || row.Name != file.Name {
		t.Errorf("got %+v", row)
	}
	if a.OpenedRow() == nil {
		t.Error("a change of headers unmarked the row")
	}
	if a.Bench.SetText("other"); a.OpenedRow() != nil {
		t.Error("the row is still marked under another body")
	}
}

func TestAnUploadAmongFilesSuppliesNoHeaders(t *testing.T) {
	const response, record = "HTTP/1.1 200 OK\nContent-Type: text/plain\n\n<script>", `{"headers": [["Content-Type", "image/png"]], "body_hex": "00"}`
	typed := model.Case{Headers: model.Headers{{Name: model.ContentType, Value: "text/html"}}}
	for _, test := range []struct {
		name, content string
		set           model.Case
		isBody        bool
	}{
		{"a.txt", response, model.Case{}, false},
		{"a.txt", response, typed, true},
		{"a.txt", response, model.Case{Untrusted: true}, true},
		{"a.json", record, typed, false},
		{"a.html", record, typed, true},
		{"a.json", record, model.Case{Headers: typed.Headers, Untrusted: true}, true},
	} {
		var read []paste.Entry
		file := File{Name: test.name, Size: int64(len(test.content)), Content: strings.NewReader(test.content)}
		err := FileEntries([]File{file}, test.set)(func(e paste.Entry, _ float64) bool { read = append(read, e); return true })
		if err != nil || len(read) != 1 || read[0].HasHeaders == test.isBody {
			t.Errorf("%+v: got %+v, %v", test, read, err)
		}
	}
}
