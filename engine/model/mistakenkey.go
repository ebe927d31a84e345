package model

import (
	"encoding/json"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/mimescope/mimescope/internal/ascii"
)

// otherNames are what people write for a key, besides the key itself in another style, such as "topLevel".
var (
	otherNames = map[string]string{
		"expect":   "expected expects expectation expectations except want scriptcanrun",
		"body_hex": "body hex text content bytes b64 base64 bodybase64 bodyb64 bodytext",
		"headers":  "header responseheaders",
		"status":   "statuscode",
	}
	otherExpectedNames = map[string]string{
		"type":           "contenttype mime mimetype essence",
		"outcome":        "outcomes result verdict",
		"script_can_run": "script scriptruns scriptsrun scriptscanrun canrunscript runsscript safe",
	}
	// headerNames are the keys that stand for a header, as in a link or on the command line.
	headerNames = map[string]Header{
		"type": {ContentType, "text/plain"}, "contenttype": {ContentType, "text/plain"}, "mimetype": {ContentType, "text/plain"},
		"nosniff": {ContentTypeOptions, "nosniff"}, "csp": {"Content-Security-Policy", "sandbox"},
		"contentdisposition": {ContentDisposition, "attachment"},
	}
)

// mistakenKey names the first key that is meant as a part of the case and is none. Ignoring it would answer another
// case than the one meant, or pass an expectation unchecked.
func mistakenKey(data []byte, headers Headers) error {
	var keys, expected map[string]json.RawMessage
	if err := json.Unmarshal(data, &keys); err != nil {
		return err
	}
	_ = json.Unmarshal(keys["expect"], &expected) // it may be absent
	for _, key := range slices.Sorted(maps.Keys(keys)) {
		if h, found := headerNames[bare(key)]; found && !headers.Has(h.Name) && string(keys[key]) != "false" && string(keys[key]) != "null" {
			return fmt.Errorf(`%q is not a key of a case: write the header, as in "headers": [[%q, %q]]`, key, h.Name, h.Value)
		}
	}
	names := maps.Clone(otherNames)
	for field := range reflect.TypeFor[Case]().Fields() {
		if key, _, _ := strings.Cut(field.Tag.Get("json"), ","); strings.Contains(key, "_") {
			names[key] = ""
		}
	}
	if key, meant := misnamed(keys, names); key != "" {
		return fmt.Errorf("%q is not a key of a case: use %q", key, meant)
	}
	if key, meant := misnamed(expected, otherExpectedNames); key != "" {
		return fmt.Errorf(`%q is not a key of "expect": use %q`, key, meant)
	}
	if given := slices.Sorted(maps.Keys(expected)); given != nil && !slices.ContainsFunc(given, func(key string) bool { return otherExpectedNames[ascii.Lower(key)] != "" }) {
		return fmt.Errorf(`%q is not a key of "expect": use "type", "outcome" or "script_can_run"`, given[0])
	}
	return nil
}

// misnamed finds a key that stands in place of a right one. Beside the right one, it may be a note of the author's own.
func misnamed(keys map[string]json.RawMessage, names map[string]string) (key, meant string) {
	given := slices.Sorted(maps.Keys(keys))
	for _, meant := range slices.Sorted(maps.Keys(names)) {
		if slices.ContainsFunc(given, func(key string) bool { return ascii.EqualFold(key, meant) }) {
			continue
		}
		for _, key := range given {
			if bare(key) == bare(meant) || slices.Contains(strings.Fields(names[meant]), bare(key)) {
				return key, meant
			}
		}
	}
	return "", ""
}

var keyJoiners = strings.NewReplacer("_", "", "-", "", " ", "")

func bare(key string) string { return keyJoiners.Replace(ascii.Lower(key)) }
