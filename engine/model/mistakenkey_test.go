package model

import (
	"encoding/json"
	"strings"
	"testing"
)

func TestAKeyThatIsMeantAsPartOfACaseIsNeverIgnored(t *testing.T) {
	for text, want := range map[string]string{
		`{"expected": {"outcome": "text"}}`:                   `"expected" is not a key of a case: use "expect"`,
		`{"body": "<p>"}`:                                     `use "body_hex"`,
		`{"type": "text/html"}`:                               `"type" is not a key of a case: write the header`,
		`{"body_hex": "", "nosniff": true}`:                   `[["X-Content-Type-Options", "nosniff"]]`,
		`{"topLevel": true}`:                                  `use "top_level"`,
		`{"expect": {"scriptCanRun": false}}`:                 `"scriptCanRun" is not a key of "expect": use "script_can_run"`,
		`{"body": "<p>", "body_hex": "3c703e"}`:               "",
		`{"expect": {"typ": "text/html"}}`:                    `"typ" is not a key of "expect"`,
		`{"browser": "a", "expect": {"type": "", "also": 1}}`: "",
	} {
		var c Case
		if err := json.Unmarshal([]byte(text), &c); (err == nil) != (want == "") || err != nil && !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", text, err, want)
		}
	}
}

func TestAnExpectationOfScriptIsChecked(t *testing.T) {
	var c Case
	if err := json.Unmarshal([]byte(`{"expect": {"script_can_run": false}}`), &c); err != nil {
		t.Fatal(err)
	}
	if c.Expect.IsZero() || c.Expect.MetBy(Result{ScriptCanRun: true}) || !c.Expect.MetBy(Result{}) {
		t.Errorf("got %+v", c.Expect)
	}
}
