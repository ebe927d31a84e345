package main

import (
	"os"
	"regexp"
	"strings"
	"testing"
)

func TestEveryDescriptionOfACommitIsAVersionForNpm(t *testing.T) {
	for described, want := range map[string]string{
		"v1.2.0": "1.2.0", "v1.2.0-3-g0a1b2c3-dirty": "1.2.0-3-g0a1b2c3-dirty", "0123456": "0.0.0-g0123456", "release/1.2": "0.0.0-grelease-1-2",
	} {
		if got := semanticVersion(described); got != want {
			t.Errorf("%s gives %s, want %s", described, got, want)
		}
	}
}

func TestTheReadmeHoldsNoDeadLink(t *testing.T) {
	const links, named = "[a](#b), [c](d.md#e), [f](g.md) and [h](https://i/j.md)", "[a](#b), c (see `d.md`), f (see `g.md`) and [h](https://i/j.md)"
	if got := string(readmeFrom([]byte(links))); !strings.HasPrefix(got, named) {
		t.Errorf("got %s, want %s", got, named)
	}
	manual, err := os.ReadFile("../../../docs/embedding.md")
	if err != nil {
		t.Fatal(err)
	}
	readme := strings.ToLower(string(readmeFrom(manual)))
	for _, link := range regexp.MustCompile(`]\(([^)]*)\)`).FindAllStringSubmatch(readme, -1) {
		heading, isOwn := strings.CutPrefix(link[1], "#")
		isHeading := isOwn && strings.Contains(readme, "# "+strings.ReplaceAll(heading, "-", " ")+"\n")
		if !isHeading && !strings.HasPrefix(link[1], "https://") {
			t.Errorf("the link to %s leads nowhere", link[1])
		}
	}
}
