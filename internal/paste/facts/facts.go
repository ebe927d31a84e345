// Package facts finds what any text says about a response: its address, status, type and other headers, and the
// symptom. It stands behind the exact readers. It knows no format, and so takes nothing that it is not shown as absent.
package facts

import (
	"cmp"
	"errors"
	"slices"
	"strconv"
	"strings"

	"github.com/mimescope/mimescope/engine/model"
	"github.com/mimescope/mimescope/engine/recipe"
	"github.com/mimescope/mimescope/internal/ascii"
	"github.com/mimescope/mimescope/internal/diagnosis"
	"github.com/mimescope/mimescope/internal/filetype"
	"github.com/mimescope/mimescope/internal/lists"
	"github.com/mimescope/mimescope/internal/paste/console"
	"github.com/mimescope/mimescope/internal/paste/entry"
	"github.com/mimescope/mimescope/internal/paste/scan"
	"github.com/mimescope/mimescope/internal/paste/signs"
	"github.com/mimescope/mimescope/internal/phrase"
	"github.com/mimescope/mimescope/internal/pick"
)

const bringResponse = "paste the response itself, as `curl -si ADDRESS` prints it"

var errNoFacts = errors.New("it does not show which Content-Type was sent, and has no message that mimescope knows: " + bringResponse)

// Read makes an entry of each response whose type the text gives, or else one that has only the clues.
func Read(in scan.Input) ([]entry.Entry, error) {
	text := scan.Of(in.Text).Sample()
	r := reportOf(text.String())
	r.server = recipe.ServerIn(r.text)
	var entries []entry.Entry
	seen := map[[2]string]bool{}
	// What a tool printed comes first, as the talk around it tells of the same response again.
	for _, isPrinted := range []bool{true, false} {
		for _, a := range r.accounts {
			if a.isPrinted() != isPrinted {
				continue
			}
			e := r.entry(a)
			essence := entry.EssenceOf(e.Case.Headers)
			if key := [2]string{essence, e.Address}; essence != "" && !seen[key] && (isPrinted || !seen[[2]string{essence}]) {
				seen[key], seen[[2]string{essence}], entries = true, true, append(entries, e)
			}
		}
	}
	if len(entries) == 0 {
		e := r.entry(r.whole())
		if !e.Case.Headers.Has(model.ContentType) && diagnosis.Of(e.Case, e.Clues) == nil {
			return nil, errNoFacts
		}
		entries = append(entries, e)
	}
	for i := range entries {
		if text.Len() < len(in.Text) {
			entries[i].Remarks = append(entries[i].Remarks, "Only the first 64 KiB of the text were searched.")
		}
	}
	return entries, nil
}

// isPrinted reports whether an account has what a tool or a browser printed.
func (a *account) isPrinted() bool {
	return a.hasStatusLine || slices.ContainsFunc(a.lines, func(l line) bool { return l.role == roleCommand || isMessage(l) })
}

// whole is one account of all the text.
func (r *report) whole() *account {
	if len(r.accounts) == 1 {
		return r.accounts[0]
	}
	all := &account{lines: r.lines, messages: r.messages}
	for _, a := range r.accounts {
		all.types, all.places, all.statuses = append(all.types, a.types...), append(all.places, a.places...), append(all.statuses, a.statuses...)
	}
	return all
}

func (r *report) entry(a *account) entry.Entry {
	var e entry.Draft
	e.Clues = r.clues()
	e.Clues.Reported, e.Case.Server = true, r.server
	e.SetLoad(entry.LoadOf(a.request))
	e.Case.Context = cmp.Or(a.context(), e.Case.Context)
	at := r.place(a, e.Case.Context)
	if at.text == "" && e.Case.Context == "" && len(a.messages) == 0 && !r.has(diagnosis.SaysScriptRan) {
		at = formatIn(a.lines)
	}
	e.Case.Status, e.Case.Headers = a.status(), a.headers
	e.Case.CrossOrigin = e.Case.CrossOrigin || r.has(diagnosis.SaysReadBlocked)
	e.Case.Untrusted = r.has(diagnosis.SaysScriptRan) && r.has(diagnosis.MentionsUpload)
	suits := cmp.Or(e.Case.Context.UsualType(), filetype.ByExtension(at.extension())) // the type that the file needs
	sent, expected := chooseType(a.types, suits)
	expected = cmp.Or(expected, r.impliedType(a, sent))
	e.Clues.Expected = pick.If(expected == sent.essence, "", expected)
	// Prose also names pages that only link to the file. Such a page is not of the type that its author expects.
	if isLinking := !at.isFetched && ascii.HasWord(".html .htm", at.extension()) && e.Clues.Expected != "" && expected != "text/html"; at.text != "" && !isLinking {
		e.SetURL(at.address())
	}
	r.takeType(&e, a, sent, suits)
	if r.has(diagnosis.SaysNoNosniff) {
		e.Case.Headers = e.Case.Headers.Without(model.ContentTypeOptions)
	}
	if entry.IsLaterPart(e.Case) {
		e.Case.Status, e.Case.Headers = 0, e.Case.Headers.Without("Content-Range")
	}
	e.Clues.NoStatus = e.Case.Status == 0
	e.Case.RangeRequested = e.Case.RangeRequested && !e.Clues.NoStatus
	e.Case.BodyMissing, e.Case.HeadersPartial = true, true
	e.Entry = e.Finish()
	tell(&e)
	return e.Entry
}

