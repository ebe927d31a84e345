package doubt

import (
	"slices"
	"strings"

	"github.com/mimescope/mimescope/internal/ascii"
	"github.com/mimescope/mimescope/internal/mediatype"
	"github.com/mimescope/mimescope/internal/paste/response"
	"github.com/mimescope/mimescope/internal/paste/scan"
)

func opensWith(starts ...string) func(suspect) bool {
	return func(s suspect) bool { return scan.Of(s.head).HasAnyPrefix(starts...) }
}

// isURL reports whether all of the text is an http or https URL that a terminal can show.
func isURL(text string) bool {
	scheme, rest, _ := strings.Cut(ascii.Lower(text), "://")
	return (scheme == "http" || scheme == "https") && scan.All(rest, func(b byte) bool { return b > ' ' && b != 0x7F })
}

// address is the URL that is the whole input, or that a command with no output names.
func (s suspect) address() string {
	if url := strings.Trim(s.head, `<>"'`); isURL(url) {
		return url
	}
	typed := s.Command
	line, below := scan.Of(s.head).CutLine()
	if before, command, found := response.CutFetch(line); found && before.Empty() && s.Command == "" {
		if more, rest := scan.CutContinuation(line, below); rest.Empty() {
			typed = command.String() + more
		}
	} else if s.head != "" {
		return ""
	}
	for _, address := range response.ParseCommand(typed).Addresses {
		if strings.HasPrefix(address, "//") {
			address = "http:" + address
		}
		if isURL(address) {
			return address
		}
	}
	return ""
}

var topLevelTypes = []string{"application", "audio", "font", "image", "multipart", "text", "video"}

func isBareType(s suspect) bool {
	kind, _, _ := strings.Cut(s.lower, "/")
	essence, _, _ := strings.Cut(s.lower, ";")
	_, err := mediatype.Parse(essence)
	return slices.Contains(topLevelTypes, kind) && !strings.Contains(s.head, "\n") && err == nil
}

func isBareValue(starts ...string) func(suspect) bool {
	return func(s suspect) bool { return opensWith(starts...)(s) && !strings.Contains(s.head, "\n") }
}

func isRequest(s suspect) bool {
	line, _ := scan.Of(s.head).CutLine()
	_, is := response.TargetOf(line)
	return is || s.hasFewLines() && strings.Contains(s.lower, "\n> get /")
}

// hasFewLines keeps a sign from firing on a long document that only mentions something.
func (s suspect) hasFewLines() bool { return strings.Count(s.head, "\n") < 80 && len(s.head) < 8<<10 }

// isFlowFile knows the netstring of a dictionary whose first key is a netstring too.
func isFlowFile(s suspect) bool {
	rest := s.head
	for range 2 {
		digits := scan.Run(rest, ascii.IsDigit)
		if digits == 0 || !strings.HasPrefix(rest[digits:], ":") {
			return false
		}
		rest = rest[digits+1:]
	}
	key := scan.Run(rest, func(b byte) bool { return ascii.IsLetter(b) || b == '_' })
	return key > 1 && key+1 < len(rest) && scan.Among(rest[key], ",;") && ascii.IsDigit(rest[key+1])
}

func isPcapNG(s suspect) bool {
	return len(s.Original) > 12 && s.Original[:4] == "\n\r\r\n" && s.Original[8:12] == "\x4d\x3c\x2b\x1a"
}

func isWrappedHAR(s suspect) bool {
	hasKeys := func(keys ...string) bool {
		return !slices.ContainsFunc(keys, func(key string) bool { return !scan.HasKey(s.head, key) })
	}
	return !scan.IsMarkup(s.Data) && (hasKeys("startedDateTime", "request", "response") || hasKeys("log", "version", "creator") ||
		scan.JSONHead(s.Data) == "" && hasKeys("log", "entries"))
}

// isTyped reports whether the line above the data is a prompt, and cannot be a heading or a comment.
func (s suspect) isTyped() bool { return s.Prompt != "" && s.Prompt != "#" && s.Prompt != "%" }

var printers = []string{"cat", "head", "tail", "type", "ls", "nc", "openssl", "aws", "gsutil", "echo", "printf"}

func isTerminalOutput(s suspect) bool {
	return strings.HasPrefix(s.head, "curl: (") || s.isTyped() && (len(s.Prompt) > 3 && s.Prompt != ">>>" || s.Ran(printers...) ||
		strings.Contains(s.Command, "://") || len(response.ParseCommand(s.Command).Addresses) > 0)
}

var directives = []string{"add_header ", "default_type ", "include mime.types", "include /etc/nginx/", "addtype ", "forcetype ", "header set ", "header always set "}

func isServerSettings(s suspect) bool {
	for line := range scan.Of(s.lower).Lines() {
		if line.TrimLeft().HasAnyPrefix(directives...) {
			return s.hasFewLines()
		}
	}
	return false
}
