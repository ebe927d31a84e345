package verdict

import (
	"strings"

	"github.com/mimescope/mimescope/engine/model"
	"github.com/mimescope/mimescope/internal/caseoption"
	"github.com/mimescope/mimescope/internal/phrase"
)

// NoContentType stands among header lines for that header's absence.
const NoContentType = "(no Content-Type)"

// HeaderLine writes a header with every byte visible, cut short if it is very long.
func HeaderLine(h model.Header) string {
	const most = 1024
	line := h.Name + ": " + h.Value
	if len(line) > most {
		line = line[:most] + "..."
	}
	return phrase.Visible(line)
}

// Circumstances names the case's options that are not as usual, each after a comma, to follow "loaded as a page".
func Circumstances(c model.Case) string {
	var words phrase.Parts
	words.AddIf(c.Source != model.SourceHTTP, ", from the source "+string(c.Source))
	for _, s := range caseoption.Switches() {
		words.AddIf(s.On(c), ", "+s.Phrase)
	}
	return strings.Join(words, "")
}
