package state

import (
	"bytes"
	"slices"

	"github.com/mimescope/mimescope/engine/casefile"
	"github.com/mimescope/mimescope/engine/model"
	"github.com/mimescope/mimescope/engine/review"
	"github.com/mimescope/mimescope/engine/trace"
	"github.com/mimescope/mimescope/internal/ascii"
	"github.com/mimescope/mimescope/internal/link"
)

// longestKeptPaste is the most of an unreadable paste that outlives a reload.
const longestKeptPaste = 2 << 20

// keptScreen is a snapshot as the tab's storage holds it. Unlike a link or a saved case, it leaves nothing out.
type keptScreen struct {
	Version int    `json:"version"`
	Name    string `json:"name,omitempty"`
	// Case has no body, which is shorter in base64 than in a case's hex.
	Case    model.Case  `json:"case"`
	Body    []byte      `json:"body"`
	Given   model.Case  `json:"given"`
	Staged  bool        `json:"staged,omitempty"`
	Example int         `json:"example,omitempty"`
	Box     keptBox     `json:"box"`
	Form    keptForm    `json:"form"`
	Saved   *keptOrigin `json:"saved,omitempty"`
	// Unfixed is the response before a fix was applied. It has a body only if the fix changed that.
	Unfixed  *model.Case       `json:"unfixed,omitempty"`
	Versus   model.ProfileID   `json:"versus,omitempty"`
	Places   [3]string         `json:"places"`
	Selected int               `json:"selected"`
	Quiz     bool              `json:"quiz,omitempty"`
	Registry *model.IESettings `json:"registry,omitempty"`
	// Table is the key of the table of responses, and Row the index of its opened row, or -1.
	Table string `json:"table,omitempty"`
	Row   int    `json:"row"`
}

type keptBox struct {
	BodyInput
	FileName string `json:"file_name,omitempty"`
	FileType string `json:"file_type,omitempty"`
	Rest     int    `json:"rest,omitempty"`
}

type keptForm struct {
	TypeSent bool   `json:"type_sent,omitempty"`
	Type     string `json:"type,omitempty"`
	NoSniff  bool   `json:"nosniff,omitempty"`
	More     string `json:"more,omitempty"`
	Path     string `json:"path,omitempty"`
	Status   string `json:"status,omitempty"`
}

type keptOrigin struct {
	Record casefile.Record `json:"record"`
	// Body is the saved body, unless SameBody says that it is the screen's.
	Body     []byte `json:"body,omitempty"`
	SameBody bool   `json:"same_body,omitempty"`
}

func (s *snapshot) kept() keptScreen {
	w, in, f := &s.work, &s.work.Body, &s.work.Headers
	k := keptScreen{
		Version: keptVersion, Name: w.Name, Case: w.Case, Body: w.Case.Body, Given: w.source.given, Staged: w.source.staged, Example: w.example,
		Box:    keptBox{*in, in.File.Name, in.File.Type, len(in.rest)},
		Form:   keptForm{TypeSent: f.TypeSent, Type: f.TypeText, NoSniff: f.NoSniff, More: f.MoreText},
		Versus: s.versus, Selected: s.cursor.Offset, Quiz: s.quiz.Choices != nil && !s.quiz.Answered, Registry: w.Registry.draft, Row: -1,
	}
	k.Case.Body, k.Box.Long = nil, ""
	if path := w.options.path; path.value == w.Case.Path {
		k.Form.Path = path.text
	}
	if status := w.statusDraft(); status.text != status.value {
		k.Form.Status = status.text
	}
	switch {
	case in.Long == "":
	case in.Fault == "":
		k.Box.Others = nil // they were other readings of a paste that is not kept
	case len(in.Long) <= longestKeptPaste:
		k.Box.Long = in.Long
	default:
		k.Box.Remarks = []string{"The paste was too long to keep through a reload. The box holds only its start."}
	}
	for i, at := range s.places {
		if at.Step > 0 {
			k.Places[i] = at.String()
		}
	}
	if o := w.Origin; o != nil && !o.Pending {
		k.Saved = &keptOrigin{Record: o.Record, SameBody: bytes.Equal(o.Record.Case.Body, w.Case.Body)}
		if k.Saved.Record.Case.Body = nil; !k.Saved.SameBody {
			k.Saved.Body = o.Record.Case.Body
		}
	}
	if fix := w.applied(); fix != nil {
		k.Unfixed = &model.Case{Headers: fix.original.Headers, Size: fix.original.Size}
		if !bytes.Equal(fix.original.Body, w.Case.Body) {
			k.Unfixed.Body = fix.original.Body
		}
	}
	if s.survey != nil {
		k.Row = slices.Index(s.survey.Rows, s.chosen)
	}
	return k
}

