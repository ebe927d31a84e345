package edition

import (
	"github.com/mimescope/mimescope/engine/internal/signature"
	"github.com/mimescope/mimescope/engine/trace"
)

// EarlyFeedSpaces is the whitespace of the feed tests of 2007 and 2010, which lacks the form feed.
var EarlyFeedSpaces = signature.NewByteSet("\t\n\r ")

// EarlyImages is the image signatures of 2007, which the draft of 2010 starts from.
func EarlyImages() []signature.Row {
	return []signature.Row{signature.GIF87, signature.GIF89, signature.PNG, signature.JPEG, signature.BMP}
}

// RulingInstructionEnd is a ruling on the feed tests of 2007 and 2010, each of which has its own id for it.
func RulingInstructionEnd(id string) trace.Ruling {
	return trace.Ruling{ID: id, Text: "The draft moves one byte past the start of `?>`, lands on `>`, and would so lose every feed " +
		"with an XML declaration. We move two."}
}
