package view

import (
	"strconv"

	"github.com/mimescope/mimescope/app/course"
	m "github.com/mimescope/mimescope/app/markup"
	"github.com/mimescope/mimescope/app/state"
	"github.com/mimescope/mimescope/internal/phrase"
)

// The actions of a teacher's pages, and of handing in.
const (
	OpenDeskFiles   m.Action = "desk-files"
	DismissProblems m.Action = "dismiss-problems"
	SetStudentName  m.Action = "student-name"
	SaveAnswers     m.Action = "save-answers"
	StartAfresh     m.Action = "start-afresh"
	SaveResults     m.Action = "save-results"
	ClearResults    m.Action = "clear-results"
)

// LessonPageTitle names the lesson or the tool on screen.
func LessonPageTitle(a *state.App) string {
	switch {
	case a.Lesson != nil:
		return a.Lesson.Name()
	case a.Desk.Tool == state.ToolEdit:
		return "Make a lesson"
	case a.Desk.Tool == state.ToolResults:
		return "Class results"
	}
	return "Open a lesson"
}

// teaching draws a lesson or one of a teacher's tools.
func teaching(a *state.App) (page, tools *m.Node) {
	if l := a.Lesson; l != nil {
		whole := m.If(l.Packed != "" && (l.Whole || l.Printed), m.Memo(linkedHandout{&l.Lesson, a.Root, l.Whole}))
		return m.Group(lesson(a), whole), lessonTools(l)
	} else if a.Editing() != nil {
		return editor(a), editorTools()
	}
	d := a.Desk
	page = m.El("main", "page desk", m.Plain("h1", LessonPageTitle(a)))
	switch d.Tool {
	case state.ToolOpen:
		page.Add(problems(d), dropZone("Drop a lesson file here", "Choose a file", false, "It opens in your browser, and is sent nowhere."))
	case state.ToolResults:
		page.Add(results(a))
	}
	return page, nil
}

// problems lists what could not be read.
func problems(d *state.Desk) *m.Node {
	if d == nil || d.Problems == nil {
		return nil
	}
	return m.Div("problem", m.Div("", m.Map(d.Problems, paragraph)), closeButton(DismissProblems)).Role("alert").TestID("problem")
}

func dropZone(title, label string, multiple bool, note string) *m.Node {
	return m.Div("desk-drop", m.Plain("h2", title), fileButton(label, "desk-files", OpenDeskFiles, multiple), hint(note))
}

func results(a *state.App) *m.Node {
	class := a.Desk.Class
	return m.Group(
		m.P("lead", "Each student presses Hand in and sends you the file. Every answer in it is checked again here. "+
			"This is no exam: a student can look up the answers in the playground, edit the file, or give any name."),
		dropZone("Drop your students' files here", "Choose files", true, "They are read in this tab, and are neither stored nor sent anywhere.").
			ClassIf(len(class) > 0, "small"),
		problems(a.Desk),
		m.If(len(class) > 1, m.P("hint", "These files do not all hold the same questions and tasks, so each set has its own table. "+
			"If you gave out only one, the others were changed.").TestID("several-lessons")),
		m.Each(class, func(i int, r *course.Results) *m.Node {
			return m.El("section", "card results",
				m.Div("card-head",
					m.El("h2", "", m.Text(r.Lesson.Name()+" "), m.Span("hint", phrase.Count(len(r.Students), "file"))),
					button("small", "Remove", ClearResults).Index(i).TestID("clear-results"),
					button("small primary", "Save as CSV", SaveResults).Index(i).TestID("save-results")),
				m.Div("scrolls", resultsTable(r, a.Root)).Attr("tabindex", "0").Role("group").Label("Results "+strconv.Itoa(i+1)),
			).TestID("results")
		}),
	)
}

func resultsTable(r *course.Results, root string) *m.Node {
	heading := func(scope, text, below string) *m.Node {
		return m.El("th", "", m.Text(text), m.Span("hint", below)).Attr("scope", scope)
	}
	outOf := func(n, all int) *m.Node { return m.Plain("td", strconv.Itoa(n)+" of "+strconv.Itoa(all)) }
	parts, right := r.Lesson.Parts, make([]int, len(r.Lesson.Parts))
	rows := m.Map(r.Students, func(s course.Student) *m.Node {
		return m.El("tr", "", heading("row", s.Name, s.File), outOf(s.Score, len(parts)), m.Each(s.Answers, func(i int, answer course.Answer) *m.Node {
			below := m.Sentence(parts[i].Chosen(answer))
			if s.Marks[i] == course.Right {
				right[i]++
				below = nil
			}
			if parts[i].Task != nil && answer.Attempt != "" {
				below = outLink(root+"#"+string(answer.Attempt), "See their response")
			}
			return m.El("td", "", markOf(&parts[i], answer, s.Marks[i]), m.El("span", "hint", below))
		})).TestID("student")
	})
	return m.El("table", "",
		m.El("thead", "", m.El("tr", "", heading("col", "Student", ""), heading("col", "Right", ""),
			m.Each(r.Lesson.Labels(), func(i int, label string) *m.Node { return heading("col", label, parts[i].Title) }))),
		m.El("tbody", "", rows),
		m.El("tfoot", "", m.El("tr", "", heading("row", "Right in the class", ""), m.El("td", ""),
			m.Each(right, func(_, n int) *m.Node { return outOf(n, len(r.Students)) }))),
	)
}

func markOf(p *course.Part, answer course.Answer, mark course.Mark) *m.Node {
	level, sign := [...]string{"unknown", "danger", "calm"}[mark], [...]string{"–", "✗", "✓"}[mark]
	if mark == course.Right && answer.SawSolution {
		level = "caution"
	}
	return m.El("span", "mark "+level, m.Span("bead", sign).Aria("hidden", true), m.Text(capitalized(p.MarkWords(answer, mark)))).TestID("mark")
}

func handInDialog(l *state.Lesson) *m.Node {
	s := &l.Sheet
	return modal("hand-in", "Hand in your answers",
		m.El("dl", "", m.Each(s.Lesson.Labels(), func(i int, label string) *m.Node {
			p := &s.Lesson.Parts[i]
			return m.Div("", m.Plain("dt", titled(label, p.Title)), m.El("dd", "", markOf(p, s.Answers[i], s.Marks[i])))
		})),
		m.El("form", "",
			field("Your name", m.El("input", "").Hook("student-name").Value(s.Name).On("input", SetStudentName).
				Attr("maxlength", "200").Attr("autocomplete", "name").Flag("required", true).Flag("autofocus", true)),
			m.El("button", "primary", m.Text("Save my answers")).TestID("save-answers"),
		).On("submit", SaveAnswers),
		hint("Give the file to your teacher: this page sends nothing. Your first choice in each question counts. This is practice, and no exam."),
		m.If(s.Unkept, fault("unkept", "This browser does not keep your answers, so save them before you close the tab.")),
		details("", "Are these someone else's answers?",
			button("small", "Delete them and start afresh", StartAfresh).TestID("start-afresh")),
	)
}
