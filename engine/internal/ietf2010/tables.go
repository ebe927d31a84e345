package ietf2010

import (
	"slices"

	"github.com/mimescope/mimescope/engine/internal/edition"
	"github.com/mimescope/mimescope/engine/internal/signature"
	"github.com/mimescope/mimescope/engine/trace"
)

func imageRows() []signature.Row {
	return append(edition.EarlyImages(), signature.Icon.As("image/vnd.microsoft.icon"))
}

// unknownRows is the table of §5, with its security column.
func unknownRows() []signature.Row {
	return slices.Concat(
		classed(signature.Scriptable, scriptableRows()...),
		classed(signature.Safe, signature.PostScript),
		classed(signature.Unclassed, edition.ByteOrderMarks(4, edition.RulingShortBOM)...),
		classed(signature.Safe, imageRows()...),
		classed(signature.Safe, edition.RARWithSpace("E-2010-2"), signature.ZIP, signature.Gzip),
	)
}

func scriptableRows() []signature.Row {
	rows := edition.ScriptableRows(trace.Ruling{ID: "E-2010-5", Text: "As written, rows that skip whitespace run to the end of the body. We stop at 512 bytes, like the other rows."})
	for i, row := range rows {
		if row.Ends != "" {
			rows[i] = row.Ruled(trace.Ruling{ID: "E-2010-4", Text: "The draft's test of the byte after the tag's name can be read as always failing. " +
				"We fail it only if the byte is neither a space nor `>`."})
		}
		if row.Key == "html-font" {
			rows[i] = rows[i].Ruled(trace.Ruling{ID: "E-2010-3", Text: "Our copy of the draft has lost this row's pattern. We restore it after its neighbours."})
		}
	}
	return rows
}

func classed(security signature.Security, rows ...signature.Row) []signature.Row {
	rows = slices.Clone(rows)
	for i := range rows {
		rows[i].Security = security
	}
	return rows
}

// safeRows is what the security column lets a text/plain label turn into.
func safeRows() []signature.Row {
	rows := slices.DeleteFunc(unknownRows(), func(row signature.Row) bool { return row.Security != signature.Safe })
	for i := range rows {
		// These rows are tried only on a body that has a binary byte.
		rows[i].SampleEnd = "\x00"
		rows[i].Departure = "Today a `text/plain` body with a binary byte is always `application/octet-stream`."
	}
	return rows
}
