// Package mediatype parses, serializes and classifies MIME types as today's MIME Sniffing standard does.
//
// Its strings hold bytes, as in a header.
package mediatype

import (
	"errors"
	"iter"
	"strings"

	"github.com/mimescope/mimescope/internal/ascii"
)

// Type is a parsed MIME type.
type Type struct {
	// Essence is type "/" subtype, in lower case.
	Essence string
	// Params are in the order of the input, with lower-case names and no repeats.
	Params []Param
}

// Param is a parameter of a MIME type.
type Param struct{ Name, Value string }

// Param returns the value of the parameter with a lower-case name.
func (t Type) Param(name string) (value string, ok bool) {
	for _, p := range t.Params {
		if p.Name == name {
			return p.Value, true
		}
	}
	return "", false
}

// String serializes the type, quoting only the values that need it.
//
// https://mimesniff.spec.whatwg.org/#serializing-a-mime-type
func (t Type) String() string {
	var out strings.Builder
	out.WriteString(t.Essence)
	for _, p := range t.Params {
		out.WriteString(";" + p.Name + "=")
		if IsToken(p.Value) {
			out.WriteString(p.Value)
			continue
		}
		out.WriteString(Quote(p.Value))
	}
	return out.String()
}

// Parse reads a MIME type from bytes. Only a bad type or subtype is an error: bad parameters are dropped.
//
// https://mimesniff.spec.whatwg.org/#parsing-a-mime-type
func Parse(value string) (Type, error) {
	head := ScanHead(value)
	if head.Fault != "" {
		return Type{}, errors.New(string(head.Fault))
	}
	parsed := Type{Essence: head.Essence}
	for p := range ScanParams(value) {
		if p.Fault == "" {
			parsed.Params = append(parsed.Params, p.Param)
		}
	}
	return parsed, nil
}

// Fault says why a type does not parse, or why a parameter is dropped.
type Fault string

// The faults of a type, then those of a parameter.
const (
	FaultEmpty     Fault = "it is empty"
	FaultNoSlash   Fault = "it has no slash between a type and a subtype"
	FaultNoType    Fault = "nothing stands before the slash"
	FaultNoSubtype Fault = "nothing stands after the slash"
	FaultCharacter Fault = "it holds a character that a type's name may not have"
	FaultNoValue   Fault = "it has no value"
	FaultName      Fault = "its name is empty or holds a character that a name may not have"
	FaultValue     Fault = "its value holds a control character"
	FaultRepeated  Fault = "an earlier parameter has the same name"
)

// Head is the part of a value ahead of its parameters.
type Head struct {
	// Essence is empty if there is a Fault.
	Essence string
	Fault   Fault
	// Start and End enclose the essence, or what is at fault.
	Start, End int
}

// ScanHead reads the essence. It allocates only if the essence has an upper-case letter.
func ScanHead(value string) Head {
	start, end := trim(value, 0, len(value))
	if start == end {
		return Head{Fault: FaultEmpty, Start: start, End: end}
	}
	slash := skipToken(value, start, end)
	switch {
	case slash == end || !strings.Contains(value[slash:end], "/"):
		return Head{Fault: FaultNoSlash, Start: start, End: end}
	case value[slash] != '/':
		return Head{Fault: FaultCharacter, Start: slash, End: slash + 1}
	case slash == start:
		return Head{Fault: FaultNoType, Start: slash, End: slash + 1}
	}
	_, end = trim(value, slash, find(value, slash, end, ';'))
	if end == slash+1 {
		return Head{Fault: FaultNoSubtype, Start: slash, End: end}
	}
	if bad := skipToken(value, slash+1, end); bad < end {
		return Head{Fault: FaultCharacter, Start: bad, End: bad + 1}
	}
	return Head{Essence: ascii.Lower(value[start:end]), Start: start, End: end}
}

// ScannedParam is a parameter as written, kept or not.
type ScannedParam struct {
	Param
	// Fault says why the parameter is dropped, and is empty if it is kept.
	Fault      Fault
	Start, End int
}

// ScanParams yields what stands after each semicolon of a value whose head parses.
func ScanParams(value string) iter.Seq[ScannedParam] {
	return func(yield func(ScannedParam) bool) {
		_, end := trim(value, 0, len(value))
		value := value[:end]
		seen := map[string]bool{}
		for at := find(value, 0, end, ';'); at < end; {
			p := scanParam(value, at+1)
			at = p.End
			if p.Fault == "" && seen[p.Name] {
				p.Fault = FaultRepeated
			}
			seen[p.Name] = seen[p.Name] || p.Fault == ""
			if p.Start < p.End && !yield(p) {
				return
			}
		}
	}
}

func scanParam(value string, at int) ScannedParam {
	at = ascii.Skip(value, at, whitespace)
	p := ScannedParam{Start: at, End: find(value, at, len(value), ';')}
	equals := find(value, at, p.End, '=')
	p.Name = ascii.Lower(value[at:equals])
	if equals+1 < p.End && value[equals+1] == '"' {
		closed := QuotedEnd(value, equals+1)
		p.Value = Unquote(value[equals+1 : closed])
		p.End = find(value, closed, len(value), ';')
	} else if p.Value = strings.TrimRight(value[min(equals+1, p.End):p.End], whitespace); p.Value == "" {
		p.Fault = FaultNoValue
		return p
	}
	if !IsToken(p.Name) {
		p.Fault = FaultName
	} else if strings.ContainsFunc(p.Value, isControl) {
		p.Fault = FaultValue
	}
	return p
}