// openKept puts a kept screen on the bench, and reports whether it made sense.
func (b *Bench) openKept(k *keptScreen) bool {
	c, box := k.Case, k.Box
	if c.Body = k.Body; box.Rest < 0 || box.Rest > len(c.Body) || (model.Case{Profile: k.Versus}).Validate() != nil {
		return false
	}
	b.Open(link.Link{Case: c, Versus: k.Versus, Quiz: k.Quiz}, k.Name)
	b.source.given, b.source.staged, b.example = k.Given, k.Staged, k.Example
	b.Example = b.openedExample()
	box.File, box.rest, box.Doubt, box.Awaited = File{Name: box.FileName, Type: box.FileType}, c.Body[len(c.Body)-box.Rest:], nil, false
	b.Body = box.BodyInput
	b.Body.recallDoubt(c)
	if !k.Quiz {
		b.retype(k)
	}
	if k.Saved != nil {
		b.Origin = &Origin{Record: k.Saved.Record}
		if b.Origin.Record.Case.Body = k.Saved.Body; k.Saved.SameBody {
			b.Origin.Record.Case.Body = c.Body
		}
	}
	if k.Unfixed != nil {
		b.recallFix(*k.Unfixed)
	}
	for i, reader := range b.readers() {
		if at, err := trace.ParsePosition(k.Places[i]); err == nil {
			reader.resume(at)
		}
	}
	if k.Selected >= 0 {
		b.Select(k.Selected)
	}
	return true
}

// retype puts back what the form's fields held beyond the case, such as a header line that cannot be read.
func (b *Bench) retype(k *keptScreen) {
	typed := HeaderForm{TypeSent: k.Form.TypeSent, TypeText: k.Form.Type, NoSniff: k.Form.NoSniff, MoreText: k.Form.More}
	if !typed.sameAs(&b.Headers) {
		headers := b.Case.Headers
		typed.typeValue, _ = ascii.Latin1Bytes(typed.TypeText)
		typed.more = b.Headers.more
		b.Headers = typed
		b.SetMore(typed.MoreText)
		b.Case.Headers = headers
		b.run()
	}
	if k.Form.Path != "" {
		b.SetPath(k.Form.Path)
	}
	if k.Form.Status != "" {
		b.SetStatus(k.Form.Status)
	}
	if k.Registry != nil {
		b.EditRegistry(func(settings *model.IESettings) { *settings = *k.Registry })
	}
}

// recallFix finds the fix that leads from a response to the bench's, if this version still offers it.
func (b *Bench) recallFix(unfixed model.Case) {
	original := b.Case
	if original.Headers = unfixed.Headers; len(unfixed.Body) > 0 {
		original.Body, original.Size = unfixed.Body, unfixed.Size
	}
	found, err := review.Of(original)
	if at := slices.IndexFunc(found.Fixes, func(fix review.Fix) bool { return sameCase(fix.Apply(original), b.Case) }); err == nil && at >= 0 {
		// Before has no profile yet, so it is worked out when it is first asked for.
		b.fix = &AppliedFix{Fix: found.Fixes[at], original: original, fixed: b.Case, given: b.source.given.Headers}
	}
}