// impliedType is the type that is expected where an account names none, or "".
func (r *report) impliedType(a *account, sent mention) (expected string) {
	if len(r.accounts) == 2 && !r.accounts[0].isPrinted() {
		_, expected = chooseType(r.accounts[0].types, "")
	}
	if expected == "" && a.hasStatusLine && a.status() == 200 && ascii.HasWord("text/html text/plain", sent.essence) &&
		slices.ContainsFunc(a.lines[sent.line-a.from:], func(l line) bool { return l.fenced && l.role == roleObserved && strings.HasPrefix(l.text, `{"`) }) {
		return "application/json" // the body is printed below its headers
	}
	return expected
}

// takeType makes the type that seems to be sent a header, or only a clue if the text does not show that it is.
func (r *report) takeType(e *entry.Draft, a *account, sent mention, suits string) {
	e.Clues.Hearsay = len(a.messages) == 0 && !slices.ContainsFunc(a.lines, isMessage) && (!a.hasStatusLine || e.Case.Status == 304)
	switch {
	case r.has(diagnosis.SaysRequestRefused), e.Case.Status == 415:
		e.Case.Headers = nil // nothing tells the request's from the response's
	case r.isGuess(a, sent):
		e.Clues.Guessed = strings.Join(lists.Map(a.firstTypes(), func(m mention) string { return m.essence }), " ")
		e.Clues.Hearsay = e.Clues.Hearsay && !slices.ContainsFunc(a.types, func(m mention) bool { return !isSentence(r.lines[m.line]) })
	case r.has(diagnosis.SaysNoType) && !sent.isPrinted && !strings.HasSuffix(sent.essence, "/octet-stream") && len(a.messages) == 0:
	case sent.value != "" && !a.isOnlyWanted(sent, suits):
		if e.Clues.Hearsay = r.isHearsay(a, sent); e.Clues.Hearsay {
			e.Clues.Said = sent.value
			break
		}
		e.Case.Headers = slices.Insert(e.Case.Headers, 0, model.Header{Name: model.ContentType, Value: sent.value})
		if l := r.lines[sent.line]; isMessage(l) && strings.Contains(l.lower, "nosniff") && e.Case.Context == "" {
			e.GuessLoad()
		}
	case a.hasStatusLine && a.others > 1 && !slices.ContainsFunc(a.types, isSeen) && e.Case.Status/100 == 2:
		e.Clues.Signs = append(e.Clues.Signs, diagnosis.SaysNoType)
	}
}

// isHearsay reports whether a type stands in a person's sentence, and not in a program's message, which may be wrapped.
// A quoted header counts as printed if there is no other type to mistake it for.
func (r *report) isHearsay(a *account, sent mention) bool {
	l, isQuoted := r.lines[sent.line], sent.isStated && a.others > 0 && len(a.types) == 1
	isBesideWish := slices.ContainsFunc(a.types, func(m mention) bool { return m.isWished && m.line == sent.line })
	return (isSentence(l) || isBesideWish) && !isQuoted && !isMessage(l) && !slices.ContainsFunc(a.messages, func(m signs.Match) bool {
		return m.Line <= sent.line && sent.line <= m.Line+2 && !slices.ContainsFunc(r.lines[m.Line+1:sent.line+1], func(l line) bool { return l.opensBlock })
	})
}

// isGuess reports whether the types in an account are what a library returned, and not what a server sent.
func (r *report) isGuess(a *account, sent mention) bool {
	isResponse := a.hasStatusLine || sent.isStated && a.others > 0 || a.context() != "" || sent.value != "" && isMessage(r.lines[sent.line])
	return r.has(diagnosis.MentionsBytesGuesser, diagnosis.MentionsNameGuesser, diagnosis.MentionsFileType) && !isResponse &&
		(!sent.isStated || !scan.Mentions(r.lines[sent.line].lower, "serv", "sent", "send", "respon", "header"))
}

