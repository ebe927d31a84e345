package web

import (
	"cmp"
	"encoding/json"
	"net/url"
	"slices"
	"strconv"

	"github.com/mimescope/mimescope/app/course"
	m "github.com/mimescope/mimescope/app/markup"
	"github.com/mimescope/mimescope/app/state"
	"github.com/mimescope/mimescope/app/view"
	"github.com/mimescope/mimescope/web/lessons"
	"github.com/mimescope/mimescope/web/reference"
)

// addTeaching writes the lessons and the reference, with a style sheet and a script that only they load.
func (s *Site) addTeaching(own []course.Lesson) error {
	s.addAsset("teaching.css", staticContent("css/teaching/*.css"))
	s.addStatic("js/teaching.js", "js/slides.js", "js/reference.js")
	all, err := lessons.All()
	if err != nil {
		return err
	}
	for _, lesson := range slices.Concat(all, own) {
		if err := s.addLesson(lesson); err != nil {
			return err
		}
	}
	for _, tool := range []state.Tool{state.ToolOpen, state.ToolEdit, state.ToolResults} {
		s.addTool(tool)
	}
	s.addReadingPage(state.PageLessons, "", "Lessons", lessonList(all, own))
	for _, page := range reference.Pages() {
		s.addReadingPage(state.PageReference, page.Folder, page.Title, page.Main)
	}
	return nil
}

func (s *Site) teachingHead(root string) *m.Node {
	return m.Group(s.link(root, "stylesheet", "teaching.css"), s.script(root, "js/teaching.js").Flag("defer", true))
}

// addReadingPage writes a page that reads without the wasm, in a folder below one of the top bar's tabs.
func (s *Site) addReadingPage(tab state.Page, folder, title string, main *m.Node) {
	folder = string(tab) + folder
	root := rootOf(folder)
	search := s.script(root, "js/reference.js").Flag("defer", true).
		Attr("data-wasm", root+s.assets["app.wasm"]).Attr("data-runtime", root+s.assets["wasm_exec.js"])
	s.addPage(folder, title+" · mimescope", m.Group(s.teachingHead(root), m.If(tab == state.PageReference, search)), m.HTML(m.Group(view.TopBar(root, tab, nil), main)))
}

// addLesson writes a lesson three times over: as the app will first draw it, as one page to read, and as the app's data.
func (s *Site) addLesson(lesson course.Lesson) error {
	lesson.Parts = slices.Clone(lesson.Parts)
	for i := range lesson.Parts {
		lesson.Parts[i].Claims = nil
	}
	data, err := json.Marshal(lesson)
	if err != nil {
		return err
	}
	folder, err := url.PathUnescape(string(state.PageLessons) + lesson.Slug + "/")
	if err != nil {
		return err
	}
	root := rootOf(folder)
	app := state.New(state.PageLessons, root)
	app.OpenLesson(lesson)
	rest := m.Group(view.Handout(&lesson, root), m.Div("").ID(course.DataID).Attr("data-lesson", string(data)), bootNotices(firstExample))
	s.addLivePage(folder, app, rest)
	return nil
}

// addTool writes one of a teacher's pages.
func (s *Site) addTool(tool state.Tool) {
	folder := string(state.PageLessons) + string(tool) + "/"
	app := state.New(state.PageLessons, rootOf(folder))
	app.OpenDesk(tool)
	s.addLivePage(folder, app, m.Group(m.Div("").ID(course.DataID).Attr("data-tool", string(tool)), bootNotices("This page needs JavaScript.")))
}

func (s *Site) addLivePage(folder string, app *state.App, rest *m.Node) {
	head := m.Group(s.teachingHead(app.Root), s.appScripts(app.Root), s.script(app.Root, "js/slides.js"))
	s.addPage(folder, view.LessonPageTitle(app)+" · mimescope", head, m.IdleHTML(view.App(app))+m.HTML(rest))
}

func lessonList(all, own []course.Lesson) *m.Node {
	tool := func(tool state.Tool, label string) *m.Node {
		return m.El("a", "", m.Text(label)).Attr("href", string(tool)+"/").TestID("to-" + string(tool))
	}
	return m.El("main", "page course",
		m.El("nav", "course-tools", tool(state.ToolOpen, "Open a lesson file"), tool(state.ToolEdit, "Make a lesson"), tool(state.ToolResults, "Class results")).
			Label("For teachers and their classes"),
		m.If(len(own) > 0, m.Group(m.El("h2", "", m.Text("This site's own lessons")), lessonLinks(own).TestID("own-lessons"))),
		m.El("h1", "", m.Text("MIME sniffing in forty minutes")),
		m.El("p", "lead", m.Text("For anyone who knows HTTP. Each lesson takes about three minutes: a little to read, live cases "+
			"to change, one question, and one task that is checked as you type.")),
		m.Div("course-start",
			m.El("a", "button primary", m.Text("Start the course")).Attr("href", all[0].Slug+"/").ID("resume"),
			m.Span("hint", "").ID("tally").Attr("role", "status"),
			m.El("button", "link hint", m.Text("Forget my progress")).Attr("type", "button").ID("forget").Flag("hidden", true),
			m.El("button", "link", m.Text("Undo")).Attr("type", "button").ID("unforget").Flag("hidden", true),
		),
		lessonLinks(all).ID("course"),
		m.El("p", "hint", m.Text("Teaching a class? In any lesson, Present gives large type and keyboard control, One page prints, "+
			"and Hand in saves a student's answers for you.")),
	)
}

func lessonLinks(all []course.Lesson) *m.Node {
	return m.El("ol", "card lesson-list", m.Each(all, func(i int, l course.Lesson) *m.Node {
		return m.El("li", "", m.El("a", "",
			m.Span("bead", strconv.Itoa(i+1)).Aria("hidden", true),
			m.El("span", "", m.El("strong", "", m.Text(cmp.Or(l.Title, "Untitled lesson"))), m.El("span", "lead", m.Sentence(l.Summary))),
			m.Span("state", ""),
		).Attr("href", l.Slug+"/").Attr("data-slug", l.Slug))
	}))
}
