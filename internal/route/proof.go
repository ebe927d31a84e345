package route

import (
	"slices"
	"strconv"

	"github.com/mimescope/mimescope/engine"
	"github.com/mimescope/mimescope/engine/model"
	"github.com/mimescope/mimescope/internal/memo"
)

// rulesOutScript reports whether it is certain that no file of the format runs script in a response: since no body at
// all does, or none that starts as such a file must.
func (f format) rulesOutScript(c model.Case) bool {
	return isRuledOut(c, "") || f.starts != nil && !slices.ContainsFunc(f.starts, func(start string) bool { return !isRuledOut(c, start) })
}

// proofs keeps the latest answers of isRuledOut, since a route and its fixes send much the same few responses.
var proofs = memo.Cache[bool]{Most: 8192, LongestKey: 1024}

func isRuledOut(c model.Case, start string) bool {
	c.Body, c.Path = []byte(start), tellingPath(c)
	key := string(c.Profile) + " " + string(c.Context) + " " + strconv.FormatBool(c.TopLevel) + strconv.FormatBool(c.ServerPicks) + c.Path + "\n"
	for _, h := range c.Headers {
		key += h.Name + ":" + h.Value + "\n"
	}
	return proofs.Get(key+"\n"+start, func() bool {
		ruledOut, _ := engine.SignatureRulesOutScript(c, '?') // Settled has accepted the headers
		return ruledOut
	})
}
