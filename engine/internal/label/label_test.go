package label

import (
	"strings"
	"testing"

	"github.com/mimescope/mimescope/engine/model"
)

func TestParserAndSerializerOf2014(t *testing.T) {
	long := strings.Repeat("a", longestName)
	for value, want := range map[string]string{
		"\f TEXT/Html":            "text/html",
		"text/":                   "text/",
		"a b;c/d/e f":             "a b;c/d/e",
		"text/css, x":             "text/css,",
		`a/b;Z=1;y="\"\\";z=3`:    `a/b;y="\"\\";z="3"`,
		`a/b "x;y=1" ;c = d e;f=`: `a/b;c="d";f=""`,
		`a/b x"y;c=d`:             `a/b;c="d"`,
		"a/b;z=1;a ":              `a/b;z="1";a`,
		"a/b;z=1;z":               `a/b;z="1"`,
		"a/b;c;d=e":               `a/b;c;d="e"`,
		"a/b;c  d e =f":           `a/b;c  d e="f"`,
		`a/b;c="open\`:            `a/b;c="open\\"`,
		"a/b; ":                   "a/b",
		long + "/" + long:         long + "/" + long,
		"a/b;" + long + "=c":      "a/b;" + long + `="c"`,
		"a/b;c=" + long + long:    `a/b;c="` + long + long + `"`,
		long + "a/b":              string(FaultLongType),
		"a/b" + long:              string(FaultLongSubtype),
		"a/b;x=y;c" + long + "=d": string(FaultLongName),
		"/b":                      "nothing stands before the slash",
		"html":                    "it has no slash between a type and a subtype",
		"\f":                      "it is empty",
	} {
		head := ScanLenient(value)
		got := string(head.Fault)
		if got == "" {
			got = SerializeLenient(head.Essence, LenientParams(value, head))
		}
		if got != want {
			t.Errorf("%q gives %q, want %q", value, got, want)
		}
	}
}

func TestCharsetOf2007(t *testing.T) {
	const nothing = "(nothing)"
	for value, want := range map[string]string{
		"text/html;charset=UTF-8":      "UTF-8",
		"text/html;\v charset \t= a b": "a",
		`text/html; charset="a 'b'";c`: "a 'b'",
		"text/html; charset='a'":       "a",
		"text/html; charset=a;b=c":     "a;b=c",
		"text/html; charset=":          "",
		"nonsense; charset=a":          "a",
		"text/html":                    nothing,
		"text/html;":                   nothing,
		"text/html; Charset=a":         nothing,
		"text/html; charse=a":          nothing,
		"text/html; a=b; charset=c":    nothing,
		"text/html; charset":           nothing,
		`text/html; charset="a'`:       nothing,
	} {
		got, found := Charset(model.Headers{{Name: model.ContentType, Value: value}}, 0, nil)
		if !found {
			got = nothing
		}
		if got != want {
			t.Errorf("%q gives %q, want %q", value, got, want)
		}
	}
}
