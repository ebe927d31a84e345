package state

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/mimescope/mimescope/engine/model"
	"github.com/mimescope/mimescope/engine/paste"
)

// tabMemory is a Storage with as much room as browsers give.
type tabMemory map[string]string

func (m tabMemory) Keys() []string        { return slices.Collect(maps.Keys(m)) }
func (m tabMemory) Get(key string) string { return m[key] }
func (m tabMemory) Remove(key string)     { delete(m, key) }

func (m tabMemory) Set(key, text string) bool {
	size := len(text) - len(m[key])
	for _, other := range m {
		size += len(other)
	}
	if size <= 5<<20 {
		m[key] = text
	}
	return size <= 5<<20
}

func recalled(t *testing.T, storage tabMemory, entry string) *user {
	t.Helper()
	u := newUser()
	rest, found := u.Recall(storage, entry)
	if !found {
		t.Fatalf("entry %s is not kept", entry)
	}
	if u.Survey = rest.Survey; u.Survey != nil {
		_ = rest.Entries(func(entry paste.Entry, _ float64) bool {
			u.Survey.Add([]*SurveyRow{Assess(entry, u.Survey.Form, u.Survey.Base)})
			return true
		})
		u.Survey.Choose(rest.Row)
	}
	return u
}

func (u *user) reloaded(t *testing.T) *user {
	t.Helper()
	storage := tabMemory{}
	u.Leave("now")
	u.Keep(storage)
	return recalled(t, storage, "now")
}

// onScreen is what seen gives, with all else that a reload must bring back.
func (u *user) onScreen() string {
	b := &u.Bench
	return fmt.Sprint(u.seen(), b.Name, b.Example, b.Body.CRLF, b.At, b.Versus.Profile, b.Versus.Sides[0].At, b.Versus.Sides[1].At, b.Cursor.Offset, b.Hidden(),
		b.Origin != nil, b.CanUpdate(), u.Applied() != nil, u.OpenedRow() != nil, b.Body.Partial(), b.HeadersLeftPaste(),
		b.Option(model.OptionPath).Text, b.Option(model.OptionStatus).Text, string(must(b.Own().MarshalJSON())))
}

func TestAReloadBringsBackTheScreen(t *testing.T) {
	entry, response := marked(1)
	for name, work := range map[string]func(u *user, b *Bench){
		"a long body": func(u *user, b *Bench) { u.drop("a.bin", strings.Repeat("\xff", model.MaxBody)); b.Select(9000) },
		"secrets": func(_ *user, b *Bench) {
			b.SetMore("Set-Cookie: a=b")
			b.SetPath("https://a.test/eyJhbGciOiJIUzI1NiJ9abcdef12.exe")
		},
		"CR LF":         func(u *user, _ *Bench) { u.drop("a.txt", "a\r\nb") },
		"a response":    func(u *user, b *Bench) { u.paste(response); b.SetType("text/html;charset=é€") },
		"faults":        func(u *user, b *Bench) { u.paste("3c 68 7g 6d 6c"); b.SetMore("no header"); b.SetStatus("4x") },
		"a long fault":  func(u *user, _ *Bench) { u.paste("3c 70 3g " + strings.Repeat("20 ", LongPaste)) },
		"a type unsent": func(_ *user, b *Bench) { b.SetType("text/css"); b.SendType(false) },
		"a saved case":  func(u *user, b *Bench) { b.OpenSaved(savedNotes()); u.typeAtEnd(0, "!") },
		"a comparison":  func(_ *user, b *Bench) { b.Compare(model.Firefox); b.Versus.Sides[0].Last(); b.Versus.Sides[1].First() },
		"a fix":         func(u *user, _ *Bench) { u.UpdateAnswers(); u.ApplyFix(0) },
		"a table":       func(u *user, _ *Bench) { u.openTable(&Survey{Title: "t"}, paste.Entry{Err: errors.New("bad")}, entry) },
	} {
		u := newUser()
		work(u, &u.Bench)
		if before, after := u.onScreen(), u.reloaded(t).onScreen(); before != after {
			t.Errorf("%s was\n%.900s\nand is\n%.900s", name, before, after)
		}
	}
}

func TestAFullStorageDropsTheOldestAndSaysWhatATableLost(t *testing.T) {
	u, storage := newUser(), tabMemory{"another's key": "stays"}
	for _, entry := range []string{"1", "2", "3", "4", "5"} {
		u.drop(entry, strings.Repeat(entry, model.MaxBody))
		u.Leave(entry)
		u.Keep(storage)
	}
	if _, found := newUser().Recall(storage, "1"); found || recalled(t, storage, "5").Bench.Name != "5" || storage["another's key"] == "" {
		t.Errorf("storage holds %q", storage.Keys())
	}
	large := paste.Entry{Name: "large", Case: model.Case{Body: make([]byte, model.MaxBody)}}
	u.openTable(&Survey{}, large, large, large, large)
	if again := u.reloaded(t); len(again.Survey.Rows) != 4 || !strings.Contains(again.Survey.Note, "first 8,192 bytes") || len(again.Bench.Case.Body) != model.MaxBody {
		t.Errorf("the table has %d rows, and says %q", len(again.Survey.Rows), again.Survey.Note)
	}
}

func TestVersion1OfAKeptScreenOpensWhole(t *testing.T) {
	var stored map[string]json.RawMessage
	if err := json.Unmarshal(must(os.ReadFile("testdata/screen-version-1.json")), &stored); err != nil {
		t.Fatal(err)
	}
	storage := tabMemory{}
	for key, value := range stored {
		storage[key] = string(value)
	}
	u := recalled(t, storage, "table")
	b := &u.Bench
	if row := u.OpenedRow(); len(u.Survey.Rows) != 2 || row == nil || row.Case.Status != 302 || string(row.Case.Body) != "mark1x" || b.Versus.Sides[1].At.Step != 1 {
		t.Errorf("the table is %+v", u.Survey)
	}
	if !b.Case.Headers.Has("Set-Cookie") || b.Own().Status != 200 || b.Option(model.OptionStatus).Text != "30x" {
		t.Errorf("the case is %+v", b.Case)
	}
	if b := &recalled(t, storage, "saved").Bench; !b.CanUpdate() || b.Updated().Notes != "n" || string(b.Origin.Record.Case.Body) != "<html><p>some notes" {
		t.Errorf("the saved case is %+v", b.Origin)
	}
	storage[keptPrefix+"saved"] = strings.Replace(storage[keptPrefix+"saved"], `"version": 1`, `"version": 2`, 1)
	if _, found := u.Recall(storage, "saved"); found {
		t.Error("a newer version was read")
	}
}

func TestAReloadKeepsWhatAPasteOrAFileLooksLike(t *testing.T) {
	u := newUser()
	u.paste("https://example.test/app.js")
	if got := u.reloaded(t).Bench.Body.Doubt.Command("mimescope review"); got != "mimescope review 'https://example.test/app.js'" {
		t.Errorf("the command is %q", got)
	}
	u.drop("saved.http", "HTTP/1.1 200 OK\nContent-Type: text/css\n\np{}")
	file := u.reloaded(t).Bench.Body.File
	if reading, err := paste.Load(file.Reader(), file.Resembles); err != nil || reading.Form != paste.Response {
		t.Errorf("the file reads as %s (%v)", reading.Form, err)
	}
}
