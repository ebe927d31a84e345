package view

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/mimescope/mimescope/app/course"
	m "github.com/mimescope/mimescope/app/markup"
	"github.com/mimescope/mimescope/app/state"
	"github.com/mimescope/mimescope/internal/pick"
)

// The actions of a lesson.
const (
	GoToPart     m.Action = "part"
	ChoosePart   m.Action = "choose-part"
	MoveInLesson m.Action = "move"
	ShowCase     m.Action = "show-case"
	ShowSolution m.Action = "solution"
	RestartPart  m.Action = "restart-part"
	Present      m.Action = "present"
	// LeaveApp is on a link to a page that is a document of its own.
	LeaveApp m.Action = "leave"
)

// PartTitleID is the id of the heading of the part being shown.
const PartTitleID = "part-title"

// mostTabs is the number of parts past which they are listed in a menu.
const mostTabs = 7

func lessonTools(l *state.Lesson) *m.Node {
	return m.Group(
		anchor("button to-whole", "One page", l.WholeFragment()).Title("Read or print the whole lesson").TestID("whole"),
		button("to-whole", "Present", Present).TestID("present").Title("Large type, driven by the keyboard"),
		m.If(len(l.Sheet.Answers) > 0, opens(state.DialogHandIn, button("to-whole", "Hand in", OpenDialog)).Title("Save your answers as a file for your teacher")),
		anchor("button from-whole", "Back to the live lesson", l.Fragment(l.At, l.Shown)),
	)
}

func lesson(a *state.App) *m.Node {
	l := a.Lesson
	return m.El("main", "lesson",
		m.Div("lesson-head", lessonTitle(&l.Lesson, a.Root), partTabs(l), problems(a.Desk)),
		m.El("section", "card part", partText(l)).Label("The lesson's text").Attr("tabindex", "0"),
		lessonBench(a),
		lessonMoves(l, a.Bench.Hidden()),
		m.If(l.Presenting, presentingKeys()),
	).ClassIf(l.Presenting, "presenting").TestID("lesson")
}

func lessonTitle(l *course.Lesson, root string) *m.Node {
	place := pick.If(l.IsOwn(), "A teacher's lesson", "Lesson "+strconv.Itoa(l.Number)+" of "+strconv.Itoa(l.Count))
	return m.Div("lesson-title",
		anchor("", place, root+string(state.PageLessons)).Title("All lessons"),
		m.Plain("h1", l.Name()),
	)
}

func partTabs(l *state.Lesson) *m.Node {
	labels, done := l.Labels(), func(i int) bool { return !l.Presenting && l.IsDone(i) }
	if len(labels) > mostTabs {
		parts := make([]choice, len(labels))
		for i, label := range labels {
			parts[i] = choice{strconv.Itoa(i), titled(label, l.Parts[i].Title) + pick.If(done(i), " ✓", "")}
		}
		return selectOf("part-menu", strconv.Itoa(l.At), parts, ChoosePart).Label("Parts of the lesson")
	}
	return m.El("nav", "part-tabs", m.Each(labels, func(i int, label string) *m.Node {
		tab := button("", label, GoToPart).Index(i).TestID("part-"+strconv.Itoa(i+1)).Title(l.Parts[i].Title).Current("step", i == l.At)
		return tab.Add(m.If(done(i), m.Span("done", "✓").Role("img").Label("done")))
	})).Label("Parts of the lesson")
}

func titled(label, title string) string { return pick.If(title == "", label, label+": "+title) }

func caseLabel(index int, c course.Example) string {
	return cmp.Or(c.Label, "Case "+strconv.Itoa(index+1))
}

func paragraphs(texts []string) *m.Node {
	return m.Div("prose", m.Map(texts, func(text string) *m.Node {
		return m.If(strings.TrimSpace(text) != "", m.Prose("", strings.TrimSpace(text)))
	}))
}

func partText(l *state.Lesson) *m.Node {
	p := l.Part()
	var work, outcome *m.Node
	switch {
	case p.Question != nil:
		work, outcome = choices(&l.Quiz), m.If(l.Quiz.Answered, answerFeedback(&l.Quiz, p.Question.Why))
	case p.Task != nil:
		work = taskChecks(l.Checks)
		outcome = m.If(l.Passed, feedback(true, pick.If(l.Peeked(), "One solution.", "Solved."), p.Task.Why))
	default:
		work = m.Div("picks", m.Each(p.Cases, func(i int, c course.Example) *m.Node {
			return choiceButton(strconv.Itoa(i+1), caseLabel(i, c), ShowCase, i).Aria("pressed", i == l.Shown).TestID("lesson-case")
		})).Role("group").Label("Cases")
	}
	return m.Div("part-text",
		m.Plain("h2", cmp.Or(p.Title, l.Labels()[l.At])).Hook(PartTitleID).Attr("tabindex", "-1"),
		paragraphs(p.Text),
		work,
		m.If(l.Fault != "", fault("part-fault", "This part has a fault, so please tell the lesson's author: "+l.Fault+".")),
		m.Div("part-result", outcome).Role("status"),
		taskHelp(l),
		m.If(l.Quiz.Answered, m.Div("task-help", button("small", "Ask again", RestartPart).TestID("ask-again"))),
	)
}

func taskChecks(checks []course.Check) *m.Node {
	return m.El("ul", "checks", m.Map(checks, func(c course.Check) *m.Node {
		sign := pick.If(c.Met, m.Span("bead calm", "✓").Label("met"), m.Span("bead", "").Label("not met"))
		return m.El("li", "", sign.Role("img"), m.El("span", "", m.Sentence(c.Says)))
	})).TestID("checks")
}

func taskHelp(l *state.Lesson) *m.Node {
	task := l.Part().Task
	if task == nil {
		return nil
	}
	peek := pick.If(l.Peeked(), "Back to my attempt", "Show a solution")
	return m.Div("task-help",
		m.If(task.Hint != "", details("", "A hint", m.Prose("", task.Hint))),
		button("small", "Start again", RestartPart).TestID("task-reset"),
		button("small", peek, ShowSolution).TestID("task-solution"),
	)
}

func lessonMoves(l *state.Lesson, asking bool) *m.Node {
	next, unsolved := "Continue", l.Part().Task != nil && !l.Passed && (l.Presenting || !l.IsDone(l.At))
	switch {
	case asking:
		next = "Skip the question"
	case unsolved:
		next = "Skip the task"
	case l.Shown < len(l.Part().Cases)-1:
		next = "Next case"
	case l.At < len(l.Parts)-1:
	case l.EndsInHandIn():
		next = "Finish and hand in"
	case l.Next != "":
		next = "Next lesson"
	case l.Presenting:
		next = "The end"
	default:
		next = "Finish"
	}
	return m.Div("lesson-moves",
		button("", "Previous", MoveInLesson).Arg("-1").TestID("lesson-back"),
		button("next", next, MoveInLesson).ClassIf(!asking && !unsolved, "primary").Arg("1").TestID("lesson-next"),
	)
}

func presentingKeys() *m.Node {
	key := func(keys, does string) *m.Node {
		return m.El("span", "", m.Plain("kbd", keys), m.Text(" "+does))
	}
	return m.Div("keys hint",
		key("Page Down", "on"), key("Page Up", "back"), key("1–9", "choose"), key("← →", "steps"),
		button("small", "Esc: stop presenting", Present),
	)
}
