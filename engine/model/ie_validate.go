package model

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/mimescope/mimescope/internal/ascii"
	"github.com/mimescope/mimescope/internal/ietable"
	"github.com/mimescope/mimescope/internal/phrase"
)

// Limits on one table of IESettings.
const (
	mostIERows     = 200
	longestIEValue = 255
)

func (s *IESettings) validate() error {
	if s == nil {
		return nil
	}
	return cmp.Or(
		validateIETable("content_types", "type", s.ContentTypes, func(a IEAssociation) string { return a.Type }),
		validateIETable("extensions", "extension", s.Extensions, func(a IEAssociation) string { return a.Extension }),
		validateIETable("handlers", "prog_id", s.Handlers, func(h IEHandler) string { return h.ProgID }),
	)
}

func validateIETable[Row interface{ validate() error }](table, keyName string, rows []Row, key func(Row) string) error {
	if len(rows) > mostIERows {
		return &ietable.Error{Table: table, Err: fmt.Errorf("has %s rows, and the limit is %d", phrase.Thousands(len(rows)), mostIERows)}
	}
	for i, row := range rows {
		err := row.validate()
		if key(row) == "" {
			err = fmt.Errorf("the %s is missing", keyName)
		} else if twin := slices.IndexFunc(rows[:i], func(r Row) bool { return ascii.EqualFold(key(r), key(row)) }); err == nil && twin >= 0 {
			err = fmt.Errorf("row %d already has the %s %q", twin+1, keyName, key(row))
		}
		if err != nil {
			return &ietable.Error{Table: table, Row: i + 1, Err: err}
		}
	}
	return nil
}

func (a IEAssociation) validate() error {
	if err := cmp.Or(
		validateIEValue("type", a.Type), validateIEValue("extension", a.Extension),
		validateIEValue("prog_id", a.ProgID), validateIEValue("clsid", a.CLSID),
	); err != nil {
		return err
	}
	if top, sub, _ := strings.Cut(a.Type, "/"); a.Type != "" && (top == "" || sub == "" || strings.ContainsAny(a.Type, " ;,")) {
		return fmt.Errorf("%.60q is not a type: write it as text/plain, with no parameters", a.Type)
	}
	if e := a.Extension; e != "" && (len(e) < 2 || e[0] != '.' || strings.ContainsAny(e[1:], ` ./\`)) {
		return fmt.Errorf("%.60q is not an extension: write it as .txt, with one dot at the start", e)
	}
	return nil
}

func (h IEHandler) validate() error {
	return cmp.Or(validateIEValue("prog_id", h.ProgID), oneOf("answer", h.Answer, ieAnswers))
}

func validateIEValue(name, value string) error {
	if len(value) > longestIEValue {
		return fmt.Errorf("the %s has %s, and the limit is %d", name, phrase.Count(len(value), "byte"), longestIEValue)
	}
	for _, r := range value {
		if r < ' ' || r > '~' {
			return fmt.Errorf("the %s holds %q: use printable ASCII only", name, r)
		}
	}
	return nil
}
