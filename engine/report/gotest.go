package report

import (
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/mimescope/mimescope/engine"
	"github.com/mimescope/mimescope/engine/casefile"
	"github.com/mimescope/mimescope/engine/model"
	"github.com/mimescope/mimescope/internal/caseoption"
	"github.com/mimescope/mimescope/internal/link"
	"github.com/mimescope/mimescope/internal/lists"
	"github.com/mimescope/mimescope/internal/verdict"
)

const goTest = `package mimescope_test

import (
	"testing"

	"github.com/mimescope/mimescope/engine"
	"github.com/mimescope/mimescope/engine/model"
)

func Test%s(t *testing.T) {
%s	var c model.Case
%s
	got, err := engine.Sniff(c)
	if err != nil {
		t.Fatal(err)
	}
	if got.Type != %+q || got.Outcome != %q || got.ScriptCanRun != %t {
		t.Errorf("got type %%q, outcome %%s, script %%t: %%s", got.Type, got.Outcome, got.ScriptCanRun, got.Cause)
	}
}
`

// GoTest writes a test file that checks the case's present result. Like a link, it holds only a long body's start.
func GoTest(r casefile.Record) (string, error) {
	c, _ := r.Case.Cut(link.MaxBody).WithoutDefaults().Scrubbed()
	result, err := engine.Sniff(c)
	if err != nil {
		return "", err
	}
	fields, err := goFields(c)
	if err != nil {
		return "", err
	}
	comment := ""
	for _, field := range [][2]string{{"Name", r.Name}, {"Notes", r.Notes}} {
		if field[1] != "" {
			comment += "\t// " + field[0] + ": " + strconv.Quote(field[1]) + "\n"
		}
	}
	if answer := verdict.Under(c); answer.Gap != "" {
		comment += "\t// " + answer.Line() + " This pins the result for only what the case holds, and does not show that it is safe.\n"
	}
	return fmt.Sprintf(goTest, goName(r.Name), comment, fields, result.Type, result.Outcome, result.ScriptCanRun), nil
}

// goFields writes a statement for each field that is set.
func goFields(c model.Case) (string, error) {
	var out strings.Builder
	set := func(isSet bool, field, value string) {
		if isSet {
			out.WriteString("\tc." + field + " = " + value + "\n")
		}
	}
	headers := ""
	for _, h := range c.Headers {
		headers += fmt.Sprintf("\t\t{Name: %+q, Value: %+q},\n", h.Name, h.Value)
	}
	set(headers != "", "Headers", "model.Headers{\n"+headers+"\t}")
	set(len(c.Body) > 0, "Body", "[]byte("+goString(c.Body)+")")
	set(c.Size != 0, "Size", strconv.FormatInt(c.Size, 10))
	set(c.Profile != "", "Profile", strconv.Quote(string(c.Profile)))
	set(c.Context != "", "Context", strconv.Quote(string(c.Context)))
	set(c.Source != "", "Source", strconv.Quote(string(c.Source)))
	set(c.Path != "", "Path", strconv.Quote(c.Path))
	set(c.Status != 0, "Status", strconv.Itoa(c.Status))
	for _, s := range caseoption.Switches() {
		set(s.On(c), s.Field, "true")
	}
	if c.IE == nil {
		return out.String(), nil
	}
	settings, err := json.Marshal(c.IE)
	out.WriteString("\tie, err := model.ParseIESettings(" + strconv.Quote(string(settings)) + ")\n\tif err != nil {\n\t\tt.Fatal(err)\n\t}\n")
	set(true, "IE", "ie")
	return out.String(), err
}

// goString writes bytes as string literals of a readable length, joined by plus signs.
func goString(data []byte) string {
	const perLine = 64
	lines := lists.Map(slices.Collect(slices.Chunk(data, perLine)), func(line []byte) string { return strconv.QuoteToASCII(string(line)) })
	return strings.Join(lines, " +\n\t\t")
}

// goName makes the rest of a test's name from the letters and digits of a case's name.
func goName(name string) string {
	const longest = 60
	words := strings.FieldsFunc(name, func(r rune) bool { return (r < 'a' || r > 'z') && (r < 'A' || r > 'Z') && (r < '0' || r > '9') })
	// The prefix keeps a case named "main" from becoming TestMain.
	identifier := "Sniff"
	for _, word := range words {
		identifier += strings.ToUpper(word[:1]) + word[1:]
	}
	return identifier[:min(len(identifier), longest)]
}
