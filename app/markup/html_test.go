package markup

import "testing"

func TestHTML(t *testing.T) {
	const hostile = `"><i>&amp;`
	const escaped = `&quot;&gt;&lt;i&gt;&amp;amp;`
	options := Each([]string{"a", "b"}, func(_ int, v string) *Node { return El("option", "").Attr("value", v) })
	for want, node := range map[string]*Node{
		`<p title="` + escaped + `">` + escaped + `</p>`: El("p", "", Text(hostile)).Attr("title", hostile),
		`<input value="` + escaped + `">`:                El("input", "").Value(hostile),
		"<textarea>\n\n " + escaped + "</textarea>":      El("textarea", "").Value("\n " + hostile),
		`<button aria-pressed="true" disabled></button>`: El("button", "").Aria("pressed", true).Flag("disabled", true),
		`<input checked>`: El("input", "").Checked(true).Var("--x", "1"),
		`<div class="a b">x<code>&lt;p</code>y</div>`: Div("a", nil, Sentence("x`<p`y")).Class("b"),

		`<select><option value="a"></option><option value="b" selected></option></select>`: El("select", "", options).Value("b"),
	} {
		if got := HTML(node); got != want {
			t.Errorf("got  %q\nwant %q", got, want)
		}
	}
}

func TestIdleHTMLDisablesControls(t *testing.T) {
	got := IdleHTML(Div("", El("button", ""), El("a", "")))
	if want := "<div><button disabled></button><a></a></div>"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
