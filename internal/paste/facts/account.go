package facts

import (
	"encoding/binary"
	"slices"
	"strconv"
	"strings"

	"github.com/mimescope/mimescope/engine/model"
	"github.com/mimescope/mimescope/internal/ascii"
	"github.com/mimescope/mimescope/internal/diagnosis"
	"github.com/mimescope/mimescope/internal/filetype"
	"github.com/mimescope/mimescope/internal/lists"
	"github.com/mimescope/mimescope/internal/mediatype"
	"github.com/mimescope/mimescope/internal/paste/response"
	"github.com/mimescope/mimescope/internal/paste/scan"
	"github.com/mimescope/mimescope/internal/paste/signs"
)

// report is a text with all that was found in it.
type report struct {
	text, lower string
	lines       []line
	signs       []diagnosis.Sign
	// messages are the signs that programs wrote, each with its place.
	messages []signs.Match
	server   model.Server
	// accounts has one for each response of which the text tells, and at least one.
	accounts []*account
}

// account is what a part of a text says about one response.
type account struct {
	// lines start at the report's line number from.
	from             int
	lines            []line
	messages         []signs.Match
	types            []mention
	places           []place
	statuses         []int
	headers, request model.Headers
	// others counts the names of headers that only a response has.
	others        int
	hasStatusLine bool
}

func reportOf(text string) *report {
	text = cleaned(text)
	r := &report{text: text, lower: ascii.Lower(text), lines: linesOf(text), accounts: []*account{{}}}
	for _, m := range signs.In(text) {
		if r.signs = lists.AppendNew(r.signs, m.Sign); m.IsMessage {
			r.messages = append(r.messages, m)
		}
	}
	if r.has(diagnosis.SaysTypeRefused) { // "refused to execute script"
		r.signs = slices.DeleteFunc(r.signs, func(s diagnosis.Sign) bool { return s == diagnosis.SaysScriptRan })
	}
	for n, l := range r.lines {
		var types []mention
		if l.role == roleObserved || l.role == roleWish {
			types = typesIn(r.lines, n)
		}
		places := placesIn(l, n)
		a := r.accounts[len(r.accounts)-1]
		if a.endsBefore(l, types, places) {
			a = &account{from: n}
			r.accounts = append(r.accounts, a)
		}
		a.lines, a.types = r.lines[a.from:n+1], append(a.types, types...)
		if l.role != roleCode {
			a.places = append(a.places, places...)
		}
		a.take(l)
	}
	for _, a := range r.accounts {
		a.messages = lists.Filter(r.messages, func(m signs.Match) bool { return a.from <= m.Line && m.Line < a.from+len(a.lines) })
	}
	if len(r.accounts[0].types) > 0 && len(r.messages) == 0 {
		r.noteGuesser()
	}
	return r
}

// noteGuesser finds who gave the type in a text that does not tell of serving: a library, or the browser of an uploader.
func (r *report) noteGuesser() {
	switch {
	case r.has(diagnosis.MentionsStorage, diagnosis.SaysScriptRan, diagnosis.MentionsNameGuesser, diagnosis.MentionsFileType),
		scan.Mentions(r.lower, "served", "serves", "serving", "respon", "header", "download", "curl ", "content-type"):
	case scan.Mentions(r.lower, "detect", "magic", "identif", "recogni", "filetype"):
		r.signs = lists.AppendNew(r.signs, diagnosis.MentionsBytesGuesser)
	case strings.Contains(r.lower, "upload") && !scan.Mentions(r.lower, "return", "http", "server"):
		r.signs = append(r.signs, diagnosis.MentionsFileType)
	}
}

func isSeen(m mention) bool { return !m.isWished }

// endsBefore reports whether a line starts to tell of another response.
func (a *account) endsBefore(l line, types []mention, places []place) bool {
	last := len(a.types) - 1
	if last < 0 || l.role == roleWish || !slices.ContainsFunc(a.types[max(last-mostTypes, 0):], isSeen) {
		return false
	}
	isOwnMessage := slices.ContainsFunc(types, isSeen) && slices.ContainsFunc(places, place.isURL) && slices.ContainsFunc(a.places, place.isURL)
	return l.role == roleCommand && len(places) > 0 || isRequestLine(l.text) || startsResponse(l.text) && a.hasStatusLine || isOwnMessage
}

// take adds a line's status and headers.
func (a *account) take(l line) {
	if l.role == roleObserved {
		if startsResponse(l.text) { // what came before it was a redirect, or talk
			a.hasStatusLine, a.statuses, a.headers = true, statusesIn(l), nil
		} else if !a.hasStatusLine {
			a.statuses = append(a.statuses, statusesIn(l)...)
		}
	}
	if l.role == roleCommand {
		a.request = append(a.request, response.ParseCommand(l.text).Headers...)
	}
	for _, h := range l.headers {
		value, isUsual := h.valueIn(l)
		switch {
		case h.side == ofRequest && isUsual && l.role != roleCode:
			a.request = a.request.With(h.name, value)
		case h.side != ofResponse || l.role != roleObserved || isWished(l.lower[:h.at]):
		case isUsual:
			a.headers = a.headers.With(h.name, value)
			fallthrough
		default:
			a.others++
		}
	}
}

