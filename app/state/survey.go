package state

import (
	"slices"
	"sort"

	"github.com/mimescope/mimescope/engine/model"
	"github.com/mimescope/mimescope/engine/paste"
	"github.com/mimescope/mimescope/engine/review"
	"github.com/mimescope/mimescope/internal/lists"
	"github.com/mimescope/mimescope/internal/phrase"
	"github.com/mimescope/mimescope/internal/survey"
	"github.com/mimescope/mimescope/internal/verdict"
)

// Survey is many responses at once, from several files, a HAR or a case file.
type Survey struct {
	Title string
	// Rows has the riskiest first, and then the order of the source.
	Rows []*SurveyRow
	survey.Tally
	hasFiles bool
	// Running says that reading goes on, and Progress how far it has come, from 0 to 1.
	Running  bool
	Progress float64
	// Note says why reading ended early, or what else to know about all rows.
	Note string
	// OneFile is the form of the single file that the rows came from, or paste.Auto.
	OneFile paste.Form
	// OfFiles says that the rows are files, which took their headers and options from the form.
	OfFiles bool
	// OfText says that the rows are the responses in the text box.
	OfText bool
	// File is that single file, for as long as it can be read again.
	File File
	// Form is how the rows were read, and Base the case from which they take whatever they do not give.
	Form paste.Form
	Base model.Case
	// keptAs is the table's key in the tab's storage, if it has been written there.
	keptAs string
	table  table
	Chosen *SurveyRow
}

// SurveyRow is one response with its verdict. It is never changed once made.
type SurveyRow struct {
	survey.Response
	Answer verdict.Answer
	// Fault says why the response has no verdict.
	Fault string
	// Status is the status code that came with the response, or 0.
	Status int
	Group  RowGroup
	words  string
	entry  paste.Entry
}

// Assess judges one entry. Like a single paste, it takes from base whatever the entry does not give.
func Assess(entry paste.Entry, form paste.Form, base model.Case) *SurveyRow {
	row := &SurveyRow{Response: survey.Response{Entry: entry}, entry: entry}
	if row.Case = withEntry(base, entry, form).WithDefaults(); entry.HasHeaders {
		row.Status = row.Case.Status
	}
	if row.Judge(); row.Case.Validate() != nil {
		row.Case = base.WithDefaults()
	}
	switch row.Group.Standing = row.Standing(); row.Standing() {
	case survey.SetAside:
		if row.Group.Title = row.Kind.Sentence(); row.Kind != paste.KindRedirect { // the browsers' rules do follow a redirect
			row.Fault = row.Group.Title
		}
	case survey.Unreadable:
		row.Fault = row.Err.Error()
	case survey.Judged:
		if row.Answer, row.Group.Grade = verdict.Of(row.Case).Answer, review.Worst(row.Findings); len(row.Findings) > 0 {
			row.Group.Historical, row.Group.Title = row.Findings[0].Historical, row.Findings[0].Title
		}
	}
	return row
}

// Add puts rows in their places.
func (s *Survey) Add(rows []*SurveyRow) {
	for _, row := range rows {
		if row.Name == "" {
			row.Name = "Response " + phrase.Thousands(len(s.Rows)+1)
		}
		row.words, s.table.fresh = searchWords(row), false
		at := sort.Search(len(s.Rows), func(i int) bool { return s.Rows[i].Rank() < row.Rank() })
		s.Rows = slices.Insert(s.Rows, at, row)
		s.hasFiles = s.hasFiles || !row.HasHeaders && row.Standing() == survey.Judged
		s.Count(&row.Response)
	}
}

// End adds the last rows. An error is what ended the reading early.
func (s *Survey) End(rows []*SurveyRow, err error) {
	s.Running = false
	if s.Add(rows); err != nil {
		s.Note = "Reading stopped: " + err.Error()
	}
}

// Stop ends the reading early, if it is still going on.
func (s *Survey) Stop() {
	if s.Running {
		s.Running, s.Note = false, "Cancelled. These are only the responses read until then."
	}
}

// UsesForm reports whether any row is a bare file, which took its headers from the form.
func (s *Survey) UsesForm() bool { return s.OfFiles && s.hasFiles }

// Again is an empty table for the same files, to be judged with other headers and options.
func (s *Survey) Again(base model.Case) *Survey {
	return &Survey{Title: s.Title, Note: s.Note, OfFiles: true, Form: paste.HAR, Base: base}
}

// Entries is what the rows were made from, to be judged again.
func (s *Survey) Entries() []paste.Entry {
	return lists.Map(s.Rows, func(row *SurveyRow) paste.Entry { return row.entry })
}

// OpenedRow is the row of the survey that the playground shows, or nil once it has gone on to another body.
func (a *App) OpenedRow() *SurveyRow {
	if a.Survey == nil || a.Survey.Chosen == nil || a.Survey.Chosen.Name != a.Bench.Name {
		return nil
	}
	return a.Survey.Chosen
}

// OpenRow opens a row of the survey in the playground. One with no verdict shows what is known of it, and why it has none.
func (a *App) OpenRow(index int) {
	row := a.Survey.Rows[index]
	a.Survey.Chosen = row
	a.Bench.openEntry(row.Case, row.entry, row.Name)
	a.Bench.Body.Remarks, a.Bench.Body.Fault = row.Remarks, row.Fault
}

// OpenRiskiest opens the first row that can be read. For Undo it is one step with the table that has just been read.
func (a *App) OpenRiskiest() {
	if first := slices.IndexFunc(a.Survey.Rows, func(row *SurveyRow) bool { return row.Fault == "" }); first >= 0 {
		a.Commit()
		a.history.amending = a.CanUndo() && a.history.steps[a.history.present-1].survey != a.Survey
		a.OpenRow(first)
	}
}

// Choose marks a row as the opened one, if the table has it and no other has been opened.
func (s *Survey) Choose(index int) {
	if s.Chosen == nil && index >= 0 && index < len(s.Rows) {
		s.Chosen = s.Rows[index]
	}
}
