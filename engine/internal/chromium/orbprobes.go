package chromium

import (
	"bytes"

	"github.com/mimescope/mimescope/engine/internal/record"
	"github.com/mimescope/mimescope/engine/internal/rules"
	"github.com/mimescope/mimescope/engine/internal/signature"
	"github.com/mimescope/mimescope/engine/trace"
	"github.com/mimescope/mimescope/internal/ascii"
	"github.com/mimescope/mimescope/internal/lists"
)

var orbSnifferSource = source("services/network/orb/orb_sniffers.cc")

// orbQuestion is a probe that hits where find gives the range of what it looks for. On a miss, start is where it gave up.
func orbQuestion(id, text, explain string, find func(window []byte) (start, end int), samples ...rules.Sample) *rules.Question {
	return &rules.Question{
		Decl: &trace.Decl{ID: "orb." + id, Question: text, Section: orbSnifferSource},
		Hits: samples,
		Ask: func(window []byte, step *record.Step) rules.Hit {
			start, end := find(window)
			step.Explain(explain).Mark(0, start, trace.Skipped).Mark(start, end, trace.Matched)
			if start == end {
				step.Mark(start, min(start+1, len(window)), trace.Failed)
				return rules.Hit{}
			}
			return rules.Hit{Type: samples[0].Type}
		},
	}
}

var (
	htmlProbe = orbQuestion("html", "Does it start like HTML?",
		"That is one of a few common tags, after any whitespace and comments. The rest of a comment's last line is skipped too, as a script would.",
		findTag, sample("HTML", "text/html", "<html>"), sample("HTML after a comment", "text/html", "<!-- -->\n<p>"))
	xmlProbe = orbQuestion("xml", "Does it start like XML?", "That is `<?xml`, after any whitespace.",
		findDeclaration, sample("XML", "text/xml", `<?xml version="1.0"?><x/><!-- `))
	guardProbe = orbQuestion("guard", "Does it start with a guard for JSON?",
		"Some servers put `)]}'`, `{}&&` or an endless loop ahead of JSON, so that it is of no use as a script.",
		findGuard, sample("a guard for JSON", "application/json", ")]}'\n"))
	jsonProbe = orbQuestion("json", "Does it start like a JSON object?", "That is `{`, a name in double quotes, and `:`.",
		findObject, sample("a JSON object", "application/json", `{"name": `))
)

// pastMark gives the offset behind a UTF-8 byte order mark at offset at, if there is one.
func pastMark(window []byte, at int) int {
	if mark := signature.UTF8.Pattern.Bytes; ascii.Holds(window, at, mark) {
		return at + len(mark)
	}
	return at
}

func findTag(window []byte) (start, end int) {
	for at := pastMark(window, 0); ; {
		at = signature.Whitespace.Skip(window, at)
		for _, tag := range tags {
			if ascii.HoldsAnyCase(window, at, tag) {
				return at, at + len(tag)
			}
		}
		next := commentLineEnd(window, at)
		if next < 0 {
			return at, at
		}
		at = next
	}
}

// commentLineEnd gives the end of the line on which the comment that opens at offset at closes, or -1.
func commentLineEnd(window []byte, at int) int {
	const opening = "<!--"
	if !ascii.Holds(window, at, opening) {
		return -1
	}
	at += len(opening)
	length := bytes.Index(window[at:], []byte("-->"))
	if length < 0 {
		return -1
	}
	// JavaScript has two more line ends than HTML.
	distance := bytes.IndexAny(window[at+length:], "\n\r\u2028\u2029")
	if distance < 0 {
		return -1
	}
	return at + length + distance
}

func findDeclaration(window []byte) (start, end int) {
	return findWord(window, signature.Whitespace.Skip(window, pastMark(window, 0)), "<?xml")
}

func findGuard(window []byte) (start, end int) {
	return findWord(window, pastMark(window, 0), ")]}'", "{}&&", "{} &&", "for(;;);", "for (;;);", "while(1);", "while (1);")
}

// findWord gives the range of the word that stands at an offset, which is empty if none does.
func findWord(window []byte, at int, words ...string) (start, end int) {
	return at, at + len(lists.First(words, func(word string) bool { return ascii.Holds(window, at, word) }))
}

func findObject(window []byte) (start, end int) {
	// Chromium drops one mark for the guards, and then another here.
	start = signature.Whitespace.Skip(window, pastMark(window, pastMark(window, 0)))
	if !ascii.Holds(window, start, "{") {
		return start, start
	}
	at := signature.Whitespace.Skip(window, start+1)
	if !ascii.Holds(window, at, `"`) {
		return at, at
	}
	for at++; at < len(window) && window[at] != '"'; at++ {
		if window[at] == '\\' {
			at++
		}
	}
	if at = signature.Whitespace.Skip(window, min(at+1, len(window))); !ascii.Holds(window, at, ":") {
		return at, at
	}
	return start, at + 1
}
