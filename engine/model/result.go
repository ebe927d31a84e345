package model

import (
	"bytes"
	"encoding/json"

	"github.com/mimescope/mimescope/internal/ascii"
	"github.com/mimescope/mimescope/internal/cause"
	"github.com/mimescope/mimescope/internal/iecache"
)

// Result is the verdict on a case. Results can be compared with ==.
type Result struct {
	Profile ProfileID `json:"profile"`
	Context Context   `json:"context"`
	// Type is the essence of the computed type in lower case, or "" when it is undefined. Like a header it is
	// bytes, and some editions let any through.
	Type    string  `json:"type"`
	Outcome Outcome `json:"outcome"`
	// Blocked says that a check on the headers stops the response. It leaves Type as it is.
	Blocked bool `json:"blocked"`
	// ScriptCanRun says that script in the body would run: it opens as a page, or is used as a script.
	ScriptCanRun bool `json:"script_can_run"`
	// Scripts is, for a page, the ways in which script can run. ScriptCanRun is false when none is left.
	Scripts Scripts `json:"scripts,omitzero"`
	// OpaqueOrigin says that a sandbox keeps a page out of its site's origin, and so from the site's cookies and storage.
	OpaqueOrigin bool `json:"opaque_origin,omitempty"`
	// Encoding is, for a page or text, the Encoding Standard's name as document.characterSet gives it. It is empty
	// where the browser is left to guess.
	Encoding string `json:"encoding,omitempty"`
	// SavedAs is the name under which Chromium or Firefox saves a download on Linux. It is empty where the browser asks
	// the user or makes one up. Like Encoding it is left out by engine.Sniff.
	SavedAs string `json:"saved_as,omitempty"`
	Cause   Cause  `json:"cause"`
	// Cached is set only by the profiles that say how the file is cached and opened: its Name, Program and Opening.
	Cached iecache.File `json:"cached,omitzero"`
}

// Cause is the one sentence that says why a result came about. Its String method puts it into words, in which text
// between backticks is code.
type Cause = cause.Sentence

// MarshalJSON writes each byte of the type as one Latin-1 character, as a case's headers are written.
func (r Result) MarshalJSON() ([]byte, error) {
	type fields Result
	r.Type = ascii.Latin1Text(r.Type)
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false) // that is for the caller's encoder to choose
	wire := struct {
		fields
		// Scripts is an empty list for a page that can run none, and is left out for all that is no page.
		Scripts *Scripts `json:"scripts,omitempty"`
	}{fields: fields(r)}
	if r.Outcome.IsPage() {
		wire.Scripts = &r.Scripts
	}
	err := encoder.Encode(wire)
	return out.Bytes(), err
}

// UnmarshalJSON reads what MarshalJSON writes. The cause comes back as a finished sentence, so the result is Alike
// the one that was written and has the same words, but is not == to it.
func (r *Result) UnmarshalJSON(data []byte) error {
	type fields Result
	read := fields(*r)
	read.Type = ascii.Latin1Text(r.Type)
	if err := json.Unmarshal(data, &read); err != nil {
		return err
	}
	read.Type, _ = ascii.Latin1Bytes(read.Type)
	*r = Result(read)
	return nil
}

// Alike reports whether two results say the same of a response, whatever their profiles and causes.
func (r Result) Alike(other Result) bool {
	return r.Type == other.Type && r.Outcome == other.Outcome && r.Blocked == other.Blocked && r.ScriptCanRun == other.ScriptCanRun &&
		r.Scripts == other.Scripts && r.OpaqueOrigin == other.OpaqueOrigin
}

// Level is how much attention a result deserves.
type Level string

// The levels.
const (
	LevelDanger  Level = "danger"  // a page in which anyone's script runs with the site's rights
	LevelCaution Level = "caution" // active content with less reach, or a load that fails
	LevelPlain   Level = "plain"   // harmless as it is loaded, which does not make it safe to serve
	LevelCalm    Level = "calm"    // a review finds it safe, which no single result shows
	LevelUnknown Level = "unknown"
)

// Level grades the result.
func (r Result) Level() Level {
	switch {
	case r.Outcome.IsPage() && r.ScriptCanRun && r.Scripts != ScriptNonce && !r.OpaqueOrigin:
		return LevelDanger
	case r.Outcome.IsPage(), r.Outcome == OutcomePDF, r.Outcome == OutcomeRefused, r.Outcome == OutcomeError,
		r.Cached.Opening == iecache.OpeningByExtension, r.Cached.Caveat() != "":
		return LevelCaution
	case r.Outcome == OutcomeUnknown:
		return LevelUnknown
	}
	return LevelPlain
}

// Headline says in a few words what follows from the result.
func (r Result) Headline() string {
	switch r.Outcome {
	case OutcomeHTML:
		return "Opens as a page" + r.scriptWords()
	case OutcomeXML:
		return "Opens as an XML document" + r.scriptWords()
	case OutcomeText:
		return "Shown as plain text; no script runs"
	case OutcomeImage:
		return "Shown as an image; no script runs"
	case OutcomeMedia:
		return "Opens in the media player; no script runs"
	case OutcomePDF:
		return "Opens in the PDF viewer, which can hold active content"
	case OutcomeDownload:
		if r.Cached.Opening != "" {
			return r.Cached.Headline()
		}
		return "Downloaded, not shown"
	case OutcomeError:
		return "The navigation fails"
	case OutcomeUsed:
		return "Passes the type checks for " + r.Context.Noun()
	case OutcomeRefused:
		return "Refused as " + r.Context.Noun()
	default:
		return "These rules do not say what follows"
	}
}

// scriptWords ends a page's headline with what its scripts can do.
func (r Result) scriptWords() string {
	var words string
	switch {
	case !r.ScriptCanRun:
		return ", but its scripts cannot run"
	case r.Scripts == 0, r.Scripts&AnyScript == AnyScript:
		words = ", and its scripts run"
	case r.Scripts == ScriptNonce:
		words = ", and only " + r.Scripts.Words() + " runs"
	case r.Scripts.Has(ScriptInline):
		words = ", where " + r.Scripts.Words() + " would run"
	default:
		words = ", where inline script is blocked but " + r.Scripts.Words() + " would run"
	}
	if r.OpaqueOrigin {
		words += " in a sandbox, cut off from the site"
	}
	return words
}

// Predicate is the headline as the rest of a sentence that starts with the response as its subject, as in "it".
func (r Result) Predicate() string {
	switch r.Outcome {
	case OutcomeText:
		return "is shown as plain text"
	case OutcomeImage:
		return "is shown as an image"
	case OutcomeMedia:
		return "opens in the media player"
	case OutcomePDF:
		return "opens in the PDF viewer"
	case OutcomeDownload:
		return "is downloaded"
	case OutcomeError:
		return "fails to load"
	case OutcomeRefused:
		return "is refused as " + r.Context.Noun()
	case OutcomeHTML, OutcomeXML, OutcomeUsed:
		headline := r.Headline()
		return ascii.Lower(headline[:1]) + headline[1:]
	}
	return "has no known outcome"
}
