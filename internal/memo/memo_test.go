package memo

import (
	"slices"
	"strings"
	"testing"
)

func TestAnswersAreKeptWithinTheBounds(t *testing.T) {
	cache := Cache[string]{Most: 2, LongestKey: 3}
	var workedOut []string
	for key := range strings.FieldsSeq("a long long a b a b c c a") {
		answer := cache.Get(key, func() string {
			workedOut = append(workedOut, key)
			return key + "!"
		})
		if answer != key+"!" {
			t.Errorf("%s gives %s", key, answer)
		}
	}
	if want := strings.Fields("a long long b c a"); !slices.Equal(workedOut, want) {
		t.Errorf("it worked out %q, want %q", workedOut, want)
	}
}
