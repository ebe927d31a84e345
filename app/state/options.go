package state

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/mimescope/mimescope/engine"
	"github.com/mimescope/mimescope/engine/model"
	"github.com/mimescope/mimescope/engine/review"
	"github.com/mimescope/mimescope/internal/ascii"
	"github.com/mimescope/mimescope/internal/caseoption"
	"github.com/mimescope/mimescope/internal/lists"
)

// optionForm is what the controls for a case's options hold beyond the case itself.
type optionForm struct {
	// touched keeps a control in the page when the user sets it back, even if the rules in use ignore it.
	touched      []model.Option
	path, status draft
}

// draft is a field's text as it was typed. It stands for as long as the case has the value that it left there.
type draft struct{ text, value, fault string }

func (d draft) over(value string) draft {
	if d.value != value {
		return draft{text: value, value: value}
	}
	return d
}

// Option is one option of the case, as its control shows it.
type Option struct {
	Key model.Option
	// Shown says that the option has a control, Read that the rules in use or the review read it, and Set that it is not the default.
	Shown, Read, Set bool
	// Text is the control's value and Value the case's. A switch has neither.
	Text, Value string
	Fault       string
}

// Option describes one option. One that is set is always shown, since other profiles' verdicts depend on it.
func (b *Bench) Option(key model.Option) Option {
	o, set := Option{Key: key, Read: b.reads(key)}, b.Case.WithoutDefaults()
	var field draft
	switch key {
	case model.OptionSource:
		o.Set, field = set.Source != "", draft{}.over(string(b.Case.Source))
	case model.OptionPath:
		o.Set, field = set.Path != "", b.options.path.over(b.Case.Path)
	case model.OptionStatus:
		o.Set, field = set.Status != 0, b.statusDraft()
	case model.OptionIE:
		o.Set, field.fault = set.IE != nil, b.Registry.Fault
	default:
		s, _ := caseoption.SwitchOf(key)
		o.Set = s.On(set)
	}
	o.Text, o.Value, o.Fault = field.text, field.value, field.fault
	o.Shown = o.Read || o.Set || slices.Contains(b.options.touched, key)
	return o
}

// readByReview are the options that bear on the findings, whichever rules are chosen.
var readByReview = []model.Option{model.OptionPath, model.OptionStatus, model.OptionHeadersPartial}

func (b *Bench) reads(key model.Option) bool {
	return slices.Contains(readByReview, key) || caseoption.Reads(b.Profile(), key, b.Case.Context) || b.Comparing() && caseoption.Reads(engine.Profile(b.Versus.Profile), key, b.Case.Context)
}

func (w *Work) statusDraft() draft { return w.options.status.over(strconv.Itoa(w.Case.Status)) }

// SetSwitch turns an option on or off. The server picks a type only if none is sent, so that switch leaves the header out.
func (b *Bench) SetSwitch(key model.Option, on bool) {
	s, _ := caseoption.SwitchOf(key)
	*s.In(&b.Case) = on
	if key == model.OptionServerPicks && on {
		b.SendType(false)
	}
	b.touch(key)
}

// SetAuthor says who wrote the body.
func (b *Bench) SetAuthor(writer review.Writer) {
	b.Case.Trusted, b.Case.Untrusted = writer == review.Site, writer == review.User
	b.run()
}

// Author is who the case says wrote the body, whatever a review may infer.
func (b *Bench) Author() review.Writer {
	switch {
	case b.Case.Untrusted:
		return review.User
	case b.Case.Trusted:
		return review.Site
	}
	return review.UnknownWriter
}

// SetSource takes one of model.Sources.
func (b *Bench) SetSource(source model.Source) {
	b.Case.Source = source
	b.touch(model.OptionSource)
}

// SetPath takes the text of the URL field: a path, a file's name or a whole URL.
func (b *Bench) SetPath(text string) {
	path := ascii.Before(strings.TrimSpace(text), "?#")
	if scheme, rest, found := strings.Cut(path, "://"); found && !strings.Contains(scheme, "/") {
		_, path, _ = strings.Cut(rest, "/")
	}
	b.Case.Path = "/" + strings.TrimPrefix(path, "/")
	b.options.path = draft{text: text, value: b.Case.Path}
	b.touch(model.OptionPath)
}

// SetStatus takes the text of the status field, such as "404" or "404 Not Found". An empty field means 200.
func (b *Bench) SetStatus(text string) {
	code, _, _ := strings.Cut(strings.TrimSpace(text), " ")
	field := draft{text: text}
	if status, err := strconv.Atoi(cmp.Or(code, "200")); err != nil || status == 0 || (model.Case{Status: status}).Validate() != nil {
		field.fault = fmt.Sprintf("the status “%.20s” is not an HTTP status code: use 100 to 999", code)
	} else {
		b.Case.Status = status
	}
	field.value = strconv.Itoa(b.Case.Status)
	b.options.status = field
	b.touch(model.OptionStatus)
}

func (b *Bench) touch(key model.Option) {
	b.options.touched = lists.AppendNew(b.options.touched, key)
	b.run()
}