func (a *account) firstTypes() []mention { return a.types[:min(len(a.types), mostTypes)] }

// status is the one that the account names, or 0 if it names none or several.
func (a *account) status() int {
	if len(a.statuses) == 0 || slices.Min(a.statuses) != slices.Max(a.statuses) {
		return 0
	}
	return a.statuses[0]
}

// has reports whether the text gives one of the signs.
func (r *report) has(signs ...diagnosis.Sign) bool {
	return slices.ContainsFunc(signs, func(s diagnosis.Sign) bool { return slices.Contains(r.signs, s) })
}

// loadWords name a kind of load in the languages in which browsers write their messages.
var loadWords = []struct {
	context model.Context
	words   []string
}{
	{model.ContextImportScripts, []string{"importscripts"}},
	{model.ContextServiceWorker, []string{"serviceworker", "service worker"}},
	{model.ContextWorker, []string{"worker"}},
	{model.ContextModule, []string{"modul", "módulo", "moduł", "modül", "mô-đun", "модул", "模块", "模組", "モジュール", "모듈"}},
	{model.ContextStyle, []string{"text/css", "stylesheet", "style sheet", "de style", "de estilo", "di stile", "stylów", "стил", "样式", "樣式", "スタイル", "스타일"}},
	{model.ContextScript, []string{" script", "skrip", "skrypt", "крипт", "сценари", "脚本", "指令碼", "スクリプト", "스크립트"}},
}

// isMessage reports whether a line has the shape of a browser's message about a type, in any language.
func isMessage(l line) bool {
	return strings.Contains(l.text, "MIME") && l.role == roleObserved && scan.Mentions(l.lower, "://", "nosniff", `("`) &&
		strings.Count(l.text, `"`)+strings.Count(l.text, "'") >= 2
}

// context is what the account's messages show the response to be loaded as, or "".
func (a *account) context() model.Context {
	for _, m := range a.messages {
		if m.Context != "" {
			return m.Context
		}
	}
	for _, l := range a.lines {
		if !isMessage(l) {
			continue
		}
		fields := strings.Fields(strings.ReplaceAll(l.lower, `"`, " "))
		words := strings.Join(slices.DeleteFunc(fields, func(word string) bool { return strings.Contains(word, "://") }), " ")
		for _, load := range loadWords {
			if scan.Mentions(" "+words, load.words...) {
				return load.context
			}
		}
	}
	return ""
}

// place is the address of an account's response, if the text gives it.
func (r *report) place(a *account, context model.Context) place {
	told := map[int]bool{}
	for _, m := range a.messages {
		told[m.Line] = true
	}
	for _, m := range a.types {
		told[m.line] = told[m.line] || !m.isWished
	}
	// A trace names the files of the code that met the fault. A fault in a file's first line is that file's own.
	isOwn := r.has(diagnosis.SaysMarkup) && !r.has(diagnosis.SaysMarkupForJSON) && context == ""
	places := lists.Filter(a.places, func(p place) bool { return p.position == "" || isOwn && (p.position == ":1" || p.position == ":1:1") })
	return choosePlace(places, told, func(p place) bool {
		usual := filetype.ByExtension(p.extension())
		switch {
		case usual == "":
			return false
		case context == model.ContextFont:
			return mediatype.Font.Has(usual)
		case context == model.ContextMedia:
			return mediatype.AudioOrVideo.Has(usual)
		case context != "":
			return usual == context.UsualType()
		}
		return usual != "text/html" && slices.ContainsFunc(a.firstTypes(), func(m mention) bool { return m.essence == usual })
	})
}

// clues gathers what the text says beside the facts of a response.
func (r *report) clues() *diagnosis.Clues {
	return &diagnosis.Clues{Signs: slices.Clone(r.signs), Start: startIn(r.text)}
}

// startIn finds the first four bytes of a body, which the messages about fonts and WebAssembly give as numbers.
func startIn(text string) []byte {
	if _, after, found := strings.Cut(text, "sfntVersion: "); found {
		if number, err := strconv.ParseInt(after[:scan.Run(after, func(b byte) bool { return ascii.IsDigit(b) || b == '-' })], 10, 64); err == nil {
			return binary.BigEndian.AppendUint32(nil, uint32(number))
		}
	}
	_, after, _ := strings.Cut(text, "00 61 73 6d, found ")
	if digits := strings.ReplaceAll(after[:min(len(after), len("00 61 73 6d"))], " ", ""); len(digits) == 8 && scan.All(digits, scan.IsHex) {
		return scan.AppendHex(nil, digits)
	}
	return nil
}
