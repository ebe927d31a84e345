package view

import (
	"slices"
	"strconv"
	"strings"

	"github.com/mimescope/mimescope/app/course"
	m "github.com/mimescope/mimescope/app/markup"
	"github.com/mimescope/mimescope/app/state"
	"github.com/mimescope/mimescope/internal/browsername"
	"github.com/mimescope/mimescope/internal/pick"
)

// partForm edits the part of a draft that is open.
func partForm(d *state.Draft) *m.Node {
	p, textLabel := d.Part(), "Text"
	var work *m.Node
	switch {
	case p.Question != nil:
		textLabel, work = "Your question", questionForm(p.Question)
	case p.Task != nil:
		textLabel, work = "What the student must do", taskForm(p.Task)
	default:
		work = casesForm(p.Cases, d.Shown)
	}
	move := func(label, sign string, by int) *m.Node {
		return iconButton(sign, label, state.Field{Name: state.MovePart, Item: by}, d.At+by >= 0 && d.At+by < len(d.Parts))
	}
	return m.El("section", "card editor-part",
		m.Div("card-head", m.Plain("h2", "Part "+strconv.Itoa(d.At+1)),
			deliberate(draftSelect(state.Field{Name: state.FieldKind}, string(p.Kind()), partKinds)).Label("Kind of part"),
			move("Move the part up", "↑", -1), move("Move the part down", "↓", 1),
			iconButton("×", "Remove the part", state.Field{Name: state.RemovePart}, len(d.Parts) > 1)),
		field("Heading", draftInput("input", state.Field{Name: state.FieldHeading}, p.Title)),
		field(textLabel, draftInput("textarea", state.Field{Name: state.FieldText}, strings.Join(p.Text, state.ParagraphBreak)),
			hint("An empty line starts a paragraph, and text between backticks is shown as code.")),
		work,
		partFaults(d),
	).Label("The part")
}

func iconButton(sign, label string, f state.Field, enabled bool) *m.Node {
	return draftButton("close", sign, f).Label(label).Title(label).Aria("disabled", !enabled).TestID(FieldID(f))
}

// itemList holds the cases, choices or goals of a part. Each row is a sign, its fields, and the buttons that arrange it.
func itemList(title, noun string, count int, row func(i int) (sign, fields *m.Node)) *m.Node {
	list := fieldset("items", title)
	for i := range count {
		sign, fields := row(i)
		name := noun + " " + strconv.Itoa(i+1)
		list.Add(m.Div("item", sign, m.Div("item-fields", fields),
			iconButton("↑", "Move "+name+" up", state.Field{Name: state.RaiseItem, Item: i}, i > 0),
			iconButton("×", "Remove "+name, state.Field{Name: state.RemoveItem, Item: i}, count > 1)).TestID("item"))
	}
	return list.Add(draftButton("small", "Add a "+noun, state.Field{Name: state.AddItem}).TestID("add-item"))
}

func labelInput(noun string, i int, text string) *m.Node {
	return draftInput("input", state.Field{Name: state.FieldLabel, Item: i}, text).Label("The words of " + noun + " " + strconv.Itoa(i+1))
}

func casesForm(cases []course.Example, shown int) *m.Node {
	return itemList("Cases to look at", "case", len(cases), func(i int) (sign, fields *m.Node) {
		number := strconv.Itoa(i + 1)
		return button("bead", number, ShowDraftCase).Index(i).Aria("pressed", i == shown).Label("Show case " + number),
			labelInput("case", i, cases[i].Label).Attr("placeholder", "Case "+number+": say what it shows").On("focusin", ShowDraftCase).Index(i)
	})
}

// conditionFields say what a choice means, or what a goal asks for.
func conditionFields(lead string, i int, g course.Goal, on course.Fragment, forGoal bool) *m.Node {
	context := on.Link().Case.Context
	var offered []choice
	for _, c := range course.Conditions(context, "") {
		if forGoal || c.Key != course.AnyBodySafe {
			offered = append(offered, choice{string(c.Key), c.Label})
		}
	}
	key, menu := g.Condition(context).Key, state.Field{Name: state.FieldCondition, Item: i}
	fields := m.Div("condition hint", m.Plain("label", lead).Attr("for", FieldID(menu)), draftSelect(menu, string(key), offered).Class("quiet"),
		m.If(key == course.HasType || key == course.HasEncoding,
			draftInput("input", state.Field{Name: state.FieldExpected, Item: i}, g.Name()).Class("code").Label("The "+string(key))))
	if forGoal && key != course.AnyBodySafe {
		under := ""
		if g.Under == nil {
			under = "own"
		} else if slices.Equal(g.Under, browsername.All) {
			under = state.UnderBrowsers
		}
		fields.Add(draftSelect(state.Field{Name: state.FieldUnder, Item: i}, under,
			[]choice{{"own", "under the case's rules"}, {state.UnderBrowsers, "in " + browsername.Of(browsername.All...)}}).Class("quiet").Label("Where the goal must be met"))
	}
	return fields
}

func questionForm(q *course.Question) *m.Node {
	result := q.Link.Result()
	return m.Group(
		itemList("Choices (mimescope ticks the right one)", "choice", len(q.Choices), func(i int) (sign, fields *m.Node) {
			c := q.Choices[i]
			if sign = m.Span("bead", strconv.Itoa(i+1)); c.MetBy(result) {
				sign = m.Span("bead calm", "✓").Role("img").Label("right").TestID("right-choice")
			}
			return sign, m.Group(labelInput("choice", i, c.Label), conditionFields("Means:", i, course.Goal{Expect: c.Expect}, q.Link, false))
		}),
		field("Explanation, shown after the answer", draftInput("textarea", state.Field{Name: state.FieldWhy}, q.Why)),
	)
}

func taskForm(t *course.Task) *m.Node {
	most := pick.If(t.MaxEdits > 0, strconv.Itoa(t.MaxEdits), "")
	return m.Group(
		itemList("Goals, which any right answer meets", "goal", len(t.Goals), func(i int) (sign, fields *m.Node) {
			return m.Span("bead", strconv.Itoa(i+1)), m.Group(labelInput("goal", i, t.Goals[i].Says), conditionFields("Met if:", i, t.Goals[i], t.Start, true))
		}),
		fieldset("may", "The student may change",
			m.Each(course.Controls(), func(i int, c course.Control) *m.Node {
				f := state.Field{Name: state.FieldMay, Item: i}
				return check(draftControl(checkInput(FieldID(f), t.Allows(c), EditDraft), f), c.Name())
			}),
			m.If(t.Allows(course.Body), m.El("label", "check", m.Text("Most bytes to change:"),
				draftInput("input", state.Field{Name: state.FieldMaxEdits}, most).Attr("inputmode", "numeric").Attr("placeholder", "any")))),
		field("Hint", draftInput("textarea", state.Field{Name: state.FieldHint}, t.Hint)),
		field("Explanation, shown once it is solved", draftInput("textarea", state.Field{Name: state.FieldWhy}, t.Why)),
	)
}

// partFaults says what a teacher must mend in the open part.
func partFaults(d *state.Draft) *m.Node {
	faults, t := d.Faults[d.At], d.Part().Task
	list := m.Div("part-faults", m.Map(faults, func(text string) *m.Node {
		return m.El("p", "feedback caution", m.Plain("strong", "To mend: "), m.Sentence(text+".")).TestID("part-fault")
	})).Role("status")
	if t != nil && faults != nil {
		if _, passed := t.Check(t.Solution.Link().Case); !passed {
			list.Add(draftButton("small", "Look for a solution", state.Field{Name: state.Solve}).TestID("solve"))
		}
	}
	return list
}
