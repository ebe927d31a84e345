package facts

import (
	"slices"
	"strings"

	"github.com/mimescope/mimescope/internal/ascii"
	"github.com/mimescope/mimescope/internal/paste/response"
	"github.com/mimescope/mimescope/internal/paste/scan"
)

// role is what a line speaks of.
type role int

const (
	roleObserved role = iota // what happened, and so the response
	roleCommand              // a command that fetches something
	roleRequest
	roleWish // what is expected, or proposed
	roleCode // what a program or a configuration is meant to do
)

// line is one line of a text. lower has the same offsets as text.
type line struct {
	text, lower string
	role        role
	fenced      bool
	headers     []header
	// opensBlock says that a blank line, a fence, a label or a status line stands between it and the line above.
	opensBlock bool
}

// tidy evens out the quotes, escapes and marks that copying and printing add.
var tidy = strings.NewReplacer(`\r\n`, "\n", "\r\n", "\n", "\r", "\n", `\"`, `"`, `\'`, "'", `\/`, "/", "**", "", "&quot;", `"`, "&#39;", "'", "&lt;", "<", "&gt;", ">",
	"“", `"`, "”", `"`, "„", `"`, "«", `"`, "»", `"`, "「", `"`, "」", `"`, "‘", "'", "’", "'", "‚", "'", "（", " (", "）", ") ", "：", ": ", "，", ", ", "。", ". ",
	"\u00a0", " ", "\u202f", " ", "\u200b", "", scan.ByteOrderMark, "")

// cleaned is the text tidied, with each status line at the start of a line.
func cleaned(text string) string {
	var out strings.Builder
	for line := range strings.Lines(scan.WithoutColours(text)) {
		if shown := strings.TrimSpace(line); strings.HasPrefix(shown, "**") && strings.HasSuffix(shown, "**") && !strings.Contains(shown, "/") {
			out.WriteString("## ") // a line in bold is a heading
		}
		out.WriteString(line)
	}
	text = withoutValueKeys(tidy.Replace(out.String()))
	out.Reset()
	for {
		at := strings.Index(text, " HTTP/")
		if at < 0 {
			return out.String() + text
		}
		out.WriteString(text[:at])
		if text = text[at+1:]; scan.StartsResponse(scan.Of(text[:min(len(text), 16)])) {
			out.WriteByte('\n')
		} else {
			out.WriteByte(' ')
		}
	}
}

// withoutValueKeys turns {"name": "a", "value": "b"} into a pair like any other.
func withoutValueKeys(text string) string {
	parts := strings.Split(text, `"value"`)
	for i, part := range parts[:len(parts)-1] {
		if name, isPair := strings.CutSuffix(strings.TrimSpace(part), `",`); isPair {
			parts[i] = name + `"`
		} else {
			parts[i] += `"value"`
		}
	}
	return strings.Join(parts, "")
}

