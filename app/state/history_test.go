package state

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/mimescope/mimescope/engine/model"
	"github.com/mimescope/mimescope/engine/paste"
	"github.com/mimescope/mimescope/engine/report"
)

// user works on a playground as the shell would have it: each change is followed by a commit.
type user struct {
	*App
	now time.Time
}

func newUser() *user {
	u := &user{App: New(PagePlayground, "https://example.test/")}
	u.Commit()
	return u
}

func (u *user) do(change func(b *Bench)) {
	change(&u.Bench)
	u.Commit()
}

func (u *user) paste(text string) { u.do(func(b *Bench) { b.ReplaceText(text) }) }

func (u *user) drop(name, content string) {
	u.do(func(b *Bench) { b.OpenFile(File{Name: name}, []byte(content), int64(len(content))) })
}

// typeAtEnd types into the box after a pause.
func (u *user) typeAtEnd(pause time.Duration, keys string) {
	u.now = u.now.Add(pause)
	for _, key := range keys {
		u.Typing("body", u.now)
		u.do(func(b *Bench) { b.SetText(b.Body.Text + string(key)) })
	}
}

func (u *user) openTable(survey *Survey, entries ...paste.Entry) {
	u.do(func(b *Bench) {
		survey.Form, survey.Base, u.Survey = paste.HAR, b.Own(), survey
		for _, entry := range entries {
			survey.Add([]*SurveyRow{Assess(entry, survey.Form, survey.Base)})
		}
	})
	u.do(func(*Bench) { u.OpenRiskiest() })
}

// seen is all that the user sees of the case.
func (u *user) seen() string {
	b, table := &u.Bench, ""
	if u.Survey != nil {
		table = fmt.Sprint(u.Survey.Title, len(u.Survey.Rows))
	}
	f := b.Headers
	return fmt.Sprintf("%s %q %q %v %q %v %q %s %s", must(b.Case.MarshalJSON()), b.Body.Text, b.Fault(), f.TypeSent, f.TypeText, f.NoSniff, f.MoreText,
		b.Trace.Result.Type, table)
}

// marked is a response that carries a number in its body, in a header and in its path, and is a redirected image.
func marked(n int) (paste.Entry, string) {
	mark := fmt.Sprintf("mark%dx", n)
	c := model.Case{
		Headers: model.Headers{{Name: "content-type", Value: "image/" + mark}, {Name: "Location", Value: "/" + mark}},
		Body:    []byte(mark), Path: "/" + mark, Status: 302, Context: model.ContextImage, CrossOrigin: true,
	}
	text := "GET /" + mark + " HTTP/1.1\nSec-Fetch-Dest: image\nSec-Fetch-Site: cross-site\n\nHTTP/1.1 302 Found\nContent-Type: image/" + mark + "\n\n" + mark
	return paste.Entry{Name: mark, Case: c, HasHeaders: true}, text
}

func TestUndoAndRedoLoseNothingAndResponsesNeverMix(t *testing.T) {
	for seed := range uint64(40) {
		random, u := rand.New(rand.NewPCG(seed, 1)), newUser()
		// path is what the user saw at each step, and at is where they are on it.
		path, at := []string{u.seen()}, 0
		for n := range 40 {
			entry, text := marked(n)
			mark, plain, fresh := entry.Name, paste.Entry{Name: "file", Case: model.Case{Body: entry.Case.Body}}, false
			switch action := random.IntN(17); action {
			case 0, 1, 2:
				move, by := u.Undo, -1
				if action == 0 {
					move, by = u.Redo, 1
				}
				u.do(func(*Bench) { move() })
				if at = min(max(at+by, 0), len(path)-1); u.seen() != path[at] {
					t.Fatalf("seed %d, action %d: moving by %d gives\n%s\nwant\n%s", seed, n, by, u.seen(), path[at])
				}
				continue
			case 3:
				u.paste(text)
			case 4:
				fresh = true
				u.drop("file", mark)
			case 5:
				u.openTable(&Survey{Title: mark}, entry, plain)
			case 6:
				fresh = true
				u.openTable(&Survey{Title: mark, OfFiles: true}, plain, plain)
			case 7:
				fresh = !u.Bench.source.staged
				u.paste("<p>" + mark)
			default:
				edit(u, random, action)
				mark = ""
			}
			if mark != "" {
				wantOnly(t, u.Bench.Case, mark, fresh)
			}
			if u.history.present > at {
				path, at = append(path[:at+1], u.seen()), at+1
			} else if u.seen() != path[at] {
				t.Fatalf("seed %d, action %d: a change made no step", seed, n)
			}
		}
		for u.CanUndo() {
			u.Undo()
		}
		first := u.seen()
		for u.CanRedo() {
			u.Redo()
		}
		if first != path[0] || u.seen() != path[len(path)-1] {
			t.Fatalf("seed %d: the history leads from\n%s\nto\n%s", seed, first, u.seen())
		}
	}
}

