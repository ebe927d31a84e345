package scan

import (
	"cmp"
	"slices"
	"strings"

	"github.com/mimescope/mimescope/internal/ascii"
)

// HeadSize is how much of a text's start is looked at to tell its form.
const HeadSize = 64 << 10

// ByteOrderMark is U+FEFF in UTF-8.
const ByteOrderMark = "\uFEFF"

// Input is a paste with its wrapping found: code fences, prompt lines and blank lines.
type Input struct {
	// Original is the bytes as they came, and Text the same as UTF-8.
	Original, Text string
	// Data is what the wrapping holds, from the start of its first line to its last character that shows.
	Data Span
	// Open is Data with all that follows it up to a closing fence, for forms in which trailing lines may be data.
	Open Span
	// Prompt and Command are the two parts of the last prompt line above the data.
	Prompt, Command string
	// Fence is the mark of the code block that the data starts in, or "".
	Fence string
}

// Unwrap finds the wrapping of a paste.
func Unwrap(original string) Input {
	text := strings.TrimPrefix(original, ByteOrderMark)
	if !strings.Contains(text, "\n") {
		text = strings.ReplaceAll(text, "\r", "\n")
	}
	in := findWrapping(Of(text))
	if inner, isMarked := withoutMarks(in.Open); isMarked {
		outer := in
		in = findWrapping(inner)
		in.Prompt, in.Command = cmp.Or(in.Prompt, outer.Prompt), cmp.Or(in.Command, outer.Command)
	} else if plain := WithoutColours(text); len(plain) < len(text) {
		open := in.Open // a response's body keeps its bytes
		in = findWrapping(Of(plain))
		in.Open = open
	}
	in.Original, in.Text = original, text
	return in
}

// WithoutColours drops the codes with which programs colour a terminal's text.
func WithoutColours(text string) string {
	const opening = "\x1b["
	before, rest, found := strings.Cut(text, opening)
	if !found {
		return text
	}
	var plain strings.Builder
	plain.WriteString(before)
	for part := range strings.SplitSeq(rest, opening) {
		if after, isColour := strings.CutPrefix(part[ascii.Skip(part, 0, "0123456789;"):], "m"); isColour {
			plain.WriteString(after)
		} else {
			plain.WriteString(opening + part)
		}
	}
	return plain.String()
}

func findWrapping(rest Span) Input {
	var in Input
	fence := ""
	for !rest.Empty() {
		line, next := rest.CutLine()
		shown := line.Trim().String()
		if len(in.Prompt) > 3 && shown != in.Prompt && strings.HasSuffix(shown, in.Prompt) {
			break // output, with the next prompt on its line
		}
		if prompt, command, ok := CutPrompt(shown); ok {
			if command != "" {
				in.Prompt, in.Command = prompt, command
			}
			var more string
			if more, next = CutContinuation(line, next); command != "" {
				in.Command += more
			}
		} else if mark := FenceMark(shown); mark != "" {
			fence = mark
		} else if shown != "" {
			break
		}
		rest = next
	}
	if before, last := rest.TrimRight().CutLastLine(); fence != "" && last.HasSuffix(fence) {
		rest = before
		rest.End += len(strings.TrimRight(last.String(), fence[:1]))
	}
	in.Open, in.Data, in.Fence = rest, trimTail(rest, in.Prompt), fence
	if data := in.Data.TrimLeft(); data.Len() > 2 && data.HasPrefix("`") && data.HasSuffix("`") {
		in.Data = data.withoutBackticks()
	}
	return in
}

// CutContinuation splits off the lines on which a command goes on, in a shell, cmd.exe or PowerShell.
func CutContinuation(line, below Span) (more string, rest Span) {
	for rest = below; !rest.Empty() && slices.ContainsFunc([]string{" \\", " ^", " `"}, line.HasSuffix); {
		line, rest = rest.CutLine()
	}
	if rest.Start == below.Start {
		return "", rest
	}
	return "\n" + below.Before(rest).String(), rest
}

// trimTail drops the wrapping below the data.
func trimTail(data Span, prompt string) Span {
	for {
		data = data.TrimRight()
		before, last := data.CutLastLine()
		// Output with no final newline leaves the next prompt on its last line.
		if len(prompt) > 3 && last.Len() > len(prompt) && last.HasSuffix(prompt) {
			return data.To(data.Len() - len(prompt)).TrimRight()
		}
		shown := last.Trim().String()
		if _, _, isPrompt := CutPrompt(shown); before.Empty() || !isPrompt && FenceMark(shown) == "" {
			return data
		}
		data = before
	}
}

// FenceMark is the run of backticks or tildes of a line that opens or closes a code block, or "".
func FenceMark(line string) string {
	if !strings.HasPrefix(line, "```") && !strings.HasPrefix(line, "~~~") {
		return ""
	}
	language := strings.TrimLeft(line, line[:1])
	if strings.Contains(language, line[:1]) {
		return ""
	}
	return line[:len(line)-len(language)]
}
