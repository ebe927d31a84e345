package chromium

import (
	"fmt"
	"strings"

	"github.com/mimescope/mimescope/engine/internal/fetch"
	"github.com/mimescope/mimescope/engine/internal/record"
	"github.com/mimescope/mimescope/engine/internal/rules"
	"github.com/mimescope/mimescope/engine/model"
	"github.com/mimescope/mimescope/engine/trace"
	"github.com/mimescope/mimescope/internal/ascii"
	"github.com/mimescope/mimescope/internal/cause"
	"github.com/mimescope/mimescope/internal/phrase"
)

// A hostile header can hold many thousands of pieces; a trace shows no more than these, and the winner.
const mostPieceSteps = 20

var (
	labelSource = source("net/http/http_util.cc")
	pieceStep   = &trace.Decl{ID: "label.piece", Question: "Is this piece the type?", Section: labelSource}
)

var suppliedType = &rules.Rule{
	Box: "Read the headers",
	Step: &trace.Decl{
		ID: "label", Topic: trace.TopicLabel, Question: "Find the declared type", Task: true, Section: labelSource,
		Departure: "The standard ignores a piece that is not a well-formed type. Chromium takes any bytes around a slash, " +
			"up to the first whitespace, `;` or `(`.",
	},
	Inner: []*trace.Decl{pieceStep},
	Do: func(s *rules.State) {
		list := fetch.Join(s.Case.Headers, model.ContentType, s.Tracing())
		var found reading
		if list.Lines > 0 {
			found = readings.Of(list.Text, readPieces)
		}
		winner, count := found.winner, found.count
		s.Label = ascii.Lower(list.Text[winner.start:winner.typeEnd])
		if count > 1 && winner.counts {
			s.BecauseOf(cause.Clause{Text: "the last usable of {n Content-Type piece} wins", N: count})
		}
		if s.Tracing() {
			describeLabel(s, &list, winner, count)
		}
	},
}

// piece is one comma-separated part of a Content-Type. Its type runs from start to typeEnd.
type piece struct {
	start, typeEnd, end int
	counts              bool
}

// reading is the last piece that counts, among so many.
type reading struct {
	winner piece
	count  int
}

var readings rules.Memo[reading]

func readPieces(text string) (r reading) {
	for start, end := range fetch.Pieces(text) {
		r.count++
		if p := readPiece(text, start, end); p.counts {
			r.winner = p
		}
	}
	return r
}

func readPiece(value string, start, end int) piece {
	word := ascii.Before(value[start:end], " \t;(")
	// Only a bare wildcard is passed over: one with a parameter wins like any type.
	return piece{start, start + len(word), end, strings.Contains(word, "/") && value[start:end] != "*/*"}
}

func describeLabel(s *rules.State, list *fetch.List, winner piece, count int) {
	switch count {
	case 0:
		s.Step.Explain("The response has no Content-Type header, so it declares no type.")
	case 1:
		start, end, _ := fetch.Piece(list.Text, 0)
		describePiece(s.Step, list, readPiece(list.Text, start, end), winner)
	default:
		s.Step.Explain(fmt.Sprintf("The Content-Type has %s, in %s. Lines are joined, then cut at each comma outside quotes, "+
			"and the last piece whose first word has a slash wins.", phrase.Count(count, "piece"), phrase.Count(list.Lines, "line")))
		describePieces(s, list, winner)
	}
	s.Step.Answered(trace.Info, "none").Set("supplied type", rules.TypeValue(s.Label))
	if winner.counts {
		s.Step.Answered(trace.Info, rules.TypeValue(s.Label))
		// An open quote can carry a type on into the next line; the mark stays within its first.
		header, _, at := list.Locate(winner.start)
		s.LabelCameFrom(header, at, min(at+len(s.Label), len(s.Case.Headers[header].Value)))
	}
}

func describePieces(s *rules.State, list *fetch.List, winner piece) {
	s.Rec.Indent(1)
	defer s.Rec.Indent(-1)
	number := 0
	for start, end := range fetch.Pieces(list.Text) {
		p := readPiece(list.Text, start, end)
		if number++; number == mostPieceSteps+1 {
			s.Step.Explain(fmt.Sprintf("Only the first %d pieces and the winner are shown.", mostPieceSteps))
		}
		if number > mostPieceSteps && p.start > winner.start {
			break
		} else if number > mostPieceSteps && p != winner {
			continue
		}
		step := s.Rec.Step(pieceStep)
		step.Task, step.Question = true, fmt.Sprintf("Piece %s: %s", phrase.Thousands(number), phrase.Code(list.Text[p.start:p.end]))
		describePiece(step, list, p, winner)
		s.Step.Marks = append(s.Step.Marks, step.Marks...)
	}
}

func describePiece(step *record.Step, list *fetch.List, p, winner piece) {
	text, essence := list.Text[p.start:p.end], phrase.Code(ascii.Lower(list.Text[p.start:p.typeEnd]))
	switch {
	case text == "":
		step.Answered(trace.No, "empty").Explain("The value is empty, which counts as no type.")
	case text == "*/*":
		list.Mark(step, p.start, p.end, trace.Skipped)
		step.Answered(trace.No, "wildcard").Explain("`*/*` names no type in particular, and is ignored.")
	case !p.counts:
		list.Mark(step, p.start, p.end, trace.Failed)
		step.Answered(trace.No, "invalid").Explain(phrase.Code(text) + " is ignored, since no slash comes ahead of its first whitespace, `;` or `(`.")
	case p != winner:
		list.Mark(step, p.start, p.end, trace.Skipped)
		step.Answered(trace.No, "loses").Explain(essence + " is a usable type, but a later one replaces it.")
	default:
		list.Mark(step, p.start, p.typeEnd, trace.Matched)
		list.Mark(step, p.typeEnd, p.end, trace.Skipped)
		step.Answered(trace.Yes, "wins").Explain("The Content-Type says that the body is " + essence + ".")
		if p.typeEnd < p.end {
			step.Explain("The type ends at the first whitespace, `;` or `(`, and what follows has no part in sniffing.")
		}
	}
}

var noSniff = &rules.Rule{
	Step: &trace.Decl{ID: "nosniff", Topic: trace.TopicNoSniff, Question: "Is nosniff set?", Section: snifferSource},
	If:   fetch.NoSniff.If,
}

// startFromLabel gives a subresource its type, which stays unless a decoder's signature replaces it.
var startFromLabel = &rules.Rule{Do: func(s *rules.State) { s.Type = s.Label }}
