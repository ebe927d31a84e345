package facts

import (
	"encoding/json"
	"slices"
	"strings"

	"github.com/mimescope/mimescope/engine/model"
	"github.com/mimescope/mimescope/internal/ascii"
	"github.com/mimescope/mimescope/internal/diagnosis"
	"github.com/mimescope/mimescope/internal/lists"
	"github.com/mimescope/mimescope/internal/paste/scan"
	"github.com/mimescope/mimescope/internal/paste/signs"
)

// The longer a text, the more likely it is a document that only mentions such things.
const (
	longestNote   = 4 << 10
	longestReport = 24 << 10
)

// Fit tells a report from a body. Markup, programs, data, logs and documents are bodies, whatever they mention.
func Fit(in scan.Input) scan.Fit {
	text := in.Text
	if len(text) > longestReport {
		text = text[:longestNote]
	}
	if isMarkup(text) || strings.Contains(text, "\x00") || !strings.ContainsAny(text, " :") || !mayTell(text) {
		return scan.Unfit
	}
	r := reportOf(text)
	a := r.whole()
	messages := lists.Filter(r.messages, func(m signs.Match) bool { return r.lines[m.Line].role != roleCode })
	switch shape := r.shape(); {
	case len(messages) == 0 && len(a.types) == 0 && a.others == 0 && (len(in.Text) > longestNote || !r.complains(a)):
		return scan.Unfit
	case shape == shapeProgram && (len(messages) == 0 || len(in.Text) > longestNote), shape == shapeFile:
		return scan.Unfit
	case len(messages) > 0 && shape != shapeDocument && (len(in.Text) <= longestNote || shape != shapeData),
		len(in.Text) <= longestReport && shape != shapeLog && shape != shapeDocument && r.showsResponse(shape),
		len(in.Text) <= longestNote && shape == shapeOther && r.complains(a):
		return scan.Likely
	}
	return scan.PossibleIf(len(messages) > 0 || slices.ContainsFunc(a.types, func(m mention) bool { return m.isStated }))
}

// mayTell spares most texts, which the page reads at every key, the search line by line.
func mayTell(text string) bool {
	return scan.Mentions(ascii.Lower(text), "content", "mime", "mediatype", "nosniff", "net::", "play", "text/", "image/", "application/", "audio/", "video/", "binary/", "font/", "http/") ||
		slices.ContainsFunc(signs.In(text), func(m signs.Match) bool { return m.IsMessage })
}

func isRefusal(m signs.Match) bool { return m.Sign == diagnosis.SaysTypeRefused }

// isMarkup reports whether a text opens with a tag. The comment that opens an issue's form is none, nor is an
// object as Python prints it.
func isMarkup(text string) bool {
	text = strings.TrimLeft(text, scan.ByteOrderMark+" \t\r\n")
	for strings.HasPrefix(text, "<!--") {
		_, text, _ = strings.Cut(text, "-->")
		text = strings.TrimSpace(text)
	}
	if !scan.IsMarkup(scan.Of(text)) {
		return text == ""
	}
	after := scan.Of(text[1+scan.Run(text[1:], isNameByte):])
	return !after.HasAnyPrefix("(", ": ", " [") && !strings.HasPrefix(text, "<- ")
}

type shape int

const (
	shapeOther shape = iota
	shapeProgram
	shapeData
	shapeLog
	shapeFile // a mail, a multipart body or a whole source file
	shapeDocument
)

// shape tells the kinds of text that mention types and headers in the course of things.
func (r *report) shape() shape {
	var shown, code, dated, listed, headings int
	for _, l := range r.lines {
		if l.text == "" || l.fenced {
			continue
		}
		shown++
		switch start := strings.TrimLeft(l.text[:min(len(l.text), 24)], "[{\""); {
		case l.role == roleCode, code > 0 && (l.text == "}" || l.text == "end"), strings.Contains(l.text, " = ") && len(l.headers) == 0, strings.HasPrefix(l.text, "* @"):
			code++
		case scan.Count(start, ascii.IsDigit) >= 6 && scan.Run(start, ascii.IsLetter) <= 5 && strings.ContainsAny(start, ":-."):
			dated++
		case strings.HasPrefix(l.text, "* "), strings.HasPrefix(l.text, "- "):
			listed++
		case strings.HasPrefix(l.text, "#"):
			headings++
		}
	}
	trimmed := strings.TrimSpace(r.text)
	switch lower := strings.ToLower(trimmed); {
	case strings.Contains(lower, "mime-version:"), strings.HasPrefix(lower, "--") && strings.HasPrefix(r.lines[min(1, len(r.lines)-1)].lower, "content-"),
		strings.HasPrefix(lower, "#!"), strings.Contains("\n"+lower, "\npackage ") && code > 0 && !strings.Contains(lower, "```"):
		return shapeFile
	case scan.JSONHead(scan.Of(trimmed)) != "" && (json.Valid([]byte(trimmed)) || len(trimmed) >= longestNote-8):
		return shapeData
	case code*4 >= shown && code > 0 && !strings.Contains(r.text, ">>> "):
		return shapeProgram
	case dated > 2 && dated*2 > shown:
		return shapeLog
	case scan.Mentions(lower, "to reproduce", "# reproduc", "expected behavio", "actual behavio", "proof of concept", "# impact"):
	case len(r.text) > longestNote/3 && headings > 1 && strings.HasPrefix(lower, "# "), len(r.text) >= longestNote-8 && (headings > 1 || listed*4 > shown):
		return shapeDocument
	}
	return shapeOther
}

