package library

import (
	"errors"
	"maps"
	"os"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/mimescope/mimescope/engine/casefile"
	"github.com/mimescope/mimescope/engine/model"
)

// memory is a Storage in which another tab can write just ahead of the next commit.
type memory struct {
	texts     map[string]string
	interrupt func()
}

func (m *memory) IDs() ([]string, error) { return slices.Sorted(maps.Keys(m.texts)), nil }

func (m *memory) Read(ids []string) ([]string, error) { return []string{m.texts[ids[0]]}, nil }

func (m *memory) Commit(changes []Change) error {
	if interrupt := m.interrupt; interrupt != nil {
		m.interrupt = nil
		interrupt()
	}
	if slices.ContainsFunc(changes, func(c Change) bool { return m.texts[c.ID] != c.Was }) {
		return ErrChanged
	}
	for _, c := range changes {
		if m.texts[c.ID] = c.Now; c.Now == "" {
			delete(m.texts, c.ID)
		}
	}
	return nil
}

func libraryOf(records ...casefile.Record) (*Library, *memory) {
	m, next := &memory{texts: map[string]string{}}, 0
	for _, r := range records {
		m.texts[r.ID] = encode(r)
	}
	newID := func() string { next++; return "new" + strconv.Itoa(next) }
	return &Library{Storage: m, Pause: func() {}, NewID: newID, Committed: func([]string) {}}, m
}

// want checks every stored record, written as "name|notes|body".
func (m *memory) want(t *testing.T, want ...string) {
	t.Helper()
	var got []string
	for _, id := range slices.Sorted(maps.Keys(m.texts)) {
		if stored := decode(id, m.texts[id]); stored.Readable() {
			got = append(got, stored.Record.Name+"|"+stored.Record.Notes+"|"+string(stored.Record.Case.Body))
		} else {
			got = append(got, stored.text)
		}
	}
	if !slices.Equal(got, want) {
		t.Errorf("the library holds %q, want %q", got, want)
	}
}

func record(id, name, notes, body string) casefile.Record {
	return casefile.Record{ID: id, Name: name, Notes: notes, Case: model.Case{Body: []byte(body)}}
}

const newer = `{"version":2,"case":{"body_hex":"00"}}`

func TestAVersion1RecordOpens(t *testing.T) {
	text, err := os.ReadFile("testdata/record-version-1.json")
	if err != nil {
		t.Fatal(err)
	}
	stored := decode("k3x9", string(text))
	r := stored.Record
	if stored.Err != nil || r.Name != "Avatar with no type" || string(r.Case.Body) != "<p>\x00\xff" || r.Case.Size != 2000000 ||
		r.Revision != 3 || r.Case.Expect.Outcome != model.OutcomeHTML || r.Case.Headers[1].Value != "inline; filename=\xff" {
		t.Errorf("read as %+v", stored)
	}
	if again := encode(r); again != string(text) {
		t.Errorf("written again as %s", again)
	}
}

