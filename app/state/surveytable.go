package state

import (
	"slices"
	"strconv"
	"strings"

	"github.com/mimescope/mimescope/engine/paste"
	"github.com/mimescope/mimescope/engine/review"
	"github.com/mimescope/mimescope/internal/phrase"
	"github.com/mimescope/mimescope/internal/survey"
)

const (
	// SurveyPage is how many lines of a survey's table are shown at a time.
	SurveyPage = 50
	// foldedRows is how many rows a group shows at first, in a table too long for one page.
	foldedRows = 5
)

// RowGroup is what the rows of one group have in common: their worst finding, or the reason why they have none.
type RowGroup struct {
	Standing   survey.Standing
	Grade      review.Grade
	Historical bool
	// Title is a sentence, in which backticks enclose code. It is empty for the rows with no finding.
	Title string
}

// TableLine is a row, or else the head or the foot of a group.
type TableLine struct {
	Group RowGroup
	// Row is nil for a head or a foot. Index is the row's place in Survey.Rows, or that of the group's first row.
	Row   *SurveyRow
	Index int
	// Count is the number of rows in the group that match the filter.
	Count int
	// Hidden is set only on a foot, and counts the rows that are folded away.
	Hidden int
}

// table is a survey's rows as they are laid out: filtered, grouped and folded.
type table struct {
	filter   string
	unfolded []RowGroup
	page     int
	// lines and order are worked out when they are asked for. order has the index of each row that matches, folded or not.
	lines []TableLine
	order []int
	fresh bool
}

// Filter is the words that a row must hold to be shown.
func (s *Survey) Filter() string { return s.table.filter }

// SetFilter shows only the rows whose name, status, context, type, outcome or finding hold every word of the text.
func (s *Survey) SetFilter(text string) { s.table = table{filter: text} }

// Unfold shows every row of the group that a row is in.
func (s *Survey) Unfold(index int) {
	s.table.unfolded, s.table.fresh = append(s.table.unfolded, s.Rows[index].Group), false
}

// Matching counts the rows that the filter lets through.
func (s *Survey) Matching() int { return len(s.laidOut().order) }

// Page is the index of the page in sight.
func (s *Survey) Page() int { return min(s.table.page, s.Pages()-1) }

// Pages is the number of pages of lines.
func (s *Survey) Pages() int { return max((len(s.laidOut().lines)+SurveyPage-1)/SurveyPage, 1) }

// Turn moves by some pages, within bounds.
func (s *Survey) Turn(pages int) { s.table.page = min(max(s.Page()+pages, 0), s.Pages()-1) }

// Lines is the page in sight. It starts with the head of a group, even if that group began on an earlier page.
func (s *Survey) Lines() []TableLine {
	all, first := s.laidOut().lines, s.Page()*SurveyPage
	lines := all[first:min(first+SurveyPage, len(all))]
	if len(lines) > 0 && !lines[0].IsHead() {
		return slices.Concat([]TableLine{{Group: lines[0].Group, Count: lines[0].Count}}, lines)
	}
	return slices.Clip(lines)
}

// IsHead reports whether the line is the title of a group.
func (l TableLine) IsHead() bool { return l.Row == nil && l.Hidden == 0 }

// Neighbours gives the indexes of the rows before and after the chosen one in the table, each -1 if there is none.
func (s *Survey) Neighbours() (before, after int) {
	order := s.laidOut().order
	at := slices.IndexFunc(order, func(index int) bool { return s.Rows[index] == s.Chosen })
	before, after = -1, -1
	if at > 0 {
		before = order[at-1]
	}
	if at+1 < len(order) {
		after = order[at+1]
	}
	return before, after
}

func (s *Survey) laidOut() *table {
	t := &s.table
	if t.fresh {
		return t
	}
	matching := s.holding(strings.Fields(strings.ToLower(t.filter)))
	groups := survey.GroupBy(matching, func(index int) (RowGroup, bool) { return s.Rows[index].Group, true })
	t.lines, t.order, t.fresh = nil, make([]int, 0, len(matching)), true
	for _, indexes := range groups {
		line, shown := TableLine{Group: s.Rows[indexes[0]].Group, Index: indexes[0], Count: len(indexes)}, indexes
		if len(matching)+len(groups) > SurveyPage && len(groups) > 1 && len(indexes) > foldedRows+1 && !slices.Contains(t.unfolded, line.Group) {
			shown = indexes[:foldedRows]
		}
		t.lines, t.order = append(t.lines, line), append(t.order, indexes...)
		for _, index := range shown {
			t.lines = append(t.lines, TableLine{Group: line.Group, Row: s.Rows[index], Index: index, Count: line.Count})
		}
		if line.Hidden = len(indexes) - len(shown); line.Hidden > 0 {
			t.lines = append(t.lines, line)
		}
	}
	return t
}

// holding has the indexes of the rows that hold all the words.
func (s *Survey) holding(words []string) (matching []int) {
	for index, row := range s.Rows {
		if !slices.ContainsFunc(words, func(word string) bool { return !strings.Contains(row.words, word) }) {
			matching = append(matching, index)
		}
	}
	return matching
}

// searchWords is all that the filter looks at in a row.
func searchWords(row *SurveyRow) string {
	parts := phrase.Parts{row.Name, row.Group.Title, row.Fault}
	parts.AddIf(row.Kind != paste.KindResponse, row.Kind.Label())
	parts.AddIf(row.Status != 0, strconv.Itoa(row.Status))
	if row.Group.Standing == survey.Judged {
		parts = append(parts, string(row.Group.Grade), row.Case.Context.Noun(), row.Answer.Result.Type, string(row.Answer.Result.Outcome))
	}
	return strings.ToLower(strings.Join(parts, "\n"))
}
