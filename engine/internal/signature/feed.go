package signature

import (
	"bytes"
	"fmt"
	"slices"

	"github.com/mimescope/mimescope/engine/internal/record"
	"github.com/mimescope/mimescope/engine/internal/rules"
	"github.com/mimescope/mimescope/engine/trace"
	"github.com/mimescope/mimescope/internal/ascii"
	"github.com/mimescope/mimescope/internal/phrase"
	"github.com/mimescope/mimescope/internal/pick"
)

const (
	rssType  = "application/rss+xml"
	atomType = "application/atom+xml"

	rssNamespace = "http://purl.org/rss/1.0/"
	rdfNamespace = "http://www.w3.org/1999/02/22-rdf-syntax-ns#"
)

// FeedOptions is the ways in which the editions' tests for a feed differ.
type FeedOptions struct {
	// SkipBOM passes over a UTF-8 byte order mark.
	SkipBOM bool
	// Spaces is the bytes that may stand between tags.
	Spaces *ByteSet
	// AttributesOnly wants RSS 1.0's namespaces as xmlns attributes of the root element, not anywhere after its name.
	AttributesOnly bool
	// Adjacent wants them as its first two attributes, with the usual prefixes and double quotes.
	Adjacent bool
	// The rulings that the steps for a comment, a processing instruction and the namespaces tell.
	Comment, Instruction, Namespaces []trace.Ruling
}

// Feed is the rules.Probe for an RSS or Atom feed.
type Feed struct {
	scan
	options                            FeedOptions
	bom, tag, prolog, root, namespaces *trace.Decl
	// preambles are what may stand ahead of the root element, in the order in which they are tried.
	preambles []preamble
}

type preamble struct {
	open, close, name string
	decl              *trace.Decl
}

// NewFeed makes the probe.
func NewFeed(id string, section trace.Section, options FeedOptions) *Feed {
	f := &Feed{scan: newScan(id, "feed", "a feed", rssType, section, ""), options: options}
	if options.SkipBOM {
		f.bom = rules.Task(f.declare("bom", "Skip a UTF-8 byte order mark"))
	}
	f.tag = f.declare("tag", "Does a tag come next?")
	f.preambles = []preamble{
		{"!--", "-->", "comment", rules.Task(f.declare("comment", "Skip a comment", options.Comment...))},
		{"!", ">", "declaration", rules.Task(f.declare("declaration", "Skip a declaration, such as a doctype"))},
		{"?", "?>", "processing instruction", rules.Task(f.declare("instruction", "Skip a processing instruction, such as `<?xml`", options.Instruction...))},
	}
	f.prolog = rules.Task(f.declare("prolog", "Pass over what stands ahead of the first element"))
	f.root = f.declare("root", "Is the first element `rss`, `feed` or `rdf:RDF`?")
	f.namespaces = f.declare("namespaces", "Does it name the namespaces of RDF and RSS 1.0?", options.Namespaces...)
	return f
}

// Match implements rules.Probe.
func (f *Feed) Match(window []byte, rec *record.Recorder) rules.Hit {
	firstStep := rec.Len()
	var hit rules.Hit
	if at, found := f.findRoot(window, rec); found {
		hit = f.matchRoot(window, at, rec)
	}
	f.conclude(hit.Type != "", rec, firstStep)
	return hit
}

