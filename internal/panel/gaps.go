package panel

import (
	"slices"
	"strconv"

	"github.com/mimescope/mimescope/engine"
	"github.com/mimescope/mimescope/engine/model"
	"github.com/mimescope/mimescope/internal/httpstatus"
)

// LacksBody reports whether the case says that its body is not known, or its size or Content-Length tells of one that
// it does not have.
func LacksBody(c model.Case) bool {
	if len(c.Body) == 0 && (c.BodyMissing || c.Size > 0) {
		return true
	}
	at := c.Headers.Last("Content-Length")
	if c.TrueSize() > 0 || at < 0 || c.Headers.Has(model.ContentEncoding) && c.Context == model.ContextDocument {
		return false // an empty document has a length once it is packed
	}
	length, _ := strconv.ParseUint(c.Headers[at].Trimmed(), 10, 64)
	return length > 0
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
