package paste

import (
	"errors"
	"fmt"
	"strings"
)

// Form is a way of writing bytes or a response as text. Its value is the name that the command line takes.
type Form string

// The forms.
const (
	Auto Form = "" // whichever form the paste has
	Text Form = "text"
	Hex  Form = "hex"
)

// fit is how much a paste looks like a form.
type fit int

const (
	unfit    fit = iota
	possible     // offered as another reading
	likely       // read so, even if that ends in an error
)

type reader struct {
	form  Form
	label string
	fit   func(input) fit
	read  func(input) ([]Entry, error)
}

// readers is in order of precedence: the first likely one reads the paste.
var readers = []reader{
	{Hex, "hex", fitHex, bytesReader(readHex)},
	{Text, "text", func(input) fit { return likely }, readText},
}

func readerOf(form Form) (reader, bool) {
	for _, r := range readers {
		if r.form == form {
			return r, true
		}
	}
	return reader{}, false
}

// Forms lists the forms that a user may choose, the plainest first. Auto is not among them.
func Forms() []Form { return []Form{Text, Hex} }

// Label names the form in words that follow "Read as".
func (f Form) Label() string {
	if r, known := readerOf(f); known {
		return r.label
	}
	return "whatever it looks like"
}

// ParseForm finds a form by its name. "auto" and "" are Auto.
func ParseForm(name string) (Form, error) {
	if name == "" || name == "auto" {
		return Auto, nil
	}
	if _, known := readerOf(Form(name)); !known {
		return Auto, errors.New(unknownForm(name))
	}
	return Form(name), nil
}

func unknownForm(name string) string {
	names := []string{"auto"}
	for _, form := range Forms() {
		names = append(names, string(form))
	}
	return fmt.Sprintf("unknown form %.40q: use one of %s", name, strings.Join(names, ", "))
}

func readText(in input) ([]Entry, error) {
	return []Entry{bodyEntry([]byte(in.original), 0)}, nil
}

func bytesReader(read func(input) ([]byte, error)) func(input) ([]Entry, error) {
	return func(in input) ([]Entry, error) {
		body, err := read(in)
		return []Entry{bodyEntry(body, 0)}, err
	}
}
