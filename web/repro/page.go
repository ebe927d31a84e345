package repro

import (
	"bytes"
	_ "embed"
	"fmt"
	"html/template"
	"slices"
	"strings"

	m "github.com/mimescope/mimescope/app/markup"
	"github.com/mimescope/mimescope/engine"
	"github.com/mimescope/mimescope/engine/model"
	"github.com/mimescope/mimescope/internal/panel"
	"github.com/mimescope/mimescope/internal/phrase"
	"github.com/mimescope/mimescope/internal/servable"
	"github.com/mimescope/mimescope/internal/verdict"
)

//go:embed page.html
var pageTemplate string

// shownBytes is how much of a body the page prints.
const shownBytes = 512

// Page is a page that offers to load a case, and sets the predictions beside what the visitor's browser then does.
type Page struct {
	URL  string
	Load Load
	// Predictions are those of the real browsers, of today's standard, and of the case's own profile.
	Predictions []Prediction
}

// Prediction is a profile's verdict on the case as it is sent.
type Prediction struct {
	Info model.ProfileInfo
	verdict.Answer
}

// Warning says that script in the body will or may run. It is empty if no prediction lets it.
func (p Page) Warning() string {
	switch {
	case slices.ContainsFunc(p.Predictions, func(p Prediction) bool { return p.Gap != "" && p.Gap != verdict.GapStatus }):
		return "Script may run, since the response is known only in part"
	case !slices.ContainsFunc(p.Predictions, func(p Prediction) bool { return p.Result.ScriptCanRun }):
		return ""
	case slices.ContainsFunc(p.Predictions, func(p Prediction) bool { return p.Info.Kind == model.KindBrowser && !p.Result.ScriptCanRun }):
		return "Script in this body may run, depending on your browser"
	}
	return "Any script in this body will run"
}

// Show serves a case, and a page for it under the given name. The page takes the place of any earlier one.
func (s *Server) Show(name string, c model.Case) (Page, error) {
	load, err := s.Add(c)
	if err != nil {
		return Page{}, err
	}
	// What the case does not hold cannot be sent, so that nothing is predicted where it would decide.
	known := load.Sent
	known.Size, known.BodyMissing = c.Size, panel.LacksBody(c)
	page := Page{URL: s.url(pageHost, ""), Load: load, Predictions: predict(known)}
	html, err := page.render(name)
	if err != nil {
		return Page{}, err
	}
	response := ownResponse(assetTypes[".html"], html)
	response.Headers = response.Headers.With("Content-Security-Policy", "script-src 'self'; base-uri 'none'")
	s.put("", response)
	return page, nil
}

func predict(c model.Case) []Prediction {
	var predictions []Prediction
	own := c.Profile
	for _, info := range engine.Profiles() {
		if info.Kind != model.KindBrowser && info.ID != model.WHATWG && info.ID != own {
			continue
		}
		c.Profile = info.ID
		predictions = append(predictions, Prediction{Info: info, Answer: verdict.Under(c)})
	}
	return predictions
}

func (p Page) render(name string) ([]byte, error) {
	layout, err := template.New("page").Funcs(template.FuncMap{"sentence": sentence, "escaped": escaped}).Parse(pageTemplate)
	if err != nil {
		return nil, err
	}
	sent := p.Load.Sent
	wireHead := strings.ReplaceAll(strings.TrimSuffix(string(servable.Head(sent)), "\r\n\r\n"), "\r\n", "\n")
	bodyNote := phrase.Count(len(sent.Body), "byte")
	if len(sent.Body) > shownBytes {
		bodyNote = fmt.Sprintf("the first %d of %s", shownBytes, bodyNote)
	}
	var html bytes.Buffer
	err = layout.Execute(&html, struct {
		Page
		Name, Setting, Head, Body, BodyNote string
	}{p, name, setting(sent), wireHead, string(sent.Cut(shownBytes).Body), bodyNote})
	return html.Bytes(), err
}

// setting says how the case is loaded, in words that follow "Load it".
func setting(c model.Case) string {
	words := "as " + c.Context.Noun()
	if c.Context == model.ContextDocument {
		words = "in a frame"
		if c.TopLevel {
			words = "in a new tab"
		}
	}
	if c.CrossOrigin {
		words += ", from another site"
	}
	if c.Quirks && c.Context != model.ContextDocument {
		words += ", in quirks mode"
	}
	return words
}

func sentence(text string) template.HTML { return template.HTML(m.HTML(m.Sentence(text))) }

// escaped writes each byte that is neither a line feed nor printable ASCII as an escape, set apart.
func escaped(data string) template.HTML {
	return template.HTML(m.HTML(m.Each([]byte(data), func(_ int, b byte) *m.Node {
		if b != '\n' && (b < ' ' || b > '~') {
			return m.Span("escape", fmt.Sprintf(`\x%02X`, b))
		}
		return m.Text(string(b))
	})))
}