func edit(u *user, random *rand.Rand, kind int) {
	if kind == 8 {
		u.typeAtEnd(time.Minute, "ab")
		return
	}
	u.do(func(b *Bench) {
		switch kind {
		case 9:
			b.Select(random.IntN(4))
			b.SetByte(byte(random.IntN(256)))
		case 10:
			b.SetType([]string{"", "text/plain", "text/html; charset=é€"}[random.IntN(3)])
		case 11:
			b.SetNoSniff(!b.Headers.NoSniff)
		case 12:
			b.SetMore([]string{"X-Mine: 1", "no header"}[random.IntN(2)])
		case 13:
			b.ReplaceText("3c 68 7g 6d 6c 3e")
		case 14:
			b.OpenExample(Examples()[random.IntN(len(Examples()))])
		case 15:
			b.SetSwitch(model.OptionUntrusted, !b.Case.Untrusted)
		default:
			if u.UpdateAnswers(); len(u.Answers.Review.Fixes) > 0 {
				u.ApplyFix(0)
			}
		}
	})
}

// wantOnly checks that a case bears no other response's mark. A body that came alone has no response's options either.
func wantOnly(t *testing.T, c model.Case, mark string, alone bool) {
	t.Helper()
	all := fmt.Sprint(c.Headers, c.Path, string(c.Body))
	if !strings.Contains(all, mark) || strings.Contains(strings.ReplaceAll(all, mark, ""), "mark") {
		t.Fatalf("response %s is %s", mark, all)
	}
	if alone && (c.Status != 200 || c.Context != model.ContextDocument || c.CrossOrigin) {
		t.Fatalf("body %s is loaded as %+v", mark, c)
	}
}

func TestABurstOfTypingIsOneStep(t *testing.T) {
	u := newUser()
	u.paste("<p>")
	u.typeAtEnd(0, "one")
	u.typeAtEnd(burstPause/2, " two")
	u.typeAtEnd(burstPause, " three")
	for _, want := range []string{"<p>one two", "<p>"} {
		if u.Undo(); u.Bench.Body.Text != want {
			t.Errorf("undo gives %q, want %q", u.Bench.Body.Text, want)
		}
	}
	if u.typeAtEnd(0, "!"); u.CanRedo() {
		t.Error("an edit leaves steps to redo")
	}
}

func TestTheHistoryIsBounded(t *testing.T) {
	for _, c := range []struct{ size, changes, least, most int }{{4, mostSteps + 20, mostSteps, mostSteps}, {model.MaxBody, 60, 40, 48}} {
		u := newUser()
		u.drop("file", strings.Repeat("\x00", c.size))
		for i := range c.changes {
			u.do(func(b *Bench) { b.Select(0); b.SetByte(byte(i + 1)) })
		}
		if steps := u.history.present; steps < c.least || steps > c.most {
			t.Errorf("with %d bytes, %d steps can be undone", c.size, steps)
		}
	}
}

