package panel

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/mimescope/mimescope/engine"
	"github.com/mimescope/mimescope/engine/model"
	"github.com/mimescope/mimescope/internal/httpstatus"
)

// LacksBody reports whether the case says that its body is not known, or its size or Content-Length tells of one that
// it does not have.
func LacksBody(c model.Case) bool {
	// An empty document has a length once it is packed.
	mayBeEmpty := c.Headers.Has(model.ContentEncoding) && c.Context == model.ContextDocument
	return len(c.Body) == 0 && (c.BodyMissing || c.Size > 0 || toldLength(c) > 0 && !mayBeEmpty)
}

// IsCut reports whether the case has only a part of its body, by its size or by what its headers tell of the whole.
func IsCut(c model.Case) bool {
	if at := c.Headers.Last("Content-Range"); at >= 0 && c.Status == 206 {
		var first, last, size int64
		if _, err := fmt.Sscanf(c.Headers[at].Trimmed(), "bytes %d-%d/%d", &first, &last, &size); err != nil || last-first+1 != size {
			return true
		}
	}
	const lineEnd = 2 // copying often drops the last one
	return c.Truncated() || !c.Headers.Has(model.ContentEncoding) && !c.Headers.Has("Transfer-Encoding") && toldLength(c) > uint64(len(c.Body))+lineEnd
}

func toldLength(c model.Case) (length uint64) {
	if at := c.Headers.Last("Content-Length"); at >= 0 {
		length, _ = strconv.ParseUint(c.Headers[at].Trimmed(), 10, 64)
	}
	return length
}

// LacksType reports whether the case leaves its Content-Type unknown, which is not the same as having none.
func LacksType(c model.Case) bool { return c.HeadersPartial && !c.Headers.Has(model.ContentType) }

// IsBodiless reports whether browsers never show the response's body. Not every status from 300 to 399 redirects, and
// none does without an address, so that is left to the browsers' rules.
func IsBodiless(c model.Case) bool {
	return c.Source == model.SourceHTTP &&
		(c.Status < 200 || httpstatus.RulesOutBody(c.Status) || c.Status/100 == 3 && len(Judge(AsDocument(c), Browsers())) == 0)
}

// BodyDecides reports whether two bodies can end differently in some current profile.
func BodyDecides(c model.Case) bool {
	return slices.ContainsFunc(Current(), func(profile model.ProfileInfo) bool { return BodyDecidesIn(profile, c) })
}

// BodyDecidesIn reports whether two bodies can end differently in one profile.
func BodyDecidesIn(profile model.ProfileInfo, c model.Case) bool {
	c.Profile = profile.ID
	reachable, _ := engine.Reach(c)
	return len(reachable.Examples) > 1
}
