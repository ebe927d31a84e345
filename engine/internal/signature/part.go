package signature

import (
	"bytes"
	"fmt"
	"slices"

	"github.com/mimescope/mimescope/engine/internal/record"
	"github.com/mimescope/mimescope/engine/internal/rules"
	"github.com/mimescope/mimescope/engine/model"
	"github.com/mimescope/mimescope/engine/trace"
	"github.com/mimescope/mimescope/internal/ascii"
	"github.com/mimescope/mimescope/internal/phrase"
)

// PartWindow is how much of a multipart body is searched for parts: all that a case holds.
const PartWindow = model.MaxBody

// partTypes are the types of a part that the probe can give, the riskiest first. The first pageTypes make a page.
var partTypes = []string{
	"text/html", "application/xhtml+xml", "image/svg+xml", "text/xml", "application/xml",
	"text/plain", "image/jpeg", "image/png", "image/gif",
}

const pageTypes = 5

// NewPart makes the probe that gives the declared type of a multipart body's riskiest part. It misses if there is no
// part, or if no part is a page and some part has another type than the few that every browser treats alike.
//
// A probe does not see the headers, so any line that starts with "--" is taken for the boundary. That can only find
// more parts than a browser does.
func NewPart(id string, section trace.Section) *rules.Question {
	q := &rules.Question{
		Decl: &trace.Decl{ID: id, Question: "Does it have a part of a common type?", Section: section},
		Ask:  findRiskiestPart,
	}
	for _, essence := range partTypes {
		body := "--b\r\nContent-Type: " + essence + "\r\n\r\n<p>" + Marker + "</p>\r\n--b--\r\n"
		q.Hits = append(q.Hits, rules.Sample{Name: "a part sent as " + essence, Type: essence, Body: []byte(body)})
	}
	return q
}

// partHead is what the headers of one part say.
type partHead struct {
	// rank is the type's index in partTypes, or -1.
	rank int
	// start and end are the range of the type, or of the boundary if there is no type.
	start, end int
}

func findRiskiestPart(window []byte, step *record.Step) rules.Hit {
	step.Explain("A part starts at a boundary, for which mimescope takes any line that starts with `--`. The riskiest part counts.")
	riskiest, other := partHead{rank: len(partTypes)}, partHead{}
	for at := 0; at < len(window); {
		line, next := lineAt(window, at)
		if !bytes.HasPrefix(line, []byte("--")) || len(bytes.TrimSpace(window[next:])) == 0 {
			at = next
			continue
		}
		head := partHead{rank: -1, start: at, end: at + len(line)}
		if at = head.read(window, next); head.rank < 0 && other.rank == 0 {
			other = head
		} else if head.rank >= 0 && head.rank < riskiest.rank {
			riskiest = head
		}
	}
	switch {
	case other.rank < 0 && riskiest.rank >= pageTypes:
		step.Mark(other.start, other.end, trace.Failed).Explain("One part has no type, or one that mimescope does not follow inside a stream.")
		return rules.Hit{}
	case riskiest.rank == len(partTypes):
		step.Explain("There is no part in the bytes read.")
		return rules.Hit{}
	case step != nil:
		step.Mark(riskiest.start, riskiest.end, trace.Matched).Explain(fmt.Sprintf("Its type stands at offset %s.", phrase.Thousands(riskiest.start)))
	}
	return rules.Hit{Type: partTypes[riskiest.rank], Because: "a part of the stream is sent as {type}"}
}

// read takes in the header lines from offset at on, and returns where they end.
func (h *partHead) read(window []byte, at int) int {
	const name = model.ContentType + ":"
	for typed := false; at < len(window); {
		line, next := lineAt(window, at)
		if len(line) == 0 || bytes.HasPrefix(line, []byte("--")) {
			break
		}
		if ascii.HoldsAnyCase(line, 0, name) {
			start := Whitespace.Skip(window[:at+len(line)], at+len(name))
			end := ascii.UpTo(window[:at+len(line)], start, "; \t")
			rank := slices.IndexFunc(partTypes, func(essence string) bool {
				return len(essence) == end-start && ascii.HoldsAnyCase(window, start, essence)
			})
			// Browsers differ on which of several lines counts.
			if typed && rank != h.rank {
				rank = -1
			}
			h.rank, h.start, h.end, typed = rank, start, end, true
		}
		at = next
	}
	return at
}

// lineAt gives the line that starts at an offset, without its ending, and where the next one starts.
func lineAt(window []byte, at int) (line []byte, next int) {
	line, rest, _ := bytes.Cut(window[at:], []byte("\n"))
	return bytes.TrimSuffix(line, []byte("\r")), len(window) - len(rest)
}
