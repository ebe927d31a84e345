package response

import (
	"slices"
	"strings"

	"github.com/mimescope/mimescope/engine/model"
	"github.com/mimescope/mimescope/internal/ascii"
	"github.com/mimescope/mimescope/internal/lists"
	"github.com/mimescope/mimescope/internal/paste/scan"
)

// Command is what a command line tells of the responses that it printed.
type Command struct {
	Addresses []string
	// Headers are those of the request.
	Headers model.Headers
	// headersOnly says that no body is printed, and filtered that lines of the output were dropped.
	headersOnly, filtered bool
}

// fetcher describes the options of a program that prints responses. Each list has spaces between its options.
type fetcher struct {
	names []string
	// takesValue are followed by a value, which is no address to fetch.
	takesValue string
	// header gives a request header, and headersOnly keeps the body from being printed.
	header, headersOnly string
}

var fetchers = []fetcher{
	{
		names: []string{"curl"},
		takesValue: "-A -b -c -C -d -D -e -E -F -H -K -m -o -r -T -u -U -w -x -X --cacert --cert --connect-timeout --connect-to" +
			" --cookie --cookie-jar --data --data-binary --data-raw --data-urlencode --dump-header --form --header --json --key" +
			" --max-time --noproxy --oauth2-bearer --output --proxy --range --referer --request --resolve --unix-socket" +
			" --upload-file --user --user-agent --write-out",
		header: "-H --header", headersOnly: "-I --head -o --output -O",
	},
	{
		names:      []string{"wget"},
		takesValue: "-a -e -o -O -P -t -T -U --header --password --referer --user --user-agent",
		header:     "--header", headersOnly: "--spider",
	},
	{
		names:       []string{"http", "https", "xh", "xhs"},
		takesValue:  "-a -A -o -p -s --auth --cert --output --pretty --print --proxy --session --style --verify",
		headersOnly: "-h --headers HEAD",
	},
}

// filters drop lines of what is piped into them.
var filters = []string{"grep", "egrep", "rg", "head", "tail", "sed", "awk", "findstr", "select-string"}