func TestNoTextPassesForTheBody(t *testing.T) {
	const decoy = `"body_hex":"41"`
	r := record("a", decoy, `\`+decoy, "body")
	r.Tags, r.Case.ID, r.Case.Headers = []string{"body_hex", decoy}, decoy, model.Headers{{Name: model.ContentType, Value: decoy}}
	plain, _ := r.MarshalJSON()
	if text := encode(r); text != string(plain) || !reflect.DeepEqual(decode("a", text).Record, r) {
		t.Errorf("stored as %s, and read as %+v", text, decode("a", text).Record)
	}
	for cut := 1; cut < len(plain); cut++ {
		if decode("a", string(plain[:cut])).Err == nil {
			t.Errorf("%s was read", plain[:cut])
		}
	}
}

func TestAnEditLosesNoOther(t *testing.T) {
	base, mine := record("a", "A", "", "x"), record("a", "Mine", "", "x")
	for name, test := range map[string]struct {
		theirs string
		fate   Fate
		want   []string
	}{
		"other fields":  {encode(record("a", "A", "theirs", "y")), Applied, []string{"Mine|theirs|y"}},
		"the same edit": {encode(mine), Applied, []string{"Mine||x"}},
		"a clash":       {encode(record("a", "Theirs", "", "x")), Forked, []string{"Theirs||x", "Mine (my version)||x"}},
		"deleted":       {"", Revived, []string{"Mine||x"}},
		"newer":         {newer, Forked, []string{newer, "Mine (my version)||x"}},
	} {
		t.Run(name, func(t *testing.T) {
			l, m := libraryOf(base)
			m.interrupt = func() { m.texts["a"] = test.theirs }
			if edited, err := l.Edit(base, mine); err != nil || edited.Fate != test.fate {
				t.Errorf("got %+v, %v", edited, err)
			}
			m.want(t, test.want...)
		})
	}
}

func TestUndoBringsBackTheLatestEdit(t *testing.T) {
	l, m := libraryOf(record("a", "A", "", "x"))
	m.interrupt = func() { m.texts["a"] = encode(record("a", "A", "late", "x")) }
	deleted, err := l.Delete("a")
	m.want(t)
	err = errors.Join(err, l.Restore(deleted))
	m.want(t, "A|late|x")
	m.texts["a"] = encode(record("a", "Revived", "", "x"))
	err = errors.Join(err, l.Restore(deleted))
	m.want(t, "Revived||x", "A (restored)|late|x")
	if err != nil {
		t.Error(err)
	}
	m.texts = map[string]string{"a": newer}
	if _, err := l.Delete("a"); !IsNewer(err) {
		t.Errorf("deleting a newer record gave %v", err)
	}
	m.want(t, newer)
}

func TestImport(t *testing.T) {
	incoming := []casefile.Record{
		record("a", "A", "", "x"), record("b", "B", "file", "x"), record("c", "C", "", "x"), record("c", "Twin", "", "x"),
		record("", "A", "", "x"), record("d", "D", "", "x"),
	}
	for choice, want := range map[Choice][]string{
		KeepMine:  {"A||x", "B|mine|x", "C||x", newer, "Twin||x", "D||x"},
		TakeFiles: {"A||x", "B|file|x", "C||x", newer, "Twin||x", "D||x"},
		KeepBoth:  {"A||x", "B|mine|x", "C||x", newer, "Twin||x", "D||x", "B (imported)|file|x"},
	} {
		l, m := libraryOf(record("a", "A", "", "x"), record("b", "B", "mine", "x"))
		m.texts["d"] = newer
		plan, err := l.Plan(incoming)
		if err != nil || plan.Identical != 2 || len(plan.Conflicts) != 1 || !slices.Equal(plan.Conflicts[0].Differences, []string{"notes"}) {
			t.Fatalf("the plan is %+v, %v", plan, err)
		}
		if err := l.Import(plan, choice); err != nil {
			t.Fatal(err)
		}
		m.want(t, want...)
		if again, _ := l.Plan(incoming); again.New != nil {
			t.Errorf("a second import would add %+v", again.New)
		}
	}
}

func TestAnImportThatIsOutOfDateChangesNothing(t *testing.T) {
	l, m := libraryOf(record("a", "A", "mine", "x"))
	plan, _ := l.Plan([]casefile.Record{record("b", "B", "", "x"), record("a", "A", "file", "x")})
	m.texts["a"] = encode(record("a", "A", "unseen", "x"))
	if err := l.Import(plan, TakeFiles); !errors.Is(err, ErrChanged) {
		t.Errorf("got %v", err)
	}
	m.want(t, "A|unseen|x")
}

func TestAnExportTooLargeForOneFileGoesOnInAnother(t *testing.T) {
	body := strings.Repeat("x", 500)
	l, m := libraryOf(record("a", "", "", body), record("b", "", "", body), record("c", "", "", body))
	m.texts["damaged"] = "{"
	var sizes []int
	exported, unreadable, err := l.Export(2500, func(records []casefile.Record) { sizes = append(sizes, len(records)) })
	if exported != 3 || unreadable != 1 || err != nil || !slices.Equal(sizes, []int{2, 1}) {
		t.Errorf("exported %d in groups of %v, with %d unreadable: %v", exported, sizes, unreadable, err)
	}
}