func TestUndoLeavesAComparisonOpen(t *testing.T) {
	u := newUser()
	u.do(func(b *Bench) { b.SetNoSniff(true) })
	u.do(func(b *Bench) { b.Compare(model.Firefox) })
	if u.Undo(); !u.Bench.Comparing() || u.Bench.Headers.NoSniff {
		t.Errorf("comparing %v, with the headers %v", u.Bench.Comparing(), u.Bench.Case.Headers)
	}
}

func TestWhatTheUserSetOutlivesAResponse(t *testing.T) {
	u := newUser()
	_, response := marked(1)
	u.paste(response)
	u.do(func(b *Bench) { b.SetSwitch(model.OptionUntrusted, true) })
	u.do(func(b *Bench) { b.SetMore("Content-Disposition: inline"); b.SetSwitch(model.OptionBodyMissing, true) })
	u.drop("a.html", "<html>")
	b := &u.Bench
	if c := b.Case; len(c.Headers) != 1 || !c.Headers.Has(model.ContentDisposition) || c.Untrusted || c.BodyMissing || !b.HasFoldedSettings() {
		t.Errorf("the file is %+v", c)
	}
	if got := b.Cleared().Parts; !slices.Equal(got, []string{"headers", "status", "URL", "author", "loading options"}) {
		t.Errorf("cleared: %q", got)
	}
	if b.RestoreCleared(); b.Case.Status != 302 || b.Headers.TypeText != "image/mark1x" || string(b.Case.Body) != "<html>" || b.Cleared() != nil {
		t.Errorf("put back, it is %+v", b.Case)
	}
}

func TestABodyCompletesAResponseThatCameWithout(t *testing.T) {
	b := opened(t, "type=text/plain&status=404&body_missing=1")
	b.source.staged = false
	if b.SetText("<p>"); b.Case.BodyMissing || b.Case.Status != 404 || len(b.Case.Headers) != 1 {
		t.Errorf("got %+v", b.Case)
	}
}

func TestANewBodyOpensAtItsDecidingStep(t *testing.T) {
	b := opened(t, "text=<html>&step=2")
	if b.SetText("<html><p>"); b.At.Step != 2 {
		t.Errorf("an edit moves to step %v", b.At)
	}
	if b.ReplaceText("GIF89a"); b.At != b.Trace.Deciding {
		t.Errorf("a new body opens at step %v", b.At)
	}
}

func TestTheFindingAfterAFixGivesTheOriginal(t *testing.T) {
	u := newUser()
	u.UpdateAnswers()
	u.ApplyFix(0)
	_ = u.Bench.Edit(func(c *model.Case) { c.Profile = model.Chromium })
	finding := must(u.Finding(report.Options{}))
	if !strings.Contains(finding, "text/html") || !strings.Contains(finding, "After") || strings.Contains(finding, "nothing to fix") {
		t.Error(finding)
	}
	if before := u.Applied().Before; before.Result.Profile != model.Chromium || before.Type() != "text/html" {
		t.Errorf("before the fix: %+v", before)
	}
}

func TestAnInferenceThatWasConfirmedGoesWithItsResponse(t *testing.T) {
	for _, context := range []model.Context{model.ContextScript, model.ContextDocument} {
		u := newUser()
		u.paste("HTTP/1.1 200 OK\nContent-Type: text/javascript\n\ngreet()")
		u.Restate(context)
		u.paste("HTTP/1.1 404 Not Found\ncontent-type: image/gif\n\nGIF89a")
		if c := u.Bench.Case; c.Context != model.ContextDocument || c.TopLevel {
			t.Errorf("after %s, the next response is %+v", context, c)
		}
	}
}

func TestTheTableOfAPasteGoesWithItsText(t *testing.T) {
	u := newUser()
	u.Survey = u.SurveyOf(u.Bench.ReplaceText(strings.Repeat("HTTP/1.1 200 OK\nContent-Type: text/css\n\n", 2)))
	if u.Survey == nil {
		t.Fatal("two responses make no table")
	}
	if u.SurveyOf(u.Bench.ReplaceText("<p>")) != nil || u.Survey != nil {
		t.Error("the table outlives its text")
	}
}
