package fence

import (
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/mimescope/mimescope/app/state"
	"github.com/mimescope/mimescope/engine/model"
	"github.com/mimescope/mimescope/engine/paste"
	"github.com/mimescope/mimescope/internal/link"
	"github.com/mimescope/mimescope/internal/verdict"
)

// read gives the fence's case, with as much of it as the element can carry, and its attributes.
func (f Fence) read() (link.Link, attributes, error) {
	given := attributes{}
	base, err := f.base(given)
	if err != nil {
		return link.Link{}, nil, err
	}
	l, err := given.over(base)
	if err != nil {
		return link.Link{}, nil, err
	}
	var lacks verdict.Lacks
	if l.Extent, lacks = verdict.Fit(l.Case); lacks.Verdict || lacks.Encoding {
		return link.Link{}, nil, errors.New("an embed carries 32 KiB of a body, and what decides lies beyond that: shorten the body")
	}
	return l, given, nil
}

// base adds the fence's attributes to given, and reads the response or the link that they override.
func (f Fence) base(given attributes) (link.Link, error) {
	if err := given.add(f.Info); err != nil {
		return link.Link{}, err
	}
	text := strings.TrimSpace(f.Text)
	if text != "" && !startsLikeAttributes.MatchString(text) {
		if _, linked := given["link"]; linked {
			return link.Link{}, errors.New("the fence has both a link and a response: keep one")
		}
		c, err := readResponse(f.Text)
		return link.Link{Case: c}, err
	}
	if err := given.add(text); err != nil {
		return link.Link{}, err
	}
	if len(given) == 0 {
		return link.Link{}, errors.New("the fence is empty: " + whatItHolds)
	}
	return link.Parse(given["link"][strings.Index(given["link"], "#")+1:])
}

const whatItHolds = `write an HTTP response, which starts like "HTTP/1.1 200 OK" or "Content-Type: text/plain", ` +
	`or attributes, such as text="<p>hi" nosniff`

var startsLikeAttributes = regexp.MustCompile(`^(<mime-scope|[\w-]+\s*(=|$)|[\w-]+\s+[\w-])`)

func readResponse(text string) (model.Case, error) {
	// Read as a header, such a line would be ignored without a word.
	for line := range strings.Lines(strings.TrimSpace(text)) {
		name, _, _ := strings.Cut(strings.TrimSpace(line), ":")
		if name == "" {
			break
		}
		if isAttribute(name) && name != "link" && name != "status" {
			return model.Case{}, fmt.Errorf(`%s is no header: write it as %[1]s="…", after the word mimescope`, name)
		}
	}
	reading, err := paste.Read(text, paste.Auto)
	switch {
	case reading.Form != paste.Response:
		return model.Case{}, errors.New("the fence cannot be read: " + whatItHolds)
	case err != nil:
		return model.Case{}, fmt.Errorf("in the response, %w", err)
	case len(reading.Entries) > 1:
		return model.Case{}, fmt.Errorf("the fence holds %d responses: give each its own", len(reading.Entries))
	}
	return reading.Entries[0].Case, reading.Entries[0].Err
}

// over lets the attributes override a link's keys, as the element does.
func (given attributes) over(base link.Link) (link.Link, error) {
	base.Extent = link.Extent{AllHeaders: true}
	var own []link.Pair
	for _, key := range state.EmbedKeys() {
		value, set := given[key]
		if set && key != "headers" {
			own = append(own, link.Pair{Key: key, Value: value})
		} else if set {
			for line := range strings.Lines(value) {
				if line = strings.TrimSpace(line); line != "" {
					own = append(own, link.Pair{Key: "h", Value: line})
				}
			}
		}
	}
	hasBody := slices.ContainsFunc(own, isBody)
	if hasBody {
		base.Case.BodyMissing, base.Case.Size = false, 0
	}
	// The body stays out of the pairs, which would cut it.
	body := base.Case.Body
	base.Case.Body = nil
	kept := slices.DeleteFunc(base.Pairs(), func(p link.Pair) bool {
		return isBody(p) || slices.ContainsFunc(own, func(other link.Pair) bool { return other.Key == p.Key })
	})
	l, err := link.FromPairs(slices.Concat(kept, own))
	if !hasBody {
		l.Case.Body, l.AsText = body, base.AsText
	}
	return l, err
}

func isBody(p link.Pair) bool { return p.Key == "hex" || p.Key == "text" || p.Key == "b64" }

// check holds the attributes that the link does not check against the figure.
func (given attributes) check(l link.Link, figure *verdict.Figure) error {
	if l.Step.Step > 0 && figure.At != l.Step {
		return fmt.Errorf("there is no step %s: this case has %d", l.Step, len(figure.Trace.Steps))
	}
	choices := map[string][]string{"loading": {"click", "lazy", "eager"}, "theme": {"light", "dark"}}
	for _, name := range slices.Sorted(maps.Keys(choices)) {
		if value, set := given[name]; set && !slices.Contains(choices[name], value) {
			return fmt.Errorf("%s is %q: use one of %s", name, value, strings.Join(choices[name], ", "))
		}
	}
	words, set := given["expect"]
	if !set {
		return nil
	}
	expected := strings.Fields(strings.ReplaceAll(words, ",", " "))
	if len(expected) == 0 {
		return errors.New(`expect is empty: give a type, an outcome, script or no-script, as in expect="text/plain no-script"`)
	}
	for _, word := range expected {
		if err := figure.Verdict.Check(expectationOf(word)); err != nil {
			return fmt.Errorf("expect=%q: %w", word, err)
		}
	}
	return nil
}

func expectationOf(word string) model.Expectation {
	switch {
	case strings.Contains(word, "/"):
		return model.Expectation{Type: &word}
	case word == "script", word == "no-script":
		return model.Expectation{ScriptCanRun: new(word == "script")}
	}
	return model.Expectation{Outcome: model.Outcome(strings.ToLower(word))}
}
