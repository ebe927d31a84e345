package firefox

import (
	"strings"

	"github.com/mimescope/mimescope/engine/internal/browser"
	"github.com/mimescope/mimescope/engine/internal/naming"
	"github.com/mimescope/mimescope/engine/internal/rules"
	"github.com/mimescope/mimescope/engine/model"
	"github.com/mimescope/mimescope/engine/trace"
	"github.com/mimescope/mimescope/internal/ascii"
	"github.com/mimescope/mimescope/internal/phrase"
	"github.com/mimescope/mimescope/internal/pick"
)

var dispositionSource = source("netwerk/mime/nsMIMEHeaderParamImpl.cpp")

// isAttachment reads the first word of Content-Disposition, whose lines are all alike by now.
func isAttachment(s *rules.State) bool {
	header := s.Case.Headers.First(model.ContentDisposition)
	value := s.Case.Headers[header].Value
	start, _ := ascii.TrimBlanks(value, 0, len(value))
	end := ascii.UpTo(value, start, "; \t")
	word := naming.DecodeWords(value[start:end])
	inline := word == "" || ascii.EqualFold(word, "inline") || ascii.HoldsAnyCase(word, 0, "filename")
	fate := pick.If(inline, trace.Read, trace.Matched)
	if s.Tracing() {
		s.Step.MarkHeader(header, start, end, fate).
			Explain("Firefox reads Content-Disposition up to the first `;` or whitespace, which gives " + phrase.Code(word) + ".")
	}
	return !inline
}

// namesPDF reports whether the URL or the file name in Content-Disposition ends in .pdf.
func namesPDF(s *rules.State) bool {
	const extension = ".pdf"
	path := browser.Path(s)
	name := path[strings.LastIndexByte(path, '/')+1:]
	if stem := len(name) - len(extension); stem > 0 && ascii.HoldsAnyCase(name, stem, extension) {
		s.Step.Explain("The URL's path does.")
		return true
	}
	header := s.Case.Headers.First(model.ContentDisposition)
	if header < 0 {
		return false
	}
	name, start, end := naming.InFirefoxHeader(s.Case.Headers[header].Value)
	if !strings.HasSuffix(name, extension) {
		s.Step.MarkHeader(header, start, end, trace.Read)
		return false
	}
	s.Step.MarkHeader(header, start, end, trace.Matched).Explain("The file name in Content-Disposition does.")
	return true
}