// showsResponse reports whether the text has a response's headers or a tool's answer, with little else.
func (r *report) showsResponse(shape shape) bool {
	return slices.ContainsFunc(r.accounts, func(a *account) bool {
		isStated := slices.ContainsFunc(a.types, func(m mention) bool { return m.isStated && !m.isWished })
		isFetched := slices.ContainsFunc(a.lines, func(l line) bool { return l.role == roleCommand })
		isFetched = isFetched || a.status() != 0 && slices.ContainsFunc(a.places, place.isURL)
		isShort := proseIn(a.lines) <= 60
		if shape == shapeData {
			return isStated && (a.others > 1 || a.others > 0 && strings.Count(r.text, "{") == 1) && len(r.text) <= longestNote
		}
		return isStated && (a.others > 1 || isShort && (a.others > 0 || a.hasStatusLine || len(a.statuses) > 0 || len(r.lines) <= 6 && proseIn(r.lines) <= 6 && !strings.Contains(r.text, "("))) ||
			a.hasStatusLine && a.others > 1 || isFetched && isShort && slices.ContainsFunc(a.types, func(m mention) bool { return isAlone(r.lines[m.line], m) })
	})
}

// proseIn counts the words in lines that are neither a command nor a pair of name and value.
func proseIn(lines []line) (words int) {
	for _, l := range lines {
		if name, _, isPair := strings.Cut(l.text, ":"); l.role != roleCommand && (!isPair || strings.Contains(strings.TrimSpace(name), " ")) {
			words += len(strings.Fields(l.text))
		}
	}
	return words
}

// isAlone reports whether a type has its line nearly to itself, as a tool's answer does.
func isAlone(l line, m mention) bool { return !m.isWished && len(l.text) <= len(m.value)+24 }

// faultWords are parts of the words by which people tell of a fault. troubleWords has those too that only hint at one.
var (
	faultWords   = []string{"wrong", "incorrect", "broken", "refus", "not work", "n't work", "mismatch", "error", "failed", "blocked", "problem"}
	troubleWords = slices.Concat(faultWords, []string{
		"instead", "should be", "expected", "fail", "block", "reject", "unsupported", "invalid", "n't ", "bug", "served as", "served with", "comes back", "returned as",
		"sent as", "rather than", "but ", "issue", "does not", "cannot", "it downloads", "even though", "how can", "how to", "how do",
	})
)

// isTopic reports whether a line names what mimescope is about.
func isTopic(l line) bool {
	return l.role != roleCode && (scan.Mentions(l.lower, "content-type", "content type", "contenttype", "content-disposition", "nosniff", "octet-stream", "mimetype", "mediatype", "content header",
		"mime type", "mime-type") || strings.Contains(l.text, "MIME"))
}

// complains reports whether a short text tells of a fault with a type.
func (r *report) complains(a *account) bool {
	hasSymptom := r.has(diagnosis.SaysGarbled, diagnosis.SaysDownloaded, diagnosis.SaysNotDownloaded, diagnosis.SaysSourceShown, diagnosis.SaysNotPlayed,
		diagnosis.SaysNoNosniff, diagnosis.SaysNoType, diagnosis.SaysWrongType) || r.has(diagnosis.SaysScriptRan) && r.has(diagnosis.MentionsUpload)
	isBrief := len(r.text) < longestNote/4 // so that all its words are about one thing
	isGuess := r.has(diagnosis.MentionsBytesGuesser, diagnosis.MentionsNameGuesser, diagnosis.MentionsFileType) && len(r.lines) < 40
	isTroubled := hasSymptom || isBrief && scan.Mentions(r.lower, troubleWords...)
	switch {
	case slices.ContainsFunc(r.lines, isMessage), isBrief && strings.Contains(r.text, "net::ERR_"),
		isBrief && r.has(diagnosis.SaysNotPlayed) && r.has(diagnosis.MentionsApple) && scan.Mentions(r.lower, "mp4", "video"),
		isBrief && a.headers.Has(model.ContentDisposition) && isTroubled:
		return true
	case len(a.types) == 0:
		return len(r.text) < longestNote/2 && slices.ContainsFunc(r.lines, func(l line) bool {
			return isTopic(l) && (hasSymptom || isBrief && (isGuess && isTroubled || scan.Mentions(l.lower, faultWords...)))
		})
	}
	sent, expected := chooseType(a.types, "")
	isTroubled = isTroubled || sent.value != "" && expected != "" && expected != sent.essence
	if isBrief && (isTroubled || slices.ContainsFunc(r.lines, isTopic)) && sent.value != "" {
		if e := r.entry(a); diagnosis.Of(e.Case, e.Clues) != nil {
			return true
		}
	}
	return slices.ContainsFunc(a.types, func(m mention) bool {
		l := r.lines[m.line]
		return isGuess && (isAlone(l, m) || isTroubled || len(r.lines) <= 6 && len(a.places) > 0) || (m.isStated || len(a.places) > 0 || isTopic(l)) && (isTroubled || scan.Mentions(l.lower, troubleWords...))
	})
}
