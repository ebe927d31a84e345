package inspect

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/mimescope/mimescope/engine/model"
)

func TestReadings(t *testing.T) {
	const absent, noSlash = "the response has no Content-Type", "it has no slash between a type and a subtype"
	for _, c := range []struct {
		lines, want []string
	}{
		{nil, []string{absent, absent, absent, absent}},
		{[]string{"Text/HTML; charset=a;charset=b"}, []string{
			"text html text/html;charset=a [HTML scriptable] a", `text html text/html;charset="b" [scriptable] b`, "text html  [] ", "text html  [] a;charset=b",
		}},
		{[]string{"font/woff", "woff"}, []string{"font woff font/woff [font] ", noSlash, noSlash, noSlash}},
		{[]string{"font/woff"}, []string{"font woff font/woff [font] ", "font woff font/woff [] ", "font woff  [] ", "font woff  [] "}},
		{[]string{"application/font-off"}, []string{
			"application font-off application/font-off [] ", "application font-off application/font-off [font] ", "application font-off  [] ", "application font-off  [] ",
		}},
		{[]string{"*/*"}, []string{"`*/*` names no type in particular", "* * */* [] ", "* *  [] ", "* *  [] "}},
		{[]string{"a, b"}, []string{"each of its comma-separated pieces is invalid or `*/*`", noSlash, noSlash, noSlash}},
	} {
		var headers model.Headers
		for _, line := range c.lines {
			headers = append(headers, model.Header{Name: model.ContentType, Value: line})
		}
		var got []string
		for _, r := range ContentType(headers).Readings {
			if r.Fault != "" {
				got = append(got, strings.TrimSuffix(strings.TrimPrefix(r.Fault, "There is no type: "), "."))
			} else {
				got = append(got, fmt.Sprintf("%s %s %s %v %s", r.Type, r.Subtype, r.Serialization, r.Groups, *cmp.Or(r.Charset, new(""))))
			}
		}
		if !slices.Equal(got, c.want) {
			t.Errorf("%q: got %q, want %q", c.lines, got, c.want)
		}
	}
}
