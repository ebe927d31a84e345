package inspect

import (
	"strings"

	"github.com/mimescope/mimescope/engine/internal/fetch"
	"github.com/mimescope/mimescope/engine/internal/label"
	"github.com/mimescope/mimescope/engine/model"
	"github.com/mimescope/mimescope/internal/inspection"
	"github.com/mimescope/mimescope/internal/mediatype"
	"github.com/mimescope/mimescope/internal/phrase"
	"github.com/mimescope/mimescope/internal/pick"
)

// editions lists how each edition reads the Content-Type, today's first. read is given the index of its last line.
var editions = []struct {
	profile model.ProfileID
	read    func(headers model.Headers, last int) inspection.Reading
	method  string
}{
	{model.WHATWG, readAsFetch, "All lines are joined and cut at commas, and the last valid piece counts. Of parameters with one name, the first wins."},
	{model.WHATWG2014, readLeniently, "The last line counts, and any bytes around a slash make a type. Of parameters with one name, the last wins."},
	{model.IETF2010, readHead, "The last line counts, and its parameters are ignored. The draft defines no serialization, groups or charset."},
	{model.HTML2007, readHeadAndCharset, "The last line counts. Its parameters are ignored, but for a routine that looks for a charset in the first. " +
		"The draft defines no serialization or groups."},
}

// noType is the reading of a header that gives none. why is a clause.
func noType(why string) inspection.Reading {
	return inspection.Reading{Fault: "There is no type: " + why + "."}
}

func readingOf(head mediatype.Head) inspection.Reading {
	if head.Fault != "" {
		return noType(string(head.Fault))
	}
	top, subtype, _ := strings.Cut(head.Essence, "/")
	return inspection.Reading{Type: phrase.Visible(top), Subtype: phrase.Visible(subtype)}
}

func readHead(headers model.Headers, last int) inspection.Reading {
	return readingOf(mediatype.ScanHead(headers[last].Trimmed()))
}

// readHeadAndCharset can find a charset in a header that has no type.
func readHeadAndCharset(headers model.Headers, last int) inspection.Reading {
	r := readHead(headers, last)
	if charset, found := label.Charset(headers, last, nil); found {
		r.Charset = new(phrase.Visible(charset))
	}
	return r
}

func readAsFetch(headers model.Headers, _ int) inspection.Reading {
	supplied, ok := fetch.Extract(headers)
	if !ok {
		return noType(whyNoPieceCounts(headers))
	}
	r := readingOf(mediatype.Head{Essence: supplied.Essence})
	r.Serialization, r.Groups = phrase.Visible(supplied.String()), mediatype.Groups(supplied.Essence)
	for _, p := range supplied.Params {
		addParameter(&r, label.Param{Name: p.Name, Value: p.Value})
	}
	return r
}

func whyNoPieceCounts(headers model.Headers) string {
	list := fetch.Join(headers, model.ContentType, false)
	if _, _, next := fetch.Piece(list.Text, 0); next <= len(list.Text) {
		return "each of its comma-separated pieces is invalid or `*/*`"
	}
	if fault := mediatype.ScanHead(list.Text).Fault; fault != "" {
		return string(fault)
	}
	return "`*/*` names no type in particular"
}

func readLeniently(headers model.Headers, last int) inspection.Reading {
	value := headers[last].Trimmed()
	head := label.ScanLenient(value)
	r := readingOf(head)
	if head.Fault == "" {
		params := label.LenientParams(value, head)
		r.Serialization, r.Groups = phrase.Visible(label.SerializeLenient(head.Essence, params)), label.LenientGroups(head.Essence)
		for _, p := range params {
			addParameter(&r, p)
		}
	}
	return r
}

func addParameter(r *inspection.Reading, p label.Param) {
	value := pick.If(p.Valueless, nil, new(phrase.Visible(p.Value)))
	r.Parameters = append(r.Parameters, inspection.Parameter{Name: phrase.Visible(p.Name), Value: value})
	if p.Name == "charset" && value != nil {
		r.Charset = value
	}
}