// isOnlyWanted reports whether a refusal names the type that the browser needs, and not the one that it got.
func (a *account) isOnlyWanted(sent mention, suits string) bool {
	return !sent.isStated && sent.essence == suits && slices.ContainsFunc(a.messages, isRefusal)
}

// tell says what was taken, so that the user can correct it, and what is not known.
func tell(e *entry.Draft) {
	var taken, unknown phrase.Parts
	c := e.Case
	if extension, isAny := strings.CutPrefix(e.Address, "/*"); isAny {
		taken = append(taken, "that it is a "+phrase.Code(extension)+" file")
		e.Name, e.Address = "", ""
	}
	taken.AddIf(e.Address != "", "the address "+phrase.Code(e.Address))
	taken.AddIf(c.Status != 0, "the status "+strconv.Itoa(c.Status))
	for _, h := range c.Headers {
		taken = append(taken, phrase.Code(h.Name+": "+h.Value))
	}
	taken.AddIf(c.Context != "", "that it is loaded as "+c.Context.Noun())
	taken.AddIf(c.CrossOrigin, "that it comes from another site")
	taken.AddIf(c.RangeRequested, "that the request asked for a range")
	taken.AddIf(c.Untrusted, "that a user uploaded it")
	unknown.AddIf(e.Address == "", "the address")
	unknown.AddIf(c.Status == 0, "the status")
	if len(taken) > 0 {
		e.Remarks = slices.Insert(e.Remarks, 0, "Taken from the text: "+phrase.List(taken, "and")+".")
	}
	switch {
	case c.Headers.Has(model.ContentType):
		e.Caveat(entry.CaveatHeadersPartial, "The response may have further headers.")
	case e.Clues.Said != "":
		e.Caveat(entry.CaveatHeadersPartial, "Only a sentence names %s, so it is not taken as sent. For a verdict, give it as the type, or %s.", phrase.Code(e.Clues.Said), bringResponse)
	case e.Clues.Hearsay:
		e.Caveat(entry.CaveatHeadersPartial, "The text gives no Content-Type of a response. For a verdict, %s.", bringResponse)
	default:
		e.Caveat(entry.CaveatHeadersPartial, "The text gives no Content-Type of a response.")
	}
	e.Caveat(entry.CaveatBodyMissing, "Not known: %s.", phrase.List(append(unknown, "the body"), "and"))
}

// Complete adds to the responses that an exact reader gave all that the text around them tells. isMessage says that
// the text is a browser's message.
func Complete(entries []entry.Entry, in scan.Input, isMessage bool) {
	around := scan.Of(in.Text).Sample().String()
	if at := slices.IndexFunc(entries, func(e entry.Entry) bool { return len(e.Case.Body) > 0 }); at >= 0 {
		// A body can speak of anything, so only what stands above the first response counts.
		around = around[:max(strings.Index(around, "HTTP/"), 0)]
	}
	r := reportOf(around)
	server, clues, a := recipe.ServerIn(r.text), r.clues(), r.whole()
	clues.Reported = isMessage || len(a.messages) > 0
	_, expected := chooseType(a.types, "")
	for i := range entries {
		e := entry.Draft{Entry: entries[i]}
		if e.Err != nil || e.Kind != entry.KindResponse {
			continue
		}
		e.Clues = new(*clues)
		if e.Clues.NoStatus = e.Case.Status == 0; isMessage || !e.Case.Headers.Has("Server") {
			e.Case.Server = server
		}
		if len(entries) == 1 && clues.Reported {
			r.completeLoad(&e, a, around)
		} else if len(entries) == 1 && expected != "" && expected != entry.EssenceOf(e.Case.Headers) {
			e.Clues.Reported, e.Clues.Expected = true, expected
		}
		entries[i] = e.Entry
	}
}

// completeLoad gives the only response the load and the address that a message beside it names.
func (r *report) completeLoad(e *entry.Draft, a *account, around string) {
	console.Beside(e, around)
	if context := a.context(); e.Case.Context == "" && !e.Case.TopLevel && context != "" {
		e.Case.Context = context
		e.Remark("The console message shows that it was loaded as %s.", context.Noun())
	}
	if at := r.place(a, e.Case.Context); e.Address == "" && at.isURL() && (at.isFetched || at.extension() != "") {
		e.SetURL(at.text)
	}
}