// findRoot returns the offset of the first element's name.
func (f *Feed) findRoot(window []byte, rec *record.Recorder) (at int, found bool) {
	firstStep := rec.Len()
	if f.options.SkipBOM && bytes.HasPrefix(window, []byte(UTF8.Pattern.Bytes)) {
		at = len(UTF8.Pattern.Bytes)
		rec.Step(f.bom).Answered(trace.Info, "3 bytes").Mark(0, at, trace.Skipped).SetNumber("pos", int64(at)).
			Explain("A byte order mark names the encoding, and is not part of the markup.")
	}
	for {
		if at, found = f.nextTag(window, at, rec.Step(f.tag)); !found {
			return at, false
		}
		i := slices.IndexFunc(f.preambles, func(p preamble) bool { return bytes.HasPrefix(window[at:], []byte(p.open)) })
		if i < 0 {
			break
		}
		if at, found = f.preambles[i].skip(window, at, rec); !found {
			return at, false
		}
	}
	if fold := rec.Fold(firstStep, f.prolog); fold != nil {
		fold.Answered(trace.Info, phrase.Count(at-1, "byte")).
			Explain(fmt.Sprintf("Whitespace, comments and declarations do not count. The first element opens at offset %d.", at-1))
	}
	return at, true
}

// nextTag returns the offset after a "<" that follows nothing but whitespace.
func (f *Feed) nextTag(window []byte, from int, step *record.Step) (int, bool) {
	at := f.options.Spaces.Skip(window, from)
	found := at < len(window) && window[at] == '<'
	if step == nil {
		return at + 1, found
	}
	if step.Holds(found).Mark(from, at, trace.Skipped); at > from {
		step.Explain(fmt.Sprintf("The test skips %s.", phrase.Count(at-from, "whitespace byte")))
	}
	switch {
	case found:
		step.Mark(at, at+1, trace.Matched).SetNumber("pos", int64(at+1)).Explain(fmt.Sprintf("A `<` stands at offset %d.", at))
	case at == len(window):
		step.Explain("The available bytes run out before any element, so this is not taken for a feed.")
	default:
		step.Mark(at, at+1, trace.Failed).
			Explain(fmt.Sprintf("The byte at offset %d is %s, where a feed would have `<`.", at, ByteWords(window[at])))
	}
	return at + 1, found
}

// skip returns the offset after the preamble whose opening, past its "<", is at offset at.
func (p *preamble) skip(window []byte, at int, rec *record.Recorder) (int, bool) {
	inside := at + len(p.open)
	length := bytes.Index(window[inside:], []byte(p.close))
	end := inside + length + len(p.close)
	switch step := rec.Step(p.decl); {
	case step == nil:
	case length < 0:
		step.Answered(trace.No, "never closed").Mark(at, len(window), trace.Skipped).
			Explain("The available bytes run out before `" + p.close + "` ends the " + p.name + ", so this is not taken for a feed.")
	default:
		step.Answered(trace.Info, phrase.Count(end-at+1, "byte")).Mark(at, end, trace.Skipped).SetNumber("pos", int64(end)).
			Explain("`<" + p.open + "` opens a " + p.name + ", which runs to the next `" + p.close + "`.")
	}
	return end, length >= 0
}

var feedRoots = []struct {
	name, explain string
	hit           rules.Hit
}{
	{"rss", "An RSS feed has this root element.", rules.Hit{Type: rssType, Because: "the body's first element starts with `<rss`"}},
	{"feed", "An Atom feed has this root element.", rules.Hit{Type: atomType, Because: "the body's first element starts with `<feed`"}},
	{"rdf:RDF", "RSS 1.0 has this root element, but so has any other RDF document.",
		rules.Hit{Type: rssType, Because: "the body's first element is `rdf:RDF` with the namespaces of RSS 1.0"}},
}

func (f *Feed) matchRoot(window []byte, at int, rec *record.Recorder) rules.Hit {
	step := rec.Step(f.root)
	for _, root := range feedRoots {
		if !bytes.HasPrefix(window[at:], []byte(root.name)) {
			continue
		}
		holdsAt(window, at, root.name, step)
		step.Explain(root.explain)
		if root.name == "rdf:RDF" && !f.hasNamespaces(window, at+len(root.name), rec.Step(f.namespaces)) {
			return rules.Hit{}
		}
		return root.hit
	}
	step.Holds(false).Mark(at, min(at+1, len(window)), trace.Failed).
		Explain("The first element's name starts with none of `rss`, `feed` and `rdf:RDF`, in just that case, so this is not a feed.")
	return rules.Hit{}
}

