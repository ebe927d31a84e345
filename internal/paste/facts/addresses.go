package facts

import (
	"path"
	"slices"
	"strings"

	"github.com/mimescope/mimescope/internal/ascii"
	"github.com/mimescope/mimescope/internal/filetype"
	"github.com/mimescope/mimescope/internal/lists"
	"github.com/mimescope/mimescope/internal/paste/response"
	"github.com/mimescope/mimescope/internal/paste/scan"
)

// place is a URL, a path or a file's name in a text.
type place struct {
	text string
	line int
	// isFetched says that a command, a request or a label gives it as the address.
	isFetched bool
	// position is the line and column that follow it in a trace, such as ":1:1", or "".
	position string
}

func (p place) isURL() bool { return strings.Contains(p.text, "//") }

func (p place) extension() string {
	name := ascii.Before(p.text, "?#")
	if _, rest, found := strings.Cut(name, "//"); found {
		_, name, _ = strings.Cut(rest, "/")
	}
	return filetype.ExtensionOf(name)
}

// address is the place as an entry takes it.
func (p place) address() string {
	if p.isURL() || strings.HasPrefix(p.text, "/") {
		return p.text
	}
	return "/" + path.Base(strings.ReplaceAll(p.text, `\`, "/")) // a folder on a disk is no part of the address
}

var (
	// references are hosts that a report links to for reading.
	references = []string{
		"//github.com/", "user-images.github", "chromestatus.com", "mozilla.org", "stackoverflow.com", "w3.org", "whatwg.org", "owasp.org", "mitre.org",
		"//docs.", "imgur.com", "gyazo.com", "wikipedia.org", "ietf.org", "rfc-editor.org", "iana.org", "microsoft.com", "chromium.org", "webkit.org", "portswigger.net", "zaproxy.org",
	}
	// notServed are the extensions of a program's own files, and those that more often end a host name or a property.
	notServed = ".py .go .rb .java .rs .c .h .cc .cpp .cs .conf .config .toml .yml .yaml .lock .ini .sh .exe .dll .jar .class .log .md " +
		".com .org .in .ai .es .pl .so .me .app .run .text .data .name .list .map .key .def .spec .test .types .fs .link .info .x .s .f .m .t .p .n3 .one .pub .stream .raw"
	products = "node next nuxt vue react express three video hls pdf chart angular ember nest d3 p5 dash sql alpine package tsconfig vercel firebase angular " +
		"composer vite.config webpack.config next.config nuxt.config res response r"
	sourceExtensions = ".tsx .vue .svelte"
)

// placesIn finds the places in the nth line.
func placesIn(l line, n int) (found []place) {
	if l.role == roleCommand {
		for _, address := range response.ParseCommand(strings.Trim(l.text, "`")).Addresses {
			found = append(found, place{text: address, line: n, isFetched: true})
		}
		if len(found) > 0 {
			return found
		}
	}
	if strings.HasPrefix(l.lower, "![") || strings.HasPrefix(l.lower, "<img ") {
		return nil // a screenshot
	}
	last := ""
	for word := range strings.FieldsFuncSeq(l.text, func(r rune) bool { return r <= ' ' || r > '~' || strings.ContainsRune("\"'`<>[](),{}|", r) }) {
		if at := strings.Index(word, "http"); at > 0 && strings.Contains(word[at:], "://") && !strings.Contains(word[:at], "/") {
			last, word = word[:at], word[at:]
		}
		label := strings.Trim(ascii.Lower(last), "-:=")
		p := placeOf(word, ascii.HasWord("get head url uri key requesturi responseurl", label) || l.role == roleCommand && strings.Contains(word, "://"))
		if p.line, last = n, word; p.text != "" && (!p.isURL() || !ascii.HasWord("see per ref", label)) {
			found = append(found, p)
		}
	}
	return found
}