func fetcherNamed(word string) (fetcher, bool) {
	name := strings.TrimSuffix(word[strings.LastIndexAny(word, `/\`)+1:], ".exe")
	return lists.Find(fetchers, func(f fetcher) bool { return slices.Contains(f.names, name) && !strings.Contains(word, "://") })
}

// ParseCommand reads a command line that runs one of the fetchers. Any other tells nothing.
func ParseCommand(line string) Command {
	words := shellWords(line)
	for at, word := range words {
		if f, found := fetcherNamed(word); found {
			return f.parse(words[at+1:])
		}
	}
	return Command{}
}

func (f fetcher) parse(words []string) Command {
	var c Command
	for at := 0; at < len(words); at++ {
		word := words[at]
		if slices.Contains([]string{"|", ";", "&&", ">"}, word) {
			c.filtered = word == "|" && at+1 < len(words) && slices.Contains(filters, ascii.Lower(words[at+1]))
			break
		}
		options, value := f.optionsIn(word)
		for _, option := range options {
			if ascii.HasWord(f.takesValue, option) && value == "" && option == options[len(options)-1] && at+1 < len(words) {
				at++
				value = words[at]
			}
			c.headersOnly = c.headersOnly || ascii.HasWord(f.headersOnly, option) && value != "-"
			if option == "-r" || option == "--range" {
				c.Headers = c.Headers.With("Range", "bytes="+value)
			}
			if header, err := model.ParseHeader(value); err == nil && ascii.HasWord(f.header, option) {
				c.Headers = append(c.Headers, header)
			}
		}
		if address, ok := addressIn(word); ok && len(options) == 0 && (f.header != "" || len(c.Addresses) == 0) {
			c.Addresses = append(c.Addresses, address)
		}
	}
	return c
}

// optionsIn splits a word such as -sIo or --header=a into its options, and the value that is joined to the last.
func (f fetcher) optionsIn(word string) (options []string, value string) {
	if strings.HasPrefix(word, "--") || ascii.HasWord(f.headersOnly, word) {
		option, value, _ := strings.Cut(word, "=")
		return []string{option}, value
	}
	for at := 1; at < len(word) && word[0] == '-'; at++ {
		if options = append(options, "-"+word[at:at+1]); ascii.HasWord(f.takesValue, options[at-1]) {
			return options, word[at+1:]
		}
	}
	return options, ""
}

// addressIn makes a URL of an argument, whose scheme these programs let one leave out. HTTPie takes ":80/a" too.
func addressIn(word string) (string, bool) {
	word = strings.Trim(word, "<>")
	if scan.Of(ascii.Lower(word)).HasAnyPrefix("http://", "https://") {
		return word, true
	}
	if strings.HasPrefix(word, ":") {
		word = "localhost" + word
	}
	host, _, hasPath := strings.Cut(word, "/")
	isHost := scan.All(host, func(b byte) bool { return scan.IsNameByte(b) || scan.Among(b, ".-:$") })
	return "//" + word, isHost && (hasPath || strings.Contains(host, ".") || strings.HasPrefix(host, "localhost"))
}

// shellWords splits a command line as a shell does, as far as quotes, continued lines and pipes go.
func shellWords(line string) []string {
	const longest = 16 << 10
	line = strings.NewReplacer("\\\r\n", " ", "\\\n", " ", "^\r\n", " ", "^\n", " ", "`\r\n", " ", "`\n", " ",
		"\\\n> ", " ", `^"`, `"`, "“", `"`, "”", `"`, "\u00a0", " ").Replace(line[:min(len(line), longest)])
	var words []string
	var word []byte
	var quote byte
	end := func() {
		if len(word) > 0 {
			words, word = append(words, string(word)), word[:0]
		}
	}
	for i := 0; i < len(line); i++ {
		switch b := line[i]; {
		case quote != 0 && b == quote:
			quote = 0
		case quote != 0:
			word = append(word, b)
		case b == '"', b == '\'':
			quote = b
		case b == '\\' && i+1 < len(line) && scan.Among(line[i+1], `?&=#;"' `):
			i++
			word = append(word, line[i])
		case b == '|':
			end()
			words = append(words, "|")
		case scan.Among(b, " \t\r\n"):
			end()
		default:
			word = append(word, b)
		}
	}
	end()
	return words
}

// CutFetch finds a command that runs a fetcher, at the start of a line or after a prompt of any kind.
func CutFetch(line scan.Span) (before, command scan.Span, found bool) {
	const longestPrompt = 200
	if !scan.Mentions(line.String(), "curl", "wget", "http", "xh") {
		return line, line, false
	}
	last := line.To(0)
	for word, rest := line.CutWord(); !word.Empty(); word, rest = rest.CutWord() {
		name := word.From(strings.LastIndexByte(word.String(), '>') + 1) // cmd.exe puts no space after its prompt
		afterPrompt := last.Empty() || name.Start > word.Start || last.String() == "sudo" ||
			scan.Among(last.String()[last.Len()-1], "$%>#") || last.String()[last.Len()-1] > '~'
		if _, isFetcher := fetcherNamed(name.Head(longestPrompt).String()); isFetcher && afterPrompt && !rest.Trim().Empty() {
			return line.Before(name), line.Since(name), true
		}
		last = word
	}
	return line, line, false
}

// commandAmong is the last command in some lines that runs a fetcher, or "".
func commandAmong(lines scan.Span) (command string) {
	for rest := lines; !rest.Empty(); {
		var line scan.Span
		line, rest = rest.CutLine()
		if unmarked, ok := scan.UnmarkLine(line); ok {
			line = unmarked
		}
		if _, typed, found := CutFetch(line); found {
			var more string
			more, rest = scan.CutContinuation(line, rest)
			command = typed.String() + more
		}
	}
	return command
}
