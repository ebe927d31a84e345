package signature

import (
	"fmt"
	"math/bits"

	"github.com/mimescope/mimescope/engine/internal/record"
	"github.com/mimescope/mimescope/engine/internal/rules"
	"github.com/mimescope/mimescope/engine/trace"
	"github.com/mimescope/mimescope/internal/ascii"
	"github.com/mimescope/mimescope/internal/phrase"
	"github.com/mimescope/mimescope/internal/pick"
)

// EBMLMagic opens WebM and Matroska files.
const EBMLMagic = "\x1A\x45\xDF\xA3"

// docTypeLimit is the offset before which the DocType's id must start.
const docTypeLimit = 38

var (
	rulingVint = trace.Ruling{ID: "E-NOW-5", Text: "Read literally, the standard measures this number at offset 0, not at iter, " +
		"and so misses real WebM files. We measure it at iter, and move on by its width."}
	rulingWebMEnd = trace.Ruling{ID: "E-NOW-6", Text: "The standard gives no result where it aborts, which we take as no match. " +
		"As written, it also wants one more byte after `webm`."}
	rulingPadding = trace.Ruling{ID: "E-NOW-7", Text: "The standard never says where the padded comparison ends. We skip zero " +
		"bytes, compare the next four, and ignore the declared size."}
)

// WebM is the rules.Probe for an EBML header whose DocType is "webm".
type WebM struct {
	scan
	magic, id, search, width, name *trace.Decl
}

// NewWebM makes the probe.
//
// https://mimesniff.spec.whatwg.org/#signature-for-webm
func NewWebM(id string, section trace.Section) *WebM {
	w := &WebM{scan: newScan(id, "webm", "a WebM file", "video/webm", section, EBMLMagic+"\x8F\x42\x82\x84webm\x42\x87\x81\x02 "+Marker)}
	w.magic = w.declare("magic", "Does it start with the WebM signature?")
	w.id = w.declare("doctype-id", "Is the DocType's id `42 82` here?")
	w.search = rules.Task(w.declare("search", "Look for the DocType's id"))
	w.width = rules.Task(w.declare("size-width", "Step over the DocType's size", rulingVint, rulingWebMEnd))
	w.name = w.declare("doctype", "Is the DocType `webm`?", rulingPadding)
	return w
}

// From implements rules.Anchored.
func (w *WebM) From(first byte) rules.Finder { return finderIf(first == EBMLMagic[0], w) }

// Match implements rules.Probe.
func (w *WebM) Match(window []byte, rec *record.Recorder) rules.Hit {
	firstStep := rec.Len()
	return w.conclude(w.match(window, rec), rec, firstStep)
}

func (w *WebM) match(window []byte, rec *record.Recorder) bool {
	step := rec.Step(w.magic)
	if !holdsAt(window, 0, EBMLMagic, step) {
		step.Explain("A WebM file opens with `1A 45 DF A3`, and this body does not.")
		return false
	}
	step.Explain("Matroska files start the same way, so the header's DocType element has to settle it.")
	limit := min(len(window), docTypeLimit)
	for iter := 4; ; iter++ {
		if iter = w.findID(window, iter, limit, rec); iter >= limit {
			rec.Last().Conclude("The search ends at offset 38 or with the body, and has found no DocType `webm`.")
			return false
		}
		var ok bool
		if iter, ok = skipSize(window, iter+2, rec.Step(w.width)); !ok {
			return false
		}
		if isWebMName(window, iter, rec.Step(w.name)) {
			return true
		}
	}
}

// findID returns the offset of the DocType's id from iter on, or one that is not below limit.
func (w *WebM) findID(window []byte, iter, limit int, rec *record.Recorder) int {
	const id = "\x42\x82"
	firstTurn := rec.Len()
	for ; iter < limit && !ascii.Holds(window, iter, id); iter++ {
		step := rec.Step(w.id).SetNumber("iter", int64(iter)).Explain("It is not, so the search moves on by one byte.")
		holdsAt(window, iter, id, step)
	}
	if fold := rec.Fold(firstTurn, w.search); fold != nil {
		fold.Holds(false).Explain(fmt.Sprintf("The id `42 82` is at none of these %d offsets.", len(fold.Parts)))
	}
	if iter < limit {
		step := rec.Step(w.id).SetNumber("iter", int64(iter)).Explain("The element's size comes next, and then its text.")
		holdsAt(window, iter, id, step)
	}
	return iter
}

// skipSize moves past the variable-width number at iter, and reports whether a DocType has room after it.
func skipSize(window []byte, iter int, step *record.Step) (int, bool) {
	if iter >= len(window) {
		step.Holds(false).Explain("The body ends before the size.")
		return iter, false
	}
	width := min(bits.LeadingZeros8(window[iter])+1, 8)
	next := iter + width
	room := next < len(window)-4
	if step != nil {
		step.Answered(trace.Info, phrase.Count(width, "byte")).Mark(iter, min(next, len(window)), trace.Skipped).
			SetNumber("number size", int64(width)).SetNumber("iter", int64(next)).
			Explain(fmt.Sprintf("The size is one byte wide, and one more for each zero bit that leads it. `%s` is `%08b`, so it takes %s.",
				Hex(window[iter:iter+1]), window[iter], phrase.Count(width, "byte")))
		if !room {
			step.Answered(trace.No, "too short").Explain("Fewer than five bytes follow it, so there is no match.")
		}
	}
	return next, room
}

func isWebMName(window []byte, iter int, step *record.Step) bool {
	at := ascii.Skip(window, iter, "\x00")
	is := holdsAt(window, at, "webm", step.Mark(iter, at, trace.Skipped))
	step.Explain(pick.If(is, "After any zero padding, the text is `webm`.", "After any zero padding, the text is not `webm`."))
	return is
}