func (f *Feed) hasNamespaces(window []byte, from int, step *record.Step) bool {
	if f.options.Adjacent {
		return f.startsWithNamespaces(window, from, step)
	}
	find, rule := bytes.Index, "Both may stand anywhere in the rest of the bytes read, in either order."
	if f.options.AttributesOnly {
		find, rule = indexOfNamespace, "Both must be quoted values of `xmlns` attributes, ahead of the next `>`."
		window = window[:ascii.UpTo(window, from, ">")]
	}
	step.Mark(from, len(window), trace.Read).Explain(rule)
	both := true
	for _, namespace := range namespaces {
		at := find(window[from:], namespace)
		if at >= 0 {
			step.Mark(from+at, from+at+len(namespace), trace.Matched)
		}
		if both = both && at >= 0; step != nil {
			step.Holds(both).Explain("`" + string(namespace) + pick.If(at >= 0, "` is there.", "` is not there."))
		}
	}
	return both
}

func (f *Feed) startsWithNamespaces(window []byte, at int, step *record.Step) bool {
	step.Explain("They must be its first two attributes, `xmlns` and `xmlns:rdf` in either order, in double quotes.")
	wanted := [2]string{`xmlns="` + rssNamespace + `"`, `xmlns:rdf="` + rdfNamespace + `"`}
	if at = f.options.Spaces.Skip(window, at); !ascii.Holds(window, at, wanted[0]) {
		wanted[0], wanted[1] = wanted[1], wanted[0]
	}
	for _, attribute := range wanted {
		if at = f.options.Spaces.Skip(window, at); !ascii.Holds(window, at, attribute) {
			step.Holds(false).Mark(at, min(at+1, len(window)), trace.Failed)
			return false
		}
		step.Holds(true).Mark(at, at+len(attribute), trace.Matched)
		at += len(attribute)
	}
	return true
}

var (
	namespaces = [][]byte{[]byte(rdfNamespace), []byte(rssNamespace)}
	// nameEnds and valueEnds end an attribute's name and a value without quotes.
	nameEnds, valueEnds = "\t\n\f\r =", "\t\n\f\r "
)

// indexOfNamespace returns the offset of the namespace among a tag's attributes, as the whole quoted value of one
// whose name starts with xmlns, or -1.
func indexOfNamespace(tag, namespace []byte) int {
	for at := Whitespace.Skip(tag, 0); at < len(tag); at = Whitespace.Skip(tag, at) {
		declares := bytes.HasPrefix(tag[at:], []byte("xmlns"))
		if at = Whitespace.Skip(tag, ascii.UpTo(tag, at, nameEnds)); at == len(tag) || tag[at] != '=' {
			continue
		}
		if at = Whitespace.Skip(tag, at+1); at == len(tag) || (tag[at] != '"' && tag[at] != '\'') {
			at = ascii.UpTo(tag, at, valueEnds)
			continue
		}
		value, _, closed := bytes.Cut(tag[at+1:], tag[at:at+1])
		if declares && closed && bytes.Equal(value, namespace) {
			return at + 1
		}
		at += len(value) + 2
	}
	return -1
}

// Samples implements rules.Probe.
func (f *Feed) Samples() []rules.Sample {
	return []rules.Sample{
		{Name: "an RSS feed", Type: rssType, Body: []byte(`<?xml version="1.0"?><rss version="2.0">` + Marker + `</rss>`)},
		{Name: "an Atom feed", Type: atomType, Body: []byte(`<!-- ` + Marker + ` --><!DOCTYPE feed><feed/>`)},
		{Name: "an RSS 1.0 feed", Type: rssType, Body: []byte(`<rdf:RDF xmlns:rdf="` + rdfNamespace + `" xmlns="` + rssNamespace + `">` + Marker + `</rdf:RDF>`)},
	}
}