// linesOf splits a cleaned text, and gives each line its role.
func linesOf(text string) (lines []line) {
	var section, block role
	fenced, opens, continued := false, true, false
	for raw := range strings.Lines(text) {
		shown := strings.TrimSpace(raw)
		l := line{text: strings.TrimLeft(shown, ">| \t"), fenced: fenced}
		l.lower = ascii.Lower(l.text)
		isFence := scan.FenceMark(l.text) != ""
		labelled, isLabel := roleOfLabel(l.lower)
		switch {
		case isFence, l.text == "":
			fenced = fenced != isFence
			l.text, l.lower = "", ""
			if block = roleObserved; section == roleRequest && !opens {
				section = roleObserved
			}
		case continued, isCommand(l.text):
			l.role, opens = roleCommand, true
			continued = strings.HasSuffix(shown, `\`) || strings.HasSuffix(shown, " ^") || strings.HasSuffix(shown, " `")
		case startsResponse(l.text):
			if block, opens = roleObserved, true; section == roleRequest {
				section = roleObserved
			}
		case isRequestLine(l.text):
			block, opens = roleRequest, true
		case isLabel:
			section, block, opens = labelled, roleObserved, true
		case isCode(l.lower):
			l.role = roleCode
		}
		if l.role == roleObserved {
			l.role = max(section, block)
		}
		l.opensBlock, opens = opens, l.text == "" || isLabel || l.role == roleCommand
		l.headers = headersIn(l.text)
		lines = append(lines, l)
	}
	for i := 1; i < len(lines); i++ {
		if lines[i-1].role == roleCode && isAnswer(lines[i].lower) {
			lines[i-1].role = roleCommand // it was typed into an interpreter
		}
	}
	markRequests(lines)
	return lines
}

// isAnswer reports whether a line is one type in quotes, as an interpreter prints it.
func isAnswer(lower string) bool {
	value := strings.TrimLeft(lower, "=<> ")
	kind, _, _ := strings.Cut(value, "/")
	return len(kind) > 1 && ascii.HasWord(topLevelTypes, kind[1:]) && scan.Among(kind[0], `'"`) && strings.HasSuffix(value, kind[:1])
}

// isSentence reports whether a line has more bare words than a tool prints among names and values.
func isSentence(l line) bool {
	words := 0
	for word := range strings.FieldsSeq(l.text) {
		if word = strings.TrimRight(word, ",.?"); scan.All(word, func(b byte) bool { return b >= 'a' && b <= 'z' || b >= 0x80 }) {
			words += 1 + len(word)/16 // some languages put no spaces between words
		}
	}
	return words >= 3+3*len(l.headers)
}

func startsResponse(text string) bool {
	return scan.StartsResponse(scan.Of(strings.TrimLeft(text, "<`'\" ")))
}

func isRequestLine(text string) bool {
	_, is := response.TargetOf(scan.Of(text))
	return is
}

// isCommand reports whether a line runs a program that makes a request.
func isCommand(text string) bool {
	_, command, found := response.CutFetch(scan.Of(strings.Trim(text, "`")))
	return found && len(response.ParseCommand(command.String()).Addresses) > 0
}

var labels = []struct {
	role  role
	words string
}{
	{roleObserved, "actual current currently observed instead response result results output got returned received before"},
	{roleWish, "expected expectation desired solution fix workaround remediation recommendation recommended mitigation suggested proposed"},
	{roleRequest, "request requestheaders req"},
}

// roleOfLabel reads a heading, or a few words that announce what follows.
func roleOfLabel(lower string) (_ role, isLabel bool) {
	const longest, mostWords = 60, 5
	isWish := func(word string) bool { return ascii.HasWord("expected expect should", word) }
	if strings.HasSuffix(lower, ":") && slices.ContainsFunc(clauseBefore(lower), isWish) {
		return roleWish, true
	}
	if len(lower) > longest || strings.Contains(lower, "/") {
		return roleObserved, false
	}
	words := wordsOf(lower)
	isHeading := strings.HasPrefix(lower, "##")
	if _, value, _ := strings.Cut(lower, ":"); !isHeading && (len(words) > mostWords || len(wordsOf(value)) > 0) {
		return roleObserved, false
	}
	if slices.ContainsFunc(words, isWish) || scan.Mentions(lower, "to be:", "instead of") {
		return roleWish, true
	}
	for _, label := range labels {
		if slices.ContainsFunc(words, func(word string) bool { return ascii.HasWord(label.words, word) }) && !scan.Mentions(lower, "request-", "request url", "request method") {
			return label.role, true
		}
	}
	return roleObserved, isHeading
}

// markRequests finds the blocks that have a request's own headers, and none of a response.
func markRequests(lines []line) {
	for start := 0; start < len(lines); {
		end := start + 1
		for end < len(lines) && !lines[end].opensBlock {
			end++
		}
		var sides [3]int
		for _, l := range lines[start:end] {
			for _, h := range l.headers {
				sides[h.side]++
			}
		}
		if sides[ofRequest] > 0 && sides[ofResponse] == 0 && !startsResponse(lines[start].text) {
			for i := start; i < end; i++ {
				if lines[i].role == roleObserved && len(lines[i].headers) > 0 && !isSentence(lines[i]) {
					lines[i].role = roleRequest
				}
			}
		}
		start = end
	}
}

const keywords = "import package def func fn const let var class public private static return if for while #include #define #!/bin/sh #!/bin/bash " +
	"#!/usr/bin/env use using require export function async await // /* */ add_header addtype forcetype default_type types location"

var setters = []string{
	"setheader(", "header().set(", "headers.set(", "headers.add(", "writehead(", "send_header(", "add_type(", "addextensiontype(", "res.set(", "res.type(",
	"setcontenttype(", "header(\"content-type:", "header('content-type:", "<script ", "<link ", "<source ", "<meta ", "<mimemap ", "header set ", "header always ",
}

// isCode reports whether a line looks like one of a program, of markup or of a server's configuration.
func isCode(lower string) bool {
	first, rest, _ := strings.Cut(lower, " ")
	hasSyntax := strings.ContainsAny(rest, "=(){};\"'/") || !strings.Contains(rest, " ")
	return ascii.HasWord(keywords, first) && (hasSyntax && !strings.HasSuffix(lower, ".") && len(strings.Fields(rest)) < 12 || first[0] == '/') ||
		strings.HasSuffix(lower, ");") || strings.HasSuffix(lower, ") {") || strings.HasSuffix(lower, "};") ||
		strings.HasSuffix(lower, ";") && strings.Contains(lower, " = ") || scan.Mentions(lower, setters...)
}

// wordsOf splits at all but letters and digits.
func wordsOf(text string) []string {
	return strings.FieldsFunc(text, func(r rune) bool { return r < 0x80 && !ascii.IsAlphanumeric(byte(r)) })
}

// clauseBefore is the words of the clause that leads up to the end of a text.
func clauseBefore(lower string) []string {
	const reach = 100
	lower = lower[max(len(lower)-reach, 0):]
	for _, stop := range []string{". ", "; ", "! ", "? "} {
		if at := strings.LastIndex(lower, stop); at >= 0 {
			lower = lower[at:]
		}
	}
	words := wordsOf(strings.ReplaceAll(lower, "n't", " not"))
	for i, word := range slices.Backward(words) {
		if ascii.HasWord("but however got actual actually currently because yet while although whereas found received so which", word) {
			return words[i+1:]
		}
	}
	return words
}

// isWished reports whether the text leads up to a value that is wanted or denied, rather than seen.
func isWished(lower string) bool {
	words := clauseBefore(lower)
	for i, word := range words {
		switch {
		case ascii.HasWord("expected expect expects expecting should must need needs needed require requires required want wanted correct proper ensure "+
			"rather add adding try fix supposed allowed acceptable better ideally hope prefer", word),
			word == "change" && (i == 0 || words[i-1] != "been"),
			word == "instead" && i+1 < len(words) && words[i+1] == "of",
			word == "to" && i > 0 && ascii.HasWord("has have ought changing switching", words[i-1]),
			word == "to" && i > 1 && words[i-2] == "set" && words[i-1] == "it",
			ascii.HasWord("not no without missing lacks nicht pas", word) && len(words)-i <= 3:
			return true
		}
	}
	return false
}
