// Package memo keeps answers that are slow to work out, within a bound on memory.
package memo

import (
	"strings"
	"sync"
)

// Cache holds at most Most answers, and starts anew when it is full. It may be used concurrently.
type Cache[V any] struct {
	// An answer whose key has more than LongestKey bytes is not kept.
	Most, LongestKey int

	mu    sync.Mutex
	known map[string]V
}

// Get gives the answer that is kept for a key, or else works it out and keeps it.
func (c *Cache[V]) Get(key string, workOut func() V) V {
	c.mu.Lock()
	answer, found := c.known[key]
	c.mu.Unlock()
	if found {
		return answer
	}
	answer = workOut()
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.known == nil || len(c.known) >= c.Most {
		c.known = map[string]V{}
	}
	if len(key) <= c.LongestKey {
		c.known[strings.Clone(key)] = answer // the key may be a part of a long text
	}
	return answer
}
