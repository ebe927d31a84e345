package rules

import "github.com/mimescope/mimescope/engine/model"

// Finder is a probe with no trace and no cause: it gives the type of the hit, or "".
type Finder func(window []byte) string

// FinderOf asks the probe itself.
func FinderOf(probe Probe) Finder {
	return func(window []byte) string { return probe.Match(window, nil).Type }
}

// Anchored is a Probe that has less to do once the first byte is known.
type Anchored interface {
	// From gives the Finder for the windows that start with the byte, or nil if none of them can hit.
	From(first byte) Finder
}

// Flat is a profile's rules for one set of headers, with all that does not depend on the body worked out. What is
// left is a list of probes, of which the first to hit gives the type.
type Flat struct {
	// byFirst has the probes worth asking, by the body's first byte, and all has every one.
	byFirst [256][]Finder
	all     []Finder
	window  int
	// otherwise is the type when no probe hits.
	otherwise string
}

// Flatten reads a Flat off the graph of all runs of a case. It panics if the rules do not have that shape.
func (p *Profile) Flatten(c model.Case) *Flat {
	f := &Flat{window: p.Info.Window}
	node := p.Explore(c, false).Start
	for ; node.Probe != nil; node = node.Next[0] {
		for i := 1; i < len(node.Next); i++ {
			if end := node.Next[i].Result; end == nil || end.Type != node.Answers[i].Type || node.Window != f.window {
				panic("rules: " + node.Probe.Steps()[0].ID + " does not settle the type from the whole window")
			}
		}
		f.add(node.Probe)
	}
	f.otherwise = node.Result.Type
	return f
}

func (f *Flat) add(probe Probe) {
	find := FinderOf(probe)
	f.all = append(f.all, find)
	for first := range f.byFirst {
		if anchored, ok := probe.(Anchored); ok {
			find = anchored.From(byte(first))
		}
		if find != nil {
			f.byFirst[first] = append(f.byFirst[first], find)
		}
	}
}

// Type gives the type that a run with this body would.
func (f *Flat) Type(body []byte) string {
	finders := f.all
	if len(body) > 0 {
		finders, body = f.byFirst[body[0]], body[:min(len(body), f.window)]
	}
	for _, find := range finders {
		if essence := find(body); essence != "" {
			return essence
		}
	}
	return f.otherwise
}
