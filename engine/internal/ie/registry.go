package ie

import (
	"cmp"
	"strings"

	"github.com/mimescope/mimescope/engine/internal/rules"
	"github.com/mimescope/mimescope/engine/model"
	"github.com/mimescope/mimescope/internal/ascii"
	"github.com/mimescope/mimescope/internal/lists"
	"github.com/mimescope/mimescope/internal/mediatype"
	"github.com/mimescope/mimescope/internal/phrase"
)

// The look-ups ignore case, as Windows does, and give the zero row for a key that is not there.

func byType(s *rules.State, essence string) model.IEAssociation {
	return lists.First(s.Case.IE.Effective().ContentTypes, func(a model.IEAssociation) bool { return ascii.EqualFold(a.Type, essence) })
}

func byExtension(s *rules.State, extension string) model.IEAssociation {
	return lists.First(s.Case.IE.Effective().Extensions, func(a model.IEAssociation) bool { return ascii.EqualFold(a.Extension, extension) })
}

// mimeHandler is the row for the MIME handler of the file's type.
func mimeHandler(s *rules.State) model.IEHandler {
	progID := byType(s, s.Type).ProgID
	return lists.First(s.Case.IE.Effective().Handlers, func(h model.IEHandler) bool { return ascii.EqualFold(h.ProgID, progID) })
}

// urlFileName splits the last part of a path. It leaves out what a link to the case would: the query, the fragment
// and ";name=value" parameters.
func urlFileName(path string) (stem, extension string) {
	path = ascii.Before(path, "?#")
	name := path[strings.LastIndexByte(path, '/')+1:]
	if bare, parameters, _ := strings.Cut(name, ";"); strings.Contains(parameters, "=") {
		name = bare
	}
	return splitName(name)
}

func splitName(name string) (stem, extension string) {
	if dot := strings.LastIndexByte(name, '.'); dot >= 0 {
		return name[:dot], name[dot:]
	}
	return name, ""
}

// suggestedName finds the filename parameter of Content-Disposition, as a range of the value of a header line.
func suggestedName(headers model.Headers) (line int, name span) {
	line = headers.Last(model.ContentDisposition)
	if line < 0 {
		return line, span{}
	}
	value := headers[line].Value
	for at, end := 0, 0; at < len(value); at = end + 1 {
		end = mediatype.UpToUnquoted(value, at, ';')
		equals := mediatype.UpToUnquoted(value[:end], at, '=')
		if equals == end || !ascii.EqualFold(strings.Trim(value[at:equals], " \t"), "filename") {
			continue
		}
		start, stop := ascii.TrimBlanks(value, equals+1, end)
		if start < stop && value[start] == '"' {
			start++
			stop = start + len(strings.TrimSuffix(value[start:stop], `"`))
		}
		if start < stop {
			return line, span{start, stop}
		}
	}
	return line, span{}
}

// nameCode quotes a file's name, or a part of one, for a sentence.
func nameCode(stem, extension string) string {
	return "`" + phrase.FileName(stem+extension) + "`"
}

// programOf names the associated program by its ProgID or else its CLSID, and is empty if there is none.
func programOf(a model.IEAssociation) string { return cmp.Or(a.ProgID, a.CLSID) }
