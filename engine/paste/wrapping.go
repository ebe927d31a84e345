package paste

import (
	"slices"
	"strings"
)

const byteOrderMark = "\uFEFF"

// input is a paste with its wrapping found: code fences, prompt lines and blank lines.
type input struct {
	original string
	// data is what the wrapping holds, from the start of its first line to its last character that shows.
	data span
	// open is data with all that follows it up to a closing fence, for forms in which trailing lines may be data.
	open span
	// prompt and command are the two parts of the last prompt line above the data.
	prompt, command string
}

func unwrap(original string) input {
	text := strings.TrimPrefix(original, byteOrderMark)
	if !strings.Contains(text, "\n") {
		text = strings.ReplaceAll(text, "\r", "\n")
	}
	in := findWrapping(text)
	if plain := withoutColours(text); len(plain) < len(text) {
		open := in.open // a response's body keeps its bytes
		in = findWrapping(plain)
		in.open = open
	}
	in.original = original
	return in
}

// withoutColours drops the codes with which programs colour a terminal's text.
func withoutColours(text string) string {
	var plain strings.Builder
	for {
		before, after, found := strings.Cut(text, "\x1b[")
		if !found && plain.Len() == 0 {
			return text
		}
		if plain.WriteString(before); !found {
			return plain.String()
		}
		end := run(after, func(b byte) bool { return isDigit(b) || b == ';' })
		if text = after; strings.HasPrefix(after[end:], "m") {
			text = after[end+1:]
		} else {
			plain.WriteString("\x1b[")
		}
	}
}

func findWrapping(text string) input {
	var in input
	rest := spanOf(text)
	fence := ""
	for !rest.empty() {
		line, next := rest.cutLine()
		shown := line.trim().String()
		if len(in.prompt) > 3 && shown != in.prompt && strings.HasSuffix(shown, in.prompt) {
			break // output, with the next prompt on its line
		}
		if prompt, command, ok := cutPrompt(shown); ok {
			if command != "" {
				in.prompt, in.command = prompt, command
			}
			more := next
			for line.hasSuffix(" \\") && !next.empty() { // the command goes on
				line, next = next.cutLine()
			}
			in.command += more.to(next.start - more.start).String()
		} else if mark := fenceMark(shown); mark != "" {
			fence = mark
		} else if shown != "" {
			break
		}
		rest = next
	}
	if before, last := rest.trimRight().cutLastLine(); fence != "" && last.hasSuffix(fence) {
		rest = before
		rest.end += len(strings.TrimRight(last.String(), fence[:1]))
	}
	in.open, in.data = rest, trimTail(rest, in.prompt)
	if data := in.data.trimLeft(); data.len() > 2 && data.hasPrefix("`") && data.hasSuffix("`") {
		in.data = data.from(run(data.String(), func(b byte) bool { return b == '`' }))
		in.data = in.data.to(len(strings.TrimRight(in.data.String(), "`")))
	}
	return in
}

// trimTail drops the wrapping below the data.
func trimTail(data span, prompt string) span {
	for {
		data = data.trimRight()
		before, last := data.cutLastLine()
		// Output with no final newline leaves the next prompt on its last line.
		if len(prompt) > 3 && last.len() > len(prompt) && last.hasSuffix(prompt) {
			return data.to(data.len() - len(prompt)).trimRight()
		}
		shown := last.trim().String()
		if _, _, isPrompt := cutPrompt(shown); before.empty() || !isPrompt && fenceMark(shown) == "" {
			return data
		}
		data = before
	}
}

// fenceMark is the run of backticks or tildes of a line that opens or closes a code block, or "".
func fenceMark(line string) string {
	if !strings.HasPrefix(line, "```") && !strings.HasPrefix(line, "~~~") {
		return ""
	}
	language := strings.TrimLeft(line, line[:1])
	if strings.Contains(language, line[:1]) {
		return ""
	}
	return line[:len(line)-len(language)]
}

var barePrompts = []string{"$", "#", "%", ">>>", "❯", "➜", "λ", "└─$", "└─#", "PS>"}

// cutPrompt splits a line into a shell's or an interpreter's prompt and the command typed at it.
func cutPrompt(line string) (prompt, command string, ok bool) {
	word, rest := spanOf(line).cutWord()
	if word.hasPrefix("(") && word.hasSuffix(")") { // a Python environment
		word, rest = rest.cutWord()
	}
	first, end := word.String(), -1
	user := run(strings.TrimPrefix(first, "["), func(b byte) bool { return isNameByte(b) || b == '.' || b == '-' })
	switch {
	case first == "➜" && rest.hasPrefix("  "):
		end = ohMyZshEnd(rest)
	case slices.Contains(barePrompts, first), strings.HasPrefix(first, "┌──"):
		end = word.end
	case first == "In" && rest.hasPrefix(" ["):
		end = strings.Index(line, "]:") + 2
	case first == "PS", len(first) > 3 && isLetter(first[0]) && first[1:3] == `:\`:
		if end = strings.IndexByte(line, '>') + 1; end > 0 {
			word.end = end // cmd.exe puts no space before the command
		}
	case user > 0 && strings.HasPrefix(strings.TrimPrefix(first, "[")[user:], "@"),
		strings.HasPrefix(first, "bash-"), strings.HasPrefix(first, "sh-"),
		first == "~", first == "/", strings.HasPrefix(first, "~/"), first == "~$",
		user > 0 && (strings.HasPrefix(first[user:], ":~") || first[user:] == "$"):
		end = promptEnd(line)
	}
	if end < word.end {
		return "", "", false
	}
	return line[:end], strings.TrimSpace(line[end:]), true
}

// ohMyZshEnd is the place after the folder and the state of git, which follow that prompt's arrow.
func ohMyZshEnd(afterArrow span) int {
	last, rest := afterArrow.cutWord()
	for word, after := rest.cutWord(); word.hasPrefix("git:(") || word.String() == "✗"; word, after = after.cutWord() {
		last = word
	}
	return last.end
}

// promptEnd is the place after the first sign that ends a prompt, or -1.
func promptEnd(line string) int {
	for i := range len(line) {
		if among(line[i], "$#%>") && (i+1 == len(line) || line[i+1] == ' ' || line[i+1] == 0xC2) {
			return i + 1
		}
	}
	return -1
}

// ran reports whether one of the programs printed the data: the last one in the command above it.
func (in input) ran(programs ...string) bool {
	words := in.lastCommand()
	return len(words) > 0 && slices.Contains(programs, words[0])
}

func (in input) lastCommand() []string {
	return strings.Fields(in.command[strings.LastIndexByte(in.command, '|')+1:])
}
