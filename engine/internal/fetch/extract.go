package fetch

import (
	"iter"
	"slices"

	"github.com/mimescope/mimescope/engine/internal/rules"
	"github.com/mimescope/mimescope/engine/model"
	"github.com/mimescope/mimescope/engine/trace"
	"github.com/mimescope/mimescope/internal/cause"
	"github.com/mimescope/mimescope/internal/mediatype"
)

var (
	extractSection = Section("concept-header-extract-mime-type", "extract a MIME type")
	pieceStep      = &trace.Decl{ID: "label.piece", Question: "Is this piece the type?", Section: extractSection}
	losersStep     = &trace.Decl{ID: "label.losers", Question: "Earlier pieces lose", Task: true, Section: extractSection}
)

// SuppliedType is the rule that finds the supplied type of an HTTP response.
var SuppliedType = &rules.Rule{
	Box:   "Read the headers",
	Step:  &trace.Decl{ID: "label", Topic: trace.TopicLabel, Question: "Find the declared type", Task: true, Section: extractSection},
	Inner: []*trace.Decl{pieceStep, losersStep},
	Only:  (*rules.State).OverHTTP,
	Do: func(s *rules.State) {
		list := Join(s.Case.Headers, model.ContentType, s.Tracing())
		var found extraction
		if list.Lines > 0 {
			found = extractions.Of(list.Text, extract)
		}
		if s.Label = found.winner.head.Essence; found.pieces > 1 && s.Label != "" {
			s.BecauseOf(cause.Clause{Text: "the last valid of {n Content-Type piece} wins", N: found.pieces})
		}
		if s.Tracing() {
			describeExtraction(s, &list, found)
		}
	},
}

// piece is one comma-separated part of a Content-Type.
type piece struct {
	start, end int
	head       mediatype.Head
}

// counts reports whether the piece can be the supplied type.
func (p piece) counts() bool { return p.head.Essence != "" && p.head.Essence != "*/*" }

// pieces yields each piece of a Content-Type, with its index.
func pieces(text string) iter.Seq2[int, piece] {
	return func(yield func(int, piece) bool) {
		for i, at := 0, 0; at <= len(text); i++ {
			var p piece
			p.start, p.end, at = Piece(text, at)
			if p.head = mediatype.ScanHead(text[p.start:p.end]); !yield(i, p) {
				return
			}
		}
	}
}

// extraction is the last piece that counts, if any does, and its index among so many pieces.
type extraction struct {
	winner        piece
	index, pieces int
}

var extractions rules.Memo[extraction]

// extract finds the piece that supplies the type.
//
// https://fetch.spec.whatwg.org/#concept-header-extract-mime-type
func extract(text string) extraction {
	found := extraction{index: -1}
	for i, p := range pieces(text) {
		if found.pieces++; p.counts() {
			found.winner, found.index = p, i
		}
	}
	return found
}

// Extract returns the whole type that the Content-Type lines supply, parameters included.
func Extract(headers model.Headers) (mediatype.Type, bool) {
	supplied := merges.Of(Join(headers, model.ContentType, false).Text, merge).supplied
	supplied.Params = slices.Clone(supplied.Params)
	return supplied, supplied.Essence != ""
}

// merged is the winning piece, parsed. inherited says that its charset is that of an earlier piece.
type merged struct {
	supplied  mediatype.Type
	inherited bool
}

var merges rules.Memo[merged]

// merge parses the winning piece. If it has no charset, it inherits that of the piece which began its run of one essence.
func merge(text string) (m merged) {
	var charset string
	var hasCharset bool
	for _, p := range pieces(text) {
		if !p.counts() {
			continue
		}
		parsed, err := mediatype.Parse(text[p.start:p.end])
		if err != nil {
			continue
		}
		own, hasOwn := parsed.Param("charset")
		if parsed.Essence != m.supplied.Essence {
			charset, hasCharset = own, hasOwn
		}
		if m.inherited = hasCharset && !hasOwn; m.inherited {
			parsed.Params = append(parsed.Params, mediatype.Param{Name: "charset", Value: charset})
		}
		m.supplied = parsed
	}
	return m
}
