package reach

import (
	"reflect"
	"slices"
	"sync"

	"github.com/mimescope/mimescope/engine/internal/rules"
	"github.com/mimescope/mimescope/engine/model"
)

// Only large graphs are kept, and only the latest: while someone edits a body, the same few are asked for at each key.
const (
	largeGraph = 16
	keptGraphs = 24
)

type keptGraph struct {
	profile *rules.Profile
	c       model.Case
	graph   *rules.Graph
}

var kept struct {
	sync.Mutex
	graphs []keptGraph
}

// Graph gives the graph of a profile's runs under a case's headers and options. It must not be changed.
func Graph(profile *rules.Profile, c model.Case, withVisits bool) *rules.Graph {
	c.ID, c.Body, c.Size, c.Expect = "", nil, 0, model.Expectation{}
	kept.Lock()
	graphs := kept.graphs
	kept.Unlock()
	for _, k := range graphs {
		if k.profile == profile && (!withVisits || k.graph.Visits != nil) && slices.Equal(k.c.Headers, c.Headers) && reflect.DeepEqual(k.c, c) {
			return k.graph
		}
	}
	graph := profile.Explore(c, withVisits)
	// The caller may change its settings later, so a case that points to any is not kept.
	if len(graph.Probes) > largeGraph && c.IE == nil {
		c.Headers = slices.Clone(c.Headers)
		kept.Lock()
		kept.graphs = append([]keptGraph{{profile, c, graph}}, kept.graphs[:min(len(kept.graphs), keptGraphs-1)]...)
		kept.Unlock()
	}
	return graph
}
