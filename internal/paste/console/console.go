// Package console reads the messages in which browsers report a response's type.
package console

import (
	"errors"
	"strings"

	"github.com/mimescope/mimescope/engine/model"
	"github.com/mimescope/mimescope/internal/ascii"
	"github.com/mimescope/mimescope/internal/paste/entry"
	"github.com/mimescope/mimescope/internal/paste/scan"
)

// Fit leaves alone a page that quotes a message.
func Fit(in scan.Input) scan.Fit {
	switch {
	case len(messagesIn(in.Open)) == 0:
		return scan.Unfit
	case scan.IsMarkup(in.Data):
		return scan.Possible
	}
	return scan.Likely
}

// Read makes an entry of each response whose type a message names.
func Read(in scan.Input) ([]entry.Entry, error) {
	type response struct {
		address, mimeType string
	}
	var entries []entry.Entry
	seen := map[response]bool{}
	for _, m := range messagesIn(in.Open) {
		// A browser often reports one response twice.
		if key := (response{m.address, m.mimeType}); !seen[key] {
			seen[key] = true
			entries = append(entries, m.entry())
		}
	}
	if len(entries) == 0 {
		return nil, errors.New("there is no console message here that names a MIME type")
	}
	return entries, nil
}

func (m consoleMessage) entry() entry.Entry {
	var e entry.Draft
	if m.mimeType != "" {
		value, _ := ascii.Latin1Bytes(m.mimeType)
		e.Case.Headers = model.Headers{{Name: model.ContentType, Value: value}}
	}
	if m.nosniff {
		e.Case.Headers = append(e.Case.Headers, model.Header{Name: model.ContentTypeOptions, Value: "nosniff"})
	}
	e.Case.Status = m.status
	m.describeLoad(&e)
	e.Caveat(entry.CaveatHeadersPartial, "This message from %s gives the type, but not the other headers.", m.browser)
	e.Case.HeadersPartial = m.mimeType != "" // otherwise the message shows that there is no Content-Type
	if m.remark != "" {
		e.Caveat(entry.CaveatBodyMissing, "%s", m.remark)
	}
	e.LackBody("A console message has no body")
	return e.Finish()
}

// describeLoad gives an entry the message's context, and its address.
func (m consoleMessage) describeLoad(e *entry.Draft) {
	if m.address != "" && m.address != "<URL>" { // Chromium writes that for messages that it groups
		if e.SetURL(m.address); e.Case.Path == "" && !strings.Contains(m.address, "//") && entry.LocalScheme(m.address) == "" {
			name := e.Name
			e.SetURL("/" + name[strings.IndexByte(name, '/')+1:]) // the console shortens an address from the left
			e.Name = name
		}
	}
	if e.Case.Context = m.context; m.mediaOnly && !scan.Of(ascii.Lower(m.mimeType)).HasAnyPrefix(neverScripts...) {
		e.Case.Context = model.ContextImportScripts
	} else if m.context == "" {
		e.GuessLoad()
	}
}

var neverScripts = []string{"image/", "audio/", "video/", "text/csv"}

// Beside lets a message beside a response say how that was loaded, and from where.
func Beside(e *entry.Draft, around string) {
	if found := messagesIn(scan.Of(around)); len(found) > 0 && e.Case.Context == "" && !e.Case.TopLevel {
		if e.Case.Path != "" {
			found[0].address = ""
		}
		found[0].describeLoad(e)
		e.Remark("The console message shows that it was loaded as %s.", e.Case.Context.Noun())
	}
}
