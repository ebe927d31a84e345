package engine

import (
	"fmt"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/mimescope/mimescope/engine/model"
)

// longHeaders makes headers of about the given size, each built to make some parser loop.
func longHeaders(size int) map[string]model.Headers {
	var distinct strings.Builder
	for i := 0; distinct.Len() < size; i++ {
		fmt.Fprintf(&distinct, ";p%d=v", i)
	}
	all := map[string]model.Headers{"distinct parameters": {{Name: model.ContentType, Value: "text/html" + distinct.String()}}}
	for _, unit := range []string{",", ",a/b", ";", ";charset=a", `"`, "+c", "("} {
		all[unit] = model.Headers{{Name: model.ContentType, Value: "text/html" + strings.Repeat(unit, size/len(unit))}}
	}
	line := model.Headers{{Name: model.ContentType, Value: "a/b"}}
	all["lines"] = slices.Repeat(line, size/line.Size())
	return all
}

// Memory is counted, since time would make the test depend on the machine. A quadratic text shows in it too.
func TestHeadersAtTheirLimitGiveATraceOfLinearSize(t *testing.T) {
	const size, bytesPerByte = model.MaxHeaders - 100, 500
	for name, headers := range longHeaders(size) {
		for _, profile := range Profiles() {
			c := model.Case{Profile: profile.ID, Headers: headers, Body: []byte("<p>")}
			var before, after runtime.MemStats
			runtime.ReadMemStats(&before)
			traced, err := Trace(c)
			runtime.ReadMemStats(&after)
			if plain, _ := Sniff(c); err != nil || traced.Result != plain {
				t.Fatalf("%s, %s: the runs differ: %v", name, profile.ID, err)
			}
			if used := after.TotalAlloc - before.TotalAlloc; used > size*bytesPerByte {
				t.Errorf("%s, %s: the trace takes %d MiB", name, profile.ID, used>>20)
			}
		}
	}
}