// formatIn gives the one kind of file that a text names, as in "SVGs" or "wasm files", as a place that stands for any.
func formatIn(lines []line) (found place) {
	for _, l := range lines {
		if l.role == roleCode {
			continue
		}
		words := strings.Fields(l.text)
		for i, word := range words {
			word = strings.Trim(word, "`'\"(),.:?")
			isNamed := i+1 < len(words) && scan.Mentions(words[i+1], "file", "image", "font", "module", "style", "asset")
			extension := ascii.Lower(word)
			if !ascii.HasWord(formats, extension) {
				word, extension = strings.TrimSuffix(word, "s"), strings.TrimSuffix(extension, "s")
			}
			if extension == "stylesheet" {
				extension = "css"
			} else if !ascii.HasWord(formats, extension) || ascii.HasWord("js json xml css", extension) && word != strings.ToUpper(word) && !isNamed {
				continue
			}
			if found.text != "" && found.text != "*."+extension {
				return place{}
			}
			found.text = "*." + extension
		}
	}
	return found
}

// formats are the extensions by which people call a kind of file.
const formats = "svg png jpg jpeg gif webp avif heic pdf apk docx xlsx pptx epub wasm js mjs json xml css woff woff2 mp3 wav ogg mp4 webm mkv m3u8 csv vtt"

// placeOf takes a word for a place if it looks like one of a site's files or addresses.
func placeOf(word string, isLabelled bool) place {
	p := place{text: strings.TrimRight(word, ".:;!?*")}
	for range 2 {
		if at := strings.LastIndexByte(p.text, ':'); at > 0 && scan.All(p.text[at+1:], ascii.IsDigit) && (place{text: p.text[:at]}).extension() != "" {
			p.text, p.position = p.text[:at], p.text[at:]+p.position
		}
	}
	lower, extension := ascii.Lower(p.text), p.extension()
	isFile := (filetype.ByExtension(extension) != "" || ascii.HasWord(sourceExtensions, extension)) && !ascii.HasWord(notServed, extension)
	stem := strings.TrimSuffix(lower, extension)
	switch {
	case strings.HasPrefix(lower, "http://"), strings.HasPrefix(lower, "https://"):
		if p.isFetched = isLabelled; isLabelled || !scan.Mentions(lower, references...) {
			return p
		}
	case strings.HasPrefix(lower, "s3://"), strings.HasPrefix(lower, "gs://"):
		return placeOf(path.Base(p.text), true)
	case strings.HasPrefix(lower, "/") && isLabelled:
		p.isFetched = true
		return p
	case !isFile, ascii.HasWord(products, stem), strings.ContainsAny(lower, "=@") && !strings.Contains(lower, "/"), strings.Contains(lower, "://"):
	case stem == "" && ascii.HasWord(".gz .zip", extension): // the name that a download got
	case stem == "" || stem == "*":
		return place{text: "*" + extension} // it stands for any such file
	default:
		p.isFetched = isLabelled
		return p
	}
	return place{}
}

// choosePlace picks the address of the response. Where the text leaves a choice among kinds of file, it picks none.
// told has the lines that tell of the fault, and suits says whether a place is of the kind of file that the text speaks of.
func choosePlace(places []place, told map[int]bool, suits func(place) bool) place {
	for _, isGood := range []func(place) bool{
		func(p place) bool { return p.isFetched && suits(p) },
		func(p place) bool { return told[p.line] && suits(p) },
		func(p place) bool { return p.isFetched },
		func(p place) bool { return told[p.line] && p.isURL() },
		suits,
		func(p place) bool { return told[p.line] },
		func(p place) bool { return p.extension() != "" && !ascii.HasWord(".html .htm", p.extension()) },
		func(p place) bool { return p.extension() != "" },
	} {
		good := lists.Filter(places, isGood)
		if len(good) == 0 {
			continue
		}
		first := good[max(slices.IndexFunc(good, func(p place) bool { return p.text[0] != '*' }), 0)]
		if first.isFetched || suits(first) || !slices.ContainsFunc(good, func(p place) bool { return p.extension() != first.extension() }) {
			return first
		}
		break
	}
	return place{}
}
